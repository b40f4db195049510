import io
import zipfile
from datetime import datetime

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.documents import limits
from assistant.domain.errors import InputError
from assistant.domain.table import Cell, Column, Measure, Passage, Row, Table
from assistant.research.reading.entries import entered
from assistant.research.reading.spreadsheet import as_xlsx, from_xlsx

COLUMNS = (
    Column("涉案金额", Measure.NUMBER, "元", "按规则读取"),
    Column("是否自首", Measure.FLAG, "", "按规则读取"),
    Column("法院", Measure.TEXT),
)
PASSAGE = Passage("价值3000元。", "查明事实，第7段", ((2, 7),))
TABLE = Table(
    COLUMNS,
    (
        Row("a", "甲案", (Cell(3000.0, "约数", (PASSAGE,)), Cell(False, "未提及"), Cell("西湖区人民法院"))),
        Row("b", "乙案", (Cell(None, "多笔金额", (PASSAGE, PASSAGE)), Cell(True), Cell())),
        Row("c", "丙案", (Cell(0.0), Cell(None, "未见认定"), Cell("007"))),
    ),
)


def opened(table=TABLE, **options):
    return openpyxl.load_workbook(io.BytesIO(as_xlsx(table)), **options)


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def texts(*values):
    return Table(
        COLUMNS[2:],
        tuple(Row(str(i), value, (Cell(value, value, (Passage(value),)),)) for i, value in enumerate(values)),
    )


def test_the_first_sheet_holds_plain_values():
    book = opened(read_only=True)
    assert list(book.worksheets[0].values) == [
        ("案例", "涉案金额（元）", "是否自首", "法院", "案例编号"),
        ("甲案", 3000, "否", "西湖区人民法院", "a"),
        ("乙案", None, "是", None, "b"),
        ("丙案", 0, None, "007", "c"),
    ]
    methods = list(book["说明"].values)
    assert methods[1] == ("涉案金额", "数值", "元", 2, 1, "按规则读取") and "3 件" in str(methods)


def test_a_cell_links_to_its_passage_and_back():
    book = opened()
    sheet = book.worksheets[0]
    assert sheet.freeze_panes == "B2" and sheet.auto_filter.ref == "A1:E4" and not sheet["D3"].hyperlink
    for place, note in (("B2", "约数"), ("B3", "多笔金额")):
        line = book["出处"][sheet[place].hyperlink.location.removeprefix("'出处'!A")]
        assert [cell.value for cell in line[3:7]] == [note, PASSAGE.place, PASSAGE.text, "3000元"]
        assert line[7].hyperlink.location == f"'案例'!{place}"


def test_text_is_never_a_formula_or_an_error():
    table = texts("=1+1", "+x", "-1", "@x", "#N/A")
    assert not [cell for sheet in opened(table) for row in sheet for cell in row if cell.data_type in ("f", "e")]
    assert from_xlsx(as_xlsx(table)) == table


def test_what_a_cell_cannot_hold_is_replaced_or_cut():
    illegal, long = (
        row.cells[0].value for row in from_xlsx(as_xlsx(texts("甲\x00\ud800\uffff乙", "𠮷" * 40_000))).rows
    )
    assert illegal == "甲   乙" and long.endswith("𠮷…") and len(long.encode("utf-16-le")) <= 2 * 32_767


WORDS = st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=12)
PASSAGES = st.lists(st.builds(Passage, WORDS, WORDS, st.sampled_from([(), ((0, 1),)])), max_size=2).map(tuple)
CELLS = st.tuples(
    *(
        st.builds(Cell, st.none() | value, st.just("") | WORDS, PASSAGES)
        for value in (st.integers(-(10**12), 10**12).map(lambda fen: fen / 100), st.booleans(), WORDS)
    )
)


@settings(max_examples=40)
@given(st.lists(st.builds(Row, WORDS, WORDS, CELLS), max_size=3, unique_by=lambda row: row.case_id))
def test_a_table_comes_back_as_it_went(rows):
    table = Table(COLUMNS, tuple(rows))
    assert from_xlsx(as_xlsx(table)) == table


def test_a_users_changes_are_read_back():
    assert from_xlsx(saved(opened())) == TABLE
    book = opened()
    sheet = book.worksheets[0]
    sheet.move_range("A2:E2", rows=3)
    sheet["B3"], sheet["B4"] = "3万", "待查"
    for line, value in zip((1, 3, 4, 5), ("退赔（元）", "12,000元", 500, "不详"), strict=True):
        sheet.cell(line, 6, value)
    table = from_xlsx(saved(book))
    assert [row.case_id for row in table.rows] == ["b", "c", "a"]
    assert table.columns == (*COLUMNS, Column("退赔", Measure.NUMBER, "元", "用户添加"))
    assert [row.cells[3].value for row in table.rows] == [12000, 500, None]
    corrected, stray, unchanged = (row.cells[0] for row in table.rows)
    assert corrected == Cell(30000, "已由用户改动") and unchanged == TABLE.rows[0].cells[0]
    assert stray.value is None and "待查" in stray.note


def test_a_row_of_totals_is_not_a_case():
    book = opened()
    book.worksheets[0].append(["合计", 99999])
    book.worksheets[0].append([None, 12345])
    table = from_xlsx(saved(book))
    assert len(table.rows) == len(TABLE.rows) and "2行" in table.caveat


def test_a_sheet_of_the_users_own_is_read():
    book = openpyxl.Workbook()
    for row in (["利率（%）", "有担保", "日期"], [0.24, "有", datetime(2023, 5, 6)], ["6%", "无", "#DIV/0!"]):
        book.active.append(row)
    book.active["A2"].number_format = "0%"
    rows = from_xlsx(saved(book)).rows
    assert [[cell.value for cell in row.cells] for row in rows] == [[24, True, "2023-05-06"], [6, False, None]]


@pytest.mark.parametrize(
    ("typed", "unit", "value"),
    [
        ("１２，０００元", "元", 12000), ("1.5 万", "元", 15000), ("三万五", "元", 35000), ("1年6个月", "月", 18), ("8", "月", 8),
        *((typed, "元", None) for typed in ("无", "万", "约3万", "3万余元", "1,2", "3-5", "nan", "5克", True)),
    ],
)  # fmt: skip
def test_a_number_is_understood_or_missing(typed, unit, value):
    assert entered(typed, Column("列", Measure.NUMBER, unit)).value == value


def test_what_is_no_workbook_is_refused(monkeypatch):
    with zipfile.ZipFile(other := io.BytesIO(), "w") as archive:
        archive.writestr("word/document.xml", "<a/>")
    for data in (b"", "案例,金额".encode(), as_xlsx(TABLE)[:900], other.getvalue(), saved(openpyxl.Workbook())):
        with pytest.raises(InputError):
            from_xlsx(data)
    monkeypatch.setattr(limits, "MAX_UNPACKED", 1000)
    with pytest.raises(InputError, match="解压"):
        from_xlsx(as_xlsx(TABLE))
