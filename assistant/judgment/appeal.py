"""Whether a judgment can be appealed, and the last day."""

import re
from dataclasses import replace
from datetime import date, timedelta

from assistant.calculators import deadlines
from assistant.calculators.deadlines import Period, Variant
from assistant.calculators.writing import day
from assistant.domain.analysis import Appeal
from assistant.domain.errors import InputError
from assistant.domain.facts import Span
from assistant.domain.judgment import Instance, Judgment, Part, Procedure
from assistant.text.numerals import NUMERAL, integer
from assistant.text.sentences import sentences

_PERIODS = {
    Procedure.CIVIL: Period.CIVIL_APPEAL,
    Procedure.CRIMINAL: Period.CRIMINAL_APPEAL,
    Procedure.ADMINISTRATIVE: Period.ADMINISTRATIVE_APPEAL,
}
_ALLOWED = re.compile(rf"({NUMERAL})[日天]之?内[^。]{{0,300}}上诉")


def appeal(judgment: Judgment, served: date | None, today: date) -> Appeal:
    """The document's own notice decides. Without one, only a first-instance judgment is taken to be open."""
    if served and judgment.day and served < judgment.day.value:
        raise InputError("收到文书的日期早于落款日期，请核对。")
    if served and served > today:
        raise InputError("收到文书的日期不能晚于今天。")
    notice = next(iter(judgment.spans(Part.NOTICE)), None) or _in_the_order(judgment)
    title, said = judgment.title.value if judgment.title else "", notice.text if notice else ""
    allowed = _ALLOWED.search(said)
    if "调解书" in title:
        return Appeal("none", notice)
    if not allowed and ("终审" in said or (judgment.instance is Instance.APPEAL and judgment.day)):
        return Appeal("final", notice)
    if not allowed and "裁定" in title and judgment.day:
        return Appeal("none", notice)
    period = _PERIODS.get(judgment.procedure) if judgment.procedure else None
    small_claim = "小额" in "".join(span.text for span in judgment.spans(Part.PROCEEDINGS))
    ordinary = judgment.case_number and "初" in judgment.case_number.value and "生效" not in said
    if not period or not (allowed or (ordinary and "判决" in title and not small_claim)):
        return Appeal("unknown", notice)
    variant = Variant.RULING if "裁定" in (title or said[:10]) else None
    days = deadlines.rule_for(period, variant)["days"]
    stated = (
        {integer(number) or days for number in re.findall(rf"({NUMERAL})[日天]之?内", allowed[0])}
        if allowed
        else {days}
    )
    deadline = deadlines.calculate(deadlines.Inputs(period, served, variant), today) if served else None
    if served and deadline and stated != {days}:
        # A party with no home in China has 30 days, for one. Which period is this reader's is not ours to guess.
        ends = "；".join(f"按{n}日算是{day(served + timedelta(n))}" for n in sorted({days, *stated}))
        conclusion = (
            f"文书写的上诉期与一般的{days}日不完全一样：{ends}（遇休息日顺延）。哪一个适用于你，请立即向法院核实。"
        )
        deadline = replace(deadline, conclusion=conclusion, value=None, working=())
    return Appeal("open", notice, min(stated), deadline)


def _in_the_order(judgment: Judgment) -> Span | None:
    """A notice in words of its own is left at the end of the order."""
    for span in judgment.spans(Part.ORDER):
        last = sentences(span.text, span.start)[-3:]
        return next(
            (sentence for sentence in last if re.search("内[^。]*(?:上诉状|提[起出]上诉|上诉于)", sentence.text)), None
        )
    return None
