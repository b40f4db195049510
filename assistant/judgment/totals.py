"""The sum at stake in a criminal case. Only a total that the court states, or the only sum, will do."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from assistant.domain.analysis import Analysis
from assistant.domain.judgment import Procedure
from assistant.judgment.sums import Told, account, incidents, sums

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
_OF_ALL = re.compile(r"综上|以上|累计|总计|涉案总|先后|[多\d二两三四五六七八九十][次起]")
_CONVICTS = re.compile("构成[^，。；]{2,30}罪")
_DISPUTED = re.compile("辩|提出|所提|异议|不予|有误|指控[^，。；]{0,12}[数金]额|原[判审]认定")
_DETAILS = re.compile("具体[^，。]{0,10}(?:如下|是|为|：)|分述如下|事实如下|分别[是为]?：")
_SUMS_UP = re.compile("综上|涉案总|(?:以上|上述)[^。]{0,6}[共合总]计|^\\s*(?:公诉机关|本院)认为|作案.{1,3}[次起]")
_NET = re.compile("实际(?:骗[取得]|诈骗)")
_WITH_MORE = re.compile("(?:现金|人民币)?[、及和与以]")


@dataclass(frozen=True)
class Stake:
    settled: Told | None
    candidates: tuple[Told, ...] = ()
    """What to show where nothing is settled."""
    reason: str = ""
    """Why nothing is settled, or what qualifies the sum."""
    addable: bool = False
    """Nothing is settled, but there is one offence and money is its measure."""


def total(analysis: Analysis) -> Decimal | None:
    settled = stake(analysis).settled if analysis.judgment.procedure is Procedure.CRIMINAL else None
    return settled.yuan if settled else None


def stake(analysis: Analysis, charges: Sequence[str] = ()) -> Stake:
    """`charges` stand in where the text has no order that names them."""
    sentences = account(analysis)
    told = [row for row in sums(sentences) if not row.aside]
    shown = tuple(([row for row in told if row.gathers] or told)[-6:])
    cause = analysis.judgment.cause
    charges = analysis.judgment.charges or charges or (cause.value.split("罪、") if cause else ())
    measured = [charge for charge in charges if _BY_SUM.search(charge) or _BY_PRICE.search(charge)]
    if not told:
        return Stake(None, (), "未写明金额")
    if len(measured) > 1:
        return Stake(None, shown, "数罪各有金额")
    if charges and not measured:
        return Stake(None, shown, "该罪不以单一金额计，文中金额见出处")
    single = len(incidents(analysis, sentences)) == 1
    priced = bool(measured and _BY_PRICE.search(measured[0]))
    if priced:
        settled, reason = _only(analysis, told, _PRICE, single=single), "毒资"
    elif "信用卡" in "".join(measured) and (principal := _principal(analysis, told)):
        settled, reason = principal, "透支本金，不含利息"
    else:
        settled = _convicted_of(analysis, told, single=single) or _stated_total(analysis, told)
        settled, reason = settled or _only(analysis, told, _TAKEN, single=single), ""
    if not settled or settled.garbled(analysis.judgment.text):
        reason = "有多笔金额而法院未写明总额" if len(told) > 1 else "不能确定文中金额是全部涉案金额"
        return Stake(None, shown, reason, addable=bool(measured) and not priced)
    return Stake(settled, shown, "；".join(filter(None, [reason, "原文为约数" * settled.rough])))


def _principal(analysis: Analysis, told: Sequence[Told]) -> Told | None:
    """The interest and fees of an overdraft are no part of the offence. Several cards need a total."""
    rows = [row for row in told if re.search("本金[^，。；、元息]{0,10}$", row.lead) or re.match("的?本金", row.after)]
    rows = [row for row in rows if not re.search("息[^，。；、元]{0,3}本金", row.lead)]
    if not rows or _contested(analysis, told):
        return None
    *parts, most = sorted({row.yuan for row in rows})
    cards = set(
        re.findall(
            "(?:工商|农业|建设|交通|招商|中信|光大|民生|广发|平安|兴业|浦发|华夏|中国)(?=银行)", analysis.judgment.text
        )
    )
    whole = sum(parts) == most if parts else len(cards) < 2
    return next(row for row in reversed(rows) if row.yuan == most) if whole else None


def _convicted_of(analysis: Analysis, told: Sequence[Told], *, single: bool) -> Told | None:
    """The sum in the sentence that convicts, unless the reasons go on to name another."""
    reasons = [row for row in told if not analysis.finds(row.span)]
    facts = [one for one in told if one not in reasons]
    # The reasons may go on to answer a party's figure, once they have repeated the total that was found.
    confirmed = reasons and any(one.yuan == reasons[0].yuan and one.gathers for one in facts)
    if len({row.yuan for row in reasons}) != 1 and not confirmed:
        return None
    row = reasons[0]
    rest = analysis.judgment.text[row.span.end : row.span.end + 200].partition("。")[0]
    partial = "其中" in row.before or "未遂" in row.after[:12] or row.rate
    if partial or not _CONVICTS.search(rest) or _DISPUTED.search(row.sentence.text):
        return None
    # The reasons may round what the facts give exactly.
    exact = (
        (_stated_total(analysis, facts) or _only(analysis, facts, _TAKEN, single=single))
        if row.rough and facts
        else None
    )
    return exact if exact and row.yuan <= exact.yuan < row.yuan * Decimal("1.2") else row


def _stated_total(analysis: Analysis, told: Sequence[Told]) -> Told | None:
    """One incident's 共计 is not the case's: the other sums must be its parts, or it must say that it covers all."""
    if _contested(analysis, told):
        return _upheld(analysis, told)
    most = max((row.yuan for row in told), default=0)
    others = [row for row in told if row.yuan != most]
    for row in told:
        if row.yuan != most or row.rate or re.search("利息|本金.*费用|本息|未遂", row.sentence.text):
            continue
        if _heads(analysis, row, told) or _closes(row, told):
            return None if any(_NET.search(one.lead) for one in others) else row
        if not row.gathers:
            continue
        subtotals = [other for other in others if other.gathers]
        adds_up = any(sum(one.yuan for one in parts) == most for parts in (others, subtotals, _distinct(others)))
        covers = _OF_ALL.search(row.before) and not _rivalled(row, others)
        alone = len(told) == 1 and _TAKEN.search(row.sentence.text) and not _WITH_MORE.match(row.after)
        whole = (
            row == told[0] and others and re.match(r"\s*其中", others[0].sentence.text) and "其中" in told[-1].before
        )
        if (
            alone
            or whole
            or (others and adds_up)
            or (covers and others)
            or (covers and not _WITH_MORE.match(row.after))
        ):
            return row
    return None


def _heads(analysis: Analysis, row: Told, told: Sequence[Told]) -> bool:
    """The only sum before 具体如下, where the incidents need not all be valued."""
    details = _DETAILS.search(analysis.judgment.text, row.span.end, row.sentence.end + 120)
    opening = {one.yuan for one in told if details and one.span.start < details.start()}
    return opening == {row.yuan} and bool(_TAKEN.search(row.lead) or row.gathers) and not _WITH_MORE.match(row.after)


def _closes(row: Told, told: Sequence[Told]) -> bool:
    """The only sum of the summing-up. Each defendant may have his own."""
    closing = {one.yuan for one in told if _SUMS_UP.search(one.sentence.text) and "其中" not in one.before}
    worded = _SUMS_UP.search(row.before) and (row.gathers or _TAKEN.search(row.lead))
    return closing == {row.yuan} and bool(worded) and not _WITH_MORE.match(row.after)


def _upheld(analysis: Analysis, told: Sequence[Told]) -> Told | None:
    """The total of the facts stands against a party's figure that the court rejects, and yields to the court's own."""
    reasons = [row for row in told if not analysis.finds(row.span)]
    ruled = [row for row in reasons if re.search("[数金]额应当?(?:认定|确定|更正)?为(?:人民币)?$", row.lead)]
    own = [
        row
        for row in ruled
        if not re.search("辩|提出|所提|上诉|该[起笔次]|第.{1,3}[起笔]", re.split("经查|本院认为", row.before)[-1])
    ]
    if own:
        return own[0] if len(_distinct(own)) == 1 and len(own[0].lead) < 40 and "该" not in own[0].lead else None
    rest = analysis.judgment.text[reasons[0].sentence.start : reasons[-1].sentence.end + 200]
    rejected = re.search("不予?采[纳信]|不能?成立|不予支持", rest)
    yields = re.search("(?<!不)予以(?:采[纳信]|纠正|更正|支持)|扣[除减]|有误|不当|不予认定|就低", rest)
    facts = [row for row in told if row not in reasons]
    return _stated_total(analysis, facts) if rejected and not yields else None


def _distinct(told: Sequence[Told]) -> list[Told]:
    return list({row.yuan: row for row in told}.values())


def _rivalled(row: Told, others: Sequence[Told]) -> bool:
    """先后三次骗取甲共计… may be followed by another victim's."""
    return not re.search("综上|涉案总", row.before) and any(other.sentence != row.sentence for other in others)


def _contested(analysis: Analysis, told: Sequence[Told]) -> bool:
    return any(not analysis.finds(row.span) and _DISPUTED.search(row.sentence.text) for row in told)


def _only(analysis: Analysis, told: Sequence[Told], cue: re.Pattern[str], *, single: bool) -> Told | None:
    """Two thefts of the same value are not one sum, nor is cash that was taken with unvalued goods."""
    found = [row for row in told if analysis.finds(row.span)]
    retold = single and not any(re.search("[又再各均另]|分别", row.before) for row in found)
    if len({row.yuan for row in told}) > 1 or (len(found) > 1 and not retold):
        return None
    row = told[0]
    more = _WITH_MORE.match(row.after) or re.search("[、及和](?:现金|人民币|约)+$", row.before)
    doubtful = more or row.rate or "其中" in row.lead or _contested(analysis, told)
    return row if cue.search(row.clause) and not doubtful else None
