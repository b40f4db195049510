"""Plots of a regression and of a clustering."""

import math
from collections.abc import Sequence
from random import Random

from assistant.domain.table import Measure
from assistant.research.statistics.canvas import (
    BLUE,
    GREY,
    MARGIN,
    ORANGE,
    WIDTH,
    Canvas,
    Plot,
    Scale,
    breadth,
    labelled,
    log_ticks,
    ticks,
)
from assistant.research.statistics.clustering import Clustering
from assistant.research.statistics.column_plots import MONTH_STEPS
from assistant.research.statistics.columns import Variable
from assistant.research.statistics.design import Coding
from assistant.research.statistics.notation import compact, figure, ratio, share
from assistant.research.statistics.regression import Regression

MOST_POINTS = 400
_RIGHT = WIDTH - MARGIN


def coefficients(regression: Regression) -> Plot:
    logistic = regression.logistic
    what = "优势比" if logistic else f"回归系数（{regression.unit}）" if regression.unit else "回归系数"
    canvas = Canvas(f"{regression.outcome}的{what}与95%置信区间", _sample(regression))
    written = ratio if logistic else figure
    spans = [[math.log(v) if logistic else v for v in (c.low, c.estimate, c.high)] for c in regression.coefficients]
    x = Scale(min(0, *(span[0] for span in spans)), max(0, *(span[2] for span in spans)), 46, WIDTH - 46)
    y = 56
    for coefficient, (low, estimate, high) in zip(regression.coefficients, spans, strict=True):
        colour = GREY if coefficient.includes_no_effect else BLUE
        figures = f"{written(coefficient.estimate)}（{written(coefficient.low)} 至 {written(coefficient.high)}）"
        canvas.text(MARGIN, y + 12, coefficient.term.label, room=_RIGHT - MARGIN - breadth(figures, 11) - 6)
        canvas.text(_RIGHT, y + 12, figures, size=11, anchor="end", colour=colour)
        canvas.box(MARGIN, y + 19, _RIGHT - MARGIN, 20, GREY, 0.07)
        canvas.line([(x(0), y + 19), (x(0), y + 39)], ORANGE, 1.5)
        canvas.line([(x(low), y + 29), (x(high), y + 29)], colour, 2.5)
        canvas.dot(x(estimate), y + 29, colour)
        y += 46
    canvas.text(x(0), y + 7, f"{int(logistic)}（无差别）", size=11, anchor="middle", colour=ORANGE)
    reading = f"灰色的区间跨过橙线，看不出关联{'；横轴是对数刻度' if logistic else ''}。"
    return canvas.finished(y + 12, reading, "各因素的单位不同，不能按离橙线的远近比较轻重。" if spans[1:] else "")


def scatter(regression: Regression, columns: Sequence[Variable]) -> Plot | None:
    terms = [coefficient.term for coefficient in regression.coefficients]
    along = next((at for at, term in enumerate(terms) if term.coding in (Coding.STEP, Coding.DOUBLING)), None)
    split = next((at for at, term in enumerate(terms) if term.coding is Coding.FLAG), None)
    if along is None:
        return None
    term, rows, by_name = terms[along], regression.rows, {column.name: column for column in columns}
    predictor, outcome = by_name[term.column], by_name[regression.outcome]
    raw, ys = predictor.numbers(rows), outcome.numbers(rows)
    groups = [0.0] * len(rows) if split is None else by_name[terms[split].column].numbers(rows)
    xs, doubling = [term.coded(value) for value in raw], term.coding is Coding.DOUBLING
    canvas = Canvas(f"{outcome.name}与{predictor.name}", _sample(regression))
    y = _upright_axis(canvas, outcome, ys)
    marks = log_ticks(min(raw), max(raw), 8) if doubling else ticks(min(raw), max(raw), 6)
    x = Scale(term.coded(marks[0]), term.coded(marks[-1]), 58, WIDTH - 26)
    canvas.across(260, [(x(term.coded(mark)), compact(mark)) for mark in marks])
    canvas.text(WIDTH / 2, 295, predictor.heading + ("，对数刻度" if doubling else ""), size=11, anchor="middle")
    chance = Random(0)
    for at in chance.sample(range(len(rows)), min(len(rows), MOST_POINTS)):
        jitter = chance.uniform(-5, 5) if regression.logistic else 0
        canvas.dot(x(xs[at]), y(ys[at]) + jitter, ORANGE if groups[at] else BLUE, 2.6, 0.45)
    for group in sorted(set(groups)):
        colour = ORANGE if group else BLUE
        # Only across the group's own cases: beyond them the line is a guess.
        own = [value for value, its in zip(xs, groups, strict=True) if its == group]
        steps = (min(own) + (max(own) - min(own)) * step / 80 for step in range(81))
        held = {} if split is None else {split: group}
        curve = [(value, _fitted(regression, {along: value, **held})) for value in steps]
        canvas.line([(x(value), y(fitted)) for value, fitted in curve if y.low <= fitted <= y.high], colour, 2)
        if split is not None:
            canvas.text(_RIGHT - 30 * (1 - group), 66, "●是" if group else "●否", size=11, anchor="end", colour=colour)
    if split is not None:
        canvas.text(_RIGHT - 58, 66, terms[split].column, size=11, anchor="end", room=150)
    others = "，其他因素取平均值" if len(terms) > (1 if split is None else 2) else ""
    capped = f"点只随机画了{MOST_POINTS}件，线用了全部{len(rows)}件。" if len(rows) > MOST_POINTS else ""
    doubt = (
        "斜率的区间包含“没有差别”：线的倾斜可能只是偶然。" if regression.coefficients[along].includes_no_effect else ""
    )
    return canvas.finished(298, f"线是回归的拟合值{others}，不是对个案的预测。", doubt, capped)


def profile(clustering: Clustering) -> Plot:
    canvas = Canvas("各组的特征", _sample(clustering))
    y = 52
    # More than six abreast, and the figures would not fit their cells.
    count = len(clustering.clusters)
    abreast = count if count <= 6 else math.ceil(count / 2)
    left = 116
    cell = (_RIGHT - left) / abreast
    for first in range(0, count, abreast):
        block = clustering.clusters[first : first + abreast]
        for at, cluster in enumerate(block):
            x = left + cell * at
            canvas.text(x + cell / 2, y + 14, f"第{first + at + 1}组", anchor="middle")
            canvas.text(x + cell / 2, y + 29, f"{cluster.size}件", size=11, anchor="middle", colour=GREY)
            for row, element in enumerate(cluster.elements):
                top = y + 36 + 30 * row
                # The figure shown is a median, so the shade must not contradict it.
                agrees = (element.value - element.overall) * element.distance > 0
                depth = 0.06 + 0.5 * min(abs(element.distance) / 1.5, 1) * agrees
                canvas.box(
                    x + 1, top, cell - 2, 28, (ORANGE if element.distance > 0 else BLUE) if agrees else GREY, depth
                )
                words = (
                    share(element.value)
                    if element.measure is Measure.FLAG
                    else compact(element.value, 3 if element.value >= 1e4 else 4)
                )
                canvas.text(x + cell / 2, top + 18, words, size=11, anchor="middle", room=cell)
        for row, element in enumerate(block[0].elements):
            heading = f"{element.column}（{element.unit}）" if element.unit else element.column
            canvas.text(MARGIN, y + 54 + 30 * row, heading, room=left - MARGIN - 2)
        y += 40 + 30 * len(block[0].elements)
    return canvas.finished(y - 2, "数值是中位数，百分数是“是”的比例；橙色高于全体，蓝色低于全体。")


def _upright_axis(canvas: Canvas, outcome: Variable, values: Sequence[float]) -> Scale:
    if outcome.measure is Measure.FLAG:
        y = Scale(0, 1, 252, 84)
        marks = [(y(0), "否 0%"), (y(0.5), "50%"), (y(1), "是 100%")]
    else:
        steps = ticks(min(values), max(values), 6, (*MONTH_STEPS, 60) if outcome.unit == "月" else ())
        y = Scale(steps[0], steps[-1], 260, 80)
        marks = labelled(y, steps)
    canvas.text(MARGIN, 66, outcome.heading, size=11, room=170)
    for height, label in marks:
        canvas.line([(58, height), (WIDTH - 26, height)])
        canvas.text(53, height + 4, label, size=11, anchor="end", colour=GREY, room=52)
    return y


def _fitted(regression: Regression, held: dict[int, float]) -> float:
    total = regression.intercept + sum(
        (math.log(coefficient.estimate) if regression.logistic else coefficient.estimate) * held.get(at, mean)
        for at, (coefficient, mean) in enumerate(zip(regression.coefficients, regression.means, strict=True))
    )
    return (1 + math.tanh(total / 2)) / 2 if regression.logistic else total


def _sample(model: Regression | Clustering) -> str:
    return f"n = {model.n}，缺失或不可用{model.left_out}件"
