"""类案检索报告, with the contents that item 8 of 法发〔2020〕24号 lists."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from assistant.consultation.export import written
from assistant.consultation.wording import rendered
from assistant.domain.cases import Authority
from assistant.domain.collections import Profile
from assistant.domain.errors import InputError
from assistant.domain.facts import Span
from assistant.domain.judgment import Part
from assistant.domain.research import Precedent, Results
from assistant.judgment.redaction import redacted
from assistant.library.cases.store import masked, masking
from assistant.research.profiles import analysed, of_judgment
from assistant.text.plain import plain
from assistant.text.sentences import statements
from assistant.text.windows import matches

MOST_CASES, MOST_ISSUES, LONGEST_ISSUE = 50, 10, 300
QUOTED = 900
_EDITED = (
    r"【(?:裁判要[旨点]|要旨)】\n([^【]+)|裁判要[旨点]\W*(.+?)(?:关联索引|$)",
    r"【[^】]*(?:意见|理由|认为)】\n([^【]+)|(本院认为.+?)(?:[判裁][决定]如下|$)",
)


@dataclass(frozen=True)
class Chosen:
    precedent: Precedent
    holding: tuple[str, ...]
    """The court's own words, a paragraph each. Empty where the text gives no reasons."""


def report(
    results: Results, picked: Sequence[Precedent], author: str = "", issues: Sequence[str] = (), *, mask: bool = False
) -> tuple[str, bytes]:
    """Its title and the Word file. With no case that can be cited, it is not called a report."""
    confirmed = [line for text in issues for line in map(plain, text.splitlines()) if line]
    if len(picked) > MOST_CASES:
        raise InputError(f"一份报告最多写入 {MOST_CASES} 个案例。")
    if len(confirmed) > MOST_ISSUES or any(len(line) > LONGEST_ISSUE for line in (*confirmed, author)):
        raise InputError(f"争议焦点最多 {MOST_ISSUES} 条，每条不超过 {LONGEST_ISSUE} 字。")
    pending = results.pending
    if mask:
        picked = [_masked_precedent(p, results) for p in picked]
    if mask and pending:
        hide = masking(pending.profile.case)
        pending = replace(pending, profile=_masked(pending.profile), issues=tuple(map(hide, pending.issues)))
        confirmed = list(map(hide, confirmed))
    about = "".join(confirmed or (pending.issues or [pending.profile.case.facts[:600]] if pending else []))
    chosen = [Chosen(precedent, _holding(precedent.profile, about)) for precedent in picked]
    leads = [one for one in chosen if one.precedent.case.authority is Authority.LEAD]
    title = "类案检索线索（待核验）" if leads and len(leads) == len(chosen) else "类案检索报告"
    lines = rendered(
        "report.j2",
        results=replace(results, pending=pending),
        author=plain(author),
        issues=confirmed,
        citable=[one for one in chosen if one not in leads],
        leads=leads,
        listed=Counter(precedent.tier for precedent in results.precedents),
        kept=Counter(precedent.tier for precedent in picked),
    )
    return title, written(title, lines)


def _masked(profile: Profile) -> Profile:
    """A file's name often holds the parties', so it goes too."""
    case, hidden = profile.case, masked(profile.case)
    if profile.whole:
        hidden = of_judgment(analysed(redacted(analysed(case.text).judgment))).case
        hidden = replace(case, text=hidden.text, facts=hidden.facts, outcome=hidden.outcome, title=None)
    return replace(profile, case=replace(hidden, file=None))


def _masked_precedent(precedent: Precedent, results: Results) -> Precedent:
    """A word that two cases share may be a name."""
    hide = masking(results.pending.profile.case if results.pending else precedent.case)
    alike, differs = (tuple(map(hide, points)) for points in (precedent.alike, precedent.differs))
    return replace(precedent, profile=_masked(precedent.profile), alike=alike, differs=differs)


def _holding(profile: Profile, about: str) -> tuple[str, ...]:
    """Whole paragraphs where they fit: a sentence alone may be the argument that the next one rejects."""
    if profile.case.guiding:
        return tuple((profile.case.outcome or "").splitlines())
    paragraphs = [line for line in _reasons(profile).splitlines() if line.strip()]
    scores = matches(about, [Span(0, 0, paragraph) for paragraph in paragraphs])
    chosen: dict[int, str] = {}
    for place in sorted(range(len(paragraphs)), key=lambda place: -scores[place]):
        room = QUOTED - sum(map(len, chosen.values()))
        if len(paragraphs[place]) <= room or not chosen:
            chosen[place] = _shortened(paragraphs[place], about)
    return tuple("……" * (place > 0 and place - 1 not in chosen) + chosen[place] for place in sorted(chosen))


def _reasons(profile: Profile) -> str:
    case = profile.case
    if profile.whole and not (judgment := analysed(case.text).judgment).reported:
        return "\n".join(span.text.strip() for span in judgment.spans(Part.REASONING))
    found = (match for pattern in _EDITED if (match := re.search(pattern, case.text, re.DOTALL)))
    return next((match[1] or match[2] for match in found), "")


def _shortened(paragraph: str, about: str) -> str:
    """From the nearest sentence onwards, since the ruling follows the point that it rules on."""
    if len(paragraph) <= 2 * QUOTED:
        return paragraph
    parts = statements(paragraph)
    scores = matches(about, [Span(0, 0, part) for part in parts])
    start, text = scores.index(max(scores)), ""
    rest = iter(parts[start:])
    while len(text) < QUOTED and (part := next(rest, None)):
        text += part
    return "……" * (start > 0) + text + "……" * any(rest)
