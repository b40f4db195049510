"""Blood alcohol and the weight of drugs."""

import re
from dataclasses import replace
from decimal import Decimal

from assistant.domain.law import ArticleRef
from assistant.domain.verdict import Doubt, Verdict
from assistant.library.charges import thresholds
from assistant.text.numerals import number
from assistant.text.story import Story
from assistant.verdict.measures import weight_at_stake
from assistant.verdict.rules import affirms
from assistant.verdict.thresholds import below

DEALING, HOLDING = "走私、贩卖、运输、制造毒品罪", "非法持有毒品罪"
_READING = re.compile(
    r"(?:酒精|乙醇|含量|[吹测验查]|血|[醉酒]驾)[^\d。]{0,8}?(?<![\d.])(\d{2,3}(?:\.\d+)?)(?![\d.年月日号天岁元块点分个次米码迈万千公时度%]|[mM][lL]|毫升|以[上下])"
    r"|(?<![\d.])(\d{2,3}(?:\.\d+)?)\s?(?:毫克|mg)",
    re.IGNORECASE,
)
_SPOKEN_READING = re.compile(
    r"(?:酒精|含量|[吹测验]|血)[^，。,\d]{0,6}?([一二两三四五六七八九]?[十百][一二三四五六七八九十零]{0,3})(?=[多几来，。,\s]|$)"
)
_NOT_THE_DRIVERS = re.compile(r"(?:花了|[交收罚]了?|(?:同车|乘车|被害)人[^。；，,]{0,20})$")
_ON_A_BICYCLE = re.compile("骑[着了乘行]?(?:一?[辆个台])?(?:电动自行车|电[动瓶]车|小?电驴|(?:共享)?单车|自行车)")
_MOTORISED = re.compile("开[着了]?[^，。]{0,3}车|驾驶|被.{0,12}撞|司机|摩托|超标|(?<![非不])[是属为于]机动车")
_LEGAL_LIMIT = re.compile("(?:超过|达到?|大于|高于|标准|临界值?|≥|>)[^，。,\\d]{0,8}$")


def by_alcohol(verdict: Verdict, story: Story) -> Verdict:
    rule, text = thresholds()["alcohol"], story.text
    other_limb = re.search("飙车|竞驶|超[员载速]|危险?化学?品", text)
    reading = _reading(text)
    if not reading and (other_limb or not re.search("[酒醉喝]", text)):
        return verdict
    traffic_law = (ArticleRef("中华人民共和国道路交通安全法", "91"),)
    if _ON_A_BICYCLE.search(text) and not _MOTORISED.search(text):
        doubt = Doubt(
            "bicycle", tuple(ArticleRef(traffic_law[0].law, number) for number in ("72", "89")), decisive=True
        )
    elif not reading:
        doubt = Doubt("alcohol_unknown", traffic_law, decisive="醉" not in text, figures=(rule["drunk"],))
    elif reading < rule["drunk"]:
        doubt = Doubt("not_drunk", traffic_law, decisive=not other_limb, figures=(rule["drunk"],))
    elif story.today < rule["since"]:
        return verdict
    elif reading < rule["lenient_below"]:
        aggravated = re.search(
            rule["aggravating"], re.sub(r"[没未无](?!证|.{0,3}驾[照驶]|取得)[^，。,\s]{0,6}", "", text)
        )
        doubt = below("low_alcohol", verdict, story, rule, (rule["drunk"], rule["lenient_below"]))
        doubt = replace(doubt, articles=traffic_law, decisive=doubt.decisive and not aggravated)
    else:
        doubt = Doubt("drunk", traffic_law, figures=(rule["drunk"], rule["no_probation_above"]))
    return replace(verdict, doubts=(doubt,))


def _reading(text: str) -> Decimal | None:
    """The last, since the blood test follows the breath test and decides."""
    text = re.sub(r"(?i)(\d\.\d+)\s?(?:mg/ml|毫克/毫升)", lambda match: f"{Decimal(match[1]) * 100:.1f}mg", text)
    matches = sorted([*_READING.finditer(text), *_SPOKEN_READING.finditer(text)], key=re.Match.start)
    values = [(number(match[match.lastindex or 1]), text[: match.start(match.lastindex or 1)]) for match in matches]
    measured = [
        value
        for value, before in values
        if not (value in (20, 80) and _LEGAL_LIMIT.search(before)) and not _NOT_THE_DRIVERS.search(before)
    ]
    return measured[-1] if measured else None


def by_drugs(verdict: Verdict, story: Story) -> Verdict:
    """Dealing is a crime at any weight; holding only from 较大."""
    rule, dealing = thresholds()["drugs"], verdict.guesses[0].name == DEALING
    kinds = {name: kind["grams"] for name, kind in rule["kinds"].items() if re.search(kind["words"], story.text)}
    weight = weight_at_stake(story)
    if story.today < rule["since"]:
        return verdict
    if not kinds or not weight or weight.partial:
        unknown = Doubt("weight_unknown", figures=tuple(next(iter(rule["kinds"].values()))["grams"]))
        return verdict if dealing else replace(verdict, doubts=(unknown,))
    # The weights may be of any drug named.
    least, most = weight.least, weight.most
    lowest = min(sum(least >= step for step in steps) for steps in kinds.values())
    highest = max(sum(most >= step for step in steps) for steps in kinds.values())
    verdict = replace(verdict, standard=ArticleRef.named(rule["standard"]))
    if dealing:
        small = (0, 1) if affirms(story.text, rule["serious"]) or (story.is_record and most >= 7) else (0,)
        return replace(verdict, tiers=sum((small, (2,), (3,))[lowest : highest + 1], ()))
    if not highest:
        name, grams = next(iter(kinds.items()))
        return replace(verdict, doubts=(below("below_weight", verdict, story, rule, (grams[0],), name),))
    return replace(verdict, tiers=sum(((), (0, 1) if most >= 30 else (0,), (2,))[lowest : highest + 1], ()))
