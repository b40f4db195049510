"""From a document's text to its structure, by rule alone."""

import re
from dataclasses import dataclass, replace

from assistant.documents.limits import MAX_CHARACTERS, within_limit
from assistant.documents.lines import unwrapped
from assistant.domain.errors import InputError
from assistant.domain.facts import Span
from assistant.domain.judgment import Instance, Judgment, Part, Procedure, Stated
from assistant.judgment import arithmetic, cause, disputes, heading, orders, parties, signature
from assistant.judgment.body import Cut
from assistant.judgment.layout import Layout
from assistant.judgment.recognition import refusal
from assistant.judgment.reports import Report, report
from assistant.judgment.sections import divide

_SHORTEST = 150
_RETOLD = re.compile("(?:[一原]审(?:法院|判决)?|原判)(?:经审理)?(?:认为|认定|查明)(?:事实)?[：，]")


@dataclass(frozen=True)
class _Outline:
    flat: str
    head: heading.Heading
    instance: Instance | None
    cuts: list[Cut]
    refusal: str | None


def is_judgment(typed: str) -> bool:
    """Whether a pasted message is a court's document, as against a story that quotes one."""
    if len(typed) < _SHORTEST:
        return False
    outline = _outline(typed[:MAX_CHARACTERS])
    whole = {Part.PARTIES, Part.ORDER, Part.SIGNATURE} <= {cut.part for cut in outline.cuts}
    return bool(_reported(outline)) or (not outline.refusal and (len(outline.head.spans) >= 2 or whole))


def read_judgment(typed: str, *, scanned: bool = False) -> Judgment:
    outline = _outline(within_limit(typed))
    if reported := _reported(outline):
        return _from_report(outline.flat, reported, scanned=scanned)
    if outline.refusal:
        raise InputError(outline.refusal)
    head = outline.head
    layout = Layout(outline.flat, outline.cuts, head.spans)
    judgment = Judgment(
        layout.text,
        layout.sections,
        title=layout.placed(head.title),
        case_number=layout.placed(head.case_number),
        court=layout.placed(head.court),
        procedure=heading.procedure(head, outline.flat),
        instance=outline.instance,
        scanned=scanned,
    )
    return _with_outcome(_with_people(judgment))


def _outline(typed: str) -> _Outline:
    flat = unwrapped(typed)
    head = heading.heading(flat)
    end = parties.list_end(flat, head.end)
    listed = parties.parties(Span(head.end, end, flat[head.end : end]), _after(flat, end))
    instance = heading.instance(head, "、".join(party.role for party in listed))
    cuts = divide(flat, head, end if listed else head.end, instance or _read_as(flat, head), listed)
    return _Outline(flat, head, instance, cuts, refusal(flat, head, listed, cuts))


def _reported(outline: _Outline) -> Report | None:
    return report(outline.flat) if outline.refusal else None


def _from_report(flat: str, reported: Report, *, scanned: bool) -> Judgment:
    head, layout = reported.head, Layout(flat, reported.cuts, ())
    judgment = Judgment(
        layout.text,
        layout.sections,
        title=layout.placed(head.title),
        case_number=layout.placed(head.case_number),
        court=layout.placed(head.court),
        day=layout.placed(reported.day),
        procedure=heading.procedure(head, flat),
        instance=heading.instance(head, ""),
        scanned=scanned,
        reported=True,
        parties=reported.people,
    )
    judgment = _with_outcome(judgment)
    cause = judgment.cause if judgment.charges else layout.placed(reported.cause)
    return replace(judgment, parties=(), cause=cause, lower_case_number=layout.placed(reported.lower_case_number))


def _after(text: str, end: int) -> str:
    """The proceedings, where the parties get their short names."""
    return text[end : end + 3000]


def _read_as(flat: str, head: heading.Heading) -> Instance:
    """For a document that does not give its instance: a review of a death sentence, or one without its first page."""
    if re.search("[核复]$", head.code) or _RETOLD.search(flat):
        return Instance.RETRIAL if re.search("再审(?:认为|查明)", flat) else Instance.APPEAL
    return Instance.FIRST


def _with_people(judgment: Judgment) -> Judgment:
    for span in judgment.spans(Part.PARTIES):
        judgment = replace(judgment, parties=parties.parties(span, _after(judgment.text, span.end)))
    for span in judgment.spans(Part.SIGNATURE):
        judgment = replace(judgment, judges=tuple(signature.judges(span)), day=signature.day(judgment.text, span))
    return judgment


def _with_outcome(judgment: Judgment) -> Judgment:
    criminal = judgment.procedure is Procedure.CRIMINAL
    below = orders.outcome(judgment.spans(Part.ORDER, lower=True)[-1:], judgment.parties, criminal=criminal)
    judgment = replace(
        judgment,
        outcome=orders.outcome(judgment.spans(Part.ORDER), judgment.parties, criminal=criminal, below=below),
        lower_outcome=below,
        lower_case_number=_lower_case_number(judgment),
    )
    return replace(
        judgment,
        cause=_cause(judgment),
        claims=() if criminal else tuple(disputes.claims(judgment)),
        issues=tuple(disputes.issues(judgment)),
        queries=tuple(arithmetic.queries(judgment)),
    )


def _lower_case_number(judgment: Judgment) -> Stated[str] | None:
    if judgment.instance not in (Instance.APPEAL, Instance.RETRIAL):
        return None
    own = judgment.case_number.value if judgment.case_number else None
    return cause.reviewed_number(judgment.text, judgment.spans(Part.PROCEEDINGS), own)


def _cause(judgment: Judgment) -> Stated[str] | None:
    """In a criminal case, the charges of the conviction, or else those that were brought."""
    if counts := [count for row in judgment.final_outcome.defendants for count in row.counts]:
        return Stated("、".join(judgment.charges), counts[0].span)
    opening = next(iter(judgment.spans(Part.PROCEEDINGS, Part.CLAIMS)), None)
    if not opening:
        return None
    criminal = judgment.procedure is Procedure.CRIMINAL
    return cause.charges_brought(opening) if criminal else cause.cause(opening, judgment.parties)
