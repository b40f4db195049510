"""类案检索报告, with the contents that item 8 of 法发〔2020〕24号 lists."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from assistant.consultation.export import written
from assistant.consultation.wording import rendered
from assistant.domain.cases import Authority, Case
from assistant.domain.collections import Profile
from assistant.domain.errors import InputError
from assistant.domain.facts import Span
from assistant.domain.judgment import Instance, Part
from assistant.domain.research import Precedent, Results
from assistant.judgment.redaction import redacted
from assistant.library.cases.store import masking
from assistant.research.profiles import analysed, of_judgment
from assistant.text.plain import plain
from assistant.text.sentences import statements
from assistant.text.windows import matches

MOST_CASES, MOST_ISSUES, LONGEST_ISSUE = 50, 10, 300
QUOTED = 900
_POINTS = re.compile(r"(?s)(?:^|\n)\W*(?:裁判要[旨点]|要旨)\W*(.+?)(?:\n【|关联索引|相关法条|基本案情|$)")
_SECTION = re.compile(r"【([^】]*(?:意见|理由|认为))】\n([^【]+)")
_OF_A_PARTY = re.compile("[原被]告|上诉|辩|代理|公诉|检察|律师")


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
        texts = [*confirmed, *(one.profile.case.text for one in (pending, *picked) if one)]
        hide = masking(Case("", "", Authority.LEAD, False, "", "\n".join(texts)))
        picked, confirmed = [_masked_precedent(precedent, hide) for precedent in picked], list(map(hide, confirmed))
        if pending:
            pending = replace(pending, profile=_masked(pending.profile, hide), issues=tuple(map(hide, pending.issues)))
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


def _masked(profile: Profile, hide: Callable[[str], str]) -> Profile:
    """A title and a file's name hold the parties' names without their roles, so both go. A guiding case is public."""
    case = hidden = profile.case
    if case.guiding:
        return replace(profile, case=replace(case, file=None))
    if profile.whole:
        hidden = of_judgment(analysed(redacted(analysed(case.text).judgment))).case
    text, facts, outcome = hide(hidden.text), hide(hidden.facts), hidden.outcome and hide(hidden.outcome)
    return replace(profile, case=replace(case, text=text, facts=facts, outcome=outcome, title=None, file=None))


def _masked_precedent(precedent: Precedent, hide: Callable[[str], str]) -> Precedent:
    """A word that two cases share may be a name."""
    alike, differs = (tuple(map(hide, points)) for points in (precedent.alike, precedent.differs))
    return replace(precedent, profile=_masked(precedent.profile, hide), alike=alike, differs=differs)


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
    if points := _POINTS.search(case.text):
        return points[1]
    below = "(?!)" if profile.instance is Instance.FIRST else "[一原]审"
    sections = [(name, text) for name, text in _SECTION.findall(case.text) if not _OF_A_PARTY.search(name)]
    if sections:
        return "\n".join(text for name, text in sections if not re.search(below, name))
    _, cue, rest = case.text.rpartition("本院认为")
    return cue and cue + re.split("[判裁][决定]如下", rest)[0]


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
