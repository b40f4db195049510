"""The operative part, item by item: who must pay what to whom, and by when."""

import re
from collections.abc import Iterator, Sequence

from assistant.domain.facts import Span
from assistant.domain.judgment import Order, Outcome, Party, Sum
from assistant.judgment.parties import Names
from assistant.judgment.penalties import defendants
from assistant.text import quantities

NUMBERED = r"(?:[一二三四五六七八九十]{1,3}[、.．]|\d{1,2}[、．]|\d{1,2}\.(?!\d{1,2}(?:[^\d年月]|$))|（[一二三四五六七八九十\d]{1,3}）)"
_COSTS = "(?:本案|[一二原]审|[一二]、二审|反诉|本诉|案件|的)*(?:受理费|诉讼费|保全费|公告费|鉴定费)"
_DELAY = "(?:如果?|若)[^。；]{0,60}?未?按?照?本?判决(?:书)?(?:所)?[指确规]定|负有[^。；]{0,8}义务的当事人"
ITEM = re.compile(
    rf"(?<=[。；）])(?={NUMBERED}|{_COSTS}|{_DELAY}|驳回|责令)|(?<=[。）])(?=被告|原告|上诉人|限)|(?<=[^。；，、：（第至\d一二三四五六七八九十])(?=[二三四五六七八九]、(?:被告|驳回|原告))"
)
"""Where an item of an order starts."""
_PAYS = re.compile(
    "支付|给付|赔偿|返还|偿还|退还|归还|退赔|补偿|付清|清偿|偿付|赔付|付给|退回|补发|补足|还清|退给|付还|发放"
)
_DUE = re.compile(
    r"(?:本?(?:判决|裁定|调解书|协议)书?(?:发生法律效力|发生效力|生效|送达|确定)[^，。；]{0,10}?[日天月年][以之]?内|本?判决书?生效(?:之日|后立即|时|后即)"
    r"|\d{4}年\d\d?月\d\d?日(?:之|以)?前|每[月年][^，。；]{1,6}前)"
)
_BASIS = re.compile(
    r"（[^（）]*）|(?:以|按照?|自|从)[^，。；]{0,40}?元[^，。；]{0,6}?(?:为基数|为本金|计算|计付|标准|为限)|[在][^，。；]{0,30}(?:限额|范围)内"
)
_TOTAL = re.compile("(?:合计|共计|总计|总共|共)(?:为|金额|款项?|人民币)*$")


def outcome(sections: Sequence[Span], listed: Sequence[Party], *, criminal: bool) -> Outcome:
    """Each item is a line already."""
    items = [
        Span(section.start + line.start(), section.start + line.end(), line[0])
        for section in sections
        for line in re.finditer("[^\n]+", section.text)
    ]
    rows, names = defendants(items, listed) if criminal else (), Names(listed)
    sentenced = [row.span.start for row in rows]
    orders = (
        order
        for item in items
        if not any(item.start <= start < item.end for start in sentenced)
        for order in _orders(item, names)
    )
    return Outcome(tuple(orders), rows)


def _orders(item: Span, names: Names) -> Iterator[Order]:
    text = re.sub(f"^{NUMBERED}", "", item.text)
    if re.match(_DELAY, text) or not re.search("[一-鿿]", text):
        return
    if re.match(_COSTS, text):
        yield from list(_costs(item, text, names)) or [Order(item, "costs")]
    elif re.match("(?:驳回[^。；]{0,20}[上抗]诉[，；、])?维持", text):
        yield Order(item, "upheld")
    elif re.match("撤销[^。；]{0,60}?(?:判决|裁定|原判)|撤销原判", text):
        yield Order(item, "set_aside")
    elif text.startswith("驳回"):
        yield Order(item, "dismissal")
    elif joint := re.search("承担(?:连带|共同|补充)[^，。；]{0,6}责任|负连带", text):
        payment = (
            _payment(item, text[: joint.start()], names) if not re.search("对|就", text[: joint.start()]) else None
        )
        clause = re.split("[，；。]", re.split("对|就", text[: joint.start()])[0])[-1]
        yield from [payment] if payment else []
        yield Order(item, "joint_liability", names.within(clause))
    else:
        # 被告退还货款…，同时原告退还货物 binds each in turn.
        parts = re.split(
            "[；。]|，(?:同时，?)?(?=由?(?:原告|被告|第三人)[^，。；]{0,60}?(?:支付|给付|赔偿|返还|退还|退回))", text
        )
        payments = [payment for part in _rejoined(parts, names) if (payment := _payment(item, part, names))]
        yield from payments or [Order(item, "other")]


def _rejoined(parts: Sequence[str], names: Names) -> list[str]:
    """A part with no payer of its own goes on from the one before."""
    joined: list[str] = []
    for part in filter(None, parts):
        verb = _PAYS.search(part)
        own = verb and names.within(part[: verb.start()].split("向")[0])
        if joined and not own:
            joined[-1] += f"；{part}"
        else:
            joined.append(part)
    return joined


def _payment(item: Span, text: str, names: Names) -> Order | None:
    if "变更" in text[:6] and (anew := re.search("(?:变更)?为[：“]|”为|项为", text)):
        text = text[anew.end() :]
    bare = _BASIS.sub(lambda match: "_" * len(match[0]) if "元" in match[0] or "赔偿" in match[0] else match[0], text)
    verb = _PAYS.search(bare)
    if not verb or re.search("(?:无[需须]|不予?|不[用必再需]|不承担)[^，。；]{0,30}$", bare[: verb.start()]):
        return None
    amounts = [a for a in quantities.amounts(bare) if a.span.text.endswith(("元", "圆"))]
    if not amounts:
        return None
    before, _, towards = re.split("[，；](?=[^，；]*(?:被告|原告|由))", text[: verb.start()])[-1].partition("向")
    first = next((a.span.start for a in amounts if a.span.start > verb.end()), len(text))
    payers, payees = names.within(before), names.within(towards) or names.within(text[verb.end() : first])
    if not payees and (given := re.search("[给予至]([^，。；]+)", text[first:])):
        payees = names.within(given[1])
    sums, total, place = [], None, verb.end()
    for amount in amounts:
        lead = bare[place : amount.span.start] if place <= amount.span.start else ""
        place = amount.span.end
        if _TOTAL.search(lead) and sums:
            total = amount.yuan
        else:
            sums.append(Sum(_label(names.without(lead)), amount.yuan))
    # After a deduction or at so much a month, the figures no longer add up to what is owed.
    if re.search("扣除|扣减|抵扣|已[支给]?付|每[月年日天]|各(?!项)", bare):
        rest = re.search("(?:尚|还|仍|实际?)[应需须][^，。；\\d]{0,30}", bare)
        total = next((a.yuan for a in amounts if rest and a.span.start >= rest.start()), None)
    elif total is None and len(sums) == 1:
        total = sums[0].yuan
    due = _DUE.search(text)
    payees = tuple(name for name in payees if name not in payers)
    return Order(item, "payment", payers, payees, tuple(sums), total, due and due[0])


def _label(lead: str) -> str:
    label = re.split("[，。；、_]", re.sub("(?:合计|共计|计|人民币|为|的|：|，)+$", "", lead))[-1]
    label = re.sub(f"^(?:[并及和与向给另再其]|以及|同时|一次性)*(?:(?:{_PAYS.pattern})(?![金款]))?[给向]?", "", label)
    return label if len(label) <= 20 else ""


def _costs(item: Span, text: str, names: Names) -> Iterator[Order]:
    bare = re.sub(
        "（[^（）]*）",
        lambda match: "_" * len(match[0]) if re.search("元|预?[交缴]|减半|收取", match[0]) else match[0],
        text,
    )
    for share in re.finditer(r"([^，。；]+?)(?:共同|各自?|自行|自愿)?[负承]担([^，。；、]*)", bare):
        fees = list(quantities.amounts(re.split("[。；]", bare[: share.start()].rstrip("；"))[-1]))
        own = next(quantities.amounts(share[2]), None)
        last = fees[-1] if fees else None
        settled = last and (
            len(fees) == 1
            or re.search("(?:计|共|减半[^，]{0,6})(?:人民币)?$", bare[: bare.rfind(last.span.text, 0, share.start())])
        )
        # 减半收取 with no figure after it halves the fee, and 各 shares it.
        settled = settled and not re.search("减半[^，。\\d]{0,4}，|各|一半|%", bare[: share.end()])
        settled = settled and not (len(fees) > 2 and not re.search("[合共]计", bare[: share.start()]))
        yuan = own.yuan if own else last.yuan if last and settled else None
        if payers := names.within(share[1]):
            yield Order(item, "costs", payers, total=yuan)
