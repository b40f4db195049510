"""What a judgment says of itself, or else what its source says of it."""

import re
from datetime import date

from assistant.domain.collections import Review
from assistant.domain.judgment import Instance, Part, Party, Stated
from assistant.domain.table import Cell
from assistant.judgment.review import review
from assistant.research.reading.papers import Paper, found
from assistant.text.courts import level_of, province_of

_INSTANCES = {Instance.FIRST: "一审", Instance.APPEAL: "二审", Instance.RETRIAL: "再审"}
_ABSENT = re.compile("被告(?:(?!原告|第三人|证人)[^。；]){0,60}?(?:未[能按时]*|拒不|没有)[到出]庭")
_PRESENT = re.compile("被告(?:(?!传唤|公告|[未不])[^。；，]){0,80}?(?<![未不])[到出]庭")
_LAWYER = re.compile("律师(?!费)")


def number(paper: Paper) -> Cell:
    return _stated(paper, paper.judgment.case_number, paper.case.number)


def court(paper: Paper) -> Cell:
    if paper.case.guiding:
        return Cell(None, f"指导性案例由{paper.case.court}发布，审理法院见原文")
    return _stated(paper, paper.judgment.court, paper.case.court)


def province(paper: Paper) -> Cell:
    named, numbered = court(paper), number(paper).value
    name = province_of(str(named.value or ""), str(numbered or ""))
    return Cell(name, "" if name else "不能从法院名称和案号看出", named.passages)


def level(paper: Paper) -> Cell:
    named = court(paper)
    name = level_of(str(named.value)) if named.value else None
    return Cell(name, "" if name else "不能从法院名称看出", named.passages)


def day(paper: Paper) -> Cell:
    if paper.case.guiding:
        return Cell(None, "指导性案例只载发布日期")
    signed = paper.judgment.day
    given = paper.case.day.isoformat() if paper.case.day else None
    return _stated(paper, Stated(signed.value.isoformat(), signed.span) if signed else None, given)


def year(paper: Paper) -> Cell:
    """Of the judgment. The year in the case number is that of filing."""
    dated = day(paper)
    return Cell(date.fromisoformat(str(dated.value)).year, dated.note, dated.passages) if dated.value else dated


def instance(paper: Paper) -> Cell:
    if stated := paper.judgment.instance if paper.whole or paper.judgment.case_number else None:
        return Cell(_INSTANCES[stated], "", number(paper).passages)
    code = re.search("[刑民行]一?([初终再])", paper.case.number or "")
    return Cell({"初": "一审", "终": "二审", "再": "再审"}[code[1]], "据案号") if code else Cell(None, "未载明")


def cause(paper: Paper) -> Cell:
    if paper.criminal and (convicted := charges(paper)).value:
        return convicted
    if paper.case.guiding:
        return Cell(None, "指导性案例只载关键词")
    return _stated(paper, paper.judgment.cause, paper.case.cause)


def charges(paper: Paper) -> Cell:
    rows = paper.judgment.final_outcome.defendants
    if not paper.criminal:
        return Cell(None, "非刑事案件")
    if rows and all(row.penalty.kind == "无罪" for row in rows):
        return Cell(None, "无罪", paper.passages(row.span for row in rows))
    if named := paper.judgment.charges:
        return Cell("、".join(named), "", paper.passages(count.span for row in rows for count in row.counts))
    return _stated(paper, None, "、".join(paper.case.charges))


def accused(paper: Paper) -> list[Party]:
    return _holding(paper, "被告")


def plaintiffs(paper: Paper) -> Cell:
    return _names(paper, _holding(paper, "原告"))


def defendants(paper: Paper) -> Cell:
    return _names(paper, accused(paper))


def headcount(paper: Paper) -> Cell:
    listed, rows = accused(paper), paper.judgment.final_outcome.defendants
    if len(rows) > len(listed) and paper.whole:
        return Cell(len(rows), "据判决主文", paper.passages(row.span for row in rows))
    named = _names(paper, listed)
    return Cell(len(listed), "", named.passages) if listed else named


def represented(paper: Paper) -> Cell:
    """By a defender in a criminal case, and by a lawyer on either side in any other."""
    lists = paper.judgment.spans(Part.PARTIES)
    named = re.compile("辩护人") if paper.criminal else _LAWYER
    if marks := [found(match, span) for span in lists for match in named.finditer(span.text)]:
        return Cell(True, "", (paper.around(marks[0]),))
    elsewhere = re.search("辩护人" if paper.criminal else "代理人[^。]{0,40}律师(?!费)|代理律师", paper.judgment.text)
    agent = not paper.criminal and any(re.search("委托(?:诉讼)?代理人：?[^，。]*。", span.text) for span in lists)
    if paper.whole and lists and not (elsewhere or agent):
        return Cell(False, "当事人栏未列", paper.passages(lists))
    return Cell(None, "不能从当事人栏看出", paper.passages(lists))


def attended(paper: Paper) -> Cell:
    """With several defendants, only where none was absent."""
    absences = [found(m, s.span) for s in paper.judgment.sections if not s.lower for m in _ABSENT.finditer(s.span.text)]
    present = [found(m, span) for span in paper.judgment.spans(Part.PROCEEDINGS) for m in _PRESENT.finditer(span.text)]
    if bool(absences) == bool(present):
        return Cell(
            None, "部分被告未到庭" if absences else "未写明", tuple(map(paper.around, [*absences, *present][:3]))
        )
    return Cell(bool(present), "", (paper.around((present or absences)[0]),))


def issues(paper: Paper) -> Cell:
    named = [issue.span for issue in paper.judgment.issues if issue.stated]
    if not named:
        return Cell(None, "法院未归纳争议焦点", paper.passages(issue.span for issue in paper.judgment.issues))
    return Cell("；".join(span.text.strip("\n。；") for span in named), "", paper.passages(named))


def result(paper: Paper) -> Cell:
    judgment = paper.judgment
    if orders := judgment.spans(Part.ORDER):
        text = "\n".join(re.sub("^【.*?】", "", span.text).strip() for span in orders)
        return Cell(text, "", paper.passages(orders))
    return _stated(paper, None, None if paper.case.guiding else paper.case.outcome)


def varied(paper: Paper) -> Cell:
    judgment = paper.judgment
    if not paper.parsed or judgment.instance not in (Instance.APPEAL, Instance.RETRIAL):
        return Cell(None, "一审案件" if instance(paper).value == "一审" else "不能从节选看出")
    orders = judgment.spans(Part.ORDER)
    text, passages = "".join(span.text for span in orders), paper.passages(orders)
    if re.search("发回|指令[^。]{0,40}审理", text):
        return Cell(None, "发回重审或指令审理", passages)
    if (found := review(judgment)) is Review.UNKNOWN:
        return Cell(None, "主文未维持也未改判", passages)
    return Cell(found is Review.CHANGED, "", passages)


def _stated(paper: Paper, stated: Stated[str] | None, given: str | None) -> Cell:
    if stated:
        return Cell(stated.value, "", (paper.around(stated.span),))
    return Cell(given, "据来源标注") if given else Cell(None, "未载明")


def _holding(paper: Paper, role: str) -> list[Party]:
    """By their role at first instance. One who is only sued for damages in a criminal case is not accused."""
    roles = (
        (party, party.role if re.search("[原被]告", party.role) else party.earlier_role or "")
        for party in paper.judgment.parties
        if not party.represents
    )
    wanted = f"(?:原审|原?一审)?{role}" + ("(?:人|单位)" if paper.criminal and role == "被告" else "")
    held = (party for party, own in roles if re.match(wanted, own) or (role == "原告" and "诉讼原告" in own))
    return list({party.name: party for party in held}.values())


def _names(paper: Paper, parties: list[Party]) -> Cell:
    if not parties:
        return Cell(None, "当事人栏未列", paper.passages(paper.judgment.spans(Part.PARTIES)))
    return Cell("、".join(party.name for party in parties), "", tuple(paper.around(p.span) for p in parties[:6]))
