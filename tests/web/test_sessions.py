"""What Gradio holds for callers, on a small page of our kind."""

import os
import subprocess
import sys
import time
from datetime import timedelta
from pathlib import Path

import gradio as gr
import httpx

from assistant.web import sessions
from assistant.web.admission import Admission, Page
from assistant.web.lanes import Rates
from assistant.web.sessions import forget_the_departed
from assistant.web.uploads import ABANDONED, claimed, clear_abandoned


def echo(text: str) -> str:
    return text


def test_calls_leave_nothing_behind_and_a_page_is_kept_until_it_has_closed(free_port):
    """In a process of its own: once the crawler's tests have imported Twisted, Gradio cannot build a component."""
    ran = subprocess.run([sys.executable, __file__, str(free_port())], capture_output=True, text=True, timeout=120)
    assert ran.returncode == 0, ran.stderr


def calls_and_a_page(port):
    page = Page(analytics_enabled=False)
    page.admission = Admission(Rates(exposed=False))
    with page:
        gr.Button().click(lambda: "暗号", None, gr.State(""), api_visibility="private")
        gr.api(echo, api_name="echo")
    page.launch(server_name="127.0.0.1", server_port=port, prevent_thread_lock=True, quiet=True)
    client = httpx.Client(base_url=f"{page.local_url}gradio_api")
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
    sessions.AFTER_CLOSING = timedelta(0)
    forget_the_departed(page, set())
    assert not page.state_holder.session_data


def test_a_file_sent_twice_is_read_and_an_abandoned_one_is_deleted(tmp_path, monkeypatch):
    monkeypatch.setenv("GRADIO_TEMP_DIR", str(tmp_path))
    sent, abandoned, fresh = (tmp_path / (digit * 64) / "判决.txt" for digit in "012")
    for path in (sent, abandoned, fresh):
        path.parent.mkdir()
        path.write_text("暗号")
    with claimed([files := [{"path": str(sent)}, {"path": str(sent)}]]):
        assert [Path(file["path"]).read_text() for file in files] == ["暗号"] * 2 and not sent.exists()
    os.utime(abandoned.parent, (0, time.time() - ABANDONED - 1))
    clear_abandoned()
    assert list(tmp_path.rglob("*.txt")) == [fresh]


if __name__ == "__main__":
    calls_and_a_page(int(sys.argv[1]))
