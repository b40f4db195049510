"""Similar cases: BM25 and FAISS over their facts, drawn together by the charge or articles that the graph links."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, Protocol

import numpy as np
import yaml
from numpy.typing import NDArray

from assistant.citations.resolve import likeness
from assistant.domain.cases import Authority, Case, CaseHit
from assistant.domain.graph import Node
from assistant.domain.law import ArticleRef
from assistant.graph.schema import BACK, Graph
from assistant.library.cases.store import Cases
from assistant.retrieval.dense import DenseIndex
from assistant.retrieval.lexical import Bm25, best, write_bm25
from assistant.retrieval.statutes import Query
from assistant.retrieval.vectors import Floats, Rows, StoredVectors, keys_of
from assistant.settings import shipped
from assistant.text.terms import case_terms, content_words

CHARGE_WEIGHT = 1.0
"""The likeness of charges beside BM25 scaled to 1."""
CITABLE_BONUS = 0.12
"""Between two cases that are about as close, the one that can be looked up is worth more."""
MIN_CIVIL_SIMILARITY = 0.5
COMMON_TERM = 0.12
"""A word in a larger share of all cases than this says nothing about likeness."""
_FOLDER = "case-index"


def blend(bm25: Floats, charge_likeness: Floats) -> Floats:
    return np.asarray(bm25 / (bm25.max() + 1e-6) + CHARGE_WEIGHT * charge_likeness)


def has_vector(case: Case) -> bool:
    """Criminal leads are most of the library, and their charge already finds them."""
    return not (case.criminal and case.authority is Authority.LEAD)


def write_case_index(library: Path, cases: Sequence[Case], vectors: StoredVectors) -> None:
    folder = library / _FOLDER
    gists = (f"{c.cause or ''} {c.outcome if c.guiding else ''} {c.facts[:2000]}" for c in cases)
    write_bm25(folder / "facts", map(case_terms, gists))
    vectors.renamed(keys_of([case.id for case in cases]), np.arange(len(cases))).save(folder / "vectors.safetensors")
    np.savez(
        folder / "cases.npz",
        civil=[not case.criminal and not case.withdrawn for case in cases],
        citable=[case.authority is not Authority.LEAD for case in cases],
        ordinary=[not case.guiding for case in cases],
        charges=[len(case.charges) for case in cases],
        topic=[topic_of(f"{case.cause or ''} {case.title or ''}") for case in cases],
    )


@cache
def _causes() -> Mapping[str, str]:
    causes: dict[str, str] = yaml.safe_load(shipped("index", "causes.yaml").read_text("utf-8"))
    return causes


def topic_of(named: str) -> str:
    """From a cause of action or a title. Empty where it has none of the cues."""
    return next((topic for topic, cues in _causes().items() if any(cue in named for cue in cues.split())), "")


class SimilarCases(Protocol):
    store: Cases

    def criminal(self, query: Query, charge: str, count: int) -> list[CaseHit]: ...

    def civil(self, query: Query, topic: str | None, articles: Sequence[ArticleRef], count: int) -> list[CaseHit]: ...


class CaseSearch:
    def __init__(self, library: Path, graph: Graph, encoder: str) -> None:
        folder = library / _FOLDER
        self.store, self._graph, self._bm25 = Cases(library), graph, Bm25(folder / "facts")
        self._rows = self.store.rows()
        with np.load(folder / "cases.npz") as arrays:
            self._civil, self._citable, self._ordinary, self._charges, self._topic = (
                arrays[name] for name in ("civil", "citable", "ordinary", "charges", "topic")
            )
        self._dense = DenseIndex(StoredVectors.load(folder / "vectors.safetensors", encoder), len(self._civil))

    def criminal(self, query: Query, charge: str, count: int) -> list[CaseHit]:
        """The closest guiding case on the charge, if it has anything more in common, then the closest convictions."""
        bm25, crime = self._bm25.scores(case_terms(query.text)), Node("crime", charge)
        convicted = self._linked("charged_with", crime) & self._ordinary
        sole = (1 / np.sqrt(np.maximum(self._charges, 1))).astype(np.float32)
        scores = (blend(bm25 * convicted, sole) + CITABLE_BONUS * self._citable) * convicted
        guiding = np.flatnonzero(self._linked("guides_on", crime))
        closeness = bm25[guiding] / (bm25.max() + 1e-6) + self._similarity(query, guiding)
        rows = [*guiding[np.argsort(-closeness)[:1]], *best(scores, 3 * count)]
        scores[guiding] = closeness
        return self._hits(query, rows, scores, count, lambda row: {"shared_charge": charge})

    def civil(self, query: Query, topic: str | None, articles: Sequence[ArticleRef], count: int) -> list[CaseHit]:
        bm25 = self._bm25.scores(case_terms(query.text)) * self._civil
        bm25 /= bm25.max() + 1e-6
        citing = {
            ref: self._linked("cites", Node.of(ref)) | self._linked("cites", Node.of(ref, "interpretation"))
            for ref in articles
        }
        shared = np.any([*citing.values(), np.zeros_like(self._civil)], axis=0) & self._civil
        proposed = [best(bm25, 50), best(shared * (bm25 + 1e-3), 50)]
        if query.vector is not None:
            proposed.append(self._dense.nearest(query.vector, self._civil, 50))
        rows = np.unique(np.concatenate(proposed))
        similarity, same_topic = self._similarity(query, rows), self._topic[rows] == topic
        close = similarity >= MIN_CIVIL_SIMILARITY if query.vector is not None else bm25[rows] > 0.7
        # An article such as that on damages is shared by cases with nothing else in common.
        near = close | (shared[rows] & ((similarity >= MIN_CIVIL_SIMILARITY - 0.15) | (bm25[rows] > 0.5)))
        scores = np.zeros_like(bm25)
        scores[rows] = (
            near
            * (same_topic | shared[rows] | (similarity >= MIN_CIVIL_SIMILARITY + 0.1))
            * (
                2 * similarity
                + 0.5 * bm25[rows]
                + 0.15 * (same_topic + shared[rows] * 1.0)
                + CITABLE_BONUS / 2 * self._citable[rows]
            )
        )

        def common(row: int) -> dict[str, object]:
            return {
                "shared_topic": topic if self._topic[row] == topic else None,
                "shared_articles": tuple(ref for ref, mask in citing.items() if mask[row]),
            }

        return self._hits(query, best(scores, 4 * count), scores, count, common)

    def _linked(self, edge: str, target: Node) -> NDArray[np.bool_]:
        mask = np.zeros(len(self._civil), dtype=bool)
        mask[[self._rows[node.key] for node in self._graph.walk(target, BACK + edge)]] = True
        return mask

    def _similarity(self, query: Query, rows: Rows) -> Floats:
        if query.vector is None:
            return np.zeros(len(rows), dtype=np.float32)
        return np.nan_to_num(self._dense.similarity(query.vector, rows))

    def _hits(
        self, query: Query, rows: Iterable[int], scores: Floats, count: int, common: Callable[[int], Mapping[str, Any]]
    ) -> list[CaseHit]:
        telling = [word for word in content_words(query.text) if 0 < self._bm25.frequency(word) < COMMON_TERM]
        telling.sort(key=self._bm25.frequency)
        hits: list[CaseHit] = []
        for row in rows:
            if len(hits) == count:
                break
            case = self.store[int(row)]
            terms = tuple(word for word in telling if word in case.facts or word in (case.outcome or ""))[:4]
            hit = CaseHit(case, float(scores[row]), shared_terms=terms, **common(row))
            # One plaintiff's serial suits, or one case in two sources, would otherwise fill the list.
            repeated = any(likeness(case.facts[:300], other.case.facts[:300]) > 0.6 for other in hits)
            if not repeated and (terms or hit.shared_charge or hit.shared_articles):
                hits.append(hit)
        return hits
