"""Gradio keeps a copy of the page, with all that was typed in it, for each caller until 10,000 more have come."""

from datetime import datetime, timedelta
from types import SimpleNamespace
from typing import cast

import gradio as gr

MOST_PAGES = 500
AFTER_CLOSING = timedelta(hours=1)
"""A phone drops the connection whenever its browser is out of sight, so a chat outlasts that for a while."""


def without_deep_links(page: gr.Blocks) -> None:
    """For their sake alone, each new caller's copy would describe every component again, which takes 15 ms."""
    page.state_holder.blocks = cast(gr.Blocks, SimpleNamespace(default_config=page.default_config, blocks=()))


def forget_unless_a_page(page: gr.Blocks, key: str | None, *, called: bool) -> None:
    """Each API call would otherwise push an open page's conversation towards the end of the list."""
    if called and key and (session := page.state_holder.session_data.get(key)) and not session.state_data:
        _forget(page, key)


def forget_the_departed(page: gr.Blocks) -> None:
    holder, now = page.state_holder, datetime.now()
    for key, session in list(holder.session_data.items()):
        if session.is_closed and now - holder.time_last_used.get(key, now) > AFTER_CLOSING:
            _forget(page, key)
    awaited = page._queue.pending_event_ids_session
    for key in [key for key, events in awaited.items() if not events and key not in holder.session_data]:
        del awaited[key]
        page._queue.pending_messages_per_session.pop(key, None)
    for names in (page.upload_file_set, *page.temp_file_sets):
        names.clear()


def _forget(page: gr.Blocks, key: str) -> None:
    page.state_holder.session_data.pop(key, None)
    page.state_holder.time_last_used.pop(key, None)
