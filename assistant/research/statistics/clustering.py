"""Cases grouped by their elements, with seeded k-means."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from assistant.domain.errors import InputError
from assistant.domain.table import Measure
from assistant.research.statistics.columns import Dropped, Variable, explained, is_constant, losses

FEWEST_ROWS, MOST_CLUSTERS, MOST_TRIED = 10, 10, 6
_SILHOUETTE_ROWS = 2000
_APART = 0.4
"""Standard deviations from the whole."""


@dataclass(frozen=True)
class Element:
    column: str
    measure: Measure
    unit: str
    value: float
    """The cluster's median, or its share of yes."""
    overall: float
    distance: float
    """Of the cluster's centre from the whole, in standard deviations."""


@dataclass(frozen=True)
class Cluster:
    size: int
    elements: tuple[Element, ...]
    traits: tuple[Element, ...]
    """What sets it apart, most first."""
    members: tuple[str, ...]
    rows: tuple[int, ...]


@dataclass(frozen=True)
class Clustering:
    n: int
    left_out: int
    dropped: tuple[Dropped, ...]
    mostly_missing: tuple[str, ...]
    constant: tuple[str, ...]
    chosen: bool
    """Whether the silhouette chose the number of clusters."""
    silhouette: float
    clusters: tuple[Cluster, ...]
    """Largest first."""


def cluster(columns: Sequence[Variable], asked: Sequence[Variable], labels: Sequence[str], k: int) -> Clustering:
    if k and not 2 <= k <= MOST_CLUSTERS:
        raise InputError(f"分组数应在2到{MOST_CLUSTERS}之间；填0则自动选择。")
    if text := [column.name for column in asked if column.measure is Measure.TEXT]:
        raise InputError(f"“{text[0]}”是文字，不能用来聚类。请选数值列或“是/否”列。")
    offered = asked or [column for column in columns if column.measure is not Measure.TEXT]
    sparse = [] if asked else [column for column in offered if 2 * len(column.present()) < len(labels)]
    # A column that never varies must not cost any rows.
    flat = [c for c in offered if c not in sparse and c.present() and is_constant(c.numbers(c.present()))]
    kept = [column for column in offered if column not in sparse and column not in flat]
    rows = [row for row in range(len(labels)) if all(column.values[row] is not None for column in kept)]
    dropped = losses((column, column.gaps()) for column in kept)
    if len(rows) < (needed := max(FEWEST_ROWS, 2 * k)):
        raise InputError(f"这样聚类至少要{needed}件各列齐全的案件，现在只有{len(rows)}件{explained(dropped)}。")
    flat += [column for column in kept if is_constant(column.numbers(rows))]
    kept = [column for column in kept if column not in flat]
    if not kept:
        reasons = [*(f"“{c.name}”缺失过半，" for c in sparse), *(f"“{c.name}”全都一样，" for c in flat)]
        raise InputError(f"{''.join(reasons)}没有可以用来聚类的数值列或“是/否”列。")
    points = np.column_stack([_standardised(column, rows) for column in kept])
    distinct = len(np.unique(points.round(4), axis=0))
    if k > distinct:
        names = "、".join(f"“{column.name}”" for column in kept)
        raise InputError(f"按{names}，这些案件只有{distinct}种不同的情形，分不出{k}组。")
    tried = [k] if k else range(2, min(MOST_TRIED, distinct, len(rows) // 3) + 1)
    silhouette, assigned = max((_partition(points, count) for count in tried), key=lambda result: result[0])
    groups = sorted((np.flatnonzero(assigned == group) for group in set(assigned)), key=lambda at: (-len(at), at[0]))
    return Clustering(
        len(rows),
        len(labels) - len(rows),
        dropped,
        mostly_missing=tuple(column.name for column in sparse),
        constant=tuple(column.name for column in flat),
        chosen=not k,
        silhouette=silhouette,
        clusters=tuple(_profile(kept, [rows[i] for i in at], rows, points[at].mean(axis=0), labels) for at in groups),
    )


def _standardised(column: Variable, rows: Sequence[int]) -> NDArray[np.float64]:
    """Sums are logged, or the one huge fraud would be a cluster of its own."""
    values = np.array(column.numbers(rows))
    if column.is_money:
        values = np.sign(values) * np.log1p(np.abs(values))
    return np.asarray((values - values.mean()) / values.std())


def _partition(points: NDArray[np.float64], k: int) -> tuple[float, NDArray[np.int64]]:
    from sklearn.cluster import KMeans
    from sklearn.metrics import silhouette_score

    assigned = KMeans(k, n_init=10, random_state=0).fit_predict(points)
    # The silhouette is quadratic, so it takes a sample, in which every cluster must appear.
    drawn = np.random.default_rng(0).permutation(len(points))[:_SILHOUETTE_ROWS]
    sample = np.union1d(drawn, np.unique(assigned, return_index=True)[1])
    return float(silhouette_score(points[sample], assigned[sample])), assigned


def _profile(
    columns: Sequence[Variable],
    members: Sequence[int],
    everyone: Sequence[int],
    centre: NDArray[np.float64],
    labels: Sequence[str],
) -> Cluster:
    elements = tuple(
        Element(c.name, c.measure, c.unit, _typical(c, members), _typical(c, everyone), float(distance))
        for c, distance in zip(columns, centre, strict=True)
    )
    # The centre is a mean; a trait is claimed only where the median shown agrees with it.
    apart = [e for e in elements if abs(e.distance) >= _APART and (e.value - e.overall) * e.distance > 0]
    traits = sorted(apart, key=lambda element: -abs(element.distance))[:3]
    return Cluster(len(members), elements, tuple(traits), tuple(labels[row] for row in members), tuple(members))


def _typical(column: Variable, rows: Sequence[int]) -> float:
    numbers = column.numbers(rows)
    return float(np.mean(numbers) if column.measure is Measure.FLAG else np.median(numbers))
