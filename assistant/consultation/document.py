"""With a judgment in hand: whether a message asks about it, gives the day it was served, or is about something else."""

import re
from datetime import date

from assistant.domain.answer import Conversation
from assistant.domain.errors import InputError
from assistant.domain.judgment import Judgment
from assistant.extraction.asking import in_courts_words
from assistant.judgment.topics import part_asked
from assistant.text import quantities
from assistant.text.plain import plain
from assistant.text.terms import pairs, words

ASIDE = "不看文书："
"""Opens a message that is to be answered from the law."""
LONGEST_QUESTION = 120

_THIS_DOCUMENT = re.compile("[这该本此][个份]?(?:案|判决|文书|裁定)|文书|判决书?[里中上说]")
_ROLES = re.compile("[原被]告|上诉人|被害人|辩护人|公诉|法院(?:认|查|为|怎|判|支持)|涉案")
_OF_THE_LAW = re.compile(
    "怎么办|咋办|法律.{0,4}规定|什么是|什么意思|啥意思|一般|通常|如果|要是|假如|构成要件|[立量].标准|区别|第?\\d+条|第.{1,8}条|流程|材料"
)
_RECEIVED = "收到|送达|签收|拿到|领[取到]|寄到|送到"
_ON_SERVICE = re.compile(f"我们?|是|在|于|才|的|了|那|日期|时间|[上下]午|晚上|{_RECEIVED}|\\W")
_OWN_MATTER = re.compile("我|朋友|老板|房东|公司把")
_OF_ANY_RESULT = re.compile(
    "判决?|法院|最[后终]|结果|主文|多[久少长]|时[间候]|几[年个]|什么|怎么办?|咋办|如何|对方|他们?|她|我们?|一共|到底|可以|需要|应该|缓刑|罚金|罪名?|刑[期满]"
    "|坐.{0,3}牢|出[来狱]|[胜败]诉|诉讼费|受理费|[履执]行|申请|强制|[归给]谁|[赔付还给拿要能得不了的吗钱是有没赢输谁]"
)


def concerns(message: str, conversation: Conversation, judgment: Judgment) -> bool:
    if message.startswith(ASIDE) or len(message) > LONGEST_QUESTION or not re.search("[一-鿿]", message):
        return False
    part, by_name = part_asked(message), any(party.name in message for party in judgment.parties)
    pointed = by_name or bool(_THIS_DOCUMENT.search(message))
    named = pointed or bool(_ROLES.search(message) and not _OWN_MATTER.search(message))
    if not (named or conversation.reading):
        return False
    if part in ("outcome", "enforcement") and not named:
        return not _OF_THE_LAW.search(message.replace("怎么办", "").replace("咋办", "")) and not _elsewhere(
            message, judgment
        )
    if part in ("appeal", "enforcement") and (pointed or len(message) < 16):
        return True
    if _OF_THE_LAW.search(message):
        return named and not re.search("怎么办|咋办|什么意思|如果|要是", message)
    return named or "我" not in message or (len(message) <= 12 and bool(part))


def _elsewhere(message: str, judgment: Judgment) -> bool:
    """醉驾判几年 and 老板不给工资怎么办 ask for a result, but not for this one."""
    if re.search("^[他她这那]|[一二原]审|判[下还赔付他她]|诉讼费", message):
        return False
    told = [word for word in words(_OF_ANY_RESULT.sub("，", message)) if len(word) > 1][:1]
    return any(not any(said in judgment.text for said in (word, *pairs(in_courts_words(word)))) for word in told)


def gives_service(message: str, today: date) -> bool:
    """12月20日收到的, or a date alone. 今天还能上诉吗 gives none."""
    days = quantities.days(message, today)
    if len(days) != 1:
        return False
    rest = message.replace(days[0].span.text, "")
    of_the_document = re.search(_RECEIVED, rest) and re.search("判决|裁定|文书|上诉", rest)
    return not _ON_SERVICE.sub("", rest) or bool(
        of_the_document and not re.search(f"[没未]有?(?:{_RECEIVED})|[原被]告|[钱款货]", rest)
    )


def served_on(typed: str, judgment: Judgment, today: date) -> date:
    """A day with no year is the first such day after the judgment."""
    days = quantities.days(re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", plain(typed[:200])), today)
    if len(days) != 1 or not days[0].month or not days[0].day:
        raise InputError("收到文书的日期要写到哪一天，比如 2026年3月1日。")
    given, signed = (days[0].month, days[0].day), judgment.day and judgment.day.value
    likely = (
        signed.year + (given < (signed.month, signed.day))
        if signed
        else today.year - (given > (today.month, today.day))
    )
    year = days[0].year or likely
    try:
        return date(year, *given)
    except ValueError as error:
        raise InputError(f"{year}年没有这一天，请核对。") from error
