"""The sentencing circumstances that a court affirms or rejects, by rule alone."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from assistant.domain.analysis import Analysis, Stance
from assistant.domain.facts import Span
from assistant.domain.judgment import Part, Procedure, Section
from assistant.judgment import stance as stances
from assistant.text.sentences import sentences

COURTS_OWN = (Part.REASONING, Part.FACTS, Part.ORDER, Part.PARTIES)
"""The weightiest first. A defendant's record is listed with the parties."""
OF_LAW = (*stances.CONCLUSIONS, "recidivist", "drug_recidivist", "preparation", "victim_fault", "capacity")
"""Only the court's reasons settle these. The others are facts, which its account may settle too."""

_WORDS = {element: re.compile(words) for element, words in stances.WORDS.items()}
_UNREAD = (Part.HEADING, Part.NOTICE, Part.SIGNATURE, Part.APPENDIX)
_ANSWER = re.compile("[^。]*。?(?:\n?(?:经查|本院|对此|该|上述|故|因|但)[^。]*。)*")
_ANOTHER_SENSE = {
    "desistance": "中止(?:审理|诉讼|执行)|[定案]中止",
    "preparation": "预备(?:党员|役|金)",
    "accessory": "从犯罪",
    "excessive_defence": "防卫能力",
    "minor": "未成年的?(?:子女|[儿女孩犯]|被害人)"
    "|(?:被害人|幼女|少女|对象|强奸|猥亵|容留|与)[^。；]{0,30}(?:未成年|[未不]满)",
    "restitution": "(?:责令|继续|应当?予?)[^，。；]{0,24}退[赃赔缴还出]"
    "|(?:催收|透支|贷款|借款|挪用)[^。；]*归还|退回[^，。]{0,8}侦查",
    "compensation": "(?:征地|拆迁|土地|征收|青苗)补偿|补偿[款费]"
    "|赔偿(?:责任|请求|标准|范围)|[要请诉]求[^，。；]{0,20}赔偿",
    "merit": "[设成建]立功",
    "capacity": "盲目|文盲|盲区",
}
"""Bleem tells these from the circumstance. Rules must be told."""
_PLAINLY = {
    "forgiveness": "谅解",
    "restitution": "退",
    "compensation": "赔偿|赔[^。]*(?:被害|损失)|(?:被害|损失)[^。]*赔",
    "capacity": "责任能力|聋哑|又聋又哑|盲人",
    "minor": "(?:犯罪|作案|案发|行为)时|[系是属]未成年|未成年人?犯罪",
    "victim_fault": "被害[^。；]*过错",
    "excessive_defence": "防卫过当",
}
"""Without these a sentence raises the circumstance, and does not settle it."""
_IN_GENERAL = re.compile("犯罪分子|周岁的人|的，(?:是|可以|应当)")
_EXHIBITS = re.compile("等证据|证言|书证|户籍证明")
_NEGATED = re.compile("(?:不能|不应|不宜|不予|难以|不足以)认定[^，。；]*$")
_SIGNED = re.compile("签字具结|签署了?[^，。；]{0,6}具结书")
_WEIGHED = re.compile("(?:根据|结合|综合|考虑)[^。；]*(?:悔罪表现|认罪态度|悔罪态度)(?![较良]?好)")


class Ruling(Enum):
    AFFIRMED = auto()
    DENIED = auto()
    DIFFERS = auto()
    """Not the same for every defendant, or not known to be."""
    OPEN = auto()
    """Raised and not ruled on, or ruled on in words that point both ways."""
    ABSORBED = auto()
    """A confession that is part of a surrender is not 坦白 as well (刑法 67)."""
    UNMENTIONED = auto()


@dataclass(frozen=True)
class Mention:
    sentence: Span
    section: Section
    word: Span
    stance: Stance
    defendants: tuple[str, ...]


@dataclass(frozen=True)
class Circumstance:
    ruling: Ruling
    mentions: tuple[Mention, ...] = ()


def ruled(analysis: Analysis) -> dict[str, bool]:
    """Without what is unmentioned, only argued, or not the same for every defendant."""
    if analysis.judgment.procedure is not Procedure.CRIMINAL:
        return {}
    rulings = ((element, circumstance(analysis, element).ruling) for element in _WORDS)
    return {element: r is Ruling.AFFIRMED for element, r in rulings if r in (Ruling.AFFIRMED, Ruling.DENIED)}


def circumstance(analysis: Analysis, element: str) -> Circumstance:
    """This court's reasons come first, then those of a court below that it upholds, then the facts."""
    raised = _raised(analysis, element)
    upheld = analysis.judgment.outcome.upholds_all
    reasons = [one for one in raised if one.section.part is Part.REASONING]
    facts = [one for one in raised if _is_a_fact(analysis, element, one)]
    own = [one for one in reasons if not one.section.lower]
    for pool in (own, reasons if upheld else [], [] if element in OF_LAW else facts):
        if decided := [one for one in pool if one.stance in (Stance.AFFIRMED, Stance.DENIED)]:
            ruling = _for_all(decided, {row.name for row in analysis.judgment.final_outcome.defendants})
            if element == "confession" and ruling is Ruling.AFFIRMED:
                ruling = _beside_surrender(analysis, decided)
            return Circumstance(ruling, tuple(decided))
        if any(one.stance is Stance.ARGUED for one in pool):
            break
    if element == "record" and (repeated := circumstance(analysis, "recidivist")).ruling is not Ruling.UNMENTIONED:
        return repeated if repeated.ruling is Ruling.AFFIRMED else replace(repeated, ruling=Ruling.OPEN)
    return Circumstance(Ruling.OPEN if raised else Ruling.UNMENTIONED, tuple(own or raised))


def _is_a_fact(analysis: Analysis, element: str, found: Mention) -> bool:
    """A record told among the facts is as often an accomplice's."""
    listed = found.section.part is Part.PARTIES
    return listed if element == "record" else listed or element == "plea" or analysis.finds(found.sentence)


def _for_all(decided: Sequence[Mention], names: set[str]) -> Ruling:
    if len({one.stance for one in decided}) > 1:
        return Ruling.DIFFERS if len(names) > 1 else Ruling.OPEN
    if not names <= {name for one in decided for name in one.defendants}:
        return Ruling.DIFFERS
    return Ruling.AFFIRMED if decided[0].stance is Stance.AFFIRMED else Ruling.DENIED


def _beside_surrender(analysis: Analysis, confessions: Sequence[Mention]) -> Ruling:
    surrender = circumstance(analysis, "surrender").ruling
    if any("坦白" in one.sentence.text for one in confessions):
        return Ruling.AFFIRMED
    return {Ruling.AFFIRMED: Ruling.ABSORBED, Ruling.DIFFERS: Ruling.DIFFERS}.get(surrender, Ruling.AFFIRMED)


def _raised(analysis: Analysis, element: str) -> list[Mention]:
    words, other = _WORDS[element], _ANOTHER_SENSE.get(element, "(?!)")
    return [
        _cautious(element, mention(analysis, element, sentence, section))
        for section in analysis.judgment.sections
        if section.part not in _UNREAD and words.search(section.span.text)
        for sentence in sentences(section.span.text, section.span.start)
        if words.search(sentence.text)
        and words.search(re.sub(other, "，", sentence.text))
        and not quotes_the_law(sentence.text)
    ]


def _cautious(element: str, found: Mention) -> Mention:
    """With no model to confirm the sense, a doubtful word settles nothing."""
    text = found.sentence.text
    before = text[: found.word.start - found.sentence.start]
    if element == "plea" and _SIGNED.search(text) and not re.search("[未拒不]|反悔|辩|建议[^没无]|认为", text):
        return replace(found, stance=Stance.AFFIRMED)  # The court tells of it where it tells the defence.
    doubtful = (
        not re.search(_PLAINLY.get(element, ""), text)
        or (element == "remorse" and _WEIGHED.search(text))
        or (found.stance is Stance.AFFIRMED and _NEGATED.search(before))
        or re.search(_ANOTHER_SENSE.get(element, "(?!)"), text)
        or (found.section.part is not Part.REASONING and _EXHIBITS.search(text))
        or _IN_GENERAL.search(text)
    )
    return replace(found, stance=Stance.MENTIONED) if doubtful and found.stance is not Stance.ARGUED else found


def mention(analysis: Analysis, element: str, sentence: Span, section: Section) -> Mention:
    judgment = analysis.judgment
    text, place = judgment.text, stances.place_of(element, sentence.text)
    start, end = sentence.start + place.start, sentence.start + place.stop
    context = text[max(section.span.start, start - 400) : start]
    following = _ANSWER.match(text[end : min(section.span.end, end + 600)])
    stance = stances.stance(context.rpartition("。")[2], text[start:end], following[0] if following else "")
    if section.part not in COURTS_OWN and not analysis.finds(sentence):
        stance = Stance.ARGUED
    elif element in stances.CONCLUSIONS and not has_its_term(element, sentence) and stance is Stance.AFFIRMED:
        stance = Stance.MENTIONED
    names = [row.name for row in judgment.final_outcome.defendants]
    return Mention(sentence, section, Span(start, end, text[start:end]), stance, stances.said_of(context, names))


def has_its_term(element: str, sentence: Span) -> bool:
    return bool(re.search(stances.WORDS[element].split("|")[0], sentence.text))


def quotes_the_law(text: str) -> bool:
    return bool(re.search("》第[^，。]{1,20}(?:规定|“)|^“", text) and not re.search("被告人|上诉人", text))
