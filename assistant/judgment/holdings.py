"""The court's answer to an issue, and what each side said about it."""

import re
from collections.abc import Sequence
from itertools import pairwise

from assistant.domain.facts import Span
from assistant.domain.judgment import Issue, Judgment, Part
from assistant.judgment.figures import without_asides
from assistant.judgment.lists import MARKER, number_at
from assistant.judgment.mentions import Names
from assistant.text.numerals import integer
from assistant.text.terms import pairs

_MOST_SENTENCES = 600
_SHORT_DISCUSSION = 8
"""So few sentences are about one thing, and their conclusion need hardly name it."""
_SENTENCE = re.compile("(?:“[^“”]{0,500}”(?<!。”)|[^。？；]|；(?!\n)){1,700}[。？；]?”?")
_RULING = re.compile(
    "(?<!人民法院)(?<!人民法院应)(?:不予?|予以|应予|难以?|无法|不能|依法|均予|本院予?)(?:采[纳信]|支持)|不予认[定可]|不能?成立|(?:理由|意见|主张|辩解)(?:能够)?成立|予以驳回"
)
_CONCLUDES = re.compile(
    "(?:^|[，；])\n?(?:故|因此|综上|据此|所以|由此|可见)|本院(?:依法)?(?:认定|确认|确定)|(?:应当?|可以?|足以)[^，。；]{0,14}认定|认定为|足以证明"
)
_FINDS = re.compile("构成|属于|不?符合|应当?(?:承担|支付|赔偿|退还|返还)|违[反法]|有效|无效|并无不当")
_NOT_A_HOLDING = re.compile(
    "(?:判决|裁定)如下|人民法院(?:应当?|不|依法)?予以?支持。|缺席|未到庭|拒不到庭|(?:规定|明确)[：，]“|[条款项]的?规定[：，](?!.*(?:本案|本院|故|[原被]告|上诉人))",
    re.DOTALL,
)
_ARGUES = re.compile(
    "辩称|辩解|抗辩|辩护意见|答辩意见|辩护人|上诉理由|上诉意见|上诉主张|上诉称|上诉提出|所提|再审理由|抗诉(?:意见|理由)"
)
_TURNS_TO = re.compile("(?:关于|对于?|针对|就|至于)")
_FOCUS_NUMBER = re.compile(
    r"[^，。；]{0,10}?(?:第([一二三四五六\d])[个项点]?(?:争议)?(?:焦点|问题|争议)|焦点(?:问题)?之?（?([一二三四五六\d]))"
)
_FRAMING = re.compile(
    "是否|应否|能否|应当|关于|问题|涉案|案涉|本案|以及|如何|原告|被告|商品|产品|食品|公司|承担|责任|存在|中华人民共和国"
)


def decided_issues(named: Sequence[Span], judgment: Judgment) -> list[Issue]:
    names = Names(judgment.parties)
    reasoning = [s for s in _sentences(judgment, Part.REASONING) if s.start >= named[0].end]
    sides = [[s for s in _sentences(judgment, part) if len(s.text) < 400] for part in (Part.CLAIMS, Part.DEFENCE)]
    topics = [set(pairs(_FRAMING.sub("，", without_asides(names.without(issue.text))))) for issue in named]
    discussions = _discussions(named, topics, reasoning)
    return [
        Issue(issue, True, _holding(topic, discussion), *(_nearest(topic, side) for side in sides))
        for issue, topic, discussion in zip(named, topics, discussions, strict=True)
    ]


def arguments_answered(judgment: Judgment) -> list[Issue]:
    """The answer is in the sentence that gives the argument, or is the next ruling if that refers back to it."""
    found = []
    argument = None
    for sentence in _sentences(judgment, Part.REASONING):
        argues = _ARGUES.search(sentence.text) and not re.search("放弃|抗辩权|相悖|(?:判决|裁定)如下", sentence.text)
        rules = _RULING.search(sentence.text)
        refers_back = re.search("(?:该|此|上述|这一|相关)[项节点]?的?(?:辩|抗辩|意见|上诉|主张|理由)", sentence.text)
        if rules and argument and refers_back:
            found.append(Issue(argument, stated=False, holding=sentence))
        elif rules and argues:
            found.append(Issue(sentence, stated=False, holding=sentence))
        if rules or argues:
            argument = None if rules else sentence
    return found


def _sentences(judgment: Judgment, part: Part) -> list[Span]:
    found = (m for span in judgment.spans(part) for m in _SENTENCE.finditer(judgment.text, span.start, span.end))
    spans = []
    for _, match in zip(range(_MOST_SENTENCES), found, strict=False):
        text = match[0].lstrip("\n、；")
        spans.append(Span(match.end() - len(text), match.end(), text))
    return spans


def _share(topic: set[str], text: str) -> float:
    return sum(pair in text for pair in topic) / max(1, len(topic))


def _discussions(named: Sequence[Span], topics: Sequence[set[str]], reasoning: list[Span]) -> list[list[Span]]:
    """Where the court heads each issue, that issue's answer is under its heading and nowhere else."""
    reasoning = [s for s in reasoning if not any(s.start <= issue.start < s.end for issue in named)]
    together = all(after.start - before.end < 12 for before, after in pairwise(named))
    if not together or len(named) == 1:
        ends = [*(issue.start for issue in named[1:]), float("inf")]
        return [[s for s in reasoning if issue.end <= s.start < end] for issue, end in zip(named, ends, strict=True)]
    starts: list[int | None] = []
    first = 0
    for number, topic in enumerate(topics, 1):
        start = next((i for i in range(first, len(reasoning)) if _heads(reasoning[i].text, number, topic)), None)
        starts.append(start)
        first = first if start is None else start + 1
    if starts[0] is None and any(starts):
        starts[0] = 0
    stops = [next((s for s in starts[i + 1 :] if s is not None), len(reasoning)) for i in range(len(starts))]
    return [reasoning if start is None else reasoning[start:stop] for start, stop in zip(starts, stops, strict=True)]


def _heads(sentence: str, number: int, topic: set[str]) -> bool:
    sentence = re.sub("^[^。]{0,60}?(?:如下|分析)：\n?|^本院认为[，：]\n?", "", sentence)
    if focus := _FOCUS_NUMBER.match(sentence):
        return integer(focus[1] or focus[2]) == number
    marker = MARKER.match(sentence)
    if marker and number_at(sentence) == number:
        return bool(_TURNS_TO.match(sentence, marker.end())) or _share(topic, sentence[:100]) >= 0.5
    return bool(_TURNS_TO.match(sentence)) and _share(topic, sentence[:80]) >= 0.5


def _holding(topic: set[str], discussion: Sequence[Span]) -> Span | None:
    def weight(sentence: Span) -> float:
        text = sentence.text
        rules, concludes = _RULING.search(text), _CONCLUDES.search(text)
        only_asks = re.search("是否|应否|能否", text[-60:]) and not rules
        only_argues = re.search("辩称|主张|抗辩", text[:30]) and not rules and "本院" not in text
        if _NOT_A_HOLDING.search(text) or only_asks or only_argues or not (rules or concludes or _FINDS.search(text)):
            return 0
        # A conclusion names its subject near its end.
        share = _share(topic, text[-130:])
        decides = rules or concludes
        least = 0.6 if not decides else 0.15 if len(discussion) <= _SHORT_DISCUSSION else 0.3
        return share + 0.4 * bool(decides) + 0.1 * bool(concludes) if share >= least else 0

    best = max(reversed(discussion), key=weight, default=None)
    return best if best and weight(best) else None


def _nearest(topic: set[str], side: Sequence[Span]) -> Span | None:
    best = max(reversed(side), key=lambda sentence: _share(topic, sentence.text), default=None)
    needed = max(0.4, min(1, 3 / max(1, len(topic))))
    return best if best and _share(topic, best.text) >= needed else None
