"""The signature: the bench, the date and the clerks."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from assistant.domain.facts import Span
from assistant.domain.judgment import Party, Stated
from assistant.judgment.heading import DAY, YEAR, ZERO, day_of

_BENCH = "(?:(?:代理|助理|代)?审判[长员]|(?:人民)?陪审员|执行[长员])"
_OFFICER = f"(?:{_BENCH}|(?:代理|代|见习|实习)?(?:书记员|法官助理|速录员)|技术调查官)"
_STAMP = "（?(?:院印|(?:本|此)件与原[本件]核对无[异误]|审判人员|裁判日期|审判日期)）?"
_DATE = rf"(?:二[{ZERO}])?{YEAR}年(?:[^年月，。]{{1,2}}月[^年月日，。]{{0,3}}日)?"
_FOLLOWS = (
    "附|本案|本判决|本裁定|相关|有关|法律|主要|适用|引用|公告|提示|温馨|判后|来源|责任编辑|上一篇|扫码|分享|请问|帮我"
)
_LETTER = "[一-鿿×X*·•.]"
_ITEM = re.compile(
    rf"""(?:[、｜，；。]|/n){{0,3}}(?P<item>{_STAMP}|{_DATE}|(?P<role>{_OFFICER})(?:（[一-鿿]{{1,2}}）)?[：｜]?
    (?:(?={_OFFICER}|{_DATE})
      |(?P<name>{_LETTER}{{2,16}}?(?={_OFFICER}|{_DATE}|{_STAMP})
        |{_LETTER}{{2,4}}?(?:[·•]{_LETTER}{{2,8}}?)?(?:[1-9](?!\d))?(?={_FOLLOWS}|(?!{_LETTER})))
      (?:（[一-鿿]{{1,2}}）)?)?)""",
    re.VERBOSE,
)
_OPENING = re.compile(f"(?<![由与和及、，理民])(?:审判人员)?{_BENCH}|(?<=[。；）][、，]){_BENCH}|(?<=[。）]){_DATE}")
_SIGNED = re.compile(f"({_OFFICER})(?:（.{{1,2}}）)?[：｜]?({_LETTER}{{2,}}[1-9]?)")
_NOTHING_MORE = re.compile(f"[。、｜【（]?(?:{_FOLLOWS}|[^，。]{{0,12}}$)")
_PROSE = re.compile("独任|担任|组成|适用|参加|审理|主审|回避|开庭|[于的]$")


@dataclass(frozen=True)
class Signature:
    start: int
    end: int


def signatures(text: str, start: int) -> Iterator[Signature]:
    """As against the proceedings, which name the bench too, in a sentence."""
    end = start
    for opening in _OPENING.finditer(text, start):
        if opening.start() < end or not (items := list(_items(text, opening.start()))):
            continue
        end = items[-1].end()
        if _is_a_signature(text, items):
            yield Signature(opening.start(), end)


def _is_a_signature(text: str, items: Sequence[re.Match[str]]) -> bool:
    start, end = items[0].start(), items[-1].end()
    roles = [item["role"] for item in items if item["role"]]
    dates = [item["item"] for item in items if re.match(_DATE, item["item"])]
    clerked = any("书记员" in role for role in roles)
    if dates and clerked:
        return True
    in_a_sentence = any(_PROSE.search(item["name"] or "") for item in items) or _PROSE.search(text[end : end + 4])
    stands_alone = text[start - 1 : start] in "。）；" and _NOTHING_MORE.match(text, end)
    dated_in_words = any(not written[0].isdecimal() for written in dates)
    return bool(roles and not in_a_sentence and (stands_alone or dated_in_words))


def _items(text: str, start: int) -> Iterator[re.Match[str]]:
    while item := _ITEM.match(text, start):
        yield item
        start = item.end()


def line_starts(signature: str) -> list[int]:
    return [item.start("item") for item in _items(signature, 0)]


def judges(signature: Span) -> Iterator[Party]:
    """The signature has a line for each."""
    for line in re.finditer("[^\n]+", signature.text):
        if signed := _SIGNED.match(line[0]):
            start = signature.start + line.start()
            yield Party(signed[1], signed[2], Span(start, start + signed.end(), signed[0]))


def day(text: str, signature: Span) -> Stated[date] | None:
    """None where the signature gives two dates."""
    days = [found for match in DAY.finditer(text, signature.start, signature.end) if (found := day_of(match))]
    return days[0] if len({found.value for found in days}) == 1 else None
