"""Least squares and logistic fits, each refused where its intervals would mean nothing."""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from assistant.domain.errors import InputError
from assistant.domain.table import Measure
from assistant.research.statistics.design import Design

FEWEST_EVENTS, EVENTS_PER_TERM = 10, 5
_WILDEST_LOG_ODDS = 50

Array = NDArray[np.float64]


@dataclass(frozen=True)
class Fit:
    """In the terms' own units; log odds for a logistic fit."""

    intercept: float
    slopes: Array
    intervals: Array
    p_values: Array
    r_squared: float
    leverage: Array
    inflation: Array
    """Of each slope's variance, by the other terms."""


def fit(design: Design) -> Fit:
    raw = np.array(design.values).T
    y = np.array(design.outcome.numbers(design.rows))
    # Standardised, so that sums in the hundreds of millions and flags share one tolerance.
    centre, scale = raw.mean(axis=0), raw.std(axis=0)
    x = np.column_stack([np.ones(len(y)), (raw - centre) / scale])
    _refuse_collinearity(design, x)
    inverse = np.linalg.pinv(x)
    leverage = (x * inverse.T).sum(axis=1)
    _refuse_lone_rows(design, inverse, leverage)
    method = _logistic if design.outcome.measure is Measure.FLAG else _least_squares
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Each fit checks for what they warn of.
        estimates, intervals, p_values, r_squared = method(design, x, y)
    slopes, intervals = estimates[1:] / scale, intervals[1:] / scale[:, None]
    if method is _logistic and (wild := ~(np.abs(intervals).max(axis=1) < _WILDEST_LOG_ODDS)).any():
        raise InputError(f"{_names(design, wild)}的优势比极不稳定，估计不出来。请增加案件；金额可以改取对数。")
    inflation = len(y) * (inverse[1:] ** 2).sum(axis=1)
    return Fit(float(estimates[0] - slopes @ centre), slopes, intervals, p_values[1:], r_squared, leverage, inflation)


def _least_squares(design: Design, x: Array, y: Array) -> tuple[Array, Array, Array, float]:
    from statsmodels.regression.linear_model import OLS

    # HC3, because sentences scatter more as sums grow.
    result = OLS(y, x).fit(cov_type="HC3", use_t=True)
    if (exact := ~(result.bse[1:] > 1e-7 * y.std())).any():
        raise InputError(
            f"“{design.outcome.name}”完全由{_names(design, exact)}决定，没有误差，估计不出区间。请检查这些列是否重复。"
        )
    return result.params, result.conf_int(), result.pvalues, max(0.0, float(result.rsquared))


def _logistic(design: Design, x: Array, y: Array) -> tuple[Array, Array, Array, float]:
    from statsmodels.discrete.discrete_model import Logit

    yes, needed = int(y.sum()), max(FEWEST_EVENTS, EVENTS_PER_TERM * len(design.terms))
    if min(yes, len(y) - yes) < needed:
        raise InputError(
            f"“{design.outcome.name}”为“是”的有{yes}件，为“否”的有{len(y) - yes}件；这个回归两边都至少要{needed}件。"
            "请增加案件或减少因素。"
        )
    _refuse_separation(design, x, y)
    unsettled = InputError(f"对“{design.outcome.name}”的回归没有收敛。请增加案件或减少因素；金额可以改取对数。")
    try:
        result = Logit(y, x).fit(disp=False, maxiter=200)
    except np.linalg.LinAlgError:
        raise unsettled from None
    if not result.mle_retvals["converged"] or not np.isfinite([*result.bse, result.llf]).all():
        raise unsettled
    rate = y.mean()
    null = len(y) * (rate * np.log(rate) + (1 - rate) * np.log(1 - rate))
    return result.params, result.conf_int(), result.pvalues, max(0.0, float(1 - result.llf / null))


def _refuse_collinearity(design: Design, x: Array) -> None:
    _, sizes, directions = np.linalg.svd(x, full_matrices=False)
    if sizes[-1] < 1e-4 * sizes[0]:
        names = _names(design, np.abs(directions[-1, 1:]) > 0.01)
        raise InputError(f"{names}可以互相推出（共线），分不清各自的作用。请去掉其中一列。")


def _refuse_lone_rows(design: Design, inverse: Array, leverage: Array) -> None:
    """A row of leverage one is fitted exactly whatever its outcome, and HC3 would divide by zero."""
    if leverage.max() > 1 - 1e-8:
        pull = np.abs(inverse[1:, leverage.argmax()])
        raise InputError(
            f"{_names(design, pull > 0.01 * pull.max())}的作用只取决于一件与众不同的案件，估计不出区间。"
            "请去掉这一因素，或补充同类案件。"
        )


def _refuse_separation(design: Design, x: Array, y: Array) -> None:
    """Konis's linear programme: is there a direction that puts no row on the wrong side, and some on the right?"""
    from scipy.optimize import linprog

    signed = x * (2 * y - 1)[:, None]

    def separates(terms: list[int]) -> bool:
        part = signed[:, [0, *(term + 1 for term in terms)]]
        best = linprog(-part.sum(axis=0), A_ub=-part, b_ub=np.zeros(len(y)), bounds=(-1, 1))
        return bool(best.success and -best.fun > 1e-5)

    every = list(range(len(design.terms)))
    if separates(needed := every):
        for term in every:
            if separates(fewer := [other for other in needed if other != term]):
                needed = fewer
        raise InputError(
            f"按{_names(design, (term in needed for term in every))}划分，有一边的“{design.outcome.name}”全都相同"
            "（完全分离），优势比估计不出来。请去掉这一因素或增加案件。"
        )


def _names(design: Design, chosen: Iterable[object]) -> str:
    return "、".join(
        dict.fromkeys(f"“{term.column}”" for term, is_in in zip(design.terms, chosen, strict=True) if is_in)
    )
