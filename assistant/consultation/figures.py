"""Template filters that lay out highlighted passages and a plot of sentences."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby, pairwise

from assistant.domain.cases import DEATH, LIFE, written_term
from assistant.domain.facts import Entity, Span
from assistant.domain.verdict import Sample

ON, OFF = "\x02", "\x03"
"""Around highlighted words. Plain text holds no control characters, so a user cannot type them."""
LABEL, FAINT, FIELD = "\x04", "\x05", "\x06"
"""Before an entity's kind, within its highlight; in place of ON for a weak highlight; between a row's parts."""
CONTEXT = 60
_EDGES = (0, 3, 6, 9, 12, 18, 24, 36, 48, 60, 84, 120, 180, LIFE - 1, LIFE, DEATH)


def highlighted(text: str, spans: Sequence[Span], length: int) -> str:
    """A text longer than `length` keeps only the clauses that hold a highlight."""
    marked = text
    for span in sorted(spans, reverse=True):
        marked = f"{marked[: span.start]}{ON}{span.text}{OFF}{marked[span.end :]}"
    marked = marked.replace(OFF + ON, "")
    if len(text) <= length:
        return marked
    clauses = re.findall(f"(?:{ON}[^{OFF}]*{OFF}|[^，。；,;\\s{ON}]){{1,40}}[，。；,;\\s]*", marked)
    return re.sub("(?:……)+", "……", "".join(clause if ON in clause else "……" for clause in clauses))


def within(passage: Span, marked: Sequence[Span]) -> str:
    """A passage on one line, with those of the spans that lie in it."""
    inside = [s for s in marked if passage.start <= s.start and s.end <= passage.end]
    moved = [Span(s.start - passage.start, s.end - passage.start, s.text) for s in inside]
    return highlighted(passage.text, moved, len(passage.text)).replace("\n", "")


def in_context(span: Span, text: str) -> str:
    """The span, highlighted in its paragraph."""
    before = text[max(0, span.start - CONTEXT) : span.start].rpartition("\n")[2]
    after = text[span.end : span.end + CONTEXT].partition("\n")[0] if not span.text.endswith("\n") else ""
    lead, tail = ("……" * (len(part) == CONTEXT) for part in (before, after))
    return f"{lead}{before}{ON}{span.text}{OFF}{after}{tail}".replace("\n", "")


def labelled(passage: Span, entities: Sequence[Entity], names: Mapping[str, str]) -> str:
    """Entities may nest: 张某 is the victim in the stolen 张某的手机."""
    inside = [e for e in entities if passage.start <= e.span.start and e.span.end <= passage.end]
    opening = Counter(entity.span.start for entity in inside)
    closing: dict[int, str] = {}
    for entity in sorted(inside, key=lambda entity: -entity.span.start):
        closing[entity.span.end] = f"{closing.get(entity.span.end, '')}{LABEL}{names[entity.kind]}{OFF}"
    marked = (f"{ON * opening[at]}{c}{closing.get(at + 1, '')}" for at, c in enumerate(passage.text, passage.start))
    return "".join(marked).replace("\n", "")


def shaded(text: str, attention: Sequence[float]) -> str:
    """Strongly from two fifths of the greatest weight, and faintly from a tenth."""
    most = max(attention)
    shades = (ON if weight >= 0.4 * most else FAINT if weight >= 0.1 * most else "" for weight in attention)
    runs = groupby(zip(text, shades, strict=True), lambda pair: pair[1])
    return "".join(f"{shade}{''.join(c for c, _ in run)}{shade and OFF}" for shade, run in runs).replace("\n", "")


def bars(sample: Sample) -> list[tuple[str, int, int]]:
    """A label, a count and a length in per cent for each range from the lightest sentence to the heaviest."""
    counts = Counter(bisect_left(_EDGES, months) - 1 for months in sample.months)
    ranges = list(pairwise(_EDGES))
    return [
        (_label(*ranges[place]), counts[place], round(100 * counts[place] / max(counts.values())))
        for place in range(min(counts), max(counts) + 1)
        if counts[place] or ranges[place][1] <= 180
    ]


def _label(above: int, most: int) -> str:
    if most >= LIFE:
        return written_term(most)
    if most > 180:
        return "超过15年"
    return f"{above + 1}至{most}个月" if most <= 24 else f"{above // 12}年多至{most // 12}年"
