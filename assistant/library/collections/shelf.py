"""Whose collections these are: the owner's, in a folder, or one visitor's, in memory."""

import hashlib
import re
import secrets
import shutil
import sqlite3
import unicodedata
from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path

from assistant.domain.cases import Case
from assistant.domain.collections import Holding
from assistant.domain.errors import InputError
from assistant.library.collections.store import Collection

MAX_NAME = 40
_FILE = "cases.sqlite"


@dataclass(frozen=True)
class Allowance:
    """What a visitor may hold of a server that others share."""

    collections: int = 5
    cases: int = 500
    characters: int = 5_000_000
    unpacked: int = 100 * 2**20


def collection_name(typed: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if not 0 < len(name) <= MAX_NAME or not name.isprintable():
        raise InputError(f"请给案例集起一个 1 至 {MAX_NAME} 字的名字。")
    return name


class Shelf(ABC):
    allowance: Allowance | None = None

    @abstractmethod
    def names(self) -> list[str]: ...

    @abstractmethod
    def create(self, typed: str) -> Collection:
        """Opens it if it exists."""

    @abstractmethod
    def _open(self, name: str) -> Collection: ...

    @abstractmethod
    def _delete(self, name: str) -> None: ...

    def open(self, typed: str) -> Collection:
        return self._open(self.existing(typed))

    def remove(self, typed: str) -> None:
        self._delete(self.existing(typed))

    def holdings(self) -> list[Holding]:
        found = []
        for name in self.names():
            try:
                found.append(Holding(name, len(self._open(name))))
            except InputError as error:
                found.append(Holding(name, 0, str(error)))
        return found

    def readable(self) -> list[Collection]:
        """One damaged collection must not stop a search of the others."""
        return [self._open(holding.name) for holding in self.holdings() if holding.cases]

    def find(self, case_id: str) -> Case | None:
        rows = ((collection, collection.row_of(case_id)) for collection in self.readable())
        return next((collection.profiles([row])[0].case for collection, row in rows if row is not None), None)

    def existing(self, typed: str) -> str:
        if (name := collection_name(typed)) not in (names := self.names()):
            raise InputError(f"没有名为“{name}”的案例集。" + (f"现有：{'、'.join(names)}。" if names else "请先导入。"))
        return name


class FolderShelf(Shelf):
    def __init__(self, home: Path) -> None:
        self._root = home / "collections"
        self._opened: dict[str, Collection] = {}

    def folder(self, typed: str) -> Path:
        """Any name is safe here, and two that differ only in case stay apart on every file system."""
        name = collection_name(typed)
        return self._root / f"{re.sub(r'[^0-9A-Za-z一-鿿]', '_', name)}-{hashlib.sha256(name.encode()).hexdigest()[:8]}"

    def names(self) -> list[str]:
        names = sorted(path.read_text("utf-8", "replace") for path in self._root.glob("*/name.txt"))
        self._opened = {name: opened for name, opened in self._opened.items() if name in names}
        return names

    def create(self, typed: str) -> Collection:
        name, folder = collection_name(typed), self.folder(typed)
        try:
            self._root.mkdir(0o700, parents=True, exist_ok=True)
            folder.mkdir(exist_ok=True)
            Collection((folder / _FILE).resolve().as_uri(), name, create=True)
            # Written last, so that a collection is listed only once it can be opened.
            part = folder / f"{secrets.token_hex(4)}.part"
            part.write_text(name, "utf-8")
            part.replace(folder / "name.txt")
        except OSError as error:
            raise InputError(f"无法在 {self._root} 保存案例集（{error.strerror}）。") from error
        return self._open(name)

    def _open(self, name: str) -> Collection:
        """The same object for as long as it is the same collection: its search index hangs on it."""
        found = Collection(f"{(self.folder(name) / _FILE).resolve().as_uri()}?mode=rw", name)
        if (known := self._opened.get(name)) is not None and known.token == found.token:
            return known
        self._opened[name] = found
        return found

    def _delete(self, name: str) -> None:
        try:
            shutil.rmtree(self.folder(name))
        except OSError as error:
            raise InputError(f"无法删除案例集“{name}”（{error.strerror}）。") from error


class MemoryShelf(Shelf):
    """Nothing of it reaches the disk, and it is gone once it is cleared or no longer referred to."""

    allowance: Allowance = Allowance()

    def __init__(self) -> None:
        self._held: dict[str, tuple[Collection, sqlite3.Connection]] = {}

    def names(self) -> list[str]:
        return sorted(self._held)

    def create(self, typed: str) -> Collection:
        if (name := collection_name(typed)) not in self._held:
            if len(self._held) >= self.allowance.collections:
                raise InputError(f"在公开的网页上，每位访客最多建 {self.allowance.collections} 个案例集。")
            uri = f"file:/{secrets.token_hex(16)}?vfs=memdb"
            keeper = sqlite3.connect(uri, uri=True, check_same_thread=False)  # The database lasts while this is open.
            self._held[name] = Collection(uri, name, create=True), keeper
        return self._open(name)

    def clear(self) -> None:
        for name in self.names():
            self._delete(name)

    def _open(self, name: str) -> Collection:
        return self._held[name][0]

    def _delete(self, name: str) -> None:
        self._held.pop(name)[1].close()
