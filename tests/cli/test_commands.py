import json
import subprocess
import sys

import pytest

from assistant.cli.batch import lacks_turns, read_rows
from assistant.cli.main import Task
from assistant.domain.errors import InputError
from assistant.evaluation.tasks import TASKS


def test_law_loads_no_model(environment):
    script = "import atexit, sys; atexit.register(lambda: print('torch' in sys.modules)); from assistant.cli.main import run; run()"
    done = subprocess.run(
        [sys.executable, "-c", script, "law", "民法典1254", "--json"], env=environment, capture_output=True, check=True
    )
    record, loaded = done.stdout.splitlines()
    assert (
        json.loads(record).items() >= {"law": "中华人民共和国民法典", "article": "1254", "status": "in_force"}.items()
    )
    assert loaded == b"False"


def test_law_on_another_day(mingfa):
    assert json.loads(mingfa("law", "合同法", "107", "--as-of", "2019-01-01", "--json").out)["status"] == "in_force"


def test_law_explains_what_it_cannot_read(mingfa):
    assert "民法典1254" in mingfa("law", "随便写写", status=1).err


def test_a_batch_answers_every_row_in_order(mingfa, tmp_path):
    rows = [
        {"id": 7, "turns": ["刑法264条"]},
        {"id": "bad", "turns": "x"},
        {"id": "last", "turns": ["我弟偷了8000元会判多久"]},
    ]
    (tmp_path / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
    first, bad, last = map(
        json.loads, mingfa("ask", "--batch", str(tmp_path / "rows.jsonl"), status=1).out.splitlines()
    )
    assert (first["id"], first["articles"][0]["article"], first["charges"], first["cases"]) == (7, "264", [], [])
    assert (bad["id"], "第 2 行" in bad["error"]) == ("bad", True)
    assert last["charges"][0]["name"] == "盗窃罪"
    assert last["cases"][-1]["text"].splitlines()[-1].strip() in mingfa("case", last["cases"][-1]["id"]).out


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_batch_files_as_editors_save_them(encoding):
    data = '{"id": 1, "turns": ["你好\u2028"]}\r\n\r\n{"id": 2, "turns": []}'.encode(encoding)
    rows = read_rows(data, lacks_turns)
    assert [(row.id, row.fields["turns"], row.error) for row in rows] == [(1, ["你好\u2028"], None), (2, [], None)]


def test_a_batch_in_another_encoding_names_the_cause():
    with pytest.raises(InputError, match="UTF-8"):
        read_rows('{"id": 1, "turns": ["你好"]}'.encode("gbk"), lacks_turns)


def test_empty_and_overlong_questions(mingfa):
    assert "请输入" in mingfa("ask", "").out
    assert "20,000" in mingfa("ask", "法" * 20_001).out


def test_predict_answers_every_row_and_names_each_fault(mingfa, tmp_path):
    facts = "被告人周某趁无人之机，窃得他人摩托车一辆，价值人民币6800元。"
    rows = [
        {"id": 1, "facts": facts},
        {"id": 2, "facts": ["x"]},
        {"id": 3, "facts": "偷" * 20_001},
        {"id": 4, "facts": facts, "charges": ["抢夺罪"]},
    ]
    (tmp_path / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
    printed = mingfa("predict", "--batch", str(tmp_path / "rows.jsonl"), status=1).out
    theft, mistyped, overlong, given = map(json.loads, printed.splitlines())
    assert (theft["id"], theft["charges"][0]["name"], theft["articles"][0]["article"]) == (1, "盗窃罪", "264")
    assert 1 <= theft["months"] <= 36 and "alternatives" in theft
    assert "第 2 行" in mistyped["error"] and "上限" in overlong["error"]
    assert given["articles"][0]["article"] == "267"
    stated = json.loads(mingfa("predict", f"罪名：抢夺罪\n{facts}", "--json").out)
    assert stated["articles"][0]["article"] == "267"
    assert "80%区间" in mingfa("predict", facts).out
    assert "请输入案情" in mingfa("predict", status=1).err


def test_graph_stats(mingfa):
    counts = json.loads(mingfa("graph", "stats", "--json").out)
    assert (counts["nodes"]["crime"], counts["crimes_with"]["provision"]) == (483, 483)
    assert min(counts["edges"].values()) > 100


def test_a_trial_run_cannot_replace_the_model_in_use(mingfa):
    assert "--output" in mingfa("train", "intent", "--share", "0.1", status=1).err


def test_every_benchmark_has_its_name():
    assert set(Task) == TASKS.keys()


def test_the_distillation_benchmark_compares_sizes(mingfa):
    printed = mingfa("eval", "distillation", "--limit", "3", "--json").out
    figures = {row["name"]: row["value"] for row in map(json.loads, printed.splitlines())}
    assert figures["Student, full: million parameters"] <= 15 < figures["Teacher: million parameters"]


@pytest.mark.parametrize(
    "task",
    [
        "stard",
        "lexrag",
        "lecard",
        "topic",
        "charges",
        "sentences",
        "accusations",
        "tagger",
        "consultations",
        "masking",
        "judgments",
        "citations",
        "summaries",
        "elements",
        "reading",
        "questions",
        "table",
        "jkem",
        "expansion",
    ],
)
def test_benchmarks_run(mingfa, task):
    limit = "1" if task == "questions" else "4"  # Its items are whole judgments.
    figures = [json.loads(line) for line in mingfa("eval", task, "--limit", limit, "--json").out.splitlines()]
    assert figures and all(0 <= figure["value"] <= 1 for figure in figures)
    assert any(figure["value"] > 0 for figure in figures)


def test_analyze_goes_on_past_bad_files(mingfa, samples, tmp_path):
    (tmp_path / "空.txt").touch()
    files = [str(path) for path in (tmp_path / "空.txt", samples / "loan.txt", tmp_path / "无.doc", tmp_path)]
    empty, loan, absent, folder = map(json.loads, mingfa("analyze", *files, "--json", status=1).out.splitlines())
    assert [row["file"] for row in (empty, loan, absent, folder)] == files
    assert ("空的" in empty["error"], "找不到" in absent["error"], "文件夹" in folder["error"]) == (True, True, True)
    assert (loan["case_number"], loan["date"], loan["cause"]) == (
        "（2019）浙0199民初1234号",
        "2019-05-20",
        "民间借贷纠纷",
    )
    assert (loan["orders"][0]["payers"], loan["orders"][0]["total"]) == (["李某"], 188000)


def test_an_export_overwrites_nothing_and_a_masked_one_is_not_named_after_its_file(mingfa, samples, tmp_path):
    for options in ([], [], ["--mask", "--format", "json"]):
        mingfa("analyze", str(samples / "theft.txt"), "--quick", "--export", str(tmp_path), *options)
    saved = {path.name for path in tmp_path.iterdir()}
    assert saved == {"theft-分析.docx", "theft-分析-2.docx", "（2025）浙0199刑初88号-分析.json"}


def test_check_reads_standard_input_and_loads_no_model(environment):
    script = "import atexit, sys; atexit.register(lambda: print('torch' in sys.modules)); from assistant.cli.main import run; run()"
    text = "依照《合同法》第一百零七条和《民法典》第五百七十七条、第两千条。".encode("gb18030")
    output = subprocess.check_output(
        [sys.executable, "-c", script, "check", "-", "--json"], input=text, env=environment
    )
    *rows, loaded = output.decode().splitlines()
    assert [json.loads(row)["status"] for row in rows] == ["repealed", "in_force", "no_such_article"]
    assert loaded == "False"
