"""The cells that need a model. Each reads only the sentences nearest to its question."""

import re
from collections.abc import Sequence

from assistant.domain.facts import Span
from assistant.domain.judgment import Part
from assistant.domain.table import Cell, Column, Measure
from assistant.extraction import asking
from assistant.extraction.reading import read
from assistant.judgment.elements import Read, group_of
from assistant.judgment.models import Models
from assistant.judgment.passages import courts_words, sentences_of
from assistant.judgment.questions import side_asked
from assistant.library.elements import Element, elements
from assistant.research.reading.papers import Paper
from assistant.text import quantities
from assistant.text.windows import matches

ROOM = 300
"""Characters read for one cell."""
SURE = 0.8
"""An analysis shows weaker answers, but there the user reads each one beside its passage."""
_BY_MODEL = "模型读取，请核对"
_OPENING = re.compile("(?:作案|案发|事发|犯罪)的?(?:时间|地点)")
_GENERIC = re.compile(f"是否|有无|商品|物品|{_OPENING.pattern}")
_OF_THE_DECISION = re.compile("判|法院|认定|支持|构成|适用|没收|责任|采[纳信]|责令|追缴|有效|无效")
_UNSURE = "模型没有把握，请看出处"
_NEGATION = re.compile("不(?!动产|足|和|当)|未(?!成年|果)|没有|无(?!果|异议|效)|驳回|难以")
_NOT_A_FINDING = re.compile("主张|辩称|诉称|要求|请求|是否|如果|若|》|规定")


def answered(paper: Paper, column: Column, models: Models) -> Cell:
    question = _worded(column)
    spans = _chosen(paper, question)
    reading = read(models.reader, question, spans, [0.1] * len(spans))
    if not reading.passage:
        return Cell(None, "未找到相关段落")
    # Sentences that were read together may stand apart in the text.
    near = [span for span in spans if reading.passage.start <= span.start < reading.passage.end]
    passages = tuple(paper.passage(span, *filter(None, [reading.span])) for span in near)
    if reading.kind == "unknown":
        return Cell(None, "最相近的段落没有回答", passages)
    text = "".join(span.text for span in near)
    if reading.belief < SURE or asking.unmentioned(_GENERIC.sub("，", question), text):
        return Cell(None, _UNSURE, passages)
    value: float | bool | str | None = None
    if column.measure is Measure.FLAG:
        value = _yes_or_no(question, reading.kind, text)
    elif reading.span and (side_asked(question) or not re.search("检察院|公诉机关", reading.span.text)):
        value = _sum(reading.span, near) if column.measure is Measure.NUMBER else reading.span.text.strip("\n，。；")
    if value in (None, "") or (isinstance(value, str) and _of_another_kind(question, value)):
        return Cell(None, _UNSURE, passages)
    return paper.qualified(Cell(value, _BY_MODEL + "；只取第一笔" * bool(_OPENING.search(question)), passages))


def _of_another_kind(question: str, answer: str) -> bool:
    """A date of birth is not an age, and where or when is not how."""
    if re.search("年龄|几岁|多大", question):
        return "岁" not in answer
    return bool(re.search("怎[么样]|如何|方式|手段|为什么|原因", question) and re.match(r"[在于]|\d+[年月日]", answer))


def _yes_or_no(question: str, kind: str, text: str) -> bool | None:
    """The reader says yes to 未到庭 and no where the text is silent, so the words must bear it out."""
    asked = re.sub(r"^.*(?:是否|有没有|有无|是不是)|被[告害]人?|原告|[了过吗\W]", "", question)
    pairs = [asked[i : i + 2] for i in range(len(asked) - 1)]
    if 3 * sum(pair in text for pair in pairs) < 2 * len(pairs) or not pairs:
        return None
    if _NEGATION.search(asked) or _NOT_A_FINDING.search(text):
        return None
    if kind == "no":
        return False if re.search(f"(?:[不未无]|没有)[^，。；]{{0,2}}{re.escape(pairs[0])}", text) else None
    return True if kind == "yes" and not _NEGATION.search(text) else None


def _sum(answer: Span, sentences: Sequence[Span]) -> float | None:
    """The answer may stop short of 万元, so the sum is read from its sentence."""
    sums = [
        amount.yuan
        for span in sentences
        for amount in quantities.amounts(span.text)
        if span.start + amount.span.start < answer.end and answer.start < span.start + amount.span.end
    ]
    return float(sums[0]) if len(sums) == 1 else None


def shown(paper: Paper, element: Element, group: str | None, models: Models) -> Cell:
    """Never no: the sentences that were not read might show it."""
    if group and (paper.criminal or group_of(paper.judgment) not in (group, None)):
        return Cell(None, "该要素不适用于此类案件")
    sections = dict(courts_words(paper.analysis))
    spans = _nearest(element.name + "".join(element.examples), list(sections))
    finder = models.elements
    states = finder.bleem.base.read(span.text for span in spans)
    if group:
        place = elements()[group].index(element)
        beliefs = [float(finder.believed(group, own).logits[0, place].sigmoid()) for own in states]
        hits = [
            (span, belief)
            for span, belief in zip(spans, beliefs, strict=True)
            if belief >= finder.bleem.config.threshold
        ]
    else:
        sentences = [Read(span, sections[span], own) for span, own in zip(spans, states, strict=True)]
        hits = [(hit.span, hit.probability) for found in finder.typed([element], sentences) for hit in found.hits]
    if not hits:
        return Cell(None, "未找到")
    # Bleem finds what a sentence speaks of, whether to affirm it, deny it or report a claim.
    negative = bool(_NEGATION.search(element.name if group else "".join(element.examples)))
    agreeing = [(span, belief) for span, belief in hits if bool(_NEGATION.search(span.text)) == negative]
    sure = [span for span, belief in agreeing if belief >= SURE and not _NOT_A_FINDING.search(span.text)]
    if not sure:
        return Cell(None, _UNSURE, paper.passages(span for span, _ in hits))
    return paper.qualified(Cell(True, _BY_MODEL, paper.passages(sure)))


def _worded(column: Column) -> str:
    """The reader was taught on questions, and a heading is often a noun."""
    if len(asking.kinds_allowed(column.name)) < 3 or "还是" in column.name:
        return f"{column.name}？"
    if named := re.fullmatch("(.+?)的?(地点|时间|日期)", column.name):
        return column.name + ("在哪里？" if named[2] == "地点" else "是什么时候？")
    return column.name + ("是多少？" if column.measure is Measure.NUMBER else "是什么？")


def _chosen(paper: Paper, question: str) -> list[Span]:
    """What happened is asked of the facts alone: the order's 支付 is not the plaintiff's."""
    own = courts_words(paper.analysis)
    facts = [span for span, _ in own if paper.analysis.finds(span)]
    if _OPENING.search(question):
        # An account opens with when and where, and uses neither word.
        return [span for span in facts if re.search(r"\d年\d+月", span.text)][:1]
    if (side := side_asked(question)) and (said := sentences_of(paper.judgment, [side])):
        pool = [span for span, _ in said]
    elif _OF_THE_DECISION.search(question):
        pool = [span for span, _ in own]
    elif facts and not asking.is_polar(question):
        pool = facts
    else:
        pool = [span for span, section in own if section.part is not Part.ORDER]
    return _nearest(question + asking.in_courts_words(question), pool)


def _nearest(words: str, spans: Sequence[Span]) -> list[Span]:
    scores = matches(words, spans)
    chosen, room = [], ROOM
    for place in sorted(range(len(spans)), key=lambda i: -scores[i])[:5]:
        if scores[place] and len(spans[place].text) <= room:
            chosen.append(spans[place])
            room -= len(spans[place].text)
    return sorted(chosen)
