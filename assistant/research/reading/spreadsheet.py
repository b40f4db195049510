"""A table as a workbook whose cells link to their passages, and back again once a user has corrected it."""

import io
import re
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from math import isclose
from typing import Any

import openpyxl
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.hyperlink import Hyperlink

from assistant.documents import limits
from assistant.domain.errors import InputError
from assistant.domain.table import Cell, Column, Measure, Passage, Row, Table
from assistant.research.reading.entries import entered, inferred

CASES, SOURCES, METHODS = "案例", "出处", "说明"
LABEL, KEY = "案例", "案例编号"
MOST_ROWS, MOST_COLUMNS = 20_000, 200
_SOURCE_HEADINGS = (LABEL, "列", "值", "备注", "位置", "原文", "所据词句", "返回", KEY, "词句位置")
_METHOD_HEADINGS = ("列", "类型", "单位", "有值", "缺失", "读取方法")
_KINDS = {Measure.NUMBER: "数值", Measure.FLAG: "是或否", Measure.TEXT: "文字"}
_ADVICE = (
    "空白是缺失值，不是 0，也不是“否”。点击单元格可看原文或缺失的原因。",
    f"可在第一张表上改正、排序、删行或加列后再导入；请保留表头和“{KEY}”一列。排序后，“返回”仍指向原来的位置。",
)
_LONGEST, _MOST_LINKS, _SHEET_ROWS = 32_767, 65_000, 2**20
"""Excel's limits for a cell and for a sheet."""
_ILLEGAL = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
_LINK = re.compile(f"'?{SOURCES}'?!A\\d+")
_LINKED = Font(color="1F4E9E")
_NO_WORKBOOK = "这不是可以读取的 .xlsx 表格。请用 Excel 或 WPS 另存为不带密码的 .xlsx 再试。"

_Grid = list[list[object]]


def as_xlsx(table: Table) -> bytes:
    book = openpyxl.Workbook()
    book.remove(book.active)
    widths = [
        28 if column.measure is Measure.TEXT else max(12, 2 * len(column.heading) + 4) for column in table.columns
    ]
    cases = _sheet(book, CASES, [LABEL, *(column.heading for column in table.columns), KEY], [32, *widths, 20])
    sources = _sheet(book, SOURCES, _SOURCE_HEADINGS, [30, 18, 16, 24, 20, 80, 24, 8, 20, 10])
    sources.column_dimensions["J"].hidden = True
    line = 2
    for place, row in enumerate(table.rows, 2):
        written = _put(cases, place, [row.label, *(cell.value for cell in row.cells), row.case_id])
        for column, cell, own in zip(table.columns, row.cells, written[1:], strict=False):
            for i, passage in enumerate(cell.passages or [Passage("")] * (cell != Cell())):
                words = "…".join(passage.text[start:end] for start, end in passage.marked)
                marks = " ".join(f"{start}-{end}" for start, end in passage.marked)
                told = [cell.value, cell.note, passage.place, passage.text, words]
                cited = _put(sources, line, [row.label, column.heading, *told, "返回", row.case_id, marks])
                cited[3].alignment = cited[5].alignment = Alignment(wrap_text=True, vertical="top")
                if line < _MOST_LINKS:
                    _link(cited[7], f"'{CASES}'!{own.coordinate}")
                if line < _MOST_LINKS and not i:
                    _link(own, f"'{SOURCES}'!A{line}", cell.note)
                line += 1
    for sheet in (cases, sources):
        sheet.auto_filter.ref = sheet.dimensions
    _explain(book, table)
    book.save(file := io.BytesIO())
    return file.getvalue()


def from_xlsx(data: bytes) -> Table:
    """Values come from the first sheet. A note and its passages stay only with the value that they explain."""
    first, sources, methods = _grids(data)
    headings = ["" if raw is None else str(raw) for raw in first[0]] if first else []
    if len(first) > MOST_ROWS + 1 or len(headings) > MOST_COLUMNS:
        raise InputError(f"表格最多 {MOST_ROWS:,} 行、{MOST_COLUMNS} 列。")
    records = [_padded(record, len(headings)) for record in first[1:]]
    label = headings.index(LABEL) if LABEL in headings else None
    key = max((i for i, heading in enumerate(headings) if heading == KEY), default=None)
    cases = [record for record in records if not _is_a_total(record, key)]
    keyless = sum(not record[key] for record in cases) if key is not None else 0
    caveat = f"有{len(records) - len(cases)}行是合计或平均，没有当作案例。" * (len(cases) < len(records))
    caveat += f"有{keyless}行没有{KEY}，当作你添加的案例计入了。" * bool(keyless)
    known = {column.heading: column for column in _described(methods)}
    columns = {
        i: known.get(heading) or inferred(heading.strip(), [record[i] for record in cases])
        for i, heading in enumerate(headings)
        if heading.strip() and i not in (label, key)
    }
    if not columns:
        raise InputError("第一张表里没有数据列。第一行应是表头，每个案例一行。")
    earlier, rows = _earlier(sources, by_key=key is not None), []
    for place, record in enumerate(cases, 1):
        name, case_id = ("" if i is None or record[i] is None else str(record[i]) for i in (label, key))
        cells = (
            _kept(entered(record[i], column), column, earlier.get((case_id or name, column.heading), []))
            for i, column in columns.items()
        )
        rows.append(Row(case_id, name or case_id or f"第{place}行", tuple(cells)))
    return Table(tuple(columns.values()), tuple(rows), caveat)


def _is_a_total(record: Sequence[object], key: int | None) -> bool:
    """Labelled as one, or else figures that belong to no case."""
    words = [raw.strip() for raw in record if isinstance(raw, str) and raw.strip()]
    labelled = bool(words) and bool(
        re.match("[合总小共累] *计|总和|求和|平均|均值|中位|最[大小]值|(?i:total|sum|average)", words[0])
    )
    return labelled if key is None else not record[key] and (labelled or not words)


def _sheet(book: Any, title: str, headings: Sequence[str], widths: Sequence[int]) -> Any:
    sheet = book.create_sheet(title)
    for place, (cell, width) in enumerate(zip(_put(sheet, 1, headings), widths, strict=True), 1):
        cell.font, cell.fill = Font(bold=True), PatternFill("solid", fgColor="E8EDF4")
        sheet.column_dimensions[get_column_letter(place)].width = min(width, 100)
    sheet.freeze_panes = "B2"
    return sheet


def _put(sheet: Any, line: int, values: Sequence[object]) -> list[Any]:
    cells = [sheet.cell(line, place) for place in range(1, len(values) + 1)]
    for cell, value in zip(cells, values, strict=True):
        if isinstance(value, bool):
            cell.value = "是" if value else "否"
        elif isinstance(value, str):
            cell.value = _storable(value, _LONGEST) or None
            # Otherwise =1+1 is a formula and #N/A an error, now or as soon as the cell is edited.
            if value.startswith(("=", "+", "-", "@", "#")):
                cell.data_type, cell.quotePrefix = "s", True
        else:
            cell.value = value
    return cells


def _storable(text: str, room: int) -> str:
    """Of the same length where it fits, so that offsets hold. Excel counts in UTF-16."""
    legal = _ILLEGAL.sub(" ", text)
    units = legal.encode("utf-16-le")
    return legal if len(units) <= 2 * room else units[: 2 * room - 2].decode("utf-16-le", "ignore") + "…"


def _link(cell: Any, location: str, tip: str = "") -> None:
    blank = cell.value is None
    cell.hyperlink = Hyperlink(cell.coordinate, location=location, tooltip=_storable(tip, 250) or None)
    cell.font = _LINKED
    if blank:
        cell.value = None  # openpyxl fills an empty cell with its link.


def _explain(book: Any, table: Table) -> None:
    sheet = _sheet(book, METHODS, _METHOD_HEADINGS, [30, 10, 10, 8, 8, 100])
    for place, column in enumerate(table.columns):
        filled = sum(row.cells[place].value is not None for row in table.rows)
        counts = [filled, len(table.rows) - filled]
        _put(sheet, place + 2, [column.name, _KINDS[column.measure], column.unit, *counts, column.method])
    sample = f"样本：导出时共 {len(table.rows)} 件，不是随机抽样，不能代表全部案件。{table.caveat}"
    for line, remark in enumerate([sample, *_ADVICE], len(table.columns) + 3):
        _put(sheet, line, [remark])


def _grids(data: bytes) -> tuple[_Grid, _Grid, _Grid]:
    if len(data) > limits.MAX_BYTES:
        raise InputError(limits.TOO_LARGE)
    try:
        if sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist()) > limits.MAX_UNPACKED:
            raise InputError(limits.UNPACKS_TOO_LARGE)
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            named = {sheet.title: sheet for sheet in book.worksheets}
            first = next((sheet for sheet in book.worksheets if sheet.title not in (SOURCES, METHODS)), None)
            return _grid(first), _grid(named.get(SOURCES)), _grid(named.get(METHODS))
    except InputError:
        raise
    except Exception as error:  # openpyxl lets out whatever its zip and XML readers raise.
        raise InputError(_NO_WORKBOOK) from error


def _grid(sheet: Any) -> _Grid:
    if sheet is None:
        return []
    sheet.reset_dimensions()  # Some programs record a size that leaves rows out.
    rows = ([_raw(cell) for cell in row[: MOST_COLUMNS + 1]] for row in islice(sheet.iter_rows(), _SHEET_ROWS))
    filled = ((row, [i for i, raw in enumerate(row) if raw not in (None, "")]) for row in rows)
    return [row[: places[-1] + 1] for row, places in filled if places]


def _raw(cell: Any) -> object:
    value = cell.value
    if cell.data_type == "e" or (isinstance(value, str) and _LINK.fullmatch(value)):
        return None
    # Excel stores a typed 24% as 0.24.
    return f"{value * 100:.10g}%" if type(value) in (int, float) and "%" in cell.number_format else value


def _padded(record: list[object], width: int) -> list[object]:
    return [*record, *[None] * width][:width]


def _described(methods: _Grid) -> Iterator[Column]:
    measures = {word: measure for measure, word in _KINDS.items()}
    for record in methods[1:]:
        name, kind, unit, _, _, method = (str(raw or "") for raw in _padded(record, len(_METHOD_HEADINGS)))
        if kind in measures:
            yield Column(name, measures[kind], unit, method)


def _earlier(sources: _Grid, *, by_key: bool) -> dict[tuple[str, str], _Grid]:
    lines = defaultdict(list)
    for record in (_padded(record, len(_SOURCE_HEADINGS)) for record in sources[1:]):
        lines[str((by_key and record[8]) or record[0]), str(record[1])].append(record)
    return lines


def _kept(cell: Cell, column: Column, lines: _Grid) -> Cell:
    if cell.note or not lines:
        return cell
    was, now = entered(lines[0][2], column).value, cell.value
    if not (isclose(was, now, rel_tol=1e-12) if isinstance(was, float) and isinstance(now, float) else was == now):
        return replace(cell, note="已由用户改动")
    passages = (
        Passage(text, str(line[4] or ""), tuple((int(a), int(b)) for a, b in marks if int(b) <= len(text)))
        for line in lines
        if (text := str(line[5] or ""))
        for marks in [re.findall(r"(\d{1,6})-(\d{1,6})", str(line[9]))]
    )
    return Cell(now, str(lines[0][3] or ""), tuple(passages))
