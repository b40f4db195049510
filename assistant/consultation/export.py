"""Files to keep: an analysis as JSON, and any composed lines as Word."""

import io
import json
import re
from collections.abc import Sequence
from itertools import groupby

import docx
from docx.document import Document
from docx.enum.text import WD_COLOR_INDEX
from docx.oxml.ns import qn
from docx.shared import Cm, Pt, RGBColor
from docx.text.paragraph import Paragraph

from assistant.consultation.analysis_records import analysis_record
from assistant.consultation.figures import FAINT, FIELD, LABEL, OFF, ON
from assistant.consultation.wording import Line, Mark, compose_analysis
from assistant.domain.analysis import Analysis

_STYLES = {Mark.HEADING: "Heading 2", Mark.ITEM: "List Bullet", Mark.FOLD: "List Bullet", Mark.LINK: "List Bullet"}
_INDENTED = (Mark.QUOTE, Mark.FOLDED, Mark.BAR)
_NOT_IN_XML = re.compile("[\x00\x01\x07\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def file_stem(analysis: Analysis) -> str:
    number = analysis.judgment.case_number
    return re.sub(r"[^\w（）-]", "", f"{number.value if number else '裁判文书'}-分析")


def as_json(analysis: Analysis) -> bytes:
    return json.dumps(analysis_record(analysis), ensure_ascii=False, indent=1, default=str).encode()


def as_docx(analysis: Analysis) -> bytes:
    return written("裁判文书分析", compose_analysis(analysis, exported=True))


def written(title: str, lines: Sequence[Line]) -> bytes:
    document = docx.Document()
    document.sections[0].page_width, document.sections[0].page_height = Cm(21), Cm(29.7)
    document.core_properties.author, document.core_properties.comments = "明法", ""
    for name, font in (("Normal", "宋体"), ("Heading 1", "黑体"), ("Heading 2", "黑体")):
        fonts = document.styles[name].element.get_or_add_rPr().get_or_add_rFonts()
        fonts.attrib.pop(qn("w:eastAsiaTheme"), None)
        fonts.set(qn("w:eastAsia"), font)
    document.add_heading(title, 1)
    for mark, run in groupby(lines, lambda line: line.mark):
        if mark is Mark.ROW:
            _tabulate(document, [line.text.split(FIELD) for line in run])
        elif mark is not Mark.TERMINAL:
            for line in run:
                _write(document.add_paragraph(style=_STYLES.get(mark)), line)
    saved = io.BytesIO()
    document.save(saved)
    return saved.getvalue()


def _tabulate(document: Document, rows: Sequence[Sequence[str]]) -> None:
    """A column's width follows its longest cell."""
    table = document.add_table(len(rows), len(rows[0]), "Table Grid")
    lengths = [min(30, max(map(len, column))) + 3 for column in zip(*rows, strict=True)]
    for place, (row, texts) in enumerate(zip(table.rows, rows, strict=True)):
        for cell, text, length in zip(row.cells, texts, lengths, strict=True):
            cell.width = Cm(14.6 * length / sum(lengths))
            _write(cell.paragraphs[0], Line(Mark.TEXT if place else Mark.LEAD, text))
    document.add_paragraph().paragraph_format.space_after = Pt(0)


def _write(paragraph: Paragraph, line: Line) -> None:
    paragraph.paragraph_format.space_after = Pt(3)
    if line.mark in _INDENTED:
        paragraph.paragraph_format.left_indent = Cm(1)
    text = "{}：{}件".format(*line.text.split()) if line.mark is Mark.BAR else line.text.replace(FIELD, " → ")
    shades: list[str] = []
    for piece in filter(None, re.split(f"([{ON}{FAINT}{OFF}]|{LABEL}[^{OFF}]*)", _NOT_IN_XML.sub("", text))):
        if piece in (ON, FAINT, OFF):
            shades = shades[:-1] if piece == OFF else [*shades, piece]
            continue
        run = paragraph.add_run(piece.removeprefix(LABEL))
        run.font.superscript = piece.startswith(LABEL) or None
        run.font.highlight_color = WD_COLOR_INDEX.YELLOW if ON in shades else None
        run.bold = line.mark in (Mark.LEAD, Mark.ALERT, Mark.SOURCE) or None
        if line.mark in (Mark.SMALL, Mark.FOLDED):
            run.font.size, run.font.color.rgb = Pt(9), RGBColor(0x47, 0x55, 0x69)
