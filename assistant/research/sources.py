"""Walks what the user points at, through folders and archives, down to single documents and rows."""

import hashlib
import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from assistant.documents import limits
from assistant.documents.files import read_file
from assistant.domain.collections import Failure, Original
from assistant.domain.errors import InputError
from assistant.research import rows, tables

DEEPEST = 2
"""An archive of archives is opened, and one inside those is not."""
_CLUTTER = re.compile(
    r"(?:^|/)(?:\.(?!\.?/)|~\$|__MACOSX/|thumbs\.db$|desktop\.ini$)|[._]files/.*\.(?!html?$)\w+$", re.I
)
"""What systems, Word and browsers leave beside a file."""
_CONVERT = {
    **dict.fromkeys((".xls", ".et", ".ods"), "请用 Excel 或 WPS 另存为 .xlsx 后再导入。"),
    **dict.fromkeys((".rar", ".7z", ".gz", ".tar", ".tgz"), "只能读 zip 压缩包，请先解压，再导入文件夹。"),
}


@dataclass(frozen=True)
class Item:
    file: str
    line: int | None
    digest: bytes | None
    read: Callable[[], Original]
    """Deferred, because a resumed import knows most items by their digest."""


def files_under(paths: Sequence[Path]) -> list[tuple[Path, str]]:
    """Each with the name that it will be known by."""
    found = []
    for path in paths:
        inside = sorted(p for p in path.rglob("*") if not p.is_dir()) if path.is_dir() else None
        found += [path] if inside is None else [p for p in inside if not _is_clutter(p.relative_to(path).as_posix())]
    # A folder unpacked from a Windows archive may keep its GBK names.
    parts = ([_name(part.encode(errors="surrogateescape")) for part in path.absolute().parts] for path in found)
    return [(path, str(Path(*names))) for path, names in zip(found, parts, strict=True)]


@dataclass
class Walker:
    ocr: bool = False
    room: float = float("inf")
    """The bytes that archives may still unpack to."""

    def items(self, source: Path | bytes, name: str) -> Iterator[Item | Failure]:
        if isinstance(source, bytes):
            yield from self._guarded(lambda: io.BytesIO(source), name, 0)
        elif source.is_file():
            yield from self._guarded(lambda: source.open("rb"), name, 0)
        else:
            yield Failure(name, "找不到这个文件。")

    def _guarded(self, opened: Callable[[], IO[bytes]], name: str, depth: int) -> Iterator[Item | Failure]:
        try:
            with opened() as file:
                yield from self._items(file, name, depth)
        except InputError as error:
            yield Failure(name, str(error))
        except (zipfile.BadZipFile, zlib.error, EOFError):
            yield Failure(name, limits.DAMAGED)
        except NotImplementedError:
            yield Failure(name, "不支持这种压缩方式，请先解压，再导入文件夹。")
        except OSError as error:
            yield Failure(name, f"无法读取（{error.strerror}）。")

    def _items(self, file: IO[bytes], name: str, depth: int) -> Iterator[Item | Failure]:
        suffix = PurePosixPath(name).suffix.lower()
        if suffix in _CONVERT:
            raise InputError(_CONVERT[suffix])
        if suffix == ".zip":
            yield from self._members(file, name, depth)
        elif reader := tables.READERS.get(suffix):
            if reader is tables.excel_rows and zipfile.is_zipfile(file):
                self._unpacking(zipfile.ZipFile(file))
            file.seek(0)
            yield from self._rows(reader(file), name)
        else:
            data = file.read(limits.MAX_BYTES + 1)
            yield Item(name, None, _digest(data), partial(self._document, data, name))

    def _members(self, file: IO[bytes], name: str, depth: int) -> Iterator[Item | Failure]:
        if depth >= DEEPEST:
            raise InputError("压缩包套得太深，请先解压。")
        archive = self._unpacking(zipfile.ZipFile(file))
        for member in archive.infolist():
            # Without the flag, zipfile has read the name as code page 437, which gives its bytes back.
            inner = member.orig_filename if member.flag_bits & 0x800 else _name(member.orig_filename.encode("cp437"))
            inner = inner.replace("\\", "/")
            if inner.endswith("/") or _is_clutter(inner):
                continue
            if member.flag_bits & 1:
                yield Failure(f"{name}/{inner}", "压缩包已加密，请先用密码解压，再导入文件夹。")
            else:
                yield from self._guarded(partial(archive.open, member), f"{name}/{inner}", depth + 1)

    def _unpacking(self, archive: zipfile.ZipFile) -> zipfile.ZipFile:
        if (size := sum(member.file_size for member in archive.infolist())) > self.room:
            raise InputError(limits.UNPACKS_TOO_LARGE)
        self.room -= size
        return archive

    def _rows(self, found: tables.Rows, name: str) -> Iterator[Item | Failure]:
        line = None
        for line, record in found:
            if isinstance(record, InputError):
                yield Failure(name, str(record), line)
            else:
                digest = _digest(repr(record).encode(errors="replace"))
                yield Item(name, line, digest, partial(rows.original, record, name, line))
        if line is None:
            raise InputError("文件里没有案例。")

    def _document(self, data: bytes, name: str) -> Original:
        document = read_file(io.BytesIO(data), None if self.ocr else _refuse_scans)
        return Original(name, document.text, {"scanned": "是"} if document.scanned else {})


def _refuse_scans(page: int, pages: int) -> None:
    raise InputError("这是扫描件或图片，识别一页约需 10 秒。要导入，请选上“识别扫描件”（--ocr）再导入一次。")


def _is_clutter(name: str) -> bool:
    return bool(_CLUTTER.search(name))


def _name(written: bytes) -> str:
    """Chinese Windows writes a name in GBK, and macOS in UTF-8. Neither says which."""
    with suppress(UnicodeDecodeError):
        return written.decode()
    return written.decode("gb18030", "replace")


def _digest(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()[:16]
