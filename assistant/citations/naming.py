"""Which law a text means at a given place: the one that it names there, or one that it named before."""

import re
from collections import deque
from dataclasses import dataclass, replace
from functools import cache

from assistant.citations.titles import Titles

FORMER = 0
"""The edition of 原《公司法》: the one before that in force."""

_TITLE = r"《(?P<title>(?:[^《》]|《[^《》]{1,60}》){1,120}+)》"
_REMARKS = r"(?:[（(](?:[^（）()]|[（(][^（）()]{1,12}[）)]){0,60}+[）)]){0,3}"
_BRACKETED = re.compile(rf"(?:{_TITLE}|<(?P<angled>[^<>]+)>)(?P<remarks>{_REMARKS})$")
_AFTER_TITLE = re.compile(_REMARKS)
_NAMED = re.compile(
    rf"""{_TITLE}
    |(?P<ending>法典|法(?![律院定人官规庭释]|解释|司法|实施)|条例|解释|纪要|[通总]则)(?!》)
    |[甲乙]方|(?:制[定订]|订立)本(?:办法|规定|规则|细则|制度)|(?:本|该|如下|以下|[案涉][涉案])(?:合同|协议)
    |(?:合同|协议书?)(?=中?约定[：:如]|的?(?:主要)?(?:内容|条款)|\**\n)|章程|手册|(?:保险|通用|专用)条款|规章制度(?=[：:中如\n])""",
    re.VERBOSE,
)
_BEFORE_NUMBER = re.compile(r"(?:[（(]\d{4}年?(?:修[正订]|版)?版?[）)])?(?:[\s，,:：*\-]|里面?|当?中|的|有没有|有)*$")
_DIVISION = re.compile(
    r"(?<=[》法典])(?:第[一二三四五六七八九十\d]{1,3}分?[编章节][^第，。；《》\n]{0,12}|(?<=》)[总分附]则|(?<=刑法)[总分]则)+$"
)
_SAME = re.compile("(?:同|该|本|上述|前述|此)《?(法典?|法律|条例|(?:司法)?解释|规定|办法|意见)》?的?$")
_GENERIC = re.compile("(?:司法)?(解释|规定|条例|办法|意见|纪要)[（(]?([一二三四五])?[）)]?")
_ALIAS = re.compile(
    r"[（(，,；;](?:以下|下文?)?(?:简称|称)为?[：:]?(?:[“\"]?《([^《》]{2,30})》|[“\"]?([^“”\"（）()]{2,30}))"
)
_YEAR = re.compile(
    r"[（(](\d{4})年?(?:第.次)?(?:修[正订改]|版|[）)])|法释[〔\[【（(［](\d{4})|(\d{4})年?(?:修[正订]|版)?的?(?:《|$)"
)
_EDITION = re.compile(r"[（(](?:\d{4}[^（）()]{0,12}|法释.{4,12}号|修[正订]版?)[）)]$")
_NOT_A_LAW = re.compile(
    r"(?:合同|协议|合约|书|章程|条款|手册|制度|须知|函|单|条|规约|守则|公告|方案|声明|报告|说明)(?:[（(][^（）()]*[）)])?$"
)
_HOUSE_RULES = re.compile(
    r"^(?!.*(?:法院|国务院|[部委局省市]关于)).*(?:有限公司|(?<![一-鿿])某*公司|某公司|集团|员工|考勤|奖惩|平台|大学|学院|小区)"
    r".*(?:办法|规定|规则|细则|规范)$"
)
_PRIVATE = re.compile("公司|单位|员工|学校|小区|平台|合同|协议|[该本此]")
_UNKNOWN_LAW = re.compile(r"[一-鿿]{2,25}(?:法典?|条例|规定|办法|解释|意见|细则|规则)$")
_SOUNDS_LIKE_A_LAW = re.compile("(?:保护|管理|促进|保障|处罚|防治|责任)(?:法|条例)$")
_LEAD_IN = re.compile(r"^.*(?:根据|依据|按照|依照|请问|查询|查一下|看看|违反了?|说|[我你他]|^[查按问])", re.DOTALL)
_WORD_BEFORE = re.compile(
    "^.*(?:[^一-鿿]|[据照背犯按依见于是的了和与及或在对为如即新原旧但而且则以从由把将有还也因]"
    "|违反|我国|中国|现行|适用|引用|援引|符合|结合|参考|遵守|此外|另外|同时|其中)",
    re.DOTALL,
)


@dataclass(frozen=True)
class Law:
    title: str
    edition: int | None = None
    """The year of the version that the text names, or FORMER."""
    doubt: str | None = None
    """Where the title is a guess: the name as typed, which is empty if there was none."""


@dataclass(frozen=True)
class Named:
    start: int
    end: int
    name: str
    law: Law | None
    """None for a contract or the like, whose clauses are numbered as articles are."""


class Names:
    """For one text, read from its start to its end."""

    def __init__(self, text: str, titles: Titles, *, document: bool) -> None:
        self._text, self._titles, self._document = text, titles, document
        self._exactly, self._ending = cache(titles.exactly), cache(titles.ending)
        self._aliases: dict[str, Law | None] = {}
        self._ahead = _NAMED.finditer(text)
        self._next = next(self._ahead, None)
        self.recent: deque[Named] = deque(maxlen=20)

    def read_to(self, place: int, quoted: range) -> None:
        """What a quoted article names is not what the writer is speaking of."""
        while (match := self._next) and match.end() <= place:
            if match.start() not in quoted and (named := self._named(match)):
                self.recent.append(named)
            self._next = next(self._ahead, None)

    def in_a_title(self, place: int) -> bool:
        return bool(self._next and self._next["title"] and self._next.start() < place)

    def ending(self, before: str, *, certain: bool) -> Law | None:
        """The law that `before` ends with. One that we do not hold counts only before an unmistakable number."""
        same = _SAME.search(before[-10:])
        if same and not self._exactly(before[-4:]) and not before.endswith("合同法") and (last := self._last(same[1])):
            return last.law
        name = _BEFORE_NUMBER.sub("", before)
        law, edition = self._at_the_end(_DIVISION.sub("", name), certain=certain), _edition("", before[len(name) :])
        return replace(law, edition=edition) if law and edition else law

    def _at_the_end(self, before: str, *, certain: bool) -> Law | None:
        if bracketed := _BRACKETED.search(before):
            name = bracketed["title"] or bracketed["angled"]
            return self._titled(before[: bracketed.start()], name, bracketed["remarks"])
        return None if not before or before[-1] in "。？！?!；;" else self._unbracketed(before, certain=certain)

    def _named(self, match: re.Match[str]) -> Named | None:
        text, (start, end) = self._text, match.span()
        if match["title"]:
            remarks = found[0] if (found := _AFTER_TITLE.match(text, end)) else ""
            law = self._titled(text[max(0, start - 12) : start], match["title"], remarks)
            if alias := _ALIAS.search(remarks):
                self._aliases[alias[1] or alias[2]] = law
            return Named(start, end, law.title if law else match["title"], law)
        if not match["ending"]:
            return Named(start, end, match[0], None)
        words = re.split(r"[，。；：\n]", text[max(0, end - 30) : end])[-1]
        law = self._unbracketed(words, certain=bool(_SOUNDS_LIKE_A_LAW.search(words)))
        return Named(start, end, law.title, law) if law else None

    def _last(self, word: str) -> Named | None:
        """For 同法, 该解释 and the like."""
        kind = "(?<!办)法典?$|[通总]则$" if word[0] == "法" else "解释|规定|意见" if "解释" in word else word
        return next((named for named in reversed(self.recent) if re.search(kind, named.name)), None)

    def _titled(self, lead: str, name: str, remarks: str) -> Law | None:
        if name in self._aliases:
            return self._aliases[name]
        if generic := _GENERIC.fullmatch(name):
            kind = f"{generic[1]}.*{generic[2]}）$" if generic[2] else generic[1]
            if named := next((named for named in reversed(self.recent) if re.search(kind, named.name)), None):
                return named.law
        title = self._title(lead, name, remarks)
        if not self._exactly(title) and (_NOT_A_LAW.search(name) or (self._document and _HOUSE_RULES.search(name))):
            return None
        return Law(title, _edition(lead, name + remarks))

    def _title(self, lead: str, name: str, remarks: str) -> str:
        exact = self._exactly(name) or self._exactly(_EDITION.sub("", name))
        known = self._ending(f"{lead[-12:]}《{name}》{remarks}")
        if not known:
            return exact or name
        if not self._titles.holds(known):
            return known if exact else name  # 德国《民法典》
        # The part's number may stand outside the brackets: 《…的解释》（一）.
        return known if remarks and known.endswith(("）", ")")) else exact or name

    def _unbracketed(self, before: str, *, certain: bool) -> Law | None:
        known = self._ending(before)
        ends = (before[-size:] for size in range(min(30, len(before)), 1, -1)) if self._aliases else ()
        alias = next((end for end in ends if end in self._aliases), None)
        if alias and known == self._ending(alias) and (known or not _last_word(before.removesuffix(alias))):
            return self._aliases[alias]
        if known:
            return self._known(before, known)
        unknown = _UNKNOWN_LAW.search(_LEAD_IN.sub("", before)) if certain else None
        if not unknown or len(unknown[0].lstrip("该本此上述")) <= 2:
            return None
        private = _PRIVATE.search(unknown[0]) and not re.search("法|解释|条例", unknown[0].replace("办法", "")[1:])
        return None if private else Law(unknown[0])

    def _known(self, before: str, title: str) -> Law:
        """商业保险法 ends as 保险法 does, and may be another law or none."""
        short = title.removeprefix("中华人民共和国")
        if not before.endswith(short):
            return Law(title)
        lead = before.removesuffix(short).removesuffix("中华人民共和国")
        word = "" if before.endswith(title) and short != title else _last_word(lead)
        return Law(title, _edition(lead, ""), word + short if len(word) > 1 else None)


def _last_word(text: str) -> str:
    return _WORD_BEFORE.sub("", text[-8:])


def _edition(lead: str, rest: str) -> int | None:
    if year := _YEAR.search(f"{rest}。") or _YEAR.search(re.split("[《》）)]", lead[-9:])[-1]):
        return int(year[year.lastindex or 0])
    return FORMER if lead.endswith(("原", "旧", "修订前的", "修改前的", "修正前的")) else None
