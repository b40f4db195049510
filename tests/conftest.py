"""One real library and one real assistant for the whole run. MINGFA_TEST_HOME keeps the library between runs."""

import json
import os
import re
import shutil
import socket
import threading
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import date
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest
from filelock import FileLock
from hypothesis import settings as hypothesis_settings
from playwright.sync_api import expect, sync_playwright

from assistant.citations.titles import Titles
from assistant.documents.files import Document
from assistant.library.statutes.store import Statutes
from assistant.service.reference import library_folder
from assistant.settings import Settings

os.environ.pop("NEO4J_URI", None)  # A developer's own database is never read or written.
os.environ.pop("MINGFA_LLM_URL", None)
IN_PARALLEL = "PYTEST_XDIST_WORKER" in os.environ
if IN_PARALLEL:
    os.environ["OMP_NUM_THREADS"] = "1"  # Before torch loads: its idle threads would spin on the other worker's core.

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=150, database=None)
hypothesis_settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """The slowest files go first, so that no worker is left with one at the end."""
    items.sort(key=lambda item: (item.path.parent.name != "training", item.path.parent.name not in ("web", "cli")))


@pytest.fixture(scope="session")
def today():
    return date(2026, 12, 30)


@pytest.fixture(scope="session")
def settings(tmp_path_factory):
    run = tmp_path_factory.getbasetemp().parent if IN_PARALLEL else tmp_path_factory.getbasetemp()
    home = Path(os.environ.get("MINGFA_TEST_HOME") or run / "home")
    return replace(Settings.from_environment(), home=home)


@pytest.fixture(scope="session")
def library(settings):
    with FileLock(settings.home / "tests.lock"):  # One worker builds it, and the other waits.
        return library_folder(settings)


@pytest.fixture(scope="session")
def environment(settings, library):
    """For a command that should find the installed library."""
    return {**os.environ, "MINGFA_HOME": str(settings.home)}


@pytest.fixture(scope="session")
def statutes(library):
    return Statutes(library)


@pytest.fixture(scope="session")
def titles(statutes):
    return Titles(statutes.titles())


@pytest.fixture(scope="session")
def assistant(settings, library):
    from assistant.service.assistant import Assistant

    loaded = Assistant.load(settings)
    assert loaded.current_until and not loaded.degraded
    return loaded


@pytest.fixture(scope="session")
def ask(assistant, today):
    return lambda *turns, as_of=today: assistant.answer(turns, as_of)


@pytest.fixture(scope="session")
def samples():
    return Path(__file__).parent / "judgment" / "samples"


@pytest.fixture(scope="session")
def sample(samples):
    """The text of one of our fictional judgments."""
    return lambda name: (samples / f"{name}.txt").read_text("utf-8")


@pytest.fixture(scope="session")
def thefts_and_divorces(sample, tmp_path_factory):
    """JSON Lines with 14 of each. The nth theft is of n × 12,800 yuan, and gets about two months more than the last."""
    with (path := tmp_path_factory.mktemp("rows") / "卷.jsonl").open("w") as file:
        for n in range(1, 15):
            theft = re.sub("12800|5200|7600", lambda yuan, n=n: str(n * int(yuan[0])), sample("theft"))
            theft = theft.replace("88号", f"{n}号").replace("有期徒刑八个月", f"有期徒刑{6 + 2 * n + n % 2}个月")
            for text in (theft, sample("divorce").replace("3456号", f"{n}号")):
                print(json.dumps({"text": text}), file=file)
    return path


@pytest.fixture(scope="session")
def analysed(assistant, sample, today):
    return cache(lambda name: assistant.analyze(Document(sample(name)), as_of=today))


@pytest.fixture(scope="session")
def free_port():
    def free():
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            return probe.getsockname()[1]

    return free


@pytest.fixture(scope="session")
def mock_server():
    """On loopback. `reply` takes a request's path and body, and returns a status and what to send as JSON."""

    @contextmanager
    def started(reply):
        seen = []

        class Handler(BaseHTTPRequestHandler):
            def respond(self):
                body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                seen.append(SimpleNamespace(path=self.path, headers=self.headers, body=body))
                status, content = reply(self.path, body)
                data = json.dumps(content).encode()
                self.send_response(status)
                self.send_header("Content-Length", str(len(data)))
                self.end_headers()
                with suppress(ConnectionError):  # The caller has timed out.
                    self.wfile.write(data)

            do_GET = do_POST = do_PUT = respond

            def log_message(self, *_):
                pass

        with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
            threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
            yield SimpleNamespace(url=f"http://127.0.0.1:{server.server_port}", seen=seen)
            server.shutdown()

    return started


@pytest.fixture(scope="session")
def language_model(mock_server):
    """An OpenAI-compatible server that restates and words as it is told."""

    def started(restated="", worded="", finish="stop"):
        def reply(_, body):
            text = worded if "【材料】" in json.loads(body)["messages"][-1]["content"] else restated
            return 200, {
                "choices": [{"message": {"content": text() if callable(text) else text}, "finish_reason": finish}]
            }

        return mock_server(reply)

    return started


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))
