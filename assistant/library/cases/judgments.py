"""Judgments that carry their case number."""

import re
import warnings
from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import date
from typing import Any

import openpyxl

from assistant.domain.cases import Authority, Case
from assistant.library.cases.criminal_facts import fingerprint
from assistant.library.charges import charges_named, current_name
from assistant.sources.fetch import Fetcher
from assistant.sources.records import read_json, read_json_lines
from assistant.text.numerals import CHINESE_DIGITS, integer

_DAY = re.compile(rf"([\d{CHINESE_DIGITS}]{{4}})年([\d{CHINESE_DIGITS}十]{{1,2}})月([\d{CHINESE_DIGITS}十]{{1,3}})日")
_SIMUCOURT_CATALOGUE = ("序号", "案件名", "类别", "法院", "法院层级", "案由", "案号", "发布时间")
_OPENLAW_SECTIONS = ("头部", "当事人", "庭审程序说明", "庭审过程", "法院意见", "判决结果", "庭后告知", "结尾")


def judge_cases(fetcher: Fetcher) -> Iterator[Case]:
    for row in read_json_lines(fetcher.file("judge")):
        text = re.sub(r"\s+", "\n", row["fd"].strip())
        court = re.search(r"(?m)^\S{3,30}?法院$", text[:150])
        number = re.search(r"[（(]\d{4}[）)]\S{2,20}?号", text[:200])
        order = re.search(r"(?s)判决如下[:：]?\s*(.*?)(?:\s[（(]?刑期[从自]|如不服|$)", text)
        signed = re.search(rf"(?s)审\s?判\s?[员长].*?({_DAY.pattern})", text[order.end() :]) if order else None
        outcome = order[1].strip() if order else None
        case = _judgment("judge", row["text"].strip(), text, court and court[0], number and number[0], criminal=True)
        yield replace(
            case, day=day_in(signed and signed[1]), charges=tuple(charges_named(outcome or "")), outcome=outcome
        )


def simucourt_cases(fetcher: Fetcher) -> Iterator[Case]:
    """The source gives the day of publication, not of judgment, so these have no date."""
    for path in fetcher.files("simucourt").values():
        for record in read_json(path):
            row = {name: str(value).strip() for name, value in record.items() if value and value != "无"}
            facts = row.get("基本案情") or f"{row['一审法院认定事实']}\n{row['本院二审查明事实']}"
            sections: dict[str, str] = {}
            for name in (name for name in row if name not in _SIMUCOURT_CATALOGUE):
                heading = re.sub(r"\d+$|刑事_", "", name)
                sections[heading] = f"{sections.get(heading, f'【{heading}】')}\n{row[name]}"
            criminal = row["类别"] == "刑事"
            case = _judgment("simucourt", facts, "\n".join(sections.values()), row.get("法院"), row["案号"], criminal)
            charges = charges_named(row.get("刑事_罪名", "")) or filter(None, [current_name(row["案由"])])
            outcome = "；".join(value for name, value in row.items() if re.match("刑事_|民事结果|行政结果", name))
            yield replace(
                case,
                title=row["案件名"],
                cause=row["案由"],
                charges=tuple(charges) if criminal else (),
                outcome=outcome or None,
            )


def openlaw_rows(fetcher: Fetcher) -> list[dict[str, Any]]:
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # The export has no default cell style.
        workbook = openpyxl.load_workbook(fetcher.file("openlaw"), read_only=True)
    names, *records = workbook.active.iter_rows(values_only=True)
    workbook.close()
    return [dict(zip(names, record, strict=False)) for record in records if record[0]]


def openlaw_cases(fetcher: Fetcher) -> Iterator[Case]:
    for row in openlaw_rows(fetcher):
        sections = {name: joined_cells(row, name) for name in _OPENLAW_SECTIONS}
        text = "\n".join(filter(None, sections.values()))
        case = _judgment(
            "openlaw", sections["庭审过程"] or text, text, row["法院"], row["案号"], row["案件类型"] == "刑事"
        )
        yield replace(
            case,
            title=row["标题"],
            day=day_in(row["判决日期"]),
            cause=row["案由"] or None,
            outcome=re.split("[判裁][决定]如下[:：]", sections["判决结果"])[-1].strip() or None,
        )


def joined_cells(row: Mapping[str, Any], section: str) -> str:
    """A long section spills into numbered columns, and its lines are joined with 、."""
    text = "".join(value or "" for name, value in row.items() if name and re.fullmatch(rf"{section}\d?", name))
    return re.sub("(?<=[。:：；;])、", "\n", text)


def _judgment(source: str, facts: str, text: str, court: str | None, number: str | None, criminal: bool) -> Case:
    return Case(
        id=fingerprint(text),
        source=source,
        authority=Authority.JUDGMENT if number else Authority.LEAD,
        criminal=criminal,
        facts=facts,
        text=text,
        court=court or None,
        number=number or None,
    )


def day_in(text: str | None) -> date | None:
    match = _DAY.search(text or "")
    year, month, day = (integer(part) or 0 for part in match.groups()) if match else (0, 0, 0)
    try:
        return date(year, month, day)
    except ValueError:
        return None
