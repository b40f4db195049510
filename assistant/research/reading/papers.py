"""Any case as an analysis, whether its text is a judgment, an edited report or bare facts."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from assistant.documents.files import Document
from assistant.documents.limits import MAX_CHARACTERS
from assistant.documents.lines import paragraphs
from assistant.domain.analysis import Analysis, Appeal, Basis, FactsFound
from assistant.domain.cases import Authority, Case
from assistant.domain.errors import InputError
from assistant.domain.facts import Span
from assistant.domain.judgment import Judgment, Part, Procedure, Section
from assistant.domain.table import Cell, Passage
from assistant.judgment.outline import outline

MOST_PASSAGES = 6
_PLACES = {
    Part.HEADING: "首部",
    Part.PARTIES: "当事人",
    Part.PROCEEDINGS: "审理经过",
    Part.CLAIMS: "诉称或指控",
    Part.DEFENCE: "辩称",
    Part.THIRD_PARTY: "第三人意见",
    Part.EVIDENCE: "证据",
    Part.FACTS: "查明事实",
    Part.REASONING: "本院认为",
    Part.ORDER: "判决主文",
    Part.NOTICE: "上诉告知",
    Part.SIGNATURE: "落款",
    Part.APPENDIX: "附录",
}
_HEADINGS = {
    Part.FACTS: "基本案情|.*(?:认定|查明)事实",
    Part.REASONING: "裁判理由|.*法院意见|本院认为",
    Part.ORDER: "裁判结果|罪名|刑期|罚金|民事结果|行政结果",
    Part.CLAIMS: ".*(?:诉请|指控|上诉请求).*",
    Part.DEFENCE: ".*(?:辩护|辩称|陈述)",
    Part.PARTIES: "原告.*|被告.*|.*代理人|被?上诉人.*",
    Part.PROCEEDINGS: "审理程序|诉讼过程",
}
_HEADING = re.compile("(?m)^【([^】\\d\n]{2,16})】")


@dataclass(frozen=True)
class Paper:
    case: Case
    analysis: Analysis
    parsed: bool
    """It has a judgment's structure. Otherwise its sections are an editor's headings, or it is all facts."""

    @property
    def judgment(self) -> Judgment:
        return self.analysis.judgment

    @property
    def criminal(self) -> bool:
        procedure = self.judgment.procedure
        return procedure is Procedure.CRIMINAL if procedure else self.case.criminal

    @property
    def whole(self) -> bool:
        """Only then does its silence mean anything."""
        judgment = self.judgment
        decided = judgment.spans(Part.REASONING) and judgment.spans(Part.ORDER)
        return bool(self.parsed and decided and not judgment.reported and self.case.authority is not Authority.LEAD)

    def passage(self, span: Span, *marked: Span) -> Passage:
        text = span.text.rstrip("\n")
        inside = [(one.start - span.start, one.end - span.start) for one in marked]
        within = tuple((start, end) for start, end in inside if 0 <= start < end <= len(text))
        return Passage(text, f"{self._place(span)}，第{self.judgment.paragraph(span)}段", within)

    def passages(self, spans: Iterable[Span]) -> tuple[Passage, ...]:
        return tuple(self.passage(span) for span in list(dict.fromkeys(spans))[:MOST_PASSAGES])

    def around(self, span: Span) -> Passage:
        """The words marked, in their sentence."""
        text = self.judgment.text
        start = max(span.start - 120, *(text.rfind(stop, 0, span.start) + 1 for stop in "。\n"))
        rest = re.match("[^。\n]{0,120}。?", text[span.end : span.end + 121]) if span.text[-1:] not in "。\n" else None
        end = span.end + (rest.end() if rest else 0)
        return self.passage(Span(start, end, text[start:end]), span)

    def qualified(self, cell: Cell) -> Cell:
        """A value that the whole judgment might correct says so."""
        if self.whole or cell.value is None:
            return cell
        return Cell(cell.value, "；".join(filter(None, [cell.note, "据节选，非判决全文"])), cell.passages)

    def _place(self, span: Span) -> str:
        section = self.judgment.section(span)
        if self.parsed:
            return "原审" * section.lower + _PLACES[section.part].removeprefix("本院" * section.lower)
        heading = _HEADING.match(section.span.text)
        return heading[1] if heading else "案情节选"


def paper(case: Case, today: date) -> Paper:
    # A guiding case may pass for a judgment, but it tells of every instance in one breath.
    if not case.guiding:
        with suppress(InputError):
            return Paper(case, outline(Document(case.text), None, today), parsed=True)
    text = "\n".join(paragraphs((case.text or case.facts)[:MAX_CHARACTERS]))
    procedure = Procedure.CRIMINAL if case.criminal else None
    judgment = Judgment(text, tuple(_sections(text)), procedure=procedure, reported=True)
    facts = FactsFound(Basis.FOUND, tuple(judgment.spans(Part.FACTS)))
    return Paper(case, Analysis(judgment, today, "", facts, Appeal("unknown")), parsed=False)


def found(match: re.Match[str], within: Span, group: int | str = 0) -> Span:
    """A match in a span's text, as a span of the whole."""
    return Span(within.start + match.start(group), within.start + match.end(group), match[group])


def _sections(text: str) -> Iterator[Section]:
    cuts = {0: Part.FACTS}
    for heading in _HEADING.finditer(text):
        parts = (part for part, names in _HEADINGS.items() if re.fullmatch(names, heading[1]))
        cuts[heading.start()] = next(parts, Part.APPENDIX)
    # An excerpt may give the indictment, and then the court's own account of the same facts.
    if not _HEADING.search(text) and 0 < (own := text.find("经审理查明")) < len(text) * 2 / 3:
        cuts = {0: Part.CLAIMS, own: Part.FACTS}
    for (start, part), end in zip(cuts.items(), [*list(cuts)[1:], len(text)], strict=True):
        yield Section(part, Span(start, end, text[start:end]))
