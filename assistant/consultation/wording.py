"""An `Answer` in Chinese, from the templates in prompts/.

A template writes lines that each open with a mark, which the terminal and the page show in their own ways.
Text from a user or the library never opens a line, so it can never be taken for a mark.
"""

import operator
import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from enum import StrEnum
from functools import cache
from itertools import groupby

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from assistant.citations.penalties import clauses
from assistant.consultation import figures
from assistant.consultation.document import ASIDE
from assistant.domain.analysis import MOST_READ, Analysis
from assistant.domain.answer import MAX_MESSAGE, Answer, Kind, Prediction
from assistant.domain.calculation import Calculation
from assistant.domain.cases import Case, written_term
from assistant.domain.citation import Check
from assistant.domain.facts import Day, Duration
from assistant.domain.graph import Finding
from assistant.library.charges import charges
from assistant.settings import shipped
from assistant.text.places import PROVINCE
from assistant.text.sentences import sentences
from assistant.text.titles import article_name, issuerless_title, short_title

_PROVINCE = re.compile(f"南京|{PROVINCE}")
_PUBLISHING = re.compile("^[^。；，]{0,40}$|公布|会议通过|收悉|^此复")
_IN_A_TERMINAL = str.maketrans({figures.ON: "〖", figures.OFF: "〗", figures.LABEL: "/", figures.FIELD: " → "})


class Mark(StrEnum):
    ALERT = "!"
    LEAD = "="
    HEADING = "#"
    TEXT = ":"
    ITEM = "-"
    CHOICE = "?"
    """A reply that the user can send as it stands."""
    SOURCE = "@"
    QUOTE = ">"
    PASSAGE = "*"
    """The user's own text, with words highlighted."""
    BAR = "%"
    """One bar of a plot: its label, its count and its length in per cent."""
    LINK = "^"
    """One arrow of a picture: who, did what, to whom."""
    ROW = "&"
    """One row of a table. The first of a run is its heading."""
    SMALL = "~"
    FOLD = "+"
    """Opens to the FOLDED lines below it."""
    FOLDED = "|"
    TERMINAL = "$"
    """Shown in the terminal only, where nothing folds."""


@dataclass(frozen=True)
class Line:
    mark: Mark
    text: str


def compose(answer: Answer) -> list[Line]:
    return rendered("answer.j2", answer=answer, limit=MAX_MESSAGE, aside=ASIDE)


def compose_analysis(analysis: Analysis, *, exported: bool = False) -> list[Line]:
    return rendered("analysis.j2", analysis=analysis, exported=exported)


def compose_check(check: Check) -> list[Line]:
    return rendered("check.j2", check=check)


def compose_prediction(prediction: Prediction) -> list[Line]:
    return rendered("prediction.j2", prediction=prediction)


def compose_case(case: Case) -> list[Line]:
    return rendered("case.j2", case=case)


def compose_node(finding: Finding, day: date, current_until: date | None, *, linked: bool) -> list[Line]:
    return rendered("node.j2", finding=finding, answer=Answer(Kind.KNOWLEDGE, day, current_until), linked=linked)


def compose_calculation(calculation: Calculation) -> list[Line]:
    return rendered("calculation.j2", calculation=calculation)


def as_text(lines: list[Line], *, unfolded: bool = False) -> str:
    shapes = {
        Mark.ALERT: "【紧急】{}",
        Mark.HEADING: "\n【{}】",
        Mark.ITEM: "· {}",
        Mark.CHOICE: "　{}",
        Mark.FOLD: "· {}",
        Mark.QUOTE: "　│ {}",
        Mark.FOLDED: "　│ {}",
        Mark.LINK: "　{}",
        Mark.TERMINAL: "　{}",
    }

    def shown(line: Line) -> str:
        if line.mark is Mark.BAR:
            label, count, length = line.text.split()
            width = len(label) + sum(not character.isascii() for character in label)
            return f"　{label}{' ' * (14 - width)}{'█' * -(-int(length) // 5)} {count}件"
        if line.mark is Mark.ROW:
            return f"　{line.text.replace(figures.FIELD, ' ｜ ')}"
        text = re.sub(f"{figures.FAINT}(.*?){figures.OFF}", r"\1", line.text).translate(_IN_A_TERMINAL)
        return shapes.get(line.mark, "{}").format(text)

    return "\n".join(shown(line) for line in lines if unfolded or line.mark is not Mark.FOLDED).strip()


def rendered(template: str, **values: object) -> list[Line]:
    written = (line.strip() for line in _environment().get_template(template).render(values).split("\n"))
    return [Line(Mark(line[0]), line[1:].strip()) for line in written if line]


@cache
def _environment() -> Environment:
    environment = Environment(loader=FileSystemLoader(shipped("prompts")), undefined=StrictUndefined)
    environment.filters |= {
        "article": article_name,
        "short": short_title,
        "issuerless": issuerless_title,
        "day": _day,
        "duration": _duration,
        "yuan": lambda amount: f"{Decimal(amount).normalize():,f}元",
        "marked": lambda text, mark: "\n".join(f"{mark} {line}" for line in text.splitlines() if line.strip()),
        "excerpt": _excerpt,
        "percent": lambda share: f"{min(share, 0.99):.0%}",
        "charge": lambda name: charges()[name],
        "term": written_term,
        "bars": figures.bars,
        "highlighted": figures.highlighted,
        "within": figures.within,
        "in_context": figures.in_context,
        "labelled": figures.labelled,
        "shaded": figures.shaded,
        "link": lambda parts: figures.FIELD.join(_excerpt(part, 40) for part in parts),
        "cells": lambda parts: figures.FIELD.join(_excerpt(str(part), 600) or "—" for part in parts),
        "sentences": lambda span: sentences(span.text, span.start),
        "months": _months,
        "grouped": _grouped,
        "penalty": lambda finding: clauses(finding.article.ref, finding.entry.text)[0].penalty,
    }
    environment.globals["most_read"] = MOST_READ
    environment.tests |= {
        "publishing": lambda line: bool(_PUBLISHING.search(line)),
        "holds": operator.contains,
        "naming_a_province": lambda text: bool(_PROVINCE.search(text)),
    }
    return environment


def _grouped(items: Iterable[object], path: str) -> list[list[object]]:
    """Jinja's groupby would sort them."""
    return [list(run) for _, run in groupby(items, operator.attrgetter(path))]


def _day(day: date | Day) -> str:
    return _with_units((day.year, "年"), (day.month, "月"), (day.day, "日"))


def _duration(duration: Duration) -> str:
    return _with_units((duration.months // 12, "年"), (duration.months % 12, "个月"), (duration.days, "天"))


def _months(months: float) -> str:
    return written_term(int(months)) + _with_units((round(months % 1 * 30), "天"))


def _with_units(*parts: tuple[int | None, str]) -> str:
    return "".join(f"{value}{unit}" for value, unit in parts if value)


def _excerpt(text: str, length: int) -> str:
    line = " ".join(text.split())
    return line if len(line) <= length else f"{line[:length]}……"
