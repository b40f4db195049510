from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.domain.facts import Span
from assistant.domain.judgment import Party, Penalty
from assistant.judgment.orders import ITEM, outcome
from assistant.judgment.penalties import penalty
from assistant.text.numerals import in_chinese

PARTIES = [Party("被告人", name, Span(0, 0, "")) for name in ("张某", "李某", "青松（东湖）贸易有限公司")]


def read(text, below=None):
    cuts = sorted({0, len(text), *(match.start() for match in ITEM.finditer(text))})
    lines = "\n".join(text[a:b] for a, b in pairwise(cuts))
    found = outcome([Span(0, len(lines), lines)], PARTIES, criminal=True, below=below)
    spans = [span for row in found.defendants for span in (row.span, *(count.span for count in row.counts))]
    assert below or all(lines[span.start : span.end] == span.text for span in spans)
    return found


def written(p):
    parts = (p.kind, p.months, p.probation_months and f"缓{p.probation_months}", p.fine and f"罚{p.fine}", *p.others)
    return "".join(str(part) for part in parts if part)


def told(found):
    return [
        f"{row.name} {'+'.join(count.charge + written(count.penalty) for count in row.counts)} = {written(row.penalty)}"
        for row in found.defendants
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("有期徒刑一年零六个月，并处罚金人民币5,000元", "有期徒刑18罚5000"),
        ("有期徒刑三年缓刑四年", "有期徒刑36缓48"),
        ("有期徒刑一年半，宣告缓刑二年", "有期徒刑18缓24"),
        ("有期徒刑二年，缓期三年执行", "有期徒刑24缓36"),
        ("拘役一个月十五日，并处二千元罚金", "拘役1.5罚2000"),
        ("有期徒刑一年六个", "有期徒刑"),
        ("死刑，缓期二年执行，剥夺政治权利终身，并处没收个人全部财产", "死刑缓期执行剥夺政治权利终身没收个人全部财产"),
        ("无期徒刑，剥夺政治权利终身", "无期徒刑剥夺政治权利终身"),
        ("免予刑事处罚", "免予刑事处罚"),
        ("单处罚金一万元", "罚10000"),
    ],
)
def test_a_penalty(text, expected):
    assert written(penalty(text)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "被告人张某犯盗窃罪，判处有期徒刑一年，并处罚金二千元；犯诈骗罪，判处拘役三个月，并处罚金一千元。决定执行有期徒刑一年，并处罚金三千元。",
            ["张某 盗窃罪有期徒刑12罚2000+诈骗罪拘役3罚1000 = 有期徒刑12罚3000"],
        ),
        (
            "被告人张某犯盗窃罪，判处有期徒刑一年；犯抢劫罪，判处有期徒刑三年，总和刑期四年，决定执行有期徒刑三年六个月。",
            ["张某 盗窃罪有期徒刑12+抢劫罪有期徒刑36 = 有期徒刑42"],
        ),
        (
            "一、撤销本院刑事判决对被告人张某犯诈骗罪，判处有期徒刑一年，缓刑二年的缓刑部分；二、被告人张某犯盗窃罪，判处有期徒刑八个月，与前罪判处的有期徒刑一年并罚，决定执行有期徒刑一年六个月。",
            ["张某 盗窃罪有期徒刑8 = 有期徒刑18"],
        ),
        (
            "被告人张某犯盗窃罪，判处有期徒刑八个月；撤销原判对其宣告的缓刑二年，与原犯诈骗罪所判有期徒刑一年并罚，决定执行有期徒刑一年六个月。",
            ["张某 盗窃罪有期徒刑8 = 有期徒刑18"],
        ),
        (
            "一、被告人张某犯盗窃罪，判处有期徒刑八个月；二、撤销本院刑事判决对张某宣告的缓刑，与前罪并罚，决定执行有期徒刑二年。",
            ["张某 盗窃罪有期徒刑8 = 有期徒刑24"],
        ),
        ("被告人张某犯盗窃罪，判处有期徒刑八个月，与前罪未执行的刑罚并罚。", ["张某 盗窃罪有期徒刑8 = "]),
        (
            "被告单位青松（东湖）贸易有限公司犯单位行贿罪，判处罚金十万元；被告人李某犯单位行贿罪，免予刑事处罚。",
            ["青松（东湖）贸易有限公司 单位行贿罪罚100000 = 罚100000", "李某 单位行贿罪免予刑事处罚 = 免予刑事处罚"],
        ),
        ("被告人张某无罪。", ["张某  = 无罪"]),
        ("被告人张某、李某犯赌博罪，各判处拘役三个月。", ["张某 赌博罪拘役3 = 拘役3", "李某 赌博罪拘役3 = 拘役3"]),
        ("被告人张某、李某犯赌博罪，分别判处拘役三个月、二个月。", ["张某 赌博罪 = ", "李某 赌博罪 = "]),
        ("被告人张某犯掩饰、隐瞒犯罪所得罪（未遂），判处管制一年。", ["张某 掩饰、隐瞒犯罪所得罪管制12 = 管制12"]),
        (
            "被告人张某犯以危险方法危害公共安全罪，判处死刑，缓期二年执行。",
            ["张某 以危险方法危害公共安全罪死刑缓期执行 = 死刑缓期执行"],
        ),
        ("被告人张某犯侵犯公民个人信息罪判处拘役五个月（已缴纳罚金100元）。", ["张某 侵犯公民个人信息罪拘役5 = 拘役5"]),
        ("被告人张某犯偷越国（边）境罪，判处拘役五个月。", ["张某 偷越国（边）境罪拘役5 = 拘役5"]),
        (
            "以聚众斗殴罪分别判处被告人赵青松有期徒刑三年，判处被告人李某有期徒刑二年，缓刑三年。",
            ["赵青松 聚众斗殴罪有期徒刑36 = 有期徒刑36", "李某 聚众斗殴罪有期徒刑24缓36 = 有期徒刑24缓36"],
        ),
        (
            "以盗窃罪判处被告人张某有期徒刑一年，以抢劫罪判处其有期徒刑三年，决定执行有期徒刑三年六个月。",
            ["张某 盗窃罪有期徒刑12+抢劫罪有期徒刑36 = 有期徒刑42"],
        ),
        ("以交通肇事罪，判处张某有期徒刑十个月。", ["张某 交通肇事罪有期徒刑10 = 有期徒刑10"]),
        (
            "一、撤销原判，即被告人张某犯抢劫罪，判处有期徒刑五年。被告人李某犯抢劫罪，判处有期徒刑四年；二、上诉人（原审被告人）张某犯抢夺罪，判处有期徒刑二年。",
            ["张某 抢夺罪有期徒刑24 = 有期徒刑24"],
        ),
        (
            "一、维持原判的定罪及罚金部分，即被告人张某犯盗窃罪，并处罚金一千元；二、撤销原判的主刑部分，即“判处有期徒刑三年”；三、判处上诉人张某有期徒刑二年。",
            ["张某 盗窃罪有期徒刑24罚1000 = 有期徒刑24罚1000"],
        ),
        ("撤销原判，改判上诉人张某无罪。", ["张某  = 无罪"]),
        ("撤销原判对被告人张某犯盗窃罪，判处拘役三个月的判决，发回重审。", []),
        ("驳回上诉，维持原判。", []),
        ("对罪犯张某减去有期徒刑六个月。", []),
    ],
)
def test_a_row_for_each_defendant(text, expected):
    assert told(read(text)) == expected


def test_what_an_appeal_leaves_alone_stands():
    below = read("一、被告人张某犯盗窃罪，判处有期徒刑三年；二、被告人李某犯盗窃罪，判处有期徒刑一年。")
    varied = read(
        "一、维持原判第二项及对张某的定罪部分；二、撤销原判对张某的量刑部分；三、判处上诉人张某有期徒刑二年。", below
    )
    assert told(varied) == ["张某 盗窃罪有期徒刑24 = 有期徒刑24", "李某 盗窃罪有期徒刑12 = 有期徒刑12"]
    assert not read("一、维持原判第三项；二、撤销原判第一、二项；三、发回重审。", below).defendants


@given(st.integers(1, 20), st.integers(1, 11), st.integers(1000, 9999), st.sampled_from([str, in_chinese]))
def test_a_sentence_is_read_back(years, months, fine, write):
    text = f"被告人张某犯盗窃罪，判处有期徒刑{write(years)}年{write(months)}个月，并处罚金{write(fine)}元。"
    assert read(text).defendants[0].penalty == Penalty("有期徒刑", 12 * years + months, fine=fine)
