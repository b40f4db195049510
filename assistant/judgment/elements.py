"""The legal elements of a judgment, by Bleem, and a lawyer's own."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import torch
from torch import Tensor

from assistant.domain.analysis import Analysis, ElementFinding, ElementHit, Stance
from assistant.domain.facts import Span
from assistant.domain.judgment import Judgment, Part, Procedure, Section
from assistant.judgment import stance as stances
from assistant.library.elements import SENTENCING, Element, elements
from assistant.networks.bleem import Bleem, Entailment

SHOWN = 6
"""Sentences kept for one element."""
_GROUPS = {
    "divorce": "离婚|婚姻|抚养|扶养|同居|探望|夫妻",
    "labour": "劳动|工伤|经济补偿|社会保险|竞业|人事争议|福利待遇|劳务派遣",
    "loan": "借[款贷]|贷款|追偿权|保证合同|债[权务]|信用卡",
}
_COURTS_OWN = (Part.REASONING, Part.FACTS, Part.ORDER, Part.PARTIES)
"""The weightiest first. A defendant's record is listed with the parties."""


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
    quoted = re.search("》第[^，。]{1,20}(?:规定|“)|^“", text) and not re.search("被告人|上诉人", text)
    return part not in (Part.EVIDENCE, Part.ORDER) and not quoted


def _hits(read: Read, candidates: Sequence[Element], entailment: Entailment, threshold: float) -> Iterator[ElementHit]:
    for place, probability in enumerate(entailment.logits[0].sigmoid().tolist()):
        element = candidates[place]
        # A court names a circumstance by its term of art. With the term a weaker belief will do, and without it none.
        term = stances.WORDS.get(element.id)
        if (probability >= threshold / 2 and re.search(term, read.span.text)) if term else probability >= threshold:
            attention = tuple(round(weight, 3) for weight in entailment.attention[0, place].tolist())
            yield ElementHit(element.id, element.name, read.span, read.section, round(probability, 3), attention)


def _judged(analysis: Analysis, hit: ElementHit) -> ElementHit:
    judgment = analysis.judgment
    text, section = judgment.text, hit.section
    place = stances.place_of(hit.element, hit.span.text)
    start, end = hit.span.start + place.start, hit.span.start + place.stop
    context = text[max(section.span.start, start - 400) : start]
    following = re.match(
        "[^。]*。?(?:\n?(?:经查|本院|对此|该|上述|故|因|但)[^。]*。)*", text[end : min(section.span.end, end + 600)]
    )
    stance = stances.stance(context.rpartition("。")[2], text[start:end], following[0] if following else "")
    unconcluded = hit.element in stances.CONCLUSIONS and not _has_its_term(hit)
    if section.part not in _COURTS_OWN and not analysis.finds(hit.span):
        stance = Stance.ARGUED
    elif unconcluded and stance is Stance.AFFIRMED:
        stance = Stance.MENTIONED
    names = [row.name for row in judgment.final_outcome.defendants]
    return replace(hit, stance=stance, defendants=stances.said_of(context, names))


def _has_its_term(hit: ElementHit) -> bool:
    return bool(re.search(stances.WORDS[hit.element].split("|")[0], hit.span.text))


def _ranked(hits: Sequence[ElementHit]) -> tuple[ElementHit, ...]:
    """This court before the one below, its reasons before its facts, and its last word before an earlier one."""

    def weight(hit: ElementHit) -> tuple[bool, bool, int, float]:
        part = _COURTS_OWN.index(hit.section.part) if hit.section.part in _COURTS_OWN else len(_COURTS_OWN)
        if hit.element not in stances.WORDS:
            return part == len(_COURTS_OWN), hit.section.lower, 0, -hit.probability
        return not hit.decided, hit.section.lower, 2 * part + (not _has_its_term(hit)), -hit.span.start

    ranked = sorted(hits, key=weight)
    settling = {hit.defendants: hit for hit in reversed(ranked)}.values()
    return tuple(hit for place, hit in enumerate(ranked) if place < SHOWN or hit in settling)
