"""The first thing that a request meets: which routes exist, how much may be sent, and how often."""

import logging
import math
import re

from starlette.datastructures import MutableHeaders
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from assistant.documents.limits import MAX_CHARACTERS
from assistant.domain.errors import BusyError
from assistant.web.admission import UNREADABLE
from assistant.web.lanes import REQUESTS, UPLOADS, Rates
from assistant.web.visitors import Visitors

log = logging.getLogger(__name__)
MOST_SENT = 4 * 2**20
"""Bytes of an event. The longest judgment takes 3 MB where JSON escapes each character."""
_FORM = 2**20
"""Room for a form's own lines around its files."""

_ROUTES = re.compile(
    r"""/(?:config/?|theme\.css|manifest\.json|favicon\.ico|robots\.txt|(?:assets|static|svelte)/.+)?
    |/gradio_api/(?:info/?|openapi\.json|app_id/?|startup-events|theme\.css|mcp/?|upload|upload_progress|cancel|reset/?
                   |queue/(?:join|data|status)|(?:heartbeat|call)/.+)""",
    re.VERBOSE,
)
"""Gradio has no switch for its others. They serve uploads, relay URLs, write a chat to disk and skip the queue."""
_HEADERS = {
    "Content-Security-Policy": (
        "img-src 'self' data: blob:; media-src 'none'; object-src 'none'; frame-src 'none'; "
        "style-src 'self' 'unsafe-inline'; font-src 'self' data:"  # On a Space, Gradio would ask Google for fonts.
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Gate:
    def __init__(self, app: ASGIApp, rates: Rates, visitors: Visitors) -> None:
        self._app, self._rates, self._visitors = app, rates, visitors

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        answering = False

        async def with_headers(message: Message) -> None:
            nonlocal answering
            if message["type"] == "http.response.start":
                answering = True
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        try:
            await self._through(HTTPConnection(scope))(scope, receive, with_headers)
        except (LookupError, TypeError, ValueError):
            if answering:
                raise
            # Gradio fails so on an unknown argument, and on an event of a page that it has forgotten.
            log.warning("无法处理一个请求。", exc_info=True)
            await JSONResponse({"detail": UNREADABLE}, 400)(scope, receive, with_headers)

    def _through(self, connection: HTTPConnection) -> ASGIApp:
        route = connection.scope["path"].removeprefix(connection.scope.get("root_path", ""))
        if not _ROUTES.fullmatch(route or "/"):
            return PlainTextResponse("Not found", 404)
        if connection.scope["method"] != "POST":
            return self._app
        uploading, room = route.endswith("/upload"), self._visitors.room(connection)
        most, visitor = room + _FORM if uploading else MOST_SENT, self._rates.visitor(connection)
        size = int(connection.headers.get("content-length", most))
        if size > most:
            limit = (
                f"一次上传的文件合计不能超过 {room >> 20} MB。"
                if uploading
                else f"文字超过了 {MAX_CHARACTERS:,} 字的上限。"
            )
            return _refusal(413, limit, plain=uploading)
        try:
            self._rates.spend(visitor, REQUESTS)
            if uploading:
                self._rates.spend(visitor, UPLOADS, math.ceil(size / 2**20))
        except BusyError as error:
            return _refusal(429, str(error), {"Retry-After": str(error.seconds)}, plain=uploading)
        return RequestBodyLimitMiddleware(self._app, most)


def _refusal(status: int, message: str, headers: dict[str, str] | None = None, *, plain: bool) -> Response:
    """The page shows an upload's reply as it comes, and an event's `detail`."""
    return PlainTextResponse(message, status, headers) if plain else JSONResponse({"detail": message}, status, headers)
