"""Runs one job on Scrapy's engine, with only the parts that download. Twisted allows this once in a process."""

import asyncio
import signal
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, version
from typing import Any

from scrapy import Request, Spider, exceptions
from scrapy.crawler import AsyncCrawlerProcess
from scrapy.http import Response
from scrapy.utils.ossignal import install_shutdown_handlers
from twisted.logger import globalLogBeginner

from assistant.documents import limits
from assistant.research.crawl.pages import AGENT
from assistant.research.crawl.plan import PageError, Unanswered
from assistant.research.crawl.visitor import Download

Job = Callable[[Download], Coroutine[Any, Any, None]]

# Named one by one, so that a new Scrapy adds nothing. The cookie middleware would download a list of suffixes.
_MIDDLEWARES = {
    "scrapy.downloadermiddlewares.downloadtimeout.DownloadTimeoutMiddleware": 350,
    "scrapy.downloadermiddlewares.defaultheaders.DefaultHeadersMiddleware": 400,
    "scrapy.downloadermiddlewares.useragent.UserAgentMiddleware": 500,
    "scrapy.downloadermiddlewares.httpcompression.HttpCompressionMiddleware": 590,
    "scrapy.downloadermiddlewares.httpproxy.HttpProxyMiddleware": 750,
}
_CAUSES: dict[type, str] = {
    exceptions.DownloadTimeoutError: "等待超时。",
    exceptions.CannotResolveHostError: "找不到这个域名。",
    exceptions.DownloadConnectionRefusedError: "连不上网站。",
}


def _settings(timeout: float) -> dict[str, Any]:
    agent = AGENT
    with suppress(PackageNotFoundError):
        agent += f"/{version('mingfa')}"
    return {
        "USER_AGENT": f"{agent} (legal research crawler; obeys robots.txt)",
        "DEFAULT_REQUEST_HEADERS": {"Accept": "text/html,*/*;q=0.8", "Accept-Language": "zh-CN,zh"},
        "DOWNLOADER_MIDDLEWARES_BASE": _MIDDLEWARES,
        "DOWNLOAD_HANDLERS": dict.fromkeys(("data", "file", "ftp", "s3")),
        "DOWNLOAD_MAXSIZE": limits.MAX_BYTES,
        "DOWNLOAD_TIMEOUT": timeout,
        "DOWNLOAD_VERIFY_CERTIFICATES": True,
        "EXTENSIONS_BASE": {},  # The telnet console and the remote control, which listen on ports, are among them.
        "LOG_ENABLED": False,
    }


class _Host(Spider):
    name = AGENT
    job: Job
    tasks: list[asyncio.Task[None]]

    async def start(self) -> AsyncIterator[Any]:
        task, loop = asyncio.create_task(self.job(self._download)), asyncio.get_running_loop()
        self.tasks.append(task)

        def interrupt(*_: object) -> None:
            signal.signal(signal.SIGINT, signal.SIG_DFL)  # A second Ctrl-C does not wait.
            loop.call_soon_threadsafe(task.cancel)

        install_shutdown_handlers(interrupt)
        await asyncio.wait([task])
        raise exceptions.CloseSpider
        yield  # Scrapy wants a generator.

    async def _download(self, url: str) -> Response:
        assert self.crawler.engine
        try:
            return await self.crawler.engine.download_async(Request(url))
        except (exceptions.DownloadCancelledError, exceptions.IgnoreRequest) as error:
            if (task := asyncio.current_task()) and task.cancelling():
                raise asyncio.CancelledError from error
            raise PageError(limits.TOO_LARGE) from error
        except Exception as error:  # Twisted, OpenSSL and the decompressors share no base class.
            if "certificate" in repr(error).lower() or "VerificationError" in repr(error):
                raise PageError("网站的 HTTPS 证书无效。") from error
            raise Unanswered(_CAUSES.get(type(error), "连接中断，或收到的内容不完整。")) from error


def run(job: Job, timeout: float) -> bool:
    """False if a signal interrupted the job. Its exceptions are raised here, since Scrapy would only log them."""
    tasks: list[asyncio.Task[None]] = []
    globalLogBeginner.beginLoggingTo([], redirectStandardIO=False)  # Or a bad certificate prints a traceback.
    process = AsyncCrawlerProcess(_settings(timeout))
    crawling = process.crawl(_Host, job=job, tasks=tasks)
    process.start(install_signal_handlers=False)
    if not tasks:
        crawling.result()
    if tasks[0].cancelled():
        return False
    tasks[0].result()
    return True
