"""Finds the names of people in a judgment and hides their given names, as courts do: 王小明 becomes 王某."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache

import rjieba
import yaml

from assistant.settings import shipped

_ROLE = (
    "被告人?|原告人?|被害人|受害人|证人|上诉人|申请人|申诉人|第三人|嫌疑人|同案[人犯]|案外人|执行人|代理人|代表人|经营者|负责人"
    "|自诉人|罪犯|死者|伤者|失主|事主|人员|伙同|村民|驾驶[员人]|司机|乘客|乘车人|行人|借款人|担保人|保证人|业主|房东|户名为?"
    "|妻子|丈夫|[其之][妻夫父母子女兄弟姐妹]|父亲|母亲|儿子|女儿|[生长次养][子女]|[取起]名|名叫|朋友|[男女]友|同事|老乡"
)
_AFTER_ROLE = re.compile(
    rf"(?:{_ROLE})(?:[（(][^（）()]{{1,12}}[）)])?[】）)]?[:：\s]*(?:[（(][^（）()]{{1,12}}[）)][:：]?)?"
)
_PARTY = re.compile(
    r"(?:(?:[原被]告人?|上诉人|第三人|[（(]公诉|[原被]告[）)])[）)]?[:：】]\s*|(?<=[。\n])(?:被告人|[原被]告)(?=.{2,3}[，。犯诉]))"
    r"((?:[一-鿿]{2,3}、)*[一-鿿]{2,3}?)(?=[，,。（(犯\n]|诉称|辩称)"
)
_PLACE_OR_FIRM = re.compile(
    "[省市县区镇乡村路街巷牌]|大道|公司|集团|超市|酒店|宾馆|小区|医院|银行|有限|商[行贸场]|律师事|[^，。、与和及诉系在是为任的向从到以将]{1,4}有限"
)
_INTRODUCED = re.compile("[，,（(][男女][，,。]")
_STEMS = "甲乙丙丁戊己庚辛壬癸"
_ALREADY_HIDDEN = re.compile("[某×X＊*]")


@dataclass(frozen=True)
class _Lists:
    surname: re.Pattern[str]
    other_surnames: frozenset[str]
    not_names: tuple[str, ...]
    not_in_names: frozenset[str]


@cache
def _lists() -> _Lists:
    lists = yaml.safe_load(shipped("index", "names.yaml").read_text("utf-8"))
    single = "".join((lists["common_surnames"] + lists["other_surnames"]).split())
    return _Lists(
        re.compile("|".join([*lists["double_surnames"].split(), f"[{single}]"])),
        frozenset(lists["other_surnames"]),
        tuple(lists["not_names"].split()),
        frozenset(lists["not_in_names"]),
    )


def find_names(text: str, known: Iterable[str] = ()) -> dict[str, str]:
    """Each name with what replaces it. People who share a surname are told apart as 王某甲 and 王某乙."""
    surname = _lists().surname
    found = dict.fromkeys([*known, *_parties(text), *_after_roles(text), *_tagged(text)])
    # The segmenter often cuts a name short, or takes a following word into it; the commoner reading is the name.
    names = [
        name
        for name in found
        if not any(
            len(other) > len(name) and other.startswith(name) and text.count(other) == text.count(name)
            for other in found
        )
        and not (name[:-1] in found and text.count(name[:-1]) > 2 * text.count(name) + 1)
    ]
    families = {name: match[0] if (match := surname.match(name)) else name[0] for name in names}
    sizes = Counter(families.values())
    replacements: dict[str, str] = {}
    for name, family in families.items():
        alone = sizes[family] == 1 and f"{family}某" not in text
        free = (f"{family}某{stem}" for stem in _STEMS if f"{family}某{stem}" not in text)
        replacements[name] = (
            f"{family}某" if alone else next((f for f in free if f not in replacements.values()), f"{family}某")
        )
    return replacements


def mask_names(text: str, names: Mapping[str, str]) -> str:
    if not names:
        return text
    return re.sub("|".join(map(re.escape, sorted(names, key=len, reverse=True))), lambda match: names[match[0]], text)


def _parties(text: str) -> Iterator[str]:
    """Whatever its surname, what stands alone after a party's role, recurs, and is not a word, is a name."""
    for party in _PARTY.finditer(text):
        for name in party[1].split("、"):
            # 金海林 opens with a word, but nothing else fills a whole line under 被告.
            alone = text.startswith("\n", party.end()) and bool(_lists().surname.match(name))
            ordinary = not alone and (_is_word(name) or _is_word(name[:2]))
            ordinary = ordinary or bool(re.search("[某的]|[辩诉]称|公司|[局院厂店府委行]$", name))
            if not ordinary and text.count(name) > 2 and (_lists().surname.match(name) or not _is_word(name[1:])):
                yield name


def _after_roles(text: str) -> Iterator[str]:
    """A name after 被告人, 证人 and the like, and the names listed after it."""
    for role in _AFTER_ROLE.finditer(text):
        start = role.end()
        if foreign := re.match(
            r"[一-鿿]{2,6}[·•．.][一-鿿]{2,5}?(?=[，,。、（(犯的在于与和]|$)", text[start : start + 14]
        ):
            yield foreign[0]
            continue
        while True:
            if name := _name_at(text, start, after_role=True):
                yield name
            listed = re.match(r"[一-鿿]{1,3}[\dA-Z×*]{0,2}(?:[（(][^（）()]{1,12}[）)])?、", text[start : start + 22])
            if not listed:
                break
            start += listed.end()


def _tagged(text: str) -> Iterator[str]:
    start = 0
    for word, tag in rjieba.tag(text):
        if tag.startswith("nr") and (name := _name_at(text, start, after_role=False)):
            yield name
        start += len(word)


def _name_at(text: str, start: int, *, after_role: bool) -> str | None:
    lists, ahead = _lists(), text[start : start + 10]
    introduced = re.match(f"([一-鿿]{{2,4}}){_INTRODUCED.pattern}", ahead) if after_role else None
    if (
        introduced
        and not re.search("[的某]", introduced[1])
        and (lists.surname.match(ahead) or not _is_word(ahead[:2]))
    ):
        return introduced[1]
    family = lists.surname.match(ahead)
    given = family and re.match("[一-鿿]{1,2}", ahead[family.end() :])
    if (
        not family
        or not given
        or ahead.startswith(lists.not_names)
        or _ALREADY_HIDDEN.search(ahead, 0, family.end() + 2)
    ):
        return None
    name = _shortened(text, family[0] + given[0]) if len(given[0]) == 2 else family[0] + given[0]
    if given[0][0] in lists.not_in_names or name[-1] in "省市县区镇乡村路街" or _PLACE_OR_FIRM.match(ahead, len(name)):
        return None
    if len(family[0]) == 2:
        return name
    sounds_like_a_name = rjieba.tag(name) in ([(name, "nr")], [(name, "nrfg")])
    if family[0] in lists.other_surnames:
        # 向本院 and 付清 follow 被告 as readily as a name does.
        if after_role and re.search("(?:人|[:：、】])\\s?$", text[max(0, start - 2) : start]):
            return name if sounds_like_a_name or not (_is_word(name[:2]) or _is_word(ahead[1:3])) else None
        return (
            name
            if sounds_like_a_name
            and ((len(name) > 2 and not _in_dictionary(name)) or after_role)
            and not _is_word(name[1:])
            else None
        )
    return None if _is_word(name) or (_is_word(name[:2]) and not sounds_like_a_name and text.count(name) < 3) else name


def _shortened(text: str, long: str) -> str:
    """Whether the last character is part of the name, or begins the next word."""
    short = long[:-1]
    if long[-1] in _lists().not_in_names or text.count(short) > 2 * text.count(long):
        return short
    following = {text[m.end() - 1 : m.end() + 1] for m in re.finditer(re.escape(long), text)}
    return short if all(len(word) == 2 and _is_word(word) for word in following) else long


def _in_dictionary(text: str) -> bool:
    return bool(rjieba.cut(text, False) == [text])


@cache
def _is_word(text: str) -> bool:
    """Whether the dictionary has it as an ordinary word."""
    return _in_dictionary(text) and not rjieba.tag(text)[0][1].startswith("nr")
