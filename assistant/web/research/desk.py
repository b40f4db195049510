"""What the steps of the research tab share."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import Any

import gradio as gr

from assistant.domain.errors import InputError, MingfaError
from assistant.research.selection import Selection
from assistant.web.downloads import SAVE
from assistant.web.html import said
from assistant.web.visitors import Visitors

QUIET: dict[str, Any] = {"show_progress": "hidden", "api_visibility": "private"}
LONG: dict[str, Any] = {**QUIET, "concurrency_id": "research", "concurrency_limit": 1}
"""Imports, clustering and reading take turns, so that the chat keeps a core."""
FOUND, KEPT = "\x01found", "\x01kept"
"""Among the choices of cases, beside the names of collections, which cannot hold such a character."""


@dataclass(frozen=True)
class Desk:
    visitors: Visitors
    as_of: date | None
    found: gr.State
    """The Selection of the last search."""
    kept: gr.State
    """The Selection that screening left."""
    table: gr.State
    ticks: gr.Textbox
    """Stands first among a handler's inputs, for `read_ticks` to fill."""
    carrier: gr.Textbox
    """Holds a download on its way. Within a column that is shown later, a hidden textbox would be shown too."""

    def choices(self, found: Selection | None, kept: Selection | None, request: gr.Request) -> list[tuple[str, str]]:
        holdings = self.visitors.workbench(request).shelf.holdings()
        return [
            *([(f"筛选后留下的（{len(kept)}个）", KEPT)] if kept else []),
            *([(f"上一次检索的结果（{len(found)}个）", FOUND)] if found else []),
            *((f"案例集：{held.name}（{held.cases}份）", held.name) for held in holdings if held.cases),
        ]

    def cases_picker(self, tab: gr.Tab, elem_id: str) -> gr.Dropdown:
        """It offers the latest thing that the user has in hand."""

        def refresh(found: Selection | None, kept: Selection | None, request: gr.Request) -> gr.Dropdown:
            choices = self.choices(found, kept, request)
            return gr.Dropdown(choices=choices, value=choices[0][1] if choices else None)

        picker = gr.Dropdown([], label="哪些案例", filterable=False, interactive=True, elem_id=elem_id)
        tab.select(refresh, [self.found, self.kept], picker, **QUIET)
        return picker

    def chosen(
        self, key: str | None, found: Selection | None, kept: Selection | None, request: gr.Request
    ) -> Selection:
        if key and key not in (FOUND, KEPT):
            return Selection.whole(self.visitors.workbench(request).scope([key]))
        if not (selection := {FOUND: found, KEPT: kept}.get(key or "")):
            raise InputError("还没有案例可用。请先检索，或者导入一个案例集。")
        return selection

    def offer_file(
        self, button: gr.Button, make: Callable[..., str], inputs: list[Any], message: gr.HTML, js: str | None = None
    ) -> None:
        """`make` takes the request and the inputs, and returns a `download`."""

        def made(request: gr.Request, *values: Any) -> tuple[str, str]:
            try:
                return make(request, *values), ""
            except MingfaError as error:
                return "", said(error)

        button.click(made, inputs, [self.carrier, message], js=js, **QUIET).then(None, self.carrier, js=SAVE)
