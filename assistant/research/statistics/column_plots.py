"""Plots of single columns: histograms and proportions."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence

from assistant.research.statistics.canvas import (
    BLUE,
    GREY,
    INK,
    MARGIN,
    RULE,
    WIDTH,
    Canvas,
    Plot,
    Scale,
    breadth,
    log_ticks,
    ticks,
)
from assistant.research.statistics.columns import Count, Variable
from assistant.research.statistics.notation import compact, figure, share
from assistant.research.statistics.summaries import Proportion, Summary

MONTH_STEPS = (1, 2, 3, 6, 12, 24, 36)
_BINS = 10


def histogram(column: Summary, data: Variable) -> Plot | None:
    if not (spread := column.spread) or spread.minimum == spread.maximum:
        return None
    numbers = data.numbers(data.present())
    least = min((number for number in numbers if number > 0), default=0)
    widening = spread.skewed and column.unit != "月" and spread.minimum >= 0 and spread.maximum >= 100 * least
    if widening:
        edges = log_ticks(max(least, spread.maximum / 1e8), spread.maximum, _BINS)
        edges = [0.0, *edges] if spread.minimum < edges[0] else edges
    else:
        whole = (1,) if all(number.is_integer() for number in numbers) else ()
        edges = ticks(spread.minimum, spread.maximum, _BINS, MONTH_STEPS if column.unit == "月" else whole)
    bins = len(edges) - 1
    counts = Counter(min(max(bisect_right(edges, number), 1), bins) - 1 for number in numbers)
    canvas = Canvas(f"{column.heading}的分布", f"{_sample(column)}；中位数{figure(spread.median)}")
    x, y = Scale(0, bins, 28, WIDTH - 28), Scale(0, max(counts.values()), 200, 72)
    for at, count in sorted(counts.items()):
        canvas.box(x(at) + 1, y(count), x(1) - x(0) - 2, y(0) - y(count), BLUE, 0.85)
        canvas.text(x(at + 0.5), y(count) - 4, str(count), size=11, anchor="middle")
    canvas.line([(x(0), y(0)), (x(bins), y(0))], GREY)
    canvas.across(y(0), [(x(at), compact(edge)) for at, edge in enumerate(edges)])
    reading = f"柱上是件数；每段含左端、不含右端{'；横轴按倍数分段，不等宽' if widening else ''}。"
    return canvas.finished(222, reading, _noted("缺失", column.missing_notes))


def flags(columns: Sequence[Summary]) -> Plot | None:
    shown = [(column, column.yes) for column in columns if column.yes]
    if not shown:
        return None
    canvas = Canvas("各要素为“是”的比例", f"共{shown[0][0].n + shown[0][0].missing}件；黑线是95%置信区间")
    y = 56
    for column, yes in shown:
        scale = _bar(canvas, y, column.name, yes)
        canvas.line([(scale(yes.low), y + 24), (scale(yes.high), y + 24)], INK, 1.5)
        for end in (yes.low, yes.high):
            canvas.line([(scale(end), y + 20), (scale(end), y + 28)], INK, 1.5)
        notes = _noted("；有值的当中", column.present_notes)
        canvas.text(MARGIN, y + 44, _sample(column) + notes, size=11, colour=GREY)
        y += 56
    return canvas.finished(y - 10)


def categories(column: Summary) -> Plot | None:
    if not column.commonest or column.distinct < 2:
        return None
    canvas = Canvas(f"{column.heading}的构成", _sample(column))
    for at, category in enumerate(column.commonest):
        _bar(canvas, 56 + 38 * at, category.label, category)
    rest = column.n - sum(category.count for category in column.commonest)
    others = f"其余{column.distinct - len(column.commonest)}种共{rest}件，没有画出。" if rest else ""
    return canvas.finished(52 + 38 * len(column.commonest), others)


def _bar(canvas: Canvas, y: float, label: str, part: Proportion) -> Scale:
    scale = Scale(0, 1, MARGIN, WIDTH - MARGIN)
    amount = f"{part.count}件，{share(part.share)}"
    canvas.text(MARGIN, y + 12, label, room=scale(1) - scale(0) - breadth(amount, 12) - 10)
    canvas.text(scale(1), y + 12, amount, anchor="end")
    canvas.box(MARGIN, y + 18, scale(1) - MARGIN, 12, RULE)
    canvas.box(MARGIN, y + 18, scale(part.share) - MARGIN, 12, BLUE, 0.7)
    return scale


def _sample(column: Summary) -> str:
    return f"n = {column.n}，缺失{column.missing}件"


def _noted(lead: str, notes: Sequence[Count]) -> str:
    return f"{lead}：{'，'.join(f'{note.label} {note.count}件' for note in notes)}" if notes else ""
