"""Statute search and case re-ranking."""

import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from assistant.citations.titles import Titles
from assistant.domain.collections import Original
from assistant.domain.law import ArticleRef
from assistant.evaluation.datasets.search import LAW_AS_OF
from assistant.evaluation.figures import Bench, Figure, mean
from assistant.library.collections.shelf import MemoryShelf
from assistant.research.importing import arrival_of
from assistant.research.likeness import likeness
from assistant.research.pending import PendingReader
from assistant.retrieval.cases import blend
from assistant.retrieval.lexical import Bm25, best, write_bm25
from assistant.retrieval.postings import Pool
from assistant.retrieval.questions import Question, real_questions
from assistant.retrieval.statutes import Query
from assistant.retrieval.vectors import Floats
from assistant.sources.records import read_json, read_json_lines
from assistant.text.story import Story
from assistant.text.terms import case_terms, pairs, words
from assistant.verdict.predictor import ChargePredictor


def stard(bench: Bench) -> list[Figure]:
    questions = real_questions(bench.fetcher, Titles(bench.finder.statutes.titles())).stard_dev
    published = "BM25 0.394, fine-tuned dense 0.606 (another corpus)"
    return _recall(bench, "STARD dev", questions, target="≥ 0.68", baseline="0.668", published=published)


def lexrag(bench: Bench) -> list[Figure]:
    questions = real_questions(bench.fetcher, Titles(bench.finder.statutes.titles())).lexrag_test
    return _recall(bench, "LexRAG test half", questions, target="≥ 0.42", baseline="0.313")


def _recall(bench: Bench, name: str, questions: Sequence[Question], **beside: str) -> list[Figure]:
    """A labelled article that is no longer in force, or that we do not hold, counts as missed."""
    search, statutes = bench.finder.articles, bench.finder.statutes
    index = search.finder.index
    full, by_wording, by_bm25 = [], [], []
    for question in bench.each(questions):
        query = bench.reader.queries([question.text])[0]
        full.append(recall(question, [hit.provision.ref for hit in search.search(query, LAW_AS_OF)]))
        hits = search.search(Query(query.text, None), LAW_AS_OF)
        by_wording.append(recall(question, [hit.provision.ref for hit in hits]))
        bm25 = (index.words.scores(words(query.text)) + index.pairs.scores(pairs(query.text))) * index.applying(
            LAW_AS_OF
        )
        by_bm25.append(recall(question, [statutes.provision(int(row)).ref for row in best(bm25, 10)]))
    return [
        mean(f"{name}, Recall@10", full, **beside),
        mean(f"{name}, without the encoder", by_wording),
        mean(f"{name}, BM25 alone", by_bm25),
    ]


def recall(question: Question, found: Sequence[ArticleRef]) -> float:
    return len(set(question.articles).intersection(found)) / len(question.articles)


@dataclass(frozen=True)
class Ranking:
    """One of LeCaRD's queries with its 30 judged candidates. The charges of both are predicted, never read."""

    relevant: NDArray[np.bool_]
    bm25: Floats
    query: Floats
    candidates: Floats

    def precision(self, charge_likeness: Floats) -> float:
        return average_precision(self.relevant, blend(self.bm25, charge_likeness))


def average_precision(relevant: NDArray[np.bool_], scores: Floats) -> float:
    """The judged cases are listed in no neutral order, so a tie goes against the relevant one."""
    ranked = relevant[np.lexsort((relevant, -scores))]
    return float((ranked.cumsum() / np.arange(1, len(ranked) + 1))[ranked].mean())


def lecard(bench: Bench) -> list[Figure]:
    rankings = lecard_rankings(bench, ChargePredictor.load(bench.settings.models))
    blended = (ranking.precision(np.sqrt(ranking.candidates) @ np.sqrt(ranking.query)) for ranking in rankings)
    plain = (ranking.precision(np.zeros_like(ranking.bm25)) for ranking in rankings)
    searched, bm25 = _as_a_collection(bench), list(plain)
    beside = {"baseline": "0.516", "published": "BERT 0.568 (full texts)"}
    return [
        mean("LeCaRD summaries, MAP", searched, target="≥ BM25 + 0.08", **beside),
        mean("LeCaRD summaries, BM25 alone", bm25, baseline="0.449", published="0.484 (full texts)"),
        mean("LeCaRD summaries, the cases' charges predicted too", blended),
        mean("LeCaRD summaries, MAP on the test half", searched[1::2]),
        mean("LeCaRD summaries, BM25 alone on the test half", bm25[1::2]),
    ]


def _as_a_collection(bench: Bench) -> list[float]:
    """The workbench's own scores. A case is imported with its conviction, and a query is its text alone."""
    queries, grades, summaries = _lecard(bench)
    wanted = (
        {key for query in queries[: bench.limit] for key in grades[str(query["ridx"])]} if bench.limit else summaries
    )
    arrivals = {}
    for key in sorted(wanted):
        given = {"case_number": f"{key}号", "charges": "；".join(summaries[key])}
        arrivals[key] = arrival_of(Original("lecard", " ".join(summaries[key].values()), given), lenient=True)
    shelf = MemoryShelf()
    shelf.create("lecard").add(arrivals.values())
    pool, reader, precisions = Pool(shelf.readable()), PendingReader.load(bench.settings.models), []
    for query in bench.each(queries):
        judged = grades[str(query["ridx"])]
        rows = np.array([pool.row_of(arrivals[key].profile.case.id) for key in judged])
        like = likeness(pool, reader.read(query["q"], LAW_AS_OF), np.isin(np.arange(pool.size), rows))
        precisions.append(average_precision(np.array(list(judged.values())) == 3, like.scores[rows]))
    return precisions


def _lecard(bench: Bench) -> tuple[list[Any], Any, Any]:
    """The queries that have a relevant case, their grades, and each case's summary by charge."""
    fetcher = bench.fetcher
    grades = read_json(fetcher.file("lecard", "label_top30_dict.json"))
    queries = [q for q in read_json_lines(fetcher.file("lecard", "query.json")) if 3 in grades[str(q["ridx"])].values()]
    return queries, grades, read_json(fetcher.file("lecard-summaries", "doc_fact.json"))


def lecard_rankings(bench: Bench, predictor: ChargePredictor) -> list[Ranking]:
    """Grade 3 is relevant."""
    queries, grades, summaries = _lecard(bench)
    texts = {key: " ".join(parts.values()) for key, parts in summaries.items()}
    rows = {key: row for row, key in enumerate(texts)}

    def beliefs(text: str) -> Floats:
        return predictor.probabilities(predictor.read(Story((text,), LAW_AS_OF)))

    rankings = []
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        write_bm25(Path(folder), map(case_terms, texts.values()))
        index = Bm25(Path(folder))
        for query in bench.each(queries):
            judged = grades[str(query["ridx"])]
            bm25 = index.scores(case_terms(query["q"]))[[rows[key] for key in judged]]
            charges = np.stack([beliefs(texts[key]) for key in judged])
            rankings.append(Ranking(np.array(list(judged.values())) == 3, bm25, beliefs(query["q"]), charges))
    return rankings
