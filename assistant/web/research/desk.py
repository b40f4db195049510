"""What the steps of the research tab share."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import Any

import gradio as gr

from assistant.domain.errors import InputError, MingfaError
from assistant.research.selection import Selection
from assistant.web.admission import HEAVY, QUIET
from assistant.web.downloads import SAVE
from assistant.web.html import said
from assistant.web.visitors import Visitors

FOUND, KEPT = "\x01found", "\x01kept"
"""Among the choices of cases, beside the names of collections, which cannot hold such a character."""


@dataclass(frozen=True)
class Desk:
    visitors: Visitors
    as_of: date | None
    ticks: gr.Textbox
    """Stands first among a handler's inputs, for `read_ticks` to fill."""
    carrier: gr.Textbox
    """Holds a download on its way. Within a column that is shown later, a hidden textbox would be shown too."""

    def cases_picker(self, tab: gr.Tab, elem_id: str) -> gr.Dropdown:
        """It offers what the user last made or chose."""

        def refresh(request: gr.Request) -> gr.Dropdown:
            visit, holdings = self.visitors.visit(request), self.visitors.workbench(request).shelf.holdings()
            choices = {
                **({KEPT: f"筛选后留下的（{len(visit.kept)}个）"} if visit.kept else {}),
                **({FOUND: f"上一次检索的结果（{len(visit.found)}个）"} if visit.found else {}),
                **{held.name: f"案例集：{held.name}（{held.cases}份）" for held in holdings if held.cases},
            }
            value = visit.picked if visit.picked in choices else next(iter(choices), None)
            return gr.Dropdown(choices=[(label, key) for key, label in choices.items()], value=value)

        def remember(request: gr.Request, key: str | None) -> None:
            self.visitors.visit(request).picked = key

        picker = gr.Dropdown([], label="哪些案例", filterable=False, interactive=True, elem_id=elem_id)
        tab.select(refresh, None, picker, **QUIET)
        picker.input(remember, picker, **QUIET)
        return picker

    def chosen(self, request: gr.Request, key: str | None) -> Selection:
        if key and key not in (FOUND, KEPT):
            return Selection.whole(self.visitors.workbench(request).scope([key]))
        visit = self.visitors.visit(request)
        if not (selection := {FOUND: visit.found, KEPT: visit.kept}.get(key or "")):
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

        button.click(made, inputs, [self.carrier, message], js=js, **HEAVY).then(None, self.carrier, js=SAVE)
