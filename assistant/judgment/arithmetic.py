"""The sums that a judgment writes out, worked out again."""

import re
from collections.abc import Iterator
from decimal import Decimal

from assistant.domain.facts import Span
from assistant.domain.judgment import Judgment, Part, Query
from assistant.text import quantities

_UNIT = r"(?:元|个?月|[年天日倍人次件瓶盒袋罐包]|小时|平方米)?(?:/[一-鿿]{1,3}?)?"
_TERM = rf"\d{{1,12}}(?:\.\d{{1,6}})?[%万]?{_UNIT}"
_FORMULA = rf"{_TERM}(?:[×*÷+＋\-－]{_TERM}){{1,12}}"
_WORKED = re.compile(
    rf"""(?<![\d.,，×*÷+＋\-－/）\]])(?P<formula>{_FORMULA})[=＝≈](?P<result>\d{{1,12}}(?:\.\d+)?)元
    |(?<![\d.,])(?<!\d，)(?P<stated>\d{{1,12}}(?:\.\d+)?)元（(?:即|计算[方公]式[为：]+)?(?P<bracketed>{_FORMULA})）""",
    re.VERBOSE,
)


def queries(judgment: Judgment) -> Iterator[Query]:
    """Only the court's own figures, and only where it shows all the parts. A yuan's rounding is let pass."""
    for span in judgment.spans(Part.FACTS, Part.REASONING, Part.ORDER):
        for match in _WORKED.finditer(judgment.text, span.start, span.end):
            stated, value = Decimal(match["result"] or match["stated"]), _value(match["formula"] or match["bracketed"])
            if value is not None and abs(value - stated) > max(1, stated / 2000):
                yield Query(Span(*match.span(), match[0]), _yuan(stated), _yuan(value))
    for order in judgment.outcome.orders:
        added = sum(part.yuan for part in order.sums)
        last = [*quantities.amounts(order.span.text)][-1:]
        whole = order.total and len(order.sums) > 1 and last and last[0].yuan == order.total
        if (
            whole
            and order.total
            and abs(added - order.total) > 1
            and not re.search("扣|%|已|其中|倍的", order.span.text)
        ):
            yield Query(order.span, _yuan(order.total), _yuan(Decimal(added)))


def _value(formula: str) -> Decimal | None:
    total, product = Decimal(0), Decimal(1)
    for operator, digits, scale in re.findall(r"([×*÷+＋\-－]?)([\d.]+)([%万]?)", formula):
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
    mixed = re.search("/年.*[月天日]|/月.*[天日]", formula) and "÷" not in formula
    return None if mixed or abs(total + product) > 10**15 else total + product


def _yuan(value: Decimal) -> str:
    return f"{round(value, 2).normalize():,f}元"
