"""Groups cases by k-means on the words of their facts, so that whole groups can be kept or dropped."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from assistant.domain.cases import Case
from assistant.domain.errors import InputError
from assistant.domain.research import Cluster
from assistant.research.selection import Selection
from assistant.text.terms import telling_words, words

MOST_CLUSTERS, MOST_CHOSEN = 20, 8
FITTED_ON = 2000
"""A larger set is clustered by an even sample, and the rest join the nearest cluster."""
_EACH_GROUP = 0.01
"""Without this cost, cases that are all alike are cut into the most groups allowed."""
_READ, _DIMENSIONS, _WORDS = 1000, 50, 6
_TOO_ALIKE = "这些案例太少或内容几乎相同，分不出组来。"


def _subject(case: Case) -> list[str]:
    return list(case.charges) or ([case.cause] if case.cause and not case.guiding else [])


def _terms(case: Case) -> list[str]:
    return [*words(case.facts[:_READ]), *_subject(case) * 8]


def clusters(selection: Selection, count: int | None = None) -> list[Cluster]:
    """The largest first. Without a `count`, the one with the best silhouette. The same cases give the same groups."""
    from sklearn.cluster import KMeans
    from sklearn.decomposition import TruncatedSVD
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.metrics import silhouette_score
    from sklearn.preprocessing import normalize

    if count is not None and not 2 <= count <= MOST_CLUSTERS:
        raise InputError(f"可以分成 2 至 {MOST_CLUSTERS} 组。")
    if len(selection) < max(3, count or 0):
        raise InputError(f"只有 {len(selection)} 个案例，至少要 {max(3, count or 0)} 个才能这样分组。")
    sample = [p.case for p in selection.only(range(0, len(selection), -(-len(selection) // FITTED_ON)))]
    telling = {word for case in sample for word in (*telling_words(case.facts[:_READ]), *_subject(case))}
    weigher = TfidfVectorizer(
        analyzer=lambda case: [term for term in _terms(case) if term in telling],
        min_df=1 + (len(sample) >= 6),
        max_features=20_000,
        sublinear_tf=True,
    )
    try:
        weights = weigher.fit_transform(sample)
        with np.errstate(divide="ignore", invalid="ignore"):
            reducer = TruncatedSVD(min(_DIMENSIONS, *weights.shape), random_state=0).fit(weights)
    except ValueError as error:
        raise InputError(_TOO_ALIKE) from error
    points = normalize(reducer.transform(weights))
    distinct = len(np.unique(points.round(4) + 0.0, axis=0))
    counts = [count] if count else range(2, min(MOST_CHOSEN, max(2, len(sample) // 3)) + 1)
    fits = [KMeans(k, n_init=5, random_state=0).fit(points) for k in counts if k <= distinct]
    if not fits:
        raise InputError(_TOO_ALIKE)
    fit = (
        max(fits, key=lambda fit: silhouette_score(points, fit.labels_) - _EACH_GROUP * fit.n_clusters)
        if len(fits) > 1
        else fits[0]
    )

    cases = (profile.case for profile in selection)
    pages = iter(lambda: list(islice(cases, FITTED_ON)), [])
    distances = np.vstack([fit.transform(normalize(reducer.transform(weigher.transform(page)))) for page in pages])
    groups = [np.flatnonzero(distances.argmin(1) == label) for label in range(fit.n_clusters)]
    found = []
    for label, members in sorted(enumerate(groups), key=lambda pair: -len(pair[1])):
        ranked = members[np.argsort(distances[members, label], kind="stable")].tolist()
        marks = _distinguishing(weights, fit.labels_ == label, weigher.get_feature_names_out())
        found += [Cluster(tuple(ranked), marks, profile.case) for profile in selection.only(ranked[:1])]
    return found


def _distinguishing(weights: Any, inside: NDArray[np.bool_], terms: Sequence[str]) -> tuple[str, ...]:
    """Words that many of the group's cases have and few of the others, the weightier first. `weights` is sparse."""
    parts = (weights[inside] > 0, weights[~inside] > 0, weights[inside])
    within, without, weight = (np.asarray(part.mean(0)).ravel() for part in parts)
    lead = (within - without) * (1 - without) * np.sqrt(weight)
    return tuple(str(terms[place]) for place in np.argsort(-lead, kind="stable")[:_WORDS] if lead[place] > 0)


def kept(selection: Selection, groups: Iterable[Cluster]) -> Selection:
    return selection.only(place for cluster in groups for place in cluster.members)
