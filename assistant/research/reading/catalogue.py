"""The columns that rules can read, each with the ways that a lawyer words it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from assistant.domain.table import Cell, Measure
from assistant.research.reading import claims, header, measurements, penalty, sentencing
from assistant.research.reading.papers import Paper

_BEFORE = "(?:请问|本案|该案|此案|案件|法院|被告人|行为人|最[终后]|实际|的)*"
_WHAT = "多少[钱元克个名人]?|多久|多长(?:时间)?|什么|啥|谁|几[个名人]?|哪(?:些|一?[个家天年种])|如何|怎样"
_AFTER = f"(?:分别|一共|总共|各)?(?:[是为有叫]?(?:{_WHAT})|[是为])?呢?"
_WHETHER = "(?:是否|有无|有没有|是不是|算不算|有否)?"
_HAS = "(?:被|已经?|主动|积极|自愿|具?有|存在|构成|成立|认定为?|属于?|算|系|是|为|取得|获得|得到|了)*"
_SO = "(?:情节|表现|情形)?(?:是否(?:成立|被?认定)|与否)?了?(?:吗|么|没有?|否)?"


@dataclass(frozen=True)
class Rule:
    wording: str
    read: Callable[[Paper], Cell]
    method: str
    measure: Measure = Measure.TEXT
    unit: str = ""

    def answers(self, question: str) -> bool:
        """The whole question must be its wording: 是否赔偿了医疗费 asks more than 是否赔偿."""
        polar = self.measure is Measure.FLAG
        pattern = f"{_WHETHER}{_HAS}(?:{self.wording}){_SO}" if polar else f"(?:{self.wording}){_AFTER}"
        return bool(re.fullmatch(_BEFORE + pattern, question))


def _number(wording: str, read: Callable[[Paper], Cell], method: str, unit: str) -> Rule:
    return Rule(wording, read, method, Measure.NUMBER, unit)


def _flag(wording: str, read: Callable[[Paper], Cell], method: str) -> Rule:
    return Rule(wording, read, method, Measure.FLAG)


_GIVEN = "取自文书，文书没有时用来源的标注"
_ORDER = "取自最终的判决主文，多名被告人的留空"
_RULED = "法院认定的为“是”，不予认定的为“否”；判决全文未提及的也记“否”并注明；未见认定或各被告人不一的留空"
_SUM = "(?:总?[金数]额|总额|价值|数目)"
_OF_GOODS = f"的?(?:财物|物品)?的?{_SUM}"
_AT_STAKE = (
    "所定之罪的数额：法院写明的总额或唯一的金额，贩卖毒品为毒资，透支为本金；未写总额而各笔清楚的相加并注明，其余留空"
)
_OFFENCES = {
    "盗窃": "盗窃|被盗|偷",
    "诈骗": "诈骗|骗",
    "侵占": "(?:职务)?侵占",
    **{name: name for name in ("抢劫", "抢夺", "敲诈勒索", "受贿", "行贿", "贪污", "挪用", "非法经营")},
}
_ONE_OF_A_PAIR = {"悔罪": "remorse", "初犯": "first_offence", "偶犯": "first_offence"}
_CIRCUMSTANCES = {
    "surrender": "(?:投案)?自首",
    "confession": "坦白",
    "plea": "认罪、?认罚",
    "remorse": "认罪、?悔罪",
    "merit": "立功",
    "recidivist": "累犯",
    "drug_recidivist": "毒品再犯",
    "record": "前科[、或和]?劣迹",
    "first_offence": "初犯[、或]?偶犯",
    "accessory": "从犯",
    "principal": "主犯",
    "attempt": "(?:犯罪)?未遂",
    "desistance": "(?:犯罪)?中止",
    "preparation": "犯罪预备|预备犯",
    "minor": "未成年人?(?:犯罪)?",
    "elderly": "年?满(?:七十五|75)周?岁",
    "capacity": "限[定制](?:刑事)?责任能力人?(?:或聋哑盲)?",
    "restitution": "退赃|退赔|退赃[、或]?退赔",
    "compensation": "赔偿了?(?:被害人)?的?(?:经济)?(?:损失)?",
    "forgiveness": "(?:被害[人方]的?)?(?:是否)?谅解",
    "victim_fault": "被害人(?:是否|有无)?(?:有|存在)?过错",
    "excessive_defence": "防卫过当",
}

RULES = (
    Rule("案号|案件编号|文书号", header.number, _GIVEN),
    Rule("(?:审理|审判|裁判|受理|判决)?法院(?:名称)?|[哪什][个家么]法院(?:判|审理?)?的?", header.court, _GIVEN),
    Rule("省份?|省市|所在省份?|地区|地域", header.province, "据法院名称和案号"),
    Rule("法院(?:层级|级别)|层级", header.level, "据法院名称"),
    Rule("(?:裁判|判决|落款)(?:日期|时间)|日期|(?:什么时候|何时|哪天)判的", header.day, _GIVEN),
    _number("(?:裁判|判决)?年[份度]|哪一?年判的", header.year, "裁判日期的年份", ""),
    Rule("审级|审[理判]程序|一审还是二审", header.instance, "据案号和当事人的称谓"),
    Rule("案由|纠纷类型", header.cause, _GIVEN),
    Rule(
        "(?:认定|判决|判处)?的?罪名|(?:犯|判|定|构成)了?的?是?(?:什么|何)罪",
        header.charges,
        "主文认定的罪名，没有主文时用来源的标注",
    ),
    Rule("被告人?(?:姓名|名称)?|谁是被告人?", header.defendants, "取自当事人栏，按一审的诉讼地位"),
    Rule("原告(?:姓名|名称)?|谁是原告", header.plaintiffs, "取自当事人栏，按一审的诉讼地位"),
    _number(
        "被告人?的?(?:人数|数量?|有几[个名人])|有?(?:几|多少)[个名]被告人?",
        header.headcount,
        "当事人栏所列的被告（人）",
        "人",
    ),
    Rule("刑种|主刑(?:种类)?|刑罚(?:种类|类型)", penalty.kind, _ORDER),
    _number(
        "(?:判处的?|判决|主刑|宣告)?刑期(?:长短|月数)?|宣告刑|量刑|被?判[了处]?刑?了?(?:多久|多长时间|几年|多少年|几个月|多少个月)",
        penalty.months,
        f"主刑的月数，含宣告缓刑的，{_ORDER}；无期徒刑、死刑、免刑和无罪留空，拘役和管制另有注明",
        "月",
    ),
    _flag("(?:适用|宣告|判处?)?了?缓刑", penalty.suspended, _ORDER),
    _number("缓刑(?:考验)?期[限间]?|缓刑(?:多久|几年|多长时间)|考验期", penalty.probation, _ORDER, "月"),
    _number(f"(?:判处|并处)?罚金{_SUM}?|罚了多少钱?", penalty.fine, f"{_ORDER}；未判处罚金的记 0", "元"),
    _number(
        f"(?:涉案|犯罪){_OF_GOODS}|案值|[金数]额",
        sentencing.at_stake,
        _AT_STAKE,
        "元",
    ),
    *(
        _number(
            f"(?:{words}){_OF_GOODS}|(?:一共|总共)?(?:{words})了多少钱",
            partial(sentencing.taken_by, offence),
            _AT_STAKE,
            "元",
        )
        for offence, words in _OFFENCES.items()
    ),
    _number(
        f"(?:判决|判赔|判付|获赔|判决支持|支持|判决给付|判决赔偿)的?{_SUM}|判赔了?多少钱?",
        claims.awarded,
        "主文判令给付的确定金额，不含诉讼费和尚待计算的利息；驳回的记 0",
        "元",
    ),
    _number(
        f"(?:原告的?)?(?:诉请|诉讼请求|请求|起诉|索赔|诉求)的?{_SUM}|(?:诉讼)?标的额",
        claims.claimed,
        "一审诉讼请求中写明的金额",
        "元",
    ),
    _number(f"(?:借款|贷款|判决的?)?本金{_SUM}?", claims.principal, "主文判令归还的本金，不是当初借出的数额", "元"),
    _flag(
        "(?:被告人?)?(?:是否|有没有|有无)?[到出]庭(?:应诉|参加诉讼)?",
        header.attended,
        "被告本人或其代理人到庭；各被告不一的留空",
    ),
    _number(f"(?:受理费|诉讼费用?){_SUM}?", claims.fee, "本审的案件受理费，减半收取的按减半后", "元"),
    Rule("(?:裁判|判决|审理|处理)结果|结果|(?:判决)?主文|(?:怎么|如何)判的?", header.result, "判决主文的原文"),
    Rule(
        "(?:原告的?)?(?:诉请|诉讼请求|诉求)(?:(?:是否|有没有|有无)(?:获得?|得到|被)?(?:法院)?支持|支持情况)"
        "|是否支持了?(?:原告的?)?(?:诉请|诉讼请求|诉求)|(?:原告)?是否胜诉",
        claims.granted,
        "全部支持、部分支持或驳回，据主文推断",
    ),
    _flag("(?:二审)?(?:是否)?改判", header.varied, "据二审或再审的主文；一审案件和发回重审的留空"),
    Rule("争议的?焦点|争议点|焦点", header.issues, "法院自己归纳的争议焦点"),
    _flag(
        "(?:委托|聘请|请)?了?(?:辩护人|(?:辩护|代理)?律师(?:辩护|代理)?)",
        header.represented,
        "当事人栏列有辩护人；非刑事案件为任一方有律师",
    ),
    _number("(?:血液?中?的?)?(?:酒精|乙醇)(?:含量|浓度)", measurements.alcohol, "法院认定的血检结果", "mg/100ml"),
    _number(
        "(?:涉案)?毒品的?(?:克数|数量|重量|净重|多少克)|克数",
        measurements.grams,
        "法院写明的总量或唯一的数量，多种毒品不折算",
        "克",
    ),
    Rule(
        "(?:被害人的?)?(?:伤情(?:等级|程度|鉴定)?|损伤程度|伤害(?:程度|等级))",
        measurements.injury,
        "查明事实中唯一的损伤程度",
    ),
    _number("(?:判决|支持)?的?年?利率", measurements.interest, "主文支持的固定利率，折为年利率；不是约定利率", "%"),
    _flag("如实供述了?(?:自己的)?(?:罪行|犯罪事实)?", sentencing.truthful, _RULED),
    _flag("(?:当庭)?(?:自愿)?认罪", sentencing.admitted, _RULED),
    *(
        _flag(word, partial(sentencing.in_so_many_words, element, word), _RULED)
        for word, element in _ONE_OF_A_PAIR.items()
    ),
    _flag("(?:犯罪)?前科", sentencing.convicted_before, _RULED),
    *(_flag(wording, partial(sentencing.ruling, element), _RULED) for element, wording in _CIRCUMSTANCES.items()),
)


def rule_for(question: str) -> Rule | None:
    return next((rule for rule in RULES if rule.answers(question)), None)
