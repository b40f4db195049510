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
from assistant.research.rows import holds_cases, known_columns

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
        yield from enumerate(map(_record, _listed(parsed)), 1)
    else:
        yield from ((number, _record(one)) for number, line in chain([first], lines) for one in _listed(_parsed(line)))


def _listed(value: Any) -> list[Any]:
    """An interface wraps its list: {"data": [...]}."""
    if isinstance(value, dict) and not holds_cases(value, []):
        return next((v for v in value.values() if isinstance(v, list) and v and isinstance(v[0], dict)), [value])
    return value if isinstance(value, list) else [value]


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
        return max((len(known_columns(line.replace('"', "").split(delimiter))) for line in opening), default=0)

    def rows() -> Iterator[Sequence[object]]:
        """Strictly, or an unclosed quotation mark would swallow the rows after it."""
        try:
            yield from csv.reader(chain(opening, text), delimiter=max(",\t;", key=named_columns), strict=True)
        except csv.Error:
            yield [InputError("这一行的英文引号没有配对，或者文件不完整。从这一行起没有导入。")]

    return _under_heading(rows())


def excel_rows(file: IO[bytes]) -> Rows:
    """A sheet of notes is passed over. One that lists cases without their text is named."""
    try:
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # Exports often lack a default style.
            workbook = openpyxl.load_workbook(file, read_only=True, data_only=True)
        refusals = []
        for sheet in workbook.worksheets:
            sheet.reset_dimensions()  # Many exporters state a size of one cell.
            try:
                yield from _under_heading(sheet.iter_rows(values_only=True))
            except InputError as refusal:
                listing = any(map(known_columns, sheet.iter_rows(max_row=_ABOVE_THE_HEADING, values_only=True)))
                refusals.append((listing, InputError(f"工作表“{sheet.title}”：{refusal}")))
    except (zipfile.BadZipFile, KeyError, ValueError, SyntaxError) as error:
        raise InputError("打不开这个 Excel 文件：它可能已损坏或已加密。") from error
    if refusals and len(refusals) == len(workbook.worksheets):
        raise max(refusals, key=lambda pair: pair[0])[1]
    yield from ((1, refusal) for listing, refusal in refusals if listing)


def _under_heading(rows: Iterable[Sequence[object]]) -> Rows:
    """A title or the search's terms may stand above the column names."""
    filled = ((line, row) for line, row in enumerate(rows, 1) if any(str(cell or "").strip() for cell in row))
    if not (opening := list(islice(filled, _ABOVE_THE_HEADING))):
        raise InputError("表是空的。")
    place = max(range(len(opening)), key=lambda place: len(known_columns(opening[place][1])))
    names, below = opening[place][1], opening[place + 1 :]
    if any(_is_long(name) for name in names) or not holds_cases(names, (row for _, row in below)):
        found = "、".join(str(name)[:12] for name in names[:12] if name)
        raise InputError(f"没有找到放文书的一栏。请在表头把它命名为“全文”或“正文”。现有的栏：{found}。")
    for line, row in chain(below, filled):
        if isinstance(row[0], InputError):
            yield line, row[0]
        elif any(str(cell or "").strip() for cell in row[len(names) :]):
            yield line, InputError("这一行的栏数多于表头。如果是 CSV，文字里的逗号可能没有加引号。")
        else:
            yield line, list(zip(names, row, strict=False))


def _is_long(name: object) -> bool:
    """In a table without a heading, the first row is a case."""
    return len(str(name)) > 150


READERS: dict[str, Callable[[IO[bytes]], Rows]] = {
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), json_rows),
    **dict.fromkeys((".csv", ".tsv"), csv_rows),
    **dict.fromkeys((".xlsx", ".xlsm"), excel_rows),
}
