"""The operative part, item by item."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from assistant.domain.facts import Span
from assistant.domain.judgment import Order, Outcome, Party
from assistant.judgment.convictions import convictions, with_those_upheld
from assistant.judgment.costs import shares
from assistant.judgment.figures import LONGEST, without_asides
from assistant.judgment.mentions import Names
from assistant.judgment.payments import due_in, payments
from assistant.text.numerals import integer

NUMBERED = (
    r"(?:[一二三四五六七八九十]{1,3}[、.．]|\d{1,2}[、．]|\d{1,2}\.(?!\d{1,2}(?:[^\d年月]|$))"
    r"|（[一二三四五六七八九十\d]{1,3}）(?![项款（]|、（))"
)
_OF_THE_CASE = "(?:本案|[一二原再两]审|[一二]、二审|[反本上]诉|案件|诉前|财产|诉讼|司法|的){0,5}"
_COURT_FEE = f"{_OF_THE_CASE}(?:受理费|诉讼费)"
_OTHER_FEE = f"{_OF_THE_CASE}(?:保全(?:申请)?费|公告费|鉴定费|评估费|申请费)(?=[^。；]{{0,120}}[负承]担)"
_DELAY = (
    "(?:上述)?(?:付款)?(?:义务人|当事人)?(?:如果?|若)[^。；]{0,60}?判决书?所?[指确规]定的?(?:期|履行)"
    "|负有[^。；]{0,8}义务的当事人"
)
ITEM = re.compile(
    rf"""(?<=[。；）”])(?={NUMBERED}|{_COURT_FEE}|{_DELAY}|驳回|责令)
    |(?<=[。）])(?={_OTHER_FEE})
    |(?<=。)(?=被告|原告|上诉人|限|维持|撤销)|(?<=；)(?=维持|撤销[^。；]{{0,60}}判决(?![^。；]{{0,60}}缓刑))
    |(?<=）)(?=被告人)
    |(?<=[^。；，、：（第至“\d一二三四五六七八九十])(?=[二三四五六七八九]、(?:被告|驳回|原告|上诉人|撤销|维持))""",
    re.VERBOSE,
)
"""Where an item of an order starts."""
_NUMBER = re.compile(f"[：，；]?({NUMBERED})?、?")
_COSTS = re.compile(f"(?:{_COURT_FEE}|{_OTHER_FEE})")
_MENTIONS_COSTS = re.compile("(?:受理费|诉讼费)[^。；]{0,160}[负承]担")
_REVIEWS = re.compile("维持|撤销|变更")
_UPHOLDS = re.compile("(?:驳回[^。；]{0,60}[上抗申]诉[^。；，]{0,6}[，；、]?)?维持")
_SETS_ASIDE = re.compile("撤销(?:原判|[^。；]{0,80}?(?:判决|裁定|调解书))")
_DISMISSES = re.compile("驳回|[^。；]{0,200}(?:请求|诉请)，?(?:本院)?不予支持[。；]?$")
_VARIED_TO = re.compile("(?:变更|改判|改)为|(?:[项”决文分容]|主文)，?为|改判")
_OF_THE_ABOVE = re.compile(
    "(?:^|(?<=[。；]))(?:(?:上述|以上|前述|上列|综上)(?![^，。；]{0,3}(?:被告|原告))|义务人应)[^。；]{0,200}"
)
_MOST_QUOTED = 30


def outcome(
    sections: Sequence[Span], listed: Sequence[Party], *, criminal: bool, below: Outcome | None = None
) -> Outcome:
    """Each item is a line already. `below` supplies the sentences that an appeal upholds without repeating them."""
    items = [item for section in sections for item in _items(section)]
    rows = convictions(items, listed) if criminal else ()
    names = Names(listed)
    orders: list[Order] = []
    undated = 0
    for item in items:
        found = _orders(item, names)
        if criminal and re.search("判处|无罪|免[予于除]|不负刑事|决定执行", item.text):
            found = [order for order in found if order.kind != "other"]
        orders += found
        for summary in _OF_THE_ABOVE.findall(_unnumbered(item.text)):
            if due_in(summary):
                orders[undated:] = [_dated(order, summary) for order in orders[undated:]]
                undated = len(orders)
    own = Outcome(tuple(orders), rows)
    return with_those_upheld(own, below) if below else own


def _items(section: Span) -> Iterator[Span]:
    lines = list(re.finditer("[^\n]+", section.text))
    first = 0
    while first < len(lines):
        ahead = [line[0] for line in lines[first : first + _MOST_QUOTED]]
        count = _lines_quoted(ahead) or _lines_in_brackets(ahead)
        start, end = lines[first].start(), lines[first + count].end()
        yield Span(section.start + start, section.start + end, section.text[start:end])
        first += count + 1


def _lines_quoted(lines: Sequence[str]) -> int:
    """撤销…，即… repeats the order below, whose items are not this court's. It runs to this court's next number."""
    number = _number(lines[0])
    if number is None or not _REVIEWS.match(_unnumbered(lines[0])) or not re.search("即|：", lines[0]):
        return 0
    bracketed = lines[0].startswith("（")
    following = [i for i, line in enumerate(lines) if _number(line) == number + 1 and (line[0] == "（") == bracketed]
    if not following:
        return 0
    has_numbers = re.search(f"(?:即|：)“?{NUMBERED}", lines[0])
    is_quoted = has_numbers and len(following) > 1 and not _REVIEWS.match(_unnumbered(lines[following[0]]))
    return following[1 if is_quoted else 0] - 1


def _lines_in_brackets(lines: Sequence[str]) -> int:
    depth = 0
    for i, line in enumerate(lines):
        depth += line.count("（") - line.count("）")
        if depth <= 0:
            return i
    return 0


@lru_cache(maxsize=2 * _MOST_QUOTED)
def _number(line: str) -> int | None:
    match = _NUMBER.match(line)
    return integer(match[1].strip("（）、.．")) if match and match[1] else None


def _unnumbered(text: str) -> str:
    return _NUMBER.sub("", text.replace("\n", ""), count=1)


def _orders(item: Span, names: Names) -> list[Order]:
    text = _unnumbered(item.text)
    if re.match(_DELAY, text) or not re.search("[一-鿿]", without_asides(text)):
        return []
    if len(text) > LONGEST:
        return [Order(item, "other")]
    if _UPHOLDS.match(text):
        return [Order(item, "upheld"), *_upheld_payments(item, text, names)]
    if _SETS_ASIDE.match(text):
        anew = text.partition("改判")[2]
        return [Order(item, "set_aside"), *payments(item, names.marked(anew))]
    if _COSTS.match(text):
        return list(shares(item, names.marked(text))) or [Order(item, "costs")]
    if re.match("变更|改判|将[^。；]{0,80}判决", text) and (varied := list(_VARIED_TO.finditer(text))):
        text = text[varied[-1].end() :].strip("：，“”。；")
    costs = _MENTIONS_COSTS.search(text)
    start = max(text.rfind(stop, 0, costs.start()) for stop in "。；") + 1 if costs else 0
    if start:
        return _relief(item, text[:start], names) + list(shares(item, names.marked(text[start:])))
    return _relief(item, text, names)


def _relief(item: Span, text: str, names: Names) -> list[Order]:
    if _DISMISSES.match(text):
        return [Order(item, "dismissal")]
    repeats = re.match("(?:上述|以上|前述|上列|综上)[^。；]{0,20}?(?:[合共总]计|相抵|折抵|款项)", text)
    return ([] if repeats else payments(item, names.marked(text))) or [Order(item, "other")]


def _upheld_payments(item: Span, text: str, names: Names) -> list[Order]:
    """Where only some items stand, those that the court repeats are part of what is owed."""
    head, _, repeated = text.partition("即")
    if "项" not in head:
        return []
    standing = re.split("撤销|变更", repeated)[0]
    return payments(item, names.marked(re.sub("^：?“|”[。；]?$", "", standing)))


def _dated(order: Order, summary: str) -> Order:
    """上述第一、二项于…内付清 gives the time limit of earlier items."""
    if order.due or order.kind != "payment":
        return order
    chosen = re.search(
        r"第?([一二三四五六七八九\d](?:[、至][第]?[一二三四五六七八九\d])+|(?<=第).)[两三四]?项", summary
    )
    numbers = [integer(digit) or 0 for digit in re.findall("[^、至第]", chosen[1])] if chosen else []
    if chosen and "至" in chosen[1]:
        numbers = list(range(min(numbers), max(numbers) + 1))
    return replace(order, due=due_in(summary)) if not chosen or _number(order.span.text) in numbers else order
