import pytest

from assistant.documents.lines import paragraphs, unwrapped


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("原告:张某,男(自报)", "原告：张某，男（自报）"),
        ("借款１,０００.５元于10:30交付", "借款1,000.5元于10:30交付"),
        ("购买 Example Phone 一部", "购买Example Phone一部"),
        ("各项损失如下表所列，合计三千元整。\n1000\n2000", "各项损失如下表所列，合计三千元整。1000 2000"),
        ("本院認為，判決如下", "本院认为，判决如下"),
    ],
)
def test_unwrapped(typed, expected):
    assert unwrapped(typed) == expected


def test_paragraphs_of_a_wrapped_file():
    text = ["代理词", "被告向原告借款188000元，到期后经多次催讨仍然没有归还，应当承担责任。", "2019年3月1日"]
    wrapped = [line[start : start + 10] for line in text for start in range(0, len(line), 10)]
    assert paragraphs("\n".join(wrapped)) == paragraphs("\n".join(text)) == text
