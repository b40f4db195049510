"""The people and numbers here are made up."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.text.masking import mask_details
from assistant.text.names import find_names, mask_names


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ("公民身份号码11010119900101123X。", "19900101"),
        ("联系电话13800001111，", "0000"),
        ("转入卡号6222 0000 1111 2222 333的账户", "1111"),
        ("座机010-12345678", "1234"),
        ("男，1990年1月2日出生，汉族", "1990"),
        ("女，生于一九八五年三月五日，", "一九八五"),
        ("，住某省某市某区幸福路8号。", "幸福路"),
        ("户籍所在地：某县某镇东头村三组。", "东头村"),
        ("进入某小区3号楼2单元501室盗窃", "501"),
        ("微信号为wx_abc12345", "abc12345"),
    ],
)
def test_details_are_hidden(text, secret):
    assert secret not in mask_details(text)


@pytest.mark.parametrize(
    "text",
    [
        "（2019）京0105刑初123号",
        "借款12000000000元",
        "2019年3月5日发生事故",
        "合同于2019年3月5日生效",
        "，住院治疗十天。",
    ],
)
def test_the_facts_stay(text):
    assert mask_details(text) == text


@given(st.text("0123456789", min_size=11, max_size=19), st.sampled_from(["用{}联系", "（{}）", "尾号为{}的卡"]))
def test_any_long_number_is_hidden(digits, sentence):
    assert not any(map(str.isdigit, mask_details(sentence.format(digits))))


def test_given_names_go_everywhere_and_people_stay_apart():
    text = "被告人王建国，男。被害人王小梅报案称王建国拿走其手机。证人欧阳明华、李强的证言证实，李强看见王建国离开。"
    masked = mask_names(text, find_names(text))
    assert (
        masked
        == "被告人王某甲，男。被害人王某乙报案称王某甲拿走其手机。证人欧阳某、李某的证言证实，李某看见王某甲离开。"
    )


def test_words_after_a_role_are_not_names():
    assert find_names("原告向本院提出诉讼请求，被告应当支付货款。被告人张某当庭认罪。") == {}


def test_a_name_that_opens_with_a_word_is_found_on_its_own_line():
    assert "金海川" in find_names("【被告】\n金海川\n【结果】\n被告金海川归还借款，金海川负担受理费。")
