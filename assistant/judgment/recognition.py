"""Tells a court's own document from one that looks like it or quotes it."""

import re
from collections.abc import Sequence

from assistant.domain.judgment import Part, Party
from assistant.judgment.body import Cut
from assistant.judgment.heading import Heading

_OTHER_TITLE = re.compile(
    r"""[^，。；：]{0,40}?(?P<kind>[起上反自申]诉状|答辩状|起诉书|抗诉书|申请书|申诉书|裁决书|仲裁委员会(?:仲裁)?调解书|(?:处罚|复议|不起诉)决定书
    |人民调解协议书|代理词|辩护词|法律意见书|律师函|通知书|传票)""",
    re.VERBOSE,
)
_CONTRACT = re.compile("[^，。；：]{0,30}?(?P<kind>合同|协议)(?!纠纷|法)")
_TOLD = re.compile(
    "我(?![国院省市区县们的]|要)|我的(?!收藏|文书|关注)|请问|咨询一下|记者|本报|[网报社]讯|近日|日前|据悉|据了解"
)
_ASKED = re.compile("(?:请问|怎么办|我(?:[该想能要还应]|可以|不服)|[吗呢么]$|？$)[^”]*$")
_NOT_A_JUDGMENT = "这不像法院的判决书、裁定书或调解书："


def refusal(text: str, head: Heading, listed: Sequence[Party], cuts: Sequence[Cut]) -> str | None:
    """Why the text cannot be read as a judgment."""
    if not text:
        return "没有文字可以分析。"
    parts = {cut.part for cut in cuts if not cut.lower}
    signed = {Part.ORDER, Part.SIGNATURE} <= parts and bool(head.court or re.search("审判[长员]", text))
    if not signed and "基本案情" in text and re.search("裁判要[旨点]|典型意义", text):
        return "这是经过编写的案例（有“基本案情”和“裁判要旨”），不是裁判文书原文，无法分析结构。可以核对它的引用。"
    other = _OTHER_TITLE.match(text)
    if other and not (head.title and head.title.span.start < other.end() + 30 and head.court):
        return f"{_NOT_A_JUDGMENT}它看起来是{other['kind']}。"
    if not signed and _is_quoted(text, head):
        return f"{_NOT_A_JUDGMENT}它只是引用了裁判文书。请提供文书原文。"
    if signed or _is_headed(text, head, listed, parts) or _is_an_excerpt(text, head, listed, parts):
        return None
    contract = _CONTRACT.match(text) if "甲方" in text else None
    return _NOT_A_JUDGMENT + (f"它看起来是{contract['kind']}。" if contract else "没有找到法院、案号和判决主文。")


def _is_quoted(text: str, head: Heading) -> bool:
    """Someone speaks before the document, or asks about it afterwards."""
    before = text[: head.spans[0].start] if head.spans else text[:60]
    asks_for_a_reading = len(before) < 40 and len(text) > 1000 and bool(head.spans)
    return bool(_TOLD.search(before) and not asks_for_a_reading) or bool(_ASKED.search(text[-60:]) and len(text) < 1000)


def _is_headed(text: str, head: Heading, listed: Sequence[Party], parts: set[Part]) -> bool:
    """A document goes on from its heading to the parties, and a story to a sentence about it."""
    if len(head.spans) < 2:
        return False
    gap = text[head.end : listed[0].span.start] if listed else text[head.end : head.end + 200]
    cut_short = len(head.spans) == 3 and head.spans[0].start == 0 and len(text) - head.end < 12
    if listed:
        return not re.search("[，。“]", gap.lstrip("。")) and len(gap) < 60
    return cut_short or (bool(re.match("[^，。]*(?:原告|被告|上诉|申请|本院|检察院)", gap)) and Part.REASONING in parts)


def _is_an_excerpt(text: str, head: Heading, listed: Sequence[Party], parts: set[Part]) -> bool:
    """The heading is lost, and the court still speaks for itself."""
    opens_with_parties = listed and re.fullmatch("[^，。“]{0,10}", text[head.end : listed[0].span.start])
    opens_as_one = opens_with_parties or re.match("本院|经审理|原告|公诉机关", text)
    return bool(opens_as_one) and {Part.REASONING, Part.ORDER} <= parts and "本院" in text and "此致" not in text[-200:]
