"""The optional language model: replies that we wrote, sent by a mock, and a real small model behind a real server."""

import json
import subprocess
import sys
import time
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

import httpx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.consultation.narration.endpoint import complete
from assistant.consultation.narration.figures import Figure, figures
from assistant.consultation.narration.narrator import Narrator
from assistant.consultation.records import answer_record
from assistant.consultation.wording import as_text, compose
from assistant.settings import LanguageModel, Settings
from assistant.text.numerals import in_chinese

DISMISSED = "干了五年八个月，月薪一万二，今天被无故辞退，能赔多少"
FAITHFUL = "如果公司是违法解除，根据《劳动合同法》第八十七条，你可以要求赔偿金14.4万元。申请仲裁的时效是一年。"
SMALL_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


@pytest.fixture(scope="module")
def through(assistant, today):
    def answered(url, message=DISMISSED, name="mock", **options):
        model = LanguageModel(f"{url}/v1", name, **options)
        narrator = Narrator(model, assistant.consultant.reader, assistant.library, assistant.analyst.titles)
        return replace(assistant, narrator=narrator).answer(message, today)

    return answered


@pytest.fixture(scope="module")
def template(ask):
    return ask(DISMISSED)


@pytest.mark.parametrize(
    "reply", [FAITHFUL, f"<think>第九百条？</think>\n**结论**：{FAITHFUL.replace('14.4万', '144,000')}"]
)
def test_a_faithful_paragraph_is_shown_beside_the_whole_template(through, language_model, template, reply):
    with language_model(worded=reply) as server:
        answer = through(server.url, key="secret")
    assert answer.narration.failure is None and answer.narration.text.endswith("时效是一年。")
    text = answer_record(answer)["text"]
    assert answer.narration.text in text and "127.0.0.1" in text and "第九百条" not in text
    assert set(compose(template)) < set(compose(answer))
    assert {(seen.path, seen.headers["Authorization"]) for seen in server.seen} == {
        ("/v1/chat/completions", "Bearer secret")
    }


@pytest.mark.parametrize(
    ("reply", "failure"),
    [
        (FAITHFUL.replace("第八十七条", "第一百八十七条"), "没有的条文"),
        (FAITHFUL.replace("第八十七条", "第八十七条第三款"), "没有的条文"),
        (FAITHFUL + "另见《民法典》第五百七十七条。", "没有的条文"),
        (FAITHFUL + "该规定的第九十九条也是这个意思。", "没有的条文"),
        (FAITHFUL + "《劳动者权益保障法》也保护你。", "没有的法律"),
        (FAITHFUL + "根据辞退补偿条例，你还能要别的。", "没有的法律"),
        (FAITHFUL + "指导案例也支持。", "没有的案例"),
        (FAITHFUL + "法律写着“用人单位不得以任何理由辞退老员工”。", "引文"),
        (FAITHFUL.replace("14.4万", "15万"), "没有的数字"),
        (FAITHFUL.replace("14.4万", "一万二千"), "结果"),
        (FAITHFUL.replace("一年", "三年"), "没有的数字"),
        (FAITHFUL + "还能要三四万精神损失费。", "没有的数字"),
        (FAITHFUL + "最晚2028年3月1日申请仲裁。", "没有的数字"),
        (FAITHFUL + "可以打12580咨询。", "没有的数字"),
        (FAITHFUL + "俩礼拜就能仲裁完。", "没有的数字"),
        (FAITHFUL + "最高法的会议纪要也这么说。", "没有的文件"),
        (FAITHFUL + "《劳动合同法》第四十八条规定，房东必须退押金。", "说成了"),
        (FAITHFUL + "不过你无权要求继续上班。", "不一致"),
        (FAITHFUL + "老板构成诈骗罪。", "罪名"),
        (FAITHFUL + "你肯定能赢。", "不一致"),
        (FAITHFUL + "![图](http://127.0.0.1/a.png)", "网址"),
        ("你可以要求赔偿金144000元。", "法律依据"),
        ("You are owed 144000 yuan.", "按要求"),
        ("", "按要求"),
    ],
)
def test_whatever_the_material_does_not_hold_brings_back_the_template(
    through, language_model, template, reply, failure
):
    with language_model(worded=reply) as server:
        answer = through(server.url)
    assert failure in answer.narration.failure and replace(answer, narration=None) == template
    assert {line.text[:4] for line in set(compose(answer)) - set(compose(template))} == {"语言模型"}


def test_an_error_a_time_out_and_a_cut_off_bring_back_the_template(
    through, mock_server, language_model, template, free_port
):
    answers = [through(f"http://127.0.0.1:{free_port()}")]
    for reply in ((401, {"error": "暗号"}), (200, ["暗号"]), (200, {"choices": [{"message": {"content": None}}]})):
        with mock_server(lambda *_, reply=reply: reply) as server:
            answers.append(through(server.url))
    with language_model(worded=FAITHFUL, finish="length") as server:
        answers.append(through(server.url))
    with language_model(worded=lambda: time.sleep(1.5) or FAITHFUL) as server:
        answers.append(through(server.url, timeout=1))
    assert all(replace(answer, narration=None) == template for answer in answers)
    wanted = ("连接不上", "HTTP 401", "格式", "格式", "没有写完", "没有及时")
    assert all(words in answer.narration.failure for words, answer in zip(wanted, answers, strict=True))


def test_a_restatement_finds_law_but_never_sounds_sure(through, language_model, ask):
    message = "老头子走丢六年了啥手续都办不了"
    with language_model(restated="自然人下落不明满四年，申请宣告死亡", worded=FAITHFUL) as server:
        answer = through(server.url, message)
    assert answer.grounds.quoted[0].ref.number == "46" and answer.grounds != ask(message).grounds
    assert answer.grounds.tentative and answer.narration.searched and not answer.narration.text


def test_only_a_masked_question_is_sent_and_no_case_judgment_or_emergency(through, language_model, sample):
    with language_model() as server:
        for message in ("民法典1254", "我不想活了", sample("divorce")):
            assert through(server.url, message).narration is None
        assert server.seen == []
        answer = through(server.url, "我表弟翻窗进邻居家偷了6000元，会判多久，我的电话13800138000")
    sent = json.dumps([json.loads(seen.body) for seen in server.seen], ensure_ascii=False)
    assert "翻窗" in sent and "第二百六十四条" in sent and "13800138000" not in sent
    assert answer.grounds.cases and not any(hit.case.facts[:30] in sent for hit in answer.grounds.cases)


def test_it_is_off_by_default_and_a_wrong_setting_is_named(assistant, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "another service's")
    assert assistant.narrator is None and Settings.from_environment().language_model is None
    monkeypatch.setenv("MINGFA_LLM_URL", "http://127.0.0.1:11434/v1/chat/completions/")
    with pytest.raises(SystemExit, match="MINGFA_LLM_MODEL"):
        Settings.from_environment()
    monkeypatch.setenv("MINGFA_LLM_MODEL", "qwen")
    assert Settings.from_environment().language_model == LanguageModel("http://127.0.0.1:11434/v1", "qwen")


@given(st.integers(1, 10**7))
def test_a_sum_is_one_figure_however_it_is_written(yuan):
    ways = (f"{yuan}元", f"{yuan:,}块", f"{in_chinese(yuan)}元", f"{Decimal(yuan) / 10_000:f}万元")
    assert {tuple(figures(f"共计{way}整")) for way in ways} == {(Figure(Decimal(yuan), "元"),)}


@pytest.mark.parametrize(
    "ways",
    [
        ("一年半", "18个月", "1.5年"),
        ("半年", "六个月"),
        ("双倍", "二倍", "2倍"),
        ("百分之二十", "20%"),
        ("2027年3月1日", "2027-03-01", "二〇二七年三月一日"),
        ("十五天", "15日"),
    ],
)
def test_other_figures_are_too(ways):
    (found,) = {tuple(figures(f"一般双方千万要在{way}内")) for way in ways}
    assert len(found) == 1


def test_a_real_small_model_is_reached_and_its_attempt_is_withheld(through, template, free_port, tmp_path):
    """It knows next to no Chinese, which makes it a fair test of the fallback."""
    url = f"http://127.0.0.1:{(port := free_port())}"
    command = [Path(sys.executable).with_name("transformers"), "serve", SMALL_MODEL, "--host", "127.0.0.1"]
    with (tmp_path / "log").open("w") as log:
        process = subprocess.Popen([*command, "--port", str(port), "--dtype", "float32"], stdout=log, stderr=log)
    try:
        deadline = time.monotonic() + 180
        while url not in (tmp_path / "log").read_text():
            assert process.poll() is None and time.monotonic() < deadline, (tmp_path / "log").read_text()
            time.sleep(0.3)
        assert httpx.get(f"{url}/health").is_success
        assert "Paris" in complete(LanguageModel(f"{url}/v1", SMALL_MODEL), "Be brief.", "Name France's capital.", 120)
        answer = through(url, name=SMALL_MODEL, timeout=5)
    finally:
        process.kill()
        process.wait()
    assert answer.narration.failure not in (None, "连接不上") and "HTTP" not in answer.narration.failure
    assert replace(answer, narration=None) == template and "144,000 元" in as_text(compose(answer))
