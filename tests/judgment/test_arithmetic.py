import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.judgment.structure import read_judgment

END = "\n如不服本判决，可以上诉。\n审判员 赵某\n二〇二四年三月一日\n书记员 钱某"


def civil(reasons="合同有效。", order="驳回原告的诉讼请求。"):
    judgment = read_judgment(
        "东湖市青松区人民法院\n民事判决书\n（2024）东0101民初1号\n原告：张某，男。\n被告：李某，男。\n"
        f"原告张某与被告李某合同纠纷一案，现已审理终结。\n本院认为，{reasons}据此，判决如下：\n{order}{END}"
    )
    return [(query.stated, query.worked_out) for query in judgment.queries]


@pytest.mark.parametrize(
    ("reasons", "expected"),
    [
        ("护理费为120元/天×30天=3800元。", [("3,800元", "3,600元")]),
        ("护理费3,800元（120元×30天）。", [("3,800元", "3,600元")]),
        ("护理费3600元（120元×30天）。", []),
        ("医疗费100元+误工费200元+300元=600元。", []),
        ("原告主张护理费3800元（120元×30天）。", []),
        ("租金9000元（2016-2017年）。", []),
        ("残疾赔偿金60000元（30000元/年×20年）。", []),
        ("误工费7500元（30000元/年×3个月）。", []),
        ("赔偿金1000元（5.8元×10倍）。", []),
        ("误工费为100元÷0天=5元。", []),
    ],
)
def test_formulas(reasons, expected):
    assert civil(reasons) == expected


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        ("被告赔偿原告医疗费300元、误工费200元，合计600元。", [("600元", "500元")]),
        ("被告赔偿原告医疗费300元、误工费200元等，合计600元。", []),
        ("被告赔偿原告医疗费300元、误工费200元，扣除已付100元，合计400元。", []),
        ("一、被告退还原告100元；二、被告赔偿原告医疗费300元、误工费200元，以上合计600元。", []),
        ("驳回原告的诉讼请求。案件受理费900元，由原告负担500元，被告负担300元。", [("900元", "800元")]),
        ("驳回原告的诉讼请求。案件受理费900元，由原告负担150元，被告负担300元。", []),
    ],
)
def test_totals(order, expected):
    assert civil(order=order) == expected


@pytest.mark.parametrize(
    ("custody", "last", "expected"),
    [
        ("被逮捕", "2023年10月24日", [("2023年10月24日", "2023年9月24日")]),
        ("被逮捕", "2023年9月24日", []),
        ("被逮捕", "2023年8月24日", []),
        ("被逮捕，后被取保候审", "2023年10月24日", []),
    ],
)
def test_dates_that_exceed_the_term(custody, last, expected):
    judgment = read_judgment(
        f"东湖市青松区人民法院\n刑事判决书\n（2023）东0101刑初1号\n公诉机关青松区人民检察院。\n被告人张某，男。因本案{custody}。\n"
        "青松区人民检察院指控被告人张某犯盗窃罪一案，现已审理终结。\n本院认为，指控成立。据此，判决如下：\n"
        f"被告人张某犯盗窃罪，判处有期徒刑七个月。（刑期从判决执行之日起计算，即自2023年2月25日起至{last}止。）{END}"
    )
    assert [(query.stated, query.worked_out) for query in judgment.queries] == expected


@given(st.integers(1, 10**6), st.integers(1, 999), st.integers(1, 10**5))
def test_right_arithmetic_is_never_queried(rate, days, more):
    assert not civil(f"损失为{rate:,}元×{days}天+{more}元={rate * days + more:,}元。")
