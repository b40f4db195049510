"""What needs no model: a judgment's structure, and a citation check."""

import re
from dataclasses import replace
from datetime import date

from assistant.citations.check import Checker
from assistant.citations.titles import Titles
from assistant.documents.files import Document
from assistant.documents.limits import within_limit
from assistant.documents.lines import paragraphs
from assistant.domain.analysis import Analysis
from assistant.domain.citation import Check
from assistant.domain.errors import InputError
from assistant.judgment.appeal import appeal
from assistant.judgment.heading import DAY, day_of
from assistant.judgment.outline import outline
from assistant.judgment.redaction import redacted
from assistant.judgment.structure import is_judgment, read_judgment
from assistant.library.statutes.documents import notes
from assistant.library.statutes.store import Statutes


def with_service(analysis: Analysis, served: date) -> Analysis:
    return replace(analysis, served=served, appeal=appeal(analysis.judgment, served, analysis.as_of))


def masked(analysis: Analysis) -> Analysis:
    """The outline of the same judgment with its personal details hidden."""
    return outline(Document(redacted(analysis.judgment), analysis.judgment.scanned), analysis.served, analysis.as_of)


def checked(statutes: Statutes, titles: Titles, typed: str, as_of: date | None, today: date) -> Check:
    """For the day given, or else the day that the text is signed, or else today."""
    text, signed = _dated(within_limit(typed))
    if not text:
        raise InputError("没有文字可以核对。")
    own = signed if signed and signed <= today and not as_of else None
    day = as_of or own or today
    return Check(text, day, bool(own), Checker(statutes, titles, day, today).citations(text), notes()["current_until"])


def _dated(typed: str) -> tuple[str, date | None]:
    if is_judgment(typed):
        try:
            judgment = read_judgment(typed)
        except InputError:
            pass
        else:
            return judgment.text, judgment.day.value if judgment.day else None
    lines = paragraphs(typed)
    # A brief is signed on a line of its own. A date in its last sentence is a fact's.
    signed = (DAY.fullmatch(re.sub("^.{0,6}(?:日期|时间)：", "", line)) for line in lines[:-4:-1])
    day = next((day_of(match) for match in signed if match), None)
    return "\n".join(lines), day.value if day else None
