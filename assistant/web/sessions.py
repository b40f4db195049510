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


def forget_unless_a_page(page: gr.Blocks, key: str | None) -> None:
    """Each API call would otherwise push an open page's conversation towards the end of the list."""
    session = page.state_holder.session_data.get(key or "")
    if key and session and not session.state_data and len(session.blocks_config.fns) == len(page.fns):
        _forget(page, key)


def closed(page: gr.Blocks, key: str | None) -> None:
    """It is the first to make room."""
    forget_unless_a_page(page, key)
    if key and key in page.state_holder.session_data:
        page.state_holder.session_data.move_to_end(key, last=False)


def forget_the_departed(page: gr.Blocks, finished_before: set[str]) -> set[str]:
    """Returns the events whose results nobody has fetched. Hand them back the next time, and they are dropped."""
    holder, queue, now = page.state_holder, page._queue, datetime.now()
    for key, session in list(holder.session_data.items()):
        if session.is_closed and now - holder.time_last_used.get(key, now) > AFTER_CLOSING:
            _forget(page, key)
    finished = set()
    for key, events in list(queue.pending_event_ids_session.items()):
        if events <= finished_before:
            del queue.pending_event_ids_session[key]
            queue.pending_messages_per_session.pop(key, None)
        else:
            finished |= events - queue.event_ids_to_events.keys()
    for names in (page.upload_file_set, *page.temp_file_sets):
        names.clear()
    return finished


def _forget(page: gr.Blocks, key: str) -> None:
    page.state_holder.session_data.pop(key, None)
    page.state_holder.time_last_used.pop(key, None)
