"""Which rows a regression can use, and its predictors as numbers."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from assistant.domain.errors import InputError
from assistant.domain.table import Measure
from assistant.research.statistics.columns import Dropped, Variable, explained, is_constant, losses
from assistant.research.statistics.notation import compact

FEWEST_ROWS, ROWS_PER_TERM = 10, 5
MOST_CATEGORIES, FEWEST_IN_CATEGORY = 8, 3


class Coding(StrEnum):
    STEP = "step"
    DOUBLING = "doubling"
    FLAG = "flag"
    CATEGORY = "category"


@dataclass(frozen=True)
class Term:
    """What one coefficient compares."""

    column: str
    coding: Coding
    unit: str = ""
    step: float = 1.0
    level: str = ""
    reference: str = ""
    level_rows: int = 0
    reference_rows: int = 0

    @property
    def label(self) -> str:
        if self.coding is Coding.STEP:
            return f"{self.column}每增加{compact(self.step)}{'个月' if self.unit == '月' else self.unit}"
        if self.coding is Coding.DOUBLING:
            return f"{self.column}每翻一倍"
        return f"{self.column}：{self.level}（对比{self.reference}）"

    def coded(self, value: float) -> float:
        return math.log2(value) if self.coding is Coding.DOUBLING else value / self.step


@dataclass(frozen=True)
class Design:
    outcome: Variable
    rows: list[int]
    dropped: tuple[Dropped, ...]
    terms: list[Term]
    values: list[list[float]]
    """For each term, over `rows`."""


def design(outcome: Variable, predictors: Sequence[Variable], *, logarithm: bool) -> Design:
    if outcome.measure is Measure.TEXT:
        raise InputError(f"“{outcome.name}”是文字，不能作回归的结果。请选数值列或“是/否”列。")
    if not predictors:
        raise InputError(f"请至少选一列作为影响“{outcome.name}”的因素。")
    if outcome in predictors:
        raise InputError(f"“{outcome.name}”已经是回归的结果，不能同时作为因素。")
    rows, dropped = _usable(outcome, predictors, logarithm)
    _require(FEWEST_ROWS, outcome, rows, dropped)
    for column in (outcome, *predictors):
        if len(column.categories(rows)) < 2 if column.measure is Measure.TEXT else is_constant(column.numbers(rows)):
            raise InputError(f"“{column.name}”在可用的{len(rows)}件里全都一样，无从比较{explained(dropped)}。")
    coded = [pair for column in predictors for pair in _coded(column, rows, logarithm)]
    _require(ROWS_PER_TERM * len(coded), outcome, rows, dropped)
    return Design(outcome, rows, dropped, [term for term, _ in coded], [values for _, values in coded])


def _require(needed: int, outcome: Variable, rows: Sequence[int], dropped: Sequence[Dropped]) -> None:
    if len(rows) < needed:
        raise InputError(
            f"对“{outcome.name}”做这个回归至少要{needed}件各列齐全的案件，现在只有{len(rows)}件{explained(dropped)}。"
            "请增加案件或减少因素。"
        )


def _usable(
    outcome: Variable, predictors: Sequence[Variable], logarithm: bool
) -> tuple[list[int], tuple[Dropped, ...]]:
    gaps = [(column, column.gaps()) for column in (outcome, *predictors)]
    for column, lost in gaps[1:]:
        if logarithm and column.is_money:
            sums = zip(column.present(), column.numbers(column.present()), strict=True)
            lost.update({row: "不大于0而无法取对数" for row, amount in sums if amount <= 0})

    def left() -> list[int]:
        return [row for row in range(len(outcome.values)) if not any(row in lost for _, lost in gaps)]

    complete = left()
    _require(FEWEST_ROWS, outcome, complete, losses(gaps))
    rows: list[int] = []
    # A category of one fits its row exactly and has no interval. Dropping it may thin another column's.
    while rows != left():
        rows = left()
        for column, lost in gaps:
            if column.measure is Measure.TEXT:
                lost.update(dict.fromkeys(_rare(column, rows), f"所属类别不足{FEWEST_IN_CATEGORY}件"))
    for column in predictors:
        if column.measure is Measure.TEXT:
            _require_few_categories(column, complete)
    return rows, losses(gaps)


def _rare(column: Variable, rows: Sequence[int]) -> list[int]:
    rare = {category.label for category in column.categories(rows) if category.count < FEWEST_IN_CATEGORY}
    return [row for row in rows if column.values[row] in rare]


def _require_few_categories(column: Variable, rows: Sequence[int]) -> None:
    counts = [category.count for category in column.categories(rows)]
    kept = [count for count in counts if count >= FEWEST_IN_CATEGORY]
    if len(kept) > MOST_CATEGORIES or sum(kept) < 0.8 * len(rows):
        raise InputError(
            f"“{column.name}”在{len(rows)}件里有{len(counts)}种取值，太分散，不能作为因素。"
            f"文字列最多{MOST_CATEGORIES}类，每类至少{FEWEST_IN_CATEGORY}件。"
        )


def _coded(column: Variable, rows: Sequence[int], logarithm: bool) -> list[tuple[Term, list[float]]]:
    if column.measure is Measure.TEXT:
        base, *others = column.categories(rows)
        return [
            (
                Term(column.name, Coding.CATEGORY, "", 1.0, other.label, base.label, other.count, base.count),
                [float(column.values[row] == other.label) for row in rows],
            )
            for other in others
        ]
    numbers = column.numbers(rows)
    if column.measure is Measure.FLAG:
        yes = int(sum(numbers))
        term = Term(column.name, Coding.FLAG, "", 1.0, "是", "否", yes, len(rows) - yes)
    elif logarithm and column.is_money:
        term = Term(column.name, Coding.DOUBLING, column.unit)
    else:
        # A step wider than the data would describe cases that are not there.
        widest = 10.0 ** math.floor(math.log10(max(numbers) - min(numbers)))
        term = Term(column.name, Coding.STEP, column.unit, min(1e4 if column.is_money else 1.0, widest))
    return [(term, [term.coded(number) for number in numbers])]
