"""The commands that search, screen, read and count cases. Each saves before it prints, since a pipe may close."""

import re
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from assistant.cli.documents import read_named
from assistant.cli.output import AsOf, Json, day_of, emit, save, unused
from assistant.consultation.wording import as_text
from assistant.domain.errors import InputError
from assistant.settings import Settings

if TYPE_CHECKING:
    from assistant.research.selection import Selection
    from assistant.service.workbench import Workbench

Item = TypeVar("Item")
Order = StrEnum("Order", "authority similarity")
Names = Annotated[list[str], typer.Option("--collection", metavar="NAME", help="案例集，可以给几次。")]
SaveAs = Annotated[str | None, typer.Option("--save", metavar="NAME", help="另存为一个新的案例集。")]


def _workbench() -> "Workbench":
    from assistant.service.workbench import Workbench

    return Workbench.load(Settings.from_environment())


def search(
    text: Annotated[list[str] | None, typer.Argument(help="案情或案号。只按条件筛选时可以不写。")] = None,
    file: Annotated[str | None, typer.Option(metavar="PATH", help="用这份文书检索；- 表示标准输入。")] = None,
    collection: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="只查这个案例集，可以给几次。默认查全部和内置案例库。")
    ] = None,
    library: Annotated[bool | None, typer.Option(help="是否查内置案例库。")] = None,
    cause: Annotated[str | None, typer.Option(help="案由含有这几个字。")] = None,
    charge: Annotated[str | None, typer.Option(help="罪名。")] = None,
    article: Annotated[str | None, typer.Option(help="援引的法条，如 刑法264。")] = None,
    level: Annotated[str | None, typer.Option(help="最高、高级、中级或基层。")] = None,
    province: Annotated[str | None, typer.Option(help="省、自治区或直辖市。")] = None,
    year: Annotated[str | None, typer.Option(help="如 2023、2020-2024、近三年。")] = None,
    instance: Annotated[str | None, typer.Option(help="一审、二审或再审。")] = None,
    court: Annotated[list[str] | None, typer.Option(help="受理法院，用来排序；再给一次是它的上一级法院。")] = None,
    top: Annotated[int, typer.Option(min=1, max=500, help="列出几个。")] = 10,
    order: Annotated[Order, typer.Option(help="按效力层级，还是按相似程度。")] = Order["authority"],
    report: Annotated[Path | None, typer.Option(metavar="FILE", help="写成类案检索报告（.docx）。")] = None,
    pick: Annotated[str | None, typer.Option(metavar="1,3", help="写入报告的案例的序号，默认是所有相似的。")] = None,
    issue: Annotated[list[str] | None, typer.Option(help="报告里的争议焦点，可以给几次。")] = None,
    author: Annotated[str, typer.Option(help="报告里的检索人。")] = "",
    mask: Annotated[bool, typer.Option("--mask", help="报告里隐去姓名、证件号、住址等。")] = False,
    save_as: SaveAs = None,
    as_json: Json = False,
    as_of: AsOf = None,
) -> None:
    """按案情或一份裁判文书检索类案，可以写成报告。"""
    from assistant.research import wording
    from assistant.research.filters import NAMES
    from assistant.research.selection import Selection

    if text and file:
        raise InputError("案情和 --file 只能给一个。")
    if not report and (pick or issue or author or mask):
        raise InputError("--pick、--issue、--author 和 --mask 要和 --report 一起用。")
    target, workbench = report and unused(report, ".docx"), _workbench()
    scope = workbench.scope(collection, library=library)
    results = workbench.search(
        read_named(file).text if file else " ".join(text or []),
        scope,
        courts=court or (),
        count=top,
        by_authority=order == "authority",
        as_of=day_of(as_of),
        filters=dict(zip(NAMES, (cause, charge, article, level, province, year, instance), strict=True)),
    )
    if target:
        from assistant.research.report import report as write

        picked = _numbered(pick, results.precedents) if pick else results.similar
        save(target, ".docx", [write(results, picked, author, issue or (), mask=mask)[1]])
    if save_as:
        _save(workbench, Selection.of(scope, results), save_as)
    typer.echo(as_text(wording.compose_results(results)), err=as_json)
    for place, precedent in enumerate(results.precedents):
        if as_json:
            emit(wording.precedent_record(precedent, place + 1))
        else:
            typer.echo(f"\n{as_text(wording.compose_precedent(results, place, terminal=True))}")


def cluster(
    collection: Names,
    count: Annotated[int | None, typer.Option("--clusters", "-k", help="分成几组，默认自动选择。")] = None,
    keep: Annotated[str | None, typer.Option(metavar="1,3", help="只留这几组。")] = None,
    drop: Annotated[str | None, typer.Option(metavar="2", help="去掉这几组。")] = None,
    save_as: SaveAs = None,
    as_json: Json = False,
) -> None:
    """把案例按案情分组，把要的组另存为新的案例集。原案例集不变。"""
    from assistant.research.screening import clusters, kept
    from assistant.research.selection import Selection
    from assistant.research.wording import cluster_record, compose_cluster

    if (keep and drop) or bool(keep or drop) != bool(save_as):
        raise InputError("要筛选，请给 --keep 或 --drop 中的一个，并用 --save 给留下的案例起个名字。")
    workbench = _workbench()
    selection = Selection.whole(workbench.scope(collection))
    groups = clusters(selection, count)
    if save_as:
        named = _numbered(keep or drop or "", groups)
        _save(workbench, kept(selection, (group for group in groups if (group in named) == bool(keep))), save_as)
    for place, group in enumerate(groups):
        if as_json:
            emit(cluster_record(group, place + 1))
        else:
            typer.echo(f"{as_text(compose_cluster(groups, place, terminal=True))}\n")


def read(
    questions: Annotated[list[str], typer.Argument(metavar="QUESTION...", help="问题或要素，如 涉案金额 是否自首。")],
    collection: Names,
    output: Annotated[Path | None, typer.Option(metavar="FILE", help="保存成 .xlsx，不覆盖已有的文件。")] = None,
    as_json: Json = False,
) -> None:
    """对案例集里的每个案例回答同样的问题，列成一张表。"""
    from tqdm import tqdm

    from assistant.research.reading.spreadsheet import as_xlsx
    from assistant.research.selection import Selection
    from assistant.research.wording import compose_table, row_record

    target, workbench = output and unused(output, ".xlsx"), _workbench()
    selection = Selection.whole(workbench.scope(collection))
    for table in tqdm(workbench.read(selection, questions), total=len(selection), unit="份", delay=2, mininterval=2):
        if as_json:
            emit(row_record(table, table.rows[-1]))
    if target:
        save(target, ".xlsx", [as_xlsx(table)])
    if not as_json:
        typer.echo(as_text(compose_table(table, rows=not target)))


def stats(
    table: Annotated[typer.FileBinaryRead, typer.Argument(help="mingfa cases read 保存的 .xlsx，可以是改过的。")],
    regress: Annotated[str | None, typer.Option(metavar="COLUMN", help="回归的因变量，如 刑期。")] = None,
    on: Annotated[list[str] | None, typer.Option(metavar="COLUMN", help="自变量，可以给几次。")] = None,
    log: Annotated[bool, typer.Option("--log", help="自变量里的金额取对数。")] = False,
    count: Annotated[int | None, typer.Option("--clusters", "-k", help="按要素聚成几类；0 是自动选择。")] = None,
    by: Annotated[list[str] | None, typer.Option(metavar="COLUMN", help="按这几列聚类，默认全部。")] = None,
    plots: Annotated[Path | None, typer.Option(metavar="FILE", help="把结果和图保存成一个网页（.html）。")] = None,
    as_json: Json = False,
) -> None:
    """统计一张批量阅读的表：描述、回归和聚类。"""
    from assistant.documents.limits import MAX_BYTES
    from assistant.research.reading.spreadsheet import from_xlsx
    from assistant.research.statistics import study

    if bool(regress) != bool(on):
        raise InputError("回归要同时给 --regress 和 --on。")
    target, source = plots and unused(plots, ".html"), from_xlsx(table.read(MAX_BYTES + 1))
    found = study.study(source, regress, on or (), logarithm=log, clusters=count, cluster_by=by or ())
    if target:
        from assistant.web.html import as_page, with_plots

        body = with_plots(study.compose_study(found), [plot.svg for plot in study.plots(found)])
        save(target, ".html", [as_page("案例统计", body).encode()])
    emit(study.study_record(found)) if as_json else typer.echo(as_text(study.compose_study(found)))


def _numbered(typed: str, items: Sequence[Item]) -> list[Item]:
    """1,3,5-7."""
    places: set[int] = set()
    for piece in re.split(r"[,，、\s]+", typed.strip(",，、 ")):
        run = re.fullmatch(r"(\d{1,4})(?:[-~－](\d{1,4}))?", piece)
        if not run or not 1 <= int(run[1]) <= int(run[2] or run[1]) <= len(items):
            raise InputError(f"“{piece}”不是 1 至 {len(items)} 之间的序号。")
        places.update(range(int(run[1]) - 1, int(run[2] or run[1])))
    return [items[place] for place in sorted(places)]


def _save(workbench: "Workbench", selection: "Selection", name: str) -> None:
    tally = selection.save(workbench.shelf, name)
    failed = f"，另有 {len(tally.failures)} 个未能保存" * bool(tally.failures)
    typer.echo(f"已把 {tally.added} 个案例存为案例集“{name}”{failed}。", err=True)
