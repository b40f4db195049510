"""A file's format is told by its content: court sites save HTML and RTF as .doc."""

import io
import re
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import anydoc
import chardet

from assistant.documents import limits, markup, pdf, scans
from assistant.documents.limits import Progress
from assistant.domain.errors import InputError

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_IMAGE = re.compile(rb"\xff\xd8\xff|\x89PNG|II\*\x00|MM\x00\*|RIFF....WEBP|BM....\x00\x00|GIF8", re.DOTALL)
_HTML = re.compile(r"<(?:!doctype html|html|body|div|p|br|table|span)[\s/>]", re.IGNORECASE)
_UNSUPPORTED = "不支持这种文件。可以读 Word（.docx、.doc）、PDF、RTF、网页、纯文本和图片（JPEG、PNG、TIFF）。"


@dataclass(frozen=True)
class Document:
    text: str
    scanned: bool = False
    """Some of it was read by OCR, and may be wrong."""


def read_path(path: Path, progress: Progress | None = None) -> Document:
    try:
        with path.open("rb") as file:
            return read_file(file, progress)
    except OSError as error:
        causes: dict[type, str] = {FileNotFoundError: "找不到这个文件。", IsADirectoryError: "这是文件夹，不是文件。"}
        raise InputError(causes.get(type(error), f"无法打开文件（{error.strerror}）。")) from error


def read_file(file: BinaryIO, progress: Progress | None = None) -> Document:
    data = file.read(limits.MAX_BYTES + 1)
    if len(data) > limits.MAX_BYTES:
        raise InputError(limits.TOO_LARGE)
    document = _read(data, progress or (lambda page, pages: None))
    if not limits.within_limit(document.text).strip("\ufeff \t\r\n\u3000\xa0\x00"):
        raise InputError("图片里没有认出文字，请拍得清楚些再试。" if document.scanned else "文件是空的，里面没有文字。")
    return document


def _read(data: bytes, progress: Progress) -> Document:
    if _IMAGE.match(data):
        return Document(scans.read_picture(data, progress), scanned=True)
    if data.startswith(_ZIP):
        _check_archive(data)
    kind = anydoc.format_from_bytes(data)
    if kind == "pdf":
        return Document(*pdf.read(data, progress))
    if kind == "rtf" and not data.rstrip(b"\0\r\n\t ").endswith(b"}"):
        raise InputError(limits.DAMAGED)
    if kind in ("doc", "docx", "rtf", "odt") or (kind is None and data.startswith(_OLE)):
        return Document(markup.word_text(data))
    if kind or data.startswith(_ZIP) or not (encoding := chardet.detect(data)["encoding"]):
        raise InputError(_UNSUPPORTED)
    return Document(unmarked(data.decode(encoding, errors="replace")))


def unmarked(text: str) -> str:
    """A web page's words. Any other text stays as it is."""
    return markup.html_text(text) if text.lstrip("\ufeff \t\r\n")[:1] == "<" and _HTML.search(text) else text


def _check_archive(data: bytes) -> None:
    try:
        members = zipfile.ZipFile(io.BytesIO(data)).infolist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise InputError(limits.DAMAGED) from error
    if sum(member.file_size for member in members) > limits.MAX_UNPACKED:
        raise InputError(limits.UNPACKS_TOO_LARGE)
    if any(member.flag_bits & 1 for member in members):
        raise InputError(limits.ENCRYPTED)
