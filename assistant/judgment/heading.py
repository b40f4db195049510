"""Which document this is: its title, court, number and instance. The text is on one line."""

import re
from dataclasses import dataclass
from datetime import date

from assistant.domain.facts import Span
from assistant.domain.judgment import Instance, Procedure, Stated
from assistant.judgment.parties import ROLE
from assistant.text.numerals import integer
from assistant.text.places import PROVINCE

SEARCHED = 3000
"""A web page's menus may come before the heading."""

_KIND = "(?:刑事附带民事(?:公益)?(?:诉讼)?|行政附带民事|行政赔偿|民事|刑事|行政|执行|国家赔偿)"
TITLE = re.compile(rf"{_KIND}?(?:判决|裁定|调解)书")
CASE_NUMBER = re.compile(
    r"""[（〔\[［【][12]\d{3}[）〕\]］】](?:年度?)?
    [一-鿿×Xx*](?:[一-鿿\d×Xx*]|（[一-鿿]{1,3}）){0,24}?
    (?P<serial>[\d×Xx*]{1,12}+(?:[-－、—至\ ]\d{1,8}){0,12})号(?:之[一二三四五六七八九十]{1,3}(?![审、]))?""",
    re.VERBOSE,
)
_COURT_END = "法院(?:(?:(?!法院)[一-鿿]){2,14}?分院)?"
_DEBRIS = "[^一-鿿，。；（〔［【\\[]{0,14}?"
_HEADED = re.compile(
    rf"(?P<court>{_COURT_END}){_DEBRIS}(?=[一-鿿（〔［【\[])(?P<title>{TITLE.pattern})?"
    rf"(?:{_DEBRIS}(?:案号：?)?(?P<number>{CASE_NUMBER.pattern}))?",
    re.VERBOSE,
)
_FIRST_PARTY = re.compile(f"[、｜。]?(?:当事人(?:信息)?)?{ROLE}")
_BODY = re.compile(f"{ROLE}[^。]{{0,40}}?[，：。]|本院[于认受经依]")
_LABELLED_COURT = re.compile(rf"(?:审理法院|法院名称|裁判法院)[：｜]{{0,2}}([一-鿿]{{2,25}}?{_COURT_END})")
_MENU = re.compile(r".*(?:[判裁调][决定解]书|一案|案件|文书网?|下载|打印|正文|原文|全文|首页|审理法院|如下)|^[次号日]")
_TOP_PLACE = re.compile(
    f"(?:中华人民共和国)?(?:最高人民法院|(?:北京|天津|上海|重庆)市|(?:{PROVINCE})(?:省|[一-鿿]{{0,3}}自治区|生产建设兵团))"
)
_FIRST_PLACE = re.compile(".{2,}?(?:[市县区州盟旗]市?|(?=铁路|海事|互联网|知识产权|金融))")

ZERO = "〇○零ＯOoО0Ο◯"
_DIGIT = f"[{ZERO}一二三四五六七八九]"
_PART = f"[{ZERO}一二三四五六七八九十廿卅元]"
YEAR = rf"(?:(?:二[{ZERO}]|一九){_DIGIT}{{2}}|(?:19|20)\d\d)"
DAY = re.compile(rf"(?P<year>{YEAR})年(?P<month>\d\d?|{_PART}{{1,2}})月(?P<day>\d\d?|{_PART}{{1,3}})日")
_NUMERALS = str.maketrans({**dict.fromkeys(ZERO, "〇"), "元": "一", "廿": "二十", "卅": "三十"})

_PROCEDURES = (
    ("刑", Procedure.CRIMINAL),
    ("行政|行[初终申再监抗赔提]", Procedure.ADMINISTRATIVE),
    ("执", Procedure.ENFORCEMENT),
    ("民|[商知经].{0,3}[初终]", Procedure.CIVIL),
    ("行", Procedure.ADMINISTRATIVE),
)
_INSTANCE_CODES = (
    ("再.{0,3}|[申监提抗].?", Instance.RETRIAL),
    ("终.{0,2}", Instance.APPEAL),
    ("初.{0,2}", Instance.FIRST),
)
_INSTANCE_ROLES = (
    ("再审申请人|申请再审人|申诉人", Instance.RETRIAL),
    ("上诉人", Instance.APPEAL),
    ("抗诉机关|原公诉机关|[原一]审|申请人|执行人|罪犯", None),
    ("原告|公诉机关|自诉人|起诉人", Instance.FIRST),
)


@dataclass(frozen=True)
class Heading:
    title: Stated[str] | None = None
    court: Stated[str] | None = None
    case_number: Stated[str] | None = None

    @property
    def spans(self) -> list[Span]:
        return sorted(field.span for field in (self.court, self.title, self.case_number) if field)

    @property
    def end(self) -> int:
        return max((span.end for span in self.spans), default=0)

    @property
    def code(self) -> str:
        """The case number without its year and serial: 浙0199民初."""
        number = self.case_number and CASE_NUMBER.match(self.case_number.value)
        return re.sub("[字第（）]", "", number[0][6 : number.start("serial")]) if number else ""


def span_of(match: re.Match[str], group: int | str = 0) -> Span:
    return Span(*match.span(group), match[group])


def heading(text: str) -> Heading:
    opening = text[:SEARCHED]
    body = _BODY.search(opening)
    front = opening[: body.start() if body else 300]
    headed = _headed(opening, len(front))
    court = _court(text, headed.end("court")) if headed else None
    titled = TITLE.match(opening, headed.start("title")) if headed and headed["title"] else _last(TITLE, front)
    number = CASE_NUMBER.match(opening, headed.start("number")) if headed and headed["number"] else None
    number = number or CASE_NUMBER.search(front, headed.end() if headed else 0) or CASE_NUMBER.search(front)
    if not court and (labelled := _LABELLED_COURT.search(front)):
        court = span_of(labelled, 1)
    return Heading(
        Stated(titled[0], span_of(titled)) if titled else None,
        Stated(court.text, court) if court else None,
        written_number(number) if number else None,
    )


def written_number(match: re.Match[str]) -> Stated[str]:
    return Stated(f"（{match[0][1:5]}）{match[0][6:]}".replace(" ", "、"), span_of(match))


def _last(pattern: re.Pattern[str], text: str) -> re.Match[str] | None:
    return next(reversed(list(pattern.finditer(text))), None)


def _headed(opening: str, body: int) -> re.Match[str] | None:
    """A court's name with a title or number after it. Past the start of the `body`, that cites another case."""

    def leads_to_parties(match: re.Match[str]) -> bool:
        return bool(match["title"] and match["number"] and _FIRST_PARTY.match(opening, match.end()))

    found = [match for match in _HEADED.finditer(opening) if match["title"] or match["number"]]
    return max(
        (match for match in found if match.start() < body or leads_to_parties(match)),
        key=lambda match: (leads_to_parties(match), bool(match["title"]), bool(match["number"])),
        default=None,
    )


def _court(text: str, end: int) -> Span | None:
    """No line break tells the name from a menu before it, so the name's first place has to."""
    run = re.search("[一-鿿×X]{4,50}$", text[max(0, end - 50) : end])
    if not run:
        return None
    name = _MENU.sub("", run[0], count=1)
    if top := _last(_TOP_PLACE, name):
        name = name[top.start() :]
    elif not re.match(f"(?:{PROVINCE})(?!.*[网院].*法院)", name) and (place := _FIRST_PLACE.match(name)):
        opens_the_text = end == len(name)
        if len(place[0]) > 3 and not (opens_the_text and (len(place[0]) <= 5 or "自治" in place[0])):
            named_again = (i for i in range(len(place[0]) - 2) if place[0][i:] in text[end : end + 50_000])
            name = name[next(named_again, len(name)) :]
    return Span(end - len(name), end, name) if len(name) >= 5 else None


def day_of(match: re.Match[str]) -> Stated[date] | None:
    year, month, day = (
        int(part) if part.isdecimal() else integer(part.translate(_NUMERALS).lstrip("〇")) or 0
        for part in match.group("year", "month", "day")
    )
    try:
        return Stated(date(year, month, day), span_of(match))
    except ValueError:
        return None


def procedure(head: Heading, text: str) -> Procedure | None:
    for mark in (head.title.value if head.title else "", head.code):
        if found := next((kind for pattern, kind in _PROCEDURES if re.search(pattern, mark)), None):
            return found
    if re.search("公诉机关|被告人(?![民寿保])|自诉人", text[:SEARCHED]):
        return Procedure.CRIMINAL
    return Procedure.ADMINISTRATIVE if "行政诉讼法" in text else Procedure.CIVIL if "原告" in text else None


def instance(head: Heading, roles: str) -> Instance | None:
    """By the case number's code, or else by what the parties are called."""
    by_code = (found for code, found in _INSTANCE_CODES if re.search(f"(?:{code})$", head.code))
    by_role = (found for role, found in _INSTANCE_ROLES if re.search(role, roles))
    return next(by_code, None) or next(by_role, None)
