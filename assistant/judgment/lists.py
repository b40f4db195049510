"""The items of a list that runs on in a sentence: a party's claims, or the issues that a court names."""

import re

from assistant.domain.facts import Span
from assistant.text.numerals import integer

MOST = 20
REACH = 3000
_N = "[一二三四五六七八九十]{1,2}"
MARKER = re.compile(
    rf"（(?P<a>{_N}|\d\d?)）、?|第(?P<b>{_N})[，、：]|其?(?P<c>{_N})[、，.．是为]|(?P<d>\d\d?)(?:[、．）]|[.，](?!\d{{1,3}}[元万]))"
)
_ASIDE = re.compile("（[^（）]{4,300}）|“[^“”]{0,300}”|《[^《》]{0,80}》")
_STOP = re.compile("[。？]|事实[和与及]理由|本院认为")


def number_at(text: str, place: int = 0) -> int | None:
    match = MARKER.match(text, place)
    return integer(match[match.lastgroup]) if match and match.lastgroup else None


def listed(text: str, start: int, end: int) -> list[Span]:
    """A numbered list ends where its numbers do, and any other at the full stop."""
    bare = _ASIDE.sub(lambda match: "_" * len(match[0]), text[start : min(end, start + REACH)])
    first = re.match(r"[^。；\d]{0,30}?(?=[1一][、.．，是为]|（[1一]）|第一[，、：]|其一)", bare)
    bounds = _numbered(bare, first.end()) if first and number_at(bare, first.end()) == 1 else _unnumbered(bare)
    spans = (_trimmed(text, start + a, start + b) for a, b in bounds[:MOST])
    return [span for span in spans if len(span.text) > 1]


def _numbered(bare: str, place: int) -> list[tuple[int, int]]:
    bounds: list[tuple[int, int]] = []
    while len(bounds) < MOST and (marker := MARKER.match(bare, place)):
        stop = _STOP.search(bare, marker.end())
        end = stop.start() if stop else len(bare)
        breaks = re.compile(r"[；，。？、_]\n?|(?<=元)").finditer(bare, marker.end(), end + 2)
        following = (b.end() for b in breaks if _is_next(bare, b.end(), marker, len(bounds) + 2))
        place = next(following, -1)
        bounds.append((marker.end(), end if place < 0 else place))
        if place < 0:
            break
    return bounds


def _is_next(bare: str, place: int, before: re.Match[str], number: int) -> bool:
    """An item may hold a list of its own, numbered in another style."""
    marker = MARKER.match(bare, place)
    return bool(marker and marker.lastgroup == before.lastgroup and number_at(bare, place) == number)


def _unnumbered(bare: str) -> list[tuple[int, int]]:
    stop = _STOP.search(bare)
    items = re.compile("(?:[^；]|；(?=\n?(?:并|如|若|以上|[合共]计)))+").finditer(
        bare, 0, stop.start() if stop else len(bare)
    )
    return [item.span() for item in items]


def _trimmed(text: str, start: int, end: int) -> Span:
    start = end - len(text[start:end].lstrip("\n：，、"))
    item = text[start:end].rstrip("\n；。，、？")
    return Span(start, start + len(item), item)
