"""Labelled questions that resemble the one asked vote for their articles, chapters and laws."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction.text import TfidfVectorizer

from assistant.library.statutes.store import Statutes
from assistant.networks.ngrams import product_with
from assistant.retrieval.lexical import best
from assistant.retrieval.questions import Question
from assistant.retrieval.statute_index import StatuteIndex
from assistant.retrieval.vectors import Floats, Rows

VOTERS = 30


class Wording:
    """How alike two questions are in their characters."""

    def __init__(self, questions: Sequence[Question]) -> None:
        self._vectoriser = TfidfVectorizer(analyzer="char", ngram_range=(1, 2), sublinear_tf=True, dtype=np.float32)
        self._matrix = self._vectoriser.fit_transform([question.text for question in questions]).T.tocsr()

    def likeness(self, text: str) -> Floats:
        return product_with(self._vectoriser, text, self._matrix)


class Electorate:
    """One body of labelled questions: the real ones, the written ones, or the guides' examples."""

    def __init__(self, questions: Sequence[Question], statutes: Statutes, index: StatuteIndex) -> None:
        self.questions = questions
        self.wording = Wording(questions)
        self._index = index
        latest = {ref: statutes.history(ref)[-1:] for ref in {ref for q in questions for ref in q.articles}}
        labels = [(row, p.id) for row, q in enumerate(questions) for ref in q.articles for p in latest[ref]]
        self._voter, self._provision = np.array(labels).T
        self._share = 1 / np.sqrt(np.bincount(self._voter)[self._voter])
        self._groups = np.array([question.group or question.text for question in questions])
        self._priors = self._counted(np.ones(len(questions), bool), np.arange(len(index.article)))

    def others(self, left_out: Question | None) -> NDArray[np.bool_]:
        """A training question must not be helped by itself, or by its paraphrases."""
        if not left_out:
            return np.ones(len(self._groups), bool)
        return np.asarray(self._groups != (left_out.group or left_out.text))

    def nominees(self, likeness: Floats) -> NDArray[np.bool_]:
        """For every provision, whether one of the nearest questions names its article."""
        named = self._provision[np.isin(self._voter, best(likeness, VOTERS // 2))]
        nominated = np.zeros(len(self._index.article), bool)
        nominated[self._index.article[named]] = True
        return np.asarray(nominated[self._index.article])

    def priors(self, present: NDArray[np.bool_], candidates: Rows) -> list[Floats]:
        """How often each candidate's article, chapter and law is asked about at all."""
        return [prior[candidates] for prior in self._priors] if present.all() else self._counted(present, candidates)

    def _counted(self, present: NDArray[np.bool_], candidates: Rows) -> list[Floats]:
        return [np.log1p(total) for total in self._totals(present.astype(np.float32), candidates)]

    def votes(self, likeness: Floats, candidates: Rows, sharpness: int) -> list[Floats]:
        """The votes for each candidate's article, chapter and law, and the likeness of its article's nearest voter."""
        voters = best(likeness, VOTERS)
        weights = np.zeros_like(likeness)
        weights[voters] = likeness[voters] ** sharpness
        shares = [np.sqrt(total) for total in self._totals(weights / (weights.sum() + 1e-9), candidates)]
        nearest = np.zeros(len(self._index.article), dtype=np.float32)
        np.maximum.at(nearest, self._index.article[self._provision], likeness[self._voter])
        return [*shares, nearest[self._index.article[candidates]]]

    def _totals(self, weights: Floats, candidates: Rows) -> list[Floats]:
        cast = weights[self._voter] * self._share
        return [
            np.bincount(level[self._provision], cast, len(level))[level[candidates]].astype(np.float32)
            for level in (self._index.article, self._index.chapter, self._index.law)
        ]
