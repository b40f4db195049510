"""Undoes what printing and copying do to a text: wrapped lines, page numbers, spaced letters, mixed widths."""

import re
import unicodedata

from assistant.text.plain import simplified

_PAGE = r"第\s*\d+\s*页(?:\s*[，,/]?\s*共\s*\d+\s*页)?|共\s*\d+\s*页\s*[，,/]?\s*第\s*\d+\s*页"
_DASHED = r"[-—–－·]\s*\d{1,3}\s*[-—–－·]"
_PAGE_LINE = re.compile(rf"{_PAGE}|{_DASHED}|\d{{1,3}}\s*/\s*\d{{1,3}}|[Pp]age\s*\d+(?:\s*of\s*\d+)?")
_PAGE_INSIDE = re.compile(rf"第\s*\d+\s*页\s*[，,/]?\s*共\s*\d+\s*页|(?<=\s){_DASHED}(?=\s)")
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b-\u200f\u202a-\u202e\u2060-\u206f\ufeff\ud800-\udfff\ufffe\uffff]"
)
_COMPATIBLE = re.compile("[０-９Ａ-Ｚａ-ｚ％／\u2f00-\u2fdf\uf900-\ufaff]|(?<=[0-9０-９])．(?=[0-9０-９])")
_WIDE = str.maketrans(",;:()?﹝﹞", "，；：（）？〔〕")
_NARROW = re.compile(r"[;()?﹝﹞]|(?<!\d)[,:]|,(?!\d{3}(?!\d|年))|:(?!\d\d(?!\d))")


def paragraphs(typed: str) -> list[str]:
    text = _COMPATIBLE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), _INVISIBLE.sub("", typed))
    if len(re.findall("[決審認為條訴]", text)) > len(re.findall("[决审认为条诉]", text)):
        text = simplified(text)
    lines = _without_page_numbers([line.strip() for line in text.splitlines() if line.strip()])
    widths = sorted(_width(line) for line in lines)
    full = widths[len(widths) * 9 // 10] if lines else 0
    # In wrapped text most lines are as long as the longest, and break in the middle of a sentence.
    broken = sum(_width(line) > 0.8 * full and line[-1] not in "。；：！？;:”*" for line in lines[:-1])
    wrapped = full <= 240 and broken >= max(2, len(lines) / 4)
    joined: list[list[str]] = [[]]
    for line in lines:
        joined[-1].append(line)
        if not wrapped or (_width(line) < 0.8 * full and len(line) < 0.8 * full / 2):
            joined.append([])
    return [_closed_up(_PAGE_INSIDE.sub("", "".join(parts))) for parts in joined if parts]


def _without_page_numbers(lines: list[str]) -> list[str]:
    """A bare number is a page's if it is the next page's. Otherwise it may be the end of a wrapped sum."""
    kept, page = [], 0
    for line in lines:
        if line.isdecimal() and len(line) < 4 and int(line) in (page + 1, page + 2):
            page = int(line)
        elif not _PAGE_LINE.fullmatch(line):
            kept.append(line)
    return kept


def _width(line: str) -> int:
    return (len(line) + len(line.encode())) // 2


def _closed_up(text: str) -> str:
    """A space stays between two words in Latin letters, and between two numbers."""
    spaced = len(re.findall(r"[一-鿿] (?=[一-鿿])", text)) > len(text) / 5
    text = re.sub(r"\s+", "" if spaced else " ", text)
    text = re.sub(r"(?<=\d) (?=\d)|(?<=[A-Za-z]) (?=[A-Za-z])|( )", lambda match: "" if match[1] else " ", text)
    return _NARROW.sub(lambda match: match[0].translate(_WIDE), text)
