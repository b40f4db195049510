"""The command that collects judgments from a site."""

import math
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from assistant.cli.output import Json, emit
from assistant.domain.errors import InputError
from assistant.settings import Settings

if TYPE_CHECKING:
    from assistant.research.crawl.plan import Report

_EXIT_STATUS = {"finished": 0, "max_pages": 0, "interrupted": 130}
_ENDINGS = {
    "finished": "已抓完",
    "max_pages": "已到页数上限",
    "interrupted": "已中断",
    "login": "因网站要求登录而停止",
    "captcha": "因网站要求验证码而停止",
    "refused": "因网站拒绝访问而停止",
    "retry_later": "因网站要求稍后再来而停止",
    "robots": "因 robots.txt 不允许而停止",
    "robots_unavailable": "因读不到 robots.txt 而停止",
    "unreachable": "因网页打不开而停止",
}


def crawl(
    collection: Annotated[str, typer.Option(metavar="NAME", help="收入哪个案例集，没有就新建。")],
    starts: Annotated[list[str] | None, typer.Argument(metavar="[URL]...", help="起始页，会跟随本站的链接。")] = None,
    urls: Annotated[Path | None, typer.Option(metavar="FILE", help="网址清单，每行一个；不跟随链接。")] = None,
    follow: Annotated[bool, typer.Option("--follow", help="把清单里的网址也当作起始页。")] = False,
    keyword: Annotated[list[str] | None, typer.Option(help="只收含这个词的文书；给了几个，就要全都含有。")] = None,
    exclude: Annotated[list[str] | None, typer.Option(help="不访问含这段文字的网址，可以给几次。")] = None,
    delay: Annotated[float, typer.Option(min=0, max=3600, metavar="SECONDS", help="两次请求至少间隔几秒。")] = 2,
    timeout: Annotated[float, typer.Option(min=0.1, max=3600, metavar="SECONDS", help="一次请求最多等几秒。")] = 60,
    max_pages: Annotated[int, typer.Option(min=1, metavar="N", help="这一次最多抓几页。")] = 500,
    depth: Annotated[int, typer.Option(min=0, metavar="N", help="从起始页起最多跟随几层链接。")] = 20,
    restart: Annotated[bool, typer.Option("--restart", help="从起始页重新抓；已有的文书不再下载。")] = False,
    as_json: Json = False,
) -> None:
    """从网站抓取裁判文书。遵守 robots.txt，遇到登录或验证码就停下；中断后再运行，会接着抓。"""
    from assistant.library.collections.shelf import FolderShelf
    from assistant.research.crawl import addresses, crawler
    from assistant.research.crawl.plan import Plan
    from assistant.research.importing import keep_document

    given, listed = tuple(map(addresses.given, starts or [])), _listed(urls) if urls else ()
    if not given and not listed:
        raise InputError("请给出起始页的网址，或者用 --urls 给出至少有一个网址的清单。")
    if math.isnan(delay + timeout):
        raise InputError("--delay 和 --timeout 要是秒数。")
    plan = Plan(
        starts=given + listed if follow else given,
        listed=() if follow else listed,
        keywords=tuple(" ".join(keyword or []).split()),
        excluded=tuple(filter(None, map(addresses.spelled, exclude or []))),
        delay=delay,
        timeout=timeout,
        max_pages=max_pages,
        depth=depth,
        restart=restart,
    )

    def failed(url: str, cause: str) -> None:
        emit({"file": url, "error": cause}) if as_json else typer.echo(f"{url}：{cause}", err=True)

    shelf = FolderShelf(Settings.from_environment().home)
    keep = partial(keep_document, shelf.create(collection))
    report = crawler.crawl(plan, shelf.folder(collection), keep, failed)
    _show(report, as_json)
    raise typer.Exit(_EXIT_STATUS.get(report.stopped, 1))


def _listed(path: Path) -> tuple[str, ...]:
    from assistant.documents.files import read_path
    from assistant.research.crawl.addresses import url_list

    try:
        return tuple(url_list(read_path(path).text))
    except InputError as error:
        raise InputError(f"{path}：{error}") from error


def _show(report: "Report", as_json: bool) -> None:
    for note in report.notes:
        typer.echo(note, err=True)
    if as_json:
        return emit({"added": report.added, "skipped": report.skipped, **asdict(report)})
    reasons = {"已有": report.duplicates, "不含关键词": report.unmatched, "网站要求不收录": report.noindex}
    why = "，".join(f"{reason} {count}" for reason, count in reasons.items() if count)
    typer.echo(
        f"新增 {report.added}，跳过 {report.skipped}{f'（{why}）' if why else ''}，失败 {report.failed}；"
        f"抓取 {report.fetched} 页，待抓 {report.pending} 页。{_ENDINGS[report.stopped]}。"
    )
