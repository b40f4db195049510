"""Undoes what printing and copying do to a text: wrapped lines, page numbers, spaced letters, mixed widths."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate

from assistant.text.plain import simplified

_PAGE_OF = r"第 ?\d+ ?页 ?[，,/]? ?共 ?\d+ ?页|共 ?\d+ ?页 ?[，,/]? ?第 ?\d+ ?页"
_DASHED = r"[-—–－·] ?\d{1,3} ?[-—–－·]"
_PAGE_LINE = re.compile(rf"{_PAGE_OF}|第 ?\d+ ?页|{_DASHED}|[Pp]age ?\d+(?: ?of ?\d+)?")
_BARE_PAGE = re.compile(r"([0-9]{1,3})(?: ?/ ?\d{1,3})?")
_PAGE_INSIDE = re.compile(rf"{_PAGE_OF}|(?<= ){_DASHED}(?= |$)")
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b-\u200f\u202a-\u202e\u2060-\u206f\ufeff\ud800-\udfff\ufffe\uffff]"
)
_COMPATIBLE = re.compile("[０-９Ａ-Ｚａ-ｚ％／\u2f00-\u2fdf\uf900-\ufaff]")
_WIDE = str.maketrans(",;:()?﹝﹞", "，；：（）？〔〕")
_NARROW = re.compile(r"[;()?﹝﹞]|(?<!\d)[,:]|,(?!\d{3}(?!\d|年))|:(?!\d\d(?!\d))")
_NEEDLESS_SPACE = re.compile(r"(?<![\dA-Za-z]) |(?<=\d) (?!\d)|(?<=[A-Za-z]) (?![A-Za-z])")
_MARKDOWN = re.compile(r" ?(?:[-#>|*]|\d\d?\. )")
_SHORTEST_PAGE = 40
_NARROWEST_PAGE = 8
_WIDEST_PAGE = 240


def unwrapped(typed: str) -> str:
    """On one line, and so the same however the file was wrapped."""
    lines, full = _lines(typed)
    return _closed_up("".join(_joined(lines, full)))


def paragraphs(typed: str) -> list[str]:
    """The file's own, as far as they can be told."""
    lines, full = _lines(typed)
    # In wrapped text most lines are as long as the longest, and break in the middle of a sentence.
    broken = sum(_is_full(line, full) and line.rstrip()[-1] not in "。；：！？;:”*" for line in lines[:-1])
    wrapped = full <= _WIDEST_PAGE and broken >= max(2, len(lines) / 4)
    ends = (
        ""
        if wrapped and _is_full(line, full) and line.rstrip()[-1] != "。" and not _MARKDOWN.match(following)
        else "\n"
        for line, following in zip(lines, [*lines[1:], ""], strict=False)
    )
    joined = "".join(line.strip() + end for line, end in zip(lines, ends, strict=True))
    return [line for line in _closed_up(joined).split("\n") if line]


def _lines(typed: str) -> tuple[list[str], int]:
    """With the width of a full one."""
    text = _COMPATIBLE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), _INVISIBLE.sub("", typed))
    lines = [re.sub(r"\s+", " ", line) for line in text.splitlines() if line]
    full = _usual_width(lines)
    return list(_without_page_numbers([line for line in lines if line != " "], full)), full


def _closed_up(text: str) -> str:
    """A space stays only between two words in Latin letters, and between two numbers."""
    text = _PAGE_INSIDE.sub("", text)
    letters_are_spaced = len(re.findall("[一-鿿] (?=[一-鿿])", text)) > len(text) / 5
    text = _NEEDLESS_SPACE.sub("", re.sub(" +", "" if letters_are_spaced else " ", text))
    text = _NARROW.sub(lambda match: match[0].translate(_WIDE), re.sub(r"(?<=\d)．(?=\d{1,2}[万元%克])", ".", text))
    traditional = len(re.findall("[決審認為條訴]", text)) > len(re.findall("[决审认为条诉]", text))
    return simplified(text) if traditional else text


def _is_full(line: str, full: int) -> bool:
    """A file that is wrapped by counting characters has narrower lines where they hold digits."""
    return max(_width(line), 2 * len(line)) >= 0.8 * full


def _width(line: str) -> int:
    """A Chinese character takes two columns."""
    return (len(line) + len(line.encode())) // 2


def _usual_width(lines: Sequence[str]) -> int:
    """Half of the text is in lines at least this wide."""
    widths = sorted(map(_width, lines))
    sums = list(accumulate(widths))
    return widths[bisect_left(sums, sums[-1] / 2)] if widths else 0


def _without_page_numbers(lines: Sequence[str], full: int) -> Iterator[str]:
    """A bare number is a page's if it is the next page's. Otherwise it may be the end of a wrapped sum."""
    page, filled = 0, 0
    for count, line in enumerate(lines, 1):
        bare = _BARE_PAGE.fullmatch(line.strip()) if full > _NARROWEST_PAGE else None
        ends_a_page = filled >= _SHORTEST_PAGE or (page > 0 and count == len(lines))
        if bare and ends_a_page and int(bare[1]) in (page + 1, page + 2):
            page, filled = int(bare[1]), 0
        elif not _PAGE_LINE.fullmatch(line.strip()):
            filled += len(line)
            yield line


def _joined(lines: Sequence[str], full: int) -> Iterator[str]:
    """A full line runs on into the next, even in the middle of a number."""
    padded = sum(line != line.strip() for line in lines) > len(lines) / 2
    for line in lines:
        yield (line.strip() if padded else line) + ("" if _is_full(line, full) else " ")
