import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect


@pytest.fixture(scope="session")
def serving(environment, tmp_path_factory, free_port):
    @contextmanager
    def started(app=Path(__file__).parents[2] / "app.py", python=sys.executable, **variables):
        port = free_port()
        folder, url = tmp_path_factory.mktemp("server"), f"http://127.0.0.1:{port}"
        with (folder / "log").open("w") as log:
            command = [python, "-u", app, "--port", str(port)]
            own = {**environment, "GRADIO_TEMP_DIR": str(folder), **variables}
            process = subprocess.Popen(command, cwd=folder, env=own, stdout=log, stderr=log)
        try:
            deadline = time.monotonic() + 180
            while url not in (folder / "log").read_text():
                assert process.poll() is None and time.monotonic() < deadline, (folder / "log").read_text()
                time.sleep(0.3)
            yield SimpleNamespace(url=url, port=port, folder=folder)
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


@pytest.fixture(scope="session")
def send():
    def sent(page, message):
        answers = page.locator(".mf-answer")
        before = answers.count()
        page.get_by_placeholder("说说你遇到的事").fill(message)
        page.get_by_role("button", name="发送").click()
        expect(answers).to_have_count(before + 1)
        return answers.last

    return sent
