"""From a document's text to its structure, by rule alone."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from assistant.documents.limits import within_limit
from assistant.documents.lines import paragraphs
from assistant.domain.errors import InputError
from assistant.domain.facts import Span
from assistant.domain.judgment import Instance, Judgment, Part, Procedure, Section, Stated
from assistant.judgment import arithmetic, disputes, orders, parties
from assistant.judgment import heading as headings
from assistant.judgment.sections import BENCH, Cut, divide

PARAGRAPH = 260
"""A paragraph ends at the first full stop after this many characters."""
_BREAKS = {
    Part.PARTIES: re.compile(f"(?<=[。；])(?={parties.ROLE})|{parties.UNPUNCTUATED.pattern}"),
    Part.ORDER: orders.ITEM,
    Part.SIGNATURE: re.compile(
        rf"(?<![理民代习])(?={BENCH}|(?:代理?|见习)?书记员|法官助理)|(?={headings.DAY.pattern})"
    ),
    Part.APPENDIX: re.compile(r"(?<=[。…：；])(?=《|第[一二三四五六七八九十百千零\d]+条)"),
}
_NUMBERED = re.compile(rf"(?<=[。；：])(?={orders.NUMBERED}|事实[和与及]理由)|(?<=。)(?=另查|综上|关于|据此|依照)")


def is_judgment(typed: str) -> bool:
    """Whether a pasted message is a whole document, as against a story that quotes one."""
    if len(typed) < 150:
        return False
    head = headings.heading("".join(paragraphs(typed[: 2 * headings.SEARCHED])), [])
    return bool(head.court and (head.title or head.case_number) and head.spans[0].start < len(typed) / 2) or bool(
        head.title and head.case_number
    )


def read_judgment(typed: str, *, scanned: bool = False) -> Judgment:
    lines = paragraphs(within_limit(typed))
    flat = "".join(f" {b}" if a[-1:].isdigit() and b[:1].isdigit() else b for a, b in pairwise(["", *lines]))
    breaks = list(accumulate(map(len, lines[:200])))
    head = headings.heading(flat, breaks)
    instance = headings.instance(head, flat)
    cuts = divide(
        flat, head.spans[-1].end if head.spans else 0, reviewing=instance in (Instance.APPEAL, Instance.RETRIAL)
    )
    _check(flat, head, cuts)

    marks = [place for span in head.spans for place in (span.start, span.end)]
    text, sections, moved = _laid_out(flat, cuts, marks)
    judgment = Judgment(text, sections, procedure=headings.procedure(head, flat), instance=instance, scanned=scanned)
    title, court, number = (
        field
        and replace(
            field, span=replace(field.span, start=(at := moved[field.span.start]), end=at + len(field.span.text))
        )
        for field in (head.title, head.court, head.case_number)
    )
    return _filled(replace(judgment, title=title, court=court, case_number=number))


def _check(flat: str, head: headings.Heading, cuts: Sequence[Cut]) -> None:
    parts = {part for _, part, _ in cuts}
    if not flat:
        raise InputError("没有文字可以分析。")
    if re.search("裁判要[旨点]", flat) and "基本案情" in flat and Part.SIGNATURE not in parts:
        raise InputError(
            "这是经过编写的案例（有“基本案情”和“裁判要旨”），不是裁判文书原文，无法分析结构。可以核对它的引用。"
        )
    headed = len(head.spans) >= 2 and len(parts) > 2
    if not headed and not ({Part.REASONING, Part.ORDER} <= parts and re.search("本院|法院", flat)):
        other = re.search("起诉状|上诉状|答辩状|起诉书|仲裁裁决书|处罚决定书|合同|协议|代理词|辩护词", flat[:60])
        kind = f"它看起来是{other[0]}。" if other else "没有找到法院、案号和判决主文。"
        raise InputError(f"这不像法院的判决书、裁定书或调解书：{kind}")


def _laid_out(flat: str, cuts: Sequence[Cut], marks: Sequence[int]) -> tuple[str, tuple[Section, ...], dict[int, int]]:
    """The text with our own paragraphs, its sections, and where each paragraph's start has moved to."""
    lines: list[str] = []
    sections, moved = [], {}
    for (start, part, lower), (end, *_) in pairwise([*cuts, (len(flat), Part.APPENDIX, False)]):
        own = [place - start for place in marks if start < place < end] if part is Part.HEADING else []
        starts = sorted({0, *own, *_paragraph_starts(flat[start:end], part)} - {end - start})
        first, count = start + len(lines), len(lines)
        for a, b in pairwise([*starts, end - start]):
            moved[start + a] = start + a + len(lines)
            lines.append(flat[start + a : start + b])
        body = "\n".join(lines[count:])
        sections.append(Section(part, Span(first, first + len(body), body), lower))
    return "\n".join(lines), tuple(sections), moved


def _paragraph_starts(text: str, part: Part) -> Iterator[int]:
    marked = [match.start() for match in _BREAKS.get(part, _NUMBERED).finditer(text)]
    if part is Part.ORDER:
        # A quotation of the order under appeal has numbers of its own.
        quotes = [range(*match.span()) for match in re.finditer("“[^“”]*”", text)]
        yield from (place for place in marked if not any(place in quote for quote in quotes))
        return
    for start, end in pairwise([0, *marked, len(text)]):
        yield start
        while (start := text.find("。", start + PARAGRAPH, end - 40) + 1) and text[start] not in "”）":
            yield start


def _filled(judgment: Judgment) -> Judgment:
    text, criminal = judgment.text, judgment.procedure is Procedure.CRIMINAL
    listed = tuple(party for span in judgment.spans(Part.PARTIES) for party in parties.parties(text, span))
    signed = judgment.spans(Part.SIGNATURE)
    day = headings.DAY.search(text, signed[0].start, signed[0].end) if signed else None
    judgment = replace(
        judgment,
        parties=listed,
        judges=tuple(judge for span in signed for judge in parties.judges(span)),
        day=headings.day_of(day) if day else None,
        outcome=orders.outcome(judgment.spans(Part.ORDER), listed, criminal=criminal),
        lower_outcome=orders.outcome(judgment.spans(Part.ORDER, lower=True)[-1:], listed, criminal=criminal),
    )
    opening = next(iter(judgment.spans(Part.PROCEEDINGS, Part.CLAIMS)), None)
    if opening and judgment.instance is not Instance.FIRST:
        below = headings.CASE_NUMBER.search(text, opening.start, opening.end)
        number = Stated(headings.written_number(below[0]), headings.span_of(below)) if below else None
        judgment = replace(judgment, lower_case_number=number)
    return replace(
        judgment,
        cause=_charged(judgment, opening) if criminal else opening and parties.cause(opening, listed),
        claims=() if criminal else tuple(disputes.claims(judgment)),
        issues=tuple(disputes.issues(judgment)),
        queries=tuple(arithmetic.queries(judgment)),
    )


def _charged(judgment: Judgment, opening: Span | None) -> Stated[str] | None:
    """The charges of the conviction, or else those that were brought."""
    if counts := [count for row in judgment.final_outcome.defendants for count in row.counts]:
        return Stated("、".join(judgment.charges), counts[0].span)
    brought = (
        re.compile("犯([一-鿿、]{2,60}罪)(?=[，。一暨并]|于)").search(judgment.text, opening.start, opening.end)
        if opening
        else None
    )
    return Stated(brought[1], headings.span_of(brought, 1)) if brought else None
