"""An uploaded file is read by one event, and is deleted when that event has read it or been refused."""

import re
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import gradio as gr
from gradio.utils import get_upload_folder

from assistant.documents import scans
from assistant.documents.files import Document, read_path
from assistant.domain.errors import InputError

KINDS = f"Word、PDF、文本{'、照片' * scans.available()}"
ABANDONED = 900
"""Seconds after which an upload that no event has read is deleted."""
VISITOR_S_SCANS = 5
"""Pages. Each holds the heavy lane for ten seconds."""
_GONE = "没有收到文件，请再传一次。"


@contextmanager
def claimed(inputs: list[Any]) -> Iterator[None]:
    """Moves each file among the inputs to a path that only this event knows.

    Gradio names an upload by its content, so two people's equal files share a path. It would also fetch a URL that
    is given in place of one.
    """
    root, moved = Path(get_upload_folder()), dict[Path, Path]()
    with ExitStack() as cleaning:
        for file in files_among(inputs):
            if (sent := Path(str(file["path"]))) not in moved:
                if not (
                    sent.parent.parent == root and re.fullmatch("[0-9a-f]{64}", sent.parent.name) and sent.is_file()
                ):
                    raise InputError(_GONE)
                own = cleaning.enter_context(tempfile.TemporaryDirectory(dir=root, ignore_cleanup_errors=True))
                moved[sent] = sent.rename(Path(own, sent.name))
            file |= {"path": str(moved[sent]), "url": None}
        yield


def files_among(value: object) -> Iterator[dict[str, Any]]:
    if isinstance(value, dict) and "path" in value:
        yield value
    for item in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from files_among(item)


def clear_abandoned() -> None:
    for path in Path(get_upload_folder()).iterdir():
        with suppress(FileNotFoundError):
            if time.time() - path.stat().st_mtime > ABANDONED:
                shutil.rmtree(path) if path.is_dir() else path.unlink()


def take(upload: str, progress: gr.Progress, *, owner: bool) -> Document:
    def report(page: int, pages: int) -> None:
        if pages > VISITOR_S_SCANS and not owner:
            raise InputError(f"扫描件一次最多识别 {VISITOR_S_SCANS} 页。请改用 Word、带文字的 PDF，或者粘贴文字。")
        progress((page - 1, pages), f"正在识别第 {page}/{pages} 页", unit="页")

    return read_path(Path(upload), report)
