"""Brings documents into a collection, and takes them out again."""

import json
import logging
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from assistant.documents.files import Document
from assistant.domain.cases import Authority
from assistant.domain.collections import Failure, Original, Tally
from assistant.domain.errors import InputError
from assistant.library.collections.shelf import Allowance, Shelf, collection_name
from assistant.library.collections.store import Arrival, Collection
from assistant.research.cards import card_of
from assistant.research.profiles import profile_of
from assistant.research.sources import Item, Walker, files_under

log = logging.getLogger(__name__)
COMMIT_EVERY = 0.5
"""Seconds."""
_FULL = f"每位访客最多导入 {Allowance.cases} 份、{Allowance.characters // 10_000} 万字，从这里起没有导入。"


def import_paths(shelf: Shelf, name: str, paths: Sequence[Path], *, ocr: bool = False) -> Iterator[Tally]:
    return import_files(shelf, name, files_under(paths), ocr=ocr)


def import_files(shelf: Shelf, name: str, files: Sequence[tuple[Path, str]], *, ocr: bool = False) -> Iterator[Tally]:
    """Yields after each commit, so whatever a tally counts as added is stored and can be searched."""
    new, collection = collection_name(name) not in shelf.names(), shelf.create(name)
    walker = Walker(ocr, shelf.allowance.unpacked) if shelf.allowance else Walker(ocr)
    importer = _Importer(collection, Tally(files=len(files)), _room(shelf))
    items = ((done, item) for done, (path, shown) in enumerate(files) for item in walker.items(path, shown))
    for importer.tally.files_done, item in items:
        if not importer.take(item):
            break
        if importer.due:
            yield importer.commit()
    tally = replace(importer.commit(), files_done=len(files))
    if new and not len(collection):
        shelf.remove(name)
    yield tally


def import_originals(shelf: Shelf, name: str, originals: Iterable[Original]) -> Tally:
    importer = _Importer(shelf.create(name), Tally(), _room(shelf))
    for original in originals:
        if not importer.take(Item(original.file, original.line, None, partial(replace, original))):
            break
        if importer.due:
            importer.commit()
    return importer.commit()


class _Importer:
    def __init__(self, collection: Collection, tally: Tally, room: Allowance | None) -> None:
        self._collection, self.tally, self._room = collection, tally, room
        self._seen, self._committed = collection.digests(), time.monotonic()
        self._waiting: list[Arrival] = []

    @property
    def due(self) -> bool:
        return time.monotonic() - self._committed >= COMMIT_EVERY

    def take(self, item: Item | Failure) -> bool:
        """False once there is no room for more."""
        if isinstance(item, Failure):
            self.tally.failures.append(item)
        elif item.digest in self._seen:
            self.tally.skipped += 1
        else:
            self._read(item)
        room, tally = self._room, self.tally
        if room and (room.cases < 0 or room.characters < 0 or len(tally.failures) > Allowance.cases):
            tally.failures.append(Failure(item.file, _FULL, item.line))
            return False
        return True

    def _read(self, item: Item) -> None:
        try:
            original = item.read()
            if room := self._room:
                self._room = room = replace(room, cases=room.cases - 1, characters=room.characters - len(original.text))
                if room.cases < 0 or room.characters < 0:
                    return
            self._waiting.append(arrival_of(original, item.digest))
        except InputError as error:
            self.tally.failures.append(Failure(item.file, str(error), item.line))
        except Exception as error:  # One odd document among thousands must not bar the way to the rest.
            self.tally.failures.append(Failure(item.file, f"读这份文书时出错（{type(error).__name__}）。", item.line))

    def commit(self) -> Tally:
        for arrival, added in zip(self._waiting, self._collection.add(self._waiting), strict=True):
            self.tally.added += added
            self.tally.skipped += not added
            self.tally.leads += added and arrival.profile.case.authority is Authority.LEAD
        self._waiting, self._committed = [], time.monotonic()
        return self.tally


def _room(shelf: Shelf) -> Allowance | None:
    if not (allowance := shelf.allowance):
        return None
    lengths = [len(original.text) for collection in shelf.readable() for original in collection.originals()]
    return replace(allowance, cases=allowance.cases - len(lengths), characters=allowance.characters - sum(lengths))


def arrival_of(original: Original, digest: bytes | None = None, *, lenient: bool = False) -> Arrival:
    profile = profile_of(original, lenient=lenient)
    return Arrival(original, profile, card_of(profile), digest)


def keep_document(collection: Collection, file: str, document: Document) -> bool:
    """Whether it was new. Raises InputError for what is no case."""
    return collection.add([arrival_of(Original(file, document.text))])[0]


def renewed(collection: Collection) -> Collection:
    """Re-reads whatever another version read. The originals and their ids do not change."""
    announced = False
    while outdated := collection.outdated():
        if not announced:
            log.info("正在按新版本重新读取一个案例集的 %s 份文书，只需这一次。", f"{len(collection):,}")
            announced = True
        profiles = ((row, case_id, profile_of(original, lenient=True)) for row, case_id, original in outdated)
        collection.renew([(row, replace(p, case=replace(p.case, id=key)), card_of(p)) for row, key, p in profiles])
    return collection


def exported(originals: Iterable[Original]) -> Iterator[bytes]:
    """JSON Lines, which import as they were."""
    for original in originals:
        record = {"file": original.file, "line": original.line, **original.given, "text": original.text}
        yield f"{json.dumps(record, ensure_ascii=False)}\n".encode()
