"""The user's collections among the chat's similar cases."""

from collections.abc import Sequence
from contextlib import suppress
from weakref import WeakKeyDictionary

import numpy as np

from assistant.domain.cases import Case, CaseHit
from assistant.domain.collections import Profile
from assistant.domain.errors import InputError
from assistant.domain.law import ArticleRef
from assistant.domain.research import Finality
from assistant.library.collections.shelf import Shelf
from assistant.networks.encoder import Encoder
from assistant.research.authority import finality
from assistant.research.cards import article_key
from assistant.research.importing import renewed
from assistant.retrieval.cases import MIN_CIVIL_SIMILARITY, SimilarCases, topic_of
from assistant.retrieval.lexical import best
from assistant.retrieval.passages import case_passage
from assistant.retrieval.postings import Pool
from assistant.retrieval.statutes import Query
from assistant.retrieval.vectors import Floats
from assistant.text.courts import number_key
from assistant.text.terms import case_terms, telling_words

ENCODED = 6
"""Words propose this many, and the encoder reads only those. Its vectors are never stored, so it can be replaced."""
_KEPT_VECTORS = 5000
_vectors: WeakKeyDictionary[Shelf, dict[str, Floats]] = WeakKeyDictionary()


class WithCollections:
    def __init__(self, library: SimilarCases, shelf: Shelf, encoder: Encoder | None) -> None:
        self.store, self._library, self._shelf, self._encoder = library.store, library, shelf, encoder

    def criminal(self, query: Query, charge: str, count: int) -> list[CaseHit]:
        own: list[CaseHit] = []
        with suppress(InputError):  # A collection that is removed meanwhile must not cost the answer.
            pool = self._pool()
            scores = (pool.matches(case_terms(query.text)).bm25 + 1e-3) * pool.having("charge", charge)
            rows = best(np.asarray(scores / np.sqrt(np.maximum(pool.charges, 1)), np.float32), count)
            own = [
                CaseHit(p.case, float(score), shared_charge=charge, shared_terms=_shared(query, p.case))
                for p, score in zip(pool.profiles(rows), scores[rows], strict=True)
                if _stands(pool, p)
            ]
        return _merged(own, self._library.criminal(query, charge, count), count)

    def civil(self, query: Query, topic: str | None, articles: Sequence[ArticleRef], count: int) -> list[CaseHit]:
        own: list[CaseHit] = []
        with suppress(InputError):
            own = self._civil(self._pool(), query, topic, articles)
        return _merged(own, self._library.civil(query, topic, articles, count), count)

    def _pool(self) -> Pool:
        return Pool([renewed(collection) for collection in self._shelf.readable()])

    def _civil(self, pool: Pool, query: Query, topic: str | None, articles: Sequence[ArticleRef]) -> list[CaseHit]:
        """The nearest of a few files may be nothing like the question, so each has to pass the library's test."""
        matches, keys = pool.matches(case_terms(query.text)), {article_key(ref): ref for ref in articles}
        topical = pool.having("cause", *(cause for cause in pool.values("cause") if topic_of(cause) == topic))
        citing, wording = pool.having("article", *keys), matches.bm25 / (matches.bm25.max(initial=0) or 1)
        rows = best((wording + 0.3 * topical + 0.3 * citing) * pool.having("field", "civil"), ENCODED)
        profiles = pool.profiles(rows)
        hits = []
        for row, profile, cosine in zip(rows, profiles, self._cosines(query, profiles), strict=True):
            needed = MIN_CIVIL_SIMILARITY + (-0.05 * citing[row] if topical[row] else 0.1)
            hit = CaseHit(
                profile.case,
                float(2 * cosine + 0.5 * wording[row]),
                shared_topic=topic if topical[row] else None,
                shared_articles=tuple(keys[key] for key in map(article_key, profile.articles) if key in keys),
                shared_terms=_shared(query, profile.case),
            )
            near = cosine >= needed or matches.coverage[row] >= (0.3 if topical[row] else 0.5)
            if near and hit.shared_terms and _stands(pool, profile):
                hits.append(hit)
        return sorted(hits, key=lambda hit: -hit.score)

    def _cosines(self, query: Query, profiles: Sequence[Profile]) -> list[float]:
        if query.vector is None or not self._encoder:
            return [0.0] * len(profiles)
        known, passages = _vectors.get(self._shelf, {}), [case_passage(profile.case) for profile in profiles]
        known = known if len(known) < _KEPT_VECTORS else {}
        if new := [passage for passage in passages if passage not in known]:
            _vectors[self._shelf] = known = known | dict(zip(new, self._encoder.encode_document(new), strict=True))
        return [float(known[passage] @ query.vector) for passage in passages]


def _stands(pool: Pool, profile: Profile) -> bool:
    return finality(profile, [pool])[0] is not Finality.CHANGED


def _shared(query: Query, case: Case) -> tuple[str, ...]:
    return tuple(sorted((word for word in telling_words(query.text) if word in case.facts), key=len, reverse=True)[:4])


def _merged(own: Sequence[CaseHit], library: Sequence[CaseHit], count: int) -> list[CaseHit]:
    """A guiding case stays first, and the user's own come before the library's others, but leave it a place."""
    guiding = [hit for hit in library[:1] if hit.case.guiding and count > 1]
    first: dict[str, CaseHit] = {}
    for hit in (*guiding, *own[: max(1, count - 1)], *library, *own):
        first.setdefault(number_key(hit.case.number or hit.case.id), hit)
    return list(first.values())[:count]
