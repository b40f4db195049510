"""How each claim fared, inferred from the order. Whatever leaves room for doubt is None."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from assistant.domain.facts import Span
from assistant.domain.judgment import Claim, Judgment, Order
from assistant.judgment.figures import figures, without_asides, without_bases
from assistant.judgment.mentions import Names
from assistant.text.terms import pairs

_MOST_ORDERS = 60
_HEADS = {
    "精神": "精神",
    "利息": "利息|罚息|占用",
    "违约金": "违约金|滞纳金",
    "律师费": "律师|代理费",
    "二倍工资": "[二双两]倍工资",
    "运费": "运费|快递费|邮[寄]?费",
    "检测费": "检[测验]费|鉴定费",
    "赔偿": "倍|惩罚|赔偿[金款]",
    "价款": "[货物价车酒]款|退款|价金",
    "本金": "本金|借款|欠款",
}
_OTHER_HEAD = re.compile("(?:[一-鿿]{2}[费金]|[租押定]金|工资)(?=用?$)")
_INTEREST = re.compile("利息|罚息|违约金|滞纳金|利率|占用")
_NOT_TO_PAY = re.compile("(?:无[需须]|不予?|不[用必应])(?:再|向[^，。；]{0,30})?(?:支付|给付|承担|赔偿|返还)")
_DISTINCT_ACTS = ("道歉", "优先受偿", "消除影响", "恢复原状", "发票", "停止")
"""An order that grants one of these uses the same word."""
_ACTS = (*_DISTINCT_ACTS, "解除", "撤销", "无效", "违法", "有效", "腾退", "过户", "继续履行", "劳动关系")
_SHARED = re.compile("连带|共同|补充|[二两三四各]名?被告")


@dataclass(frozen=True)
class _Item:
    """A sum asked for or awarded."""

    yuan: Decimal
    head: str | None
    span: Span
    lump: bool = False
    """It covers several heads, so it may equal one claim by chance."""

    def may_be(self, other: "_Item") -> bool:
        return not self.head or not other.head or self.head == other.head


@dataclass(frozen=True)
class _Case:
    names: Names
    relief: list[Order]
    """All that the order grants, but for what the plaintiff is to pay or hand back."""
    dismissal: Span | None
    asked: list[_Item]
    awarded: list[_Item]

    @property
    def wording(self) -> str:
        return "".join(dict.fromkeys(order.span.text for order in self.relief))


def decided_claims(asked: Sequence[Span], judgment: Judgment, *, amended: bool) -> Iterator[Claim]:
    """Once the plaintiff has amended the claims, a lower award may be all that was still asked for."""
    orders = judgment.outcome.orders
    if len(orders) > _MOST_ORDERS or not judgment.parties:
        orders = ()
    case = _case(asked, orders, Names(judgment.parties))
    for span in asked:
        claim = _decided(span, case, orders)
        doubtful = amended and claim.result in ("partly", "refused") and bool(case.relief)
        withdrawn = re.search("撤回|放弃", span.text)
        yield Claim(span, None, claim.passage) if doubtful or withdrawn else claim


def _case(asked: Sequence[Span], orders: Sequence[Order], names: Names) -> _Case:
    plaintiffs = {"原告", *names.holding("原告")}
    relief = [o for o in orders if o.kind not in ("costs", "dismissal") and not plaintiffs & set(o.payers)]
    dismissals = (o.span for o in orders if o.kind == "dismissal" and _is_of_the_claims(o.span.text, names))
    awarded = [
        _Item(part.yuan, _head(part.label), order.span, bool(re.search("各项|等|[费金]、", part.label)))
        for order in relief
        for part in order.sums
        if not order.every
    ]
    return _Case(names, relief, next(dismissals, None), [i for span in asked for i in _sums(span, names)], awarded)


def _is_of_the_claims(dismissal: str, names: Names) -> bool:
    whose = names.within(without_asides(dismissal))[:1]
    of_defendant = whose and whose[0] in names.holding("被告") and not re.search("对|要求", dismissal)
    only_counterclaim = "反诉请求" in dismissal and not re.search("诉讼请求|本诉请求", dismissal)
    return bool(re.search("请求|诉请", dismissal)) and not of_defendant and not only_counterclaim


def _head(label: str) -> str | None:
    """None for a sum that is unnamed, or that covers several things."""
    if re.search("损失$|各项|等", label) and not re.search("利息|精神", label):
        return None
    heads = {_single_head(part) for part in re.split("[、及和]", label) if part}
    return heads.pop() if len(heads) == 1 else None


def _single_head(label: str) -> str | None:
    other = _OTHER_HEAD.search(label)
    return next((head for head, words in _HEADS.items() if re.search(words, label)), other[0] if other else None)


def _sums(claim: Span, names: Names) -> list[_Item]:
    text = without_bases(without_asides(names.without(claim.text.replace("\n", ""))))
    items: list[_Item] = []
    for figure in figures(re.split("其中|包括", text)[0]):
        repeats = figure.is_total and (figure.yuan == sum(item.yuan for item in items) or not figure.label)
        of_all_claims = re.search("以上|上述|项|总", figure.lead) and figure.is_total
        if not (items and (repeats or of_all_claims)) and not re.search("诉讼费|受理费", figure.label):
            items.append(_Item(figure.yuan, _head(figure.label), claim))
    return items


def _decided(claim: Span, case: _Case, orders: Sequence[Order]) -> Claim:
    if _NOT_TO_PAY.search(claim.text):
        return _not_to_pay(claim, case, orders)
    if "离婚" in claim.text and (divorce := next((o for o in case.relief if "离婚" in o.span.text), None)):
        if re.search("不准|不予", divorce.span.text):
            return Claim(claim, "refused", divorce.span)
        alone = not re.search("抚养|财产|分割|元", claim.text) and "准" in divorce.span.text
        return Claim(claim, "granted" if alone else None, divorce.span)
    if not case.relief:
        in_full = case.dismissal and not re.search("其[他它余]", case.dismissal.text)
        return Claim(claim, "refused", case.dismissal) if in_full else Claim(claim, None)
    own = [item for item in case.asked if item.span == claim]
    if re.search("每[月年]|扣除", without_bases(without_asides(claim.text))) and "不能" not in claim.text:
        return Claim(claim, None)
    return _for_money(claim, own, case) if own else _for_an_act(claim, case)


def _not_to_pay(claim: Span, case: _Case, orders: Sequence[Order]) -> Claim:
    """An employer sues to be rid of an arbitral award."""
    asked = {figure.yuan for figure in figures(claim.text)}
    for order in orders:
        if asked and order.kind in ("payment", "other") and asked <= {f.yuan for f in figures(order.span.text)}:
            if _NOT_TO_PAY.search(order.span.text):
                return Claim(claim, "granted" if order.kind == "other" else None, order.span)
            return Claim(claim, "refused" if order.kind == "payment" else None, order.span)
    return Claim(claim, None)


def _award_of(item: _Item, case: _Case) -> _Item | None:
    """The award of that very sum, unless another claim has as good a title to it."""
    by_chance = item.head and len(case.asked) > 1
    awards = [award for award in case.awarded if award.yuan == item.yuan and not (award.lump and by_chance)]
    rivals = [other for other in case.asked if other.yuan == item.yuan]
    same = [award for award in awards if item.head and award.head == item.head]
    if same and len(same) >= sum(other.head == item.head for other in rivals):
        return same[0]
    heads_asked = {other.head for other in case.asked if other is not item} - {None}
    free = [award for award in awards if award.may_be(item) or award.head not in heads_asked]
    return free[0] if len(free) >= len(rivals) else None


def _lump_sum(own: Sequence[_Item], case: _Case) -> Span | None:
    """The order may add up what the claims list, or list what they add up."""
    claimed, in_all = sum(item.yuan for item in own), sum(item.yuan for item in case.asked)
    if case.awarded and in_all == sum(award.yuan for award in case.awarded):
        return case.awarded[0].span
    wholes = (o for o in case.relief if len(own) + len(o.sums) > 2 and claimed == sum(part.yuan for part in o.sums))
    return next((order.span for order in wholes), None)


def _for_money(claim: Span, own: Sequence[_Item], case: _Case) -> Claim:
    awards = [_award_of(item, case) for item in own]
    met = [award.span for award in awards if award]
    passage = met[0] if len(met) == len(own) else _lump_sum(own, case)
    deducted = any(order.sums and order.total and order.total < order.sums[0].yuan for order in case.relief)
    if passage:
        return Claim(claim, None if deducted else _in_full(claim.text, case), passage)
    unmet = [item for item, award in zip(own, awards, strict=True) if not award]
    taken = [_award_of(item, case) for item in case.asked]
    spare = [a for a in case.awarded if not any(a is t for t in taken) and any(map(a.may_be, unmet))]
    # What is awarded under the same heads is all that these sums can have had, but for a lump sum elsewhere.
    same_head = [award for award in spare if award.head and award.head in {item.head for item in unmet}]
    spare = same_head if all(item.head for item in unmet) and same_head and _others_explain(spare, case) else spare
    unpriced = any(_is_unpriced(order) for order in case.relief)
    shortfall = sum(item.yuan for item in unmet) - sum(award.yuan for award in spare)
    if unpriced or shortfall < 1 or _in_other_words(unmet, taken, case):
        return Claim(claim, None)
    rivals = [item for item in case.asked if item.span != claim and not _award_of(item, case)]
    its_own = [award for award in spare if not any(_contests(rival, award, award in same_head) for rival in rivals)]
    if met or its_own:
        return Claim(claim, "partly", met[0] if met else its_own[0].span)
    with_an_act = any(act in claim.text and act in case.wording for act in (*_ACTS, "退货", "利息"))
    return (
        Claim(claim, "refused", case.dismissal)
        if case.dismissal and not spare and not with_an_act
        else Claim(claim, None)
    )


def _others_explain(spare: Sequence[_Item], case: _Case) -> bool:
    """There is another unmet claim for each unnamed award to be part of."""
    unmet = [item for item in case.asked if not _award_of(item, case)]
    return len(unmet) > 1 and all(any(item.yuan > award.yuan for item in unmet) for award in spare)


def _contests(rival: _Item, award: _Item, same_head: bool) -> bool:
    return rival.head == award.head if same_head else award.may_be(rival)


def _is_unpriced(order: Order) -> bool:
    """It awards money that cannot be set against a claim."""
    if order.kind == "other":
        return "元" in without_asides(order.span.text)
    if order.kind != "payment":
        return False
    return bool(order.every or (not order.sums and not _INTEREST.search(order.span.text)) or "附表" in order.span.text)


def _in_other_words(unmet: Sequence[_Item], taken: Sequence[_Item | None], case: _Case) -> bool:
    """The court may award a claim under a name of its own, or as interest that is yet to be worked out."""
    heads_asked = {item.head for item in case.asked}
    renamed = any(a.head and a.head not in heads_asked and not any(a is t for t in taken) for a in case.awarded)
    as_interest = any(item.head in ("利息", "违约金") for item in unmet) and _INTEREST.search(case.wording)
    return (renamed and None not in heads_asked) or bool(as_interest)


def _in_full(claim: str, case: _Case) -> str | None:
    """The sums were awarded. The claim may ask for more than its sums."""
    text = without_asides(claim)
    runs_on = (
        _INTEREST.search(re.sub(r"(?:利息|违约金|罚息)[^，。；、\d]{0,6}[\d.,]+万?元", "", text)) or "暂计" in claim
    )
    if case.dismissal and (_spares_a_defendant(text, case) or _acts_missing(text, case)):
        return None
    if runs_on and (case.dismissal or not _INTEREST.search(case.wording)):
        return "sum_granted"
    return "granted"


def _spares_a_defendant(claim: str, case: _Case) -> bool:
    liable = {payer for order in case.relief for payer in order.payers}
    defendants = set(case.names.holding("被告"))
    named = defendants & set(case.names.within(claim))
    return bool((defendants if _SHARED.search(claim) else named) - liable)


def _acts_missing(claim: str, case: _Case) -> bool:
    return any(act in claim and act not in case.wording for act in _DISTINCT_ACTS)


def _for_an_act(claim: Span, case: _Case) -> Claim:
    text = without_asides(claim.text)
    if "连带" in text and not re.search("退|支付|偿还|归还|给付|返还", text):
        return _for_liability(claim, case)
    if _INTEREST.search(text):
        order = next((order for order in case.relief if _INTEREST.search(order.span.text)), None)
        return Claim(claim, "granted" if order and not case.dismissal else None, order.span if order else None)
    acts = [act for act in _ACTS if act in text]
    if not acts or re.search("赔偿|退[还款回货]|支付|返还|重新|责令", text):
        return Claim(claim, None)
    if all(act in _DISTINCT_ACTS and act not in case.wording for act in acts) and case.dismissal:
        return Claim(claim, "refused", case.dismissal)
    for order in case.relief:
        if all(act in order.span.text for act in acts) and _says_the_same(text, order.span.text, case):
            return Claim(claim, "granted", order.span)
    return Claim(claim, None)


def _says_the_same(claim: str, order: str, case: _Case) -> bool:
    negations = [bool(re.search("不存在|不予|不准|无权|不撤销", text)) for text in (claim, order)]
    numbers = set(re.findall(r"\d+", claim))
    narrowed = case.dismissal and (
        re.search("第.项|部分|道歉|停止", order) or not numbers <= set(re.findall(r"\d+", order))
    )
    words = pairs(re.sub("请求|依法|判令|判决|确认|双方|之间|的", "，", case.names.without(claim)))
    return negations[0] == negations[1] and not narrowed and sum(word in order for word in words) >= 0.4 * len(words)


def _for_liability(claim: Span, case: _Case) -> Claim:
    named = set(case.names.within(claim.text)) & set(case.names.holding("被告"))
    joint = [order for order in case.relief if order.kind == "joint_liability" or order.jointly]
    liable = {payer for order in case.relief for payer in order.payers}
    if joint and named and named <= liable and not case.dismissal:
        return Claim(claim, "granted", joint[0].span)
    if case.dismissal and named - liable and len(liable) == 1 and not re.search("连带|共同|补充", case.wording):
        return Claim(claim, "refused", case.dismissal)
    return Claim(claim, None, joint[0].span if joint else None)
