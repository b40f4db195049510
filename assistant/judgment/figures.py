"""The sums that a claim or an order names, without the figures that only serve to work them out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from assistant.judgment.mentions import MARK
from assistant.text import quantities
from assistant.text.numerals import integer

LONGEST = 3000
"""No court writes a longer item. One that is longer is not taken apart."""
PAYS = (
    "支付|给付|赔偿|返还|偿还|退还|归还|退赔|补偿|付清|清偿|偿付|赔付|付给|退回|补发|补足|还清|退给|付还|发放"
    "|退付|给予|交还|交付|赔给|补付|返回|偿清|计付|赔还|腾退|负担|承担"
)
_ASIDE = re.compile("（[^（）]{0,600}）|“[^“”]{0,200}”|《[^《》]{0,80}》")
_FIGURE = r"[\d.,，]{0,15}[\d一二三四五六七八九十百千万]{1,12}余?元"
_NEAR = r"(?:[^，。；]|(?<=\d)，(?=\d{3}))"
_BASIS = re.compile(
    rf"""以{_NEAR}{{0,50}}?为(?:计算|计息)?(?:基数|本金|基础|标准|限)
    |按(?:(?!{PAYS}){_NEAR}){{0,24}}?元(?:/[一-鿿])?
    |在(?:(?!{PAYS}(?!责任|限额)){_NEAR}|赔偿(?=责任|限额)){{0,50}}?(?:限额|范围)(?:{_FIGURE})?[之以]?内
    |(?:单价|每[件瓶盒袋罐包箱])为?{_FIGURE}
    |(?<![\d.,，]){_FIGURE}(?=[自从]\d|中?的(?:[\d.]+%|[\d一二两三四五十]+倍|百分之|一半|利息|逾期|违约金))""",
    re.VERBOSE,
)
_CHANGE = re.compile(r"(?:([\d一二两三四五六七八九])角)?(?:零?([\d一二两三四五六七八九])分(?![之别期]))?")
_TOTAL = re.compile("(?:[合共总]计|总共|总额|总标的|总金额|共)[^，。；、]{0,8}$")
_BEFORE_A_LABEL = re.compile(rf".*(?:[，。；：]|{MARK}|(?:{PAYS})(?![金款费的]|$)给?)|^(?:[、并及和与另再的]|以及)+")
_AFTER_A_LABEL = re.compile("(?:[合共总]计|[计共为的即各：，、]|人民币)+$")


@dataclass(frozen=True)
class Figure:
    start: int
    end: int
    yuan: Decimal
    lead: str
    """The words since the figure before."""

    @property
    def is_total(self) -> bool:
        return bool(_TOTAL.search(self.lead))

    @property
    def label(self) -> str:
        words = _AFTER_A_LABEL.sub("", self.lead[-80:])
        label = _BEFORE_A_LABEL.sub("", words).lstrip("的其")
        return label if len(label) <= 60 and not re.fullmatch(PAYS, label) else ""


def without_asides(text: str) -> str:
    for _ in range(3):
        text = _ASIDE.sub("", text)
    return text


def without_bases(text: str) -> str:
    """Drops a principal that interest runs on, a rate, a unit price and an insurer's limit."""
    return _BASIS.sub(lambda match: "" if re.search("元|内$", match[0]) else match[0], text)


def figures(text: str) -> Iterator[Figure]:
    place = 0
    for amount in quantities.amounts(text[:LONGEST]):
        if amount.span.text.endswith(("元", "圆")):
            change, end = _small_change(text, amount.span.end)
            yield Figure(amount.span.start, end, amount.yuan + change, text[place : amount.span.start])
            place = end


def _small_change(text: str, start: int) -> tuple[Decimal, int]:
    """The 九角五分 of 四元九角五分, and where it ends."""
    match = _CHANGE.match(text, start)
    if not match or not match[0]:
        return Decimal(0), start
    jiao, fen = (integer(part or "0") or 0 for part in match.groups())
    return Decimal(10 * jiao + fen) / 100, match.end()
