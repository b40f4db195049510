"""The step that groups cases, and keeps the groups that are ticked."""

from collections.abc import Iterator
from typing import Any

import gradio as gr

from assistant.domain.errors import InputError, MingfaError
from assistant.research.screening import clusters, kept
from assistant.research.wording import compose_cluster, compose_tally
from assistant.web.admission import HEAVY
from assistant.web.html import as_html, said
from assistant.web.research.desk import KEPT, Desk
from assistant.web.research.ticks import read_ticks, ticked, with_tick


def add_screening(desk: Desk, tab: gr.Tab) -> None:
    def group(request: gr.Request, count: int, key: str | None) -> Iterator[tuple[Any, ...]]:
        yield said("正在分组……"), gr.Column(visible=False), ""
        try:
            selection = desk.chosen(request, key)
            groups = clusters(selection, count or None)
        except MingfaError as error:
            yield said(error), gr.Column(visible=False), ""
            return
        desk.visitors.visit(request).grouped = selection, groups
        listed = (with_tick(place, compose_cluster(groups, place), checked=True) for place in range(len(groups)))
        lead = said(f"{len(selection)}个案例分成了{len(groups)}组。看看每组的代表案例，不要的组请去掉勾。")
        yield lead + "".join(listed), gr.Column(visible=True), ""

    def keep(request: gr.Request, ticks: str, name: str | None) -> str:
        visit = desk.visitors.visit(request)
        try:
            if not visit.grouped:
                raise InputError("案例已经变动，请重新分组。")
            if not (groups := ticked(ticks, visit.grouped[1])):
                raise InputError("请至少留下一组。")
            visit.kept, visit.picked = kept(visit.grouped[0], groups), KEPT
            message = said(f"留下了{len(visit.kept)}个案例，可以到“批量阅读”接着用。")
            if name and name.strip():
                tally = visit.kept.save(desk.visitors.workbench(request, storing=True).shelf, name)
                message += as_html(compose_tally(tally, listed=5))
        except MingfaError as error:
            return said(error)
        return message

    with gr.Row():
        cases = desk.cases_picker(tab, "screened")
        count = gr.Dropdown([("自动", 0), *range(2, 13)], label="分成几组", filterable=False, scale=0, min_width=110)
    go, listed = gr.Button("按案情分组", variant="primary"), gr.HTML(elem_id="clusters", padding=False)
    with gr.Column(visible=False) as keeping:
        name = gr.Textbox(label="另存为案例集（可不填）", info="原来的案例集不会改变", max_lines=1)
        button = gr.Button("留下勾选的组")
    message = gr.HTML(elem_id="kept", padding=False)
    go.click(group, [count, cases], [listed, keeping, message], **HEAVY)
    button.click(keep, [desk.ticks, name], message, js=read_ticks("clusters"), **HEAVY)
