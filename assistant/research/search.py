"""Finds the cases that are alike, and then puts them in the order of their authority."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np
from numpy.typing import NDArray

from assistant.citations.titles import Titles
from assistant.domain.collections import Holding, Profile
from assistant.domain.errors import InputError
from assistant.domain.research import Closeness, Filters, Pending, Precedent, Results, Tier
from assistant.library.cases.cards import LibraryCards
from assistant.library.collections.store import Collection
from assistant.research import authority
from assistant.research.authority import TIERS
from assistant.research.cards import copy_key
from assistant.research.contrast import Contraster
from assistant.research.filters import passing
from assistant.research.importing import renewed
from assistant.research.likeness import Likeness, likeness
from assistant.retrieval.lexical import best
from assistant.retrieval.postings import Mask, Pool
from assistant.retrieval.vectors import Floats

MOST = 500
CLOSE, FAINT = 0.3, 0.45
"""A close case scores within the first of the best citable case, or lead, and has the second of the best wording."""
COVERED, TOUCHED = 0.65, 0.25
"""Shares of the query's own words: enough without a shared charge or cause, and the least that is shown."""
FROM_EACH_TIER = 2
_LEAD = TIERS.index(Tier.LEAD)
_CLOSENESS = list(Closeness)
_ITSELF, _SAME, _CLOSE, _DISTANT = range(len(Closeness))


@dataclass(frozen=True)
class Scope:
    collections: Sequence[Collection]
    library: LibraryCards | None
    titles: Titles
    others: Sequence[Collection]
    """The user's other collections, where the appeal against a hit may be."""

    def pool(self) -> Pool:
        return Pool([*map(renewed, self.collections), *filter(None, [self.library])])


@dataclass(frozen=True)
class Search:
    pending: Pending | None
    filters: Filters
    courts: tuple[str, ...]
    """The one hearing the case, and then any above it. Without them, the pending judgment's own."""
    count: int
    by_authority: bool


def search(scope: Scope, asked: Search, today: date) -> Results:
    pending = asked.pending
    if not 1 <= asked.count <= MOST:
        raise InputError(f"一次可以列出 1 至 {MOST} 个案例。")
    if not pending and asked.filters == Filters() and scope.library:
        raise InputError("请写下案情、提供一份裁判文书，或者至少给一个筛选条件。")
    pool, own = scope.pool(), pending.profile.case if pending else None
    allowed, unstated = passing(pool, asked.filters)
    allowed = pool.once_each(allowed)
    courts = asked.courts or ((own.court,) if own and own.court else ())
    tiers, above_unknown = authority.tiers(pool, courts, own.number if own and not asked.courts else None)
    if pending:
        like = likeness(pool, pending, allowed)
        closeness, scores = _closeness(like, tiers == _LEAD)
        closeness[_itself(scope, pool, pending) & allowed] = _ITSELF
        rows = _chosen(scores, closeness, tiers, like.kindred, asked.count)
    else:
        closeness = np.where(allowed, _CLOSE, _DISTANT)
        scores = (allowed * (len(TIERS) - tiers + pool.days.astype(np.int64).clip(0) / 1e5)).astype(np.float32)
        rows = best(scores, asked.count).tolist()
    recent = pool.days >= np.datetime64(today) - np.timedelta64(3 * 365 + 1, "D")

    def order(row: int) -> tuple[float, ...]:
        """Except among guiding cases, the last three years come first."""
        if not asked.by_authority:
            return (-scores[row],)
        if closeness[row] == _DISTANT:
            return _DISTANT, tiers[row] == _LEAD, -scores[row]
        guiding = TIERS[tiers[row]] in (Tier.GUIDING, Tier.PROCURATORATE)
        return closeness[row], tiers[row], not (guiding or recent[row]), -scores[row]

    contraster = Contraster(pending, pool, scope.titles) if pending and not pending.number else None
    reviews = [pool, Pool(list(map(renewed, scope.others)))], [pending.profile] if pending else []

    def precedent(row: int, profile: Profile) -> Precedent:
        points = [(True, "就是用来检索的这份文书")] * bool(closeness[row] == _ITSELF)
        points = points or (contraster.points(profile) if contraster else [])
        alike, differs = (tuple(text for shared, text in points if shared is side) for side in (True, False))
        finality, later = authority.finality(profile, *reviews)
        score = round(float(scores[row]), 3) if pending else 0
        return Precedent(profile, TIERS[tiers[row]], _CLOSENESS[closeness[row]], score, finality, later, alike, differs)

    rows.sort(key=order)
    precedents = map(precedent, rows, pool.profiles(rows))
    days, found = pool.days[~np.isnat(pool.days)], Counter(tiers[np.isin(closeness, (_SAME, _CLOSE))].tolist())
    return Results(
        pending,
        asked.filters,
        courts,
        tuple(p for p in precedents if p.alike or p.closeness is not Closeness.DISTANT),
        {tier: found[place] for place, tier in enumerate(TIERS)},
        tuple(Holding(collection.name, len(collection)) for collection in scope.collections),
        len(scope.library) if scope.library else 0,
        int(unstated.sum()),
        days.max().item() if len(days) else None,
        today,
        asked.by_authority,
        above_unknown,
    )


def _itself(scope: Scope, pool: Pool, pending: Pending) -> Mask:
    """A collection has the very text. The library, whose rows come last, may have a masked copy."""
    mask, case = np.zeros(pool.size, bool), pending.profile.case
    if pending.profile.whole and (row := pool.row_of(case.id)) is not None:
        mask[row] = True
    if pending.profile.whole and case.number and scope.library:
        mask[-len(scope.library) :] |= pool.copies[-len(scope.library) :] == int(copy_key(case), 16)
    return mask


def _closeness(like: Likeness, leads: Mask) -> tuple[NDArray[np.int_], Floats]:
    """Each case's place in _CLOSENESS, and its score, which is 0 for one that is not worth showing."""
    akin = (like.kindred | (like.coverage >= COVERED)) & (like.scores > 0) & ~like.same
    # Leads are many and short, so their wording is always the nearer.
    peak = np.where(leads, *(like.scores[akin & side].max(initial=0) for side in (leads, ~leads)))
    close = akin & (like.scores >= peak - CLOSE) & (like.wording >= FAINT)
    shown = like.same | akin | (like.coverage >= TOUCHED)
    return np.select([like.same, close], [_SAME, _CLOSE], _DISTANT), like.scores * shown


def _chosen(scores: Floats, closeness: NDArray[np.int_], tiers: NDArray[np.int_], akin: Mask, count: int) -> list[int]:
    """The nearest, then the best of each tier, so that neither is crowded out; then those that can be cited."""
    close, citable = scores * (closeness < _DISTANT), tiers != _LEAD
    nearest = best((close + 100 * np.maximum(0, _CLOSE - closeness)).astype(np.float32), max(1, count // 3))
    of_tiers = [best(close * (tiers == tier), FROM_EACH_TIER) for tier in np.unique(tiers[close > 0])]
    rest = [best(close * citable, count), best(close * ~citable, count // 3)]
    rest += [best(pool, count) for pool in (scores * citable * akin, close, scores)]
    return list(dict.fromkeys(np.concatenate([nearest, *of_tiers, *rest]).tolist()))[:count]
