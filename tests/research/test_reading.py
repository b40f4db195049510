import subprocess
import sys
from dataclasses import replace
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.documents.files import Document
from assistant.domain.cases import Authority, Case
from assistant.domain.errors import InputError
from assistant.domain.table import Measure
from assistant.judgment.circumstances import ruled
from assistant.judgment.outline import outline
from assistant.judgment.totals import total
from assistant.research.reading import table
from assistant.research.reading.catalogue import RULES
from assistant.research.reading.columns import MOST, Question, asked
from assistant.research.reading.table import read_row, tabulated

TODAY = date(2026, 12, 30)
EVERY_RULE = [Question(asked(["案号"])[0].column, rule) for rule in RULES]
FACTS = "被告人周某窃得手机一部，价值人民币3000元。"


def case(text, authority=Authority.JUDGMENT, criminal=True, **fields):
    return Case("1", "test", authority, criminal, text, text, **fields)


def theft(facts=FACTS, reasons="", passed="判处有期徒刑八个月，并处罚金人民币二千元", charge="盗窃罪"):
    return f"""浙江省杭州市西湖区人民法院
刑事判决书
（2023）浙0106刑初1号
公诉机关杭州市西湖区人民检察院。
被告人周某，男，1990年1月1日出生。
杭州市西湖区人民检察院指控被告人周某犯{charge}，向本院提起公诉。现已审理终结。
经审理查明：2023年1月5日，{facts}
本院认为，被告人周某的行为已构成{charge}。{reasons}依照《中华人民共和国刑法》第二百六十四条之规定，判决如下：
被告人周某犯{charge}，{passed}。
如不服本判决，可在接到判决书的第二日起十日内提出上诉。
审判员 王一
二〇二三年五月六日"""


def sale(claim, order):
    return f"""浙江省杭州市西湖区人民法院
民事判决书
（2023）浙0106民初1号
原告：林某，男。
被告：青禾食品有限公司。
原告林某与被告青禾食品有限公司买卖合同纠纷一案，本院立案后公开开庭进行了审理。本案现已审理终结。
原告林某向本院提出诉讼请求：{claim}。事实和理由：所购茶叶已经过期。
本院经审理认定事实如下：2023年1月5日，原告在被告处购买茶叶两盒，支付货款500元。
本院认为，买卖合同合法有效。依照《中华人民共和国民法典》第五百七十七条之规定，判决如下：
{order}
案件受理费50元，减半收取25元，由被告负担。
审判员 王一
二〇二三年五月六日"""


def cell(one, question, models=None):
    (found,) = read_row(case(one) if isinstance(one, str) else one, asked([question]), models, TODAY).cells
    return found


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("涉案金额, 是否自首　刑期；罚金？", ["涉案金额", "是否自首", "刑期", "罚金"]),
        ("涉案金額\n盗窃数额\n涉案金额是多少?", ["涉案金额", "盗窃数额"]),
        ("自首、是否自首、有无自首情节、被告人是否构成自首", ["自首", "被告人是否构成自首"]),
        ("1. 刑期（月）\n2、判了多久", ["刑期", "判了多久"]),
        ("被告人到案后，是否退赃？作案地点、作案工具", ["被告人到案后，是否退赃", "作案地点", "作案工具"]),
        ("是否赔偿了医疗费、误工费", ["是否赔偿了医疗费、误工费"]),
        ("原告、被告是否签订了合同", ["原告、被告是否签订了合同"]),
        ("持刀：被告人持刀，威胁被害人；拿出匕首", ["持刀"]),
    ],
)
def test_what_is_typed_becomes_columns(typed, names):
    assert [question.column.name for question in asked([typed])] == names


@pytest.mark.parametrize(
    ("typed", "measure"),
    [
        *(
            (text, Measure.FLAG)
            for text in (
                "是否赔偿了医疗费",
                "是否未自首",
                "是否投案",
                "被害人是否未成年",
                "是否正当防卫",
                "缓刑是两年吗",
                "婚后分居",
            )
        ),
        ("借款金额", Measure.NUMBER),
        ("退赃多少钱", Measure.NUMBER),
        ("作案地点", Measure.TEXT),
    ],
)
def test_a_question_that_asks_more_is_not_taken_for_a_rule(typed, measure):
    (question,) = asked([typed])
    assert question.needs_model and question.column.measure is measure


@pytest.mark.parametrize("typed", [[], [" ，？\n"], ["问" * 81], [f"第{n}个问题" for n in range(MOST + 1)]])
def test_no_questions_or_too_many_are_refused(typed):
    with pytest.raises(InputError):
        asked(typed)


@given(
    st.lists(
        st.one_of(
            st.text(max_size=4), st.sampled_from([*"，、；：？ \n（）", "是否", "自首", "刑期", "多少钱", "（元）"])
        )
    )
)
def test_anything_typed_gives_distinct_named_columns_or_is_refused(pieces):
    try:
        names = [question.column.name for question in asked(["".join(pieces)])]
    except InputError:
        return
    assert 0 < len(names) == len(set(names)) <= MOST and all(names)


@given(
    st.permutations(["涉案金额", "是否自首", "刑期", "法院", "原告", "有无前科"]), st.sampled_from([*"，,、； \n？"])
)
def test_any_separator_will_do(names, mark):
    assert [question.column.name for question in asked([mark.join(names)])] == names


def test_a_criminal_judgment():
    expected = {
        "案号": "（2023）浙0106刑初1号", "省份": "浙江", "裁判日期": "2023-05-06", "年份": 2023, "审级": "一审", "罪名": "盗窃罪",
        "被告人": "周某", "被告人人数": 1, "刑种": "有期徒刑", "刑期": 8, "是否缓刑": False, "缓刑期": None, "罚金": 2000,
        "涉案金额": 3000, "是否有辩护人": False, "是否改判": None, "判决金额": None,
    }  # fmt: skip
    questions = asked(list(expected))
    (row,) = tabulated(questions, [read_row(case(theft()), questions, None, TODAY)]).rows
    assert dict(zip(expected, (one.value for one in row.cells), strict=True)) == expected
    (passage,) = cell(theft(), "涉案金额").passages
    assert passage.place == "查明事实，第7段" and [passage.text[a:b] for a, b in passage.marked] == ["3000元"]


@pytest.mark.parametrize(
    ("passed", "months", "note", "fine"),
    [
        ("判处拘役三个月，缓刑六个月", 3, "拘役；宣告缓刑", 0),
        ("判处无期徒刑，并处没收个人全部财产", None, "无期徒刑", None),
        ("免予刑事处罚", None, "免予刑事处罚", None),
        ("单处罚金人民币三千元", None, "单处罚金", 3000),
        ("判处有期徒刑一年。\n被告人吴某犯盗窃罪，判处有期徒刑二年", None, "多名被告人", None),
    ],
)
def test_a_sentence_that_is_no_number_of_months_says_why(passed, months, note, fine):
    found = cell(theft(passed=passed), "刑期")
    assert (found.value, found.note) == (months, note) and found.passages
    assert cell(theft(passed=passed), "罚金").value == fine


@pytest.mark.parametrize(
    ("facts", "charge", "yuan"),
    [
        (FACTS + "后销赃得款500元，案发后退赔3000元。", "盗窃罪", 3000),
        ("被告人周某窃得现金500元。次日又窃得现金900元。以上共计1400元。", "盗窃罪", 1400),
        ("被告人周某窃得现金2700元、笔记本电脑一台。", "盗窃罪", None),
        ("被告人周某醉酒驾车撞坏护栏，护栏价值800元。", "危险驾驶罪", None),
    ],
)
def test_only_the_whole_sum_is_the_sum_at_stake(facts, charge, yuan):
    text = theft(facts, charge=charge)
    assert cell(text, "涉案金额").value == total(outline(Document(text), None, TODAY)) == yuan
    assert cell(text, "涉案金额").passages


@pytest.mark.parametrize(
    ("reasons", "question", "value"),
    [
        ("被告人周某主动投案并如实供述，系自首。", "是否自首", True),
        ("被告人周某主动投案并如实供述，系自首。", "是否坦白", False),
        ("被告人周某主动投案并如实供述，系自首。", "是否如实供述", True),
        ("辩护人提出被告人系自首的意见，与事实不符，不予采纳。", "是否自首", False),
        ("辩护人提出被告人系自首。", "是否自首", None),
        ("被告人周某主动投案。", "是否自首", None),
        ("被告人周某系累犯。", "是否有前科", True),
        ("被告人周某与被害人达成和解。", "是否谅解", None),
    ],
)
def test_a_circumstance_is_what_the_court_made_of_it(reasons, question, value):
    found = cell(theft(reasons=reasons), question)
    assert found.value is value and found.passages


def test_a_column_answers_the_word_that_was_asked():
    one = case(theft(reasons="被告人周某自愿认罪认罚，系初犯，可从宽处理。"))
    typed = ["是否认罪", "是否初犯", "是否偶犯", "盗窃金额", "受贿金额"]
    assert [question.column.name for question in asked(typed)] == typed
    assert [cell(one, question).value for question in typed] == [True, True, None, 3000, None]


def test_silence_is_no_only_in_a_whole_judgment(sample):
    assert (cell(theft(), "是否自首").value, cell(theft(), "是否自首").note) == (False, "未提及")
    assert cell(theft(reasons="被告人周某与未成年人发生性关系。"), "是否未成年").value is False
    assert cell(theft().partition("本院认为")[0], "是否自首").value is None
    assert cell(case(FACTS, Authority.LEAD), "是否自首").value is None
    assert cell(sample("loan"), "是否自首").value is None


def test_ruled_gives_only_rulings(sample):
    reasons = "被告人周某系累犯。被告人周某不构成自首。辩护人提出被告人系从犯。"
    found = ruled(outline(Document(theft(reasons=reasons)), None, TODAY))
    assert found == {"recidivist": True, "record": True, "surrender": False}
    assert ruled(outline(Document(sample("loan")), None, TODAY)) == {}
    two = theft(reasons="被告人周某系累犯。", passed="判处有期徒刑一年。\n被告人吴某犯盗窃罪，判处有期徒刑二年")
    assert ruled(outline(Document(two), None, TODAY)) == {} and cell(two, "是否累犯").value is None


@pytest.mark.parametrize(
    ("facts", "charge", "question", "value"),
    [
        ("经呼气检测为120mg/100ml。经鉴定，其血液中乙醇含量为1.52mg/ml。", "危险驾驶罪", "血液酒精含量", 152),
        ("被告人周某贩卖甲基苯丙胺0.5克。", "贩卖毒品罪", "毒品克数", 0.5),
        ("被告人周某贩卖甲基苯丙胺0.5克、海洛因1克。", "贩卖毒品罪", "毒品克数", None),
        ("被告人周某将李某打致轻伤。经鉴定为轻伤二级。", "故意伤害罪", "伤情", "轻伤二级"),
    ],
)
def test_measurements(facts, charge, question, value):
    assert cell(theft(facts, charge=charge), question).value == value


@pytest.mark.parametrize(
    ("claim", "order", "expected"),
    [
        (
            "退还货款500元并赔偿5000元",
            "一、被告退还原告货款500元；\n二、被告赔偿原告5000元。",
            [5500, 5500, "全部支持", 25],
        ),
        (
            "退还货款500元并赔偿十倍价款",
            "一、被告退还原告货款500元；\n二、驳回原告的其他诉讼请求。",
            [None, 500, "部分支持", 25],
        ),
        ("赔偿5000元", "驳回原告林某的诉讼请求。", [5000, 0, "驳回", 25]),
    ],
)
def test_a_civil_judgment(claim, order, expected):
    text = sale(f"判令被告{claim}", order)
    assert [cell(text, name).value for name in ("诉请金额", "判决金额", "诉请是否获支持", "案件受理费")] == expected
    assert "判决金额" in cell(text, "涉案金额").note


def test_a_lead_falls_back_on_its_source():
    lead = case(FACTS, Authority.LEAD, charges=("盗窃罪",), outcome="刑期1年6个月")
    values = [cell(lead, name).value for name in ("罪名", "刑期", "涉案金额", "是否缓刑", "罚金", "案号")]
    assert values == ["盗窃罪", 18, 3000, None, None, None]
    assert "节选" in cell(lead, "涉案金额").note
    assert cell(replace(lead, outcome="无期徒刑"), "刑期").note == "无期徒刑"


def test_a_guiding_case_is_not_read_as_its_publishers_judgment():
    text = f"【裁判要点】\n自动投案的，是自首。\n【基本案情】\n{FACTS}\n【裁判结果】\n判处有期徒刑一年。"
    guiding = case(text, Authority.COURT_GUIDING, court="最高人民法院", day=TODAY, outcome="应判处有期徒刑三年")
    assert [cell(guiding, name).value for name in ("法院", "年份", "刑期", "是否自首")] == [None] * 4
    assert cell(guiding, "涉案金额").passages[0].place.startswith("基本案情")


def test_every_cell_is_typed_exact_and_explained(samples, caplog):
    texts = [path.read_text("utf-8") for path in sorted(samples.glob("*.txt"))]
    for text in (*texts, *(text[: len(text) // 2] for text in texts), "", "【】", "。\n\x00"):
        for rule, found in zip(RULES, read_row(case(text), EVERY_RULE, None, TODAY).cells, strict=True):
            kinds = {Measure.NUMBER: (int, float), Measure.FLAG: (bool,), Measure.TEXT: (str,)}[rule.measure]
            assert found.note if found.value is None else type(found.value) in kinds
            assert all(0 <= a < b <= len(passage.text) for passage in found.passages for a, b in passage.marked)
    assert not caplog.records


def test_one_odd_case_does_not_stop_the_table(monkeypatch):
    monkeypatch.setattr(table, "paper", lambda *_: 1 / 0)
    assert cell(theft(), "刑期").value is None and cell(theft(), "刑期").note


def test_rules_need_no_torch():
    program = "import sys, assistant.research.reading.table, assistant.research.reading.spreadsheet; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
    assert "模型" in cell(theft(), "作案地点").note


def test_the_models_fill_only_what_they_are_sure_of(assistant, sample):
    models, text = assistant.analyst.models, sale("判令被告赔偿5000元", "驳回原告林某的诉讼请求。")
    paid = cell(text, "原告支付了多少钱", models)
    assert paid.value == 500 and "核对" in paid.note
    assert "茶叶" in cell(text, "原告购买了什么", models).value
    assert cell(text, "被告是否道歉", models).value is None
    assert cell(sample("divorce"), "婚后有子女", models).value is True
    assert cell(theft(), "婚后有子女", models).value is None
    assert cell(theft(), "偷手机：被告人窃得手机一部", models).value is True
    assert cell(theft(), "持刀：被告人持刀威胁被害人", models).value is None


def test_the_principal_is_the_order_s_and_attendance_the_defendants(sample):
    loan = sample("loan")
    absent = loan.replace("、被告王某的委托诉讼代理人赵某到庭参加诉讼", "到庭参加诉讼，被告王某经传唤未到庭")
    assert cell(case(loan, criminal=False), "借款本金是多少").value == 188_000
    assert [cell(case(text, criminal=False), "被告是否到庭").value for text in (loan, absent)] == [True, None]
