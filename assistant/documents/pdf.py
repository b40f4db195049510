"""The text of a PDF, without its running heads. A page that is only a picture goes to OCR."""

import threading
from collections import Counter

import pypdfium2 as pdfium
from PIL.Image import Image

from assistant.documents import limits, scans
from assistant.documents.limits import Progress
from assistant.domain.errors import InputError

_PDFIUM = threading.Lock()
"""PDFium is not thread-safe, and the page's handlers run in threads."""
_LEAST_TEXT = 40
"""A scanner's watermark or a page number does not make a page a text page."""


def read(data: bytes, progress: Progress) -> tuple[str, bool]:
    """The text, and whether any of it was scanned."""
    try:
        with _PDFIUM, pdfium.PdfDocument(data) as document:
            pages, pictured = _text_layer(document)
        scans.check(len(pictured))
        for done, number in enumerate(pictured, 1):
            progress(done, len(pictured))
            pages[number] = scans.recognise(_rendered(data, number))
    except pdfium.PdfiumError as error:
        encrypted = error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY)
        raise InputError(limits.ENCRYPTED if encrypted else limits.DAMAGED) from error
    return _without_running_heads(pages), bool(pictured)


def _text_layer(document: pdfium.PdfDocument) -> tuple[list[str], list[int]]:
    if len(document) > limits.MAX_PAGES:
        raise InputError(f"PDF 超过了 {limits.MAX_PAGES:,} 页的上限。")
    pages, pictured, length = [], [], 0
    for number, page in enumerate(document):
        pages.append(page.get_textpage().get_text_bounded())
        if (length := length + len(pages[-1])) > limits.MAX_CHARACTERS:
            limits.within_limit("".join(pages))
        if len("".join(pages[-1].split())) < _LEAST_TEXT and _is_a_picture(page):
            pictured.append(number)
        page.close()
    return pages, pictured


def _is_a_picture(page: pdfium.PdfPage) -> bool:
    """A seal or a logo is a picture too, but a small one."""
    bounds = (image.get_bounds() for image in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE]))
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in bounds)
    return bool(area > page.get_width() * page.get_height() / 5)


def _rendered(data: bytes, number: int) -> Image:
    with _PDFIUM, pdfium.PdfDocument(data) as document:
        page = document[number]
        image: Image = page.render(scale=scans.LONG_SIDE / max(page.get_size())).to_pil().copy()
        return image


def _without_running_heads(pages: list[str]) -> str:
    """A line that nearly every page has is kept once: it may be the case number."""
    lines = [[line.strip() for line in page.splitlines()] for page in pages]
    counts = Counter(line for page in lines for line in set(page))
    running = {line for line, count in counts.items() if count >= max(3, 0.8 * len(pages)) and len(line) > 3}
    edges = [{*page[:8], *page[-8:]} & running if number else set() for number, page in enumerate(lines)]
    first = {line for line in running if lines and line in lines[0][-2:]}
    return "\n".join(line for page, edge in zip(lines, edges, strict=True) for line in page if line not in edge | first)
