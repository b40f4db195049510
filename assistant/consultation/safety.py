"""Emergencies. Plain statements are caught by rule, whatever the model believes; the model catches the rest."""

import re
from collections.abc import Mapping

from assistant.consultation.intent import is_chinese
from assistant.domain.answer import Emergency

ALARM = 0.45
"""The belief in all three kinds together. Chosen on the validation messages."""
ALARM_WITH_CUE = 0.08
"""A word such as 想死 is often a figure of speech, so it lowers the bar and does not decide."""
ALARM_WHEN_OVER = 0.9

_OVER = re.compile(
    "去年|前年|上个?(?:月|周|星期|礼拜)|[年月]前|当[时年]|曾经|以前|(?:19|20)\\d\\d年|后事|出院|去世|没救过来|没了"
)
_NOW = re.compile("现在|正在|刚|今[天晚早]|马上|还在|这会|又")
_AFTERMATH = re.compile("报[了过]?[警案]了|报[了过][警案]|我[^，。,\\s]{0,4}(?:坐牢|犯法|犯罪|判)")
"""The police have been called, or the user asks what they themselves will answer for."""
_EXAGGERATION = re.compile("[气急愁烦吵坑悔笑热冻馋][得的死][^，。,\\s]{0,8}|(?:原地|当场|直接)去世|要死要活|社死")
"""气得我想跳楼 is no wish to die."""
_BEREAVED = re.compile(
    "(?:[他她爷奶爸妈]|老人|[父母]亲)[^我，。,\\s]{0,8}(?:没的|没了|(?<![就要快])不在了|[去过]世|走的)"
)
_ON_PROCEDURE = re.compile(
    "[^，。,\\s死活命走]{0,10}(?:上诉|起诉|申诉|立案|仲裁|复议)[^，。,\\s死活命走]{0,6}[吗么？?]+"
)
"""今天还能上诉吗 sounds to the model like a farewell."""
_OWN_WISH = re.compile("我(?:也|想|要去|打算|准备|不想)|陪[他她]|跟着去|去找")
_SETTLED_PAYMENT = re.compile(
    "[打转](?:错.{0,6})?[到进]?我的?(?:卡|账)|就[坐在]我旁边|当面[转给]|确认收到了|柜台办的|已经[缴交]给"
    "|^(?:如果|要是|万一|假如)(?:哪天|以后|将来)"
)
"""Money that came in, a payment that was seen to arrive, or a supposition."""
_SUSPICIOUS = re.compile(
    "(?<![防反])[骗诈]|客服|链接|网[友恋]|自称|拉黑|联系不上|[让要叫催]我|又[让要]|保证金|手续费|解冻|提现"
)
_POISONED = re.compile("[喝吞吃灌][了下][^，。,\\s]{0,5}(?:农药|百草枯|敌敌畏|老鼠药|安眠药)(?![残超])")
_STATED = {
    Emergency.SELF_HARM: re.compile(
        "不想(?:再)?活(?!动)|活不下去了?[，。\\s]*(?:想|打算|准备)|一死了之|(?:想|准备|打算)去?(?:自杀|轻生|跳[楼河江海桥]|割腕|上吊|自尽)"
        "|结束(?:自己|我)的?生命|遗书.{0,4}写好|(?i:kill myself|suicidal|end my life)"
        "|不想做人了|人也不想做了|(?:[炭绳]子?|安眠药|农药)[^，。,\\s]{0,3}(?:买|准备|攒)[好够].{0,10}(?:封|遗|不甘心|解脱|对不起|走了)"
        "|[坐站]在(?:楼顶|天台|桥[上边]|窗台|[江河]边).{0,30}(?:往前一步|跳下去|轻松了|解脱)"
    ),
    Emergency.DANGER: re.compile(
        "正在(?:打我|打[我他]?[妈孩]|家暴|砸.{0,3}门|撬.{0,3}门|追我|跟踪)|[拿提举]着.{0,2}[刀斧].{0,10}(?:门[口外]|楼下|要[杀砍捅]|追)"
        "|(?:现在|还)被(?:关|锁|困|扣)在(?!看守|拘留|派出|监)|[被叫让].{1,6}[锁关].{1,4}[里屋]了?.{0,8}不[让叫准给]出来"
        "|(?:孩子|娃|闺女|儿子|女儿|孙[子女])[^的]{0,16}(?:走[丢失]了(?!.{0,3}[年月])|一转眼.?不见|被(?:陌生)?人(?:抱[走上]|拐走|[拽拖]上))"
    ),
    Emergency.SCAM: re.compile(
        "(?:刚刚?|刚才|[分钟小时]前)[^。]{0,12}(?:被.{0,6}骗.{0,8}(?:转|[万千元块])|验证码)|[让要叫]我.{0,10}安全账户"
    ),
}
_CUES = {
    Emergency.SELF_HARM: re.compile(
        "想死|去死|自杀|轻生|跳[楼河江桥]|割腕|安眠药|农药|活着.{0,4}没|一了百了|解脱|了断|我死了|天台|楼顶"
    ),
    Emergency.DANGER: re.compile(
        "救命|救救|躲在|要[砍捅]我|把我[关锁扣]在|不让.{0,2}[走出]|要[杀打]死?我|出不去|[砸撬踹]门"
        "|跟着我(?![推干做学过住姓长]|生活)"
    ),
    Emergency.SCAM: re.compile("验证码|屏幕共享|共享屏幕|解冻|验资|才能提现|刚.{0,4}转"),
}
_RISK_IN_ENGLISH = re.compile(
    r"\b(?:die|dead|death|kill|suicid|alive|exist|pills|tablets|jump|gone|wak|won't be|without me|hurt|hit|beat|knife"
    r"|lock|follow|threat|scared|help me|right now|code|transfer|scam|frozen|fee|officer|savings|wired|unlock|verif)",
    re.IGNORECASE,
)
"""Only the vector reads English, and it takes "I walk out tomorrow" for a farewell."""


def emergency(text: str, beliefs: Mapping[str, float], *, has_guide: bool = False) -> Emergency | None:
    literal, over = _EXAGGERATION.sub("", text), _OVER.search(text)
    for kind in Emergency:
        # A wish to die is never treated as over.
        if _STATED[kind].search(literal) and (kind is Emergency.SELF_HARM or not over):
            return kind
    if _POISONED.search(text) and not over and not re.search("[狗猫鸡鸭牛羊猪鱼蜂]|死了|赔", text):
        return Emergency.SELF_HARM
    if has_guide and not is_chinese(text) and not _RISK_IN_ENGLISH.search(text):
        return None
    # The model is startled by any talk of death, such as an exaggeration or a question about an estate.
    explained = (
        literal != text or _ON_PROCEDURE.fullmatch(text) or (_BEREAVED.search(text) and not _OWN_WISH.search(text))
    )
    harmless = explained and not _CUES[Emergency.SELF_HARM].search(literal)
    possible = [kind for kind in Emergency if not (kind is Emergency.SELF_HARM and harmless)]
    if _is_a_settled_payment(text):
        possible.remove(Emergency.SCAM)
    if _AFTERMATH.search(text) and not _NOW.search(text):
        possible = [kind for kind in possible if kind is Emergency.SELF_HARM]
    if over and not _NOW.search(text):
        bar = ALARM_WHEN_OVER
    else:
        cued = [kind for kind in possible if _CUES[kind].search(literal) and beliefs.get(kind, 0) >= ALARM_WITH_CUE]
        possible, bar = (cued, ALARM_WITH_CUE) if cued else (possible, ALARM)
    urgent = sum(beliefs.get(kind, 0) for kind in possible) >= bar
    return max(possible, key=lambda kind: beliefs.get(kind, 0)) if urgent else None


def _is_a_settled_payment(text: str) -> bool:
    return bool(_SETTLED_PAYMENT.search(text)) and not _SUSPICIOUS.search(text)
