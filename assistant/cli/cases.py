"""The commands that keep collections."""

import time
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from assistant.cli import crawl, research
from assistant.cli.output import Json, emit, save
from assistant.consultation.wording import as_text
from assistant.domain.collections import Tally
from assistant.domain.errors import InputError
from assistant.settings import Settings

if TYPE_CHECKING:
    from assistant.library.collections.shelf import FolderShelf

commands = typer.Typer(help="类案研究：你的案例集、检索、报告、筛选、批量阅读和统计。", no_args_is_help=True)
Name = Annotated[str, typer.Option("--collection", metavar="NAME", help="案例集的名字。")]
_REPORT_EVERY = 2


def _shelf() -> "FolderShelf":
    from assistant.library.collections.shelf import FolderShelf

    return FolderShelf(Settings.from_environment().home)


@commands.command("import")
def bring_in(
    paths: Annotated[
        list[Path], typer.Argument(metavar="PATH...", help="文书、文件夹、zip、JSON Lines、CSV 或 Excel。")
    ],
    collection: Name,
    ocr: Annotated[bool, typer.Option("--ocr", help="识别扫描件和图片，每页约 10 秒。")] = False,
    as_json: Json = False,
) -> None:
    """把裁判文书导入一个案例集。中断后再运行一次，会接着导入。"""
    from assistant.research.importing import import_paths
    from assistant.research.wording import compose_tally, failure_record, tally_record

    tally = _followed(import_paths(_shelf(), collection, paths, ocr=ocr))
    if as_json:
        for record in (*map(failure_record, tally.failures), {"collection": collection, **tally_record(tally)}):
            emit(record)
    else:
        typer.echo(as_text(compose_tally(tally, listed=len(tally.failures))))
    if not tally.added + tally.skipped:
        raise InputError("没有导入任何案例。" if tally.files else "文件夹里没有文件。")


def _followed(steps: Iterable[Tally]) -> Tally:
    tally, reported = Tally(), 0.0
    for tally in steps:
        if time.monotonic() - reported >= _REPORT_EVERY:
            counts = f"新增 {tally.added}，跳过 {tally.skipped}，失败 {len(tally.failures)}"
            typer.echo(f"已读完 {tally.files_done}/{tally.files} 个文件：{counts}", err=True)
            reported = time.monotonic()
    return tally


@commands.command("list")
def show(as_json: Json = False) -> None:
    """列出案例集。"""
    holdings = _shelf().holdings()
    for held in holdings:
        emit(asdict(held)) if as_json else typer.echo(f"{held.name}\t{held.problem or f'{held.cases} 份'}")
    if not holdings:
        typer.echo("还没有案例集。可用 mingfa cases import 导入。", err=True)


@commands.command()
def export(
    collection: Name,
    output: Annotated[Path, typer.Option(metavar="FILE", help="保存成这个 .jsonl 文件，不覆盖已有的文件。")],
) -> None:
    """把案例集导出为 JSON Lines，可以原样再导入。"""
    from assistant.research.importing import exported

    save(output, ".jsonl", exported(_shelf().open(collection).originals()))


@commands.command()
def remove(
    collection: Name, yes: Annotated[bool, typer.Option("--yes", help="不再询问。")] = False, as_json: Json = False
) -> None:
    """删除一个案例集。导入时用的原文件不受影响。"""
    shelf = _shelf()
    name = shelf.existing(collection)
    if not yes:
        typer.confirm(f"删除案例集“{name}”？删除后不能恢复", abort=True, err=True)
    shelf.remove(name)
    emit({"removed": name}) if as_json else typer.echo(f"已删除案例集“{name}”。")


for command in (crawl.crawl, research.search, research.cluster, research.read, research.stats):
    commands.command()(command)
