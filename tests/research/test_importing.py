import csv
import io
import json
import sqlite3
import subprocess
import sys
import time
import zipfile
import zlib
from contextlib import closing, suppress
from datetime import date, datetime
from pathlib import Path

import docx
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from assistant.domain.errors import InputError
from assistant.library.collections import packing, store
from assistant.library.collections.shelf import Allowance, FolderShelf, MemoryShelf
from assistant.library.location import FORMAT as LIBRARY_FORMAT
from assistant.research import rows, tables
from assistant.research.importing import exported, import_paths, renewed
from assistant.retrieval.postings import Pool

EXCERPT = "原告周某诉称，被告租用其商铺后拖欠租金八个月，经多次催要未果，请求解除合同并支付租金。"


def imported(shelf, *paths, name="案卷"):
    *_, tally = import_paths(shelf, name, paths)
    return tally


def counts(tally):
    return tally.added, tally.skipped, len(tally.failures)


def cases(shelf, name="案卷"):
    collection = shelf.open(name)
    return [profile.case for profile in collection.profiles(range(len(collection)))]


def zipped(members, encoding=None):
    """With `encoding`, as an archiver writes it that does not flag its names as UTF-8."""

    class Member(zipfile.ZipInfo):
        def _encodeFilenameFlags(self):
            return self.filename.encode(encoding), self.flag_bits

    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in members.items():
            archive.writestr(Member(name) if encoding else name, content)
    return data.getvalue()


def test_a_folder_is_read_and_each_failure_has_its_cause(shelf, sample, tmp_path):
    folder = tmp_path / "卷宗"
    (folder / "2025").mkdir(parents=True)
    (folder / "2025" / "盗窃.txt").write_bytes(sample("theft").replace("\n", "\r\n").encode("gb18030"))
    (folder / "借贷.txt").write_text(sample("loan"), "utf-16")
    for name, content in {
        "空.txt": b"",
        "菜谱.txt": "西红柿炒鸡蛋的做法".encode(),
        "旧.xls": b"x",
        "坏.zip": b"PK",
    }.items():
        (folder / name).write_bytes(content)
    Image.new("RGB", (600, 600), "white").save(folder / "扫描.png")
    for name in (".DS_Store", "~$借贷.docx", "Thumbs.db"):
        (folder / name).write_bytes(b"\0")
    tally = imported(shelf, folder, tmp_path / "没有.txt")
    causes = {Path(failure.file).stem: failure.cause for failure in tally.failures}
    expected = {"空": "空的", "菜谱": "不像", "旧": ".xlsx", "坏": "损坏", "扫描": "--ocr", "没有": "找不到"}
    assert causes.keys() == expected.keys() and all(words in causes[name] for name, words in expected.items())
    theft, loan = cases(shelf)
    assert (theft.file, theft.number, theft.charges) == (
        str(folder / "2025" / "盗窃.txt"),
        "（2025）浙0199刑初88号",
        ("盗窃罪",),
    )
    assert (loan.cause, loan.authority, loan.collection) == ("民间借贷纠纷", "judgment", "案卷")


def test_one_judgment_in_three_formats_is_one_case(shelf, sample, tmp_path):
    lines, document = sample("theft").splitlines(), docx.Document()
    for line in lines:
        document.add_paragraph(line)
    document.save(tmp_path / "a.docx")
    (tmp_path / "b.txt").write_text(sample("theft").replace("二〇二五", "二○二五"), "utf-8-sig")
    page = f"<html><body><div>首页 裁判文书 登录</div><p>{'</p><p>'.join(lines)}</p><div>版权所有</div></body></html>"
    (tmp_path / "c.html").write_text(page, "utf-8")
    (tmp_path / "d.txt").write_text(sample("theft").replace("12800", "12900"), "utf-8")
    paths = sorted(tmp_path.glob("?.*"))
    assert counts(imported(shelf, *paths)) == (2, 2, 0)
    assert counts(imported(shelf, *paths)) == (0, 4, 0)


@pytest.mark.parametrize("encoding", [None, "gbk", "utf-8"])
def test_names_in_an_archive_are_read_however_they_were_written(shelf, sample, tmp_path, encoding):
    inner = zipped({"离婚.txt": sample("divorce")}, encoding)
    members = {"刑事/马某盗窃案.txt": sample("theft"), "__MACOSX/._a.txt": "x", "民事.zip": inner}
    (path := tmp_path / "卷.zip").write_bytes(zipped(members, encoding))
    assert counts(imported(shelf, path)) == (2, 0, 0)
    assert [case.file for case in cases(shelf)] == [f"{path}/刑事/马某盗窃案.txt", f"{path}/民事.zip/离婚.txt"]


def test_a_file_that_kept_its_gbk_name_on_disk(shelf, sample, tmp_path):
    (tmp_path / "盗窃.txt".encode("gbk").decode(errors="surrogateescape")).write_text(sample("theft"), "utf-8")
    imported(shelf, tmp_path)
    assert cases(shelf)[0].origin == "盗窃.txt"


@pytest.mark.parametrize(
    ("encoding", "delimiter"), [("utf-8-sig", ","), ("gb18030", ","), ("utf-16", "\t"), ("utf-8", ";")]
)
def test_csv_as_spreadsheets_save_it(shelf, sample, tmp_path, encoding, delimiter):
    with (path := tmp_path / "导出.CSV").open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows(
            [
                ["检索结果"],
                ["序号", " 案件名称 ", "案号", "审理法院", "裁判日期", "案由", "审理程序", "全文"],
                [1, "马某盗窃案", "", "", "", "", "", sample("theft")],
                [],
                [
                    2,
                    "租赁案",
                    "(2021)京0105民初1号",
                    "北京市朝阳区人民法院",
                    "2021/3/5",
                    "房屋租赁合同纠纷",
                    "民事一审",
                    EXCERPT,
                ],
                [3, "缺正文", "(2021)京0105民初2号", "", "", "", "", ""],
            ]
        )
    tally = imported(shelf, path)
    assert (counts(tally), tally.failures[0].line) == ((2, 0, 1), 6)
    theft, lease = cases(shelf)
    assert (theft.title, theft.day, theft.line) == ("马某盗窃案", date(2025, 3, 6), 3)
    assert (lease.number, lease.day, lease.authority) == ("（2021）京0105民初1号", date(2021, 3, 5), "judgment")


def test_excel_with_a_judgment_spread_over_columns(shelf, sample, tmp_path):
    workbook, text = openpyxl.Workbook(), sample("loan")
    workbook.active.append(["这一页只是说明"])
    sheet = workbook.create_sheet()
    sheet.append(["标题", "判决日期", "正文", "正文2"])
    sheet.append(["借贷案", datetime(2019, 6, 1), text[:500], text[500:]])
    sheet.append(["租赁案", datetime(2019, 6, 1), EXCERPT])
    for heading, cell in (("详情", sample("theft")), ("备注", "待补")):
        (other := workbook.create_sheet(heading)).append(["检索内容", "民间借贷"])
        other.append(["案号", "法院", heading])
        other.append(["（2025）某律刑字第12号", "城东法院", cell])
    workbook.save(path := tmp_path / "导出.xlsx")
    assert counts(tally := imported(shelf, path)) == (3, 0, 1) and "工作表“备注”" in tally.failures[0].cause
    loan, lease, theft = cases(shelf)
    assert next(shelf.open("案卷").originals()).text == text
    assert (loan.day, lease.day, theft.number) == (date(2019, 5, 20), date(2019, 6, 1), "（2025）浙0199刑初88号")


def test_an_unclosed_quotation_mark_is_named_and_swallows_nothing_silently(shelf, tmp_path):
    (path := tmp_path / "a.csv").write_text(f'案号,全文\n1号,{EXCERPT}\n2号,"{EXCERPT}\n3号,{EXCERPT}\n', "utf-8")
    tally = imported(shelf, path)
    assert (tally.added, tally.failures[0].line) == (1, 3) and "引号" in tally.failures[0].cause


def test_a_row_s_fields_as_databases_write_them(shelf, tmp_path):
    table = [
        {"案号": "（2023）京01刑初1号", "案由": "危险驾驶", "基本案情": EXCERPT},
        {"案号": "（2023）京01民初1号", "案由": "民事>合同、准合同纠纷>房屋租赁合同纠纷", "正文": [EXCERPT, EXCERPT]},
        {"案号": "（2023）京01民初2号", "全文": "不公开理由：人民法院认为不宜在互联网公布的其他情形"},
    ]
    (path := tmp_path / "a.json").write_text(json.dumps(table, indent=1))
    assert "没有公开" in imported(shelf, path).failures[0].cause
    driving, lease = cases(shelf)
    assert (driving.charges, lease.cause, lease.text.count("\n")) == (("危险驾驶罪",), "房屋租赁合同纠纷", 1)


def test_judgments_pasted_into_one_file_are_parted(shelf, sample, samples, tmp_path):
    (path := tmp_path / "汇编.txt").write_text("\n\n".join(map(sample, ("theft", "loan", "loan-appeal"))), "utf-8")
    assert counts(imported(shelf, path)) == (3, 0, 0)
    assert counts(imported(shelf, samples / "loan.txt")) == (0, 1, 0)


def test_a_real_export_is_read_whole(shelf, settings, tmp_path):
    from assistant.sources.fetch import Fetcher

    with Fetcher(settings).file("openlaw").open("rb") as file:
        records = [record for _, (_, record) in zip(range(20), tables.excel_rows(file), strict=False)]
    (path := tmp_path / "a.jsonl").write_text("\n".join(json.dumps(dict(record)) for record in records))
    assert not imported(shelf, path).failures
    profiles = shelf.open("案卷").profiles(range(15))
    assert all(p.whole and p.case.cause and p.case.day and p.province and p.articles for p in profiles)


def test_a_bad_line_costs_only_itself(shelf, sample, tmp_path):
    lead = {
        "fact": "被告人某某在商场内多次窃取他人财物，又虚构事实骗取他人钱款。",
        "meta": {"accusation": ["盗窃", "诈骗"]},
    }
    lines = [json.dumps({"text": sample("theft")}), '{"text": "断', "", "[1]", json.dumps(lead), '{"id": 3}']
    (path := tmp_path / "a.jsonl").write_text("\r\n".join(lines), "utf-8-sig")
    tally = imported(shelf, path)
    assert (tally.added, tally.leads, [failure.line for failure in tally.failures]) == (2, 1, [2, 4, 6])
    assert (cases(shelf)[1].charges, cases(shelf)[1].authority) == (("盗窃罪", "诈骗罪"), "lead")


def test_excerpts_and_edited_cases_are_kept_and_other_papers_are_not(shelf, tmp_path):
    texts = {
        "a": f"经审理查明，{EXCERPT}此前，某法院作出（2020）京01民终9号判决。",
        "b": f"指导案例9号\n裁判要点\n股东应当清算。\n基本案情\n{EXCERPT}",
        "c": f"民事起诉状\n{EXCERPT * 2}\n此致",
        "d": f"{'这是今天的会议记录，讨论了明年的安排。' * 5}有人提到被告人。",
    }
    for name, text in texts.items():
        (tmp_path / f"{name}.txt").write_text(text, "utf-8")
    assert counts(imported(shelf, tmp_path)) == (2, 0, 2)
    excerpt, guiding = cases(shelf)
    assert (excerpt.authority, excerpt.number) == ("lead", None)
    assert (guiding.number, guiding.withdrawn, guiding.outcome) == ("指导性案例第9号", True, "股东应当清算")


def test_a_table_without_text_names_its_columns_and_leaves_no_collection(shelf, tmp_path):
    (path := tmp_path / "目录.csv").write_text("案号,法院\n1号,某法院\n", "utf-8")
    assert "案号、法院" in imported(shelf, path).failures[0].cause
    assert shelf.names() == []


@given(st.dates(date(1960, 1, 1), date(2036, 1, 1)))
def test_a_date_is_the_same_however_it_is_written(day):
    y, m, d = day.year, day.month, day.day
    written = (day.isoformat(), f"{y}/{m}/{d}", f"{y}.{m}.{d}", f"{y}年{m}月{d}日", f"{day:%Y%m%d}", f"{day} 00:00:00")
    assert {rows.day_given(text) for text in (*written, str((day - date(1899, 12, 30)).days))} == {day}
    assert rows.day_given(f"{d}/{m}/{y}") is None


@settings(max_examples=60)
@given(st.text('全文案号,;\t"\n\r{}[]:1甲\0', max_size=60), st.sampled_from(sorted(tables.READERS)))
def test_any_table_gives_rows_or_a_refusal(text, suffix):
    with suppress(InputError):
        found = list(tables.READERS[suffix](io.BytesIO(text.encode())))
        assert [line for line, _ in found] == sorted({line for line, _ in found})


def test_an_export_imports_as_it_was(shelf, samples, tmp_path):
    (table := tmp_path / "a.csv").write_text(
        f"案号,裁判日期,正文\n（2021）京0105民初1号,2021-03-05,{EXCERPT}\n", "utf-8"
    )
    imported(shelf, samples, table)
    (path := tmp_path / "备份.jsonl").write_bytes(b"".join(exported(shelf.open("案卷").originals())))
    assert counts(imported(shelf, path, name="恢复")) == (8, 0, 0)
    assert list(shelf.open("恢复").originals()) == list(shelf.open("案卷").originals())
    assert counts(imported(shelf, path)) == (0, 8, 0)


def test_a_killed_import_resumes_with_nothing_lost(shelf, theft_in, environment, tmp_path):
    texts = (theft_in("某市某区人民法院", f"（2025）浙0199刑初{n}号") for n in range(300))
    (path := tmp_path / "a.jsonl").write_text("\n".join(json.dumps({"text": text}) for text in texts))
    arguments = [sys.executable, "-c", "from assistant.cli.main import run; run()", "cases", "import", path]
    arguments += ["--collection", "案卷", "--json"]
    own = {**environment, "MINGFA_HOME": str(tmp_path / "home")}
    with subprocess.Popen(arguments, env=own, stderr=subprocess.PIPE) as process:
        while process.poll() is None and not shelf.readable():
            time.sleep(0.02)
        process.kill()
        process.communicate(timeout=30)  # Returns once no worker holds the pipe.
    held = len(shelf.open("案卷"))
    assert 0 < held < 300 and Pool([shelf.open("案卷")]).having("charge", "盗窃罪").sum() == held
    last = json.loads(subprocess.run(arguments, env=own, capture_output=True, check=True).stdout.splitlines()[-1])
    assert (last["added"], last["skipped"], last["failed"]) == (300 - held, held, 0)
    assert len({case.number for case in cases(shelf)}) == 300


def test_format_1_opens_whole_and_is_read_again(shelf, sample):
    """The file is written here as format 1 was, with derived rows that another version left."""
    (folder := shelf.folder("旧案卷")).mkdir(parents=True)
    assert folder.name == "旧案卷-a04da140"
    (folder / "name.txt").write_text("旧案卷", "utf-8")
    content = zlib.compress(json.dumps({"text": sample("loan"), "given": {"title": "借贷案"}}).encode())
    with closing(sqlite3.connect(folder / "cases.sqlite")) as database, database:
        database.executescript(
            """CREATE TABLE about (name TEXT, token TEXT); INSERT INTO about VALUES ('旧案卷', 't');
            CREATE TABLE originals (row INTEGER PRIMARY KEY, id TEXT UNIQUE, file TEXT, line INTEGER, content BLOB);
            CREATE TABLE seen (digest BLOB PRIMARY KEY) WITHOUT ROWID;
            CREATE TABLE cards (row INTEGER PRIMARY KEY, reading INTEGER NOT NULL, facets TEXT, terms BLOB);
            CREATE TABLE profiles (row INTEGER PRIMARY KEY, fields BLOB);
            INSERT INTO cards VALUES (0, 0, 'other', x'00'); INSERT INTO profiles VALUES (0, x'00');
            PRAGMA user_version = 1"""
        )
        database.execute("INSERT INTO originals VALUES (0, 'old-id', 'a.csv', 2, ?)", (content,))
    pool = Pool([renewed(shelf.open("旧案卷"))])
    (case,) = (profile.case for profile in pool.profiles([0]))
    assert (case.id, case.title, case.origin) == ("old-id", "借贷案", "a.csv 第2行")
    assert pool.having("cause", "民间借贷纠纷").all()


def test_the_library_is_rebuilt_when_cases_are_read_anew():
    assert (packing.READING, LIBRARY_FORMAT) == (1, 3)


def test_a_newer_or_damaged_collection_is_left_alone_and_the_others_work(shelf, hold, sample):
    for name in ("新", "坏", "好"):
        hold(name, a=sample("loan"))
    with closing(sqlite3.connect(newer := shelf.folder("新") / "cases.sqlite")) as database:
        database.execute(f"PRAGMA user_version = {store.FORMAT + 1}")
    (shelf.folder("坏") / "cases.sqlite").write_bytes(b"not a database" * 99)
    before, problems = newer.read_bytes(), {held.name: held.problem for held in shelf.holdings()}
    assert "升级" in problems["新"] and "损坏" in problems["坏"] and not problems["好"]
    with pytest.raises(InputError, match="升级"):
        hold("新", b=sample("theft"))
    assert [collection.name for collection in shelf.readable()] == ["好"] and newer.read_bytes() == before
    shelf.remove("坏")
    assert shelf.names() == ["好", "新"]


@pytest.mark.parametrize("name", ["../上一级", "a/b", "CON", "50% ?#x", "'; DROP TABLE originals --"])
def test_a_name_stays_a_name(shelf, hold, sample, tmp_path, name):
    hold(name, a=sample("loan"))
    assert FolderShelf(tmp_path / "home").names() == [name]
    assert [path.parent.parent.name for path in tmp_path.rglob("cases.sqlite")] == ["collections"]
    shelf.remove(name)
    assert not list(tmp_path.rglob("*.sqlite*"))


def test_a_visitor_s_allowance(sample, samples, tmp_path):
    shelf = MemoryShelf()
    shelf.allowance = Allowance(collections=2, cases=3, unpacked=10_000)
    tally = imported(shelf, samples)
    assert (tally.added, len(tally.failures)) == (3, 1) and "最多" in tally.failures[0].cause
    assert imported(shelf, samples / "theft.txt", name="另一个").added == 0
    (path := tmp_path / "a.zip").write_bytes(zipped({"a.txt": "甲" * 5000}))
    assert "解压后" in imported(shelf, path).failures[0].cause
    collection = shelf.open("案卷")
    shelf.clear()
    with pytest.raises(InputError):
        len(collection)
