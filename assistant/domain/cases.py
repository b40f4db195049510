"""Decided cases, from guiding cases down to anonymous summaries."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from pathlib import PureWindowsPath

from assistant.domain.law import ArticleRef

LIFE, DEATH = 1000, 2000
"""In place of a number of months."""


def written_term(months: int) -> str:
    if months >= LIFE:
        return "死刑" if months == DEATH else "无期徒刑"
    years, rest = divmod(months, 12)
    return f"{years}年" * bool(years) + f"{rest}个月" * bool(rest)


class Authority(StrEnum):
    COURT_GUIDING = "court_guiding"
    PROCURATORATE_GUIDING = "procuratorate_guiding"
    JUDGMENT = "judgment"
    LEAD = "lead"
    """No court and no number: it cannot be checked or cited."""


@dataclass(frozen=True)
class Case:
    """A field that the source does not give stays None."""

    id: str
    source: str
    authority: Authority
    criminal: bool
    facts: str
    text: str
    title: str | None = None
    court: str | None = None
    number: str | None = None
    day: date | None = None
    cause: str | None = None
    charges: tuple[str, ...] = ()
    outcome: str | None = None
    """A guiding case's holding, or what the court ordered."""
    withdrawn: bool = False
    """A guiding case that is no longer to be followed."""
    collection: str | None = None
    file: str | None = None
    line: int | None = None
    """For one of the user's own: the collection that holds it, and the file and row that it was imported from."""

    @property
    def guiding(self) -> bool:
        return self.authority in (Authority.COURT_GUIDING, Authority.PROCURATORATE_GUIDING)

    @property
    def label(self) -> str:
        return self.number or self.title or self.origin or f"线索 {self.id}"

    @property
    def origin(self) -> str | None:
        """The file without its folders, which are nobody else's business."""
        if not self.file or self.file.startswith(("http://", "https://")):
            return self.file
        return PureWindowsPath(self.file).name + (f" 第{self.line}行" if self.line else "")


@dataclass(frozen=True)
class CaseHit:
    case: Case
    score: float
    shared_charge: str | None = None
    shared_topic: str | None = None
    shared_articles: tuple[ArticleRef, ...] = ()
    shared_terms: tuple[str, ...] = ()
