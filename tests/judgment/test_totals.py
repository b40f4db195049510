from datetime import date

import pytest

from assistant.domain.cases import Authority, Case
from assistant.judgment.totals import total
from assistant.research.reading.papers import paper
from assistant.research.reading.sentencing import at_stake

ADDED = "法院未写总额，为各笔相加"
FIRST, SECOND, THIRD = (f"{day}、2023年1月{day}日，被告人周某" for day in (1, 2, 3))


def read(facts, charge="盗窃罪", reasons=""):
    text = f"""浙江省杭州市西湖区人民法院
刑事判决书
（2023）浙0106刑初1号
公诉机关杭州市西湖区人民检察院。
被告人周某，男，1990年1月1日出生。
杭州市西湖区人民检察院指控被告人周某犯{charge}，向本院提起公诉。现已审理终结。
经审理查明：{facts}
本院认为，被告人周某的行为已构成{charge}。{reasons}依照《中华人民共和国刑法》第六十七条之规定，判决如下：
被告人周某犯{charge}，判处有期徒刑八个月。
审判员 王一
二〇二三年五月六日"""
    return paper(Case("1", "test", Authority.JUDGMENT, True, text, text), date(2024, 1, 1))


@pytest.mark.parametrize(
    ("facts", "charge", "reasons", "yuan", "note"),
    [
        ("周某窃得现金4，700元。", "盗窃罪", "", 4700, ""),
        ("周某窃得现金3000余元。", "盗窃罪", "", 3000, "原文为约数"),
        (f"周某窃得财物价值900元。具体如下：{FIRST}窃得现金200元。{SECOND}窃得手机一部。", "盗窃罪", "", 900, ""),
        (f"{FIRST}窃得现金200元。{SECOND}窃得手机一部。综上，窃得财物价值900元。", "盗窃罪", "", 900, ""),
        ("周某透支本金20000元，利息3000元，合计23000元。", "信用卡诈骗罪", "", 20000, "透支本金，不含利息"),
        ("周某多次窃得现金共计9000元。", "盗窃罪", "周某辩称只窃得4000元，与证据不符，不予采纳。", 9000, ""),
        ("周某多次窃得现金共计9000元。", "盗窃罪", "指控有误，盗窃数额应认定为7000元。", 7000, ""),
    ],
)
def test_what_the_court_states(facts, charge, reasons, yuan, note):
    case = read(facts, charge, reasons)
    cell = at_stake(case)
    assert (cell.value, total(case.analysis), cell.note) == (yuan, yuan, note)


@pytest.mark.parametrize(
    ("facts", "marked", "more"),
    [
        (f"{FIRST}窃得现金500元。{SECOND}窃得现金500元。", [500, 500], ""),
        (f"{FIRST}窃得现金100元。{SECOND}窃得现金200元。{THIRD}窃得现金300元。", [100, 200, 300], ""),
        ("周某窃得现金300元及手机一部，后以200元卖给他人。经鉴定，手机价值1500元。", [300, 1500], ""),
        (f"{FIRST}窃得酒（价值60元）、茶（价值45元），合计105元。{SECOND}窃得现金80元。", [105, 80], ""),
        (f"{FIRST}窃得现金700元，后将该700元藏匿。{SECOND}窃得现金90元。案发后退赔790元。", [700, 90], ""),
        ("周某窃得现金500元。次日又窃得现金900元。", [500, 900], ""),
        ("周某窃得香烟两条，共计价值1200元。次日又窃得现金300元。", [1200, 300], ""),
        ("周某骗取甲现金600元、乙现金600元、丙现金500元。", [600, 600, 500], ""),
        (f"{FIRST}窃得现金500元。{SECOND}窃得现金90元及手机一部。", [500, 90], "；另有财物未作价"),
        (f"{FIRST}窃得现金500元。{SECOND}窃得现金90元。{THIRD}入户未窃得财物。", [500, 90], "；另有未遂，未计入"),
    ],
)
def test_a_sum_of_ours_says_so_and_shows_its_parts(facts, marked, more):
    case = read(facts)
    cell = at_stake(case)
    assert (cell.value, cell.note, total(case.analysis)) == (sum(marked), ADDED + more, None)
    assert [one.text[a:b] for one in cell.passages for a, b in one.marked] == [f"{yuan}元" for yuan in marked]


@pytest.mark.parametrize(
    ("facts", "yuan"),
    [
        ("周某窃得现金50元及手机一部，合计价值572元。", 572),
        (f"{FIRST}窃得现金600元。同年2月1日，周某如实供述了盗窃现金600元的事实。", 600),
        (f"周某窃得现金240元、价值500元的电脑。具体如下：{FIRST}窃得现金240元。{SECOND}窃得价值500元的电脑。", 740),
        (f"{FIRST}窃得现金500元。{SECOND}盗窃价值900元的手机未遂。", None),
        (f"{FIRST}窃得现金500元。{SECOND}窃得香烟三条，每条价值200元。", None),
        (f"{FIRST}窃得现金500元。{SECOND}与人谈到900元。", None),
        (f"{FIRST}窃得现金500元。{SECOND}窃得王某15000元，王某1随即报警。", None),
    ],
)
def test_nothing_is_counted_twice_or_guessed(facts, yuan):
    assert at_stake(read(facts)).value == yuan
