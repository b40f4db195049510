"""The library's cases in the form that a collection keeps, so that one search covers both."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path

from assistant.domain.collections import Card, Profile
from assistant.library.cases.store import Cases
from assistant.library.collections import packing
from assistant.library.database import Reader, creating

FILE = "cards.sqlite"


def write_cards(folder: Path, readings: Iterable[tuple[Profile, Card]]) -> None:
    """In the order of the library's cases, whose text is not stored again."""
    with creating(folder / FILE, f"{packing.CARDS}; {packing.PROFILES}") as database:
        for row, (profile, card) in enumerate(readings):
            fields = packing.packed(packing.profile_fields(profile) | {"case": None})
            database.execute("INSERT INTO cards VALUES (?, ?, ?, ?)", packing.card_row(row, card))
            database.execute("INSERT INTO profiles VALUES (?, ?)", (row, fields))


class LibraryCards:
    def __init__(self, folder: Path) -> None:
        self._database, self._cases = Reader(folder / FILE), Cases(folder)

    def __len__(self) -> int:
        return int(self._database.rows("SELECT max(row) + 1 FROM cards")[0][0])

    def cards(self, first: int, end: int) -> list[Card]:
        query = "SELECT facets, terms FROM cards WHERE row >= ? AND row < ? ORDER BY row"
        return [packing.card_from(*row) for row in self._database.rows(query, first, end)]

    def profiles(self, rows: Sequence[int]) -> list[Profile]:
        stored = ((row, self._database.rows("SELECT fields FROM profiles WHERE row = ?", row)[0][0]) for row in rows)
        return [packing.profile_from(packing.unpacked(f) | {"case": asdict(self._cases[row])}) for row, f in stored]

    def row_of(self, case_id: str) -> int | None:
        return self._cases.row_of(case_id)
