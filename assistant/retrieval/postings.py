"""BM25 and filters over cases that keep arriving. bm25s would index a whole collection again for each new case."""

import threading
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, groupby, pairwise
from typing import Protocol
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from assistant.domain.collections import Card, Profile
from assistant.retrieval.vectors import Floats

Mask = NDArray[np.bool_]
SEGMENT = 8192
"""Cases that are inverted together. Only the last segment is made again when a collection grows."""
K1, B, USUAL_LENGTH = 1.2, 0.75, 1500
"""A fixed usual length keeps a stored weight right however the collection grows."""
MOST_POSTINGS = 6_000_000
"""A long query on a very large pool leaves out its commonest terms, which say least, beyond this much work."""
_TERM = np.dtype([("hash", "<u4"), ("weight", "u1")])


class Source(Protocol):
    """Cases in rows from 0, to which rows are only ever added."""

    def __len__(self) -> int: ...

    def cards(self, first: int, end: int) -> list[Card]: ...

    def profiles(self, rows: Sequence[int]) -> list[Profile]: ...

    def row_of(self, case_id: str) -> int | None: ...


def _hashes(terms: Iterable[str]) -> NDArray[np.uint32]:
    return np.array([zlib.crc32(term.encode()) for term in terms], np.uint32)


def packed_terms(terms: Sequence[str]) -> bytes:
    hashes, counts = np.unique(_hashes(terms), return_counts=True)
    packed = np.empty(len(hashes), _TERM)
    packed["hash"] = hashes
    packed["weight"] = np.ceil(255 * counts / (counts + K1 * (1 - B + B * len(terms) / USUAL_LENGTH)))
    return packed.tobytes()


class _Segment:
    """Three bytes a posting."""

    def __init__(self, cards: Sequence[Card]) -> None:
        self.size = len(cards)
        terms = np.frombuffer(b"".join(card.terms for card in cards), _TERM)
        rows = np.repeat(np.arange(self.size, dtype=np.uint64), [len(card.terms) // _TERM.itemsize for card in cards])
        keys = terms["hash"].astype(np.uint64) << 32 | rows << 8 | terms["weight"]
        keys.sort()
        hashes = (keys >> 32).astype(np.uint32)
        firsts = np.flatnonzero(np.append(True, hashes[1:] != hashes[:-1])[: len(hashes)])
        self.hashes, self.starts = hashes[firsts], np.append(firsts, len(keys)).astype(np.int32)
        self.rows, self.weights = (keys >> 8).astype(np.uint16), keys.astype(np.uint8)
        listed: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
        for row, card in enumerate(cards):
            for name, values in card.facets.items():
                for value in values:
                    listed[name][value].append(row)
        listed.pop("copy", None)
        self.copies = np.array([int(card.facets.get("copy", ["0"])[0], 16) for card in cards], np.uint64)
        self.facets = {name: {v: np.array(r, np.uint16) for v, r in held.items()} for name, held in listed.items()}
        self.days = np.array([card.facets.get("day", ["NaT"])[0] for card in cards], "datetime64[D]")
        self.charges = np.array([len(card.facets.get("charge", ())) for card in cards], np.float32)

    def ranges(self, hashes: NDArray[np.uint32]) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        return self.starts[self.hashes.searchsorted(hashes)], self.starts[self.hashes.searchsorted(hashes, "right")]

    def scores(self, hashes: NDArray[np.uint32], rarity: Floats) -> tuple[Floats, Floats]:
        starts, ends = self.ranges(hashes)
        runs = [slice(0), *map(slice, starts.tolist(), ends.tolist())]
        rows = np.concatenate([self.rows[run] for run in runs], dtype=np.intp)
        each = np.repeat(rarity.astype(np.float64), ends - starts)
        held = np.bincount(rows, each, self.size)
        each *= np.concatenate([self.weights[run] for run in runs])
        return (np.bincount(rows, each, self.size) / 255).astype(np.float32), held.astype(np.float32)


_segments: WeakKeyDictionary[Source, list[_Segment]] = WeakKeyDictionary()
_lock = threading.Lock()


def _segments_of(source: Source) -> list[_Segment]:
    """They last as long as the source does, so a visitor's go with the visit."""
    with _lock:
        known, size = _segments.get(source, []), len(source)
        if sum(segment.size for segment in known) != size:
            known = [segment for segment in known if segment.size == SEGMENT]
            firsts = range(len(known) * SEGMENT, size, SEGMENT)
            _segments[source] = known = known + [_Segment(source.cards(n, min(n + SEGMENT, size))) for n in firsts]
        return known


@dataclass(frozen=True)
class Matches:
    bm25: Floats
    coverage: Floats
    """The share of the query that each case holds, a rarer term counting for more."""


class Pool:
    """Several sources as they stand now, searched as one."""

    def __init__(self, sources: Sequence[Source]) -> None:
        self._sources, held = sources, [_segments_of(source) for source in sources]
        self._segments = [segment for segments in held for segment in segments]
        self._firsts = [0, *accumulate(segment.size for segment in self._segments)]
        self._borders = [0, *accumulate(sum(segment.size for segment in segments) for segments in held)]
        self.size = self._firsts[-1]

    def frequencies(self, terms: Sequence[str]) -> NDArray[np.int64]:
        """How many cases hold each."""
        hashes, counts = _hashes(terms), np.zeros(len(terms), np.int64)
        for starts, ends in (segment.ranges(hashes) for segment in self._segments):
            counts += ends - starts
        return counts

    def matches(self, query: Iterable[str], most: float = MOST_POSTINGS) -> Matches:
        """A term counts once, however often the query repeats it."""
        terms = list(dict.fromkeys(query))
        counts = self.frequencies(terms)
        order = np.argsort(counts, kind="stable")
        kept = order[counts[order].cumsum() <= max(most, self.size)]
        rarity = np.log1p((self.size - counts[kept] + 0.5) / (counts[kept] + 0.5)).astype(np.float32)
        hashes, none = _hashes(terms)[kept], np.zeros(0, np.float32)
        bm25, held = zip((none, none), *(segment.scores(hashes, rarity) for segment in self._segments), strict=True)
        # A word that no case holds would otherwise outweigh all the rest in a small pool.
        whole = np.minimum(rarity, np.log1p(self.size / 1.5)).sum()
        return Matches(np.concatenate(bm25), np.concatenate(held) / max(whole, 1e-6))

    def having(self, facet: str, *values: str) -> Mask:
        mask = np.zeros(self.size, bool)
        for first, segment in zip(self._firsts, self._segments, strict=False):
            held = segment.facets.get(facet, {})
            for value in held.keys() & values:
                mask[first : first + segment.size][held[value]] = True
        return mask

    def values(self, facet: str) -> Counter[str]:
        counts: Counter[str] = Counter()
        for segment in self._segments:
            counts.update({value: len(rows) for value, rows in segment.facets.get(facet, {}).items()})
        return counts

    @cached_property
    def days(self) -> NDArray[np.datetime64]:
        return np.concatenate([np.zeros(0, "datetime64[D]"), *(segment.days for segment in self._segments)])

    @cached_property
    def charges(self) -> Floats:
        """How many each case has."""
        return np.concatenate([np.zeros(0, np.float32), *(segment.charges for segment in self._segments)])

    @cached_property
    def copies(self) -> NDArray[np.uint64]:
        """Equal for the copies of one case."""
        return np.concatenate([np.zeros(0, np.uint64), *(segment.copies for segment in self._segments)])

    def once_each(self, mask: Mask) -> Mask:
        """Without the cases that an earlier source has too. Within one source, each is a document of its own."""
        kept = mask.copy()
        for first, end in pairwise(self._borders[1:]):
            kept[first:end] &= ~np.isin(self.copies[first:end], self.copies[:first][mask[:first]], kind="sort")
        return kept

    def profiles(self, rows: Iterable[int]) -> list[Profile]:
        wanted = list(map(int, rows))
        found: dict[int, Profile] = {}
        for place, run in groupby(sorted(wanted), lambda row: int(np.searchsorted(self._borders, row, "right")) - 1):
            own = list(run)
            found |= zip(own, self._sources[place].profiles([row - self._borders[place] for row in own]), strict=True)
        return [found[row] for row in wanted]

    def row_of(self, case_id: str) -> int | None:
        for source, first, end in zip(self._sources, self._borders, self._borders[1:], strict=False):
            if (row := source.row_of(case_id)) is not None and first + row < end:
                return first + row
        return None
