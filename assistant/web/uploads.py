"""An uploaded file, which is deleted as soon as it has been read."""

from contextlib import suppress
from pathlib import Path

import gradio as gr

from assistant.documents.files import Document, read_path

KINDS = "Word、PDF、网页、文本或照片，20 MB 以内"


def take(upload: str, progress: gr.Progress) -> Document:
    def report(page: int, pages: int) -> None:
        progress((page - 1, pages), f"正在识别第 {page}/{pages} 页", unit="页")

    try:
        return read_path(Path(upload), report)
    finally:
        discard(upload)


def discard(upload: str) -> None:
    """Gradio has checked that the path is in its upload folder. The folder is named after the file's content."""
    Path(upload).unlink(missing_ok=True)
    with suppress(OSError):
        Path(upload).parent.rmdir()
