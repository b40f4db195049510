"""Chooses the articles and cases that an answer shows."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cache
from typing import Protocol

from assistant.citations.resolve import resolve
from assistant.consultation.intent import CRIMINAL_TOPIC
from assistant.domain.answer import Grounds
from assistant.domain.graph import Node
from assistant.domain.guide import Guide
from assistant.domain.law import PASSAGE, Article, ArticleRef, Status
from assistant.domain.verdict import Verdict
from assistant.graph.schema import Graph
from assistant.library.charges import charges, charges_named, offence_articles
from assistant.library.guides import holds
from assistant.library.statutes.store import Statutes
from assistant.retrieval.cases import SimilarCases
from assistant.retrieval.shipped import ShippedSearch
from assistant.retrieval.statutes import Query, StatuteHit, StatuteSearch

QUOTED = 3
SHOWN = 6
RELEVANT = 0.3
"""Below this cosine between the question and its best articles, none is shown."""
PLAUSIBLE, SURE = 0.15, 0.5
"""The ranker's belief in its first three together. Above SURE they hold a right one four times in five."""


@dataclass(frozen=True)
class Found:
    beliefs: Mapping[ArticleRef, float]
    """Best first."""
    relevant: bool
    sure: bool

    def leaning_to(self, matters: Iterable[tuple[Guide, float]]) -> "Found":
        """Where no guide is sure enough to follow, the likely ones still speak for their articles."""
        beliefs = dict(self.beliefs)
        for guide, belief in matters:
            for place, ref in enumerate(guide.articles):
                beliefs[ref.whole] = beliefs.get(ref.whole, 0) + 0.3 * belief / (1 + place)
        return replace(self, beliefs=dict(sorted(beliefs.items(), key=lambda item: -item[1])))


class Finder(Protocol):
    def holds(self, guide: Guide, day: date) -> bool: ...

    def held(self, refs: Iterable[ArticleRef], day: date) -> tuple[Article, ...]: ...

    def search(self, query: Query, day: date) -> Found: ...

    def general(
        self, query: Query, found: Found, topic: str | None, guides: Sequence[Guide], day: date, cases: int
    ) -> Grounds: ...

    def criminal(
        self, query: Query, found: Found, verdict: Verdict, guides: Sequence[Guide], day: date, cases: int
    ) -> Grounds: ...


@dataclass(frozen=True)
class LibraryFinder:
    statutes: Statutes
    articles: StatuteSearch
    cases: SimilarCases
    graph: Graph

    def holds(self, guide: Guide, day: date) -> bool:
        return holds(guide, self.statutes, day)

    def held(self, refs: Iterable[ArticleRef], day: date) -> tuple[Article, ...]:
        articles = (resolve(self.statutes, ref, day) for ref in refs)
        return tuple(article for article in articles if article.status in (Status.IN_FORCE, Status.UNVERIFIED))

    def search(self, query: Query, day: date) -> Found:
        hits = self.articles.search(query, day, 20)
        relevant, sure = _trust(hits)
        # The ranker leans to the laws that people ask about. A question on a specialised one is found by its words.
        if not relevant and (worded := self.articles.by_words(query, day, QUOTED)):
            return Found(dict.fromkeys((provision.ref for provision in worded), 0.1), relevant=True, sure=False)
        return Found({hit.provision.ref: hit.probability for hit in hits}, relevant, sure)

    def general(
        self, query: Query, found: Found, topic: str | None, guides: Sequence[Guide], day: date, cases: int
    ) -> Grounds:
        quoted, others = _guided(guides, found) if guides else _searched(found)
        sure = bool(guides) or found.sure
        similar = (
            self.cases.civil(query, topic, [ref.whole for ref in quoted[:2]], cases)
            if sure and topic != CRIMINAL_TOPIC
            else []
        )
        return Grounds(self.held(quoted, day), self.held(others, day), cases=tuple(similar), tentative=not sure)

    def criminal(
        self, query: Query, found: Found, verdict: Verdict, guides: Sequence[Guide], day: date, cases: int
    ) -> Grounds:
        """Walks the graph: charge, article, interpretation, and in case search the guiding case."""
        sure = verdict.confident and not verdict.asked_by_name
        names = [guess.name for guess in ((verdict.guesses[0], *verdict.further) if sure else verdict.guesses[:2])]
        defining = [node.ref for name in names for node in self.graph.walk(Node("crime", name), "defined_by")]
        clauses = [verdict.standard] if verdict.standard else []
        if verdict.confident:
            clauses += self._interpretations(query, found, names[0], defining, day)
        decisive, lesser = (
            [r for d in verdict.doubts if d.decisive is side for r in d.articles] for side in (True, False)
        )
        # What was asked may be bail or compensation, not the charge.
        asked, advised = _guided(guides, found) if guides else ([], [])
        # Search drifts to common offences and to civil law, so it needs a firm belief to add either.
        searched = [
            ref
            for ref, belief in found.beliefs.items()
            if belief >= (0.03 if _on_crime_in_general(ref) else PLAUSIBLE) and found.relevant
        ]
        firm = [ref for ref in searched[:1] if found.beliefs[ref] >= 0.3 and _on_crime_in_general(ref)]
        leading = [ref for ref in asked[:1] or firm if ref.whole not in offence_articles()]
        quoted = _distinct([*decisive, *defining, *leading, *([] if verdict.doubted else clauses[:1])])
        others = _distinct([*quoted, *lesser, *searched[:1], *asked, *clauses, *advised, *searched])[len(quoted) :]
        settled = verdict.confident and not verdict.doubted
        # An offence that did not yet exist on the day is shown as such, and has no penalty to quote.
        articles = (resolve(self.statutes, ref, day) for ref in quoted)
        return Grounds(
            quoted=tuple(a for a in articles if a.status is Status.IN_FORCE or a.ref in defining),
            see_also=self.held(others, day)[: max(2, SHOWN - len(quoted))],
            cases=tuple(self.cases.criminal(query, names[0], cases)) if settled and cases else (),
        )

    def _interpretations(
        self, query: Query, found: Found, charge: str, defining: Sequence[ArticleRef], day: date
    ) -> list[ArticleRef]:
        """An article is cited by interpretations on other subjects too; those count only if search found them."""
        concerning = self.graph.walk(Node("crime", charge), "<concerns")
        stale = {entry.node.ref for entry in self.graph.entries(concerning) if entry.facet == "stale"}
        on_the_crime = {node.ref for node in concerning if charge in _subjects(node.ref.law)}
        citing = {node.ref for ref in defining for node in self.graph.walk(Node.of(ref), "<interprets")}
        refs = sorted((on_the_crime | (citing & found.beliefs.keys())) - stale, key=str)
        # A reply on one narrow point has no articles, and is seldom about the story in hand.
        refs = [ref for ref in refs if not ref.number.startswith(PASSAGE) or found.beliefs.get(ref, 0) >= 0.1]
        clauses = [article.provision for article in self.held(refs, day) if article.provision]
        scores = {
            clause.ref: float(closeness) + found.beliefs.get(clause.ref, 0) + 0.1 * (clause.ref in citing)
            for clause, closeness in zip(clauses, self.articles.closeness(query, clauses), strict=True)
        }
        return sorted(scores, key=lambda ref: -scores[ref])[:2]


@dataclass(frozen=True)
class ShippedFinder:
    """With no library there are no texts and no cases, only the guides and the numbers of the articles to read."""

    articles: ShippedSearch

    def holds(self, guide: Guide, day: date) -> bool:
        return True

    def held(self, refs: Iterable[ArticleRef], day: date) -> tuple[Article, ...]:
        return tuple(Article(ref, Status.NOT_IN_LIBRARY) for ref in _distinct(refs))

    def search(self, query: Query, day: date) -> Found:
        beliefs = self.articles.search(query)
        return Found(beliefs, relevant=bool(beliefs), sure=False)

    def general(
        self, query: Query, found: Found, topic: str | None, guides: Sequence[Guide], day: date, cases: int
    ) -> Grounds:
        return Grounds(
            self.held((_guided(guides, found) if guides else _searched(found))[0], day), tentative=not guides
        )

    def criminal(
        self, query: Query, found: Found, verdict: Verdict, guides: Sequence[Guide], day: date, cases: int
    ) -> Grounds:
        doubted = [ref for doubt in verdict.doubts for ref in doubt.articles]
        refs = [*charges()[verdict.guesses[0].name].articles, *filter(None, [verdict.standard]), *doubted]
        return Grounds(self.held(refs, day))


@cache
def _subjects(title: str) -> list[str]:
    """The crimes that an interpretation is named after, as in 关于办理盗窃刑事案件…的解释."""
    return charges_named(re.sub("(?=、|等?(?:刑事|犯罪)?案件)", "罪", title))


def _on_crime_in_general(ref: ArticleRef) -> bool:
    return ref not in offence_articles() and ("刑" in ref.law or "治安" in ref.law)


def _searched(found: Found) -> tuple[list[ArticleRef], list[ArticleRef]]:
    """The articles to quote, and the ones to name."""
    top, refs = max(found.beliefs.values()), list(found.beliefs)[:SHOWN]
    quoted = [ref for ref in refs[:QUOTED] if found.beliefs[ref] >= top / 6]
    return quoted, [ref for ref in refs[len(quoted) :] if found.beliefs[ref] >= top / 200]


def _guided(guides: Sequence[Guide], found: Found) -> tuple[list[ArticleRef], list[ArticleRef]]:
    """A guide covers several variants of its matter; search says which of its articles this story needs most."""
    scores = {ref: belief for ref, belief in found.beliefs.items() if belief >= 0.04}
    own = []
    for guide in guides:
        ranked = {ref: 0.15 / (1 + place) + found.beliefs.get(ref.whole, 0) for place, ref in enumerate(guide.articles)}
        own.append(sorted(ranked, key=lambda ref: -ranked[ref]))
        scores |= ranked
    best = sorted(scores, key=lambda ref: -scores[ref])
    # The last place goes to a second matter, or to an article that the guide lacks if search believes in it.
    last = [refs[0] for refs in own[1:]] + [ref for ref in best if scores[ref] >= PLAUSIBLE] + own[0]
    quoted = _distinct([*own[0][: QUOTED - 1], *last])[:QUOTED]
    return quoted, _distinct([*quoted, *best])[len(quoted) : SHOWN + 1]


def _distinct(refs: Iterable[ArticleRef]) -> list[ArticleRef]:
    """The first mention of each article, with its paragraph if it names one."""
    first: dict[ArticleRef, ArticleRef] = {}
    for ref in refs:
        first.setdefault(ref.whole, ref)
    return list(first.values())


def _trust(hits: Sequence[StatuteHit]) -> tuple[bool, bool]:
    """Whether the best hits may be shown, and whether they can be shown without a warning."""
    belief = sum(hit.probability for hit in hits[:QUOTED])
    cosines = [hit.similarity for hit in hits[:QUOTED] if hit.similarity is not None]
    close = not cosines or max(cosines) >= RELEVANT
    return close and belief >= PLAUSIBLE, close and belief >= SURE
