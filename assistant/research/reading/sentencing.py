"""A sentencing circumstance as yes or no, and the sum at stake."""

import re

from assistant.domain.judgment import Part
from assistant.domain.table import Cell
from assistant.judgment import totals
from assistant.judgment.circumstances import Mention, Ruling, circumstance
from assistant.judgment.itemised import itemised
from assistant.research.reading.papers import MOST_PASSAGES, Paper

_SEVERAL = re.compile("[二两三四五六七八九各众]名?被告人|被告人[^，。；、]{1,4}[、和与](?:被告人)?.某|被告人[B-Z]")


def at_stake(paper: Paper) -> Cell:
    if not paper.criminal:
        return Cell(None, "非刑事案件，请改问“判决金额”或“诉请金额”")
    stake = totals.stake(paper.analysis, paper.case.charges)
    added = itemised(paper.analysis) if stake.addable else None
    counted = (stake.settled,) if stake.settled else added.parts if added else ()
    shown = counted or stake.candidates
    passages = tuple(
        paper.passage(sentence, *(told.span for told in shown))
        for sentence in dict.fromkeys(told.sentence for told in shown)
    )
    if not counted:
        return Cell(None, stake.reason, passages)
    notes = [*(added.notes if added else [stake.reason]), "多名被告人，为全案金额" * _several(paper)]
    return paper.qualified(Cell(float(sum(told.yuan for told in counted)), "；".join(filter(None, notes)), passages))


def taken_by(offence: str, paper: Paper) -> Cell:
    """A fraud has no 受贿金额."""
    charges = paper.judgment.charges or paper.case.charges
    if paper.criminal and not any(offence in charge for charge in charges):
        return Cell(None, f"未见以{offence}定罪")
    return at_stake(paper)


def ruling(element: str, paper: Paper) -> Cell:
    if not paper.criminal:
        return Cell(None, "非刑事案件")
    found = circumstance(paper.analysis, element)
    mentions = found.mentions[-MOST_PASSAGES:]
    passages = tuple(paper.passage(one.sentence, one.word) for one in mentions)
    if found.ruling is Ruling.UNMENTIONED:
        return Cell(False, "未提及") if paper.whole else Cell(None, "节选未提及，不能据此认为没有")
    if found.ruling is Ruling.OPEN:
        return Cell(None, "文中提到，未见法院明确认定", passages)
    if paper.case.guiding:
        return Cell(None, "指导性案例兼述各审级和一般规则，请看出处", passages)
    if found.ruling is Ruling.DIFFERS or (not paper.judgment.final_outcome.defendants and _several(paper)):
        return Cell(None, "多名被告人，情节不一或未逐一认定", passages)
    if found.ruling is Ruling.ABSORBED:
        return paper.qualified(Cell(False, "已认定自首，不另认定坦白", passages))
    partly = any(re.search("部分|其中\\d", _clause(one)) for one in mentions)
    return paper.qualified(Cell(found.ruling is Ruling.AFFIRMED, "仅涉及部分" * partly, passages))


def in_so_many_words(element: str, word: str, paper: Paper) -> Cell:
    """One element covers 认罪 and 悔罪, and another 初犯 and 偶犯. A court may find one without the other."""
    cell, letters = ruling(element, paper), "初次犯罪|初犯" if word == "初犯" else word
    own = (one.text[slice(*place)] for one in cell.passages for place in one.marked)
    said = any(re.search(letters, text) for text in (own if cell.value is False else (p.text for p in cell.passages)))
    return (
        cell
        if said or cell.value is None or not cell.passages
        else Cell(None, "只见相近的情节，请看出处", cell.passages)
    )


def admitted(paper: Paper) -> Cell:
    """认罪认罚 is 认罪 too."""
    plea, cell = ruling("plea", paper), in_so_many_words("remorse", "认罪", paper)
    if plea.value:
        return plea
    return Cell(None, "文中提到认罪认罚，请看出处", plea.passages) if plea.passages and not cell.passages else cell


def truthful(paper: Paper) -> Cell:
    """如实供述 is there in a surrender too, where 坦白 is not."""
    surrender = ruling("surrender", paper)
    return (
        paper.qualified(Cell(True, "已认定自首", surrender.passages))
        if surrender.value
        else ruling("confession", paper)
    )


def convicted_before(paper: Paper) -> Cell:
    """An administrative penalty is 劣迹, and not 前科."""
    cell = ruling("record", paper)
    if cell.value and not any(re.search("前科|累犯|[判获]过?刑|判处|罪|刑事处罚", one.text) for one in cell.passages):
        return Cell(None, "只见行政处罚等劣迹", cell.passages)
    return cell


def _clause(mention: Mention) -> str:
    text, place = mention.sentence.text, mention.word.start - mention.sentence.start
    return text[:place].rpartition("，")[2] + text[place:].partition("，")[0]


def _several(paper: Paper) -> bool:
    if rows := paper.judgment.final_outcome.defendants:
        return len(rows) > 1
    text = paper.judgment.text
    listed = any(re.match("【被告】\\s*.*[、，]", span.text) for span in paper.judgment.spans(Part.PARTIES))
    return listed or bool(_SEVERAL.search(text)) or len(set(re.findall("被告人(.)某", text))) > 1
