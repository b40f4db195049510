"""The step that groups cases, and keeps the groups that are ticked."""

from collections.abc import Iterator
from typing import Any

import gradio as gr

from assistant.domain.errors import InputError, MingfaError
from assistant.domain.research import Cluster
from assistant.research.screening import clusters, kept
from assistant.research.selection import Selection
from assistant.research.wording import compose_cluster, compose_tally
from assistant.web.html import as_html, said
from assistant.web.research.desk import LONG, Desk
from assistant.web.research.ticks import read_ticks, ticked, with_tick

Grouped = tuple[Selection, list[Cluster]]


def add_screening(desk: Desk, tab: gr.Tab) -> None:
    def group(request: gr.Request, count: int, key: str | None, *held: Selection | None) -> Iterator[tuple[Any, ...]]:
        yield said("正在分组……"), None, gr.Column(visible=False), ""
        try:
            selection = desk.chosen(key, held[0], held[1], request)
            groups = clusters(selection, count or None)
        except MingfaError as error:
            yield said(error), None, gr.Column(visible=False), ""
            return
        listed = (with_tick(place, compose_cluster(groups, place), checked=True) for place in range(len(groups)))
        lead = said(f"{len(selection)}个案例分成了{len(groups)}组。看看每组的代表案例，不要的组请去掉勾。")
        yield lead + "".join(listed), (selection, groups), gr.Column(visible=True), ""

    def keep(request: gr.Request, ticks: str, grouped: Grouped | None, name: str | None) -> tuple[Any, ...]:
        try:
            if not grouped or not (groups := ticked(ticks, grouped[1])):
                raise InputError("请至少留下一组。")
            left = kept(grouped[0], groups)
            message = said(f"留下了{len(left)}个案例，可以到“批量阅读”接着用。")
            if name and name.strip():
                tally = left.save(desk.visitors.workbench(request, storing=True).shelf, name)
                message += as_html(compose_tally(tally, listed=5))
        except MingfaError as error:
            return said(error), gr.skip()
        return message, left

    grouped = gr.State(None)
    with gr.Row():
        cases = desk.cases_picker(tab, "screened")
        count = gr.Dropdown([("自动", 0), *range(2, 13)], label="分成几组", filterable=False, scale=0, min_width=110)
    go, listed = gr.Button("按案情分组", variant="primary"), gr.HTML(elem_id="clusters", padding=False)
    with gr.Column(visible=False) as keeping:
        name = gr.Textbox(label="另存为案例集（可不填）", info="原来的案例集不会改变", max_lines=1)
        button = gr.Button("留下勾选的组")
    message = gr.HTML(elem_id="kept", padding=False)
    go.click(group, [count, cases, desk.found, desk.kept], [listed, grouped, keeping, message], **LONG)
    button.click(keep, [desk.ticks, grouped, name], [message, desk.kept], js=read_ticks("clusters"), **LONG)
