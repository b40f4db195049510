"""What a message does to the conversation: goes on with it, answers our offer, or changes the subject."""

import re
from collections.abc import Sequence

from scipy.special import logit

from assistant.consultation.matters import Match
from assistant.domain.answer import Kind, Request
from assistant.domain.guide import Guide
from assistant.text.numerals import integer

MAX_TURNS = 6
SHORT, FEW = 18, 8
PROCEDURE = "courts"
"""The area whose guides follow on from any matter."""
LIKENESS, OTHER_GUIDE, ANSWERS, GOES_ON = 8.2, -1.4, 1.5, 1.6
"""Weights and a threshold, from a logistic fit on the validation dialogues against openings paired at random."""
SURELY_GOES_ON, USUAL_LIKENESS = 7, 0.4

_NEW_SUBJECT = re.compile(
    "^另外|另一[个件]|还有一?[个件]?(?:事|问题)|换个[话问事]|再问[个一]|顺便问|别的[事问]|^(?:算了.?)?先?不[说问管提聊].{0,6}了|先放一?[放边]"
)
_GOES_ON = re.compile(
    r"^(?:那|如果|要是|假如|不对|不是|说错|错了|其实|补充|对了|但是?|可是|不过|而且|然后|后来|这[样种]|[他她](?!人)|对方)"
    r"|.*(?:的话呢?|(?<![嘛吗么啥干])呢)[？?]?$"
)
_REPLY = re.compile(
    r"\d|[一二两三四五六七八九十半][千万百岁年个天级]|不是|^(?:没有?|有的?|是的?|不|对|还|已经|[签交在写报]|都)"
)
_ANSWERS = re.compile("没有?(?!人)|有(?![人个没一])|是的|签[了的过]|还[有没]|已经|忘[了说]")
_PLEASANTRY = re.compile("^(?:谢|多谢|感谢|好的|好吧|明白|知道了|懂了|再见|拜拜|你好|您好|哈[哈喽]|嗯|收到|行吧)")
_QUESTION = re.compile("[吗呢么嘛？?]|多[少久长]|咋|如何|哪|谁|几[年天个]|能不能|可不可以|是否|算不算")
_CORRECTS = re.compile("不对|不是|其实|说错|没有?")
_RELATED_AREAS = (
    {"work", "insurance"},
    {"family", "inheritance"},
    {"traffic", "injury"},
    {"criminal", "state", "injury"},
)


def continues(message: str, scope: Kind | None, follow_up: float, likeness: float | None, *, other_guide: bool) -> bool:
    """`follow_up` is the belief that it is one, `likeness` the cosine of its vector and the story's, and
    `other_guide` whether alone it would get a guide that the story does not.
    """
    if _NEW_SUBJECT.search(message) or scope is Kind.FOREIGN_LAW or (scope and _PLEASANTRY.match(message)):
        return False
    cued = bool(_GOES_ON.match(message))
    score = float(logit(follow_up)) + LIKENESS * (USUAL_LIKENESS if likeness is None else likeness)
    if scope is Kind.OFF_TOPIC:
        # 十九岁 or 签了 answers a question of ours, though alone it reads as small talk.
        return len(message) <= 2 * SHORT and (cued or bool(_REPLY.search(message)) or score > SURELY_GOES_ON)
    if scope is Kind.VAGUE or (cued and len(message) <= SHORT):
        return True
    return score + OTHER_GUIDE * other_guide + ANSWERS * bool(_ANSWERS.match(message)) > GOES_ON


def leads_on(message: str, story: Sequence[Guide], alone: Sequence[Guide]) -> bool:
    """A few words that name the next step, or a neighbouring matter: 起诉要花多少钱, 我怀孕了."""
    if not (story and alone) or _NEW_SUBJECT.search(message):
        return False
    area = alone[0].area
    return len(message) <= FEW and (area == PROCEDURE or _related(area, story[0].area))


def pleasantry(message: str) -> str | None:
    if len(message) > FEW or not _PLEASANTRY.match(message):
        return None
    return "greeting" if re.match("[你您]好|哈喽", message) else "thanks"


def _related(one: str, other: str) -> bool:
    return one == other or any({one, other} <= areas for areas in _RELATED_AREAS)


def with_article_number(message: str) -> str:
    """After a look-up, 那274呢 asks for another article."""
    return re.sub(r"^那(\d{1,4}|[一二三四五六七八九十百千零]+)呢", r"那第\1条呢", message)


def picked(message: str, offered: Sequence[Guide]) -> Guide | None:
    """The guide that a reply such as 2, 第二个 or its title picks."""
    if number := re.fullmatch(r"(?:我?选|是)?第?([1-3一二三])[个项种条]?[.。吧]?|([①②③])", message):
        place = integer(number[1]) if number[1] else "①②③".index(number[2]) + 1
        return offered[place - 1] if place and place <= len(offered) else None
    return next((guide for guide in offered if message.rstrip("。") == guide.title), None)


def remembered(turns: tuple[str, ...]) -> tuple[str, ...]:
    """The opening story and the latest turns."""
    return turns if len(turns) <= MAX_TURNS else (turns[0], *turns[1 - MAX_TURNS :])


def carried(message: str, current: Guide | None, whole: Match, alone: Match | None) -> Match:
    """The guides for a follow-up. A new question may move to a neighbouring matter.

    A fact does so only where it names that matter both alone and within the whole story.
    """
    nearest = tuple(
        {g.id: g for g in (*filter(None, [current]), *whole.nearest, *(alone.nearest if alone else ()))}.values()
    )
    asked = alone.chosen[:1] if alone and _QUESTION.search(message) and len(message) >= 6 else ()
    moved = alone.chosen[0] if alone and alone.chosen and alone.chosen[:1] == whole.chosen[:1] else None
    if moved and current and not asked and moved != current and _related(moved.area, current.area):
        return Match(
            (moved,) if _CORRECTS.match(message) and not _ANSWERS.match(message) else (moved, current), nearest
        )
    if asked and (not current or asked[0].area == PROCEDURE or _related(asked[0].area, current.area)):
        kept = (
            (current,) if current and current.id != asked[0].id and current.id in {g.id for g in whole.chosen} else ()
        )
        return Match((*asked, *kept), nearest)
    if current and not (whole.chosen and _CORRECTS.search(message)):
        return Match((current,), nearest)
    return Match(whole.chosen, nearest)


def request(message: str, alone: Request, whole: Request) -> Request:
    return alone if _QUESTION.search(message) else whole
