"""Completes a judgment's outline with the library and the models, and answers questions about it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from assistant.citations.check import Checker
from assistant.citations.titles import Titles
from assistant.consultation.comparison import Comparer
from assistant.domain.analysis import Analysis, Reply
from assistant.domain.citation import Check
from assistant.domain.errors import LibraryError
from assistant.judgment import questions
from assistant.judgment.models import Models
from assistant.library.elements import Element
from assistant.library.statutes.documents import notes
from assistant.library.statutes.store import Statutes
from assistant.service.documents import checked


@dataclass(frozen=True)
class Analyst:
    statutes: Statutes | None
    """None where no library is installed."""
    titles: Titles
    models: Models | None
    """None where their base cannot be downloaded."""
    comparer: Comparer

    def completed(self, analysis: Analysis, own: Sequence[Element] = ()) -> Analysis:
        judgment, today = analysis.judgment, analysis.as_of
        if self.statutes:
            day = judgment.day.value if judgment.day else today
            citations = Checker(self.statutes, self.titles, day, today).citations(judgment.text)
            check = Check(judgment.text, day, bool(judgment.day), citations, notes()["current_until"])
            analysis = replace(analysis, check=check)
        if self.models:
            analysis = self.models.applied(analysis, own)
        return replace(self.comparer.compared(analysis), complete=True, degraded=not self.models)

    def reply(self, analysis: Analysis, question: str) -> Reply:
        return questions.reply(analysis, question, self.models)

    def check(self, text: str, as_of: date | None, today: date) -> Check:
        if not self.statutes:
            raise LibraryError("法律库尚未安装，无法核对引用。联网后运行 mingfa library build 即可安装。")
        return checked(self.statutes, self.titles, text, as_of, today)
