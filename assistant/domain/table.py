"""Cases read side by side: a row for each case, a column for each question."""

from dataclasses import dataclass
from enum import StrEnum


class Measure(StrEnum):
    NUMBER = "number"
    FLAG = "flag"
    """Yes or no."""
    TEXT = "text"


@dataclass(frozen=True)
class Column:
    name: str
    """As the user typed it."""
    measure: Measure
    unit: str = ""
    """元, 月, 克."""
    method: str = ""
    """How it was read, in a sentence for the user."""

    @property
    def heading(self) -> str:
        return f"{self.name}（{self.unit}）" if self.unit else self.name


@dataclass(frozen=True)
class Passage:
    text: str
    place: str = ""
    """本院认为，第12段."""
    marked: tuple[tuple[int, int], ...] = ()
    """Offsets into `text` of the words that answer."""


@dataclass(frozen=True)
class Cell:
    value: float | bool | str | None = None
    """None is a missing value. It is never counted as zero or as no."""
    note: str = ""
    """Why the value is missing, or what qualifies it: 未提及, 多名被告人, 无期徒刑."""
    passages: tuple[Passage, ...] = ()

    @property
    def written(self) -> str:
        if isinstance(self.value, bool):
            return "是" if self.value else "否"
        if isinstance(self.value, str | None):
            return self.value or "—"
        return f"{self.value:,.3f}".rstrip("0").rstrip(".")

    @property
    def annotated(self) -> str:
        return f"{self.written}（{self.note}）" if self.note else self.written


@dataclass(frozen=True)
class Row:
    case_id: str
    label: str
    """The case number, or else the title or the file."""
    cells: tuple[Cell, ...]


@dataclass(frozen=True)
class Table:
    columns: tuple[Column, ...]
    rows: tuple[Row, ...]
    caveat: str = ""
    """What is known to be amiss with the rows as a whole, such as that reading was stopped."""
