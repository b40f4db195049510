import json
import math
import re
import statistics
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from assistant.consultation.figures import FIELD
from assistant.consultation.wording import Mark, as_text
from assistant.domain.errors import InputError
from assistant.domain.table import Cell, Column, Measure, Row, Table
from assistant.research.statistics.model_plots import MOST_POINTS
from assistant.research.statistics.notation import compact, figure, ratio, share
from assistant.research.statistics.study import compose_study, plots, study, study_record

SVG = "{http://www.w3.org/2000/svg}"
AMOUNT, MONTHS = Column("涉案金额", Measure.NUMBER, "元"), Column("刑期", Measure.NUMBER, "月")
SURRENDER, PROBATION = Column("是否自首", Measure.FLAG), Column("是否缓刑", Measure.FLAG)
CHARGE, FINE = Column("罪名", Measure.TEXT), Column("罚金", Measure.NUMBER, "元")


def table(columns):
    lists = [values.tolist() if isinstance(values, np.ndarray) else values for values in columns.values()]
    rows = (tuple(v if isinstance(v, Cell) else Cell(v) for v in row) for row in zip(*lists, strict=True))
    return Table(tuple(columns), tuple(Row(str(at), f"案{at}号", cells) for at, cells in enumerate(rows)))


def cases(n=200):
    """Six months a doubling, eight off for surrender, five more for fraud; surrender triples the odds of probation."""
    chance = np.random.default_rng(1)
    amount, surrender, fraud = np.exp(chance.normal(11, 1.4, n)).round(), chance.random(n) < 0.4, chance.random(n) < 0.3
    return {
        AMOUNT: amount,
        MONTHS: 6 * np.log2(amount) - 50 - 8 * surrender + 5 * fraud + chance.normal(0, 4, n),
        SURRENDER: surrender,
        PROBATION: chance.random(n) < np.where(surrender, 0.5, 0.25),
        CHARGE: np.where(fraud, "诈骗罪", "盗窃罪"),
    }


def said(result):
    return as_text(compose_study(result), unfolded=True)


def test_numbers_agree_with_the_standard_library():
    values = [6.0, 7.0, 12.0, 18.0, 36.0, 120.0]
    result = study(table({MONTHS: [*values, Cell(None, "无期徒刑"), Cell(None, "无期徒刑"), None, math.nan]}))
    column, spread = result.columns[0], result.columns[0].spread
    assert (column.n, column.missing, spread.minimum, spread.maximum) == (6, 4, 6, 120)
    assert [spread.mean, spread.variance, spread.deviation] == pytest.approx(
        [statistics.mean(values), statistics.variance(values), statistics.stdev(values)]
    )
    assert [spread.lower_quartile, spread.median, spread.upper_quartile] == statistics.quantiles(
        values, method="inclusive"
    )
    assert {note.label: note.count for note in column.missing_notes} == {"无期徒刑": 2, "原因未注明": 1, "无法识别": 1}
    assert "不含无期徒刑 2件" in said(result) and "只依据6件" in said(result)


@pytest.mark.parametrize("yes", [0, 3, 10])
def test_a_flag_has_wilsons_interval_and_counts_its_notes(yes):
    result = study(table({SURRENDER: [True] * yes + [Cell(False, "未提及")] * (10 - yes) + [None, "否"]}))
    found = result.columns[0].yes
    assert (found.low, found.high) == pytest.approx(tuple(stats.binomtest(yes, 10).proportion_ci(method="wilson")))
    assert (found.share, result.columns[0].missing) == (yes / 10, 2)
    assert (f"未提及 {10 - yes}件" in said(result)) == ("不等于法院认定没有" in said(result)) == (yes < 10)


def test_text_has_proportions_unless_nearly_all_distinct():
    charges, names = study(
        table({CHARGE: [*"甲甲甲乙乙", None], Column("被告人", Measure.TEXT): [*"赵钱孙李周吴"]})
    ).columns
    assert [(part.label, part.share) for part in charges.commonest] == [("甲", 0.6), ("乙", 0.4)]
    assert names.commonest == ()


def test_one_predictor_agrees_with_linregress_per_ten_thousand_yuan():
    data = cases()
    result = study(table(data), "刑期（月）", ["涉案金额(元)"])
    line, model = stats.linregress(data[AMOUNT] / 1e4, data[MONTHS]), result.regression
    assert (model.coefficients[0].estimate, model.intercept, model.r_squared) == pytest.approx(
        (line.slope, line.intercept, line.rvalue**2)
    )
    assert all(words in said(result) for words in ("每增加1万元", "建议对金额取对数", "“罪名”不在因素里"))


def test_intervals_agree_with_hc3_by_hand_and_hold_the_planted_effects():
    data = cases()
    result = study(table(data), "刑期", ["涉案金额", "自首", "罪名", "缓刑"], logarithm=True)
    x = np.column_stack(
        [np.ones(200), np.log2(data[AMOUNT]), data[SURRENDER], data[CHARGE] == "诈骗罪", data[PROBATION]]
    )
    bread = np.linalg.inv(x.T @ x)
    slopes = bread @ x.T @ data[MONTHS]
    weights = ((data[MONTHS] - x @ slopes) / (1 - np.diag(x @ bread @ x.T))) ** 2
    half = stats.t.ppf(0.975, 195) * np.sqrt(np.diag(bread @ (x.T * weights) @ x @ bread))
    for found, slope, reach, planted in zip(
        result.regression.coefficients, slopes[1:], half[1:], (6, -8, 5, 0), strict=True
    ):
        assert (found.low, found.estimate, found.high) == pytest.approx((slope - reach, slope, slope + reach))
        assert abs(slope - planted) < 1.5 * reach
    doubling, surrender, fraud, probation = (line.text for line in compose_study(result) if line.mark is Mark.ITEM)
    assert "每翻一倍，刑期平均多" in doubling and "刑期平均少" in surrender and "与为“盗窃罪”的" in fraud
    assert "看不出关联" in probation and "看不出关联" not in surrender
    assert "不在因素里" not in said(result)


def test_an_odds_ratio_agrees_with_the_two_by_two_table():
    data = cases(600)
    a, b, c, d = (np.sum((data[SURRENDER] == s) & (data[PROBATION] == p)) for s in (True, False) for p in (True, False))
    odds, reach = a * d / (b * c), math.exp(1.959964 * math.sqrt(1 / a + 1 / b + 1 / c + 1 / d))
    (found,) = study(table(data), "缓刑", ["自首"]).regression.coefficients
    assert (found.low, found.estimate, found.high) == pytest.approx((odds / reach, odds, odds * reach))
    assert found.low < 3 < found.high


def test_dropped_rows_are_counted_by_column_and_reason():
    data = {column: values.tolist() for column, values in cases(60).items()}
    data[AMOUNT][:3], data[MONTHS][0], data[CHARGE][9] = [None, 0.0, -5.0], Cell(None, "无期徒刑"), "抢劫罪"
    model = study(table(data), "刑期", ["涉案金额", "罪名"], logarithm=True).regression
    assert (model.n, model.left_out) == (56, 4)
    assert {loss.column: {reason.label: reason.count for reason in loss.reasons} for loss in model.dropped} == {
        "刑期": {"无期徒刑": 1},
        "涉案金额": {"不大于0而无法取对数": 2, "原因未注明": 1},
        "罪名": {"所属类别不足3件": 1},
    }


DATA = cases(60)


@pytest.mark.parametrize(
    ("changed", "outcome", "predictors", "message"),
    [
        ({}, "刑期", ["年龄"], "没有“年龄”.*涉案金额（元）、刑期（月）"),
        ({}, "刑期", ["刑期（月）"], "“刑期”已经是"),
        ({}, "刑期", [], "至少选一列"),
        ({}, None, ["自首"], "还要选一列"),
        ({}, "罪名", ["自首"], "“罪名”是文字"),
        ({AMOUNT: [1.0, 2.0] + [None] * 58}, "刑期", ["涉案金额"], "只有2件.*“涉案金额”有58件"),
        ({SURRENDER: [False] * 60}, "刑期", ["自首"], "“是否自首”.*全都一样"),
        ({MONTHS: [6.0] * 60}, "刑期", ["自首"], "“刑期”.*全都一样"),
        ({FINE: DATA[AMOUNT] * 2}, "刑期", ["涉案金额", "自首", "罚金"], "^“涉案金额”、“罚金”.*共线"),
        ({FINE: DATA[AMOUNT] * 2}, "罚金", ["涉案金额"], "完全由“涉案金额”决定"),
        ({SURRENDER: [True] + [False] * 59}, "刑期", ["涉案金额", "自首"], "^“是否自首”的作用只取决于一件"),
        ({CHARGE: [f"罪{at}" for at in range(60)]}, "刑期", ["罪名"], "“罪名”.*太分散"),
        ({PROBATION: [True] * 4 + [False] * 56}, "缓刑", ["自首"], "“是否缓刑”为“是”的有4件"),
        ({PROBATION: DATA[AMOUNT] < 6e4}, "缓刑", ["自首", "涉案金额"], "^按“涉案金额”划分.*完全分离"),
        ({PROBATION: DATA[PROBATION] | DATA[SURRENDER]}, "缓刑", ["自首", "涉案金额"], "^按“是否自首”划分.*完全分离"),
    ],
)
def test_a_regression_that_would_mislead_is_refused(changed, outcome, predictors, message):
    with pytest.raises(InputError, match=message):
        study(table(DATA | changed), outcome, predictors)


def test_planted_clusters_are_found():
    kind = np.repeat([0, 1, 2], [30, 20, 10])
    amounts = np.array([3e3, 5e4, 2e6])[kind] * np.random.default_rng(2).uniform(0.8, 1.2, 60)
    data = {AMOUNT: [None, *amounts[1:]], SURRENDER: kind == 1, PROBATION: [False] * 60, FINE: [1.0] + [None] * 59}
    result = study(table(data), clusters=0)
    found = result.clustering
    assert [cluster.rows for cluster in found.clusters] == [
        tuple(range(*ends)) for ends in ((1, 30), (30, 50), (50, 60))
    ]
    assert (found.left_out, found.mostly_missing, found.constant) == (1, ("罚金",), ("是否缓刑",))
    assert [cluster.traits[0].column for cluster in found.clusters[1:]] == ["是否自首", "涉案金额"]
    assert found.clusters[2].elements[0].value == pytest.approx(statistics.median(amounts[50:]))
    assert (
        "“罚金”缺失过半" in said(result) and "案59号" in said(result) and "案59号" not in as_text(compose_study(result))
    )
    assert result == study(table(data), clusters=0)


@pytest.mark.parametrize(
    ("k", "by", "message"),
    [(3, ["自首"], "只有2种"), (1, [], "2到10"), (-2, [], "2到10"), (None, ["罪名"], "“罪名”是文字")],
)
def test_impossible_clusterings_are_refused(k, by, message):
    with pytest.raises(InputError, match=message):
        study(table(DATA), clusters=k, cluster_by=by)


def test_every_plot_states_its_sample_and_a_big_scatter_is_capped():
    drawn = plots(study(table(cases(900)), "刑期", ["涉案金额", "自首"], logarithm=True, clusters=3))
    assert len(drawn) == 7 and all("n = 900，缺失" in plot.svg for plot in drawn)
    assert max(plot.svg.count("<circle") for plot in drawn) == MOST_POINTS
    assert "按倍数分段" in drawn[0].svg and ">30万<" in drawn[0].svg


def test_a_histogram_puts_a_value_on_an_edge_in_the_bin_above():
    (plot,) = plots(study(table({MONTHS: [6.0, 6.0, 11.0, 12.0, 60.0]})))
    words = [text.text for text in ElementTree.fromstring(plot.svg).iter(f"{SVG}text")]
    assert words[2:7] == ["3", "1", "1", "6", "12"]


@pytest.mark.parametrize(
    ("write", "value", "expected"),
    [
        (figure, 1200.0, "1,200"),
        (figure, -0.0004321, "-0.000432"),
        (ratio, 1.0004, "1.00040"),
        (share, 0.9999, "超过99.9%"),
        (share, 0.1, "10%"),
        (compact, 15000, "1.5万"),
    ],
)
def test_notation(write, value, expected):
    assert write(value) == expected


def check(result, rows):
    record = study_record(result)
    assert json.loads(json.dumps(record, allow_nan=False)) == record
    for column in result.columns:
        assert column.n + column.missing == rows and sum(note.count for note in column.missing_notes) == column.missing
    for model in filter(None, (result.regression, result.clustering)):
        assert model.n + model.left_out == rows
    lines = compose_study(result)
    assert all(line.mark is not Mark.ALERT and (FIELD in line.text) == (line.mark is Mark.ROW) for line in lines)
    for plot in plots(result):
        tags = {element.tag.removeprefix(SVG) for element in ElementTree.fromstring(plot.svg).iter()}
        assert tags <= {"svg", "title", "rect", "text", "polyline", "circle"}
        assert "\n" not in plot.svg and not re.search(r'[",](nan|-?inf)|(width|height)="-', plot.svg)


HOSTILE = ["<script>alert(1)</script>", '"&\n! 假警报', "\x00\x06\ud800\uffff甲", "长" * 200, "乙\u2028! 丙"]


def test_hostile_labels_stay_text():
    renamed = {
        Column(name, column.measure, name): values for name, (column, values) in zip(HOSTILE, DATA.items(), strict=True)
    }
    renamed[CHARGE] = [Cell(HOSTILE[at % 5], HOSTILE[at % 3]) for at in range(60)]
    check(study(table(renamed), HOSTILE[1], [HOSTILE[0], HOSTILE[2], "罪名"], clusters=2), 60)


@st.composite
def tables(draw):
    """Each column draws on a few awkward values, so that ties, gaps and fits that succeed are all common."""
    rows, chance = draw(st.sampled_from([45, 45, 80, 12, 1, 0])), np.random.default_rng(draw(st.integers(0, 99)))
    kinds = {
        Measure.NUMBER: st.floats() | st.floats(-1e6, 1e9) | st.integers(0, 200),
        Measure.FLAG: st.booleans(),
        Measure.TEXT: st.sampled_from(HOSTILE) | st.text(max_size=3),
    }
    usual = {Measure.NUMBER: [1.0, 7.0, 30.0], Measure.FLAG: [True, False], Measure.TEXT: ["甲", "乙"]}
    columns = {}
    for column in (AMOUNT, MONTHS, SURRENDER, PROBATION, CHARGE):
        pool = draw(st.lists(kinds[column.measure] | st.none(), min_size=1, max_size=4))
        pool += usual[column.measure] * draw(st.sampled_from([4, 20, 0]))
        columns[column] = [pool[at] for at in chance.integers(len(pool), size=rows)]
    return table(columns)


@settings(max_examples=60)
@given(
    tables(),
    st.sampled_from(["刑期", "缓刑"]),
    st.lists(st.sampled_from(["涉案金额", "自首", "罪名"]), min_size=1, max_size=3),
    st.booleans(),
    st.sampled_from([None, 2, None, 0, 7]),
)
def test_any_table_gives_a_study_or_a_refusal(cases, outcome, predictors, logarithm, k):
    for asked in ({"outcome": outcome, "predictors": predictors, "logarithm": logarithm}, {"clusters": k}):
        try:
            result = study(cases, **asked)
        except InputError:
            continue
        check(result, len(cases.rows))
