"""Which parties a stretch of text means, by name, short name or role."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from assistant.domain.judgment import Party
from assistant.judgment.parties import ROLE

MARK = "[\ue000-\uf8ff]"
"""What stands for a party, or for several named together, in `Marked.text`."""
MOST_PARTIES = 200
_FIRST_MARK, _MARKS = 0xE000, 6400

_TITLE = f"(?:反诉|本诉)?(?:被害单位|被害公司|被害人|{ROLE})"
_BODY = "公司|银行|商行|支行|分行|超市|商场|医院|中心|政府|学校|合作社|信用社|委员会|[店厂局站]"
_NOT_IN_A_NAME = "，。；：、向给于在对的与将"
_ORDINAL = r"[一二三四五1-5](?![\d.,，次并同起个年月日天倍十百千万元项审期])"
_SUFFIX = r"(?:[甲乙丙丁戊]|\d(?![\d.,，万元年月日倍]))"
_MASKED_NAME = rf"[一-鿿]{{1,2}}[某×X*]{{1,3}}{_SUFFIX}?"
_AFTER_A_NAME = r"[\d，。；、的于在向对犯应自]|$|人民币|经济|各项|损失|现金|赃|被[盗骗抢]|医[疗药]|[赔退支返偿给负承]"
_UNLISTED = re.compile(
    rf"""(?P<body>[^{_NOT_IN_A_NAME}\d]{{2,30}}?(?:{_BODY})(?:[一-鿿]{{0,8}}?(?:[分支]公司|支行|分行))?)
    |(?P<masked>{_MASKED_NAME})(?=.?(?:{_AFTER_A_NAME})|[^某])
    |(?P<plain>(?!{_AFTER_A_NAME}|共同|连带|继续|违法|立即|损|其)[一-鿿·]{{2,4}}?)(?={_AFTER_A_NAME})""",
    re.VERBOSE,
)
_BY_ROLE = re.compile(
    "(?P<both>原、?被告(?:双方)?)"
    f"|(?:上述)?(?P<several>(?<![第、])[二两三四五六各众]名?)?(?P<role>{_TITLE})(?:（[^（）]{{2,20}}）)?"
)
"""Apart from the names: compiling it anew for each judgment took a quarter of the time to read one."""
_ACTS = re.compile("支付|给付|赔偿|退[还赔回]|返还|偿还|归还|[负承]担|损失|人民币")
_VICTIM = re.compile(rf"退赔给?([^{_NOT_IN_A_NAME}\d]{{2,30}}(?:{_BODY}))$")
_GAP = re.compile("、")
_GAP_BETWEEN_VICTIMS = re.compile(r"、|[的经济损失人民币现金]{0,8}[\d.,一二两三四五六七八九十百千万零]{1,16}元[、，；]")
_NOT_A_PERSON = re.compile(
    "[费金款计]$|^(?:[并及共即限该此均另由]|以上|上述|发还|责令|依法|予以|其中|不足|剩余|扣)|手机|电脑|车"
)
_JOINERS = {"、", "和", "与", "及", "以及"}
_BEFORE_A_NAME = "，。；：、由向给与和及限令内付还偿对时"


@dataclass(frozen=True)
class _Mention:
    start: int
    end: int
    names: tuple[str, ...]


@dataclass(frozen=True)
class Marked:
    """A text with a mark for each name, so that 向某 and 支付宝 are not read as grammar."""

    text: str
    groups: tuple[tuple[str, ...], ...]

    def named(self, marks: str) -> tuple[str, ...]:
        found = (self.groups[ord(mark) - _FIRST_MARK] for mark in re.findall(MARK, marks))
        return tuple(dict.fromkeys(name for group in found for name in group))


class Names:
    def __init__(self, listed: Sequence[Party]) -> None:
        self._parties = [party for party in listed if party.name and not party.represents][:MOST_PARTIES]
        self._by_name = {alias: party.name for party in self._parties for alias in party.aliases if alias}
        self._by_name |= {party.name: party.name for party in self._parties}
        names = "|".join(map(re.escape, sorted(self._by_name, key=len, reverse=True))) or "(?!)"
        # 王某 is not 王某某, 王某甲 or 王某1.
        self._name = re.compile(rf"(?:{names})(?!(?<=某)(?:某|{_SUFFIX}))")

    def within(self, text: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for mention in self._mentions(text) for name in mention.names))

    def without(self, text: str) -> str:
        return re.sub(MARK, "", self.marked(text).text)

    def holding(self, role: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(party.name for party in self._parties if _plain_role(role) in _roles(party)))

    def marked(self, text: str) -> Marked:
        pieces: list[str] = []
        groups: list[tuple[str, ...]] = []
        place = 0
        for mention in self._mentions(text):
            between = re.sub(MARK, "□", text[place : mention.start])
            if groups and between in _JOINERS:
                groups[-1] += mention.names
            elif len(groups) < _MARKS:
                pieces += [between, chr(_FIRST_MARK + len(groups))]
                groups.append(mention.names)
            else:
                break
            place = mention.end
        return Marked("".join(pieces) + re.sub(MARK, "□", text[place:]), tuple(groups))

    def _mentions(self, text: str) -> Iterator[_Mention]:
        place, ahead = 0, list(filter(None, (self._name.search(text), _BY_ROLE.search(text))))
        while ahead := list(filter(None, (m if m.start() >= place else m.re.search(text, place) for m in ahead))):
            match = min(ahead, key=lambda found: found.start())
            yield from self._short_names(text, place, match.start())
            if match.re is self._name:
                mention = _Mention(*match.span(), (self._by_name[match[0]],))
            elif match["role"]:
                mention = self._after_role(text, match)
            else:
                mention = _Mention(*match.span(), (self.holding("原告") + self.holding("被告")) or ("原告", "被告"))
            yield mention
            place = mention.end
            while more := self._next_in_list(text, place, victims="被害" in match[0]):
                yield more
                place = more.end
        yield from self._short_names(text, place, len(text))

    def _after_role(self, text: str, role: re.Match[str]) -> _Mention:
        start, end = role.span()
        holders = self.holding(role["role"])
        if known := self._name.match(text, end):
            return _Mention(start, known.end(), (self._by_name[known[0]],))
        if holders and (ordinal := re.compile(_ORDINAL).match(text, end)):
            if known := self._name.match(text, ordinal.end()):
                return _Mention(start, known.end(), (self._by_name[known[0]],))
            place = "一二三四五12345".index(ordinal[0]) % 5
            if len(holders) > max(1, place):
                return _Mention(start, ordinal.end(), (holders[place],))
        if (other := _UNLISTED.match(text, end)) and (name := self._unlisted(other, listed=bool(holders))):
            return _Mention(start, other.end(), (name,))
        count = {"二": 2, "两": 2, "三": 3, "四": 4, "五": 5, "六": 6}.get((role["several"] or " ")[0])
        everyone = count == len(holders) if count else bool(role["several"]) or len(holders) == 1
        return _Mention(start, end, holders if holders and everyone else (role["role"],))

    def _unlisted(self, other: re.Match[str], *, listed: bool) -> str | None:
        """Where someone is listed in the role, what follows it is seldom a name: 赔偿原告医疗费."""
        if _ACTS.search(other[0]):
            return None
        if other["body"]:
            return self._in_full(other[0]) or (other[0] if not listed or "有限" in other[0] else None)
        return other[0] if other["masked"] or not listed else None

    def _next_in_list(self, text: str, place: int, *, victims: bool) -> _Mention | None:
        """Victims are listed each with a sum: 被害人王某100元、赵某200元."""
        gap = (_GAP_BETWEEN_VICTIMS if victims else _GAP).match(text, place)
        if not gap or self._name.match(text, gap.end()) or _BY_ROLE.match(text, gap.end()):
            return None
        other = _UNLISTED.match(text, gap.end())
        if not other or _ACTS.search(other[0]) or _NOT_A_PERSON.search(other[0]):
            return None
        return _Mention(*other.span(), (self._in_full(other[0]) or other[0],))

    def _short_names(self, text: str, start: int, end: int) -> Iterator[_Mention]:
        for body in re.compile(f"(?:{_BODY})+").finditer(text, start, end):
            for first in range(max(start, body.start() - 14), body.start() - 1):
                opens = first == 0 or text[first - 1] in _BEFORE_A_NAME
                if opens and (name := self._in_full(text[first : body.end()])):
                    yield _Mention(first, body.end(), (name,))
                    start = body.end()
                    break
            else:
                if victim := _VICTIM.search(text, max(start, body.start() - 33), body.end()):
                    yield _Mention(*victim.span(1), (victim[1],))
                    start = body.end()

    def _in_full(self, short: str) -> str | None:
        """The one party that 青松公司 can be short for."""
        names = {party.name for party in self._parties if short[:2] in party.name and _shortens(short, party.name)}
        shortest = min(names, key=len, default="")
        # A company's branches repeat its name.
        return shortest if names and all(name.startswith(shortest) for name in names) else None


def _shortens(short: str, name: str) -> bool:
    letters = iter(name)
    return all(letter in letters for letter in short)


def _plain_role(role: str) -> str:
    return re.sub("^(?:原审|一审|二审|本诉)?(?:刑事)?(?:附带民事(?:诉讼)?)?", "", role)


def _roles(party: Party) -> list[str]:
    return [_plain_role(role) for role in (party.role, *re.split("[、，]", party.earlier_role or ""))]
