"""The list of the parties and their representatives, whether or not its entries end in full stops."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from assistant.domain.facts import Span
from assistant.domain.judgment import Party
from assistant.text.places import PROVINCE

_NOT_AN_INSURER = "(?!民|寿[保财]|保[财寿])"
_LITIGANT = f"(?:被告单位|[原被]告人{_NOT_AN_INSURER}|被上诉人|上诉单位|上诉人|自诉人|第三人|起诉人|原告|被告)"
_PARTY = (
    "(?:(?:原审?)?公诉(?:暨[^，。：]{2,10}?)?机关|抗诉机关|"
    f"(?:原?[一二]审|原审|反诉)?(?:刑事)?(?:附带民事)?(?:公益)?(?:诉讼)?{_LITIGANT}"
    "|(?:再审|复议|执行)?被?申请(?:再审|执行|复议)?人|被执行人|被?申诉人|异议人|案外人|利害关系人|赔偿请求人|赔偿义务机关"
    "|罪犯|被害人)"
)
_COUNT = r"[一二两三四五六七八九十各\d]{1,3}[名位]?"
_SHARED = f"(?:(?:上述|以上|上列)(?:{_COUNT})?(?:{_PARTY}|人)?|{_COUNT}{_PARTY}|{_PARTY})?[的之]?(?:共同)?的?"
_AGENT = (
    "(?:(?:委托|指定|指派|法定|特别授权)?(?:诉讼)?(?:代理人|辩护人|代表人)|(?:出庭)?(?:应诉)?(?:行政机关|主要)?(?:出庭)?负责人"
    "|经营者|执行事务合伙人|监护人)"
)
ROLE = f"(?:{_SHARED}{_AGENT}|{_PARTY})"
_LABEL = re.compile(
    rf"""(?:{_SHARED}(?P<agent>{_AGENT})|(?P<role>{_PARTY}))(?:人?[一二三四五六\d]?(?=[：（]))?
    (?:[暨兼即、]{ROLE})?(?:[（［\[](?P<earlier>[^（）\n]{{2,40}}?)[）］\]])?(?P<colon>[：｜]{{1,2}})?""",
    re.VERBOSE,
)
_NAME = re.compile(
    r"""(?:自报|自称)?(?:姓?名(?:为|叫|：)|姓名|(?<=自报)名)?：?
    (?P<name>(?:
        (?!住所|住址|地址|户籍|因涉嫌|因本案|因犯|统一社会|组织机构|公民身份|身份证|曾用名|[出生]*于?\d{4}年)[^，。；：（）｜\n]
        |（(?!以下|下称|简称|曾用|[又别原化小]名|[绰外]号|系|自报)[^（），]{1,8}）(?=[一-鿿]{2})
        |（以下简称[^（）]{2,8}）(?=人民)|（(?:特殊)?(?:普通|有限)合伙）
    ){1,80})""",
    re.VERBOSE,
)
_NOT_A_NAME = re.compile(
    "^(?:因|曾[因于]|的|之|均|现|在|系|未|已|与|及|和(?=[原被]告)|于\\d)|犯.+罪|到庭|一案|员工|职[员工]|之[子女妻夫父母兄弟姐妹]$|[父母]亲|[原被]告"
)
_CONNECTIVES = "的及与和系为是对因向该诉由任以"
_OTHER_NAME = re.compile(
    "[（，、；](?:曾用名|曾用名称|又名|别名|绰号|外号|化名|小名|乳名|原名称?|自报名?|原企业名称)[为：]?“?([^，。；：“”（）]{2,30})(?=[，。；”）]|$)"
)
_SHORT_NAME = re.compile(
    "（(?:以下|下|下文)?(?:均|分别)?(?:简称|称)为?：?“?((?:[^（）“”，]|（[^（）]{1,6}）){2,24})”?）"
)

_PROCEEDINGS = re.compile(
    r"一案|(?:纠纷|争议)[一二两三四五六七八九十\d]{0,3}案(?!件)|起诉书|提起(?:公诉|行政诉讼|诉讼|上诉)|向本院(?:起诉|申请|提出)"
    r"|检察院指控|公诉机关指控|诉称|诉讼请求|本院认为|审理查明|案由：|本院收到"
)
_FILED = re.compile("本院(?:于|在|受理|立案|依法)|立案|检察院以")
_CUSTODY = re.compile("逮捕|取保|拘留|羁押|监视居住|判处|立案侦查|释放")
_DESCRIBED = re.compile(f"^[、｜]?(?:{_SHARED}{_AGENT}|{_PARTY}(?:（[^（）]*）)?：)|，[男女]，|，住|看守所|取保候审")
_LAST_WORDS = re.compile("律师(?!事务)|法律工作者|看守所|取保候审|逮捕")
_INTRODUCTION = re.compile(f"(?:上列|上述)?(?:{_PARTY}(?:（[^（）]{{2,20}}）)?)?(?:(?:{PROVINCE})省)?$")
_LONGEST_LIST = 60_000


def list_end(text: str, start: int) -> int:
    """Where the list that begins at `start` gives way to the account of the proceedings."""
    limit = min(len(text), start + _LONGEST_LIST)
    for sentence in re.compile("[^。]+。?").finditer(text, start, limit):
        if mark := _mark_of_the_proceedings(sentence[0]):
            before, opening = sentence[0][: mark.end()], text[start : start + 200]
            return sentence.start() + _unfinished_entry(before, opening, first=sentence.start() == start)
    return limit


def _mark_of_the_proceedings(sentence: str) -> re.Match[str] | None:
    """A defendant's entry tells of courts and cases too: his record and his arrest."""
    if sentenced := re.match(r"(?!曾|因)[^\W\d]{2,25}法院于.{5,14}作出", sentence):
        return sentenced
    if _CUSTODY.search(sentence):
        return _PROCEEDINGS.search(sentence) if re.search("指控|公诉|审理|原告|上诉", sentence) else None
    return _PROCEEDINGS.search(sentence) or _FILED.search(sentence)


def _unfinished_entry(sentence: str, opening: str, *, first: bool) -> int:
    """How much of the proceedings' first sentence is the list's last entry, for want of a full stop."""
    if sentence.endswith("案由："):
        return len(sentence) - len("案由：")
    leader = next(iter(parties(Span(0, len(opening), opening))), None)
    if leader:
        name = re.sub(f"^(?:{PROVINCE})省", "", leader.name)
        for match in list(re.finditer(re.escape(name), sentence))[1 if first else 0 :][:10]:
            lead = _INTRODUCTION.search(sentence, max(0, match.start() - 50), match.start())
            before = sentence[: lead.start() if lead else match.start()]
            joined = before.endswith((*_CONNECTIVES, "、", "审理", "受理", "执行", "不服", "："))
            if before and not joined and (_LABEL.match(before.lstrip("、｜")) or _DESCRIBED.search(before)):
                return len(before)
    if _DESCRIBED.search(sentence) and re.search("检察院|法院", sentence):
        return max((match.end() for match in _LAST_WORDS.finditer(sentence)), default=0)
    unnamed = re.search("上[列述](?:原告|原、被告|当事人)", sentence)
    return unnamed.start() if unnamed else 0


def entry_starts(text: str) -> list[int]:
    return [label.start() for label in _labels(text)]


def _labels(text: str) -> Iterator[re.Match[str]]:
    for label in _LABEL.finditer(text):
        before = text[max(0, label.start() - 40) : label.start()].rstrip("\n")
        name = _NAME.match(text, label.end())
        if not name or re.search("（[^）。]*$", before):
            continue
        own_name = _LABEL.split(name["name"], maxsplit=1)[0]
        plausible = len(own_name) >= 2 and not _NOT_A_NAME.search(own_name)
        if label["colon"] or (plausible and not before.endswith(tuple(_CONNECTIVES))):
            yield label


def parties(section: Span, after: str = "") -> tuple[Party, ...]:
    """A short name may be given `after` the list."""
    found: dict[tuple[str, str, str | None], Party] = {}
    principal = None
    for party, is_agent in _entries(section):
        if not is_agent:
            principal = party.name
            found.setdefault((party.role, party.name, None), party)
        elif principal:
            found.setdefault((party.role, party.name, principal), replace(party, represents=principal))
    return _with_short_names(list(found.values()), section.text + after)


def _entries(section: Span) -> Iterator[tuple[Party, bool]]:
    text = section.text
    for label, following in pairwise([*_labels(text), None]):
        end = following.start() if following else len(text)
        if not label or not (named := _NAME.match(text, label.end(), end)):
            continue
        written = re.sub("(?<=..)系(?![统列]).*|[、的]$", "", named["name"])
        stop = named.start("name") + len(written)
        span = Span(section.start + label.start(), section.start + stop, text[label.start() : stop])
        other_names = _OTHER_NAME.findall(text[stop:end].partition("。")[0])
        aliases = tuple(alias for names in other_names for alias in names.split("、") if len(alias) >= 2)
        names = written.split("、")
        for name in names if label["agent"] or all(len(name) <= 4 for name in names) else [written]:
            if len(name) >= 2:
                role = label["agent"] or label["role"]
                yield Party(role, name, span, label["earlier"], aliases), bool(label["agent"])


def _with_short_names(listed: Sequence[Party], text: str) -> tuple[Party, ...]:
    names = {party.name for party in listed}
    short: dict[str, list[str]] = {}
    for match in _SHORT_NAME.finditer(text):
        endings = (text[start : match.start()] for start in range(max(0, match.start() - 80), match.start()))
        short.setdefault(next((name for name in endings if name in names), ""), []).append(match[1])
    return tuple(replace(p, aliases=tuple(dict.fromkeys((*p.aliases, *short.get(p.name, ()))))) for p in listed)
