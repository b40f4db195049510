"""A user's own cases: what is kept of each, and what search derives from it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from assistant.domain.cases import Case
from assistant.domain.judgment import Instance
from assistant.domain.law import ArticleRef


@dataclass(frozen=True)
class Original:
    """As the user supplied it. Everything else can be derived from this again."""

    file: str
    text: str
    given: Mapping[str, str] = field(default_factory=dict)
    """What a table says beside the text: case_number, court, date, cause and so on."""
    line: int | None = None
    """Its row in that table."""


class Review(StrEnum):
    UPHELD = "upheld"
    CHANGED = "changed"
    """Set aside or varied, wholly or in part."""
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Profile:
    """A case with what it is compared by."""

    case: Case
    whole: bool = False
    """It was read as a judgment, part by part. Otherwise it is an excerpt or an editor's account."""
    instance: Instance | None = None
    province: str | None = None
    final: bool = False
    """The document says that it is. Whether any other took effect, it cannot show."""
    articles: tuple[ArticleRef, ...] = ()
    """Under the numbers that the court cited."""
    amount: float | None = None
    circumstances: Mapping[str, bool] = field(default_factory=dict)
    """Sentencing elements that the court affirmed or rejected."""
    reviewed: str | None = None
    """The number of the decision under appeal."""
    review: Review = Review.UNKNOWN
    scanned: bool = False


@dataclass(frozen=True)
class Card:
    """A case's entry in the search index."""

    facets: Mapping[str, list[str]]
    terms: bytes


@dataclass(frozen=True)
class Failure:
    file: str
    cause: str
    line: int | None = None


@dataclass
class Tally:
    added: int = 0
    skipped: int = 0
    failures: list[Failure] = field(default_factory=list)
    leads: int = 0
    """Of those added, the ones without a case number, which cannot be cited."""
    files_done: int = 0
    files: int = 0


@dataclass(frozen=True)
class Holding:
    """One line of the list of collections."""

    name: str
    cases: int
    problem: str | None = None
