"""With a judgment in hand: whether a message asks about it, gives the day it was served, or is about something else."""

import re
from datetime import date

from assistant.domain.answer import Conversation
from assistant.domain.errors import InputError
from assistant.domain.judgment import Judgment
from assistant.judgment.topics import part_asked
from assistant.text import quantities
from assistant.text.plain import plain

ASIDE = "不看文书："
"""Opens a message that is to be answered from the law."""
LONGEST_QUESTION = 120

_OF_THE_DOCUMENT = re.compile(
    "[这该本此][个份]?(?:案|判决|文书|裁定)|文书|判决书?[里中上说]|[原被]告|上诉人|被害人|辩护人|公诉|法院(?:认|查|为|怎|判|支持)|涉案"
)
_OF_THE_LAW = re.compile(
    "怎么办|咋办|法律.{0,4}规定|什么是|什么意思|啥意思|一般|通常|如果|要是|假如|构成要件|[立量].标准|区别|第?\\d+条|第.{1,8}条|流程|材料"
)
_ON_SERVICE = re.compile(
    "我们?|是|在|于|才|的|了|日期|时间|[上下]午|晚上|[刑民]事|判决书?|裁定书?|文书|收到|送达|签收|拿到|领[取到]|寄到|那|请问|还|[能可]以?|来得及|上诉期?限?"
    "|最[晚迟后]|截止|到|哪一?天|什么时候|几号|吗|\\W"
)


def concerns(message: str, conversation: Conversation, judgment: Judgment) -> bool:
    if message.startswith(ASIDE) or len(message) > LONGEST_QUESTION or not re.search("[一-鿿]", message):
        return False
    named = bool(_OF_THE_DOCUMENT.search(message)) or any(party.name in message for party in judgment.parties)
    if (
        re.search("不(?:给|还|付|赔|履行|执行).{0,6}(?:怎么办|咋办)|[想要能可].{0,2}上诉", message)
        and len(message) < 16
    ):
        return named or conversation.reading
    if _OF_THE_LAW.search(message):
        return named and not re.search("怎么办|咋办|什么意思|如果|要是", message)
    own_story = "我" in message and (len(message) > 12 or not part_asked(message))
    return named or (conversation.reading and not own_story)


def gives_service(message: str, today: date) -> bool:
    """12月20日收到的, or a date alone."""
    days = quantities.days(message, today)
    return len(days) == 1 and not _ON_SERVICE.sub("", message.replace(days[0].span.text, ""))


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
