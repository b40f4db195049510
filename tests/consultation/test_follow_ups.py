import pytest

from assistant.consultation.wording import as_text, compose
from assistant.domain.answer import Conversation

DIVORCE, DISMISSAL = "想离婚，老公不同意，孩子一岁半", "干了三年被公司辞退了，能赔多少"


@pytest.mark.parametrize("question", ["要判多久", "会坐牢吗？", "这种情况一般判几年", "他这样算犯法吗"])
def test_a_question_with_no_facts_takes_the_story_or_asks_for_one(ask, question):
    assert ask(question).kind == "vague"
    answer = ask("我表弟翻窗进邻居家偷了6000元", question)
    assert answer.continued and answer.verdict.guesses[0].name == "盗窃罪"


@pytest.mark.parametrize(
    ("story", "message", "guides"),
    [
        (DIVORCE, "孩子归谁", ["child-custody", "divorce-suit"]),
        (DIVORCE, "房子是他婚前首付，婚后一起还贷", ["divorce-house", "divorce-suit"]),
        (DISMISSAL, "我怀孕了", ["pregnancy-at-work", "dismissal"]),
        (DISMISSAL, "月薪八千", ["dismissal"]),
        ("房东不退3000元押金", "起诉要花多少钱", ["court-fees", "rental-deposit"]),
    ],
)
def test_a_follow_up_may_lead_to_the_next_matter(ask, story, message, guides):
    answer = ask(story, message)
    assert answer.continued and [advice.guide.id for advice in answer.advice] == guides


def test_thanks_is_not_refused_and_keeps_the_story(ask):
    assert "没有看出" not in as_text(compose(ask(DISMISSAL, "谢谢")))
    assert ask(DISMISSAL, "谢谢", "月薪八千").continued


def test_a_bicycle_is_told_from_a_car(ask):
    assert ask("喝了两瓶啤酒骑电动自行车被查，会坐牢吗").verdict.doubts[0].reason == "bicycle"
    assert ask("喝酒开车被查，血检150，旁边有人骑自行车").verdict.doubts[0].reason != "bicycle"


def test_a_judgment_s_order_says_who_is_liable_and_one_sum_is_not_all(assistant, analysed):
    def reply(name, question):
        return assistant.consult(question, Conversation(analysis=analysed(name), reading=True))[0].reply

    assert reply("loan", "王某要承担责任吗").text == "outcome"
    assert reply("theft", "退赔了多少钱").kind == "unsure" and reply("theft", "退赔给林某多少钱").text == "5200元"


def test_a_range_of_articles_is_read_and_a_long_one_says_where_it_stops(ask):
    assert [article.ref.number for article in ask("民法典1079-1081条").asked] == ["1079", "1080", "1081"]
    assert "一次最多列出10条" in as_text(compose(ask("民法典1至20条")))
