"""Follows a judgment from its proceedings to its reasoning, and tells whose words each sentence is."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from assistant.domain.judgment import Instance, Part, Party
from assistant.judgment.cues import NUMBER, Cue, Voice, cue
from assistant.judgment.speakers import Speakers


class Cut(NamedTuple):
    """Where a section starts."""

    start: int
    part: Part
    lower: bool = False


_QUOTE_OR_STOP = re.compile(
    r"""(?P<quote>“[^“”]{0,600}+”(?<![。！？]”))|“[^“”]{0,600}+”|[。；！？]+[”）]?
    |(?<=一案，)(?=原告[^，。]{0,20}(?:诉请|诉讼请求)：)
    |(?<=[^，。；、：中在的“此故上为果])(?=本院认为：|本院经审理(?:查明|认定事实如下)：)""",
    re.VERBOSE,
)
_ARGUMENT = (Part.CLAIMS, Part.DEFENCE, Part.THIRD_PARTY)
_CLOSED = re.compile("审[理查核]终结|复核终结|审理完毕|已审结")
_PLEADED = re.compile("诉称|(?:请求|诉请|指控)(?:如下)?：|辩称")
_AT_LENGTH = re.compile("(?<!抗)[诉辩]称|指控|辩护|请求|上诉")
_HEADS_A_PLEADING = re.compile("[^供证]{0,60}(?:[诉辩]称|诉讼请求：)")
_COMPLAINT = re.compile("错误|不清|不当|有误|不符|正确|清楚|[没无]有?(?:事实|法律)?[依根]据|缺乏|不能成立")
_OF_EVIDENCE = re.compile("证据(?!规[则定])|真实性|证明[力目]|关联性|质证|采信")
_FOCUS = re.compile("[^。；]{0,30}争议的?焦点|(?:关于|对于?|针对)[^。]{0,160}?(?:辩护意见|辩解|上诉理由)")
_LOWER_ORDER = re.compile(
    r"""(?:判决|裁定)[如以]下[：，]?|如下(?:判决|裁定)：|(?:判决|裁定|判令)：
    |(?:(?<=规定)|(?<=[条款项])|据此|遂|故|依法)，?(?:[一原]审(?:法院)?|原判|依法|缺席|遂|作出)*
        (?:(?:判决|裁定)(?![。的书后生]|确定|认定)(?:[如以]下)?[：，]?
        |认定(?=被告人.{2,20}犯)|(?=以(?:被告人)?[^，。]{2,30}罪，?(?:分别)?判处|判处被告人))
    |[刑民]事判决书?[，。](?:认定(?=被告人.{2,20}犯)|判决|判令|(?=以[^，。]{2,30}罪，?判处))
    |^[一二原]审(?:法院)?(?:判决|裁定)(?=驳回|被告|准)""",
    re.VERBOSE,
)
_AFTER_THE_ORDER = re.compile(
    "(?:[一二原]审)?(?:法院)?(?:宣判|判决(?:作出|送达|生效)?)后，|(?:上述|该)?判决(?:已|发生法律效力后)"
    "|(?!如)[^。；]{0,60}(?:不服|提出[上抗]诉)|本院(?:依法|受理|于)|本?案?(?:在二审|二审期间|二审中)"
    "|[^。；]{0,60}(?:本院予以|服从[一原]审)"
)


@dataclass(frozen=True)
class _Sentence:
    start: int
    text: str
    cue: Cue | None
    lower: bool | None
    """Whether the cue is the court below's. None where it does not say."""

    @property
    def adds(self) -> bool:
        return bool(re.search("[另又还]查明", self.text[:14]))

    def opens(self, part: Part, *, lower: bool) -> bool:
        return bool(self.cue and self.cue.firm and self.cue.part is part and bool(self.lower) == lower)


def follow(text: str, start: int, end: int, instance: Instance, listed: Sequence[Party]) -> list[Cut]:
    sentences = []
    stops = (match.end() for match in _QUOTE_OR_STOP.finditer(text, start, end) if not match["quote"])
    is_lower = {Voice.OWN: False, Voice.BELOW: True, Voice.APPEAL: instance is Instance.RETRIAL}
    for first, last in pairwise(sorted({start, *stops, end})):
        found = cue(text[first:last], reviewing=instance is not Instance.FIRST)
        sentences.append(_Sentence(first, text[first:last], found, is_lower.get(found.voice) if found else None))
    return list(_Reader(sentences, instance, Speakers(listed)).cuts())


class _Reader:
    def __init__(self, sentences: Sequence[_Sentence], instance: Instance, speakers: Speakers) -> None:
        self._sentences, self._instance, self._speakers = sentences, instance, speakers
        self._part, self._lower = Part.PROCEEDINGS, False
        self._told: set[tuple[Part, bool]] = set()
        self._closed = next((s.start for s in sentences[:25] if _CLOSED.search(s.text)), -1)
        self._last = {
            (part, lower): max((s.start for s in sentences if s.opens(part, lower=lower) and not s.adds), default=-1)
            for part in (Part.CLAIMS, Part.FACTS, Part.REASONING)
            for lower in (False, True)
        }
        # The last sentence may announce this court's own order.
        self._last_lower_order = max((s.start for s in sentences[:-1] if _LOWER_ORDER.search(s.text)), default=-1)

    def cuts(self) -> Iterator[Cut]:
        aside = None
        for sentence in self._sentences:
            if self._is_the_courts_view(sentence):
                yield Cut(sentence.start, Part.REASONING)
                return
            before = self._part, self._lower
            self._part, self._lower = self._next(sentence)
            self._told.add((self._part, self._lower))
            in_findings = self._part is Part.FACTS and before == (self._part, self._lower)
            aside = (self._aside(sentence) or aside) if in_findings else None
            yield Cut(sentence.start, aside or self._part, self._lower)
            aside = aside if sentence.text.endswith("；") else None
            yield from self._order_below(sentence)

    def _order_to_come(self, sentence: _Sentence) -> bool:
        return sentence.start <= self._last_lower_order

    def _aside(self, sentence: _Sentence) -> Part | None:
        """A sentence among the findings that is not one."""
        found = sentence.cue
        other = found.part if found and found.part in (*_ARGUMENT, Part.EVIDENCE) else None
        return self._speakers.side(sentence.text) or (other if found and found.voice is Voice.EITHER else None)

    def _is_the_courts_view(self, sentence: _Sentence) -> bool:
        """A court also says 本院认为 of a piece of evidence, and leaves it in what it copies from the court below."""
        if not sentence.opens(Part.REASONING, lower=False) or sentence.start < self._closed:
            return False
        if self._lower and self._part is not Part.ORDER and self._order_to_come(sentence):
            return False
        view_to_come = sentence.start < self._last[Part.REASONING, False]
        findings_to_come = (Part.FACTS, False) not in self._told and sentence.start < self._last[Part.FACTS, False]
        of_evidence = self._part is Part.EVIDENCE and bool(_OF_EVIDENCE.search(sentence.text[:60]))
        signs_of_a_remark = view_to_come + findings_to_come + of_evidence
        return signs_of_a_remark < 2

    def _next(self, sentence: _Sentence) -> tuple[Part, bool]:
        state, found = (self._part, self._lower), sentence.cue
        if found and sentence.start <= self._closed and not self._interrupts_the_proceedings(sentence):
            found = None
        if not found:
            return self._without_a_cue(sentence)
        if sentence.opens(Part.REASONING, lower=False):
            return (Part.REASONING, True) if self._lower else (Part.EVIDENCE, False)
        if sentence.lower and not self._lower:
            return (found.part, True) if self._starts_the_retelling(sentence, found) else state
        if self._lower and sentence.lower is False:
            return found.part, False
        if self._part is Part.ORDER:
            still_below = sentence.lower or (self._instance is Instance.RETRIAL and self._order_to_come(sentence))
            return (found.part, bool(still_below)) if found.firm else self._without_a_cue(sentence)
        return (found.part, self._lower) if self._gives_way(sentence, found) else state

    def _interrupts_the_proceedings(self, sentence: _Sentence) -> bool:
        """Until 审理终结, 被告未到庭 tells of the hearing, and is no defence."""
        return bool(_PLEADED.search(sentence.text)) and not re.search("一案，", sentence.text)

    def _without_a_cue(self, sentence: _Sentence) -> tuple[Part, bool]:
        if self._part is Part.ORDER and _AFTER_THE_ORDER.match(sentence.text):
            return Part.PROCEEDINGS, False
        if self._part in (Part.FACTS, Part.EVIDENCE) and _FOCUS.match(sentence.text):
            return Part.REASONING, self._lower
        if self._part in _ARGUMENT and sentence.start <= self._closed and re.match("本院|本案现?已", sentence.text):
            return Part.PROCEEDINGS, False
        if self._lower and self._instance is Instance.APPEAL and re.match("(?:[一原]审)?宣判后", sentence.text):
            return Part.PROCEEDINGS, False
        return self._part, self._lower

    def _starts_the_retelling(self, sentence: _Sentence, found: Cue) -> bool:
        """An appellant quotes the court below too, to attack it, and so does this court, to confirm it."""
        if self._part is Part.PROCEEDINGS:
            return True
        retold = any(lower and part in (Part.FACTS, Part.REASONING) for part, lower in self._told)
        second_instance = self._instance is Instance.RETRIAL and found.voice is Voice.APPEAL
        if not found.firm or re.match(NUMBER, sentence.text) or (retold and not second_instance):
            return False
        if found.part is Part.CLAIMS or re.search("事实(?:如下)?：", sentence.text[:60]):
            return True
        earlier_parts = (Part.CLAIMS,) if found.part is Part.FACTS else (Part.CLAIMS, Part.FACTS)
        retold_later = any(self._last[part, True] > sentence.start for part in earlier_parts)
        cut_short = self._last[Part.REASONING, False] < 0 and "：" in sentence.text[:30]
        reaches_an_order = self._order_to_come(sentence) or cut_short
        attacked = found.part is Part.FACTS and (
            _COMPLAINT.search(sentence.text) or self._last[Part.FACTS, True] > sentence.start
        )
        return reaches_an_order and not retold_later and not attacked

    def _gives_way(self, sentence: _Sentence, found: Cue) -> bool:
        """Whether the part that is being read ends at a cue of the same court's."""
        numbered = re.match(NUMBER, sentence.text)
        if self._part is Part.REASONING:
            # Reasoning goes over the arguments and the evidence again.
            return found.firm and (found.part is Part.FACTS or (self._lower and "不服" in sentence.text))
        if self._part in _ARGUMENT:
            if found.part is Part.FACTS and found.voice is Voice.EITHER:
                return self._the_court_finds(sentence, found)
            if found.part is Part.DEFENCE and sentence.lower:
                return True
            if found.part is Part.REASONING and not found.firm:
                return bool(sentence.lower and not numbered) or bool(re.search("本院|经查|评判", sentence.text))
            return found.firm and not (numbered and found.part is Part.EVIDENCE)
        if found.part in _ARGUMENT and self._part is not Part.PROCEEDINGS:
            in_a_list = self._part is Part.EVIDENCE and numbered and not _HEADS_A_PLEADING.match(sentence.text)
            passing = self._part is Part.FACTS and not _AT_LENGTH.search(sentence.text[:80])
            return found.firm and not in_a_list and not passing
        weighs_evidence = self._part is Part.EVIDENCE and sentence.text.startswith("经审查认为")
        mentions_evidence = self._part is Part.FACTS and found.part is Part.EVIDENCE and found.voice is Voice.EITHER
        return found.firm or not (weighs_evidence or mentions_evidence)

    def _the_court_finds(self, sentence: _Sentence, found: Cue) -> bool:
        """An agency's defence has a 经查明 of its own, and even a 经审理查明."""
        findings_to_come = self._last[Part.FACTS, self._lower] > sentence.start
        if found.firm:
            return not (findings_to_come and self._speakers.has_an_agency and self._part is Part.DEFENCE)
        return not findings_to_come and not self._speakers.has_an_agency and not re.match(NUMBER, sentence.text)

    def _order_below(self, sentence: _Sentence) -> Iterator[Cut]:
        in_proceedings = self._instance is not Instance.FIRST and self._part is Part.PROCEEDINGS
        if not (in_proceedings or self._lower) or self._part in (*_ARGUMENT, Part.ORDER):
            return
        mark = _LOWER_ORDER.search(sentence.text)
        if not mark or not self._is_the_order(sentence.text[: mark.end()]):
            return
        self._part, self._lower = Part.ORDER, True
        yield Cut(sentence.start + mark.end(), Part.ORDER, True)

    def _is_the_order(self, lead: str) -> bool:
        """The findings may tell of a judgment in another case."""
        if self._part is Part.REASONING:
            return not re.search("另案|号(?:民事|刑事|行政)?判决书?，?判[决令]", lead)
        if self._part is Part.PROCEEDINGS:
            return bool(re.search("作出|[一二原]审|原判|号刑事判决", lead)) and "本院依" not in lead
        return bool(re.search("[一二原]审(?!被告|原告)|原判|[依根][照据]《", lead))
