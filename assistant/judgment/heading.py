"""Which document this is: its title, court, number, date and instance. The text has no spaces or line breaks."""

import re
from dataclasses import dataclass
from datetime import date

from assistant.domain.facts import Span
from assistant.domain.judgment import Instance, Procedure, Stated
from assistant.text.numerals import integer
from assistant.text.places import PROVINCE

_KIND = "(?:刑事附带民事(?:公益诉讼)?|行政附带民事|行政赔偿|民事|刑事|行政|执行|国家赔偿)"
TITLE = re.compile(rf"{_KIND}?(?:判决|裁定|调解)书")
_COURT_END = "(?:法院(?:[一-鿿]{2,14}分院)?|分院)"
_HEADED = re.compile(rf"{_COURT_END}[、｜]?({_KIND}?(?:判决|裁定|调解)书|(?={_KIND}?[（〔\[【]\d{{4}}))")
CASE_NUMBER = re.compile(
    r"""[（〔\[【][12]\d{3}[）〕\]】](?:年度?)?
    (?:[一-鿿\d×Xx*]|（[一-鿿]{1,3}）){1,24}?第?[\d×Xx*]+(?:[-－、—]\d+){0,6}号(?:之[一二三四五六七八九十]+)?""",
    re.VERBOSE,
)
_DIGIT = "[〇○零ＯOoО0Ο◯一二三四五六七八九]"
_PART = "[一二三四五六七八九十廿元〇○零]"
DAY = re.compile(
    rf"(?P<year>[一二]{_DIGIT}{{3}}|(?:19|20)\d\d)年(?P<month>{_PART}{{1,2}}|\d\d?)月(?P<day>{_PART}{{1,3}}|\d\d?)日"
)
_ZEROS = str.maketrans({**dict.fromkeys("ＯOoО0Ο◯", "〇"), "元": "一", "廿": "二十"})
SEARCHED = 3000
"""A web page's menus may come before the heading."""


@dataclass(frozen=True)
class Heading:
    title: Stated[str] | None
    court: Stated[str] | None
    case_number: Stated[str] | None

    @property
    def spans(self) -> list[Span]:
        return sorted(field.span for field in (self.court, self.title, self.case_number) if field)


def span_of(match: re.Match[str], group: int | str = 0) -> Span:
    return Span(*match.span(group), match[group])


def heading(text: str, breaks: list[int]) -> Heading:
    """`breaks` are where the file's own lines ended, which tell a court's name from the menu before it."""
    opening = text[:SEARCHED]
    party = re.search(r"(?:原告|被告人?|上诉人|申请人)[^。]{0,24}?[，：。]|公诉机关|本院", opening)
    end = party.start() + 120 if party else SEARCHED
    headed = next(
        (m for m in _HEADED.finditer(opening) if m.start() < end and "号" not in text[m.start() : m.end()]), None
    )
    if headed and not headed[1] and party and headed.start() > party.start():
        headed = None  # X法院（2019）…号 in running text names another case.
    court = _court(opening, headed.start(1), breaks) if headed else None
    titled = TITLE.search(opening, headed.start(1) if headed else 0, end)
    start = headed.start(1) if headed else 0
    number = CASE_NUMBER.search(opening, start, start + 80 if headed else party.start() if party else 300)
    if not court and (
        labelled := re.search(rf"(?:审理法院|法院名称)[：｜]?([一-鿿]{{2,25}}?{_COURT_END})", opening[:end])
    ):
        court = span_of(labelled, 1)
    return Heading(
        Stated(titled[0], span_of(titled)) if titled else None,
        Stated(court.text, court) if court else None,
        Stated(written_number(number[0]), span_of(number)) if number else None,
    )


def written_number(number: str) -> str:
    return f"（{number[1:5]}）{number[6:]}"


def _court(text: str, end: int, breaks: list[int]) -> Span | None:
    end = len(text[:end].rstrip("、｜"))
    run = re.search(r"[一-鿿]{4,45}$", text[:end])
    if not run:
        return None
    before = re.match(r".*(?:[判裁调][决定解]书|一案|下载|打印|正文|原文)|^[次号日]", run[0])
    start = run.start() + (before.end() if before else 0)
    named = re.search(f"中华人民共和国|最高人民法院|(?:{PROVINCE})(?:省|市|[一-鿿]{{0,3}}自治区)", text[start:end])
    line = max((place for place in breaks if start < place < end - 7), default=start)
    start = start + named.start() if named else line
    return Span(start, end, text[start:end])


def day_of(match: re.Match[str]) -> Stated[date] | None:
    year, month, day = (
        integer(part if part.isascii() else part.translate(_ZEROS).lstrip("〇○零")) or 0
        for part in match.group("year", "month", "day")
    )
    try:
        return Stated(date(year, month, day), span_of(match))
    except ValueError:
        return None


def procedure(head: Heading, text: str) -> Procedure | None:
    marks = {"刑": Procedure.CRIMINAL, "行政": Procedure.ADMINISTRATIVE, "执": Procedure.ENFORCEMENT}
    marks |= {"民": Procedure.CIVIL, "商": Procedure.CIVIL, "行": Procedure.ADMINISTRATIVE}
    for field in filter(None, (head.title, head.case_number)):
        if found := next((kind for mark, kind in marks.items() if mark in field.value), None):
            return found
    if re.search("公诉机关|被告人|自诉人", text[:SEARCHED]):
        return Procedure.CRIMINAL
    return Procedure.ADMINISTRATIVE if "行政诉讼法" in text else Procedure.CIVIL if "原告" in text else None


def instance(head: Heading, text: str) -> Instance | None:
    """By the case number's code, or else by what the parties are called."""
    for code, found in (("[再申监提抗]", Instance.RETRIAL), ("终", Instance.APPEAL), ("初", Instance.FIRST)):
        if head.case_number and re.search(
            f"{code}[字第重（）一-鿿]{{0,3}}[\\d×Xx*]+[-－、—\\d]*号", head.case_number.value
        ):
            return found
    called = re.search(
        "(再审申请人|申请再审人|申诉人)|(上诉人|抗诉机关|原公诉机关)|(原告|公诉机关|自诉人|被告人)", text[:SEARCHED]
    )
    return (
        (Instance.RETRIAL, Instance.APPEAL, Instance.FIRST)[called.lastindex - 1]
        if called and called.lastindex
        else None
    )
