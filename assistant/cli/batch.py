"""Batch files: JSON Lines in, one line out for each row."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from assistant.consultation.parts import Record
from assistant.domain.errors import InputError


@dataclass(frozen=True)
class Row:
    id: Any
    fields: Mapping[str, Any]
    error: str | None = None


def read_rows(data: bytes, check: Callable[[Mapping[str, Any]], str | None]) -> list[Row]:
    """A row that cannot be used carries its error, so that the rows after it are still answered."""
    try:
        # JSON's own rule for its encodings: UTF-8, 16 or 32, with or without a byte order mark.
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        raise InputError("批量文件的编码不是 UTF-8（可能是 GBK）。请另存为 UTF-8 后重试。") from error
    return list(_rows(text, check))


def _rows(text: str, check: Callable[[Mapping[str, Any]], str | None]) -> Iterator[Row]:
    for number, line in enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1):
        if not line.strip():
            continue
        try:
            row = json.loads(line)
        except (ValueError, RecursionError):
            yield Row(None, {}, f"第 {number} 行不是合法的 JSON。每行应是一个完整的对象。")
            continue
        fields = row if isinstance(row, dict) else {}
        fault = check(fields)
        yield Row(fields.get("id"), fields, fault and f"第 {number} 行{fault}")


def lacks_turns(fields: Mapping[str, Any]) -> str | None:
    return None if _are_strings(fields.get("turns")) else "缺少 turns，它应是字符串的列表。"


def lacks_facts(fields: Mapping[str, Any]) -> str | None:
    if not isinstance(fields.get("facts"), str):
        return "缺少 facts，它应是字符串。"
    return None if _are_strings(fields.get("charges") or []) else "的 charges 应是字符串的列表。"


def answered(rows: Sequence[Row], answer: Callable[[Mapping[str, Any]], Record]) -> Iterator[Record]:
    """One record for each row, and then an error if any of them is one."""
    failed = 0
    for row in rows:
        try:
            record = {"error": row.error} if row.error else answer(row.fields)
        except InputError as error:
            record = {"error": str(error)}
        failed += "error" in record
        yield {"id": row.id, **record}
    if failed:
        raise InputError(f"有 {failed} 行无法读取，原因见输出中的 error。")


def _are_strings(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)
