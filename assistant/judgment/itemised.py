"""Adds up what was taken where the court gives no total. One sum that cannot be placed, and nothing is added."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import accumulate

from assistant.domain.analysis import Analysis
from assistant.domain.facts import Span
from assistant.judgment.sums import Told, account, incidents, sums
from assistant.judgment.takings import DRAWN, TAKES, beside, taken, valued

_PROCEEDS = re.compile("所得赃?款[共合]计")
_LIST = re.compile(
    "具体[^，。]{0,10}(?:如下|是|为|：)|分述如下|事实如下|(?:^|[：；])\\s*(?:1[、.．](?:20|\\D)|[（(][1一][）)])"
)
_AGAIN = re.compile("[又再另]|分别")
_OF_ALL = re.compile("综上|涉案总|作案.{1,3}[次起]|(?:以上|上述)[^。]{0,6}[共合总]计")
_GOODS = re.compile(
    "手机|电脑|[动托行轮轿汽瓶]车|香烟|项链|戒指|手[镯表链]|首饰|耳[环钉]|电[视瓶缆线]|相机|[美港日欧][元币]"
)
_UNVALUED = re.compile("(?:无法|未能?|不予|不能)(?:进行|作出?)?(?:价格)?(?:[鉴认]定|[估作]价|评估)|价值不[详明]")
_FAILED = re.compile("未遂|未[能果]?得[逞手]|未能?[盗窃偷骗抢][得取到]")
_IN_DOUBT = re.compile("不予认定|面值|扣[除减]|实际[^，。；]{0,12}(?:骗|交付|支付|给付|得)|透支|信用卡.{0,30}本金")


@dataclass(frozen=True)
class Added:
    parts: tuple[Told, ...]
    notes: tuple[str, ...]
    """Fixed phrases, since the statistics count them."""


def itemised(analysis: Analysis) -> Added | None:
    sentences, text = account(analysis), analysis.judgment.text
    facts = [one for one in sentences if analysis.finds(one)]
    starts, every = incidents(analysis, sentences), list(sums(sentences))
    told = [row for row in every if analysis.finds(row.span) and not row.aside and not beside(row)]
    cut_short = not facts or (facts[-1].end >= len(text.rstrip()) and not re.search("[。；，]\\s*$", text))
    cut_short = cut_short and not (told and re.search("抓获|案发后|证据|公诉机关认为", text[told[-1].span.end :]))
    if cut_short or any(row.garbled(text) for row in told) or any(_IN_DOUBT.search(one.text) for one in sentences):
        return None
    parts = _once(told, starts, facts)
    # A swindler's withdrawals are of money that has been counted.
    if not parts or (len(parts) > 1 and "骗" in text and any(DRAWN.search(row.clause) for row in parts)):
        return None
    known = {row.yuan for row in told} | {_sum(parts)}
    # The reasons may name a figure of their own, and goods may be valued only where their return is told.
    unplaced = (row for row in every if row.yuan not in known)
    if any(
        valued(row) or _PROCEEDS.search(row.lead) if row.aside else not analysis.finds(row.span) for row in unplaced
    ):
        return None
    gaps = _gaps(parts, facts, starts, attempted=any("未遂" in one.text for one in sentences))
    if gaps is None:
        return None
    notes = ["法院未写总额，为各笔相加" * (len(parts) > 1), "原文为约数" * any(row.rough for row in parts), *gaps]
    return Added(tuple(parts), tuple(filter(None, notes)))


def _sum(told: Sequence[Told]) -> Decimal:
    return sum((row.yuan for row in told), Decimal(0))


def _once(told: Sequence[Told], starts: Sequence[int], facts: Sequence[Span]) -> list[Told] | None:
    """An overview tells the same takings as the list after it. Either will do where they agree."""
    lists = (one.start + found.start() for one in facts if (found := _LIST.search(one.text)))
    cut = next(lists, 0)
    overview = [row for row in told if row.span.start < cut]
    if not overview or len(overview) == len(told):
        return _counted(told, starts)
    first, second = _counted(overview, starts), _counted(told[len(overview) :], starts)
    if not (first and second):
        return None
    if abs(_sum(first) - _sum(second)) <= _sum(first) / 20:
        return first
    return second if _sum(second) > _sum(first) and len(first) == 1 and "现金" in first[0].lead else None


def _counted(told: Sequence[Told], starts: Sequence[int]) -> list[Told] | None:
    """Each thing once: a total replaces its parts, and a sum retold is dropped."""
    kept: list[Told] = []
    rest = list(told)
    while rest:
        row = rest.pop(0)
        incident = bisect_right(starts, row.span.start)
        here = [one for one in kept if bisect_right(starts, one.span.start) == incident]
        if row.rate:
            return None
        twin = next((one for one in reversed(kept) if one.yuan == row.yuan), None)
        if twin and not _afresh(row, twin, same=twin in here):
            # An earlier payment of the same size may be another victim's.
            if twin not in here and not taken(twin) and len(kept) + len(rest) > 1 and TAKES.search(row.lead):
                return None
            if not taken(twin):
                kept[kept.index(twin)] = row
            continue
        # Only a round sum in an incident of its own may equal those before it by chance.
        by_chance = not (here or row.gathers or row.yuan % 50) and taken(row)
        if (count := _run(row, kept[::-1])) and not by_chance:
            if row.gathers or taken(row) or not all(map(taken, kept[-count:])):
                kept[-count:] = [row]
            continue
        if twin and twin not in here and (here or valued(row) != valued(twin)):
            return None
        if count := _run(row, rest):
            if not (row.gathers or rest[0].sentence == row.sentence or "其中" in rest[0].before):
                return None
            del rest[:count]
        elif "其中" in row.before and kept and row.yuan < kept[-1].yuan and (kept[-1].gathers or here):
            if not kept[-1].gathers and valued(row):
                return None
            continue
        elif cash := _cash_within(row, here):
            kept.remove(cash)
        elif _overlaps(row, here, kept, rest):
            return None
        kept.append(row)
    alone = len(kept) == 1 and re.search("收取|挪作|[汇转][入账款]", kept[0].clause)
    return kept if alone or all(map(taken, kept)) else None


def _run(row: Told, others: Sequence[Told]) -> int:
    """How many of the first others, two or more, come to it. 余元 hides the last digits."""
    cents = Decimal(1 if row.gathers else "0.01")
    slack = row.yuan / 10 if row.rough and row.gathers else cents
    running = enumerate(accumulate(one.yuan for one in others), 1)
    return next((count for count, yuan in running if count > 1 and -cents < yuan - row.yuan < slack), 0)


def _afresh(row: Told, twin: Told, *, same: bool) -> bool:
    """An equal sum is another taking only where the words make it one."""
    if not (taken(row) and taken(twin)) or re.search(
        "[盗窃骗抢][得来取]的|被[盗骗抢]的?(?:现金|人民币|$)|上述|该款", row.lead
    ):
        return False
    between = row.before[max(0, twin.span.end - row.sentence.start) :]
    listed = row.sentence == twin.sentence and ("、" in between or (valued(row) and valued(twin))) and not row.gathers
    return not same or bool(listed or _AGAIN.search(between))


def _cash_within(row: Told, here: Sequence[Told]) -> Told | None:
    """In 现金50元及手机一部，合计价值572元 the total takes in the cash."""
    if len(here) != 1 or not re.fullmatch("(?:财物)?[共合]计价值(?:人民币)?", row.lead):
        return None
    (cash,) = here
    listed = cash.sentence == row.sentence and cash.span.end + len(cash.tail) + 1 + len(row.lead) == row.span.start
    return cash if listed and not valued(cash) and cash.yuan < row.yuan else None


def _overlaps(row: Told, here: Sequence[Told], kept: Sequence[Told], rest: Sequence[Told]) -> bool:
    """It may include, or restate, sums that do not come to it."""
    if (_OF_ALL.search(row.before) or re.search("单独|参与|收购|介绍", row.before[-40:])) and (kept or rest):
        return True
    spanning = re.search("先后|多次|期间|[\\d二两三四五六七八九十][次起]|[月日年][^，]{0,3}至\\d", row.before)
    if spanning and not kept and rest and row.yuan >= max(one.yuan for one in rest):
        return True
    if not valued(row) and any(
        not valued(one) and abs(one.yuan - row.yuan) < row.yuan / 10 for one in here if one.rough
    ):
        return True
    alike = [one for one in here if valued(one) == valued(row)]
    if re.search("[鉴认]定", row.before) and any(not re.search("[鉴认]定", one.before) for one in alike):
        return True
    if not row.gathers:
        return any(one.gathers and one.yuan > row.yuan and "骗" in one.before for one in alike)
    named = re.search("[（(][^）)]*$|[鉴认]定", row.before) and not re.search("财物|现金", row.lead)
    earlier = [one for one in kept if valued(one) == valued(row)]
    looks_back = not rest and earlier and row.yuan > sum(one.yuan for one in earlier)
    own = ("月" in row.before and not spanning) or all(one.gathers for one in earlier)
    return any(one.yuan < row.yuan for one in (alike if named else here)) or bool(looks_back and not own)


def _gaps(parts: Sequence[Told], facts: Sequence[Span], starts: Sequence[int], *, attempted: bool) -> list[str] | None:
    """Notes on what the sum leaves out. None where that may be most of it, or an attempt has been valued."""
    told: dict[int, str] = {}
    for one in facts:
        incident = bisect_right(starts, one.start)
        told[incident] = told.get(incident, "") + one.text
    paid = {bisect_right(starts, row.span.start) for row in parts}
    priced = {bisect_right(starts, row.span.start) for row in parts if valued(row)}
    failed = {incident for incident, text in told.items() if _FAILED.search(text)}
    if failed & paid or (attempted and not failed):
        return None
    # One appraisal at the end may value the goods of every incident.
    last = [row for row in parts if valued(row)][-1:]
    appraised = len(priced) == 1 and re.search("[鉴认]定", last[0].before)
    pooled = appraised and (last[0].gathers or "上述" in last[0].before or sum(map(valued, parts)) > 1)
    bare = {
        incident
        for incident, text in told.items()
        if incident not in priced | failed and not pooled and (incident or not starts) and _takes_goods(text)
    }
    if len(bare - paid) > len(paid) or (bare and len(parts) == 1):
        return None
    unvalued = bare or any(_UNVALUED.search(text) for text in told.values())
    return ["另有财物未作价" * bool(unvalued), "另有未遂，未计入" * bool(failed)]


def _takes_goods(text: str) -> bool:
    clauses = re.split("[，。；]", re.sub(f"(?:{_GOODS.pattern})[内上里中店]", "", text))
    return any(_GOODS.search(one) and re.search("[盗窃骗抢劫偷][取得走]|内有", one) for one in clauses)
