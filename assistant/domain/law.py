"""Statutes: a reference, the text it had over a period, and what it meant on a given day."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum

CRIMINAL_LAW = "中华人民共和国刑法"
PUBLIC_ORDER = "中华人民共和国治安管理处罚法"
CIVIL_CODE = "中华人民共和国民法典"
PASSAGE = "段"
"""Prefix of the numbers that we give to the passages of a document that has no articles."""


class Status(StrEnum):
    IN_FORCE = "in_force"
    REPEALED = "repealed"
    NOT_YET_IN_FORCE = "not_yet_in_force"
    NO_SUCH_ARTICLE = "no_such_article"
    NOT_IN_LIBRARY = "not_in_library"
    VERSION_NOT_HELD = "version_not_held"
    UNVERIFIED = "unverified"
    """We hold the text, but no source says whether it is in force."""
    MISQUOTED = "misquoted"
    """In a citation check: the article exists, and does not say what it is quoted as saying."""


class Fate(StrEnum):
    """What became of one version of a document."""

    CURRENT = "current"
    AMENDED = "amended"
    REPEALED = "repealed"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class ArticleRef:
    law: str
    number: str
    """"133-1" is 第一百三十三条之一."""
    paragraph: int | None = None
    item: int | None = None

    @classmethod
    def named(cls, name: str) -> "ArticleRef":
        """From "<full title> <number>", the form that our data files use."""
        law, _, number = name.rpartition(" ")
        return cls(law, number)

    @property
    def whole(self) -> "ArticleRef":
        return ArticleRef(self.law, self.number)


@dataclass(frozen=True)
class Version:
    law: str
    kind: str
    """法律, 行政法规, 司法解释 and so on."""
    label: str
    """Such as 2023年修正."""
    start: date
    start_stated: bool
    """False where no effective date is known and the day of publication stands in for it."""
    end: date | None
    """The first day on which it no longer applied, where that is known."""
    fate: Fate
    enacted: date
    """When the first version of this law began, held or not."""
    replaced_by: str | None
    source: str


@dataclass(frozen=True)
class Provision:
    id: int
    ref: ArticleRef
    text: str
    """One line for each 款 or 项."""
    heading: str
    start: date
    end: date | None
    version: Version
    note: str = ""
    added: date | None = None
    """For an article that an amendment inserted, the day on which its first text took effect."""

    def status(self, day: date) -> Status:
        if day < self.start:
            return Status.NOT_YET_IN_FORCE
        if self.version.fate is Fate.UNKNOWN:
            return Status.UNVERIFIED
        over = day >= self.end if self.end else self.version.fate is not Fate.CURRENT
        if over:
            return Status.REPEALED if self.version.fate is Fate.REPEALED else Status.VERSION_NOT_HELD
        return Status.REPEALED if self.text == "（删去）" else Status.IN_FORCE


@dataclass(frozen=True)
class Article:
    """A reference, resolved for one day."""

    ref: ArticleRef
    status: Status
    provision: Provision | None = None
    text: str | None = None
    """The provision's text, cut to the 款 or 项 that was asked for."""
    changes_on: date | None = None
    """The next day after the one asked for on which this article's text changes or ends."""
    successor: "Article | None" = None
    """For a repealed article, the closest text in the law that replaced it."""
    renumbered: "Article | None" = None
    """Where the text that had this number in the previous version now stands."""


@dataclass(frozen=True)
class Charge:
    name: str
    articles: tuple[ArticleRef, ...]
    mark: str
    """What sets it apart from the offences that it is confused with. Model-written."""
    tiers: tuple[tuple[ArticleRef, int], ...]
    """Its penalty clauses, the basic one first: an article, and the clause's place in it from 0."""
    since: date | None = None
    """None for an offence of the code of 1997."""
    changed: date | None = None
    """Sentences from before this day were passed under other penalties or thresholds."""
    otherwise: ArticleRef | None = None
    """What punishes the same conduct when it is too slight to be a crime."""
    loss: str | None = None
    """What a victim suffers: property (taken), damage, injury, sexual, liberty or reputation."""
    office: str = "police"
    """Where it is reported."""
