"""Every figure in a text, in a form that is the same however it was written."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from assistant.text.numerals import number

_DIGIT = "零〇○一二两俩三四五六七八九十百千万亿壹贰叁肆伍陆柒捌玖拾佰仟"
_NUMBER = rf"(?:\d+(?:,\d{{3}})*(?:\.\d+)?|[{_DIGIT}]|(?<=[{_DIGIT}])点(?=[{_DIGIT}]))+"
_UNIT = (
    "个?工作日|个?半?月|个?小时|个?星期|个?礼拜|周岁|美?元|块|[年日天周岁倍级成折%‰]|分钟|毫克|千克|克|[Nn](?![a-z])"
)
_FIGURE = re.compile(
    rf"""(?P<date>(?:(?P<year>\d{{4}}|[{_DIGIT}]{{4}})[年/.-])?(?P<month>\d\d?|[{_DIGIT}]{{1,2}})(?(year)[月/.-]|月)
                  (?P<day>\d\d?|[{_DIGIT}]{{1,3}})(?(year)[日号]?|[日号]))
    |(?P<whole>[{_DIGIT}]+)分之(?P<part>{_NUMBER})
    |(?P<value>{_NUMBER}|[半双](?=年|个月|倍))[多余]?(?P<unit>{_UNIT})?(?P<half>半)?
    |(?P<rough>个把.|几成|[几数上](?:十[万年天倍]|[百千万]))""",
    re.VERBOSE,
)
_SAME = {"块": "元", "天": "日", "周岁": "岁", "星期": "周", "礼拜": "周", "n": "N"}
_WORDS = re.compile("千万|万一|十分|百分百")


@dataclass(frozen=True)
class Figure:
    value: Decimal | str | tuple[int | None, ...]
    """A number, a year with a month and a day, or the very words where they are no one number: 三四万."""
    unit: str | None


def figures(text: str) -> Iterator[Figure]:
    """A Chinese numeral with no unit is a word (一般, 双方, 第三人), unless it is as large as 百."""
    for match in _FIGURE.finditer(text.replace(" ", "")):
        if match["date"]:
            parts = (match[name] and number(match[name]) for name in ("year", "month", "day"))
            yield Figure(tuple(int(part) if part else None for part in parts), "date")
        elif match["rough"]:
            yield Figure(match[0], None)
        elif match["whole"]:
            whole, part = number(match["whole"]), number(match["part"])
            yield Figure(100 * part / whole if whole and part else match[0], "%")
        elif match["unit"] or re.search(r"\d|.[百千万亿佰仟]", _WORDS.sub("", match["value"]) and match["value"]):
            yield _quantity(match)


def _quantity(match: re.Match[str]) -> Figure:
    value = {"半": Decimal("0.5"), "双": Decimal(2)}.get(match["value"]) or number(match["value"])
    unit = match["unit"] and re.sub("[个半]", "", match["unit"])
    if value is None:
        return Figure(match[0], unit)
    value += Decimal("0.5") * bool(match["half"] or "半" in (match["unit"] or ""))
    return Figure(value * 12, "月") if unit == "年" and value < 1000 else Figure(value, _SAME.get(unit, unit))


def stands_for(written: Figure, given: Figure) -> bool:
    """A date may leave out its year, and a sum its 元."""
    if isinstance(written.value, tuple) and isinstance(given.value, tuple):
        return written.value in (given.value, (None, *given.value[1:]))
    if isinstance(given.value, tuple):
        return written == Figure(Decimal(given.value[0] or 0), "年")
    if written.unit == "月" and given.unit is None and isinstance(given.value, Decimal):  # N = 6, in a formula.
        return written.value in (given.value, 12 * given.value)
    return written.value == given.value and (written.unit == given.unit or {written.unit, given.unit} == {None, "元"})
