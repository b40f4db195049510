"""Serves the page with everything off that would store, fetch or report what people type."""

import re
from dataclasses import replace
from datetime import date
from pathlib import Path

import gradio as gr
from starlette.middleware import Middleware
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from assistant.documents.limits import MAX_BYTES
from assistant.domain.errors import InputError
from assistant.service.assistant import Assistant
from assistant.settings import Settings, listening_address
from assistant.web.chat import DROP_INTO_CHAT
from assistant.web.page import build_page
from assistant.web.visitors import LOOPBACK, Visitors

_UNUSED_ROUTES = re.compile(r"/gradio_api/(?:file[=/]|proxy=|deep_link)")


def _without_unused_routes(app: ASGIApp) -> ASGIApp:
    """Gradio has no switch for these. They relay any URL, give an upload to anyone, and write a chat to disk."""

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        closed = scope["type"] == "http" and _UNUSED_ROUTES.search(scope["path"])
        await (PlainTextResponse("Not found", 404) if closed else app)(scope, receive, send)

    return guarded


def serve(settings: Settings, host: str | None = None, port: int | None = None, as_of: date | None = None) -> None:
    """Without a host, Gradio listens on this machine only, or where a Space tells it to."""
    settings = replace(settings, public=settings.public or (host or listening_address()) not in LOOPBACK)
    assistant = Assistant.load(settings)
    assistant.answer(["借钱不还怎么办"])  # The first answer pays for lazy set-up; no visitor should.
    page = build_page(Visitors(assistant, settings), as_of).queue(default_concurrency_limit=2, max_size=100)
    fonts = ["system-ui", "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", "sans-serif"]
    try:
        page.launch(
            server_name=host,
            server_port=port,
            theme=gr.themes.Base(primary_hue="blue", neutral_hue="slate", font=fonts, font_mono=["monospace"]).set(
                body_text_color_subdued="*neutral_500", color_accent="*primary_600"
            ),
            css_paths=Path(__file__).with_name("page.css"),
            footer_links=[],
            head=DROP_INTO_CHAT,
            max_file_size=MAX_BYTES,
            share=False,
            run_history=False,
            enable_monitoring=False,
            mcp_server=False,
            ssr_mode=False,
            app_kwargs={"middleware": [Middleware(_without_unused_routes)]},
        )
    except OSError as error:
        raise InputError("无法监听这个地址或端口，可能已被占用。请用 --port 换一个。") from error
