"""Who may have a core next. Quick work and heavy work wait in separate lanes, so neither holds up the other."""

import asyncio
import math
import re
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from itertools import takewhile
from typing import TypeVar
from weakref import WeakValueDictionary

from limits import RateLimitItem, RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter
from starlette.requests import HTTPConnection

from assistant.domain.errors import BusyError

Result = TypeVar("Result")

ACTIONS = RateLimitItemPerMinute(60, namespace="actions")
"""Messages, clicks and calls."""
REQUESTS = RateLimitItemPerMinute(300, namespace="requests")
"""For a script that goes on after it is refused. These are stopped before Gradio reads them."""
UPLOADS = RateLimitItemPerMinute(100, 10, namespace="uploads")
"""Megabytes."""


class Rates:
    def __init__(self, *, exposed: bool) -> None:
        self._exposed, self._limiter = exposed, MovingWindowRateLimiter(MemoryStorage())

    def visitor(self, connection: HTTPConnection) -> str | None:
        """The address that the limits count by. None, for no limit, where only this machine can connect.

        Each proxy appends the address that it heard from, and the sender can forge only what comes before. So it is
        the last one outside the private networks, where the proxies are; on an intranet, the last.
        """
        peer = connection.client.host if connection.client else "127.0.0.1"
        forwarded = ",".join(connection.headers.getlist("x-forwarded-for"))
        if not (self._exposed or forwarded):
            return None
        addresses = list(takewhile(bool, map(_address, (peer, *reversed(forwarded.split(","))))))
        public = (address for address in addresses if address and address.is_global)
        address = next(public, addresses[:2][-1] if addresses else None)
        # A household has a whole /64.
        return str(ip_network((address, 64), strict=False) if address and address.version == 6 else address)

    def spend(self, visitor: str | None, limit: RateLimitItem, cost: int = 1) -> None:
        if visitor and not self._limiter.hit(limit, visitor, cost=cost):
            wait = max(1, math.ceil(self._limiter.get_window_stats(limit, visitor).reset_time - time.time()))
            what = "上传的文件有点多" if limit is UPLOADS else "操作有点频繁"
            raise BusyError(f"{what}，请 {wait} 秒后再试。遇到危险请打110，免费法律咨询请打12348。", wait)


def _address(hop: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(re.sub(r"^(?:::ffff:)?([\d.]+)(?::\d+)?$", r"\1", hop.strip()))
    except ValueError:
        return None


class Lane:
    """`workers` run at once, and `places` are taken in all. A visitor has `share` of the places, and one worker."""

    def __init__(self, workers: int, places: int, share: int) -> None:
        self._workers, self._places, self._share = asyncio.Semaphore(workers), places, share
        self._present: Counter[str | None] = Counter()
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def run(self, visitor: str | None, work: Callable[[], Awaitable[Result]], *, begun: bool = False) -> Result:
        """Long work comes back for each of its steps, so that others get a turn. Once `begun`, it is not refused."""
        if not begun and visitor and self._present[visitor] >= self._share:
            raise BusyError("你前面的几项还在处理，请等它们完成后再试。")
        if not begun and self._present.total() >= self._places:
            raise BusyError("现在用的人太多，请稍后再试。遇到危险请打110，免费法律咨询请打12348。")
        async with AsyncExitStack() as waiting:
            self._present[visitor] += 1
            waiting.callback(self._leave, visitor)
            if visitor:
                await waiting.enter_async_context(self._turns.setdefault(visitor, asyncio.Lock()))
            await waiting.enter_async_context(self._workers)
            held = waiting.pop_all()

        async def working() -> Result:
            async with held:
                return await work()

        # Cancelling does not stop a thread, so it must not free the worker either.
        return await asyncio.shield(working())

    def _leave(self, visitor: str | None) -> None:
        self._present -= Counter([visitor])
