"""A citation in someone's text, checked against the library."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from assistant.domain.facts import Span
from assistant.domain.law import Article, Status


class Fidelity(StrEnum):
    EXACT = "exact"
    PARAPHRASE = "paraphrase"
    """Not in quotation marks and not the article's words, so not judged."""
    DIFFERS = "differs"
    UNCHECKED = "unchecked"
    """We do not hold the text to compare it with."""


class Change(StrEnum):
    NONE = "none"
    AMENDED = "amended"
    RENUMBERED = "renumbered"
    REPEALED = "repealed"
    NOW_IN_FORCE = "now_in_force"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Quotation:
    span: Span
    fidelity: Fidelity
    wrong: tuple[Span, ...] = ()
    """The words that the article does not have."""
    instead: tuple[Span, ...] = ()
    """What it has there. These point into the article's text."""
    source: Article | None = None
    """Where the words really are: another article, another 款, or another version."""


@dataclass(frozen=True)
class Citation:
    span: Span
    article: Article
    """On the document's date."""
    change: Change
    today: Article | None = None
    """Where there is a change, the text that now stands in its place."""
    quotation: Quotation | None = None

    @property
    def status(self) -> Status:
        misquoted = self.quotation and self.quotation.fidelity is Fidelity.DIFFERS
        return Status.MISQUOTED if misquoted else self.article.status


@dataclass(frozen=True)
class Check:
    text: str
    as_of: date
    """The day that the citations were resolved for."""
    dated: bool
    """That day is the document's own."""
    citations: tuple[Citation, ...]
    current_until: date

    @property
    def distinct(self) -> list[Citation]:
        """Each article once, where it is quoted if it is, and every misquotation besides."""
        shown: dict[object, Citation] = {}
        for citation in self.citations:
            key = citation.span if citation.status is Status.MISQUOTED else citation.article.ref
            if key not in shown or (citation.quotation and not shown[key].quotation):
                shown[key] = citation
        return list(shown.values())
