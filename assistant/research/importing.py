"""Brings documents into a collection, and takes them out again."""

import json
import logging
import time
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path

from assistant.documents.files import Document
from assistant.domain.cases import Authority
from assistant.domain.collections import Failure, Original, Tally
from assistant.domain.errors import InputError
from assistant.library.collections.shelf import Allowance, Shelf, collection_name
from assistant.library.collections.store import Arrival, Collection
from assistant.research.bundles import unbundled
from assistant.research.cards import card_of
from assistant.research.profiles import profile_of
from assistant.research.sources import Item, Walker, files_under
from assistant.research.workers import cores, mapped

log = logging.getLogger(__name__)
COMMIT_EVERY = 0.5
"""Seconds."""
_FULL = f"每位访客最多导入 {Allowance.cases} 份、{Allowance.characters // 10_000} 万字，从这里起没有导入。"


def import_paths(shelf: Shelf, name: str, paths: Sequence[Path], *, ocr: bool = False) -> Iterator[Tally]:
    """On every core, except with OCR, whose model is too large to load several times."""
    return import_files(shelf, name, files_under(paths), ocr=ocr, workers=1 if ocr else cores())


def import_files(
    shelf: Shelf, name: str, files: Sequence[tuple[Path | bytes, str]], *, ocr: bool = False, workers: int = 1
) -> Iterator[Tally]:
    """Yields after each commit, so whatever a tally counts as added is stored and can be searched."""
    walker, tally = Walker(ocr, shelf.allowance.unpacked) if shelf.allowance else Walker(ocr), Tally(files=len(files))

    def items() -> Iterator[Item | Failure]:
        for source, shown in files:
            yield from walker.items(source, shown)
            tally.files_done += 1

    return _import(shelf, name, items(), tally, workers)


def import_originals(shelf: Shelf, name: str, originals: Iterable[Original]) -> Tally:
    items = (Item(original.file, original.line, None, partial(replace, original)) for original in originals)
    *_, tally = _import(shelf, name, items, Tally(), workers=1)
    return tally


def _import(shelf: Shelf, name: str, items: Iterable[Item | Failure], tally: Tally, workers: int) -> Iterator[Tally]:
    new, collection = collection_name(name) not in shelf.names(), shelf.create(name)
    waiting: list[Arrival] = []
    seen, committed = collection.digests(), time.monotonic()

    def unseen() -> Iterator[Item | Failure]:
        for item in items:
            if isinstance(item, Item) and item.digest in seen:
                tally.skipped += 1
            else:
                yield item

    def commit() -> Tally:
        for arrival, added in zip(waiting, collection.add(waiting), strict=True):
            tally.added += added
            tally.skipped += not added
            tally.leads += added and arrival.profile.case.authority is Authority.LEAD
        waiting.clear()
        return tally

    try:
        for outcome in _allowed(shelf, chain.from_iterable(mapped(_read, unseen(), workers))):
            tally.failures.append(outcome) if isinstance(outcome, Failure) else waiting.append(outcome)
            if time.monotonic() - committed >= COMMIT_EVERY:
                yield commit()
                committed = time.monotonic()
    except BrokenExecutor as error:
        raise InputError(
            f"读文书的进程意外退出了，可能是内存不足。已导入 {commit().added} 份，再运行一次会接着导入。"
        ) from error
    commit()
    if new and not len(collection):
        shelf.remove(name)
    yield tally


def _read(item: Item | Failure) -> list[Arrival | Failure]:
    """Only the last of a file's judgments marks the file as seen, and only if none failed."""
    if isinstance(item, Failure):
        return [item]
    try:
        original = item.read()
        parts = [(original.line, original.text)] if original.line else unbundled(original.text)
        outcomes: list[Arrival | Failure] = []
        for line, text in parts:
            try:
                outcomes.append(arrival_of(replace(original, text=text, line=line)))
            except InputError as error:
                outcomes.append(Failure(item.file, str(error), item.line or line))
    except InputError as error:
        return [Failure(item.file, str(error), item.line)]
    except Exception as error:  # One odd document among thousands must not bar the way to the rest.
        return [Failure(item.file, f"读这份文书时出错（{type(error).__name__}）。", item.line)]
    if isinstance(last := outcomes[-1], Arrival) and not any(isinstance(one, Failure) for one in outcomes):
        outcomes[-1] = replace(last, digest=item.digest)
    return outcomes


def _allowed(shelf: Shelf, outcomes: Iterable[Arrival | Failure]) -> Iterator[Arrival | Failure]:
    """Ends where a visitor's allowance does. A failure counts against it too, since it costs as much to read."""
    if not (allowance := shelf.allowance):
        yield from outcomes
        return
    lengths = [len(original.text) for collection in shelf.readable() for original in collection.originals()]
    for outcome in outcomes:
        source = outcome if isinstance(outcome, Failure) else outcome.original
        lengths.append(len(source.text) if isinstance(source, Original) else 0)
        if len(lengths) > allowance.cases or sum(lengths) > allowance.characters:
            yield Failure(source.file, f"{source.cause if isinstance(source, Failure) else ''}{_FULL}", source.line)
            return
        yield outcome


def arrival_of(original: Original, *, lenient: bool = False) -> Arrival:
    profile = profile_of(original, lenient=lenient)
    return Arrival(original, profile, card_of(profile))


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
