"""A row for each case. The models' code is imported only when a question needs it."""

import logging
from collections.abc import Iterable, Sequence
from datetime import date
from typing import TYPE_CHECKING

from assistant.domain.cases import Case
from assistant.domain.table import Cell, Row, Table
from assistant.research.reading.columns import Question
from assistant.research.reading.papers import Paper, paper

if TYPE_CHECKING:
    from assistant.judgment.models import Models

_FAILED = Cell(None, "读取出错，请看原文")
_log = logging.getLogger(__name__)


def read_row(case: Case, questions: Sequence[Question], models: "Models | None", today: date) -> Row:
    """One odd case must not cost the user the other hundreds, so a fault becomes a missing value that says so."""
    try:
        read = paper(case, today)
    except Exception as error:  # Its message could quote the judgment.
        _log.warning("案例 %s 读取出错（%s）", case.id, type(error).__name__)
        return Row(case.id, case.label, (_FAILED,) * len(questions))
    return Row(case.id, case.label, tuple(_cell(read, question, models) for question in questions))


def tabulated(questions: Sequence[Question], rows: Iterable[Row]) -> Table:
    return Table(tuple(question.column for question in questions), tuple(rows))


def _cell(read: Paper, question: Question, models: "Models | None") -> Cell:
    try:
        return question.rule.read(read) if question.rule else _by_model(read, question, models)
    except Exception as error:
        _log.warning("案例 %s 有一格读取出错（%s）", read.case.id, type(error).__name__)
        return _FAILED


def _by_model(read: Paper, question: Question, models: "Models | None") -> Cell:
    if not models:
        return Cell(None, "此列需要模型，模型未加载")
    from assistant.research.reading import modelled

    if question.element:
        return modelled.shown(read, question.element, question.group, models)
    return modelled.answered(read, question.column, models)
