"""The terms that a text is searched by."""

import re

import rjieba

_RUNS = re.compile(r"[一-鿿]+|[a-z]+")
_OF_ANY_CASE = re.compile(
    "某|[原被]告|本院|法院|公诉|检察|审理|查明|指控|诉[称讼请至]|判[令决]|辩称|请求|上述|认[为定]|证[据实明]|事实|理由|人民币|本案"
    "|隐去|怎么|没有|进行|应当|可以|发现|要求|予以|具有|时许|左右|属于|提[出供交起]|承担|依法|规定|法律|如下|有限公司|[这那什]"
    "|人家|致人|.以$|案件|双方|情况|行为|是否|参加|到庭|终结|门牌|住址|号码|日期|刑事责任|追究|触犯|构成"
)


def words(text: str) -> list[str]:
    return [word for word in rjieba.cut(text.lower()) if _RUNS.fullmatch(word)]


def pairs(text: str) -> list[str]:
    """Neighbouring characters, which still match where the segmenter cuts a question and an article differently."""
    return [run[i : i + 2] for run in _RUNS.findall(text.lower()) for i in range(len(run) - 1)]


def case_terms(text: str) -> list[str]:
    return words(text) + opening_pairs(text)


def opening_pairs(text: str) -> list[str]:
    return [pair + "/" for pair in pairs(text[:300])]


def content_words(text: str) -> list[str]:
    """Nouns and verbs of two characters or more, each once."""
    tagged = rjieba.tag(text)
    return list(dict.fromkeys(w for w, tag in tagged if len(w) > 1 and tag in ("n", "v", "vn", "nz", "l", "i", "j")))


def telling_words(text: str) -> list[str]:
    """Content words without those that every court uses, or that only stand for a person."""
    return [word for word in content_words(text) if not _OF_ANY_CASE.search(word)]
