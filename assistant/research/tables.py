"""The rows of a JSON Lines, JSON, CSV or Excel file, each with its line, streamed where the format allows."""

import csv
import io
import json
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import IO, Any

import chardet
import openpyxl

from assistant.documents import limits
from assistant.domain.errors import InputError
from assistant.research.rows import is_heading

Record = list[tuple[object, object]]
Rows = Iterator[tuple[int, Record | InputError]]
_SAMPLE = 200_000
_ABOVE_THE_HEADING = 10


def _decoded(file: IO[bytes]) -> io.TextIOWrapper:
    encoding = chardet.detect(file.read(_SAMPLE))["encoding"]
    if not encoding:
        raise InputError("这不是文字文件，可能只是扩展名被改了。")
    file.seek(0)
    return io.TextIOWrapper(file, encoding, errors="replace", newline="")


def json_rows(file: IO[bytes]) -> Rows:
    """A list in one JSON file, or an object on each line."""
    text = _decoded(file)
    lines = ((number, line) for number, line in enumerate(text, 1) if line.strip("\ufeff\x1a \t\r\n"))
    if not (first := next(lines, None)):
        return
    if first[1].lstrip().startswith("[") or first[1].strip() == "{":
        if len(whole := first[1] + text.read(limits.MAX_UNPACKED)) > limits.MAX_UNPACKED:
            raise InputError("这个 JSON 文件太大，请改存为每行一个对象的 JSON Lines。")
        if isinstance(parsed := _parsed(whole), InputError):
            raise parsed
        yield from enumerate(map(_record, parsed if isinstance(parsed, list) else [parsed]), 1)
    else:
        yield from ((number, _record(_parsed(line))) for number, line in chain([first], lines))


def _parsed(text: str) -> Any:
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError):
        return InputError("不是有效的 JSON，可能不完整。")


def _record(value: Any) -> Record | InputError:
    if isinstance(value, dict):
        nested = (pair for inner in value.values() if isinstance(inner, dict) for pair in inner.items())
        return [*value.items(), *nested]
    return value if isinstance(value, InputError) else InputError('应当是一个对象，如 {"text": "文书全文"}。')


def csv_rows(file: IO[bytes]) -> Rows:
    csv.field_size_limit(limits.MAX_BYTES)
    text = _decoded(file)
    opening = list(islice(text, _ABOVE_THE_HEADING))

    def named_columns(delimiter: str) -> int:
        rows = csv.reader(opening, delimiter=delimiter)
        return max((len(row) for row in rows if is_heading(row)), default=0)

    try:
        yield from _under_heading(csv.reader(chain(opening, text), delimiter=max(",\t;", key=named_columns)))
    except csv.Error as error:
        raise InputError("CSV 的引号没有配对，从这里起读不下去。") from error


def excel_rows(file: IO[bytes]) -> Rows:
    """Every sheet that has a column of text."""
    try:
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # Exports often lack a default style.
            workbook = openpyxl.load_workbook(file, read_only=True, data_only=True)
        refusals = []
        for sheet in workbook.worksheets:
            sheet.reset_dimensions()  # Many exporters state a size of one cell.
            try:
                yield from _under_heading(sheet.iter_rows(values_only=True))
            except InputError as refusal:
                refusals.append(refusal)
    except (zipfile.BadZipFile, KeyError, ValueError, SyntaxError) as error:
        raise InputError("打不开这个 Excel 文件：它可能已损坏或已加密。") from error
    if refusals and len(refusals) == len(workbook.worksheets):
        raise refusals[0]


def _under_heading(rows: Iterable[Sequence[object]]) -> Rows:
    """A title or a note may stand above the column names."""
    filled = ((line, row) for line, row in enumerate(rows, 1) if any(str(cell or "").strip() for cell in row))
    above: list[Sequence[object]] = []
    for _, names in islice(filled, _ABOVE_THE_HEADING):
        if is_heading(names):
            for line, row in filled:
                spilt = any(str(cell or "").strip() for cell in row[len(names) :])
                record: Record = list(zip(names, row, strict=False))
                yield line, InputError("这一行的栏数多于表头，文字里的逗号可能没有加引号。") if spilt else record
            return
        above.append(names)
    found = "、".join(str(name)[:12] for name in above[0][:12] if name) if above else ""
    raise InputError(
        f"没有找到放文书的一栏。请把它命名为“全文”或“正文”。现有的栏：{found}。" if found else "表是空的。"
    )


READERS: dict[str, Callable[[IO[bytes]], Rows]] = {
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), json_rows),
    **dict.fromkeys((".csv", ".tsv"), csv_rows),
    **dict.fromkeys((".xlsx", ".xlsm"), excel_rows),
}
