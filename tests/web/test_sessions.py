"""What Gradio holds for callers, on a small page of our kind."""

import os
import time
from datetime import timedelta

import gradio as gr
import httpx
import pytest

from assistant.web.admission import Admission, Page
from assistant.web.lanes import Rates
from assistant.web.sessions import forget_the_departed
from assistant.web.uploads import ABANDONED, claimed, clear_abandoned


def echo(text: str) -> str:
    return text


@pytest.fixture
def served(free_port):
    page = Page(analytics_enabled=False)
    page.admission = Admission(Rates(exposed=False))
    with page:
        said = gr.State("")
        gr.Button().click(lambda: "暗号", None, said, api_visibility="private")
        gr.api(echo, api_name="echo")
    page.launch(server_name="127.0.0.1", server_port=free_port(), prevent_thread_lock=True, quiet=True)
    with httpx.Client(base_url=f"{page.local_url}gradio_api") as client:
        yield page, client
    page.close()


def test_calls_leave_nothing_behind_and_a_page_is_kept_until_it_has_closed(served, monkeypatch):
    page, client = served
    fetched, unfetched = (client.post("/call/echo", json={"data": ["暗号"]}).json()["event_id"] for _ in range(2))
    assert "complete" in client.get(f"/call/echo/{fetched}").text
    client.post("/queue/join", json={"data": [], "fn_index": 0, "session_hash": "page"})
    client.get("/queue/data?session_hash=page")
    while page._queue.event_ids_to_events:
        time.sleep(0.01)

    assert forget_the_departed(page, set()) == {unfetched}
    forget_the_departed(page, {unfetched})
    assert not page._queue.pending_messages_per_session and list(page.state_holder.session_data) == ["page"]
    page.state_holder.session_data["page"].is_closed = True
    monkeypatch.setattr("assistant.web.sessions.AFTER_CLOSING", timedelta(0))
    forget_the_departed(page, set())
    assert not page.state_holder.session_data


def test_a_file_sent_twice_is_read_and_an_abandoned_one_is_deleted(tmp_path, monkeypatch):
    monkeypatch.setenv("GRADIO_TEMP_DIR", str(tmp_path))
    sent, abandoned, fresh = (tmp_path / (digit * 64) / "判决.txt" for digit in "012")
    for path in (sent, abandoned, fresh):
        path.parent.mkdir()
        path.write_text("暗号")
    with claimed([files := [{"path": str(sent)}, {"path": str(sent)}]]):
        assert [os.path.getsize(file["path"]) for file in files] == [6, 6] and not sent.exists()  # noqa: PTH202
    os.utime(abandoned.parent, (0, time.time() - ABANDONED - 1))
    clear_abandoned()
    assert list(tmp_path.rglob("*.txt")) == [fresh]
