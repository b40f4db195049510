"""Adds to a finished answer: articles found through the model's restatement, and its paragraph if that passes."""

import logging
import re
import threading
import time
from dataclasses import dataclass, field, replace

from assistant.citations.check import Checker
from assistant.citations.titles import Titles
from assistant.consultation.consultant import Reader
from assistant.consultation.grounds import PLAUSIBLE, LibraryFinder
from assistant.consultation.intent import is_chinese
from assistant.consultation.narration.endpoint import complete
from assistant.consultation.narration.vetting import Material, faults
from assistant.consultation.wording import Mark, as_text, compose
from assistant.domain.answer import Answer, Kind, Narration
from assistant.domain.errors import LanguageModelError
from assistant.domain.facts import Facts
from assistant.settings import LanguageModel, shipped
from assistant.text.masking import mask_details
from assistant.text.plain import plain

log = logging.getLogger(__name__)
AT_ONCE, LONGEST_RESTATEMENT, ADDED = 4, 120, 2


@dataclass(frozen=True)
class Narrator:
    model: LanguageModel
    reader: Reader
    finder: LibraryFinder
    titles: Titles
    _places: threading.Semaphore = field(default_factory=lambda: threading.Semaphore(AT_ONCE))

    @staticmethod
    def takes(answer: Answer) -> bool:
        """An emergency, a look-up and a judgment are never sent."""
        return answer.kind in (Kind.GUIDED, Kind.CRIMINAL, Kind.GENERAL, Kind.UNSURE) and not answer.emergency

    def narrated(self, answer: Answer, story: str) -> Answer:
        """On any failure, the answer as it came with a line that says why."""
        narration = Narration(self.model.name, self.model.host)
        if not self._places.acquire(blocking=False):
            return replace(answer, narration=replace(narration, failure="正忙"))
        try:
            deadline, question = time.monotonic() + self.model.timeout, mask_details(story)
            widened = self._widened(answer, question, self._asked("restate", question, deadline))
            text = self._worded(widened, question, deadline) if _is_settled(widened) else None
            return replace(widened, narration=replace(narration, text=text, searched=widened != answer))
        except LanguageModelError as error:
            log.warning("语言模型%s，改用模板回答。", error)
            return replace(answer, narration=replace(narration, failure=str(error)))
        finally:
            self._places.release()

    def _asked(self, prompt: str, message: str, deadline: float) -> str:
        instructions = shipped("prompts", "model", f"{prompt}.txt").read_text("utf-8")
        return _cleaned(complete(self.model, instructions, message, deadline - time.monotonic()))

    def _widened(self, answer: Answer, question: str, restated: str) -> Answer:
        """The restatement reaches statute search alone, so it cannot change a guide, a charge or a sum."""
        if not is_chinese(restated) or len(restated) > LONGEST_RESTATEMENT:
            return answer
        (query,), grounds = self.reader.queries([f"{restated} {question}"]), answer.grounds
        found = self.finder.search(query, answer.as_of)
        if not found.sure:
            return answer
        if answer.kind is Kind.UNSURE or (answer.kind is Kind.GENERAL and grounds.tentative):
            grounds = self.finder.general(query, found, answer.topic, (), answer.as_of, 0)
            # How often search is right was measured on people's own words.
            return replace(answer, kind=Kind.GENERAL, grounds=replace(grounds, tentative=True))
        shown = {article.ref.whole for article in answer.articles}
        refs = [ref for ref, belief in found.beliefs.items() if belief >= PLAUSIBLE and ref.whole not in shown]
        added = self.finder.held(refs[:ADDED], answer.as_of) if answer.kind is not Kind.CRIMINAL else ()
        return replace(answer, grounds=replace(grounds, see_also=(*grounds.see_also, *added)))

    def _worded(self, answer: Answer, question: str, deadline: float) -> str:
        material = material_of(answer, question, self.titles)
        text = self._asked("word", f"【材料】\n{material.text}\n\n【问题】\n{question}", deadline)
        citations = Checker(self.finder.statutes, self.titles, answer.as_of, answer.as_of).citations(text)
        if fault := next(faults(text, citations, material), None):
            raise LanguageModelError(fault)
        return text


def material_of(answer: Answer, question: str, titles: Titles) -> Material:
    """No case is in it, since one may be the owner's."""
    bare = replace(
        answer,
        facts=Facts(),
        knowledge=None,
        grounds=replace(answer.grounds, cases=(), see_also=()),
        sentence=answer.sentence and replace(answer.sentence, sample=None),
    )
    text = as_text([line for line in compose(bare) if line.mark is not Mark.PASSAGE])
    return Material(mask_details(text), bare.articles, answer.calculations, titles, question)


def _cleaned(reply: str) -> str:
    lines = (plain(re.sub(r"^\s*(?:[#>]+|[-*•]\s)|\*\*|`", "", line)) for line in reply.splitlines())
    return "\n".join(filter(None, lines))


def _is_settled(answer: Answer) -> bool:
    """Fluent prose would make a doubtful answer sound sure."""
    doubtful = answer.grounds.tentative or answer.offered or (answer.verdict and not answer.verdict.asserted)
    return bool(answer.grounds.quoted) and not doubtful
