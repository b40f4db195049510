"""A judgment with what the models and the library add to it. The page, the terminal, JSON and export all show this."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from assistant.domain.calculation import Calculation
from assistant.domain.cases import CaseHit
from assistant.domain.citation import Check
from assistant.domain.facts import Entity, Relation, Span
from assistant.domain.judgment import Judgment, Section
from assistant.domain.verdict import Sentence, Verdict

MOST_READ = 60_000
"""The models read this many characters of a judgment, which takes them under a minute. The rules read it all."""


class Stance(StrEnum):
    AFFIRMED = "affirmed"
    DENIED = "denied"
    ARGUED = "argued"
    """A party says so, and this passage does not rule on it."""
    MENTIONED = "mentioned"
    """Found and not judged: any civil element, or facts such as 投案 from which the court draws no conclusion."""


@dataclass(frozen=True)
class ElementHit:
    element: str
    name: str
    span: Span
    section: Section
    probability: float
    attention: tuple[float, ...]
    """A weight for each character of the span. They add up to 1."""
    stance: Stance = Stance.MENTIONED
    defendants: tuple[str, ...] = ()
    """Whom a sentencing circumstance is said of, where that can be told."""

    @property
    def decided(self) -> bool:
        return self.stance in (Stance.AFFIRMED, Stance.DENIED)


@dataclass(frozen=True)
class ElementFinding:
    element: str
    name: str
    hits: tuple[ElementHit, ...]
    """The one that settles it first. Empty for a lawyer's own element that was not found."""
    own: bool = False


class Basis(StrEnum):
    """Where the facts come from."""

    FOUND = "found"
    LOWER_COURT = "lower_court"
    ADOPTED = "adopted"
    """The court tells no facts of its own, and finds those of the indictment proved."""


@dataclass(frozen=True)
class FactsFound:
    basis: Basis
    spans: tuple[Span, ...]


@dataclass(frozen=True)
class Appeal:
    state: str
    """open, final, none (a mediation statement, or a ruling that gives no appeal) or unknown."""
    passage: Span | None = None
    days: int | None = None
    deadline: Calculation | None = None
    """Once the day of service is known."""


@dataclass(frozen=True)
class Comparison:
    """The court's sentence beside what the models make of the facts alone."""

    verdict: Verdict | None
    sentence: Sentence | None
    """For the charges that the court convicted of."""


@dataclass(frozen=True)
class Analysis:
    judgment: Judgment
    as_of: date
    summary: str
    facts: FactsFound | None
    appeal: Appeal
    served: date | None = None
    complete: bool = False
    """False while it holds only what the rules give, which is everything above."""
    degraded: bool = False
    """The pretrained base could not be downloaded, so there are no entities, elements or reader."""
    partly_read: bool = False
    scheme: str | None = None
    entities: tuple[Entity, ...] = ()
    relations: tuple[Relation, ...] = ()
    element_group: str | None = None
    elements: tuple[ElementFinding, ...] = ()
    check: Check | None = None
    cases: tuple[CaseHit, ...] = ()
    comparison: Comparison | None = None

    def finds(self, passage: Span) -> bool:
        """Whether it starts within the facts found."""
        return bool(self.facts and any(span.start <= passage.start < span.end for span in self.facts.spans))


@dataclass(frozen=True)
class Reply:
    kind: str
    """span, yes, no, unknown (the document does not say), unsure (read the passage), or part."""
    text: str = ""
    """The span's words, the element's name, or which part of the analysis answers."""
    passages: tuple[Span, ...] = ()
    highlights: tuple[Span, ...] = ()
    section: Section | None = None
    by_model: bool = False
    question: str = ""
