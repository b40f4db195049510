"""The text of Word, RTF and HTML files: a line for each paragraph or table row."""

import re
from collections.abc import Iterable, Iterator

import anydoc
import lxml.html
from lxml.etree import ParserError

from assistant.documents import limits
from assistant.domain.errors import InputError

CELL = "｜"
"""Between a row's cells, whose figures would otherwise run together."""
_BLOCKS = ("p", "div", "br", "tr", "li", "h1", "h2", "h3", "h4", "h5", "h6", "section", "article", "pre", "center")


def word_text(data: bytes) -> str:
    try:
        return "\n".join(_lines(anydoc.to_document(data).blocks))
    except anydoc.EncryptedError as error:
        raise InputError(limits.ENCRYPTED) from error
    except anydoc.ResourceLimitError as error:
        raise InputError("文件解压后太大，或者结构过于复杂，无法读取。") from error
    except anydoc.ConvertError as error:
        encrypted = "EncryptedPackage".encode("utf-16-le") in data
        raise InputError(limits.ENCRYPTED if encrypted else limits.DAMAGED) from error


def _lines(blocks: Iterable[anydoc.Block]) -> Iterator[str]:
    for block in blocks:
        if block.table:
            for row in block.table.grid:
                yield CELL.join(
                    filter(None, ("\n".join(_lines(slot.cell.blocks)).strip() for slot in row if slot.cell))
                )
        elif block.list:
            # Word numbers the items of an order itself, so the numbers are not in their text.
            for number, item in enumerate(block.list.items, block.list.start):
                label = item.marker_label or ("" if block.list.marker == "bullet" else f"{number}、")
                yield label + "\n".join(_lines(item.blocks))
        elif block.blocks:
            yield from _lines(block.blocks)
        else:
            yield block.text or _inline(block.content or ())


def _inline(content: Iterable[anydoc.Inline]) -> str:
    return "".join("\n" if part.kind == "line_break" else part.text or _inline(part.content or ()) for part in content)


def html_text(html: str) -> str:
    try:
        page = lxml.html.document_fromstring(html.encode(), lxml.html.HTMLParser(encoding="utf-8", huge_tree=True))
    except ParserError:
        return ""
    for hidden in page.xpath("//script|//style|//title|//noscript|//nav|//template|//xml"):
        hidden.drop_tree()
    for element in page.iter(*_BLOCKS):
        element.text, element.tail = f"\n{element.text or ''}", f"\n{element.tail or ''}"
    for cell in page.xpath("//td[following-sibling::*[1]]|//th[following-sibling::*[1]]"):
        cell.tail = CELL
    return "\n".join(line.strip() for line in re.split("[\r\n]+", page.text_content()) if line.strip(f"{CELL} \t\xa0"))
