"""A search for precedents, and what it finds."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum

from assistant.domain.cases import Case
from assistant.domain.collections import Holding, Profile
from assistant.domain.judgment import Instance
from assistant.domain.law import ArticleRef


@dataclass(frozen=True)
class Filters:
    """A case that does not state a field is left out by a filter on it."""

    cause: str | None = None
    charge: str | None = None
    articles: tuple[ArticleRef, ...] = ()
    """Any of them."""
    level: str | None = None
    province: str | None = None
    years: tuple[int, int] | None = None
    instance: Instance | None = None


@dataclass(frozen=True)
class Pending:
    """待决案件: the case for which precedents are sought."""

    profile: Profile
    beliefs: Mapping[str, float] = field(default_factory=dict)
    """In each charge: predicted from facts, or certain where a judgment convicts."""
    topic: str | None = None
    issues: tuple[str, ...] = ()
    number: str | None = None
    """Where the query is a case number and nothing else."""


class Tier(StrEnum):
    """In the order of search. The first four are item 4 of 法发〔2020〕24号."""

    GUIDING = "guiding"
    SUPREME = "supreme"
    HOME_HIGH = "home_high"
    HOME = "home"
    """The court hearing the case, and the one above it."""
    PROCURATORATE = "procuratorate"
    HIGH = "high"
    INTERMEDIATE = "intermediate"
    BASIC = "basic"
    UNPLACED = "unplaced"
    LEAD = "lead"


class Closeness(StrEnum):
    ITSELF = "itself"
    """The judgment that was searched with."""
    SAME = "same"
    """It holds nearly all the words of the query: the case that is described, or one of its series."""
    CLOSE = "close"
    DISTANT = "distant"


class Finality(StrEnum):
    FINAL = "final"
    UPHELD = "upheld"
    CHANGED = "changed"
    APPEALED = "appealed"
    """These three come from a later decision that the user holds, searched with, or searched."""
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Precedent:
    profile: Profile
    tier: Tier
    closeness: Closeness
    score: float
    finality: Finality
    later: str | None = None
    """The number of that later decision."""
    alike: tuple[str, ...] = ()
    differs: tuple[str, ...] = ()

    @property
    def case(self) -> Case:
        return self.profile.case


@dataclass(frozen=True)
class Results:
    pending: Pending | None
    """None for a search by filters alone."""
    filters: Filters
    courts: tuple[str, ...]
    precedents: tuple[Precedent, ...]
    found: Mapping[Tier, int]
    """All that were close, shown or not."""
    searched: tuple[Holding, ...]
    library: int
    """How many of the library's cases were searched."""
    unstated: int
    """Left out because they do not state a field that was filtered on."""
    latest: date | None
    """Of the cases searched."""
    day: date
    by_authority: bool
    above_unknown: bool
    """The court above the one that hears the case could not be told."""

    @property
    def similar(self) -> list[Precedent]:
        return [p for p in self.precedents if p.closeness not in (Closeness.ITSELF, Closeness.DISTANT)]


@dataclass(frozen=True)
class Cluster:
    members: tuple[int, ...]
    """Places among the cases that were screened, the most typical first."""
    words: tuple[str, ...]
    representative: Case
