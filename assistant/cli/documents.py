"""The commands that read a user's files."""

import sys
from datetime import datetime
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from assistant.cli.output import AsOf, Json, day_of, emit
from assistant.consultation.analysis_records import analysis_record, citation_record
from assistant.consultation.wording import as_text, compose_analysis, compose_check
from assistant.domain.analysis import Analysis
from assistant.domain.errors import InputError
from assistant.service.reference import library_folder
from assistant.settings import Settings, today

if TYPE_CHECKING:
    from assistant.documents.files import Document
    from assistant.service.analyst import Analyst

Format = StrEnum("Format", "docx json")
Full = Annotated[bool, typer.Option("--full", help="同时显示每一项的原文。")]


def analyze(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="裁判文书；- 表示标准输入。")],
    served: Annotated[
        datetime | None, typer.Option(formats=["%Y-%m-%d"], help="收到文书的日期，用来算上诉期。")
    ] = None,
    element: Annotated[list[str] | None, typer.Option(help="自定义要素的例句，可写成 名称：例句；可以给几次。")] = None,
    quick: Annotated[bool, typer.Option("--quick", help="只分析结构，不加载模型和法律库。")] = False,
    mask: Annotated[bool, typer.Option("--mask", help="隐去姓名、证件号、住址等个人信息。")] = False,
    export: Annotated[Path | None, typer.Option(metavar="DIR", help="把分析保存到这个目录，不覆盖已有的文件。")] = None,
    kind: Annotated[Format, typer.Option("--format", help="保存成哪种文件。")] = Format["docx"],
    full: Full = False,
    as_json: Json = False,
    as_of: AsOf = None,
) -> None:
    """分析裁判文书。"""
    from assistant.judgment.outline import outline
    from assistant.judgment.own_elements import own_elements
    from assistant.service.documents import masked

    own, failed = own_elements(element or []), False
    if own and quick:
        raise InputError("自定义要素要用模型，不能和 --quick 同时使用。")
    for name in files:
        try:
            analysis = outline(read_named(name), served.date() if served else None, day_of(as_of))
            analysis = masked(analysis) if mask else analysis
            analysis = analysis if quick else _analyst(mask).completed(analysis, own)
            saved = {"export": _save(analysis, export, "" if mask else name, kind)} if export else {}
        except InputError as error:
            failed = True
            emit({"file": name, "error": str(error)}) if as_json else typer.echo(f"{name}：{error}", err=True)
            continue
        if as_json:
            emit({"file": name, **saved, **analysis_record(analysis)})
        elif saved:
            typer.echo(f"已保存到 {saved['export']}")
        else:
            typer.echo(f"\n=== {name} ===\n" * (len(files) > 1) + as_text(compose_analysis(analysis), unfolded=full))
    if failed:
        raise typer.Exit(1)


def check(
    file: Annotated[str, typer.Argument(metavar="FILE", help="文书、代理词或任何文字；- 表示标准输入。")],
    full: Full = False,
    as_json: Json = False,
    as_of: Annotated[
        datetime | None, typer.Option(formats=["%Y-%m-%d"], help="默认是落款日期，没有落款的是今天。")
    ] = None,
) -> None:
    """核对文中引用的法条。"""
    from assistant.citations.titles import Titles
    from assistant.library.statutes.store import Statutes
    from assistant.service.documents import checked

    text, statutes = read_named(file).text, Statutes(library_folder(Settings.from_environment()))
    found = checked(statutes, Titles(statutes.titles()), text, as_of.date() if as_of else None, today())
    if not as_json:
        return typer.echo(as_text(compose_check(found), unfolded=full))
    for citation in found.citations:
        emit(citation_record(citation, found))


def read_named(name: str) -> "Document":
    from assistant.documents.files import read_file, read_path

    def progress(page: int, pages: int) -> None:
        typer.echo(f"{name}：正在识别第 {page}/{pages} 页", err=True)

    return read_file(sys.stdin.buffer, progress) if name == "-" else read_path(Path(name), progress)


@cache
def _analyst(mask: bool) -> "Analyst":
    """Loaded for the first file that is a judgment, so that a refusal is quick. The user's own cases are not masked."""
    from assistant.service.assistant import Assistant

    assistant = Assistant.load(Settings.from_environment())
    return (assistant.drawing_on(None) if mask else assistant).analyst


def _save(analysis: Analysis, folder: Path, source: str, kind: str) -> Path:
    """A masked export has no `source`: a file's name often holds the parties'."""
    from assistant.consultation import export

    data = export.as_docx(analysis) if kind == "docx" else export.as_json(analysis)
    stem = f"{Path(source).stem[:60]}-分析" if source not in ("", "-") else export.file_stem(analysis)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        paths = (folder / f"{stem}{f'-{n}' * (n > 1)}.{kind}" for n in range(1, 100_000))
        with (path := next(path for path in paths if not path.exists())).open("xb") as file:
            file.write(data)
    except OSError as error:
        raise InputError(f"无法保存到 {folder}（{error.strerror}）。") from error
    return path
