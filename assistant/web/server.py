"""Serves the page with everything off that would store, fetch or report what people type."""

import asyncio
import gc
import signal
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import date

import torch
from starlette.middleware import Middleware

from assistant.consultation.wording import compose
from assistant.domain.errors import InputError
from assistant.service.assistant import Assistant
from assistant.service.endpoints import Endpoints
from assistant.settings import LOOPBACK, Settings, listening_address, private_uploads
from assistant.web.admission import Admission, Page
from assistant.web.gate import Gate
from assistant.web.heap import return_free_memory, share_one_heap
from assistant.web.lanes import Rates
from assistant.web.logs import keep_discreet
from assistant.web.look import look
from assistant.web.page import build_page
from assistant.web.sessions import MOST_PAGES, forget_the_departed, without_deep_links
from assistant.web.tools import Tools
from assistant.web.uploads import clear_abandoned
from assistant.web.visitors import Visitors

_EVENTS = 120
"""More than the lanes have places, so that it is they who refuse."""


def serve(settings: Settings, host: str | None = None, port: int | None = None, as_of: date | None = None) -> None:
    """Without a host, Gradio listens on this machine only, or where a Space tells it to."""
    share_one_heap()
    exposed = (host or listening_address()) not in LOOPBACK
    settings = replace(settings, public=settings.public or exposed)
    assistant = Assistant.load(settings).for_serving()
    torch.set_num_threads(max(1, torch.get_num_threads() // 2))  # Several answers are worked on at once.
    compose(assistant.consult("偷了六千元会判多久")[0])  # The first answer pays for lazy set-up; no visitor should.
    visitors, rates = Visitors(assistant, settings), Rates(exposed=exposed)
    endpoints, admission = Endpoints(visitors.plain, visitors.library, as_of), Admission(rates)
    with private_uploads():
        page = build_page(visitors, endpoints, admission, as_of)
        _launch(page, Tools(endpoints, admission), visitors, rates, host, port)
        keep_discreet()
        without_deep_links(page)
        gc.freeze()  # What is loaded stays, and a collection that scanned it would stop every answer for a second.
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that no upload is left behind.
        reach = "网络上的其他人也能访问" if exposed else "只有本机能访问"
        print(f"明法已启动：{page.local_url} （{reach}，按 Ctrl-C 停止）", flush=True)
        page.block_thread()


def _launch(page: Page, tools: Tools, visitors: Visitors, rates: Rates, host: str | None, port: int | None) -> None:
    async def tidy() -> None:
        unfetched: set[str] = set()
        while True:
            await asyncio.sleep(60)
            unfetched = forget_the_departed(page, unfetched)
            visitors.forget_the_departed()
            clear_abandoned()
            return_free_memory()

    @asynccontextmanager
    async def lifespan(_: object) -> AsyncIterator[None]:
        tidying = asyncio.create_task(tidy())
        async with tools.running():
            yield
        tidying.cancel()

    page.queue(default_concurrency_limit=None, max_size=_EVENTS, api_open=False)
    # Looking for work a thousand times a second would take Python's lock from the answers as often.
    page._queue.sleep_when_free, page._queue.progress_update_sleep_when_free = 0.02, 0.2
    try:
        page.launch(
            server_name=host,
            server_port=port,
            **look(),
            footer_links=[],
            quiet=True,
            max_threads=_EVENTS,
            state_session_capacity=MOST_PAGES,
            share=False,
            run_history=False,
            enable_monitoring=False,
            mcp_server=False,
            ssr_mode=False,
            prevent_thread_lock=True,
            app_kwargs={
                "middleware": [Middleware(Gate, rates, visitors)],
                "routes": tools.routes(),
                "lifespan": lifespan,
            },
        )
    except OSError as error:
        raise InputError("无法监听这个地址或端口，可能已被占用。请用 --port 换一个。") from error
