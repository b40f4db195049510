"""Figures that decide a tier: blood alcohol, the weight of drugs, an injury's grade and a rate of interest."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from assistant.domain.facts import Span
from assistant.domain.judgment import Part
from assistant.domain.table import Cell
from assistant.judgment.passages import courts_words
from assistant.research.reading.papers import MOST_PASSAGES, Paper, found

_FIGURE = r"(?<![\d.，,．])(?P<figure>\d+(?:\.\d+)?)"
_ALCOHOL = re.compile(rf"(?i){_FIGURE}(?:±[\d.]+）?)?(?:mg|毫克)[/／∕每](?P<per>100|一?百)?(?:ml|毫升)")
_WEIGHT = re.compile(rf"{_FIGURE}余?(?P<unit>千克|公斤|克|g(?![a-zA-Z]))")
_GRADE = re.compile("(?P<kind>[轻重]伤)（?(?P<step>[一二]级)?|(?P<level>[一二]级)(?P<of>[轻重]伤)|轻微伤")
_RATE = re.compile(rf"(?P<per>[年月])(?:利率|息)为?按?{_FIGURE}(?P<unit>[%％‰])")
_DRUGS = {
    "甲基苯丙胺": "甲基苯丙胺|冰毒|麻[古果]",
    "海洛因": "海洛因",
    "氯胺酮": "氯胺酮|K粉",
    "其他": "大麻|鸦片|可待因|卡西酮",
}


@dataclass(frozen=True)
class _Said:
    match: re.Match[str]
    sentence: Span

    @property
    def before(self) -> str:
        return self.sentence.text[: self.match.start()]

    @property
    def after(self) -> str:
        return self.sentence.text[self.match.end() :]


def alcohol(paper: Paper) -> Cell:
    """In mg/100ml. The blood test decides, and not the breath test."""
    said = list(_said(paper, _ALCOHOL))
    blood = [(Decimal(one.match["figure"]) * (1 if one.match["per"] else 100), one) for one in said if _of_blood(one)]
    if len({value for value, _ in blood}) != 1 or not 0 < blood[0][0] < 700:
        return _cell(paper, None, "有多个数值或不是血检结果" if said else "未载明", said)
    return _cell(paper, float(blood[0][0]), "", [blood[0][1]])


def _of_blood(said: _Said) -> bool:
    """As against the legal limit, a breath test or a victim's reading."""
    limit = re.search("(?:超过|达到|大于|高于|标准|临界值?|[≥>])[^，。]{0,8}$", said.before)
    threshold = said.after.startswith(("以上", "以下")) or (limit and said.match["figure"] in ("20", "80", "0.8"))
    breath = re.search("呼[气吸]|吹气", re.split("抽|鉴定|血样|静脉血", said.before)[-1])
    return "血" in said.before and not (threshold or breath or re.search("(?:被害|同车|乘车)人", said.before))


def grams(paper: Paper) -> Cell:
    """Weights of different drugs are not added: each has tiers of its own."""
    charges = "".join(paper.judgment.charges or paper.case.charges)
    if "毒品" not in charges:
        return Cell(None, "非毒品数量犯罪")
    said = [
        one
        for one in _said(paper, _WEIGHT)
        if not (one.before.endswith("不满") or one.after.startswith(("以上", "以下")))
    ]
    facts = "".join(span.text for span, _ in courts_words(paper.analysis))
    kinds = [name for name, words in _DRUGS.items() if re.search(words, facts)]
    if not said or len(kinds) > 1:
        return _cell(paper, None, "涉及多种毒品" if said else "未载明", said)
    told = [one for one in said if paper.analysis.finds(one.sentence)]
    reasoned = [one for one in said if one not in told and not re.search("辩|提出|其中", one.sentence.text)]
    whole = [one for one in reasoned if re.search("构成|本院认为", one.sentence.text)]
    # One weight among several sales is not the whole.
    single = told if len(told) == 1 and not re.search("[多两二三四五2-9]次|每[次包]", facts) else []
    settled = whole if whole and len({one.match[0] for one in reasoned}) == 1 else single
    if not settled or (settled is single and any(one.match[0] != single[0].match[0] for one in said)):
        return _cell(paper, None, "有多笔数量而法院未写明总数", said)
    match = settled[0].match
    weight = Decimal(match["figure"]) * (1 if match["unit"] in "克g" else 1000)
    rough = "余" in match[0] + settled[0].after[:1] or re.search("约[^，。]{0,2}$", settled[0].before)
    return _cell(
        paper, float(weight), "；".join([*(k for k in kinds if k != "其他"), *["约数"] * bool(rough)]), settled[:1]
    )


def injury(paper: Paper) -> Cell:
    """Every grade that the facts give. Where there are several, the passages say whose each is."""
    said = [
        one
        for one in _said(paper, _GRADE)
        if paper.analysis.finds(one.sentence) and not re.search("[不未](?:构成|达到?|属于?|[鉴评]定为)$", one.before)
    ]
    grades = {
        (one.match["kind"] or one.match["of"] or one.match[0]) + (one.match["step"] or one.match["level"] or "")
        for one in said
    }
    named = sorted(grade for grade in grades if not any(other != grade and grade in other for other in grades))
    died = any(re.search("死亡", span.text) for span, _ in courts_words(paper.analysis))
    if len(named) != 1 or died:
        return _cell(
            paper, None, "文中有死亡结果" if died else f"有多个伤情：{'、'.join(named)}" if named else "未载明", said
        )
    return _cell(paper, named[0], "", said)


def interest(paper: Paper) -> Cell:
    """A year's rate, as the order gives it. The agreed rate is often cut down."""
    said = [_Said(match, span) for span in paper.judgment.spans(Part.ORDER) for match in _RATE.finditer(span.text)]
    rates = {
        Decimal(one.match["figure"]) * (12 if one.match["per"] == "月" else 1) / (10 if one.match["unit"] == "‰" else 1)
        for one in said
    }
    floating = any(re.search("同期|报价利率|LPR|上浮|为限|不超过|万分之", one.sentence.text) for one in said)
    if len(rates) != 1 or floating:
        return _cell(paper, None, "利率分段或浮动" if said else "主文未载明固定利率", said)
    return _cell(paper, float(rates.pop()), "", said[:1])


def _said(paper: Paper, pattern: re.Pattern[str]) -> Iterator[_Said]:
    for sentence, section in courts_words(paper.analysis):
        if section.part is not Part.ORDER:
            yield from (_Said(match, sentence) for match in pattern.finditer(sentence.text))


def _cell(paper: Paper, value: float | str | None, note: str, said: list[_Said]) -> Cell:
    shown = list(dict.fromkeys(one.sentence for one in said))[:MOST_PASSAGES]
    marks = [found(one.match, one.sentence) for one in said]
    return paper.qualified(Cell(value, note, tuple(paper.passage(sentence, *marks) for sentence in shown)))
