"""Sets a judgment in paragraphs of our own, which do not depend on how the file was wrapped."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from assistant.domain.facts import Span
from assistant.domain.judgment import Part, Section, Stated, Value
from assistant.judgment import orders, parties, signature
from assistant.judgment.body import Cut

PARAGRAPH = 260
"""A paragraph ends at the first full stop after this many characters."""
_ARTICLE = re.compile(r"(?<=[。…：；])(?=《|第[一二三四五六七八九十百千零\d]+条)")
_POINT = re.compile(rf"(?<=[。；：])(?={orders.NUMBERED}|事实[和与及]理由)|(?<=。)(?=另查|综上|关于|据此|依照)")


class Layout:
    def __init__(self, flat: str, cuts: Sequence[Cut], heading: Sequence[Span]) -> None:
        ends = [*(cut.start for cut in cuts[1:]), len(flat)]
        starts = {0, *(place for span in heading for place in (span.start, span.end))}
        for cut, end in zip(cuts, ends, strict=True):
            starts.update(cut.start + place for place in (0, *_paragraph_starts(flat[cut.start : end], cut.part)))
        self._starts = sorted(starts - {len(flat)})
        self.text = "\n".join(flat[start:end] for start, end in pairwise([*self._starts, len(flat)]))
        self.sections = tuple(
            Section(cut.part, self._moved(cut.start, end), cut.lower) for cut, end in zip(cuts, ends, strict=True)
        )

    def placed(self, field: Stated[Value] | None) -> Stated[Value] | None:
        """With its span moved from the text on one line to ours."""
        return field and replace(field, span=self._moved(field.span.start, field.span.end))

    def _moved(self, start: int, end: int) -> Span:
        first, last = (place + bisect_right(self._starts, place) - 1 for place in (start, end - 1))
        return Span(first, last + 1, self.text[first : last + 1])


def _paragraph_starts(text: str, part: Part) -> Iterator[int]:
    if part is Part.PARTIES:
        yield from parties.entry_starts(text)
    elif part is Part.SIGNATURE:
        yield from signature.line_starts(text)
    elif part is Part.ORDER:
        yield from _item_starts(text)
    elif part is not Part.HEADING:
        yield from _prose_starts(text, _ARTICLE if part is Part.APPENDIX else _POINT)


def _item_starts(text: str) -> Iterator[int]:
    """A quotation of the order under appeal has numbers of its own."""
    quoted = {place for match in re.finditer("“[^“”]*”", text) for place in range(match.start() + 1, match.end())}
    return (match.start() for match in orders.ITEM.finditer(text) if match.start() not in quoted)


def _prose_starts(text: str, marks: re.Pattern[str]) -> Iterator[int]:
    for start, end in pairwise([0, *(match.start() for match in marks.finditer(text)), len(text)]):
        yield start
        while start := text.find("。", start + PARAGRAPH, max(0, end - 40)) + 1:
            if text[start] not in "”）":
                yield start
