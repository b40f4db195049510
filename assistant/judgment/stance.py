"""Whether a sentence affirms a sentencing circumstance, denies it or only reports an argument, and of whom."""

import re
from collections.abc import Sequence

from assistant.domain.analysis import Stance

WORDS = {
    "surrender": "自首|投案",
    "confession": "坦白|如实(?:供[述认]|交[代待])",
    "plea": "认罪、?认罚|具结",
    "remorse": "认罪(?!、?认罚)|悔[罪过改]",
    "merit": "立功|协助.{0,8}抓|检举|揭发",
    "recidivist": "累犯",
    "drug_recidivist": "毒品(?:犯罪的?)?再犯|(?<=[系属是、和])再犯",
    "record": "前科|劣迹|犯罪记录|曾.{0,40}(?:判[处刑]|处罚)|因(?!涉嫌|本案|此).{2,50}(?:判处|行政拘留|劳动教养)",
    "first_offence": "初犯|偶犯|初次犯罪",
    "accessory": "从犯|[次辅][要助]作用",
    "principal": "主犯|主、?从犯|主要作用",
    "attempt": "未遂|未能?得逞",
    "desistance": "中止|[自主]动放弃",
    "preparation": "预备",
    "minor": "未成年|[未不]满(?:十[六八]|1[68])",
    "elderly": "七十五|75周?岁",
    "capacity": "责任能力|精神[病障发分]|[聋哑盲]",
    "restitution": "退[赃赔缴还出回清]|[清缴]退|归还",
    "compensation": "赔偿|补偿|赔付",
    "forgiveness": "谅解|和解",
    "victim_fault": "过错|被害[人方].{0,12}责任",
    "excessive_defence": "防卫过当|防卫",
}
"""What names each circumstance. Of the sentences that Bleem finds, only those with one of these are shown."""

CONCLUSIONS = ("surrender", "merit", "accessory", "principal", "attempt", "desistance", "excessive_defence")
"""Only the court can draw these, by their first word above: 投案 is not yet 自首."""

_DENIED_BEFORE = re.compile(
    r"""(?:不(?:能|应|宜|予|足以|得|再|可)?(?:认定|构成|成立|属于?|具[有备]|符合|存在|是|系|视为|以|区?分|认为|作为|适用)
    |并?非(?!法)|(?<![有毫])无(?![异证业故视期理])|没有|[尚并均]?未(?![成遂满])能?|拒[不绝]|缺乏|难以认定|否认)
    (?:(?![但且并后而即就便时系下])[^，。；]){0,12}$|不予?$
    |(?:不能|无证据|没有证据|不足以)证[实明][^，。；]{0,24}$""",
    re.VERBOSE,
)
_DENIED_AFTER = re.compile(
    "[^，。；]{0,8}?(?:不能?成立|不能认定|不予认定|未[能经]?查[证实]|不属实)|[^，。；]{0,8}，(?:但|后|却)[^。；]{0,14}(?:翻供|未能?如实|不如实|否认|拒不)"
)
_ARGUED = re.compile(
    "(?<![简谎声])称|辩解|辩护|提出|所提|上诉(?:称|理由|意见)|(?:公诉(?:机关|人)|检察[院员]|律师)(?:认为|建议|指控|认定)"
    "|所辩|请求|主张|(?:关于|对于)(?=[^。]*(?:意见|理由|问题|是否))"
)
_OWN_VOICE = re.compile("经查|本院认为|经审[查理]|鉴于")
_RULING = re.compile(
    r"""(?P<against>不予?(?:采[纳信]|支持|认定|考虑)|不能(?:成立|采纳)|不成立|与[^，。；]{0,12}不符|[无没]有?(?:事实|法律)[^，。]{0,6}[依根]据
        |于法无据|不属实|难以(?:采|支持|认定))
    |(?:予以?|可以?|应予?|本院)(?:采[纳信]|支持|确认)|成立|属实|相符""",
    re.VERBOSE,
)
_AS_ARGUMENT = {
    False: re.compile("[^。；，]{0,30}的(?:辩[护解]|上诉|意见|理由)"),
    True: re.compile("[^。；，]{0,4}的(?:辩[护解]|上诉|意见|理由)"),
}
"""Once the court speaks for itself, only words close after make the mention an argument again."""
_NOT_YET_SO = re.compile(
    "(?:责令|应当?+(?!认定|以|属|系|视)|愿意|承诺|表示愿|继续)[^，。；]{0,8}$|(?:未|没有)[^，。；]{0,20}并(?:取得|获)[^，。；]{0,8}$"
)
"""What is ordered or promised has not been done, and 未赔偿并取得谅解 can be read both ways."""
_OF_ANOTHER = re.compile("(?:向|对|被害人|受害人|强奸|猥亵|容留|教唆|利用|引诱|组织|介绍|[多二两三]名)[^，。；]{0,6}$")
_OPENS_A_CLAUSE = re.compile(
    "(?:^|[，。；：、\n（）.]|认为|鉴于|提出|所提|关于|对于|(?<=[，。；])对|考虑到?|根据|其中|认定|辩称|[但且故因而另])(?:原审)?(?:被告人|上诉人|被告单位)?$"
)
_EVERYONE = re.compile("[二两三四五六七八九各众]名?(?:被告人|上诉人)|上述被告人")


def place_of(element: str, sentence: str) -> range:
    """The last mention, which is the court's where it first repeats an argument."""
    named = list(re.finditer(WORDS[element], sentence))
    plainest = [match for match in named if match[0] == WORDS[element].split("|")[0]] or named
    return range(*plainest[-1].span()) if plainest else range(0)


def stance(before: str, word: str, after: str) -> Stance:
    """`before` goes back to the last full stop, and `after` on to the end of the court's answer."""
    denied = bool(_DENIED_BEFORE.search(before[-32:]) or _DENIED_AFTER.match(after))
    denied = denied or (word == "责任能力" and bool(re.search("完全|具有刑事$", before[-8:])))
    denied = denied or (word == "投案" and bool(re.match("[^。；]*(?:未能?|不|没有)如实", after)))
    if "是否" in before[-6:] or (denied and re.match(".{0,6}(?:不当|有误|错误)", after)):
        return Stance.ARGUED  # The question is put, or the court below is faulted. The finding comes elsewhere.
    argued = [match for match in _ARGUED.finditer(before + after) if match.start() < len(before)]
    answered = argued and _OWN_VOICE.search(before, argued[-1].end())
    answered = answered or (argued and _RULING.search(before, argued[-1].end()))
    if (argued and not answered) or _AS_ARGUMENT[bool(answered)].match(after):
        if not (ruling := _RULING.search(after)):
            return Stance.ARGUED
        if ruling["against"]:
            # That a denial is rejected does not say what the court found.
            return Stance.ARGUED if denied else Stance.DENIED
    if not denied and (_NOT_YET_SO.search(before[-30:]) or (word == "未成年" and _OF_ANOTHER.search(before[-12:]))):
        return Stance.MENTIONED
    return Stance.DENIED if denied else Stance.AFFIRMED


def said_of(before: str, defendants: Sequence[str]) -> tuple[str, ...]:
    """The nearest run of names that opens a clause. A name after 协助抓获 or 伙同 is not the subject."""
    if len(defendants) < 2:
        return tuple(defendants)
    name = "|".join(map(re.escape, sorted(defendants, key=len, reverse=True)))
    runs = re.finditer(rf"{_EVERYONE.pattern}(?!{name})|(?:{name})(?:[、和与及](?:被告人|上诉人)?(?:{name}))*", before)
    subjects = [run for run in runs if _OPENS_A_CLAUSE.search(before[max(0, run.start() - 12) : run.start()])]
    if not subjects or re.search("除.{2,30}外|其[余他]被告人", before[max(0, subjects[-1].start() - 8) :]):
        return ()
    return tuple(dict.fromkeys(re.findall(name, subjects[-1][0]))) or tuple(defendants)
