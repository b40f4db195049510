"""The real server under load, over plain HTTP. Run these on an idle machine: the clients share its cores."""

import json
import random
import socket
import statistics
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from http.client import HTTPConnection, HTTPException
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
import psutil

from assistant.evaluation.datasets.judgments import judge
from assistant.evaluation.datasets.messages import consultations
from assistant.evaluation.figures import Bench, Figure
from assistant.service.reference import library_folder
from assistant.service.space import write_space
from assistant.settings import without_language_model

USERS, SECONDS, TURNS = 20, 600, 3
Timing = tuple[float, bool]
"""Seconds, and whether an answer came."""


@dataclass(frozen=True)
class Server:
    port: int
    process: psutil.Process
    start: float
    """Seconds from the command to the first answer."""

    def gigabytes(self) -> float:
        return float(self.process.memory_info().rss / 1e9)


class User:
    def __init__(self, port: int) -> None:
        self._page, self._said = "", count()
        self._connection = HTTPConnection("127.0.0.1", port, timeout=120)

    def _read(self, path: str, body: object = None) -> str:
        sent = json.dumps(body) if body else None
        self._connection.request("POST" if body else "GET", path, sent, {"Content-Type": "application/json"})
        return self._connection.getresponse().read().decode()

    def call(self, message: str) -> bool:
        event = json.loads(self._read("/gradio_api/call/consult", {"data": [message]}))["event_id"]
        return "event: complete" in self._read(f"/gradio_api/call/consult/{event}")

    def chat(self, event: int, message: str) -> bool:
        """As the page does it, with a conversation on the server. A new page is opened every few messages."""
        self._page = self._page if next(self._said) % TURNS else uuid.uuid4().hex
        self._read("/gradio_api/queue/join", {"data": [message, None], "fn_index": event, "session_hash": self._page})
        events = self._read(f"/gradio_api/queue/data?session_hash={self._page}")
        return "mf-answer" in events and '"success":false' not in events

    def chat_event(self) -> int:
        events = json.loads(self._read("/config"))["dependencies"]
        return int(next(event["id"] for event in events if event["api_name"] == "send"))


def load(bench: Bench) -> list[Figure]:
    """Each user sends the next message as soon as the last is answered. `--limit N` runs for N seconds."""
    library_folder(bench.settings)
    seconds, messages = bench.limit or SECONDS, _messages()
    with _served(["-c", "from assistant.cli.main import run; run()", "serve", "--public"]) as server:
        timings, memory = _crowd(server, _users(server, USERS), messages, seconds)
        warm, quarter = memory[len(memory) // 5 :], max(1, len(memory) // 5)
        growth = statistics.median(warm[-quarter:]) - statistics.median(warm[:quarter])
        beside, analyses, peak = _beside_analyses(bench, server, min(seconds, 60))
    return [
        Figure(f"{USERS} users for {seconds} s: failures", sum(not ok for _, ok in timings), len(timings), "0"),
        Figure("Median, seconds", _quantile(timings, 0.5), len(timings)),
        Figure("p95, seconds", _quantile(timings, 0.95), len(timings), "≤ 2"),
        Figure("Answers a second", round(len(timings) / seconds, 1), len(timings)),
        Figure("Memory from the second fifth of the run to the last, MB", round(1000 * growth), len(warm), "flat"),
        Figure("5 users while 3 others analyse judgments: p95, seconds", _quantile(beside, 0.95), len(beside)),
        Figure("Failures among them all", sum(not ok for _, ok in beside + analyses), len(beside + analyses), "0"),
        Figure("Peak memory, GB", round(max(*memory, peak), 2), len(memory)),
    ]


def space(bench: Bench) -> list[Figure]:
    """It needs the `spaces` package, as the folder does."""
    seconds = bench.limit or 60
    with tempfile.TemporaryDirectory() as scratch:
        write_space(bench.settings, folder := Path(scratch, "space"))
        size = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
        with _served([str(folder / "app.py")]) as server:
            _, memory = _crowd(server, _users(server, USERS), _messages(), seconds)
            *_, peak = _beside_analyses(bench, server, seconds)
    return [
        Figure("The Space's start, to the first answer, seconds", round(server.start, 1), 1, "≤ 30"),
        Figure(
            "Its peak memory under 20 users and then analyses, GB", round(max(*memory, peak), 2), len(memory), "< 3"
        ),
        Figure("Its folder, MB", round(size / 1e6), 1),
    ]


@contextmanager
def _served(arguments: Sequence[str]) -> Iterator[Server]:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    began, command = time.perf_counter(), [sys.executable, *arguments, "--host", "127.0.0.1", "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, env=without_language_model()) as process:
        try:
            while not _timed(User(port).call, "退租后房东不退押金怎么办")[1]:
                assert process.poll() is None, "The server has stopped."
                time.sleep(0.2)
            yield Server(port, psutil.Process(process.pid), time.perf_counter() - began)
        finally:
            process.terminate()


def _messages() -> list[str]:
    return [row["turns"][0] for row in consultations()]


def _users(server: Server, number: int) -> list[Callable[[str], bool]]:
    """Half use the API, and half the page's own route."""
    event = User(server.port).chat_event()
    return [partial(User(server.port).chat, event) if n % 2 else User(server.port).call for n in range(number)]


def _beside_analyses(bench: Bench, server: Server, seconds: int) -> tuple[list[Timing], list[Timing], float]:
    judgments, lawyers = [row.text for row in judge(bench.fetcher)], [User(server.port).call for _ in range(3)]
    with ThreadPoolExecutor(1) as thread:
        analysing = thread.submit(_crowd, server, lawyers, judgments, seconds)
        timings, memory = _crowd(server, _users(server, 5), _messages(), seconds)
    return timings, analysing.result()[0], max(memory)


def _crowd(
    server: Server, users: Sequence[Callable[[str], bool]], messages: Sequence[str], seconds: int
) -> tuple[list[Timing], list[float]]:
    """With the server's memory at each second."""
    end, memory = time.monotonic() + seconds, []

    def talk(seed: int) -> list[Timing]:
        chance, timings = random.Random(seed), []
        while time.monotonic() < end:
            timings.append(_timed(users[seed], chance.choice(messages)))
        return timings

    with ThreadPoolExecutor(len(users)) as threads:
        talks = threads.map(talk, range(len(users)))
        while time.monotonic() < end:
            memory.append(server.gigabytes())
            time.sleep(1)
        return [timing for timings in talks for timing in timings], memory


def _timed(send: Callable[[str], Any], message: str) -> Timing:
    began = time.perf_counter()
    try:
        answered = send(message)
    except (OSError, HTTPException, ValueError, KeyError):
        answered = False
    return time.perf_counter() - began, answered


def _quantile(timings: Sequence[Timing], share: float) -> float:
    return round(float(np.quantile([seconds for seconds, _ in timings], share)), 2)
