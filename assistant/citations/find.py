"""Finds references to articles in running text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from assistant.citations.naming import Law, Named, Names
from assistant.citations.quotations import Claim, in_marks, quoted_at
from assistant.citations.titles import Titles
from assistant.domain.facts import Span
from assistant.domain.law import ArticleRef
from assistant.text.numerals import CHINESE_DIGITS, NUMERAL, article_number, integer

LOOK_BACK = 160
LONGEST_GAP = 1500
"""Between two articles of one law, where the first is quoted in full."""
LONGEST_RANGE = 30

_DIGIT = f"[{CHINESE_DIGITS}十百千]"
_NUMBER = rf"""
    (?P<ordinal>第\s*)?
    (?P<main>(?<![\d.])\d{{1,5}}(?!\d)
      |(?<=第){_DIGIT}{{1,8}}\n{_DIGIT}{{1,8}}(?=条)           # wrapped in the middle
      |(?<![零一二三四五六七八九十百千]){_DIGIT}{{1,9}})
    (?:DASH(?P<dashed>\d)(?!\d))?                              # 133-1
    (?P<unit>\s*条(?![例款件])|\s*条(?=款))?
    (?:\s*之\s*(?P<insertion>[一二三四五六七八九]|\d))?         # 之一
"""
_PART = re.compile(
    rf"""(?:[\s，,、的和及与]|以及){{0,3}}(?![，,]{NUMERAL}[款项][^\W的之规是和及第]|两)第?\s*
    (?P<numbers>[（(]?{NUMERAL}[）)]?(?:[、，,和及至]?第?[（(]{NUMERAL}[）)]|[、，,和及至]第?{NUMERAL}){{0,12}})
    \s*(?P<unit>款|项)(?!目|诉讼请求|诉请|请求|主张|证据|理由|[产商]品)""",
    re.VERBOSE,
)
_LINE_START = re.compile(r"(?:\n|\|\|)[\s*>\-#|•·+]*(?:\d\d?[.、]|（.）|[一二三四五六七八九十]、)?\**$")
_NOT_AN_ARTICLE = re.compile(
    r"\s*(?:[年月日号元块万千百岁天个次人倍版章节编周分%％.点k多]|小时|修[正订])", re.IGNORECASE
)
_JOINED = re.compile(r"(?:[\s、，,；;和与及或跟至到]|以及|还有)*")
_CARRIED = re.compile(
    r"""(?:[之的]?规定|[（(［【\[][^（）()［］【】\[\]]{1,60}[）)］】\]]|“(?:[^“”]|“[^“”]*”)*+”
      |[\s、，,；;。：:和与及*>\-…]|以及|同时|并?[依参]照|根据|另外?)*+
    |[^《》“”\n]{0,4}[：【][^《》]{8,}[。；…][\s*>\-]*""",
    re.VERBOSE,
)
"""A chain goes on past a quotation or a remark."""
_OPENS_A_CLAUSE = re.compile(
    r"(?:[^\w》]|[据照按依见和与及或而但即是]|其中?|适用|违反了?|符合|结合|参考|另外|此外|同时|例?如|对于|至于)\**$"
)
_NOT_A_LAWS = re.compile(r"[\s*中的也还已]*(?:明确)?(?:约定|理由|意见|建议|请求|主张|证据|记录|消息|短信|微信|路|街)")
_AFTER_A_NAME = re.compile(r"(?:[》法典例释定要则）)]|解释[一二三四])[*的]*\Z")
_OF_A_CONTRACT = re.compile(r"(?:签订|(?:合同|协议|条款|制度|通知)[^。]*其中?$)[^。]*$")
_NEXT_PART = re.compile(rf"”[，；。\s]*(?:[该同本]条)?(?=第{NUMERAL}款)")
_OWN_LAW = re.compile("本(?:法|条例|解释|规定|办法)$")
_ASIDE = re.compile(r"\**[（(][^（）()]{1,40}")


@dataclass(frozen=True)
class Mention:
    span: Span
    """The number as typed, without the law's name."""
    ref: ArticleRef
    law: Law


@dataclass(frozen=True)
class _Number:
    start: int
    end: int
    value: str
    ordinal: bool
    marked: bool
    """By 条 or 之一."""
    listed: bool
    """The 条 comes after a later number: 第五十二、五十三条."""
    digits: bool
    heads_a_line: bool

    @property
    def formal(self) -> bool:
        return self.ordinal and self.marked


def find_references(text: str, titles: Titles, *, document: bool = False) -> Iterator[Mention]:
    """第六十七条第一款、第三款 is two mentions with one span.

    A `document` names a law once for many articles, and has numbered clauses of its own. A message does neither.
    """
    return (_DocumentReader if document else _Reader)(text, Names(text, titles, document=document)).mentions()


class _Reader:
    NUMBER = re.compile(_NUMBER.replace("DASH", "-"), re.VERBOSE)
    LISTED = re.compile(rf"(?:[、和及至]第?{NUMERAL})+条")
    RANGE = re.compile(r"\s*[至到\-—–~]{1,2}\s*")

    def __init__(self, text: str, names: Names) -> None:
        self._text, self._names = text, names
        self._chain: Law | None = None
        self._last: Mention | None = None
        self._end, self._quoted = 0, range(0)

    def mentions(self) -> Iterator[Mention]:
        for number in self._numbers():
            self._names.read_to(number.start, self._quoted)
            if self._passed_over(number):
                continue
            outer, self._chain = self._chain, self._law(number)
            if self._chain:
                mentions = self._cited(number, self._chain)
                self._passed(number, mentions[-1], outer)
                yield from mentions
                yield from self._further_parts(number)

    def _further_parts(self, number: _Number) -> Iterator[Mention]:
        return iter(())

    def _numbers(self) -> Iterator[_Number]:
        text = self._text
        for match in self.NUMBER.finditer(text):
            start, end = match.span()
            ordinal, marked = bool(match["ordinal"]), bool(match["unit"] or match["insertion"])
            listed = bool(self.LISTED.match(text, end, end + 80))
            # 刑法一条 and 劳动法两条 count articles; they do not name one.
            counting = not ordinal and match["main"] in ("一", "两")
            if start < self._end or counting or not (marked or listed or _bare_number(match, text)):
                continue
            if value := article_number(match["main"].replace("\n", ""), match["insertion"] or match["dashed"]):
                heads = ordinal and marked and _LINE_START.search("\n" * (start < 12) + _before(text, start, 12))
                yield _Number(start, end, value, ordinal, marked, listed, match["main"].isdigit(), bool(heads))

    def _passed_over(self, number: _Number) -> bool:
        """A quoted article's own cross-reference."""
        return number.start in self._quoted

    def _law(self, number: _Number) -> Law | None:
        return self._chain if self._continues(number) else self._named(number)

    def _gap(self, number: _Number) -> str | None:
        """Since the last citation, if a chain can reach so far."""
        return self._text[self._end : number.start] if self._chain and number.start - self._end < LONGEST_GAP else None

    def _continues(self, number: _Number) -> bool:
        if (gap := self._gap(number)) is None:
            return False
        if _JOINED.fullmatch(gap) or self.RANGE.fullmatch(gap):
            return number.marked or number.listed or "、" in gap
        return number.formal and bool(_CARRIED.fullmatch(gap))

    def _named(self, number: _Number) -> Law | None:
        before = self._text[max(self._end, number.start - LOOK_BACK) : number.start]
        certain = (number.marked or number.listed) and (number.ordinal or number.digits)
        return self._names.ending(before, certain=certain)

    def _cited(self, number: _Number, law: Law) -> list[Mention]:
        parts, end = _parts(self._text, number.end)
        span = Span(number.start, end, self._text[number.start : end])
        refs = [ArticleRef(law.title, str(between)) for between in self._range_before(number)]
        refs += [ArticleRef(law.title, number.value, *part) for part in parts]
        return [Mention(span, ref, law) for ref in refs]

    def _range_before(self, number: _Number) -> range:
        if not self._last or not self.RANGE.fullmatch(self._text, self._end, number.start):
            return range(0)
        first, last = self._last.ref.number, number.value
        between = range(int(first) + 1, int(last)) if first.isdigit() and last.isdigit() else range(0)
        return between if len(between) < LONGEST_RANGE else range(0)

    def _passed(self, number: _Number, mention: Mention, outer: Law | None) -> None:
        self._last, self._end = mention, mention.span.end
        self._names.recent.append(Named(number.start, self._end, mention.law.title, mention.law))
        if quoted := in_marks(self._text, mention.span):
            self._quoted = range(quoted.span.start, quoted.span.end)


class _DocumentReader(_Reader):
    # No law has a 第三条之五, so 3-5 is a range.
    NUMBER = re.compile(_NUMBER.replace("DASH", r"(?<=\d\d)-"), re.VERBOSE)
    LISTED = re.compile(rf"(?:[、和及至到/\-—–－~～]第?{NUMERAL})+条")
    RANGE = re.compile(r"[至到\-—–－~～]{1,2}")

    def __init__(self, text: str, names: Names) -> None:
        super().__init__(text, names)
        self._law_of: dict[str, Law] = {}
        self._list: Mention | None = None
        """The last article to head a line."""
        self._own_clause, self._cross_reference = 0, 0

    def _passed_over(self, number: _Number) -> bool:
        if super()._passed_over(number) or self._names.in_a_title(number.start) or self._cross_refers(number):
            return True
        # 有3条, or a list's "2、" under a title.
        return not (
            number.ordinal or _AFTER_A_NAME.search(_before(self._text, number.start, 5)) or self._continues(number)
        )

    def _further_parts(self, number: _Number) -> Iterator[Mention]:
        """第一款规定：“……”第三款规定：“……”"""
        while self._last and self._quoted.start > self._end:
            if not (match := _NEXT_PART.match(self._text, self._quoted.stop)):
                return
            mentions = self._cited(replace(number, start=match.end(), end=match.end()), self._last.law)
            if not mentions[-1].span.text:
                return
            self._passed(number, mentions[-1], None)
            yield from mentions

    def _cross_refers(self, number: _Number) -> bool:
        """本法第X条 in an article that is given without quotation marks, and those listed with it."""
        text, start = self._text, number.start
        if not (self._last and start - self._end < LONGEST_GAP):
            return False
        if own := _OWN_LAW.search(_before(text, start, 4)):
            opens = _before(text, start - len(own[0]), 1) in "。；\n" and not text.startswith("规定的", number.end)
            quoted = None if opens else quoted_at(text, self._last.span, len(text))
            found = bool(quoted and not (quoted.claim is Claim.VERBATIM and quoted.span.end < start))
        else:
            since = self._cross_reference
            found = since > self._end and not number.heads_a_line and not re.search("[。；《\n]", text[since:start])
        if found:
            self._cross_reference = number.end
        return found

    def _law(self, number: _Number) -> Law | None:
        law = self._in_its_row(number) or self._named(number)
        if law or self._is_own_clause(number):
            return law
        recent = self._names.recent
        undisturbed = recent and recent[-1].end <= self._end
        if not _NOT_A_LAWS.match(self._text, number.end):
            law = self._chain if undisturbed and self._continues(number) else self._understood(number)
        if not law and number.formal:
            recent.append(Named(number.start, number.end, "", None))
        return law

    def _in_its_row(self, number: _Number) -> Law | None:
        """A table may give the law in a later column."""
        if not number.heads_a_line or "|" not in _before(self._text, number.start, 4):
            return None
        cells = re.split(r"\n|\|\|", self._text[number.end : number.end + LOOK_BACK])[0].split("|")[1:]
        names = (cell.strip("*") for cell in cells if re.fullmatch(r"\**(?:《.*》|\w{1,12}法典?)\**", cell))
        return next(filter(None, (self._names.ending(name, certain=False) for name in names)), None)

    def _is_own_clause(self, number: _Number) -> bool:
        """A contract or a set of rules numbers its lines from 第一条, and cites laws on the way."""
        if not number.heads_a_line or number.value not in ("1", str(self._own_clause + 1)):
            return False
        last = self._names.recent[-1] if self._names.recent else None
        if number.value == "1" and last and last.law and self._introduces(last):
            return False
        self._own_clause = int(number.value)
        self._names.recent.append(Named(number.start, number.end, "", None))
        return True

    def _understood(self, number: _Number) -> Law | None:
        """The law of a 第X条 that has no name before it."""
        opens = number.heads_a_line or _OPENS_A_CLAUSE.search(_before(self._text, number.start, 8))
        recent = [named for named in self._names.recent if number.start - named.end < LONGEST_GAP]
        if not (number.ordinal and (number.marked or number.listed) and opens and recent):
            return None
        if number.heads_a_line and (law := self._of_the_list(recent)):
            return law
        last = recent[-1]
        if not last.law or _OF_A_CONTRACT.search(self._text, max(last.end, number.start - LOOK_BACK), number.start):
            return None
        if len({named.name for named in recent}) == 1:
            return last.law
        line = self._text.rfind("\n", max(0, last.start - LONGEST_GAP), last.start)
        alone = all(named.name == last.name for named in recent if named.start > line)
        in_scope = "\n" not in self._text[max(last.end, self._quoted.stop) : number.start] or self._heads(last)
        law = last.law if alone and in_scope else self._law_of.get(number.value)
        return replace(law, doubt="") if law and any(named.name == law.title for named in recent) else None

    def _of_the_list(self, recent: list[Named]) -> Law | None:
        """A law that an item mentions in passing does not take over the list."""
        for named in reversed(recent):
            if self._list and named.start == self._list.span.start:
                return self._list.law
            if not named.name or self._introduces(named):
                return named.law
        return None

    def _introduces(self, named: Named) -> bool:
        starts_a_line = re.search(r"\n[^《\n]{0,6}$", _before(self._text, named.start, 7))
        titled = self._text[named.start] == "《"
        if not titled and self._list and "\n" not in self._text[self._list.span.end : named.start]:
            return False
        return self._heads(named) or bool(starts_a_line and titled)

    def _heads(self, named: Named) -> bool:
        rest, ended, _ = self._text[named.end : named.end + 40].partition("\n")
        return bool(ended) and not re.search("[。；]|下列", rest)

    def _passed(self, number: _Number, mention: Mention, outer: Law | None) -> None:
        aside = _ASIDE.fullmatch(self._text, self._end, number.start) and self._text.startswith(
            ("）", ")"), mention.span.end
        )
        if outer and aside:
            # 第577条（原《合同法》第107条）、第584条 goes on with the first law.
            self._chain, self._end = outer, mention.span.end + 1
            self._names.recent.append(Named(number.start, self._end, outer.title, outer))
            return
        super()._passed(number, mention, outer)
        self._law_of[number.value] = replace(mention.law, doubt=None)
        if number.heads_a_line:
            self._list = mention


def _before(text: str, place: int, length: int) -> str:
    return text[max(0, place - length) : place]


def _parts(text: str, end: int) -> tuple[list[tuple[int | None, int | None]], int]:
    """The 款 and 项 that follow an article's number, and where they end."""
    parts: list[tuple[int | None, int | None]] = []
    while (match := _PART.match(text, end)) and len(parts) < LONGEST_RANGE:
        numbers, end = _part_numbers(match["numbers"]), match.end()
        if match["unit"] == "款":
            parts += [(number, None) for number in numbers]
            continue
        paragraph, item = parts[-1] if parts else (None, None)
        parts[len(parts) - bool(paragraph and not item) :] = [(paragraph, number) for number in numbers]
    return parts or [(None, None)], end


def _part_numbers(typed: str) -> list[int | None]:
    numbers: list[int | None] = []
    for through, numeral in re.findall(rf"(至?)第?[（(]?({NUMERAL})", typed):
        first, last = numbers[-1] if through and numbers else None, integer(numeral)
        numbers += range(first + 1, last + 1) if first and last and first < last < first + LONGEST_RANGE else [last]
    return numbers


def _bare_number(match: re.Match[str], text: str) -> bool:
    """民法典1254 names an article; 民法典2021 and 劳动法8小时 do not."""
    if _NOT_AN_ARTICLE.match(text, match.end()):
        return False
    if not match["main"].isdigit():
        return bool(match["ordinal"]) and match.end() == len(text)
    return int(match["main"]) < 1900 and not re.search(r"[，,:：有]\s*$", _before(text, match.start(), 2))
