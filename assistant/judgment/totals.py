"""The sum at stake in a criminal case. Only a total that the court states, or the only sum, will do."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from assistant.domain.analysis import Analysis
from assistant.domain.facts import Span
from assistant.domain.judgment import Part, Procedure
from assistant.judgment.passages import courts_words
from assistant.text import quantities

_BY_SUM = re.compile(
    "盗窃|诈骗|抢[劫夺]|敲诈|侵占|贪污|贿|挪用|私分|毁坏财物|掩饰|非法经营|吸收|虚开|伪劣|假冒|劳动报酬|骗取|逃税|走私普通|洗钱|采矿"
)
"""Offences that are measured in money. A sum in any other case is a fare, a bill or a wage."""
_BY_PRICE = re.compile("贩卖.{0,8}毒品")
_TAKEN = re.compile(
    "价值|[数金总税]额|价[格税](?:认定|鉴定|合计|为)|[盗窃骗抢劫夺偷][取得走窃]|诈骗|侵[占吞]|挪用|贪污|收受|索[取要]|[受行]贿|勒索"
    "|吸收|透支|本金|拖欠|工人工资|现金|[钱货]款|财物"
)
_PRICE = re.compile("毒资|价格|贩卖|卖[给与]|出售|收取")
_ASIDE = re.compile(
    "退|赔|罚|发还|返还|归还|还款|销赃|变卖|[获牟盈赢得]利|分得|获得赃款|得[赃款]|追[回缴]|扣押|[查缴]获|搜[出缴]|挥霍|用于"
)
_TOTAL = re.compile("(?:[共合总累]计|总[价金数]?[值额]|数额|金额|共)[^，。；\\d]{0,12}$")
_OF_ALL = re.compile(r"综上|以上|累计|总计|涉案总|先后|[多\d二两三四五六七八九十][次起]")
_CONVICTS = re.compile("构成[^，。；]{2,30}罪")
_DISPUTED = re.compile("辩|提出|所提|异议|不予|有误|指控[^，。；]{0,12}[数金]额|原[判审]认定")
_RATE = re.compile("每[次件台部个条包克吨人月天]|单价|各[^，。；]{0,6}$")
_INCIDENT = re.compile(r"\d+月(?:\d+日|份|[初底上中下]|的?[一某]天)|[同次当]日|同样方[式法]")
_WITH_MORE = re.compile("(?:现金|人民币)?[、及和与以]")


@dataclass(frozen=True)
class Told:
    span: Span
    sentence: Span
    yuan: Decimal

    @property
    def before(self) -> str:
        return self.sentence.text[: self.span.start - self.sentence.start]

    @property
    def after(self) -> str:
        return self.sentence.text[self.span.end - self.sentence.start :]

    @property
    def lead(self) -> str:
        """Its own clause, up to it."""
        return re.split("[，；]", self.before)[-1]

    @property
    def clause(self) -> str:
        return self.lead + re.split("[，；]", self.after)[0]

    @property
    def rough(self) -> bool:
        return bool(re.search("[余多]", self.span.text) or re.search("[约近](?:人民币)?$", self.before))


@dataclass(frozen=True)
class Stake:
    settled: Told | None
    candidates: tuple[Told, ...] = ()
    """What to show where nothing is settled."""
    reason: str = ""
    """Why nothing is settled, or what qualifies the sum."""


def total(analysis: Analysis) -> Decimal | None:
    settled = stake(analysis).settled if analysis.judgment.procedure is Procedure.CRIMINAL else None
    return settled.yuan if settled else None


def stake(analysis: Analysis, charges: Sequence[str] = ()) -> Stake:
    """`charges` stand in where the text has no order that names them."""
    told = _sums(analysis)
    shown = tuple(([row for row in told if _TOTAL.search(row.before)] or told)[-6:])
    cause = analysis.judgment.cause
    charges = analysis.judgment.charges or charges or (cause.value.split("罪、") if cause else ())
    measured = [charge for charge in charges if _BY_SUM.search(charge) or _BY_PRICE.search(charge)]
    if not told:
        return Stake(None, (), "未写明金额")
    if len(measured) > 1:
        return Stake(None, shown, "数罪各有金额")
    if charges and not measured:
        return Stake(None, shown, "该罪不以单一金额计，文中金额见出处")
    if measured and _BY_PRICE.search(measured[0]):
        settled, reason = _only(analysis, told, _PRICE), "毒资"
    else:
        settled = _convicted_of(analysis, told) or _stated_total(analysis, told) or _only(analysis, told, _TAKEN)
        reason = ""
    if not settled or re.search(r"\d[，,]$", settled.before):
        return Stake(None, shown, "有多笔金额而法院未写明总额" if len(told) > 1 else "不能确定文中金额是全部涉案金额")
    return Stake(settled, shown, "；".join(filter(None, [reason, f"原文为约数：{settled.span.text}" * settled.rough])))


def _sums(analysis: Analysis) -> list[Told]:
    """Without what was repaid, seized or got for the goods, and without the statute's thresholds."""
    told = (
        Told(Span(s.start + a.span.start, s.start + a.span.end, a.span.text), s, a.yuan)
        for s, section in courts_words(analysis)
        if section.part is not Part.ORDER and "元" in s.text
        for a in quantities.amounts(s.text)
        if a.span.text.endswith("元")
    )
    return [
        row
        for row in told
        if not (_ASIDE.search(row.lead) or re.match("以[上下]|[^，。；]{0,8}(?:发还|退[还赔缴]|销赃)", row.after))
        and not row.before.endswith("不满")
    ]


def _convicted_of(analysis: Analysis, told: Sequence[Told]) -> Told | None:
    """The sum in the sentence that convicts, unless the reasons go on to name another."""
    reasons = [row for row in told if not analysis.finds(row.span)]
    facts = [one for one in told if one not in reasons]
    # The reasons may go on to answer a party's figure, once they have repeated the total that was found.
    confirmed = reasons and any(one.yuan == reasons[0].yuan and _TOTAL.search(one.before) for one in facts)
    if len({row.yuan for row in reasons}) != 1 and not confirmed:
        return None
    row = reasons[0]
    rest = analysis.judgment.text[row.span.end : row.span.end + 200].partition("。")[0]
    partial = "其中" in row.before or "未遂" in row.after[:12] or _RATE.search(row.lead)
    if partial or not _CONVICTS.search(rest) or _DISPUTED.search(row.sentence.text):
        return None
    # The reasons may round what the facts give exactly.
    exact = (_stated_total(analysis, facts) or _only(analysis, facts, _TAKEN)) if row.rough and facts else None
    return exact if exact and row.yuan <= exact.yuan < row.yuan * Decimal("1.2") else row


def _stated_total(analysis: Analysis, told: Sequence[Told]) -> Told | None:
    """One incident's 共计 is not the case's: the other sums must be its parts, or it must say that it covers all."""
    most = max((row.yuan for row in told), default=0)
    others = [row for row in told if row.yuan != most]
    if _contested(analysis, told):
        return None
    for row in told:
        if row.yuan != most or not _TOTAL.search(row.before) or _RATE.search(row.lead):
            continue
        subtotals = [other for other in others if _TOTAL.search(other.before)]
        adds_up = any(sum(one.yuan for one in parts) == most for parts in (others, subtotals, _distinct(others)))
        covers = _OF_ALL.search(row.before) and not re.search("利息|费用", row.sentence.text)
        alone = not others and _TAKEN.search(row.sentence.text) and not _WITH_MORE.match(row.after)
        if alone or (others and adds_up and "利息" not in row.sentence.text) or (covers and not _rivalled(row, others)):
            return row
    return None


def itemised(analysis: Analysis) -> list[Told]:
    """One plain sum for each dated incident and no other sum anywhere, so that they can be added up. Else none."""
    told, starts = _sums(analysis), _incidents(analysis)
    (charge, *more) = analysis.judgment.charges or [""]
    one_each = [bisect_right(starts, row.span.start) for row in told] == list(range(1, len(starts) + 1))
    unclear = any(_TOTAL.search(row.before) and _OF_ALL.search(row.before) for row in told)
    attempted = re.search("未遂|不予认定", "".join(span.text for span, _ in courts_words(analysis)))
    plain = all(analysis.finds(row.span) and _only(analysis, [row], _TAKEN) for row in told)
    return told if _BY_SUM.search(charge) and one_each and plain and not (more or unclear or attempted) else []


def _incidents(analysis: Analysis) -> list[int]:
    """Where each sentence of the facts starts that dates a taking."""
    found = (span for span, _ in courts_words(analysis) if analysis.finds(span))
    return [
        s.start for s in found if _INCIDENT.search(s.text) and not re.search("抓获|投案|到案|传唤|退[赔还]", s.text)
    ]


def _distinct(told: Sequence[Told]) -> list[Told]:
    return list({row.yuan: row for row in told}.values())


def _rivalled(row: Told, others: Sequence[Told]) -> bool:
    """先后三次骗取甲共计… may be followed by another victim's."""
    return not re.search("综上|涉案总", row.before) and any(other.sentence != row.sentence for other in others)


def _contested(analysis: Analysis, told: Sequence[Told]) -> bool:
    return any(not analysis.finds(row.span) and _DISPUTED.search(row.sentence.text) for row in told)


def _only(analysis: Analysis, told: Sequence[Told], cue: re.Pattern[str]) -> Told | None:
    """Two thefts of the same value are not one sum, nor is cash that was taken with unvalued goods."""
    found = [row for row in told if analysis.finds(row.span)]
    retold = len(_incidents(analysis)) == 1 and not any(re.search("[又再各均另]|分别", row.before) for row in found)
    if len({row.yuan for row in told}) > 1 or (len(found) > 1 and not retold):
        return None
    row = told[0]
    more = _WITH_MORE.match(row.after) or re.search("[、及和](?:现金|人民币)+$", row.before)
    doubtful = more or _RATE.search(row.lead) or "其中" in row.lead or _contested(analysis, told)
    return row if cue.search(row.clause) and not doubtful else None
