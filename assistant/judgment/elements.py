"""The legal elements of a judgment, by Bleem, and a lawyer's own."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import torch
from torch import Tensor

from assistant.domain.analysis import Analysis, ElementFinding, ElementHit
from assistant.domain.facts import Span
from assistant.domain.judgment import Judgment, Part, Procedure, Section
from assistant.judgment import stance as stances
from assistant.judgment.circumstances import COURTS_OWN, has_its_term, mention, quotes_the_law
from assistant.library.elements import SENTENCING, Element, elements
from assistant.networks.bleem import Bleem, Entailment

SHOWN = 6
"""Sentences kept for one element."""
_GROUPS = {
    "divorce": "离婚|婚姻|抚养|扶养|同居|探望|夫妻",
    "labour": "劳动|工伤|经济补偿|社会保险|竞业|人事争议|福利待遇|劳务派遣",
    "loan": "借[款贷]|贷款|追偿权|保证合同|债[权务]|信用卡",
}


@dataclass(frozen=True)
class Read:
    """A sentence, with the base's states for it."""

    span: Span
    section: Section
    states: Tensor


def group_of(judgment: Judgment) -> str | None:
    if judgment.procedure is Procedure.CRIMINAL:
        return SENTENCING
    cause = judgment.cause.value if judgment.cause and judgment.procedure is Procedure.CIVIL else ""
    return next((group for group, cues in _GROUPS.items() if re.search(cues, cause)), None)


@dataclass(frozen=True)
class ElementFinder:
    bleem: Bleem

    @cached_property
    def _examples(self) -> dict[str, list[Tensor]]:
        return {}

    @torch.inference_mode()
    def believed(self, group: str, states: Tensor) -> Entailment:
        if group not in self._examples:
            self._examples[group] = [torch.cat(self.bleem.base.read(e.examples)) for e in elements()[group]]
        entailment: Entailment = self.bleem([states], self._examples[group])
        return entailment

    def trained(self, analysis: Analysis, group: str, sentences: Sequence[Read]) -> list[ElementFinding]:
        hits = [
            _judged(analysis, hit) if group == SENTENCING else hit
            for read in sentences
            if _may_show(group, read)
            for hit in _hits(read, elements()[group], self.believed(group, read.states), self.bleem.config.threshold)
        ]
        found = ((element, [hit for hit in hits if hit.element == element.id]) for element in elements()[group])
        return [ElementFinding(element.id, element.name, _ranked(own)) for element, own in found if own]

    @torch.inference_mode()
    def typed(self, own: Sequence[Element], sentences: Sequence[Read]) -> Iterator[ElementFinding]:
        """The best of an element's examples counts."""
        for element in own:
            examples, best = self.bleem.base.read(element.examples), []
            for read in sentences:
                entailment = self.bleem.aligned([read.states], examples)
                hits = _hits(read, [element] * len(examples), entailment, self.bleem.config.open_threshold)
                best += sorted(hits, key=lambda hit: -hit.probability)[:1]
            best.sort(key=lambda hit: -hit.probability)
            yield ElementFinding(element.id, element.name, tuple(best[:SHOWN]), own=True)


def _may_show(group: str, read: Read) -> bool:
    """A list of exhibits proves nothing by itself, and a quoted article says nothing of this case."""
    part, text = read.section.part, read.span.text
    if group != SENTENCING:
        return part not in (Part.PARTIES, Part.EVIDENCE)
    return part not in (Part.EVIDENCE, Part.ORDER) and not quotes_the_law(text)


def _hits(read: Read, candidates: Sequence[Element], entailment: Entailment, threshold: float) -> Iterator[ElementHit]:
    for place, probability in enumerate(entailment.logits[0].sigmoid().tolist()):
        element = candidates[place]
        # A court names a circumstance by its term of art. With the term a weaker belief will do, and without it none.
        term = stances.WORDS.get(element.id)
        if (probability >= threshold / 2 and re.search(term, read.span.text)) if term else probability >= threshold:
            attention = tuple(round(weight, 3) for weight in entailment.attention[0, place].tolist())
            yield ElementHit(element.id, element.name, read.span, read.section, round(probability, 3), attention)


def _judged(analysis: Analysis, hit: ElementHit) -> ElementHit:
    found = mention(analysis, hit.element, hit.span, hit.section)
    return replace(hit, stance=found.stance, defendants=found.defendants)


def _ranked(hits: Sequence[ElementHit]) -> tuple[ElementHit, ...]:
    """This court before the one below, its reasons before its facts, and its last word before an earlier one."""

    def weight(hit: ElementHit) -> tuple[bool, bool, int, float]:
        part = COURTS_OWN.index(hit.section.part) if hit.section.part in COURTS_OWN else len(COURTS_OWN)
        if hit.element not in stances.WORDS:
            return part == len(COURTS_OWN), hit.section.lower, 0, -hit.probability
        return not hit.decided, hit.section.lower, 2 * part + (not has_its_term(hit.element, hit.span)), -hit.span.start

    ranked = sorted(hits, key=weight)
    settling = {hit.defendants: hit for hit in reversed(ranked)}.values()
    return tuple(hit for place, hit in enumerate(ranked) if place < SHOWN or hit in settling)
