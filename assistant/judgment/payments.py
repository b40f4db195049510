"""Who must pay or hand back what to whom, in one item of an order."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import pairwise

from assistant.domain.facts import Span
from assistant.domain.judgment import Order, Sum
from assistant.judgment.figures import PAYS, Figure, figures, without_asides, without_bases
from assistant.judgment.mentions import MARK, Marked

_IN_FORCE = "(?:本案?)?(?:判决|裁定|调解|协议)书?(?:发生法律效力|发生效力|生效|送达|确定|签订|签收)"
_DATE = r"[\d〇○零一二三四五六七八九]{4}年[\d一二三四五六七八九十]{1,2}月(?:[\d一二三四五六七八九十]{1,3}日|底)"
DUE = re.compile(
    rf"""{_IN_FORCE}(?:[^，。；]{{0,10}}?[日天月年周][以之]?内|[之当]日(?!起)|之?日?[后起]?(?:立即|即)|时)
    |收到[^，。；]{{0,40}}?[后起][^，。；]{{1,4}}?[日天][以之]?内
    |{_DATE}[之以]?前(?!的)|(?<=于){_DATE}(?=一次性|支付|给付|付清|偿还|归还)
    |[每当][月年](?:的?[\d一二三四五六七八九十月]{{1,6}}[日号]|月?底)[之以]?前""",
    re.VERBOSE,
)
_VERB = re.compile(
    rf"""(?<![已未际期应的])(?<!已经|先行|迟延|延迟|不能|经济)(?:{PAYS})(?![金的]|[款费](?!项|用)|之?日|完毕|责任|义务|能力)
    |(?<=[应际])(?<!.实际)(?:{PAYS})(?![金款的]|之?日)|(?<=实际)(?:{PAYS})(?={MARK}|\d|人民币)""",
    re.VERBOSE,
)
_CONDITION = re.compile(
    r"(?:^|(?<=[，；。]))(?:[^，；。]{0,12}?(?:如果?|若)(?=[^，。；]{0,12}[不未有无逾])|逾期[则不未，]"
    r"|届时|不能(?:退|返|如数)|未能?(?:退|返)|否则)[^；。]*"
)
_NOT_OWED = re.compile("无[需须]|不予?$|不[用必再需应]|不向|有权|协助|配合|追缴|没收|免[予于除]")
_OPENS_A_CLAUSE = re.compile(r"(?:^|[，；。：由限令]|[日月]内|日?前|同时|立即|[并且则即]|其中|\d[、.]|元、)$")
_TO = re.compile(rf"(?:向|[给予至]|发还|(?:{PAYS})给?)({MARK})|(?<=元[、，；及和])({MARK})(?=[^，。；]{{0,30}}元)")
_MONEY = re.compile("(?<![女男新])[款费息]|[偿约证押租滞]金|本金|损失|工资|报酬")
_GOODS = re.compile(
    r"[将把][^，。；]{0,60}(?:[退返归交][还回]|交付)|腾退|[\d一二两三四五六七八九十][件盒瓶袋罐包箱台部辆条套只]"
)
_HANDS_BACK = re.compile("[退返归交][还回给]|交付|腾退")
_DEDUCTION = re.compile("扣除|扣减|减去|抵扣|折抵|冲抵|抵[销减]|已经?(?:[支给垫赔预]?付|赔偿|偿还|归还|退)")
_REMAINDER = re.compile("[尚还仍再][应需须欠]|实际?[应需须付赔支给]|余[款额下]|剩余|下[余欠]")
_EVERY = re.compile(r"每个?([月年日天]|季度)|按([月年])(?!利|息)|元/([月年日天])")
_LIABLE = re.compile(
    "(?:承担|[互]?负)[^，。；]{0,6}?(连带|共同|补充)[^，。；]{0,8}责任|不能[^。；]{0,30}承担[^，。；]{0,12}责任"
)


@dataclass(frozen=True)
class _Duty:
    """What one subject must do."""

    payers: tuple[str, ...]
    before: str
    """From the start of the sentence, or the end of the duty before, up to the subject."""
    text: str


def payments(item: Span, marked: Marked) -> list[Order]:
    text = without_bases(_CONDITION.sub("", without_asides(_deductions_opened(marked.text))))
    liabilities = list(_liabilities(item, text, marked))
    text = re.sub(f"[^，。；]{{0,200}}?(?:{_LIABLE.pattern})", "", text) if liabilities else text
    orders = [order for duty in _duties(text, marked) for order in _orders(item, duty, marked)]
    return _with_shared_due(orders, text) + liabilities


def due_in(text: str) -> str | None:
    return "、".join(dict.fromkeys(re.sub(MARK, "", match[0]) for match in DUE.finditer(text))) or None


def _deductions_opened(text: str) -> str:
    """A bracket changes what is owed if it takes off a payment that the sum before it still holds."""

    def opened(match: re.Match[str]) -> str:
        settled = re.search("已经?(?:扣|抵|减|折)|不含|不包[含括]|如|若|不能|后的|^（(?:即|计算)|[-－=＝]", match[0])
        return f"，{match[1]}，" if _DEDUCTION.search(match[0]) and not settled else match[0]

    return re.sub("（([^（）]{0,100}(?:元|已[^（）]{0,30}[扣抵])[^（）]{0,100})）", opened, text)


def _liabilities(item: Span, text: str, marked: Marked) -> Iterator[Order]:
    for match in _LIABLE.finditer(text):
        sentence = re.split("[。；]", text[: match.start()])[-1]
        if re.search("(?:不|无[需须])再?$|驳回", sentence):
            continue
        subjects = [m[0] for m in re.finditer(MARK, sentence) if _OPENS_A_CLAUSE.search(sentence[: m.start()][-4:])]
        creditors = re.findall(f"向({MARK})", re.split("，", sentence)[-1])
        kind = "joint_liability" if match[1] in ("连带", "共同") else "secondary_liability"
        yield Order(item, kind, marked.named("".join(subjects[-1:])), marked.named("".join(creditors)))


def _duties(text: str, marked: Marked) -> Iterator[_Duty]:
    subjects = [match.start() for match in re.finditer(MARK, text) if _is_subject(text, match.start())]
    # 余款2万元由被告赔偿 has its sum before its subject.
    starts = [max(text.rfind(stop, 0, place) for stop in "，；。：") + 1 for place in subjects]
    starts = [a if i == 0 or a > subjects[i - 1] else subjects[i] for i, a in enumerate(starts)]
    opening = text[: starts[0]] if starts else text
    if unowned := _VERB.search(opening):
        yield _Duty((), "", opening)
    for i, (place, (start, end)) in enumerate(zip(subjects, pairwise([*starts, len(text)]), strict=True)):
        before = text[start if i or unowned else 0 : place]
        yield _Duty(marked.named(text[place]), before, text[place + 1 : end])


def _is_subject(text: str, place: int) -> bool:
    if not _OPENS_A_CLAUSE.search(text[max(0, place - 4) : place]):
        return False
    rest = re.split(f"[；。]|[，由](?={MARK})", text[place + 1 : place + 300])[0]
    verb = _VERB.search(rest)
    if not verb or rest.startswith("的"):
        return False
    between = rest[: verb.start()]
    return "元" not in between or bool(re.search("[将把欠]|扣除|收到", between))


def _orders(item: Span, duty: _Duty, marked: Marked) -> Iterator[Order]:
    verb = _VERB.search(duty.text)
    if not verb or _NOT_OWED.search(re.split("[，；。]", duty.text[: verb.start()])[-1]):
        return
    clause = max(duty.text.rfind(stop, 0, verb.start()) for stop in "，；。") + 1
    # 收到货款100元后 and 扣除已付的100元后 come before what is to be paid. 将100元 is what is to be paid.
    lead = re.search("[将把向]", duty.text[clause : verb.start()])
    owed = duty.text[clause + lead.start() if lead else verb.start() :]
    order = Order(item, "payment", duty.payers, due=due_in(duty.before + duty.text))
    order = replace(order, jointly=bool(re.search("连带|共同", duty.text[: verb.start()])))
    if any(figures(owed)):
        for payees, part in _by_payee(owed, duty, marked):
            if duty.payers or payees:
                paid = _with_sums(replace(order, payees=payees), part, duty.text[: verb.start()])
                yield from _each(paid, duty.text[: verb.start()], part)
    elif duty.payers:
        yield from _without_figures(order, duty, owed, marked)


def _without_figures(order: Order, duty: _Duty, owed: str, marked: Marked) -> Iterator[Order]:
    sentence = re.split("[。；]", owed)[0]
    payees = _payees(sentence, duty, marked)
    topic = re.split("[。；]", duty.before)[-1]
    if any(figures(topic)) and topic.endswith(("由", "限")) and not re.search("%|一半|各|比例", duty.text):
        owners = tuple(name for name in marked.named(topic) if name not in duty.payers)
        yield _with_sums(replace(order, payees=payees or owners), topic, duty.text)
    elif re.match("[负承]担|给予|交付", sentence) and not payees:
        return
    elif _MONEY.search(sentence) and payees and not _GOODS.search(sentence):
        yield replace(order, payees=payees)
    elif _HANDS_BACK.search(sentence):
        yield replace(order, kind="return", payees=payees)


def _payees(text: str, duty: _Duty, marked: Marked) -> tuple[str, ...]:
    named = (marked.named(match[0]) for match in _TO.finditer(text))
    return next((names for names in named if not set(names) & set(duty.payers)), ())


def _by_payee(owed: str, duty: _Duty, marked: Marked) -> Iterator[tuple[tuple[str, ...], str]]:
    """退赔甲100元，退赔乙200元 is two payments. So is 退赔100元给甲，200元给乙."""
    named = [(m, marked.named(m[0])) for m in _TO.finditer(owed) if not set(marked.named(m[0])) & set(duty.payers)]
    if not named:
        # 被告欠原告5万元，于…前付清, and 原告的损失共5万元，由被告赔偿3万元.
        creditor = re.search(f"欠({MARK})", duty.text) or re.match(f"({MARK})[^。；]*元，由$", duty.before)
        yield tuple(name for name in marked.named(creditor[1] if creditor else "") if name not in duty.payers), owed
        return
    trailing = any(figures(owed[: named[0][0].start()]))
    start, payees = 0, named[0][1]
    for (previous, _), (match, names) in pairwise(named):
        cut = previous.end() if trailing else match.start()
        if names != payees and any(figures(owed[start:cut])) and any(figures(owed[cut:])):
            yield payees, owed[start:cut]
            start, payees = cut, names
    yield payees, owed[start:]


def _with_sums(order: Order, text: str, manner: str) -> Order:
    found = list(figures(text))
    deduction = _deduction(text, found)
    gross = [figure for figure in found if deduction is None or figure.end <= deduction]
    sums, total = _sums_and_total(gross)
    every = _EVERY.search(manner + text[: found[-1].end + 2])
    if deduction is not None:
        rest = [figure for figure in found[len(gross) :] if _REMAINDER.search(figure.lead)]
        total = rest[-1].yuan if rest else None
    elif every or re.search("[每各]案|每人|分别", manner + text):
        total = None
    period = next(filter(None, every.groups())) if every and len(found) == 1 else None
    return replace(order, sums=sums, total=total, every=period)


def _deduction(text: str, found: Sequence[Figure]) -> int | None:
    """Where the court starts taking something off. 退还原告已付的货款 takes nothing off."""
    for match in _DEDUCTION.finditer(text, found[0].end):
        clause = re.split("[，；。]", text[found[0].end : match.start()])[-1]
        already_taken = re.search("已经?$", clause)
        if not already_taken and (not match[0].startswith("已") or not re.search(f"{PAYS}|[、及]", clause)):
            return match.start()
    return None


def _sums_and_total(found: Sequence[Figure]) -> tuple[tuple[Sum, ...], Decimal | None]:
    whole = next((i for i, f in enumerate(found) if i and re.search("其中|分.{1,2}[期次]|[，；：]于", f.lead)), None)
    is_breakdown = whole is not None and (
        re.search("其中|分.{1,2}[期次]", found[whole].lead)
        or found[whole - 1].yuan == sum(f.yuan for f in found[whole:])
    )
    found = found[:whole] if is_breakdown else found
    sums: list[Sum] = []
    total = None
    for figure in found:
        # 本金100元，利息共计20元 totals the interest only.
        totals_all = figure.is_total and (
            not figure.label
            or re.search("以上|上述|[两二三四各]项|本息", figure.label)
            or figure.yuan == sum(part.yuan for part in sums)
        )
        if sums and totals_all:
            total = figure.yuan
        elif sums and re.fullmatch("，?即(?:人民币)?", figure.lead):
            sums[-1] = replace(sums[-1], yuan=figure.yuan)
        else:
            sums.append(Sum(figure.label, figure.yuan))
            total = None
    return tuple(sums), sums[0].yuan if total is None and len(sums) == 1 else total


def _each(order: Order, manner: str, text: str) -> Iterator[Order]:
    if len(order.payers) > 1 and re.search("各(?![项类种案])|每人", manner):
        yield from (replace(order, payers=(payer,)) for payer in order.payers)
    elif not re.search(r"各(?:人民币)?[\d一二两三四五六七八九十]", text):
        yield order
    elif len(order.payees) > 1:
        yield from (replace(order, payees=(payee,)) for payee in order.payees)
    else:
        yield replace(order, total=None)


def _with_shared_due(orders: list[Order], text: str) -> list[Order]:
    """A time limit that opens or closes the item is for all of it."""
    clauses = re.split("[，；。]", text)
    closing = (clause for clause in clauses if re.search("付清|履行|执行|还清|清结", clause) and "元" not in clause)
    opening = re.split(MARK, clauses[0])[0]
    shared = due_in(opening) or next(filter(None, map(due_in, closing)), None)
    if not shared and "同时" in text and len(list(DUE.finditer(text))) == 1 and "收到" not in text:
        shared = due_in(text)
    return [order if order.due else replace(order, due=shared) for order in orders]
