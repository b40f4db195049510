"""Finds the cases that are alike, and then puts them in the order of their authority."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from assistant.citations.titles import Titles
from assistant.domain.cases import Case
from assistant.domain.collections import Holding, Profile
from assistant.domain.errors import InputError
from assistant.domain.research import Closeness, Filters, Pending, Precedent, Results, Tier
from assistant.library.cases.cards import LibraryCards
from assistant.library.cases.criminal_facts import fingerprint
from assistant.library.collections.store import Collection
from assistant.research import authority
from assistant.research.authority import TIERS
from assistant.research.contrast import Contraster
from assistant.research.filters import passing
from assistant.research.importing import renewed
from assistant.research.likeness import Likeness, likeness
from assistant.retrieval.lexical import best
from assistant.retrieval.postings import Mask, Pool
from assistant.retrieval.vectors import Floats
from assistant.text.courts import number_key

MOST = 500
CLOSE, FAINT = 0.3, 0.45
"""A close case scores within the first of the best citable case, or lead, and has the second of the best wording."""
COVERED, TOUCHED = 0.65, 0.25
"""Shares of the query's own words: enough without a shared charge or cause, and the least that is shown."""
FROM_EACH_TIER = 2
_LEAD = TIERS.index(Tier.LEAD)
_CLOSENESS = [Closeness.SAME, Closeness.CLOSE, Closeness.DISTANT]


@dataclass(frozen=True)
class Scope:
    collections: Sequence[Collection]
    library: LibraryCards | None
    titles: Titles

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
    courts = asked.courts or ((own.court,) if own and own.court else ())
    tiers = authority.tiers(pool, courts, own.number if own and not asked.courts else None)
    if pending:
        like = likeness(pool, pending, allowed)
        closeness, scores = _closeness(like, tiers == _LEAD)
    else:
        age = pool.days.astype(np.int64).clip(0) / np.float32(1e5)
        closeness, scores = np.where(allowed, 1, 2), (allowed * (len(TIERS) - tiers + age)).astype(np.float32)
    close = closeness < _CLOSENESS.index(Closeness.DISTANT)
    rows = (
        _chosen(scores, closeness, tiers, like.kindred, asked.count)
        if pending
        else best(scores, 2 * asked.count).tolist()
    )
    profiles = _distinct(dict(zip(rows, pool.profiles(rows), strict=True)), asked.count)
    recent = pool.days >= np.datetime64(today) - np.timedelta64(3 * 365 + 1, "D")

    def is_itself(case: Case) -> bool:
        whole = pending.profile.case if pending and pending.profile.whole else None
        return bool(whole and (case.id == whole.id or (case.number and _key(case) == _key(whole))))

    def order(row: int) -> tuple[float, ...]:
        """Except among guiding cases, the last three years come first."""
        if not asked.by_authority:
            return (-scores[row],)
        if not close[row]:
            return closeness[row], tiers[row] == _LEAD, -scores[row]
        guiding = TIERS[tiers[row]] in (Tier.GUIDING, Tier.PROCURATORATE)
        return closeness[row], not is_itself(profiles[row].case), tiers[row], not (guiding or recent[row]), -scores[row]

    contraster = Contraster(pending, pool, scope.titles) if pending and not pending.number else None

    def precedent(row: int) -> Precedent:
        profile = profiles[row]
        itself = is_itself(profile.case)
        points = [(True, "就是用来检索的这份文书")] if itself else contraster.points(profile) if contraster else []
        return Precedent(
            profile,
            TIERS[tiers[row]],
            Closeness.ITSELF if itself else _CLOSENESS[closeness[row]],
            round(float(scores[row]), 3) if pending else 0,
            *authority.finality(pool, profile),
            *(tuple(text for alike, text in points if alike is side) for side in (True, False)),
        )

    precedents = map(precedent, sorted(profiles, key=order))
    days = pool.days[~np.isnat(pool.days)]
    found = Counter(tiers[close].tolist())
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
    )


def _closeness(like: Likeness, leads: Mask) -> tuple[NDArray[np.int_], Floats]:
    """Each case's place in _CLOSENESS, and its score, which is 0 for one that is not worth showing."""
    akin = (like.kindred | (like.coverage >= COVERED)) & (like.scores > 0) & ~like.same
    # Leads are many and short, so their wording is always the nearer.
    peak = np.where(leads, *(like.scores[akin & side].max(initial=0) for side in (leads, ~leads)))
    close = akin & (like.scores >= peak - CLOSE) & (like.wording >= FAINT)
    shown = like.same | akin | (like.coverage >= TOUCHED)
    return np.select([like.same, close], [0, 1], 2), like.scores * shown


def _chosen(scores: Floats, closeness: NDArray[np.int_], tiers: NDArray[np.int_], akin: Mask, count: int) -> list[int]:
    """The nearest, then the best of each tier, so that neither is crowded out; then those that can be cited."""
    close = scores * (closeness < _CLOSENESS.index(Closeness.DISTANT))
    nearest = best(close + 100 * (closeness == 0), max(1, count // 3))
    of_tiers = [best(close * (tiers == tier), FROM_EACH_TIER) for tier in np.unique(tiers[close > 0])]
    citable = tiers != _LEAD
    rest = [best(close * citable, 2 * count), best(close * ~citable, count // 3)]
    rest += [best(pool, 2 * count) for pool in (scores * citable * akin, close, scores)]
    return list(dict.fromkeys(np.concatenate([nearest, *of_tiers, *rest]).tolist()))[: 2 * count]


def _key(case: Case) -> tuple[object, ...]:
    """The same for one judgment in two sources, though the library has masked its copy."""
    if not case.number:
        return (fingerprint(case.facts[:300]),)
    return number_key(case.number), case.day, *re.findall(r"[\d.]+(?=万?元)", case.text)[:3]


def _distinct(profiles: dict[int, Profile], count: int) -> dict[int, Profile]:
    """A case that several sources hold is listed from the first, which is the user's own before the library."""
    source = {_key(profiles[row].case): profiles[row].case.collection for row in sorted(profiles, reverse=True)}
    return dict(islice(((row, p) for row, p in profiles.items() if p.case.collection == source[_key(p.case)]), count))
