"""The crawl: one page at a time from the frontier, until it is empty or something says stop."""

import asyncio
import logging
from collections.abc import Callable
from pathlib import Path

from scrapy.http import Response

from assistant.documents.files import Document
from assistant.domain.errors import InputError
from assistant.judgment.structure import is_judgment, read_judgment
from assistant.research.crawl import addresses, barriers, engine, pages
from assistant.research.crawl.frontier import Entry, Frontier, Known, opened
from assistant.research.crawl.plan import (
    Disallowed,
    Elsewhere,
    Ending,
    Keep,
    PageError,
    Plan,
    Report,
    Stop,
    Unanswered,
)
from assistant.research.crawl.visitor import Download, Visitor

Failed = Callable[[str, str], None]
"""Told a URL and the cause."""

_PATIENCE = 5
"""Pages in a row without an answer, after which the site is taken to be down."""
_RESUME = "重新运行同一条命令可以继续。"
_SCRIPTED = "如果网页的内容要靠 JavaScript 显示，明法读不到：请在浏览器里另存或下载，再用 mingfa cases import 导入。"
_log = logging.getLogger(__name__)


def crawl(plan: Plan, folder: Path, keep: Keep, failed: Failed) -> Report:
    """Resumes from, and saves to, `folder`."""
    with opened(folder, plan) as frontier:
        crawler = _Crawler(plan, frontier, keep, failed)
        if not engine.run(crawler.run, plan.timeout):
            crawler.end(Stop(Ending.INTERRUPTED, "", f"已中断。{_RESUME}"))
        return crawler.summary()


class _Crawler:
    def __init__(self, plan: Plan, frontier: Frontier, keep: Keep, failed: Failed) -> None:
        self._plan, self._frontier, self._keep, self._failed = plan, frontier, keep, failed
        self._report, self._resumed = Report(), frontier.begin()
        self._closed: set[str] = set()
        self._unanswered, self._read_any = 0, False

    async def run(self, download: Download) -> None:
        visitor = Visitor(download, self._frontier, self._plan.delay)
        if self._resumed:
            _log.info("接着上次的进度抓取。")
        while entry := self._frontier.next(lambda url: addresses.site(url) not in self._closed):
            await asyncio.sleep(0)  # Lets Ctrl-C in during a run of known judgments.
            try:
                await self._visit(visitor, entry)
            except Stop as stop:
                self.end(stop)
                if stop.ending is not Ending.ROBOTS_UNAVAILABLE:
                    return
                self._closed.add(addresses.site(entry.url))  # One dead site does not hold up a list's others.

    def end(self, stop: Stop) -> None:
        self._report.notes.append(str(stop))
        if stop.ending is not Ending.MAX_PAGES or self._report.stopped is Ending.FINISHED:
            self._report.stopped, self._report.url = stop.ending, stop.url or None

    def summary(self) -> Report:
        report, depths = self._report, [entry.depth for entry in self._frontier.pending()]
        report.too_deep = sum(depth > self._plan.depth for depth in depths)
        report.pending = len(depths) - report.too_deep
        if report.stopped is not Ending.FINISHED:
            return report
        if not (self._resumed or report.added or report.skipped):
            if self._read_any:
                report.notes.append(f"没有找到裁判文书。{_SCRIPTED}")
            elif report.failed:
                report.stopped = Ending.ROBOTS if report.disallowed == report.failed else Ending.UNREACHABLE
                cause = "网站的 robots.txt 不允许抓取" if report.stopped is Ending.ROBOTS else "打不开"
                report.notes.append(f"{cause}给出的网址，没有抓到任何网页。")
        if report.disallowed and self._read_any:
            report.notes.append(f"有 {report.disallowed} 个网址是 robots.txt 不允许抓取的，已略过。")
        if report.too_deep:
            report.notes.append(f"有 {report.too_deep} 个链接超过了 {self._plan.depth} 层，加大 --depth 可以继续。")
        return report

    async def _visit(self, visitor: Visitor, entry: Entry) -> None:
        frontier, report = self._frontier, self._report
        if frontier.known(entry.url):
            return self._pass(entry, entry.url)
        if self._unanswered >= _PATIENCE:
            raise Stop(Ending.UNREACHABLE, entry.url, f"连续 {_PATIENCE} 个网页打不开，抓取已停止。稍后{_RESUME}")
        if report.fetched >= self._plan.max_pages:
            raise Stop(Ending.MAX_PAGES, "", f"已达到 --max-pages 的 {self._plan.max_pages} 页。{_RESUME}")
        try:
            answer = await visitor.get(entry.url, lambda url: frontier.is_done(url) or bool(frontier.known(url)))
        except PageError as error:
            return self._miss(entry, error)
        report.fetched, self._unanswered, self._read_any = report.fetched + 1, 0, True
        self._pass(entry, answer) if isinstance(answer, str) else self._read(entry, answer)

    def _pass(self, entry: Entry, landed: str) -> None:
        """Settles a page from what is known of it."""
        known = self._frontier.known(landed)
        if known and not self._frontier.is_done(landed):
            self._report.unmatched += known.lacks is not None
            self._report.duplicates += known.lacks is None
        self._frontier.finish(entry, landed, known.links if known else (), known)

    def _miss(self, entry: Entry, error: PageError) -> None:
        """A link that is out of bounds is no failure, unless the user gave it."""
        self._report.disallowed += isinstance(error, Disallowed)
        self._report.fetched += not isinstance(error, Disallowed)
        if entry.depth == 0 or not isinstance(error, Disallowed | Elsewhere):
            self._fail(entry.url, str(error))
        if isinstance(error, Unanswered):
            self._unanswered += 1
            self._frontier.postpone(entry)
        else:
            self._frontier.finish(entry, entry.url)

    def _read(self, entry: Entry, response: Response) -> None:
        page, cause, known = pages.markup(response), "", None
        try:
            document = pages.document(response)
        except InputError as error:
            document, cause = Document(""), str(error)
        judgment, directives = is_judgment(document.text), pages.directives(response, page)
        if page and judgment and barriers.is_teaser(document.text):
            raise barriers.stop(Ending.LOGIN, entry.url, "只显示了文书的开头")
        if page and not judgment and (ending := barriers.on_page(page)):
            raise barriers.stop(ending, entry.url)
        links = pages.links(page) if page and "nofollow" not in directives else []
        if judgment and "noindex" in directives:
            self._report.noindex += 1
            self._say("网站要求不收录", entry.url)
        elif judgment:
            known = self._offer(response.url, document, links)
        elif cause and not page:
            self._fail(entry.url, cause)
        elif not entry.follow:
            self._fail(entry.url, "这不是裁判文书。要抓它链接的网页，请加 --follow。")
        else:
            self._say(f"{len(links)} 个链接", entry.url)
        self._frontier.finish(entry, response.url, links, known)

    def _offer(self, url: str, document: Document, links: list[pages.Link]) -> Known | None:
        try:
            text = read_judgment(document.text).own_words.replace("\n", "").casefold() if self._plan.keywords else ""
            if lacks := next((word for word in self._plan.keywords if word.casefold() not in text), None):
                self._report.unmatched += 1
                self._say(f"不含“{lacks}”", url)
                return Known(lacks, links)
            added = self._keep(url, document)
        except InputError as error:
            self._fail(url, str(error))
            return None
        self._report.added += added
        self._report.duplicates += not added
        self._say("已收入" if added else "重复", url)
        return Known(None, links)

    def _fail(self, url: str, cause: str) -> None:
        self._report.failed += 1
        self._failed(url, cause)

    def _say(self, outcome: str, url: str) -> None:
        _log.info("[%d] %s %s", self._report.fetched, outcome, url)
