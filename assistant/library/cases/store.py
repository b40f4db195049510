"""The cases in SQLite. Nothing is written before it is masked."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, replace
from datetime import date
from pathlib import Path
from typing import Any

from assistant.domain.cases import Authority, Case
from assistant.library.cases import guiding, judgments, leads
from assistant.library.database import Reader, creating
from assistant.sources.fetch import Fetcher
from assistant.text.masking import mask_details
from assistant.text.names import find_names, mask_names

FILE = "cases.sqlite"
_GUIDING = (guiding.court_guiding_cases, guiding.procuratorate_guiding_cases)
_OTHERS = (
    judgments.judge_cases,
    judgments.simucourt_cases,
    judgments.openlaw_cases,
    leads.criminal_leads,
    leads.reading_leads,
    leads.element_leads,
)


def read_cases(fetcher: Fetcher, *, guiding_only: bool = False) -> dict[str, Case]:
    """By id, and not yet masked."""
    readers = _GUIDING if guiding_only else (*_GUIDING, *_OTHERS)
    return {case.id: case for read in readers for case in read(fetcher) if len(case.text) >= 60}


def masking(case: Case) -> Callable[[str], str]:
    """For any part of the case's text."""
    # The courts publish guiding cases with the names that they mean to show.
    names = {} if case.guiding else find_names(f"{case.title or ''}\n{case.text}")
    return lambda text: mask_names(mask_details(text), names)


def masked(case: Case) -> Case:
    mask = masking(case)
    text = mask(case.text)
    return replace(
        case,
        text=text,
        facts=text if case.facts == case.text else mask(case.facts),
        title=case.title and mask(case.title),
        outcome=case.outcome and mask(case.outcome),
    )


def write_cases(folder: Path, cases: Sequence[Case]) -> None:
    """A case's row is its place in `cases`, which is also its row in the search index."""
    with creating(
        folder / FILE, "CREATE TABLE cases (row INTEGER PRIMARY KEY, id TEXT UNIQUE, fields TEXT)"
    ) as database:
        database.executemany(
            "INSERT INTO cases VALUES (?, ?, ?)",
            (
                (row, case.id, json.dumps(asdict(case), ensure_ascii=False, default=str))
                for row, case in enumerate(cases)
            ),
        )


class Cases:
    def __init__(self, folder: Path) -> None:
        self._database = Reader(folder / FILE)

    def __getitem__(self, row: int) -> Case:
        return case_from(json.loads(self._database.rows("SELECT fields FROM cases WHERE row = ?", row)[0][0]))

    def find(self, case_id: str) -> Case | None:
        return None if (row := self.row_of(case_id)) is None else self[row]

    def row_of(self, case_id: str) -> int | None:
        return next((row for (row,) in self._database.rows("SELECT row FROM cases WHERE id = ?", case_id)), None)

    def rows(self) -> dict[str, int]:
        return dict(self._database.rows("SELECT id, row FROM cases"))

    def __iter__(self) -> Iterator[Case]:
        stored = self._database.rows("SELECT fields FROM cases ORDER BY row")
        return (case_from(json.loads(fields)) for (fields,) in stored)


def case_from(fields: dict[str, Any]) -> Case:
    case = Case(**fields)
    day = case.day and date.fromisoformat(str(case.day))
    return replace(case, authority=Authority(case.authority), day=day, charges=tuple(case.charges))
