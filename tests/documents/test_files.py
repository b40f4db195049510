"""Each way of saving one judgment reads as the clean text does."""

import io
import zipfile
from html import escape
from pathlib import Path

import docx
import pytest
from PIL import Image

from assistant.documents import limits, scans
from assistant.documents.files import read_file, read_path
from assistant.domain.errors import InputError
from assistant.judgment.structure import read_judgment

SAVED = Path(__file__).parent / "samples"


def read(data, progress=None):
    return read_file(io.BytesIO(data), progress)


def as_docx(text):
    document, saved = docx.Document(), io.BytesIO()
    for line in text.splitlines():
        document.add_paragraph(line)
    document.save(saved)
    return saved.getvalue()


def as_html(text):
    body = "".join(f"<div>&nbsp;<span>{escape(line[:5])}</span>{escape(line[5:])}</div>" for line in text.splitlines())
    return f'<html><head><meta charset="gb2312"><title>文书</title><script>var a="判决如下"</script></head><body>{body}</body></html>'


def as_rtf(text):
    lines = ("".join(f"\\'{byte:02x}" for byte in line.encode("gbk")) for line in text.splitlines())
    return (r"{\rtf1\ansi\ansicpg936{\fonttbl{\f0\fcharset134 SimSun;}}\f0 " + "\\par\n".join(lines) + "}").encode()


@pytest.fixture(scope="module")
def theft(sample):
    return sample("theft")


@pytest.fixture(scope="module")
def printed(browser, theft):
    page = browser.new_page(viewport={"width": 800, "height": 500})
    page.set_content(f'<body style="font: 22px/1.7 serif">{as_html(theft)}')
    footer = '<div style="font-size:10px;margin:auto">- <span class="pageNumber"></span> -</div>'
    header = '<div style="font-size:10px;margin:auto">示例裁判文书网</div>'
    margin = dict.fromkeys(("top", "bottom", "left", "right"), "3cm")
    pdf = page.pdf(
        format="A5", display_header_footer=True, header_template=header, footer_template=footer, margin=margin
    )
    return pdf, page.screenshot(type="jpeg")


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("gb18030"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-16-le"),
        lambda text: as_html(text).encode("gb18030"),
        lambda text: as_html(text).encode(),
        lambda text: (SAVED / "theft.doc").read_bytes(),
        as_docx,
        as_rtf,
    ],
)
def test_formats(theft, save):
    assert read_judgment(read(save(theft)).text) == read_judgment(theft)


def test_a_pdf_loses_its_running_heads_and_page_numbers(theft, printed):
    assert read_judgment(read(printed[0]).text).text.removeprefix("示例裁判文书网\n") == read_judgment(theft).text


def test_a_rare_character_survives_gb18030(theft):
    assert "马𠮷" in read(theft.replace("马某", "马𠮷").encode("gb18030")).text


def test_a_tables_figures_stay_apart():
    document, saved = docx.Document(), io.BytesIO()
    for cell, text in zip(document.add_table(1, 3).rows[0].cells, ("医疗费", "100", "200"), strict=True):
        cell.text = text
    document.save(saved)
    assert read(saved.getvalue()).text.strip() == "医疗费｜100｜200"


def test_a_photo_and_a_scanned_pdf_are_read_with_progress(printed):
    scan, pages = io.BytesIO(), []
    Image.open(io.BytesIO(printed[1])).crop((0, 0, 800, 170)).save(scan, "PDF")
    for data in (printed[1], scan.getvalue()):
        document = read(data, lambda *page: pages.append(page))
        assert document.scanned and "0199刑初88号" in document.text
    assert pages == [(1, 1), (1, 1)]


def test_without_the_extra_a_scan_names_it(printed, monkeypatch):
    monkeypatch.setattr(scans, "find_spec", lambda name: None)
    with pytest.raises(InputError, match=r"\[ocr\]"):
        read(printed[1])


def zipped(name, size):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(name, b" " * size)
    return saved.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda text, pdf: b"", "空的"),
        (lambda text, pdf: " \r\n".encode("utf-16"), "空的"),
        (lambda text, pdf: as_docx(""), "空的"),
        (lambda text, pdf: as_docx(text)[:9000], "不完整"),
        (lambda text, pdf: (SAVED / "theft.doc").read_bytes()[:3000], "不完整"),
        (lambda text, pdf: as_rtf(text)[:3000], "不完整"),
        (lambda text, pdf: pdf[: len(pdf) // 2], "不完整"),
        (lambda text, pdf: (SAVED / "encrypted.docx").read_bytes(), "加密"),
        (lambda text, pdf: (SAVED / "encrypted.pdf").read_bytes(), "加密"),
        (lambda text, pdf: b"a" * (limits.MAX_BYTES + 1), "20 MB"),
        (lambda text, pdf: "法".encode() * 500_001, "500,000"),
        (lambda text, pdf: zipped("word/document.xml", limits.MAX_UNPACKED + 1), "解压后"),
        (lambda text, pdf: zipped("notes.txt", 10), "不支持"),
        (lambda text, pdf: bytes(range(256)) * 20, "不支持"),
    ],
)
def test_a_refusal_names_its_cause(theft, printed, make, cause):
    with pytest.raises(InputError, match=cause):
        read(make(theft, printed[0]))


def test_real_files(settings):
    mirror = Path(settings.mirror)
    (saved,) = mirror.glob("sixs/wenshu_spider/download/*.doc")
    judgment = read_judgment(read_path(saved).text)
    assert (judgment.cause.value, judgment.court.value[-4:], judgment.truncated) == ("盗窃罪", "人民法院", False)
    (exported,) = mirror.glob("huangyanhui/*/*.pdf")
    assert read_judgment(read_path(exported).text).case_number.value == "（2013）印刑初字第50号"


def test_real_reports_are_read_as_their_last_decision(settings):
    reports = [read_judgment(read_path(path).text) for path in sorted(Path(settings.mirror).glob("soberm258/**/*.pdf"))]
    assert [(r.cause.value, r.case_number.value, r.day.value.year) for r in reports] == [
        ("赡养纠纷", "（2024）渝05民终11440号", 2024),
        ("交通肇事罪", "（2023）桂09刑终328号", 2023),
        ("抢劫罪、盗窃罪", "（2018）鲁17刑终75号", 2018),
    ]
    assert [row.penalty.months for row in reports[2].final_outcome.defendants] == [96, 9]
