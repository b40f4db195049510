"""One collection in SQLite. A case and its index entry are committed together, so a killed import loses neither."""

import secrets
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from typing import Any

from assistant.domain.collections import Card, Original, Profile
from assistant.domain.errors import InputError
from assistant.library.collections import packing
from assistant.library.collections.packing import READING, packed, unpacked

FORMAT = 1
"""Of `about` and `originals`, which are the user's. The other tables are derived."""
_SCHEMA = (
    "CREATE TABLE about (name TEXT, token TEXT)",
    "CREATE TABLE originals (row INTEGER PRIMARY KEY, id TEXT UNIQUE, file TEXT, line INTEGER, content BLOB)",
    "CREATE TABLE seen (digest BLOB PRIMARY KEY) WITHOUT ROWID",
    packing.CARDS,
    packing.PROFILES,
    "CREATE INDEX by_reading ON cards (reading)",
    f"PRAGMA user_version = {FORMAT}",
)
_PAGE = 200


@dataclass(frozen=True)
class Arrival:
    original: Original
    profile: Profile
    card: Card
    digest: bytes | None = None
    """Of the bytes that it came from, by which a resumed import passes over it unread."""


class Collection:
    """It connects for each operation, so threads and processes can share it and none holds its file open."""

    def __init__(self, uri: str, name: str, *, create: bool = False) -> None:
        self._uri, self.name = uri, name
        with self._connected() as database:
            if create and not _format(database):
                database.execute("PRAGMA journal_mode = WAL")
                database.execute("BEGIN IMMEDIATE")
                if not _format(database):
                    for statement in _SCHEMA:
                        database.execute(statement)
                    database.execute("INSERT INTO about VALUES (?, ?)", (name, secrets.token_hex(8)))
            if _format(database) > FORMAT:
                raise InputError(f"案例集“{name}”是更新版本的明法保存的，请升级后再用。它没有被改动。")
            self.name, self.token = database.execute("SELECT name, token FROM about").fetchone()

    def __len__(self) -> int:
        return int(self._rows("SELECT coalesce(max(row) + 1, 0) FROM originals")[0][0])

    def digests(self) -> set[bytes]:
        return {digest for (digest,) in self._rows("SELECT digest FROM seen")}

    def add(self, arrivals: Iterable[Arrival]) -> list[bool]:
        """For each, whether it was new."""
        added = []
        with self._connected() as database:
            database.execute("BEGIN IMMEDIATE")
            for arrival in arrivals:
                original = arrival.original
                content = packed({"text": original.text, "given": original.given})
                rows = database.execute(
                    "INSERT OR IGNORE INTO originals SELECT coalesce(max(row) + 1, 0), ?, ?, ?, ? FROM originals",
                    (arrival.profile.case.id, original.file, original.line, content),
                )
                added.append(bool(rows.rowcount))
                if rows.rowcount:
                    _derive(database, rows.lastrowid or 0, arrival.profile, arrival.card)
                if arrival.digest:
                    database.execute("INSERT OR IGNORE INTO seen VALUES (?)", (arrival.digest,))
        return added

    def originals(self) -> Iterator[Original]:
        for first in range(0, len(self), _PAGE):
            query = "SELECT file, line, content FROM originals WHERE row >= ? AND row < ? ORDER BY row"
            yield from (_original(*row) for row in self._rows(query, first, first + _PAGE))

    def original(self, case_id: str) -> Original | None:
        rows = self._rows("SELECT file, line, content FROM originals WHERE id = ?", case_id)
        return _original(*rows[0]) if rows else None

    def outdated(self) -> list[tuple[int, str, Original]]:
        """Some of the cases that another version read, each with its row and its id."""
        query = """SELECT row, id, file, line, content FROM originals
            WHERE row IN (SELECT row FROM cards WHERE reading < ?1 OR reading > ?1 LIMIT ?2)"""
        return [(row, case_id, _original(*rest)) for row, case_id, *rest in self._rows(query, READING, _PAGE)]

    def renew(self, readings: Iterable[tuple[int, Profile, Card]]) -> None:
        with self._connected() as database:
            database.execute("BEGIN IMMEDIATE")
            for reading in readings:
                _derive(database, *reading)

    def cards(self, first: int, end: int) -> list[Card]:
        rows = self._rows("SELECT facets, terms FROM cards WHERE row >= ? AND row < ? ORDER BY row", first, end)
        return [packing.card_from(*row) for row in rows]

    def profiles(self, rows: Sequence[int]) -> list[Profile]:
        with self._connected() as database:
            stored = [database.execute("SELECT fields FROM profiles WHERE row = ?", (row,)).fetchone() for row in rows]
        if not all(stored):
            raise InputError(f"案例集“{self.name}”刚被改动，请再试一次。")
        profiles = (packing.profile_from(unpacked(fields)) for (fields,) in stored)
        return [replace(profile, case=replace(profile.case, collection=self.name)) for profile in profiles]

    def row_of(self, case_id: str) -> int | None:
        return next((row for (row,) in self._rows("SELECT row FROM originals WHERE id = ?", case_id)), None)

    def _rows(self, query: str, *values: Any) -> list[Any]:
        with self._connected() as database:
            return database.execute(query, values).fetchall()

    @contextmanager
    def _connected(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self._uri, uri=True, timeout=60, isolation_level=None)) as database, database:
                yield database
        except sqlite3.DatabaseError as error:
            causes = {
                "SQLITE_FULL": "磁盘已满",
                "SQLITE_BUSY": "另一个进程正在写入",
                "SQLITE_CANTOPEN": "文件打不开或已删除",
            }
            deleted = "no such table" in str(error) and "memdb" in self._uri
            cause = "已删除" if deleted else causes.get(getattr(error, "sqlite_errorname", ""), "文件已损坏或不能写入")
            raise InputError(f"无法使用案例集“{self.name}”：{cause}。已保存的内容没有被改动。") from error


def _format(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def _derive(database: sqlite3.Connection, row: int, profile: Profile, card: Card) -> None:
    database.execute("REPLACE INTO cards VALUES (?, ?, ?, ?)", packing.card_row(row, card))
    database.execute("REPLACE INTO profiles VALUES (?, ?)", (row, packed(packing.profile_fields(profile))))


def _original(file: str, line: int | None, content: bytes) -> Original:
    return Original(file, line=line, **unpacked(content))
