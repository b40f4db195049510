"""The sentence finally passed, where one defendant was sentenced."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from assistant.domain.judgment import Part, Penalty
from assistant.domain.table import Cell, Passage
from assistant.judgment.penalties import PRINCIPAL, penalty
from assistant.research.reading.header import accused
from assistant.research.reading.papers import MOST_PASSAGES, Paper, found

_TERMS = ("有期徒刑", "拘役", "管制")
_FOR_LIFE = ("无期徒刑", "死刑", "死刑缓期执行")
_TERM = f"(?:{PRINCIPAL})[^，。；（]*"
_PROBATION = "缓刑[^，。；（]*"


@dataclass(frozen=True)
class _Passed:
    penalty: Penalty
    wording: str
    """All that was ordered, to tell what was not passed from what could not be read. Empty for a summary."""
    note: str = ""


_Reader = Callable[[_Passed], tuple[float | bool | str | None, str]]


def kind(paper: Paper) -> Cell:
    def read(passed: _Passed) -> tuple[str | None, str]:
        alone = passed.penalty.fine and "单处" in passed.wording
        name = passed.penalty.kind or ("单处罚金" if alone else None)
        return name, "" if name else "未载明刑种"

    return _cell(paper, read, PRINCIPAL)


def months(paper: Paper) -> Cell:
    def read(passed: _Passed) -> tuple[float | None, str]:
        name, length = passed.penalty.kind, passed.penalty.months
        if not length:
            alone = "单处罚金" if "单处" in passed.wording else "未能读出刑期"
            return None, name if name and name not in _TERMS else alone
        kind = {None: "未载明刑种", "有期徒刑": ""}.get(name, name)
        return length, "；".join(filter(None, [kind, "宣告缓刑" * bool(passed.penalty.probation_months)]))

    return _cell(paper, read, _TERM)


def suspended(paper: Paper) -> Cell:
    return _cell(paper, _suspended, f"{_PROBATION}|{_TERM}")


def probation(paper: Paper) -> Cell:
    def read(passed: _Passed) -> tuple[float | None, str]:
        value, note = _suspended(passed)
        return passed.penalty.probation_months, "未宣告缓刑" if value is False else note

    return _cell(paper, read, _PROBATION)


def fine(paper: Paper) -> Cell:
    def read(passed: _Passed) -> tuple[float | None, str]:
        if passed.penalty.fine:
            return float(passed.penalty.fine), ""
        if any("没收" in other for other in passed.penalty.others):
            return None, "没收财产"
        if passed.penalty.kind in (*_TERMS, *_FOR_LIFE) and passed.wording and "罚金" not in passed.wording:
            return 0, "未判处罚金"
        return None, _unpunished(passed) or ("未能读出罚金" if passed.wording else "来源未载明")

    return _cell(paper, read, "罚金[^。；（元]{0,16}元")


def _suspended(passed: _Passed) -> tuple[bool | None, str]:
    if passed.penalty.probation_months:
        return True, ""
    if passed.penalty.kind in _FOR_LIFE:
        return False, passed.penalty.kind
    standing = re.sub("撤销[^。；]*|（[^（）]*）", "", passed.wording)
    if passed.penalty.kind in _TERMS and passed.wording and not re.search("缓[刑期]", standing):
        return False, ""
    return None, _unpunished(passed) or ("未能读出" if passed.wording else "来源未载明")


def _unpunished(passed: _Passed) -> str:
    name = passed.penalty.kind or "单处罚金" * ("单处" in passed.wording)
    return "" if name in (*_TERMS, *_FOR_LIFE) else name


def _cell(paper: Paper, read: _Reader, words: str) -> Cell:
    if not paper.criminal:
        return Cell(None, "非刑事案件")
    judgment = paper.judgment
    rows = judgment.final_outcome.defendants
    spans = [row.span for row in rows] or judgment.spans(Part.ORDER)
    passages: tuple[Passage, ...] = tuple(
        paper.passage(span, *(found(match, span) for match in re.finditer(words, span.text)))
        for span in list(dict.fromkeys(spans))[:MOST_PASSAGES]
    )
    if len(rows) > 1 or len(accused(paper)) > 1:
        return Cell(None, "多名被告人", passages)
    if rows:
        wording = "".join(span.text for span in judgment.spans(Part.ORDER, lower=None))
        passed = _Passed(rows[0].penalty, wording, "数罪并罚" * (len(rows[0].counts) > 1))
    elif summary := _summarised(paper):
        passed = _Passed(summary, "", "据来源标注")
    else:
        return Cell(None, "未能读出单一被告人的刑罚" if passages else "未载明", passages)
    value, note = read(passed)
    return Cell(value, "；".join(filter(None, [note, passed.note * (value is not None)])), passages)


def _summarised(paper: Paper) -> Penalty | None:
    """The source's own label. A guiding case's is its holding, and a whole judgment's has been read already."""
    outcome = paper.case.outcome or ""
    if paper.whole or paper.case.guiding or re.search("撤销|并罚|决定执行|分别|[二两三各]名?被告", outcome):
        return None
    if outcome.startswith("刑期"):
        return Penalty(months=penalty(outcome.replace("刑期", "有期徒刑")).months)
    return penalty(outcome) if len(re.findall(PRINCIPAL, outcome)) == 1 else None
