"""Tells the owner from a visitor, and keeps each one's research for the length of the visit."""

import threading
import time
from dataclasses import dataclass, field, replace
from urllib.parse import urlsplit

import gradio as gr
from starlette.requests import HTTPConnection

from assistant.documents.limits import MAX_BYTES
from assistant.domain.errors import InputError
from assistant.domain.research import Cluster, Results
from assistant.domain.table import Table
from assistant.library.collections.shelf import MemoryShelf
from assistant.research.selection import Selection
from assistant.service.assistant import Assistant
from assistant.service.workbench import Workbench
from assistant.settings import LOOPBACK, Settings

OWNER_S_ROOM = 500 * 2**20
"""Bytes that the owner may upload for one import."""
MOST_SHELVES, MOST_VISITS = 40, 500
"""Visitors who hold collections at one time, and who hold any research. These bound the memory."""
IDLE, GRACE = 2 * 3600, 600
"""Seconds after which a visit has ended: since its last action, and since its page was last connected."""
_PROXIED = ("forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip")


@dataclass
class Visit:
    """What one open page has in hand. Gradio's own state would outlast the page by an hour."""

    shelf: MemoryShelf = field(default_factory=MemoryShelf)
    """A visitor's. The owner's is on disk."""
    uploads: list[tuple[bytes, str]] = field(default_factory=list)
    results: Results | None = None
    found: Selection | None = None
    grouped: tuple[Selection, list[Cluster]] | None = None
    kept: Selection | None = None
    picked: str | None = None
    """Which cases the next step takes."""
    table: Table | None = None
    ends: float = 0


class Visitors:
    def __init__(self, assistant: Assistant, settings: Settings) -> None:
        self.public = settings.public
        self.plain = assistant.drawing_on(None)
        self._workbench = Workbench.of(assistant, settings)
        self.library = replace(self._workbench, shelf=MemoryShelf())
        self._owners = assistant.drawing_on(self._workbench.shelf)
        self._visits: dict[str | None, Visit] = {}
        self._lock = threading.Lock()

    def is_owner(self, request: gr.Request | HTTPConnection) -> bool:
        """A tunnel or a proxy also connects from this machine, but it passes on another address."""
        headers = request.headers
        named = (f"//{headers.get('host', '')}", *(headers.get(name) for name in ("origin", "referer")))
        hosts = [request.client and request.client.host, *(_host(url) for url in named if url)]
        return not self.public and all(host in LOOPBACK for host in hosts) and not any(map(headers.get, _PROXIED))

    def room(self, request: gr.Request | HTTPConnection) -> int:
        """Bytes that may be uploaded at a time."""
        return OWNER_S_ROOM if self.is_owner(request) else MAX_BYTES

    def assistant(self, request: gr.Request) -> Assistant:
        if self.is_owner(request):
            return self._owners
        return self.plain.drawing_on(self.visit(request).shelf) if request.session_hash in self._visits else self.plain

    def visit(self, request: gr.Request) -> Visit:
        """Past the limit, the longest idle of those that hold no collection makes room."""
        key = request.session_hash
        self.forget_the_departed()
        with self._lock:
            visit = self._visits.pop(key, None) or Visit()
            if len(self._visits) >= MOST_VISITS:
                del self._visits[min(self._visits, key=lambda other: _holds(self._visits[other]))]
            visit.ends = time.monotonic() + IDLE
            if key:
                self._visits[key] = visit
        return visit

    def workbench(self, request: gr.Request, *, storing: bool = False) -> Workbench:
        if self.is_owner(request):
            return self._workbench
        visit = self.visit(request)
        if storing and not _holds(visit) and sum(map(_holds, list(self._visits.values()))) >= MOST_SHELVES:
            raise InputError("现在使用的人太多，暂时不能建案例集，请稍后再试。")
        return replace(self._workbench, shelf=visit.shelf)

    def leave(self, request: gr.Request) -> None:
        """The page has closed, or has only lost its connection, as on a phone that shows another app."""
        if visit := self._visits.get(request.session_hash):
            visit.ends = min(visit.ends, time.monotonic() + GRACE)

    def forget_the_departed(self) -> None:
        with self._lock:
            for key in [key for key, visit in self._visits.items() if visit.ends <= time.monotonic()]:
                self._visits.pop(key).shelf.clear()


def _holds(visit: Visit) -> bool:
    return bool(visit.uploads or visit.shelf.names())


def _host(url: str) -> str | None:
    try:
        return urlsplit(url).hostname
    except ValueError:
        return None
