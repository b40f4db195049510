"""Holds what a language model wrote to the material that it was given. In doubt, it fails."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from assistant.citations.quotations import SHORTEST, clauses, contains, letters, turns_a_clause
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
_UNMARKED_TITLE = re.compile(
    r"(?:根据|依据|按照|依照|参照|违反了?)(?:我国|国家)?的?(\w{2,20}?(?:法典?(?![律院定规官])|条例|解释|意见))|(\w{2,20}(?:法典?|条例|解释))(?:明确)?规定"
)
_QUOTATION = re.compile("[“\"「『‘']([^“”\"「」『』‘’']+)[”\"」』’']")
_CASE = re.compile(r"指导性?案例|判例|检例|[（(〔]\d{4}[）)〕]\w+号|\w{2}诉\w{2,20}案")
_PROMISE = re.compile("一定[能会可]|肯定[能会可是不]|必[然定]|绝对|保证[能你胜]|百分百|稳赢")
_PENALTY = re.compile("死刑|无期徒刑|有期徒刑|拘役|管制|缓刑|罚金|拘留|没收财产|无罪|不构成犯罪")
_DENIAL = re.compile("不(?:能|可以|得|会|用|必|需要|构成|属于)|无[权法需须]|没有权利|[拿要得]不[到回]")


@dataclass(frozen=True)
class Material:
    text: str
    articles: Sequence[Article]
    """The ones that it may cite."""
    calculations: Sequence[Calculation]
    titles: Titles


def faults(text: str, citations: Sequence[Citation], material: Material) -> Iterator[str]:
    """Each completes "语言模型…", and none repeats the model's words."""
    if not is_chinese(text) or len(text) > LONGEST:
        yield "没有按要求写"
    if any(word not in material.text for word in re.findall(r"[A-Za-z][A-Za-z0-9./:@_-]*", text)):
        yield "写了材料里没有的网址或外文"
    yield from _citing(text, citations, material)
    for quoted in _QUOTATION.findall(text):
        if not (
            contains(material.text, quoted) if len(quoted) >= SHORTEST else letters(quoted) in letters(material.text)
        ):
            yield "的引文与原文不符"
    yield from _counting(text, material)
    named = {*charges_named(text), *_PENALTY.findall(text)}
    if not named <= {*charges_named(material.text), *_PENALTY.findall(material.text)}:
        yield "写了材料里没有的罪名或刑罚"
    if _PROMISE.search(text) or turns_a_clause(material.text, text) or _denies(text, material.text):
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
    if _CASE.search(text):
        yield "引用了材料里没有的案例"


def _counting(text: str, material: Material) -> Iterator[str]:
    """A figure must stand in the material beside a word that it stands beside here: 三年 may be a term or a limit."""
    sources = [(line, list(figures(_without_references(line)))) for line in material.text.splitlines()]
    written: list[Figure] = []
    for sentence in re.split("[。！？\n]", _without_references(text)):
        words = content_words(sentence)
        for figure in figures(sentence):
            lines = [line for line, given in sources if any(stands_for(figure, one) for one in given)]
            if not any(word in line for line in lines for word in words):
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


def _denies(text: str, material: str) -> bool:
    """What it says cannot be done must share a word with something that the material says cannot."""
    denied = [clause for clause in clauses(material) if re.search("[不无未没难]", clause)]
    rests = (content_words(clause[match.end() :]) for clause in clauses(text) if (match := _DENIAL.search(clause)))
    return any(words and not any(word in clause for clause in denied for word in words) for words in rests)
