"""What was asked against what was ordered, and the issues with the court's answer to each."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from assistant.domain.facts import Span
from assistant.domain.judgment import Claim, Instance, Issue, Judgment, Order, Part
from assistant.judgment.orders import NUMBERED
from assistant.judgment.parties import Names
from assistant.text import quantities
from assistant.text.sentences import sentences
from assistant.text.terms import content_words
from assistant.text.windows import matches

MOST = 20
_ASKED = re.compile(
    r"(?:诉讼请求|起诉请求|诉请|请求|要求)(?:如下|为|是)?(?:人民)?(?:法院|贵院)?(?:依法)?(?:判令|判决)?：\n?|(?:请求|要求|诉请)(?:人民)?(?:法院)?(?:依法)?(?:判令|判决)"
)
_REASONS = re.compile("事实[和与及]理由|。(?!\n?" + NUMBERED + ")")
_OF_COSTS = re.compile("诉讼费|受理费")
_FILLER = {
    "判令",
    "判决",
    "请求",
    "依法",
    "被告",
    "原告",
    "支付",
    "人民币",
    "生效",
    "共计",
    "合计",
    "承担",
    "要求",
    "立即",
    "给付",
    "计算",
    "法院",
}
_FOCUS = re.compile(
    "(?:争议的?(?:主要)?焦点|焦点问题)(?:问题)?(?:主要|可以?|归纳|有[二两三四]个?)*(?:是|为|在于|如下|有|：)+[，：]?\n?"
)
_RULING = re.compile(
    "不予(?:采[纳信]|支持|认定)|予以(?:采[纳信]|支持)|不能?成立|(?:理由|意见|主张)成立|应予支持|难以(?:支持|采[纳信])"
)
_ARGUMENT = re.compile("辩称|辩解|抗辩|辩护意见|辩护人|上诉理由|上诉意见|上诉主张|提出")


def claims(judgment: Judgment) -> Iterator[Claim]:
    """The plaintiff's, at first instance. An appeal changes the result too freely for this to be safe."""
    stated = judgment.spans(Part.CLAIMS)[:1] if judgment.instance is Instance.FIRST else []
    opening = next((m for span in stated for m in _ASKED.finditer(judgment.text, span.start, span.end)), None)
    if not opening:
        return
    closing = _REASONS.search(judgment.text, opening.end(), stated[0].end)
    names = Names(judgment.parties)
    countered = any("反诉" in (party.earlier_role or "") for party in judgment.parties)
    for span in _items(judgment.text, opening.end(), closing.start() if closing else stated[0].end):
        if not _OF_COSTS.search(span.text) or len(span.text) > 45:
            yield Claim(span, None) if countered else _decided(span, judgment.outcome.orders, names)


def _items(text: str, start: int, end: int) -> list[Span]:
    found = re.compile(f"(?:{NUMBERED})?([^\n]{{4,}})").finditer(text, start, end)
    return [Span(*match.span(1), match[1]) for match in found][:MOST]


def _decided(claim: Span, orders: Sequence[Order], names: Names) -> Claim:
    given = [order for order in orders if order.kind in ("payment", "other", "joint_liability")]
    dismissal = next((order.span for order in orders if order.kind == "dismissal" and "请求" in order.span.text), None)
    if refusal := next((o.span for o in given if re.search("不准", o.span.text) and "离婚" in claim.text), None):
        return Claim(claim, "refused", refusal)
    if not given:
        return Claim(claim, "refused" if dismissal else None, dismissal)
    asked, words = _sums(claim.text), set(content_words(names.without(claim.text))) - _FILLER

    def likeness(order: Order) -> float:
        shared = sum(word in order.span.text for word in words) / max(1, len(words))
        return shared + bool(asked & _sums(order.span.text))

    best = max(given, key=likeness)
    awarded = {yuan for order in given for yuan in _sums(order.span.text)}
    # 及利息 has no figure to compare, and the court may have allowed less of it.
    open_ended = dismissal and re.search("利息|违约金|利率|占用", claim.text)
    if asked and asked <= awarded and likeness(best) > 1:
        return Claim(claim, "sum_granted" if open_ended else "granted", best.span)
    if (
        asked
        and dismissal
        and likeness(best) == 0
        and not any(yuan < max(asked) for o in given if not any(s.label for s in o.sums) for yuan in _sums(o.span.text))
    ):
        return Claim(claim, None if re.search("损失|各项|赔偿", best.span.text) else "refused", dismissal)
    if (
        asked
        and dismissal
        and likeness(best) >= 0.5
        and best.sums
        and sum(o.total or sum(s.yuan for s in o.sums) for o in given if likeness(o) >= 0.5) < max(asked)
    ):
        return Claim(claim, "partly", best.span)
    if not asked and likeness(best) >= 0.7 and not open_ended and not re.search("抚养|归|分割", claim.text):
        return Claim(claim, "granted", best.span)
    return Claim(claim, None, best.span if likeness(best) >= 0.3 else None)


def _sums(text: str) -> set[Decimal]:
    return {amount.yuan for amount in quantities.amounts(re.sub("（[^（）]*）", "", text))}


def issues(judgment: Judgment) -> Iterator[Issue]:
    text, reasons = judgment.text, judgment.spans(Part.REASONING)
    reasoning = [sentence for span in reasons for sentence in _whole_sentences(span)]
    searched = judgment.spans(Part.REASONING, Part.EVIDENCE, Part.FACTS)
    focus = next((m for span in searched for m in _FOCUS.finditer(text, span.start, span.end)), None)
    if not focus:
        answered = [s for s in reasoning if _ARGUMENT.search(s.text) and _RULING.search(s.text)]
        yield from (Issue(sentence, stated=False, holding=sentence) for sentence in answered[:MOST])
        return
    end = re.compile(f"[。？](?!\n?(?:{NUMBERED})(?!关于))|$").search(text, focus.end(), focus.end() + 600)
    stop = end.start() if end else focus.end()
    later = [sentence for sentence in reasoning if sentence.start > stop]
    sides = [
        [s for span in judgment.spans(part) for s in sentences(span.text, span.start)]
        for part in (Part.CLAIMS, Part.DEFENCE)
    ]
    named = _items(text, focus.end(), stop)
    for issue, discussion in zip(named, _discussions(named, later), strict=True):
        rulings = [s for s in discussion if _RULING.search(s.text) or re.match("故|因此|综上|据此", s.text)]
        yield Issue(
            issue, True, _nearest(issue, rulings, least=1), *(_nearest(issue, side, least=12) for side in sides)
        )


def _discussions(named: Sequence[Span], later: Sequence[Span]) -> list[Sequence[Span]]:
    """The court takes the issues in order, each under 关于…; where it does not, each may be anywhere."""
    starts = [
        i
        for i, s in enumerate(later)
        if re.match(f"(?:{NUMBERED})?(?:关于|对于|针对)?(?:争议|第.个?)?(?:争议)?焦点|{NUMBERED}关于", s.text)
    ]
    if len(starts) != len(named):
        return [later] * len(named)
    return [later[a:b] for a, b in zip(starts, [*starts[1:], len(later)], strict=True)]


def _nearest(issue: Span, candidates: Sequence[Span], least: float) -> Span | None:
    scores = matches(issue.text, candidates)
    return candidates[scores.index(max(scores))] if scores and max(scores) >= least else None


def _whole_sentences(span: Span) -> list[Span]:
    return [Span(span.start + m.start(), span.start + m.end(), m[0]) for m in re.finditer("[^。\n]+。?", span.text)]
