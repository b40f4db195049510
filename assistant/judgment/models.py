"""The three models of an analysis, over one reading of the judgment by their shared base."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from assistant.domain.analysis import MOST_READ, Analysis
from assistant.domain.judgment import Part
from assistant.judgment.elements import ElementFinder, Read, group_of
from assistant.judgment.entities import scheme_of, tagged
from assistant.judgment.passages import sentences_of
from assistant.library.elements import Element
from assistant.networks.bleem import Bleem
from assistant.networks.reader import Reader
from assistant.networks.tagger import Tagger

_READ = (Part.ORDER, Part.REASONING, Part.FACTS, Part.CLAIMS, Part.DEFENCE, Part.THIRD_PARTY, Part.PARTIES)
"""The first are read first where a judgment is too long to read whole."""


@dataclass(frozen=True)
class Models:
    tagger: Tagger
    elements: ElementFinder
    reader: Reader

    @classmethod
    def load(cls, folder: Path) -> "Models":
        return cls(
            Tagger.load(folder / "tagger"),
            ElementFinder(Bleem.load(folder / "elements")),
            Reader.load(folder / "reader"),
        )

    def applied(self, analysis: Analysis, own: Sequence[Element]) -> Analysis:
        judgment = analysis.judgment
        scheme, group = scheme_of(judgment), group_of(judgment)
        wanted = sentences_of(judgment, (*_READ, Part.EVIDENCE) if own else _READ if group else ())
        chosen, room = [], MOST_READ
        for span, section in wanted:
            if (room := room - len(span.text)) >= 0:
                chosen.append((span, section))
        chosen.sort(key=lambda pair: pair[0])
        states = self.tagger.base.read(span.text for span, _ in chosen)
        read = [Read(span, section, row) for (span, section), row in zip(chosen, states, strict=True)]

        told = [one for one in read if analysis.finds(one.span)]
        entities, relations = tagged(self.tagger, scheme, told) if scheme else ((), ())
        findings = [*self.elements.typed(own, read), *(self.elements.trained(analysis, group, read) if group else ())]
        return replace(
            analysis,
            partly_read=room < 0,
            scheme=scheme,
            entities=entities,
            relations=relations,
            element_group=group,
            elements=tuple(findings),
        )
