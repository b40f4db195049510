"""Whether a judgment can be appealed, and the last day."""

import re
from dataclasses import replace
from datetime import date

from assistant.calculators import deadlines
from assistant.calculators.deadlines import Period, Variant
from assistant.domain.analysis import Appeal
from assistant.domain.errors import InputError
from assistant.domain.judgment import Instance, Judgment, Part, Procedure
from assistant.text.numerals import NUMERAL, integer

_PERIODS = {
    Procedure.CIVIL: Period.CIVIL_APPEAL,
    Procedure.CRIMINAL: Period.CRIMINAL_APPEAL,
    Procedure.ADMINISTRATIVE: Period.ADMINISTRATIVE_APPEAL,
}
_ALLOWED = re.compile(rf"不服[^。]{{0,120}}?({NUMERAL})[日天]之?内[^。]*上诉")


def appeal(judgment: Judgment, served: date | None, today: date) -> Appeal:
    """The document's own notice decides. Without one, only a first-instance judgment is taken to be open."""
    if served and judgment.day and served < judgment.day.value:
        raise InputError("收到文书的日期早于落款日期，请核对。")
    if served and served > today:
        raise InputError("收到文书的日期不能晚于今天。")
    notice = next(iter(judgment.spans(Part.NOTICE)), None)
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
    if not period or not (allowed or (judgment.instance is Instance.FIRST and "判决" in title and not small_claim)):
        return Appeal("unknown", notice)
    variant = Variant.RULING if "裁定" in (title or said[:10]) else None
    days = deadlines.rule_for(period, variant)["days"]
    deadline = deadlines.calculate(deadlines.Inputs(period, served, variant), today) if served else None
    stated = {integer(number) for number in re.findall(rf"({NUMERAL})[日天]之?内", allowed[0])} if allowed else {days}
    if deadline and days not in stated:
        # A party with no home in China has 30 days, for one. Which period is this reader's is not ours to guess.
        differs = f"文书写的上诉期与一般的{days}日不同。这里按{days}日算，请向法院核实，以较早的一天为准。"
        deadline = replace(deadline, assumptions=(differs, *deadline.assumptions))
    return Appeal("open", notice, days if days in stated or not allowed else integer(allowed[1]), deadline)
