"""What a crawl is asked to do, and what came of it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum

from assistant.documents.files import Document

Keep = Callable[[str, Document], bool]
"""Stores the judgment at a URL before it returns. False for a duplicate; InputError for a refusal."""


@dataclass(frozen=True)
class Plan:
    starts: tuple[str, ...]
    """Pages whose links are followed."""
    listed: tuple[str, ...]
    """Pages that should each be a judgment."""
    keywords: tuple[str, ...]
    excluded: tuple[str, ...]
    delay: float
    timeout: float
    max_pages: int
    depth: int
    restart: bool


class Ending(StrEnum):
    FINISHED = "finished"
    MAX_PAGES = "max_pages"
    INTERRUPTED = "interrupted"
    LOGIN = "login"
    CAPTCHA = "captcha"
    REFUSED = "refused"
    RETRY_LATER = "retry_later"
    ROBOTS = "robots"
    ROBOTS_UNAVAILABLE = "robots_unavailable"
    UNREACHABLE = "unreachable"


class Stop(Exception):
    """Ends the crawl, and leaves the page at hand pending."""

    def __init__(self, ending: Ending, url: str, message: str) -> None:
        super().__init__(message)
        self.ending, self.url = ending, url


class PageError(Exception):
    """One page cannot be had, and the crawl goes on."""


class Unanswered(PageError):
    """The fault may pass: a time-out, a broken connection, a server error."""


class Disallowed(PageError):
    """By robots.txt."""


class Elsewhere(PageError):
    """The page redirects out of the crawl's bounds."""


@dataclass
class Report:
    added: int = 0
    duplicates: int = 0
    unmatched: int = 0
    """Judgments that lack a keyword."""
    noindex: int = 0
    failed: int = 0
    fetched: int = 0
    disallowed: int = 0
    pending: int = 0
    too_deep: int = 0
    stopped: Ending = Ending.FINISHED
    url: str | None = None
    notes: list[str] = field(default_factory=list)

    @property
    def skipped(self) -> int:
        return self.duplicates + self.unmatched + self.noindex
