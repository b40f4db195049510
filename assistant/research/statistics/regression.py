"""One column against others: the coefficients, the rows behind them, and the reasons to doubt them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from assistant.domain.table import Measure
from assistant.research.statistics.columns import Count, Dropped, Variable, mixed_causes
from assistant.research.statistics.design import Coding, Term, design
from assistant.research.statistics.fitting import fit
from assistant.research.statistics.summaries import is_skewed


@dataclass(frozen=True)
class Coefficient:
    term: Term
    estimate: float
    """In the outcome's unit, or an odds ratio."""
    low: float
    high: float
    p_value: float
    includes_no_effect: bool


@dataclass(frozen=True)
class Regression:
    outcome: str
    unit: str
    logistic: bool
    n: int
    left_out: int
    dropped: tuple[Dropped, ...]
    intercept: float
    """In log odds when logistic."""
    coefficients: tuple[Coefficient, ...]
    r_squared: float
    """McFadden's when logistic."""
    events: int | None
    skewed: tuple[str, ...]
    """Sums that would be better logged."""
    entangled: tuple[str, ...]
    """Columns with a variance inflation above 10."""
    influential: tuple[str, ...]
    """Cases with a leverage above one half."""
    mixed: tuple[Count, ...]
    rows: tuple[int, ...]
    """Positions in the table of the rows used."""
    means: tuple[float, ...]
    """Of each term as coded: where a plot holds the terms that it does not draw."""


def regress(
    outcome: Variable,
    predictors: Sequence[Variable],
    columns: Sequence[Variable],
    labels: Sequence[str],
    *,
    logarithm: bool,
) -> Regression:
    model = design(outcome, predictors, logarithm=logarithm)
    fitted, rows = fit(model), model.rows
    logistic = outcome.measure is Measure.FLAG

    def shown(value: float) -> float:
        return math.exp(value) if logistic else float(value)

    estimates = zip(model.terms, fitted.slopes, fitted.intervals, fitted.p_values, strict=True)
    inflated = (
        term.column
        for term, inflation in zip(model.terms, fitted.inflation, strict=True)
        if inflation > 10 and term.coding is not Coding.CATEGORY
    )
    return Regression(
        outcome.name,
        outcome.unit,
        logistic,
        n=len(rows),
        left_out=len(labels) - len(rows),
        dropped=model.dropped,
        intercept=fitted.intercept,
        coefficients=tuple(
            Coefficient(term, shown(slope), shown(low), shown(high), float(p_value), bool(low <= 0 <= high))
            for term, slope, (low, high), p_value in estimates
        ),
        r_squared=fitted.r_squared,
        events=int(sum(outcome.numbers(rows))) if logistic else None,
        skewed=tuple(c.name for c in predictors if c.is_money and not logarithm and is_skewed(c.numbers(rows))),
        entangled=tuple(inflated),
        influential=tuple(labels[row] for row, pull in zip(rows, fitted.leverage, strict=True) if pull > 0.5),
        mixed=mixed_causes((column for column in columns if column not in predictors), rows),
        rows=tuple(rows),
        means=tuple(math.fsum(values) / len(rows) for values in model.values),
    )
