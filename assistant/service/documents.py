"""What needs no model: a judgment's structure, and a citation check."""

import re
from collections.abc import Sequence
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
from assistant.judgment.findings import facts_found
from assistant.judgment.heading import DAY, day_of
from assistant.judgment.redaction import redacted
from assistant.judgment.structure import is_judgment, read_judgment
from assistant.judgment.summary import summary
from assistant.library.elements import Element
from assistant.library.statutes.documents import notes
from assistant.library.statutes.store import Statutes
from assistant.text.plain import plain

MAX_ELEMENTS, MAX_EXAMPLES, MAX_EXAMPLE = 20, 5, 100


def outline(document: Document, served: date | None, today: date) -> Analysis:
    judgment = read_judgment(document.text, scanned=document.scanned)
    facts = facts_found(judgment)
    return Analysis(judgment, today, summary(judgment, facts), facts, appeal(judgment, served, today), served)


def with_service(analysis: Analysis, served: date) -> Analysis:
    return replace(analysis, served=served, appeal=appeal(analysis.judgment, served, analysis.as_of))


def masked(analysis: Analysis) -> Analysis:
    """The outline of the same judgment with its personal details hidden."""
    return outline(Document(redacted(analysis.judgment), analysis.judgment.scanned), analysis.served, analysis.as_of)


def own_elements(typed: Sequence[str]) -> list[Element]:
    """A line for each: an example, or 名称：例句；例句."""
    lines = list(dict.fromkeys(filter(None, (plain(line) for text in typed for line in text.splitlines()))))
    if len(lines) > MAX_ELEMENTS:
        raise InputError(f"自定义要素最多 {MAX_ELEMENTS} 个。")
    found = []
    for line in lines:
        named = re.match("([^：:，。]{1,20})[：:](.+)", line)
        examples = [part.strip() for part in re.split("[；;]", named[2] if named else line) if part.strip()]
        if not 0 < len(examples) <= MAX_EXAMPLES or not all(2 <= len(example) <= MAX_EXAMPLE for example in examples):
            raise InputError(f"自定义要素“{line[:20]}”应有 1 至 {MAX_EXAMPLES} 个例句，每句 2 至 {MAX_EXAMPLE} 字。")
        found.append(Element(line, named[1].strip() if named else examples[0], tuple(examples)))
    return found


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
