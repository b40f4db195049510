"""A case as the People's Court Case Database reports it: 基本案情, each court's decision, then 裁判理由."""

import re
from dataclasses import dataclass
from datetime import date

from assistant.domain.judgment import Part, Party, Stated
from assistant.judgment.body import Cut
from assistant.judgment.heading import CASE_NUMBER, DAY, Heading, day_of, span_of, written_number

_DECISION = re.compile(
    rf"""(?<=[。：，果])(?P<court>(?!裁判结果)[一-鿿]{{2,28}}?法院)于(?P<date>{DAY.pattern})作出(?P<number>{CASE_NUMBER.pattern})
    (?P<title>(?:刑事附带民事|[民刑]事|行政)(?:判决|裁定))书?[：，]?""",
    re.VERBOSE,
)
_AFTER_A_DECISION = re.compile("(?<=。)(?:[一二原]审)?(?:宣判|判决(?:生效|作出)?)后|(?<=。)[^。]{0,40}不服")
_ALLEGED = re.compile("(?<=[。情])[^。]{0,60}?(?:(?P<claim>诉至法院|诉称|提起诉讼|指控)|辩称)[^。]*。")


@dataclass(frozen=True)
class Report:
    head: Heading
    """Of the last decision."""
    day: Stated[date] | None
    lower_case_number: Stated[str] | None
    cause: Stated[str] | None
    cuts: list[Cut]
    people: tuple[Party, ...]
    """Whoever it names, as 王某 or 唐某纯. It does not say which of them are parties."""


def report(text: str) -> Report | None:
    start, reasons = text.find("基本案情", 0, 3000), text.rfind("裁判理由")
    decisions = list(_DECISION.finditer(text, start, reasons)) if 0 < start < reasons else []
    if not decisions:
        return None
    last, cuts = decisions[-1], [Cut(0, Part.HEADING), Cut(start, Part.FACTS)]
    for said in _ALLEGED.finditer(text, start, decisions[0].start()):
        cuts += [
            Cut(said.start(), Part.CLAIMS if said["claim"] else Part.DEFENCE, len(decisions) > 1),
            Cut(said.end(), Part.FACTS),
        ]
    for decision, end in zip(decisions, [*(later.start() for later in decisions[1:]), reasons], strict=True):
        cuts += [Cut(decision.start(), Part.PROCEEDINGS), Cut(decision.end(), Part.ORDER, decision is not last)]
        if after := _AFTER_A_DECISION.search(text, decision.end(), end):
            cuts.append(Cut(after.start(), Part.PROCEEDINGS))
    notes = re.compile("裁判要旨|关联索引").search(text, reasons)
    cuts += [Cut(reasons, Part.REASONING), *([Cut(notes.start(), Part.APPENDIX)] if notes else [])]
    distinct = list({cut.start: cut for cut in cuts}.values())

    title, court = (Stated(last[name], span_of(last, name)) for name in ("title", "court"))
    numbers = [written_number(m) for d in decisions if (m := CASE_NUMBER.match(text, d.start("number")))]
    # 唐某纯赡养纠纷案 does not show where the name ends. The key words, which follow, open with the cause.
    named = re.search("关键词(?:民事|行政)([一-鿿]{2})", text[:start])
    cause = re.search(f"({named[1]}[一-鿿、]{{0,20}}?)案", text[: named.start()]) if named else None
    day = DAY.match(text, last.start("date"))
    return Report(
        Heading(title, court, numbers[-1]),
        day_of(day) if day else None,
        numbers[-2] if len(numbers) > 1 else None,
        Stated(cause[1], span_of(cause, 1)) if cause else None,
        [cut for before, cut in zip([None, *distinct], distinct, strict=False) if not before or before[1:] != cut[1:]],
        _people(text[:reasons]),
    )


def _people(text: str) -> tuple[Party, ...]:
    """A name's third character is sure only where the name ends a phrase."""
    named = {
        m[0]: span_of(m) for m in re.finditer("[一-鿿]某[^\\W\\d的等于与和向]?(?=[、，。）诉]|不服|不同意|要求)", text)
    }
    return tuple(Party("", name, span) for name, span in named.items())
