"""What is in dispute: the plaintiff's claims, and the issues that the court names or answers."""

import re
from collections.abc import Iterator

from assistant.domain.facts import Span
from assistant.domain.judgment import Claim, Instance, Issue, Judgment, Part
from assistant.judgment.figures import without_asides
from assistant.judgment.holdings import arguments_answered, decided_issues
from assistant.judgment.lists import MOST, listed
from assistant.judgment.results import decided_claims

_COURT = "(?:人民)?(?:法院|贵院|法庭)?(?:依法)?"
_OPENINGS = [
    re.compile(pattern)
    for pattern in (
        rf"(?:诉讼请求|起诉请求|诉请)(?:如下|为|是)?(?:[：，](?:请求|要求)?{_COURT}(?:判令|判决)?(?=：|\n?[1一（])|：|(?<=[为是])(?=[1一判请]))",
        rf"(?:请求|要求|诉请|诉求|恳请|请){_COURT}(?:(?:判令|判决|判处|裁判)(?:如下)?|(?=：|\n?[1一][、.．]))",
        r"诉称[：，](?=\n?[1一][、.．](?:请求|要求|判令|依法))",
        rf"(?:诉至|诉诸|起诉|诉讼|诉来|具状|成讼)[^。；，]{{0,5}}，?(?:请求|要求){_COURT}",
    )
]
_ONLY_COSTS = re.compile("诉讼费|受理费|涉诉费")
_RELIEF = re.compile("赔|退|返还|偿还|归还|支付(?!本案|诉讼)|给付(?!本案|诉讼)|解除|离婚|撤销|确认|律师")
_AMENDED = re.compile(
    "(?<!权)(?:变更|增加|放弃|撤回|减少|调整|明确)[^，。；]{0,14}(?:诉讼请求|诉请)|(?:诉讼请求|诉请)[^，。；]{0,6}(?:变更|调整)|请求撤回"
)
_FOCUS = re.compile(
    r"""(?:争议|争执|本案|案件|审理|审查|二审)[的之]?(?:主要)?(?:焦点|争点)(?:问题)?
    (?:之[一二三四五]|[一二三四五](?=[是为]))?(?:主要|可以?|应当?|归纳|总结|集中|确定|即)*
    (?:(?:有|在于|为|是|包括)(?:[以如]下)?(?:[二两三四五几](?:个方面|方面|[个点项])?(?:问题)?(?=[：，。]))?|如下|：)
    (?:如下)?[，：。]?\n?""",
    re.VERBOSE,
)
_MOST_FOCUSES = 6


def claims(judgment: Judgment) -> Iterator[Claim]:
    """The plaintiff's, at first instance. An appeal changes the result too freely for this to be safe."""
    if judgment.instance is not Instance.FIRST:
        return
    asked = [span for span in _asked(judgment) if not _is_only_costs(span.text)]
    told = judgment.spans(Part.PROCEEDINGS, Part.CLAIMS, Part.DEFENCE, Part.EVIDENCE, Part.FACTS, Part.REASONING)
    yield from decided_claims(asked, judgment, amended=any(_AMENDED.search(span.text) for span in told))


def _asked(judgment: Judgment) -> list[Span]:
    for section in judgment.spans(Part.CLAIMS)[:1]:
        for pattern in _OPENINGS:
            if opening := pattern.search(judgment.text, section.start, section.end):
                return listed(judgment.text, opening.end(), section.end)
    return []


def _is_only_costs(claim: str) -> bool:
    first, *rest = without_asides(claim).split("，")
    asks_more = _RELIEF.search(first + "".join(rest)) or (len(first) > 12 and not re.search("费", first))
    return bool(_ONLY_COSTS.search(claim)) and not asks_more


def issues(judgment: Judgment) -> Iterator[Issue]:
    named = _named(judgment)
    yield from decided_issues(named, judgment) if named else arguments_answered(judgment)[:MOST]


def _named(judgment: Judgment) -> list[Span]:
    """A court may name its issues together or as it comes to each, and may repeat them."""
    named: dict[str, Span] = {}
    focuses = (
        (focus, section)
        for section in judgment.spans(Part.REASONING, Part.EVIDENCE, Part.FACTS)
        for focus in _FOCUS.finditer(judgment.text, section.start, section.end)
    )
    for _, (focus, section) in zip(range(_MOST_FOCUSES), focuses, strict=False):
        found = [span for span in listed(judgment.text, focus.end(), section.end) if 4 <= len(span.text) <= 300]
        for span in found:
            named.setdefault(re.sub(r"\W", "", span.text), span)
        if len(found) > 1:
            break
    return sorted(named.values())[:MOST]
