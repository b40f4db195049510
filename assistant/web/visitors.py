"""Tells the owner from a visitor, and keeps each visitor's collections for the length of the visit."""

import threading
from dataclasses import replace
from urllib.parse import urlsplit

import gradio as gr

from assistant.domain.errors import InputError
from assistant.library.collections.shelf import MemoryShelf
from assistant.service.assistant import Assistant
from assistant.service.workbench import Workbench
from assistant.settings import Settings

LOOPBACK = ("127.0.0.1", "localhost", "::1")
MOST_SHELVES = 40
"""Visitors who hold collections at one time, which bounds the memory that they take."""
_PROXIED = ("forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip")


class Visitors:
    def __init__(self, assistant: Assistant, settings: Settings) -> None:
        self.public = settings.public
        self.plain = assistant.drawing_on(None)
        self._workbench = Workbench.of(assistant, settings)
        self._owners = assistant.drawing_on(self._workbench.shelf)
        self._shelves: dict[str, MemoryShelf] = {}
        self._lock = threading.Lock()

    def is_owner(self, request: gr.Request) -> bool:
        """A tunnel or a proxy also connects from this machine, but it passes on another address."""
        headers = request.headers
        named = (f"//{headers.get('host', '')}", *(headers.get(name) for name in ("origin", "referer")))
        hosts = [request.client and request.client.host, *(_host(url) for url in named if url)]
        return not self.public and all(host in LOOPBACK for host in hosts) and not any(map(headers.get, _PROXIED))

    def assistant(self, request: gr.Request) -> Assistant:
        if self.is_owner(request):
            return self._owners
        return self.plain.drawing_on(self._shelves.get(request.session_hash or ""))

    def workbench(self, request: gr.Request, *, storing: bool = False) -> Workbench:
        """A visitor gets a shelf only once there is something to put on it."""
        if self.is_owner(request):
            return self._workbench
        with self._lock:
            shelf = self._shelves.get(visit := request.session_hash or "") or MemoryShelf()
            if storing and visit not in self._shelves:
                if not visit or len(self._shelves) >= MOST_SHELVES:
                    raise InputError("现在使用的人太多，暂时不能建案例集，请稍后再试。")
                self._shelves[visit] = shelf
        return replace(self._workbench, shelf=shelf)

    def leave(self, request: gr.Request) -> None:
        with self._lock:
            if shelf := self._shelves.pop(request.session_hash or "", None):
                shelf.clear()


def _host(url: str) -> str | None:
    try:
        return urlsplit(url).hostname
    except ValueError:
        return None
