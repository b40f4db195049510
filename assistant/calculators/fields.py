"""A calculator's inputs as labelled fields, and how what is typed in them is read."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from enum import StrEnum
from typing import Any, get_args, get_origin, get_type_hints

from assistant.domain.errors import InputError
from assistant.text import quantities
from assistant.text.numerals import number
from assistant.text.plain import plain

MAX_TYPED, MAX_ROWS = 2000, 200
_YES_NO = {"是": True, "否": False}


@dataclass(frozen=True)
class Field:
    name: str
    label: str
    kind: type[Any]
    """For a table, the type of its rows."""
    columns: tuple["Field", ...] = ()

    @property
    def choices(self) -> list[str]:
        return list(_YES_NO) if self.kind is bool else [*map(str, self.kind)] if issubclass(self.kind, StrEnum) else []


def fields_of(inputs: type[Any]) -> tuple[Field, ...]:
    found = []
    for name, hint in get_type_hints(inputs, include_extras=True).items():
        declared, label = get_args(hint)
        kind = next(iter(get_args(declared)), declared)
        found.append(Field(name, label, kind, fields_of(kind) if get_origin(declared) is tuple else ()))
    return tuple(found)


def filled(inputs: type[Any], typed: Sequence[str | None], today: date) -> Any:
    """A field left blank keeps its default, so that the calculator asks for it."""
    given = (
        (field, text)
        for field, text in zip(fields_of(inputs), typed, strict=False)
        if text and text.strip() not in ("", "-")
    )
    return inputs(**{field.name: _value(field, text, today) for field, text in given})


def filled_by_name(inputs: type[Any], given: Mapping[str, object], today: date) -> Any:
    """From JSON values, by a field's name or its label. A table is a list of such objects."""
    fields = {key: field for field in fields_of(inputs) for key in (field.name, field.label)}
    values: dict[str, object] = {}
    for key, value in given.items():
        if not (field := fields.get(key)):
            raise InputError(f"没有“{key[:40]}”这一项。可填的有：{'、'.join(f.name for f in fields_of(inputs))}。")
        if value in (None, ""):
            continue
        if field.columns:
            if not (isinstance(value, list) and len(value) <= MAX_ROWS and all(isinstance(r, dict) for r in value)):
                raise InputError(f"“{field.label}”应是对象的列表，最多 {MAX_ROWS} 行。")
            values[field.name] = tuple(filled_by_name(field.kind, row, today) for row in value)
        else:
            values[field.name] = _value(field, "否是"[value] if isinstance(value, bool) else str(value), today)
    return inputs(**values)


def _value(field: Field, typed: str, today: date) -> object:
    if len(typed) > MAX_TYPED:
        raise InputError(f"“{field.label}”超过了 {MAX_TYPED:,} 字的上限。")
    if field.columns:
        rows = [re.split(r"[\s，；;]+", line.strip()) for line in typed.splitlines() if line.strip()]
        if any(len(row) > len(field.columns) for row in rows):
            raise InputError(f"“{field.label}”每行最多 {len(field.columns)} 栏。")
        return tuple(filled(field.kind, row, today) for row in rows)
    text = plain(typed)
    if field.choices:
        choice = next((choice for choice in field.choices if plain(choice) == text), None)
        if choice is None:
            raise InputError(f"“{field.label}”只能填：{'、'.join(field.choices)}。")
        return _YES_NO[choice] if field.kind is bool else field.kind(choice)
    return _date(field, text, today) if field.kind is date else _number(field, text)


def _date(field: Field, text: str, today: date) -> date:
    match quantities.days(re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", text.replace(" ", "")), today):
        case [day] if day.year and day.month and day.day:
            return date(day.year, day.month, day.day)
    raise InputError(f"“{field.label}”需要一个存在的完整日期，如 2026-03-01 或 2026年3月1日。")


def _number(field: Field, text: str) -> Decimal | int:
    """A unit may be typed only if it is the label's: 2年 is not 2 in a field of months."""
    figure, unit = re.findall(r"^[¥￥]?(.*?)(元|块钱?|%|个月|[年天岁级人]|小时)?$", text.replace(" ", ""))[0]
    grouped = "," not in figure or re.fullmatch(r"\d{1,3}(,\d{3})+(\.\d+)?", figure)
    fits = not unit or ("元" if unit[0] == "块" else unit.removeprefix("个")) in field.label.replace("％", "%").replace(
        "年龄", "岁"
    ).replace("周岁", "岁")
    value = number(figure.removeprefix("-")) if figure and grouped and fits else None
    if value is None or (field.kind is int and value % 1):
        raise InputError(f"“{field.label}”需要一个{'整数' if field.kind is int else '数字'}，请按标出的单位填写。")
    signed = -value if figure.startswith("-") else value
    return int(signed) if field.kind is int else signed
