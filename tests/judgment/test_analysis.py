"""Whole analyses with the shipped models, and the conversation about them."""

import json
import re
from datetime import date

import pytest

from assistant.consultation import export
from assistant.consultation.records import answer_record
from assistant.consultation.wording import as_text, compose, compose_analysis
from assistant.documents.files import Document
from assistant.domain.answer import Conversation
from assistant.domain.errors import InputError
from assistant.judgment.outline import outline
from assistant.judgment.stance import place_of, said_of, stance
from assistant.service.documents import masked

NAMES = ["loan", "loan-appeal", "divorce", "theft", "drugs", "criminal-appeal", "administrative"]


def spans_in(value):
    if isinstance(value, dict) and value.keys() == {"start", "end", "text"}:
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from spans_in(item)


@pytest.mark.parametrize("name", NAMES)
def test_every_span_points_to_its_passage(analysed, name):
    record = json.loads(export.as_json(analysed(name)))
    spans = list(spans_in(record))
    assert len(spans) > 25
    assert [record["text"][span["start"] : span["end"]] for span in spans] == [span["text"] for span in spans]
    assert record["case_number"] in as_text(compose_analysis(analysed(name)))
    assert {citation["status"] for citation in record["citations"]} == {"in_force"}


def test_a_theft(analysed):
    analysis = analysed("theft")
    assert {("victim", "林某"), ("suspect", "马某"), ("value", "人民币5200元")} <= {
        (e.kind, e.span.text) for e in analysis.entities
    }
    stances = {finding.element: finding.hits[0].stance for finding in analysis.elements}
    assert [stances[name] for name in ("surrender", "confession", "restitution")] == ["denied", "affirmed", "affirmed"]
    assert sum(analysis.elements[0].hits[0].attention) == pytest.approx(1, abs=0.05)
    assert analysis.comparison.sentence.term.low <= 8 <= analysis.comparison.sentence.term.high
    assert all("盗窃罪" in hit.case.charges for hit in analysis.cases) and analysis.cases


def test_overlapping_entities_and_both_kinds_of_relation(assistant):
    tagger = assistant.analyst.models.tagger
    theft = tagger.tag("theft", "被告人周某进入被害人吴某家中，盗走现金800元。")
    assert {("victim", "吴某"), ("place", "吴某家中")} <= {(e.kind, e.span.text) for e in theft.entities}
    for scheme, text, triple in (
        ("drug", "被告人周某以300元的价格向吴某贩卖甲基苯丙胺0.5克。", ("周某", "sells_drugs_to", "吴某")),
        (
            "prostitution",
            "被告人周某在其经营的足浴店内容留卖淫女吴某与嫖客郑某进行性交易。",
            ("周某", "shelters_prostitute", "吴某"),
        ),
    ):
        assert triple in {(r.head.span.text, r.kind, r.tail.span.text) for r in tagger.tag(scheme, text).relations}
    assert "violation" in {e.kind for e in tagger.tag("traffic", "被告人周某酒后驾驶小型轿车沿人民路行驶。").entities}


def test_civil_elements_and_a_lawyers_own(assistant, analysed, sample, today):
    assert "婚后有子女" in [finding.name for finding in analysed("divorce").elements]
    own = ["砍头息：出借人预先在本金中扣除利息", "承租人擅自转租房屋"]
    deducted, sublet = assistant.analyze(Document(sample("loan")), elements=own, as_of=today).elements[:2]
    assert deducted.name == "砍头息" and "扣" in deducted.hits[0].span.text
    assert sublet.hits == ()


@pytest.mark.parametrize(
    ("element", "sentence", "expected"),
    [
        ("surrender", "被告人主动投案并如实供述，系自首。", "affirmed"),
        ("surrender", "被告人系被抓获归案，不构成自首。", "denied"),
        ("surrender", "辩护人提出被告人系自首。", "argued"),
        ("surrender", "辩护人所提自首的意见与事实不符，不予采纳。", "denied"),
        ("surrender", "辩护人所提自首的意见成立，予以采纳；其余意见不予采纳。", "affirmed"),
        ("surrender", "原判未认定自首不当。", "argued"),
        ("surrender", "关于自首的辩护意见，经查不属实，不予采纳。", "denied"),
        ("accessory", "被告人称其系从犯，与查明的事实不符，本院不予采纳。", "denied"),
        ("attempt", "辩护人提出未遂，经查，系既遂，未遂的意见不予采纳。", "denied"),
        ("surrender", "被告人在未被采取强制措施时主动投案自首。", "affirmed"),
        ("first_offence", "被告人无前科系初犯。", "affirmed"),
        ("forgiveness", "被告人未能赔偿损失并取得谅解。", "mentioned"),
        ("compensation", "被告人表示愿意赔偿。", "mentioned"),
        ("surrender", "被告人主动到案，应当认定为自首。", "affirmed"),
        ("minor", "被告人向未成年人贩卖毒品。", "mentioned"),
        ("record", "被告人无前科，系初犯。", "denied"),
        ("first_offence", "被告人无前科，系初犯。", "affirmed"),
        ("forgiveness", "被告人未能取得被害人的谅解。", "denied"),
        ("minor", "被告人作案时未满十八周岁。", "affirmed"),
        ("capacity", "被告人具有完全刑事责任能力。", "denied"),
    ],
)
def test_stance(element, sentence, expected):
    place = place_of(element, sentence)
    assert stance(sentence[: place.start], sentence[place.start : place.stop], sentence[place.stop :]) == expected


@pytest.mark.parametrize(
    ("before", "expected"),
    [
        ("被告人甲某系主犯；被告人乙某系", ("乙某",)),
        ("被告人甲某、乙某均", ("甲某", "乙某")),
        ("二被告人", ("甲某", "乙某")),
        ("被告人甲某协助抓获乙某，有", ("甲某",)),
        ("案发后已", ()),
        ("甲某在乙某的指使下望风，系", ("甲某",)),
        ("除被告人甲某外，其余被告人均系", ()),
    ],
)
def test_whom_a_circumstance_is_said_of(before, expected):
    assert said_of(before, ["甲某", "乙某"]) == expected


@pytest.mark.parametrize(
    ("name", "question", "shown"),
    [
        ("theft", "涉案金额是多少", "12800元"),
        ("theft", "是否自首", "自首：否"),
        ("theft", "有没有坦白？", "坦白：是"),
        ("theft", "是累犯吗", "文书没有写“累犯”"),
        ("theft", "判了多久", "有期徒刑8个月"),
        ("theft", "有缓刑吗", "缓刑：否"),
        ("theft", "手机价值多少钱", "5200元"),
        ("theft", "案号是什么", "（2025）浙0199刑初88号"),
        ("loan", "我要还多少钱", "188,000元"),
        ("loan", "为什么不支持律师费", "律师费"),
        ("loan", "他不还钱怎么办", "申请强制执行"),
        ("loan", "5月24号收到的判决书", "2019年6月"),
        ("loan", "我是5月24日收到判决书的，帮我算下上诉期", "2019年6月"),
        ("loan", "今天还能上诉吗", "很可能早已届满"),
        ("drugs", "邓某的缓刑是两年吗", "缓刑1年"),
        ("loan", "2019年1月1日收到的", "早于落款日期"),
        ("loan-appeal", "还能上诉吗", "不能上诉"),
        ("loan-appeal", "一审怎么判的", "不是最终结果"),
    ],
)
def test_questions(assistant, analysed, today, name, question, shown):
    answer, _ = assistant.consult(question, Conversation(analysis=analysed(name), reading=True), today)
    assert answer.kind == "document" and shown in as_text(compose(answer))


def test_what_the_document_does_not_say_gets_no_answer(assistant, analysed, today):
    for question in ("被告人的妻子叫什么名字", "被害人每月工资多少"):
        answer, _ = assistant.consult(question, Conversation(analysis=analysed("theft"), reading=True), today)
        assert answer.reply.kind in ("unknown", "unsure")


@pytest.mark.parametrize(
    ("message", "kind"),
    [
        ("我朋友昨天偷了一辆电动车会判多久", "criminal"),
        ("盗窃罪一般判几年", "criminal"),
        ("醉驾判几年", "criminal"),
        ("老板不给工资怎么办", "guided"),
        ("朋友借我三万不还，我能当原告起诉吗", "guided"),
        ("刑法264条", "lookup"),
        ("不想活了", "emergency"),
        ("不看文书：借钱不还怎么办", "guided"),
    ],
)
def test_other_messages_are_not_put_to_the_document(analysed, assistant, today, message, kind):
    answer, conversation = assistant.consult(message, Conversation(analysis=analysed("theft"), reading=True), today)
    assert answer.kind == kind
    assert assistant.consult("这份判决的案号", conversation, today)[0].kind == "document"


def test_a_pasted_judgment_is_analysed(ask, sample):
    assert answer_record(ask(sample("criminal-appeal")))["analysis"]["lower"]["upheld"]


@pytest.mark.parametrize(
    ("name", "served", "state", "last"),
    [
        ("theft", date(2025, 3, 10), "open", date(2025, 3, 20)),
        ("loan", date(2019, 5, 21), "open", date(2019, 6, 5)),
        ("loan", None, "open", None),
        ("criminal-appeal", None, "final", None),
    ],
)
def test_appeal(sample, today, name, served, state, last):
    appeal = outline(Document(sample(name)), served, today).appeal
    assert (appeal.state, appeal.deadline and appeal.deadline.value) == (state, last)


def test_service_cannot_be_in_the_future(sample, today):
    with pytest.raises(InputError, match="晚于今天"):
        outline(Document(sample("loan")), date(2030, 1, 1), today)


def test_a_truncated_judgment_says_so_and_invents_no_result(sample, today):
    text = as_text(compose_analysis(outline(Document(sample("loan").partition("判决如下")[0]), None, today)))
    assert "文书不完整" in text and "主文：未找到" in text and "裁判日期：未找到" in text


def test_masking_leaves_no_name_number_or_address(assistant, sample, today):
    text = sample("theft").replace("马某", "马冬青").replace("林某", "林晓舟")
    text = text.replace("初中文化", "又名海波，送达地址：文三路88号，联系方式：88123456，另有证件330199 19750308 0010")
    record = export.as_json(assistant.analyst.completed(masked(outline(Document(text), None, today)))).decode()
    assert [
        word
        for word in (
            "马冬青",
            "林晓舟",
            "330199199205140010",
            "1992年5月",
            "示例路",
            "海波",
            "文三路",
            "88123456",
            "19750308",
        )
        if word in record
    ] == []
    assert json.loads(record)["defendants"][0]["penalty"]["months"] == 8


def test_nothing_is_held_against_a_defendant_that_the_court_did_not_say(analysed):
    analysis = analysed("drugs")
    held = {
        (f.element, name)
        for f in analysis.elements
        for hit in f.hits
        if hit.stance == "affirmed"
        for name in hit.defendants
    }
    assert {("principal", "曹某"), ("accessory", "邓某"), ("surrender", "邓某")} <= held
    assert not held & {("drug_recidivist", "邓某"), ("principal", "邓某"), ("surrender", "曹某"), ("record", "曹某")}
    assert {r.head.span.text for r in analysis.relations if r.kind == "shelters"} == {"曹某"}


@pytest.mark.parametrize(
    ("old", "new", "basis"),
    [
        ("经审理查明，", "经审理查明，马某与林某协商一致后同住。", "found"),
        ("经审理查明，", "", "adopted"),
    ],
)
def test_whose_facts(sample, today, old, new, basis):
    text = sample("theft").replace(old, new) if new else re.sub("经审理查明.*\n.*\n", "", sample("theft"))
    assert outline(Document(text), None, today).facts.basis == basis
    doubted = text.replace("罪名成立。", "罪名成立。但第二起证据不足，本院不予认定。")
    assert bool(outline(Document(doubted), None, today).facts) == (basis == "found")


def test_a_notice_with_another_period_is_not_overruled(sample, today):
    appeal = outline(Document(sample("loan").replace("十五日内，向", "三十日内，向")), date(2019, 5, 21), today).appeal
    assert (appeal.days, appeal.deadline.value) == (30, None)
    assert "2019年6月20日" in appeal.deadline.conclusion


def test_equal_sums_are_not_taken_for_the_total(assistant, sample, today):
    text = re.sub("(?:上述财物)?价值共计人民币12800元，", "", sample("theft")).replace("7600", "5200")
    assert assistant.analyst.reply(outline(Document(text), None, today), "涉案金额是多少").kind == "unsure"
