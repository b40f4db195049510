"""The sum at stake in a criminal case. Only a total that the court states, or the only sum, will do."""

import re
from dataclasses import dataclass
from decimal import Decimal

from assistant.domain.analysis import Analysis
from assistant.domain.facts import Span
from assistant.domain.judgment import Part, Procedure
from assistant.judgment.passages import courts_words
from assistant.text import quantities

_TOTAL = re.compile("(?:[共合总累]计|总[价金数]?[值额]|数额|金额|共)[^，。；\\d]{0,12}$")


@dataclass(frozen=True)
class Told:
    span: Span
    sentence: Span
    yuan: Decimal


@dataclass(frozen=True)
class Stake:
    settled: Told | None
    candidates: tuple[Told, ...] = ()
    """What to show where nothing is settled."""


def total(analysis: Analysis) -> Decimal | None:
    settled = stake(analysis).settled if analysis.judgment.procedure is Procedure.CRIMINAL else None
    return settled.yuan if settled else None


def stake(analysis: Analysis) -> Stake:
    told = [
        Told(Span(s.start + a.span.start, s.start + a.span.end, a.span.text), s, a.yuan)
        for s, section in courts_words(analysis)
        if section.part is not Part.ORDER
        for a in quantities.amounts(s.text)
        if a.span.text.endswith("元")
        and not re.search("退|赔|罚|发还|销赃|卖|获利|分得|追[回缴]", re.split("[，；]", s.text[: a.span.start])[-1])
    ]
    totals = [row for row in told if _TOTAL.search(analysis.judgment.text[row.sentence.start : row.span.start])]
    sums, found = {row.yuan for row in told}, [row for row in told if analysis.finds(row.span)]
    # Two thefts of the same value are not one sum.
    single = told if len(sums) == 1 and len(found) <= 1 else []
    settled = totals if {row.yuan for row in totals} == {max(sums, default=0)} else single
    return Stake(settled[0] if settled else None, tuple((totals or told)[-6:]))
