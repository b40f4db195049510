"""The endpoints as functions. tests/web/test_space.py calls them through gradio_client and MCP."""

import re
from pathlib import Path
from types import SimpleNamespace

import pytest

from assistant.domain.errors import InputError
from assistant.library.collections.shelf import MemoryShelf
from assistant.service.assistant import Assistant
from assistant.service.endpoints import Endpoints
from assistant.service.workbench import Workbench


@pytest.fixture(scope="module")
def api(assistant, settings, today):
    workbench = Workbench.of(assistant, settings)
    library = Workbench(MemoryShelf(), workbench.library, workbench.reader, workbench.models)
    return SimpleNamespace(**Endpoints(assistant, library, today).by_name())


def test_a_follow_up_is_answered_with_its_story(api):
    answer = api.consult_in_detail("月薪一万二", earlier=["干了五年八个月，今天被无故辞退，能赔多少"])
    assert answer["kind"] == "guided" and float(answer["calculations"][0]["value"]) == 144_000
    assert answer["articles"][0]["law"] == "中华人民共和国劳动合同法" and answer["as_of"] == "2026-12-30"


def test_an_article_has_its_status_on_the_day(api):
    (now,), (then,) = (api.look_up_article("合同法107条", day)["articles"] for day in (None, "2019-05-01"))
    assert (now["status"], now["successor"]["article"], then["status"]) == ("repealed", "577", "in_force")


def test_citations_are_checked(api):
    found = api.check_citations(
        "《民法典》第188条规定：“向人民法院请求保护民事权利的诉讼时效期间为二年。”另见《刑法》第999条。"
    )
    assert [citation["status"] for citation in found["citations"]] == ["misquoted", "no_such_article"]
    assert found["citations"][0]["quotation"]["wrong"][0]["text"] == "二"


def test_a_case_that_search_finds_can_be_read(api):
    cases = api.search_cases("入户盗窃现金", count=3, charge="盗窃罪")["cases"]
    assert len(cases) == 3 and all("盗窃罪" in case["charges"] for case in cases)
    assert api.get_case(cases[0]["id"])["case_number"] == cases[0]["case_number"]


def test_a_prediction_has_its_interval(api):
    predicted = api.predict_charges("被告人周某趁无人之机，窃得他人摩托车一辆，价值人民币6800元。")
    low, high = predicted["months_interval"]
    assert predicted["confident"] and predicted["charges"][0]["name"] == "盗窃罪" and low <= predicted["months"] <= high
    assert api.predict_charges("被告人周某窃得他人摩托车一辆。", ["故意杀人罪"])["confident"] is None


def test_every_calculator_takes_the_inputs_that_it_lists(api):
    def example(field):
        if field["type"] == "rows":
            return [{column["name"]: example(column) for column in field["columns"]}]
        return {"date": "2026-03-01", "boolean": False}.get(field["type"], next(iter(field["choices"]), 3))

    calculators, answered = api.list_calculators()["calculators"], 0
    for calculator in calculators:
        empty = api.calculate(calculator["name"], {})
        assert empty["value"] is None
        try:
            answered += bool(api.calculate(calculator["name"], {f["name"]: example(f) for f in calculator["inputs"]}))
        except InputError as error:  # The examples may contradict each other, but each must be read.
            assert not re.search("没有“|需要一个|只能填|对象的列表", str(error))
    assert len(calculators) == 12 and answered >= 6


@pytest.mark.parametrize(
    ("name", "arguments", "cause"),
    [
        ("consult", {"message": 5}, "参数 message"),
        ("consult", {"text": "你好"}, "参数 message、text"),
        ("consult_in_detail", {"message": "好", "earlier": ["甲"] * 6}, "最多 5 条"),
        ("look_up_article", {"reference": "随便"}, "没有认出"),
        ("look_up_article", {"reference": "刑法1", "as_of": "2026-02-30"}, "as_of"),
        ("look_up_article", {"reference": "民法典1-30条"}, "最多查 10 条"),
        ("search_cases", {"query": "盗窃", "count": 999}, "count"),
        ("get_case", {"case_id": "' OR 1=1 --"}, "没有这个编号"),
        ("calculate", {"name": "../fields", "inputs": {}}, "severance"),
        ("calculate", {"name": "severance", "inputs": {"工钱": 1}}, "没有“工钱”"),
    ],
)
def test_a_bad_call_is_told_its_cause(api, name, arguments, cause):
    with pytest.raises(InputError, match=cause):
        getattr(api, name)(**arguments)


def test_the_documented_python_runs(assistant, settings, samples, tmp_path, monkeypatch, capsys):
    page = (Path(__file__).parents[2] / "docs" / "api.md").read_text("utf-8").partition("## Python")[2]
    monkeypatch.setattr(Assistant, "load", lambda: assistant)  # The same, without a second copy in memory.
    monkeypatch.setenv("MINGFA_HOME", str(settings.home))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "判决书.txt").symlink_to(samples / "theft.txt")
    code = "\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL))
    exec(code, {})
    printed, promised = capsys.readouterr().out, re.findall(r"(?m)print.*  # (.+)$", code)
    assert len(promised) >= 6 and [line for line in promised if line not in printed] == []
