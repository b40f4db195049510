"""What a user has typed into a spreadsheet's cell, as a value of its column's kind."""

import re
from collections.abc import Sequence
from datetime import date, datetime, time

from assistant.domain.table import Cell, Column, Measure
from assistant.judgment.penalties import penalty
from assistant.text.numerals import NUMERAL, number
from assistant.text.plain import plain

_FLAGS = {
    **dict.fromkeys(("是", "有", "对", "√", "y", "yes", "true", "1"), True),
    **dict.fromkeys(("否", "无", "没有", "不是", "×", "n", "no", "false", "0"), False),
}


def entered(raw: object, column: Column) -> Cell:
    """What cannot be understood is a missing value that quotes it, never a zero or a no."""
    if raw is None or not (text := _text(raw)).strip():
        return Cell()
    if column.measure is Measure.TEXT:
        return Cell(text)
    if column.measure is Measure.FLAG:
        flag = _FLAGS.get(plain(text).lower())
        return Cell(flag, "" if flag is not None else f"“{text[:40]}”不是“是”或“否”")
    value = float(raw) if isinstance(raw, int | float) and not isinstance(raw, bool) else _number(text, column.unit)
    return Cell(value, "" if value is not None else f"“{text[:40]}”不是数值")


def inferred(heading: str, raws: Sequence[object]) -> Column:
    """A column that the user added is of the kind that most of its entries are."""
    named = re.fullmatch("(.+)[（(]([^（）()]{1,8})[）)]", heading)
    name, unit = named.groups() if named else (heading, "")
    filled = [raw for raw in raws if raw is not None and _text(raw).strip()]
    for column in (Column(name, Measure.NUMBER, unit), Column(heading, Measure.FLAG)):
        if 2 * sum(entered(raw, column).value is not None for raw in filled) > len(filled):
            return Column(column.name, column.measure, column.unit, "用户添加")
    return Column(heading, Measure.TEXT, "", "用户添加")


def _text(raw: object) -> str:
    if isinstance(raw, datetime) and raw.time() == time():
        raw = raw.date()
    if isinstance(raw, float) and raw.is_integer():
        raw = int(raw)
    return raw.isoformat() if isinstance(raw, date) else str(raw)


def _number(typed: str, unit: str) -> float | None:
    text = re.sub(r"(?<=\d)[,，](?=\d{3}(?!\d))", "", plain(typed[:60]))
    if unit == "月" and re.fullmatch(f"(?=.)(?:(?:{NUMERAL}|半)年[半零又]?)?(?:{NUMERAL}个?月)?", text):
        return penalty(f"有期徒刑{text}").months
    if unit in ("", "元"):
        text = re.sub(r"^(?:人民币|[¥￥])\s?|\s?(?:元整?|块钱?)$", "", text)
    text = text.removesuffix(unit).removesuffix("万" * unit.startswith("万")).strip()
    digits = re.sub(r"\s(?=[万千亿])", "", text.removeprefix("-"))
    value = None if re.search("^[百千万亿wWkK]|,", digits) else number(digits)
    return None if value is None else float(-value if text.startswith("-") else value)
