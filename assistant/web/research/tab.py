"""The steps, in the order that research takes them."""

from datetime import date

import gradio as gr

from assistant.web.research.collections import add_collections
from assistant.web.research.desk import Desk
from assistant.web.research.reading import add_reading
from assistant.web.research.screening import add_screening
from assistant.web.research.search import add_search
from assistant.web.research.statistics import add_statistics
from assistant.web.visitors import Visitors


def add_research(visitors: Visitors, as_of: date | None, outer: gr.Tab) -> None:
    desk = Desk(visitors, as_of, gr.Textbox(visible="hidden"), gr.Textbox(visible="hidden"))
    with gr.Tabs(elem_id="steps"):
        with gr.Tab("检索") as tab:
            add_search(desk, [outer.select, tab.select])
        with gr.Tab("案例集") as tab:
            add_collections(desk, [tab.select])
        with gr.Tab("筛选") as tab:
            add_screening(desk, tab)
        with gr.Tab("批量阅读") as tab:
            add_reading(desk, tab)
        with gr.Tab("统计") as tab:
            add_statistics(desk, tab)
