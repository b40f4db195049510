"""The graph's tab: a crime's or an article's neighbourhood, to click through."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any

import gradio as gr

from assistant.consultation.neighbourhood import PAGE, Explorer
from assistant.consultation.wording import compose_node
from assistant.domain.errors import InputError
from assistant.domain.graph import Node
from assistant.service.assistant import Assistant
from assistant.settings import today
from assistant.web.admission import QUIET
from assistant.web.html import as_html, literal, said
from assistant.web.mindmap import mindmap

FIRST, HISTORY = "盗窃罪", 30
_CLICKS = """
const act = event => {
    const target = event.target.closest("[data-node], [data-branch]");
    if (target) trigger("click", {...target.dataset});
};
element.addEventListener("click", act);
element.addEventListener("keydown", event => event.key === "Enter" && event.target.matches("g") && act(event));
"""
_HELP = (
    '<p class="mf-footnote">点节点看内容和出处，再点一次以它为中心；点带 ▸ 的分支翻页。'
    "虚线框是模型编写的，橙色框是另行添加的。</p>"
)


@dataclass(frozen=True)
class View:
    centre: Node
    chosen: Node
    firsts: Mapping[str, int] = field(default_factory=dict)
    earlier: tuple["View", ...] = ()

    def at(self, node: Node) -> "View":
        return View(node, node, earlier=(*self.earlier, replace(self, earlier=()))[-HISTORY:])

    def back(self) -> "View":
        return replace(self.earlier[-1], earlier=self.earlier[:-1]) if self.earlier else self


def add_graph(assistant: Assistant, as_of: date | None, tab: gr.Tab) -> None:
    if not (librarian := assistant.consultant.librarian):
        gr.HTML(said("知识图谱随法律库安装。联网后运行 mingfa library build 即可。"))
        return
    explorer = Explorer(librarian)

    def show(view: View) -> tuple[Any, ...]:
        day = as_of or today()
        try:
            around, chosen = explorer.around(view.centre, view.firsts, day), explorer.described(view.chosen, day)
        except InputError as error:
            return gr.skip(), said(error), gr.skip()
        lines = compose_node(chosen, day, assistant.current_until, linked=bool(around.branches))
        go = f'<button class="mf-go" data-node="{literal(view.chosen.id)}">以它为中心</button>'
        detail = f'<div class="mf-detail">{go * (view.chosen != view.centre)}{as_html(lines)}</div>'
        firsts = {branch.name: branch.first for branch in around.branches}
        return _HELP + mindmap(around, view.chosen) + detail, "", replace(view, firsts=firsts)

    def look(typed: str | None, view: View) -> tuple[Any, ...]:
        try:
            return show(view.at(explorer.find(typed or FIRST, as_of or today())))
        except InputError as error:
            return gr.skip(), said(error), gr.skip()

    def click(view: View, clicked: gr.EventData) -> tuple[Any, ...]:
        if (branch := str(getattr(clicked, "branch", ""))) in view.firsts:
            return show(replace(view, firsts={**view.firsts, branch: view.firsts[branch] + PAGE}))
        node = Node.parse(str(getattr(clicked, "node", "")))
        return show(view.at(node) if view.centre != node == view.chosen else replace(view, chosen=node))

    view = gr.State(View(Node("crime", FIRST), Node("crime", FIRST)))
    with gr.Row(elem_id="graph-bar"):
        box = gr.Textbox(
            label="罪名或条文",
            show_label=False,
            container=False,
            placeholder="罪名或条文，如 诈骗罪、民法典1165条",
            max_lines=1,
        )
        button, back = (
            gr.Button("查看", variant="primary", scale=0, min_width=60),
            gr.Button("返回", scale=0, min_width=60),
        )
    message = gr.HTML(elem_id="graph-message", padding=False)
    picture = gr.HTML(elem_id="graph", padding=False, js_on_load=_CLICKS)
    shown: dict[str, Any] = {"outputs": [picture, message, view], **QUIET}
    gr.on([box.submit, button.click], look, [box, view], **shown)
    picture.click(click, view, **shown)
    back.click(lambda view: show(view.back()), view, **shown)
    tab.select(show, view, **shown)
