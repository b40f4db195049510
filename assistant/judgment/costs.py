"""The costs of the case, as a share for each who bears them."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from assistant.domain.facts import Span
from assistant.domain.judgment import Order, Sum
from assistant.judgment.figures import figures, without_asides
from assistant.judgment.mentions import MARK, Marked

_SHARE = re.compile(
    rf"(?P<who>{MARK})(?P<how>(?:共同|连带|各[自半]?|自行|自愿|分别|全部|全额|依法|应当?|均|每人)*)(?:[负承]担|分担)(?![的之])"
    r"(?P<what>(?:[^，。；、\ue000-\uf8ff]|(?<=\d)，(?=\d{3}))*)"
)
_FRACTION = re.compile("一半|半数|%|分之|比例|其余|剩余|余[款下额]|部分")
_PART = re.compile(r"(?:^|(?<!\d)，|[；、]|其中|余[款下]?)的?([\d.,]{1,15}元)，?由$")
_PREPAID = re.compile(
    rf"(?<=[，；])[^，。；]{{0,12}}?(?:[预已垫][交缴付收]|退[还回])[^，。；]{{0,30}}?(?=[，。；]|由{MARK})"
)


def shares(item: Span, marked: Marked) -> Iterator[Order]:
    # A bracket that halves the fee leaves it unclear which figure is borne.
    text = re.sub("（(?:[^（）已]{0,10}减半[^（）]{0,30}|[^（）]{0,10}减半[^（）]{0,20}元)）", "，减半，", marked.text)
    for sentence in without_asides(text).split("。"):
        found = list(_SHARE.finditer(sentence))
        leads = [sentence[a.end() if a else 0 : b.start()] for a, b in zip([None, *found], found, strict=False)]
        for i, (share, lead) in enumerate(zip(found, leads, strict=True)):
            alone = i + 1 == len(found) or any(figures(leads[i + 1]))
            yield from _share(Order(item, "costs", marked.named(share["who"])), share, lead if alone else "")


def _share(order: Order, share: re.Match[str], fees: str) -> Iterator[Order]:
    each = re.search("各|每人|分别", share["how"])
    if own := list(figures(share["what"])):
        total = own[0].yuan if len(own) == 1 and not _more_follows(share) else None
        groups = [(payer,) for payer in order.payers] if each else [order.payers]
        yield from (replace(order, payers=payers, total=total) for payers in groups)
    elif each or _FRACTION.search(share["what"]) or "分担" in share[0]:
        yield order
    elif part := _PART.search(fees):
        yield replace(order, total=next((figure.yuan for figure in figures(part[1])), None))
    else:
        sums, total = _payable(_PREPAID.sub("", fees))
        yield replace(order, sums=sums, total=total)


def _more_follows(share: re.Match[str]) -> bool:
    return bool(re.match(r"、[一-鿿]{0,8}\d", share.string[share.end() :]))


def _payable(text: str) -> tuple[tuple[Sum, ...], Decimal | None]:
    """The fees after any halving, and their total if it is stated or there is only one."""
    sums: list[Sum] = []
    total = None
    found = list(figures(text))
    if not found or "减半" in text[found[-1].end :].replace("已减半", ""):
        return (), None
    for figure in found:
        last_words = re.split("[，、；]", figure.lead.rstrip("，"))[-1]
        is_reduction = re.search("减半|减[收按]|实[际收]|[应现]收|^收取|^计(?:人民币)?$", last_words)
        if sums and is_reduction and not re.search("[理讼全告定请]费", last_words):
            if abs(sums[-1].yuan - 2 * figure.yuan) > 1 and len(sums) > 1:
                return (), None
            sums[-1], total = replace(sums[-1], yuan=figure.yuan), None
        elif sums and (re.search("减半|其中", figure.lead.removesuffix(last_words)) or "其中" in last_words):
            return (), None
        elif sums and figure.is_total:
            total = figure.yuan
        else:
            sums.append(Sum(_fee_name(figure.lead), figure.yuan))
            total = None
    return tuple(sums), sums[0].yuan if total is None and len(sums) == 1 else total


def _fee_name(lead: str) -> str:
    return "、".join(re.findall("(?:受理|诉讼|保全|公告|鉴定|评估|申请|其他)费用?", lead))
