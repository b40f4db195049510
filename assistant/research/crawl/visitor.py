"""Every request goes through here: robots.txt, the pace, Retry-After, redirects and refusals.

Scrapy's middlewares for these are not used: they ignore Crawl-delay and Retry-After, and take an unreadable
robots.txt for permission.
"""

import asyncio
import logging
import re
import time
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from urllib.parse import urljoin

from protego import Protego
from scrapy.http import Response

from assistant.research.crawl import addresses, barriers, pages
from assistant.research.crawl.frontier import Frontier
from assistant.research.crawl.plan import Disallowed, Elsewhere, Ending, PageError, Stop, Unanswered

Download = Callable[[str], Awaitable[Response]]
"""One request, with no redirect or retry. Raises PageError."""

LONGEST_WAIT = 120
_TRIES, _REDIRECTS = 3, 8
_YEAR = 365 * 86400
_REFUSALS = (402, 403, 407, 412, 451, 521)  # Firewalls answer 412 and 521 with a script that tests the browser.
_log = logging.getLogger(__name__)


class Visitor:
    def __init__(self, download: Download, frontier: Frontier, delay: float) -> None:
        self._download, self._frontier, self._delay = download, frontier, delay
        self._robots: dict[str, Protego] = {}
        self._delays: dict[str, float] = {}

    async def get(self, url: str, is_settled: Callable[[str], bool]) -> Response | str:
        """The page; or, unrequested, the URL that it redirects to, if that `is_settled` already."""
        asked = url
        for _ in range(_REDIRECTS):
            if not (await self._rules(url)).can_fetch(url, pages.AGENT):
                raise Disallowed(f"网站的 robots.txt 不允许抓取{'这个网址' if url == asked else f'它转到的 {url}'}。")
            response = await self._answer(url, asked)
            page = pages.markup(response) if response.status == 200 else None
            if not (target := pages.forwards_to(page) if page else _location(response)):
                if response.status != 200:
                    missing = response.status in (404, 410)
                    raise PageError(f"{'网页不存在' if missing else '网站没有给出网页'}（HTTP {response.status}）。")
                return response
            url = self._redirected(asked, target)
            if self._frontier.excludes(url):
                raise Elsewhere(f"转到了已排除的 {url}。")
            if addresses.identity(url) != addresses.identity(asked) and is_settled(url):
                return url
        raise PageError("网页反复跳转，打不开。")

    def _redirected(self, asked: str, target: str) -> str:
        if ending := barriers.at_address(target):
            raise barriers.stop(ending, asked, f"转到了 {target}")
        url = addresses.requestable(target)
        if not url or addresses.site(url) != addresses.site(asked):
            raise Elsewhere(f"转到了本站以外的 {target[:200]}，没有跟过去。")
        return url

    async def _rules(self, url: str) -> Protego:
        address, site = urljoin(url, "/robots.txt"), addresses.site(url)
        if address not in self._robots:
            try:
                rules = self._robots[address] = Protego.parse(await self._robots_text(address))
            except PageError as error:
                message = f"读不到 {address}：{error}无法知道网站是否允许抓取，所以没有抓取。请检查网址，或稍后再试。"
                raise Stop(Ending.ROBOTS_UNAVAILABLE, address, message) from error
            rate = rules.request_rate(pages.AGENT)
            asked = max(
                rules.crawl_delay(pages.AGENT) or 0, rate.seconds / rate.requests if rate and rate.requests else 0
            )
            if asked > self._gap(site):
                self._delays[site] = min(asked, _YEAR)
                self._pause(site)
                _log.info("按 robots.txt 的要求，每次请求间隔 %g 秒。", asked)
        return self._robots[address]

    async def _robots_text(self, address: str) -> str:
        url = address
        for _ in range(_REDIRECTS):
            response = await self._answer(url, address)
            if not (target := _location(response)):
                return response.body.decode("utf-8-sig", "replace") if response.status < 300 else ""
            url = self._redirected(address, target)
        raise PageError("它反复跳转。")

    async def _answer(self, url: str, asked: str) -> Response:
        """Tries again after a fault that may pass, and never after a refusal."""
        site = addresses.site(url)
        for tried in range(1, _TRIES + 1):
            await self._turn(site, asked)
            try:
                response = await self._paced(url, site)
            except Unanswered as error:
                cause, busy = str(error), False
            else:
                wait = _retry_after(response)
                self._pause(site, wait or 0)
                _raise_if_barred(response, asked)
                if response.status < 500 and response.status not in (408, 429):
                    return response
                cause, busy = f"网站出错（HTTP {response.status}）。", response.status == 429 or wait is not None
                if busy and wait is None:
                    self._pause(site, max(self._gap(site), 1) * 2**tried)
            self._pause(site, self._gap(site) * tried)
        if busy:
            raise self._come_back(site, asked)
        raise Unanswered(cause)

    async def _paced(self, url: str, site: str) -> Response:
        """The gap runs from the end of a response. It is saved beforehand too, in case the process is killed."""
        self._pause(site)
        try:
            return await self._download(url)
        finally:
            self._pause(site)

    async def _turn(self, site: str, asked: str) -> None:
        until = self._frontier.paused_until(site)
        if (wait := until - time.time()) > max(LONGEST_WAIT, self._gap(site)):
            raise self._come_back(site, asked)
        if wait > self._gap(site) + 0.5:
            _log.info("等待 %.0f 秒后再访问 %s。", wait, site)
        while (wait := until - time.time()) > 0:
            await asyncio.sleep(wait)

    def _come_back(self, site: str, asked: str) -> Stop:
        when = datetime.fromtimestamp(self._frontier.paused_until(site) + 1).astimezone()
        message = f"网站要求稍后再访问 {asked}。请在 {when:%Y-%m-%d %H:%M:%S（UTC%z）}之后重新运行同一条命令。"
        return Stop(Ending.RETRY_LATER, asked, message)

    def _gap(self, site: str) -> float:
        return self._delays.get(site, self._delay)

    def _pause(self, site: str, seconds: float = 0) -> None:
        self._frontier.pause(site, time.time() + max(seconds, self._gap(site)))


def _raise_if_barred(response: Response, asked: str) -> None:
    """A firewall may send its captcha as 429 or 503."""
    status, evidence = response.status, f"HTTP {response.status}"
    if status in (401, 511):
        raise barriers.stop(Ending.LOGIN, asked, evidence)
    if status in (*_REFUSALS, 405, 429, 503):
        shown = barriers.on_page(page) if (page := pages.markup(response)) else None
        if shown in (Ending.LOGIN, Ending.CAPTCHA) or status in _REFUSALS:
            raise barriers.stop(shown or Ending.REFUSED, asked, evidence)


def _location(response: Response) -> str | None:
    if response.status not in (301, 302, 303, 307, 308) or not (target := response.headers.get("Location")):
        return None
    try:
        return urljoin(response.url, addresses.spelled(target))
    except ValueError as error:
        raise PageError("跳转的网址无效。") from error


def _retry_after(response: Response) -> float | None:
    """Seconds. A date is read against the server's own clock, which may differ from ours."""
    value = pages.header(response, "Retry-After") if response.status >= 300 else ""
    if re.fullmatch(r"[0-9]+(?:\.[0-9]+)?", value):
        return min(float(value), _YEAR)
    if (until := _moment(value)) is None:
        return None
    return min(max(until - (_moment(pages.header(response, "Date")) or time.time()), 0), _YEAR)


def _moment(http_date: str) -> float | None:
    try:
        moment = parsedate_to_datetime(http_date)
    except (ValueError, OverflowError):
        return None
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
