"""The sums and terms that a judgment writes out, worked out again. Any innocent reading silences a query."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from decimal import Decimal
from itertools import groupby

from assistant.domain.facts import Span
from assistant.domain.judgment import Defendant, Judgment, Order, Part, Query
from assistant.judgment.figures import figures, without_asides
from assistant.judgment.heading import DAY, day_of

_NUMBER = r"(?:\d{1,3}(?:,\d{3}){1,3}|\d{1,12})(?:\.\d{1,6})?"
_UNIT = r"(?:元|个?月|[年天日倍人次件瓶盒袋罐包]|小时|平方米)?(?:/[一-鿿]{1,3}?)?"
_TERM = rf"{_NUMBER}[%万]?{_UNIT}"
_FORMULA = rf"{_TERM}(?:[×*÷+＋\-－]{_TERM}){{1,12}}"
_WORKED = re.compile(
    rf"""(?<![\d.,])(?<!\d，)
    (?:(?P<formula>{_FORMULA})[=＝≈](?P<result>{_NUMBER})元(?![×*÷+＋\-－/])
    |(?P<stated>{_NUMBER})元（(?:即|计算[方公]式[为：]+)?(?P<bracketed>{_FORMULA})）)""",
    re.VERBOSE,
)
_OPERATOR = re.compile(r"[×*÷+＋\-－/xX]")
_SOMEONE_ELSES = re.compile("主张|要求|请求|诉请|辩称|载明|写明|有误|错误|酌[定情]|不足|为限|上限|超[过出]")
_UNWRITTEN = [Decimal(factor) for factor in ("2", "3", "4", "10", "12", "21.75", "30", "100", "360", "365")]
"""Factors that a court leaves out of a formula: days in a month, heads that share a duty, a multiple by law."""
_SERVED = re.compile(r"[自从](?P<first>[^，。；自从]{8,12})起?[，]?[至到](?P<last>[^，。；]{8,12}?)止")
_INTERRUPTED = re.compile("取保|监视居住|释放|顺延|中止|脱逃|监外|不计|不折抵|精神病鉴定|暂停|停止")
_DAYS_LET_PASS = 3


def queries(judgment: Judgment) -> Iterator[Query]:
    """Only the court's own figures, and only where it shows all the parts. A yuan's rounding is let pass."""
    for span in judgment.spans(Part.FACTS, Part.REASONING, Part.ORDER):
        for match in _WORKED.finditer(judgment.text, span.start, span.end):
            yield from _formula(match)
    paid = [order for order in judgment.outcome.orders if order.kind == "payment"]
    for order in paid:
        yield from _total(order, alone=len(paid) == 1)
    costs = (order for order in judgment.outcome.orders if order.kind == "costs")
    for span, shares in groupby(costs, lambda order: order.span):
        yield from _shares(span, list(shares))
    # Time at liberty moves the last day, and a court need not say so in the brackets.
    if not any(_INTERRUPTED.search(span.text) for span in judgment.spans(Part.PARTIES, Part.ORDER)):
        for row in judgment.outcome.defendants:
            yield from _term(row)


def _formula(match: re.Match[str]) -> Iterator[Query]:
    formula = match["formula"] or match["bracketed"]
    stated, value = Decimal((match["result"] or match["stated"]).replace(",", "")), _value(formula)
    before = re.split("[。；\n]", match.string[max(0, match.start() - 60) : match.start()])[-1]
    after = re.split("[。；\n]", match.string[match.end() : match.end() + 30])[0]
    is_a_tail = _OPERATOR.search(re.split("[，：]", before)[-1]) or _OPERATOR.match(after)
    if value is None or value <= 0 or "元" not in formula or is_a_tail or _SOMEONE_ELSES.search(before + after):
        return
    # A court rounds a daily rate before it multiplies.
    slack = max(Decimal(1), stated / (100 if "÷" in formula else 2000))
    is_product = re.search("[×*÷]", formula)
    is_minimum = stated in (500, 1000) and value < stated
    if abs(value - stated) > slack and not (is_product and (is_minimum or _lacks_a_factor(stated, value))):
        yield Query(Span(*match.span(), match[0]), _yuan(stated), _yuan(value))


def _lacks_a_factor(stated: Decimal, value: Decimal) -> bool:
    shares = [Decimal(percent) / 100 for percent in range(10, 100, 10)]
    factors = [*_UNWRITTEN, *(1 / factor for factor in _UNWRITTEN), *shares]
    return any(abs(value * factor - stated) <= 1 for factor in factors)


def _value(formula: str) -> Decimal | None:
    total, product = Decimal(0), Decimal(1)
    for operator, digits, scale in re.findall(r"([×*÷+＋\-－]?)([\d.]+)([%万]?)", formula.replace(",", "")):
        number = Decimal(digits) * {"%": Decimal("0.01"), "万": Decimal(10_000), "": Decimal(1)}[scale]
        if operator in ("", "×", "*"):
            product *= number
        elif operator == "÷":
            if not number:
                return None
            product /= number
        else:
            total, product = total + product, number if operator in "+＋" else -number
    # A yearly rate times months, or a monthly one times days, leaves a division unwritten.
    mixed = re.search("/年.*[月天日]|/月.*[天日]|%.*[月天日]", formula) and "÷" not in formula
    return None if mixed or abs(total + product) > 10**15 else total + product


def _total(order: Order, *, alone: bool) -> Iterator[Query]:
    added = Decimal(sum(part.yuan for part in order.sums))
    if order.total is None or len(order.sums) < 2 or abs(added - order.total) <= 1:
        return
    text = without_asides(order.span.text)
    found = list(figures(text))
    only_these = [figure.yuan for figure in found] == [*(part.yuan for part in order.sums), order.total]
    adjusted = re.search("[扣抵%已]|其中|倍的|[的即各每]\\d|一半|比例", text)
    # A larger total may take in earlier items, or a head that has no figure.
    takes_in_more = order.total > added and (not alone or re.search("等|[费金息款][、及和]|元[、及和][^元]*计", text))
    has_subtotal = any(figure.is_total for figure in found[:-1])
    if only_these and not adjusted and not takes_in_more and not has_subtotal:
        yield Query(order.span, _yuan(order.total), _yuan(added))


def _shares(span: Span, shares: Sequence[Order]) -> Iterator[Query]:
    text = without_asides(span.text)
    found = [figure.yuan for figure in figures(text)]
    borne = [share.total for share in shares if share.total is not None]
    all_told = len(borne) == len(shares) == len(re.findall("[负承]担", text)) > 1 and found[1:] == borne
    if all_told and not re.search("[减免退各余]|共同|连带|其中|[全告定]费.*费|费.*[全告定]费", span.text):
        added = Decimal(sum(borne))
        if abs(added - found[0]) > 1 and abs(2 * added - found[0]) > 2:
            yield Query(span, _yuan(found[0]), _yuan(added))


def _term(row: Defendant) -> Iterator[Query]:
    """Earlier custody brings the last day forward, so only a later one is queried."""
    months, served = row.penalty.months, list(_SERVED.finditer(row.span.text))
    if not months or months != int(months) or months > 300 or row.penalty.probation_months or len(served) != 1:
        return
    first, last = (_day(served[0][name]) for name in ("first", "last"))
    of_the_term = "刑期" in row.span.text[: served[0].start()] and "剥夺政治权利的" not in row.span.text
    if first and last and of_the_term and 1949 < first.year < 2200:
        due = _last_day(first, int(months))
        if (last - due).days > _DAYS_LET_PASS:
            span = Span(row.span.start + served[0].start(), row.span.start + served[0].end(), served[0][0])
            yield Query(span, _written(last), _written(due))


def _day(text: str) -> date | None:
    stated = day_of(match) if (match := DAY.match(text)) else None
    return stated.value if stated else None


def _last_day(first: date, months: int) -> date:
    year, month = divmod(12 * first.year + first.month - 1 + months, 12)
    return date(year, month + 1, 1) + timedelta(first.day - 2)


def _written(day: date) -> str:
    return f"{day.year}年{day.month}月{day.day}日"


def _yuan(value: Decimal) -> str:
    return f"{value:,.2f}".rstrip("0").rstrip(".") + "元"
