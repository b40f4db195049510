"""Whole judgments with their labels: JuDGE's criminal ones and OpenLaw's civil ones."""

import re
from dataclasses import dataclass
from datetime import date

from assistant.library.cases.criminal_facts import fingerprint
from assistant.library.cases.judgments import day_in, joined_cells, openlaw_rows
from assistant.settings import shipped
from assistant.sources.fetch import Fetcher
from assistant.sources.records import read_json_lines


@dataclass(frozen=True)
class Labels:
    text: str
    court: str | None
    number: str | None
    day: date | None
    articles: tuple[int, ...] = ()
    parties: tuple[str, ...] = ()
    reasoning: str = ""
    order: str = ""


def judge(fetcher: Fetcher) -> list[Labels]:
    """JuDGE labels no header. Its spaces mark the original lines, which the rules do not use: those are the labels."""
    rows = []
    for row in read_json_lines(fetcher.file("judge")):
        lines = row["fd"].split()
        court = next((line for line in lines[:6] if line.endswith(("法院", "分院"))), None)
        number = next((line for line in lines[:8] if re.fullmatch(r"\W\d{4}\W.{2,24}号", line)), None)
        days = (
            day_in(re.sub("[OΟ0]", "〇", line))
            for line in reversed(lines)
            if re.match("二.{3,5}年.{1,2}月.{1,3}日", line)
        )
        rows.append(Labels(row["fd"], court, number, next(days, None), tuple(row["la"])))
    return rows


def openlaw(fetcher: Fetcher) -> list[Labels]:
    rows = []
    for row in openlaw_rows(fetcher):
        parts = [
            joined_cells(row, name)
            for name in ("头部", "当事人", "庭审程序说明", "庭审过程", "法院意见", "判决结果", "庭后告知", "结尾")
        ]
        text = "\n".join([re.sub(r"(?<!\d)、", "\n", parts[0]), *parts[1:-1], parts[-1].replace("、", "\n")])
        parties = tuple(name for role in ("原告", "被告") for name in (row[role] or "").split("、") if name)
        order = "".join(re.split("判决如下[:：]", parts[5])[1:][-1:])
        rows.append(Labels(text, row["法院"], row["案号"], day_in(row["判决日期"]), (), parties, parts[4], order))
    return rows


@dataclass(frozen=True)
class Quiz:
    text: str
    questions: tuple[tuple[str, str], ...]
    """Each with its answer: words of the text, YES, NO, or nothing."""


def quizzes(fetcher: Fetcher, name: str) -> list[Quiz]:
    """Model-written everyday questions on whole judgments."""
    summarised = (
        "\n".join(line["sentence"] for line in row["text"]) for row in read_json_lines(fetcher.file("summaries"))
    )
    texts = {
        fingerprint(text): text for text in (*summarised, *(row.text for row in judge(fetcher) + openlaw(fetcher)))
    }
    found = []
    for row in read_json_lines(shipped("index", "examples", f"{name}.jsonl")):
        text = texts[row["judgment"]]
        found.append(Quiz(text, tuple((q, a if isinstance(a, str) else text[slice(*a)]) for q, a in row["questions"])))
    return found
