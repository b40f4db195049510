import io
import json
from pathlib import Path

import openpyxl
import pytest


@pytest.fixture
def cases(mingfa, monkeypatch, tmp_path):
    """A home with no library: collections must not need one."""
    monkeypatch.setenv("MINGFA_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    return lambda *arguments, **options: mingfa("cases", *map(str, arguments), **options)


def records(printed):
    return [json.loads(line) for line in printed.out.splitlines()]


def test_import_search_export_and_remove(cases, mingfa, samples, tmp_path):
    Path("笔记.txt").write_text("明天下午三点开会", "utf-8")
    printed = cases("import", samples, "笔记.txt", "--collection", "案卷", "--json")
    failure, last = records(printed)
    assert failure["file"].endswith("笔记.txt") and "已读完" in printed.err
    assert (last["added"], last["skipped"], last["failed"]) == (7, 0, 1)
    assert records(cases("list", "--json")) == [{"name": "案卷", "cases": 7, "problem": None}]

    hit = records(cases("search", "在网吧窃得手机", "--collection", "案卷", "--json"))[0]
    assert (hit["file"], hit["case_number"]) == (str(samples / "theft.txt"), "（2025）浙0199刑初88号")
    assert "theft.txt" in mingfa("case", hit["id"]).out
    loan = ("search", "--file", samples / "loan.txt", "--collection", "案卷", "--report", "报告")
    assert "相同：" in cases(*loan, "--pick", "2").out and Path("报告.docx").stat().st_size > 10_000
    assert "没有覆盖" in cases(*loan, status=1).err

    cases("export", "--collection", "案卷", "--output", "备份.jsonl")
    assert "没有名为" in cases("remove", "--collection", "别的", "--yes", status=1).err
    cases("remove", "--collection", "案卷", "--yes")
    assert "没有名为" in cases("search", "手机", "--collection", "案卷", status=1).err
    assert not list((tmp_path / "home").rglob("*.sqlite*"))
    assert records(cases("import", "备份.jsonl", "--collection", "案卷", "--json"))[-1]["added"] == 7


def test_nothing_is_removed_without_a_yes(cases, samples, monkeypatch):
    cases("import", samples, "--collection", "案卷")
    monkeypatch.setattr("sys.stdin", io.StringIO("n\n"))
    cases("remove", "--collection", "案卷", status=1)
    assert "7 份" in cases("list").out


def test_cluster_read_and_count(cases, thefts_and_divorces):
    cases("import", thefts_and_divorces, "--collection", "全部")
    groups = records(cases("cluster", "--collection", "全部", "--json"))
    divorce = next(group["cluster"] for group in groups if "离婚纠纷" in group["words"])
    assert "14 个" in cases("cluster", "--collection", "全部", "--drop", divorce, "--save", "盗窃").err

    row = records(cases("read", "涉案金额", "刑期", "是否自首", "--collection", "盗窃", "--output", "表", "--json"))[1]
    assert [cell["value"] for cell in row["cells"].values()] == [25_600, 10, False]
    assert openpyxl.load_workbook("表.xlsx").worksheets[0].max_row == 15
    shown = cases("stats", "表.xlsx", "--regress", "刑期", "--on", "涉案金额", "--plots", "图").out
    assert "95%" in shown and "缺失" in shown and Path("图.html").read_text("utf-8").count("<svg") >= 3


def test_the_scale_benchmark_runs(mingfa):
    figures = {row["name"]: row for row in records(mingfa("eval", "scale", "--limit", "6", "--json"))}
    assert figures["Import up to 60 varied copies, a second"]["count"] == 54
    assert figures["60 cases: the exact top ten that are kept"]["value"] >= 0.95
