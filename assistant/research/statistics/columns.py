"""A table turned on its side: each column with its values, checked once so that later stages can trust them."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from assistant.domain.errors import InputError
from assistant.domain.table import Cell, Column, Measure, Table

UNREADABLE, UNEXPLAINED = "无法识别", "原因未注明"
_LARGEST, _SMALLEST = 1e15, 1e-12
"""No judgment holds a figure outside these, and within them every square is a finite float above zero."""

Value = float | bool | str | None


@dataclass(frozen=True)
class Count:
    label: str
    count: int


@dataclass(frozen=True)
class Dropped:
    """The rows that one column cost a model. A row may be counted under several columns."""

    column: str
    count: int
    reasons: tuple[Count, ...]


@dataclass(frozen=True)
class Variable:
    name: str
    heading: str
    measure: Measure
    unit: str
    values: tuple[Value, ...]
    notes: tuple[str, ...]

    @property
    def is_money(self) -> bool:
        return self.measure is Measure.NUMBER and self.unit == "元"

    def present(self) -> list[int]:
        return [row for row, value in enumerate(self.values) if value is not None]

    def gaps(self) -> dict[int, str]:
        """Why each row without a value has none."""
        return {row: self.notes[row] or UNEXPLAINED for row, value in enumerate(self.values) if value is None}

    def numbers(self, rows: Iterable[int]) -> list[float]:
        return [float(value) for row in rows if (value := self.values[row]) is not None]

    def categories(self, rows: Iterable[int]) -> tuple[Count, ...]:
        return tally(str(value) for row in rows if (value := self.values[row]) is not None)


def variables(table: Table) -> list[Variable]:
    """Results name their columns, so a second column of one name is numbered."""
    found: dict[str, Variable] = {}
    for at, column in enumerate(table.columns):
        name = plain(column.name)
        while name in found:
            name += f"#{at + 1}"
        found[name] = _variable(replace(column, name=name), [row.cells[at] for row in table.rows])
    return list(found.values())


def named(columns: Sequence[Variable], name: str) -> Variable:
    """Brackets may be of either width, and 自首 finds 是否自首 unless a column has that very name."""
    wanted = _folded(name)
    for form in (wanted, f"是否{wanted}", wanted.removeprefix("是否")):
        for column in columns:
            if form in (_folded(column.name), _folded(column.heading)):
                return column
    raise InputError(f"表里没有“{plain(name)}”这一列。现有的列：{'、'.join(column.heading for column in columns)}。")


def all_named(columns: Sequence[Variable], names: Iterable[str]) -> list[Variable]:
    return list(dict.fromkeys(named(columns, name) for name in names))


def mixed_causes(columns: Iterable[Variable], rows: Sequence[int]) -> tuple[Count, ...]:
    """The columns that show these rows to span several charges or causes, each with how many."""
    causes = (c for c in columns if c.measure is Measure.TEXT and ("罪名" in c.name or "案由" in c.name))
    return tuple(Count(c.name, kinds) for c in causes if (kinds := len(c.categories(rows))) > 1)


def losses(gaps: Iterable[tuple[Variable, dict[int, str]]]) -> tuple[Dropped, ...]:
    return tuple(Dropped(column.name, len(lost), tally(lost.values())) for column, lost in gaps if lost)


def explained(dropped: Sequence[Dropped]) -> str:
    """For a refusal: where the other rows went."""
    parts = "，".join(f"“{loss.column}”有{loss.count}件用不上" for loss in dropped)
    return f"（{parts}）" if parts else ""


def tally(labels: Iterable[str]) -> tuple[Count, ...]:
    """Commonest first; ties by label, so that the order of the rows changes nothing."""
    return tuple(Count(*pair) for pair in sorted(Counter(labels).items(), key=lambda pair: (-pair[1], pair[0])))


def is_constant(numbers: Sequence[float]) -> bool:
    """To within rounding."""
    return max(numbers) - min(numbers) <= 1e-9 * max(map(abs, numbers))


def plain(text: str) -> str:
    """One line without control characters, which XML forbids and composed lines use as markup."""
    return "".join(filter(str.isprintable, " ".join(text.split()))).strip()


def _variable(column: Column, cells: Sequence[Cell]) -> Variable:
    values = tuple(_value(cell.value, column.measure) for cell in cells)
    notes = (
        plain(cell.note) or (UNREADABLE if value is None and cell.value not in (None, "") else "")
        for cell, value in zip(cells, values, strict=True)
    )
    return Variable(column.name, plain(column.heading), column.measure, plain(column.unit), values, tuple(notes))


def _value(value: Value, measure: Measure) -> Value:
    """A value of the wrong kind is missing, never coerced: the text 否 would be true."""
    if measure is Measure.FLAG:
        return value if isinstance(value, bool) else None
    if measure is Measure.TEXT:
        return None if value is None else plain(str(value)) or None
    if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) <= _LARGEST:
        return None
    return float(value) if abs(value) >= _SMALLEST else 0.0


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", plain(name)).replace(" ", "")
