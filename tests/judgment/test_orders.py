import re
import time
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.domain.facts import Span
from assistant.domain.judgment import Party
from assistant.judgment.orders import ITEM, outcome

NOWHERE = Span(0, 0, "")
INSURER = "青松财产保险股份有限公司东湖支公司"
PARTIES = [
    Party("原告", "张某", NOWHERE),
    Party("被告", "李某", NOWHERE),
    Party("被告", "向某", NOWHERE),
    Party("被告", INSURER, NOWHERE, aliases=("青松保险",)),
]
IN_TEN_DAYS = "本判决生效之日起十日内"


def read(text, parties=PARTIES, criminal=False):
    cuts = sorted({0, len(text), *(match.start() for match in ITEM.finditer(text))})
    lines = "\n".join(text[a:b] for a, b in pairwise(cuts))
    return outcome([Span(0, len(lines), lines)], parties, criminal=criminal).orders


def told(order):
    payers, payees = ("+".join(names).replace(INSURER, "保险") for names in (order.payers, order.payees))
    who = f"{payers}>{payees}" if payees else payers
    return " ".join(filter(None, [order.kind, who, order.total and f"{order.total.normalize():f}"]))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("被告向某向原告张某支付货款500元。", ["payment 向某>张某 500"]),
        ("被告李某退还货款四元九角给原告。", ["payment 李某>张某 4.9"]),
        (
            "被告李某为原告张某办理退货手续，退还原告张某货款5元并赔偿原告张某1,000元，共计1,005元。",
            ["payment 李某>张某 1005"],
        ),
        ("被告李某给予原告张某赔偿款1000元。", ["payment 李某>张某 1000"]),
        (
            "原告张某将1盒茶叶退还给被告李某，被告李某收到原告张某退还的茶叶后三日内退还原告张某货款80元（如未能退还，按单价80元扣除）。",
            ["return 张某>李某", "payment 李某>张某 80"],
        ),
        ("被告李某退还原告货款90元，如不能退货，按每件9元折抵。", ["payment 李某>张某 90"]),
        ("被告李某于十日内将东湖路1号房屋腾退给原告张某。", ["return 李某>张某"]),
        ("被告李某于十日内将押金3000元退还原告张某。", ["payment 李某>张某 3000"]),
        ("被告青松保险在交强险责任限额122000元内赔偿原告张某80000元。", ["payment 保险>张某 80000"]),
        (
            "保险公司在交强险医疗费用赔偿限额内赔偿原告10000元，在商业三者险限额内赔偿原告5000元，合计15000元。",
            ["payment 保险>张某 15000"],
        ),
        (
            "原告张某的损失共计10万元，由被告青松保险赔偿8万元，余款2万元由被告李某赔偿。",
            ["payment 保险>张某 80000", "payment 李某 20000"],
        ),
        ("原告张某的医疗费5000元，由被告李某赔偿。", ["payment 李某>张某 5000"]),
        (
            "被告青松保险赔偿原告张某8万元，返还被告李某垫付款1万元。",
            ["payment 保险>张某 80000", "payment 保险>李某 10000"],
        ),
        ("被告李某赔偿原告张某5万元，扣除已支付的1万元，尚应支付4万元。", ["payment 李某>张某 40000"]),
        ("被告李某赔偿原告张某5万元（已付的1万元从中扣除）。", ["payment 李某>张某"]),
        ("被告李某赔偿原告张某5万元（被告已支付的款项予以扣除）。", ["payment 李某>张某"]),
        ("被告李某赔偿原告张某4万元（已扣除垫付的1万元）。", ["payment 李某>张某 40000"]),
        ("被告李某退还原告张某已支付的货款600元。", ["payment 李某>张某 600"]),
        ("被告李某赔偿原告张某损失共计1000元的80%，即800元。", ["payment 李某>张某 800"]),
        ("被告李某赔偿原告张某9000元，其中医疗费8000元、误工费1000元。", ["payment 李某>张某 9000"]),
        ("被告李某偿还原告张某借款5万元，并支付以5万元为基数按年利率6%计算的利息。", ["payment 李某>张某 50000"]),
        ("被告李某偿还原告张某借款5万元及利息（其中3万元自2020年1月1日起算）。", ["payment 李某>张某 50000"]),
        ("被告李某、向某各赔偿原告张某300元。", ["payment 李某>张某 300", "payment 向某>张某 300"]),
        ("被告李某赔偿原告张某300元，被告向某承担连带责任。", ["payment 李某>张某 300", "joint_liability 向某"]),
        ("被告向某对被告李某的上述债务承担连带清偿责任，并有权向被告李某追偿。", ["joint_liability 向某"]),
        ("被告向某对被告李某应支付的500元承担补充赔偿责任。", ["secondary_liability 向某"]),
        ("被告向某在10万元范围内对上述债务承担连带责任。", ["joint_liability 向某"]),
        ("被告向某不承担连带责任。", ["other"]),
        ("原告张某无需支付被告李某工资3000元。", ["other"]),
        ("原告张某不支付被告李某工资3000元。", ["other"]),
        ("若被告李某未履行上述义务，原告张某有权就抵押物在50万元内优先受偿。", ["other"]),
        ("驳回原告要求被告李某支付违约金500元的诉讼请求。", ["dismissal"]),
        ("原告要求被告李某支付违约金500元的诉讼请求不予支持。", ["dismissal"]),
        ("被告支付原告500元。", ["payment 被告>张某 500"]),
        ("三被告共同支付原告500元。", ["payment 李某+向某+保险>张某 500"]),
        ("被告李某欠原告张某借款5万元，于2024年1月1日前支付2万元，于2024年6月1日前支付3万元。", ["payment 李某>张某"]),
        ("驳回上诉，维持原判。", ["upheld"]),
        (
            "一、变更东湖区人民法院民事判决第一项“李某赔偿张某900元”为“李某赔偿张某600元”；二、驳回张某的其他诉讼请求。",
            ["payment 李某>张某 600", "dismissal"],
        ),
        ("变更原判第一项为：李某赔偿张某600元，利息以本金为基数计算。", ["payment 李某>张某 600"]),
        (
            "一、撤销原判第一、二项，即：一、李某赔偿张某900元；二、向某赔偿张某50元；二、李某赔偿张某600元。",
            ["set_aside", "payment 李某>张某 600"],
        ),
        (
            "一、维持原判第一项，即李某赔偿张某900元；二、撤销原判第二项，即向某赔偿张某50元。",
            ["upheld", "payment 李某>张某 900", "set_aside"],
        ),
        ("撤销被告作出的行政处罚决定。", ["other"]),
        ("案件受理费50元，减半收取25元，由被告李某负担。", ["costs 李某 25"]),
        ("案件受理费50元，减半收取，由被告李某负担。", ["costs 李某"]),
        ("案件受理费100元，减半收取计50元，保全费20元，合计70元，由被告李某、向某共同负担。", ["costs 李某+向某 70"]),
        (
            "案件受理费1，200元（原告已预交600元），由原告负担200元，被告李某负担1，000元。",
            ["costs 张某 200", "costs 李某 1000"],
        ),
        ("案件受理费552元，其中502元由原告负担，50元由被告李某负担。", ["costs 张某 502", "costs 李某 50"]),
        ("案件受理费300元，由原告张某、被告李某各负担150元。", ["costs 张某 150", "costs 李某 150"]),
        ("案件受理费300元，由原告张某、被告李某各半负担。", ["costs 张某+李某"]),
        ("案件受理费300元，由原告张某负担100元，其余由被告李某负担。", ["costs 张某 100", "costs 李某"]),
        ("一审案件受理费80元，由李某负担；二审案件受理费60元，由张某负担。", ["costs 李某 80", "costs 张某 60"]),
    ],
)
def test_who_pays_what(text, expected):
    assert [told(order) for order in read(text)] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "责令被告人李某退赔被害人王某甲人民币45元；退赔被害人欧阳青松经济损失五百元。",
            ["payment 李某>王某甲 45", "payment 李某>欧阳青松 500"],
        ),
        ("责令被告人李某退赔赃款5080元，发还被害人李某某。", ["payment 李某>李某某 5080"]),
        ("责令被告人李某退赔被害单位青松贸易有限公司损失八万元。", ["payment 李某>青松贸易有限公司 80000"]),
        ("责令被告人李某退赔被害人王某100元、赵某200元。", ["payment 李某>王某 100", "payment 李某>赵某 200"]),
        ("被告人李某赔偿附带民事诉讼原告人王某1医疗费300元。", ["payment 李某>王某1 300"]),
        ("被告人李某犯盗窃罪，判处拘役三个月，并处罚金1000元。", []),
        ("被告人李某退赔的八万元发还被害人王某。", ["other"]),
        ("追缴被告人李某违法所得200元，上缴国库。", ["other"]),
    ],
)
def test_restitution(text, expected):
    assert [told(order) for order in read(text, [Party("被告人", "李某", NOWHERE)], criminal=True)] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"被告李某支付原告5元，限{IN_TEN_DAYS}付清。", [IN_TEN_DAYS]),
        (f"一、被告李某支付原告5元；二、被告向某支付原告6元。上述款项于{IN_TEN_DAYS}付清。", [IN_TEN_DAYS] * 2),
        (f"一、被告李某支付原告5元；二、被告向某支付原告6元。上述第二项于{IN_TEN_DAYS}付清。", [None, IN_TEN_DAYS]),
        (f"一、被告李某于{IN_TEN_DAYS}支付原告5元；二、被告向某支付原告6元。", [IN_TEN_DAYS, None]),
        ("被告李某支付原告5元及2020年1月1日前的利息。", [None]),
    ],
)
def test_by_when(text, expected):
    assert [order.due for order in read(text)] == expected


def test_maintenance_has_no_total():
    (order,) = read("婚生女由原告张某抚养，被告李某自2024年1月起每月10日前支付抚养费800元，至其十八周岁止。")
    assert (order.payers, order.every, order.total, order.due) == (("李某",), "月", None, "每月10日前")
    assert [(part.label, part.yuan) for part in order.sums] == [("抚养费", 800)]


@given(
    st.permutations(["张某", "李某", "向某"]),
    st.integers(1, 10**8),
    st.sampled_from(["{0}向{1}支付{2}元", "{0}赔偿{1}损失{2:,}元", "由{0}退还货款{2}元给{1}"]),
)
def test_the_payer_is_the_subject(names, yuan, wording):
    (order,) = read(wording.format(names[0], names[1], yuan))
    assert (order.payers, order.payees, order.total) == ((names[0],), (names[1],), yuan)


PIECES = re.split(
    " ",
    "被告 原告 李某 张某 由 向 支付 负担 5元 0元 ， 。 ； 、 （ ） “ ” 一、 二、 即 撤销 维持 判决 为 变更 各 扣除 合计 其中 受理费 减半 承担连带责任 每月 上述 第至项 犯 盗窃罪 判处 拘役 决定执行 以 与 \ue000",
)


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join), st.booleans())
def test_any_order_is_read(text, criminal):
    assert all(order.kind for order in read(text, criminal=criminal))


@pytest.mark.parametrize(
    "piece", ["被告李某", "（", "1", "李某支付5元，", "撤销", "被告人", "被告人李某、", "公司", "犯甲罪、", "李某负担"]
)
def test_repetition_takes_no_long_time(piece):
    start = time.process_time()
    read((piece * (2900 // len(piece)) + "。驳回。") * 4, criminal=True)
    assert time.process_time() - start < 2
