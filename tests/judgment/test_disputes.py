import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.judgment.structure import read_judgment

REST = "驳回原告张某的其他诉讼请求。"


def read(
    asked="判令被告还款。", order="驳回原告张某的诉讼请求。", reasons="双方的合同有效。", defence="不同意原告的请求。"
):
    return read_judgment(
        "东湖市青松区人民法院\n民事判决书\n（2024）东0101民初1号\n原告：张某，男。\n被告：李某，男。\n被告：王某，女。\n"
        "原告张某与被告李某、王某合同纠纷一案，本院立案后公开开庭进行了审理。本案现已审理终结。\n"
        f"张某向本院提出诉讼请求：{asked}\n事实和理由：双方订有合同。被告交付的茶叶已超过保质期。\n李某辩称，{defence}\n"
        f"本院经审理认定事实如下：双方订有合同。\n本院认为，{reasons}依照《中华人民共和国民法典》第五百零九条规定，判决如下：\n{order}\n"
        "如不服本判决，可以上诉。\n审判员 赵某\n二〇二四年三月一日\n书记员 钱某"
    )


@pytest.mark.parametrize(
    ("asked", "order", "expected"),
    [
        (
            "1.退还货款100元；2.赔偿1000元；3.诉讼费由被告承担。",
            f"一、被告李某退还原告货款100元；二、{REST}",
            ["granted", "refused"],
        ),
        ("退还货款100元、赔偿1000元并承担诉讼费。", f"一、被告李某退还原告货款100元；二、{REST}", ["partly"]),
        ("退还货款3元并赔偿1000元，总标的1003元。", "被告李某退还原告货款3元，并赔偿损失1000元。", ["granted"]),
        (
            "1.退还货款500元；2.支付赔偿金5000元。",
            f"一、被告李某退还原告货款400元；二、被告李某支付原告赔偿金4000元；三、{REST}",
            ["partly", "partly"],
        ),
        ("偿还借款5万元及利息。", f"一、被告李某偿还原告借款5万元及利息；二、{REST}", ["sum_granted"]),
        ("偿还借款5万元及利息。", "被告李某偿还原告借款5万元及利息。", ["granted"]),
        (
            "1.支付误工费1000元；2.支付律师费1000元。",
            f"一、被告李某支付原告律师费1000元；二、{REST}",
            ["refused", "granted"],
        ),
        ("1.赔偿医疗费3000元；2.赔偿误工费2000元。", f"一、被告李某赔偿原告各项损失4000元；二、{REST}", [None, None]),
        ("1.赔偿医疗费3000元；2.赔偿误工费2000元。", f"一、被告李某赔偿原告各项损失2000元；二、{REST}", [None, None]),
        ("1.赔偿医疗费3000元；2.赔偿误工费2000元。", "被告李某赔偿原告各项损失5000元。", ["granted", "granted"]),
        ("二被告连带退还货款100元。", f"一、被告李某退还原告货款100元；二、{REST}", [None]),
        (
            "1.李某退还货款100元；2.王某承担连带责任。",
            f"一、被告李某退还原告货款100元；二、{REST}",
            ["granted", "refused"],
        ),
        ("1.解除双方的租赁合同；2.赔礼道歉。", f"一、解除原告与被告李某的租赁合同；二、{REST}", ["granted", "refused"]),
        ("1.解除双方的租赁合同；2.退还租金100元。", f"一、被告李某退还原告租金100元；二、{REST}", [None, "granted"]),
        ("确认双方存在劳动关系。", "确认原告与被告李某不存在劳动关系。", [None]),
        ("1.与被告离婚；2.婚生子由原告抚养。", "不准原告张某与被告李某离婚。", ["refused", None]),
        ("原告无需支付被告工资3000元。", "原告张某支付被告李某工资3000元。", ["refused"]),
        ("原告无需支付被告工资3000元。", "原告张某无需支付被告李某工资3000元。", ["granted"]),
        ("退还货款900元。审理中，原告变更诉讼请求为退还600元。", "被告李某退还原告货款600元。", [None]),
        ("退还货款100元；赔偿500元。", "驳回原告张某的诉讼请求。", ["refused", "refused"]),
        ("退还货款100元。", "驳回原告张某的起诉。", [None]),
    ],
)
def test_how_each_claim_fared(asked, order, expected):
    assert [claim.result for claim in read(asked, order).claims] == expected


@given(st.integers(2, 10**6), st.integers(2, 10**6))
def test_a_lower_award_is_never_called_granted(asked, awarded):
    (claim,) = read(f"支付货款{asked}元。", f"一、被告李某支付原告货款{awarded}元；二、{REST}").claims
    assert claim.result == ("granted" if asked == awarded else "partly" if awarded < asked else None)


@pytest.mark.parametrize(
    "listed", ["为：一、{}；二、{}。", "有两个：一是{}。二是{}。", "在于：1.{}？2.{}？", "是{}；{}。"]
)
def test_stated_issues(listed):
    named = ["茶叶是否超过保质期", "被告应否支付十倍赔偿金"]
    reasons = (
        f"本案的争议焦点{listed.format(*named)}关于第一个争议焦点。包装载明了日期。故本院认定茶叶已超过保质期。"
        "关于争议焦点二，被告并不知情。原告要求支付十倍赔偿金，本院不予支持。"
    )
    first, second = read(reasons=reasons, defence="茶叶售出时没有超过保质期。").issues
    assert [first.span.text, second.span.text] == named
    assert (first.holding.text, second.holding.text) == (
        "故本院认定茶叶已超过保质期。",
        "原告要求支付十倍赔偿金，本院不予支持。",
    )
    assert (first.claimed.text, first.defended.text) == (
        "被告交付的茶叶已超过保质期。",
        "李某辩称，茶叶售出时没有超过保质期。",
    )


def test_an_argument_and_its_answer():
    reasons = "合同有效。被告辩称已经还款。经查，没有凭证。对该辩称，本院不予采信。司法解释规定，以明知为由抗辩的，人民法院不予支持。"
    (issue,) = read(reasons=reasons).issues
    assert (issue.stated, issue.span.text, issue.holding.text) == (
        False,
        "被告辩称已经还款。",
        "对该辩称，本院不予采信。",
    )
