import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest


@pytest.fixture(scope="session")
def serving(environment, tmp_path_factory, free_port):
    @contextmanager
    def started(**variables):
        port = free_port()
        folder, url = tmp_path_factory.mktemp("server"), f"http://127.0.0.1:{port}"
        with (folder / "log").open("w") as log:
            command = [sys.executable, "-u", Path(__file__).parents[2] / "app.py", "--port", str(port)]
            own = {**environment, "GRADIO_TEMP_DIR": str(folder), **variables}
            process = subprocess.Popen(command, cwd=folder, env=own, stdout=log, stderr=log)
        try:
            deadline = time.monotonic() + 180
            while url not in (folder / "log").read_text():
                assert process.poll() is None and time.monotonic() < deadline, (folder / "log").read_text()
                time.sleep(0.3)
            yield SimpleNamespace(url=url, folder=folder)
        finally:
            process.terminate()
            process.wait()

    return started


@pytest.fixture
def visit(browser, server):
    """Opens the page on a phone. A request for anything but our server is stopped, and fails the test."""
    pages, outside = [], []

    def opened(**options):
        pages.append(page := browser.new_page(viewport={"width": 375, "height": 700}, locale="zh-CN", **options))
        page.route(
            lambda url: not url.startswith(server.url), lambda route: (outside.append(route.request.url), route.abort())
        )
        page.goto(server.url)
        return page

    yield opened
    for page in pages:
        page.close()
    assert outside == []


@pytest.fixture
def page(visit):
    return visit()
