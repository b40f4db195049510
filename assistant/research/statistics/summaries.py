"""What one column holds, and how much of it is missing."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from assistant.domain.table import Measure
from assistant.research.statistics.columns import Count, Variable, is_constant, tally

_Z = 1.959963984540054
_COMMONEST = 8


@dataclass(frozen=True)
class Spread:
    mean: float
    median: float
    variance: float | None
    """Over n − 1, so one value has none."""
    deviation: float | None
    minimum: float
    lower_quartile: float
    upper_quartile: float
    maximum: float
    skewed: bool


@dataclass(frozen=True)
class Proportion:
    label: str
    count: int
    share: float
    """Of the values present."""
    low: float
    high: float


@dataclass(frozen=True)
class Summary:
    name: str
    heading: str
    measure: Measure
    unit: str
    n: int
    missing: int
    missing_notes: tuple[Count, ...]
    present_notes: tuple[Count, ...]
    distinct: int
    spread: Spread | None
    yes: Proportion | None
    commonest: tuple[Proportion, ...]


def summary(column: Variable) -> Summary:
    rows = column.present()
    measure = column.measure if rows else None
    return Summary(
        column.name,
        column.heading,
        column.measure,
        column.unit,
        n=len(rows),
        missing=len(column.values) - len(rows),
        missing_notes=tally(column.gaps().values()),
        present_notes=tally(note for row in rows for note in column.notes[row].split("；") if note),
        distinct=len({column.values[row] for row in rows}),
        spread=_spread(column.numbers(rows)) if measure is Measure.NUMBER else None,
        yes=proportion("是", column.values.count(True), len(rows)) if measure is Measure.FLAG else None,
        commonest=_commonest(column.categories(rows), len(rows)) if measure is Measure.TEXT else (),
    )


def proportion(label: str, count: int, n: int) -> Proportion:
    """With Wilson's 95% interval, which keeps its width at none and at all."""
    centre = (count + _Z**2 / 2) / (n + _Z**2)
    half = _Z * math.sqrt(count * (n - count) / n + _Z**2 / 4) / (n + _Z**2)
    return Proportion(label, count, count / n, centre - half if count else 0.0, centre + half if count < n else 1.0)


def is_skewed(numbers: Sequence[float]) -> bool:
    """A long tail to the right: a skewness above 2, or a mean over twice the median."""
    if len(numbers) < 5 or is_constant(numbers):
        return False
    values = np.array(numbers)
    skewness = np.mean(((values - values.mean()) / values.std()) ** 3)
    return bool(skewness > 2 or values.mean() > 2 * np.median(values) > 0)


def _spread(numbers: Sequence[float]) -> Spread:
    least, lower, median, upper, most = map(float, np.percentile(numbers, [0, 25, 50, 75, 100]))
    # Measured from the median, equal values have a variance of exactly zero.
    variance = float(np.var(np.array(numbers) - median, ddof=1)) if len(numbers) > 1 else None
    deviation = None if variance is None else math.sqrt(variance)
    mean = math.fsum(numbers) / len(numbers)
    return Spread(mean, median, variance, deviation, least, lower, upper, most, is_skewed(numbers))


def _commonest(categories: Sequence[Count], n: int) -> tuple[Proportion, ...]:
    if len(categories) > max(3, 0.8 * n):
        return ()
    return tuple(proportion(category.label, category.count, n) for category in categories[:_COMMONEST])
