"""Holds what a language model wrote to the material that it was given. In doubt, it fails."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from assistant.citations.quotations import SHORTEST, contains, letters, turns_a_clause
from assistant.citations.titles import Titles
from assistant.consultation.intent import is_chinese
from assistant.consultation.narration.figures import Figure, figures, stands_for
from assistant.domain.calculation import Calculation
from assistant.domain.citation import Citation
from assistant.domain.law import Article, Status
from assistant.library.charges import charges_named
from assistant.text.numerals import NUMERAL
from assistant.text.terms import content_words
from assistant.text.titles import title_key

LONGEST = 600
_ARTICLE = re.compile(
    rf"(?:第\s*{NUMERAL}|\d+|[二三四五六七八九]?[十百千]{NUMERAL}?)\s*[条款项](?!件)(?:之.)?|第[（(]{NUMERAL}[）)]项"
)
_TITLE = re.compile("[《〈<]([^《》〈〉<>]+)[》〉>]")
_LAW = r"(?:(?<![无合违非说做想看方依执司立])法典?(?![律院定规官])|条例|解释)"
_UNMARKED_TITLE = re.compile(
    rf"(?:根据|依据|按照?|依照|参照|违反了?)(?:我国|国家)?的?(\w{{1,20}}?{_LAW})|(\w{{1,20}}{_LAW})(?:也|还|明确)?规定"
)
_QUOTATION = re.compile("[“\"「『‘']([^“”\"「」『』‘’']+)[”\"」』’']")
_CASE = re.compile(r"指导性?案例|判例|检例|[（(〔]\d{4}[）)〕]\w+号|\w{2}诉\w{2,20}案")
_PROMISE = re.compile(
    "(?<![不难])(?<!不[是能])(?:一定[能会可]|肯定[能会可是不]|必[然定]|绝对|保证[能你胜]|百分百|稳赢)"
)
_ISSUED = re.compile("纪要|批复|复函|指导意见|最高(?:人民)?[法检]|高院|高级(?:人民)?法院")
_PENALTY = re.compile("死刑|无期徒刑|有期徒刑|拘役|管制|缓刑|罚金|拘留|没收财产|吊销|暂扣|无罪|不构成犯罪")
_MODAL = re.compile(r"(?:(?P<no>不(?:能|可以|得|应当?|用|必|需要)|无[权需须])|可以|有权|应当|必须)(?=(?P<deed>\w\w))")


@dataclass(frozen=True)
class Material:
    text: str
    articles: Sequence[Article]
    """The ones that it may cite."""
    calculations: Sequence[Calculation]
    titles: Titles
    question: str
    """Its words and figures may be repeated."""


def faults(text: str, citations: Sequence[Citation], material: Material) -> Iterator[str]:
    """Each completes "语言模型…", and none repeats the model's words."""
    if not is_chinese(text) or len(text) > LONGEST:
        yield "没有按要求写"
    if any(word not in material.text for word in re.findall(r"[A-Za-z][A-Za-z0-9./:@_-]*", text)):
        yield "写了材料里没有的网址或外文"
    yield from _citing(text, citations, material)
    for quoted in _QUOTATION.findall(text):
        given = (
            contains(material.text, quoted) if len(quoted) >= SHORTEST else letters(quoted) in letters(material.text)
        )
        if not (given or letters(quoted) in letters(material.question)):
            yield "的引文与原文不符"
    yield from _counting(text, material)
    named = {*charges_named(text), *_PENALTY.findall(text)}
    if not named <= {*charges_named(material.text), *_PENALTY.findall(material.text)}:
        yield "写了材料里没有的罪名或刑罚"
    if _PROMISE.search(text) or turns_a_clause(material.text, text) or _reverses(text, material.text):
        yield "的说法与材料不一致"


def _citing(text: str, citations: Sequence[Citation], material: Material) -> Iterator[str]:
    given = {article.ref.whole for article in material.articles if article.status is Status.IN_FORCE}
    if not citations:
        yield "没有写明法律依据"
    if any(citation.status is Status.MISQUOTED for citation in citations):
        yield "的引文与原文不符"
    unread = (
        m
        for m in _ARTICLE.finditer(text)
        if not any(c.span.start < m.end() and m.start() < c.span.end for c in citations)
    )
    if any(unread) or any(c.status is not Status.IN_FORCE or c.article.ref.whole not in given for c in citations):
        yield "引用了材料里没有的条文"
    laws, held = {ref.law for ref in given}, title_key(material.text)
    marked = (title for title in _TITLE.findall(text) if material.titles.exactly(title) not in laws)
    bare = (a or b for a, b in _UNMARKED_TITLE.findall(text) if material.titles.ending(a or b) not in laws)
    if any(title_key(title) not in held for title in (*marked, *bare)):
        yield "引用了材料里没有的法律"
    if not all(_bears_on(citation, text, material.text) for citation in citations):
        yield "把别的内容说成了条文的规定"
    if any(word.replace("人民", "") not in material.text.replace("人民", "") for word in _ISSUED.findall(text)):
        yield "引用了材料里没有的文件"
    if _CASE.search(text):
        yield "引用了材料里没有的案例"


def _bears_on(citation: Citation, text: str, material: str) -> bool:
    """What follows "第X条规定" shares a word with the article, or with the material's gloss on it."""
    said = re.match(r"(?:的|明确)?规定[，：]?([^。；\n]{6,})", text[citation.span.end :])
    real = citation.article.text or ""
    gloss = re.search(rf"{re.escape(real[-12:])}\n(意思是.*)", material)
    return not said or any(word in real + (gloss[1] if gloss else "") for word in content_words(said[1]))


def _counting(text: str, material: Material) -> Iterator[str]:
    """A period must also keep some of its company: 三年 may be a term or a limit."""
    sources = [(line, list(figures(_without_references(line)))) for line in material.text.splitlines()]
    own = list(figures(material.question))
    written: list[Figure] = []
    for sentence in re.split("[。！？\n]", _without_references(text)):
        words = content_words(sentence)
        for figure in figures(sentence):
            lines = [line for line, given in sources if any(stands_for(figure, one) for one in given)]
            found = lines if figure.unit in ("元", "date", None) else any(w in line for line in lines for w in words)
            if not (found or any(stands_for(figure, one) for one in own)):
                yield "写了材料里没有的数字"
            written.append(figure)
    for value in filter(None, (calculation.value for calculation in material.calculations)):
        result = (
            Figure((value.year, value.month, value.day), "date") if isinstance(value, date) else Figure(value, "元")
        )
        if not any(stands_for(figure, result) for figure in written):
            yield "漏掉或改动了算出的结果"


def _without_references(text: str) -> str:
    return re.sub(r"(?m)^\s*\d\d?[.、)](?!\d)", "", _ARTICLE.sub("，", _TITLE.sub("，", text)))


def _reverses(text: str, material: str) -> bool:
    """It allows what the material only forbids, or the other way round: 无需支付 for 应当支付."""
    given = [(match["deed"], bool(match["no"])) for match in _MODAL.finditer(material)]
    for match in _MODAL.finditer(text):
        allowed, forbidden = (given.count((match["deed"], no)) for no in (False, True))
        if (allowed and not forbidden) if match["no"] else 0 < forbidden == material.count(match["deed"]):
            return True
    return False
