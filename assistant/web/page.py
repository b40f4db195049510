"""The page, and its one API endpoint."""

from datetime import date

import gradio as gr
from gradio.events import api

from assistant.consultation.wording import as_text, compose
from assistant.web.analysis import add_analysis
from assistant.web.chat import add_chat
from assistant.web.forms import add_forms
from assistant.web.graph import add_graph
from assistant.web.prediction import add_prediction
from assistant.web.research.tab import add_research
from assistant.web.visitors import Visitors

ABANDONED = 900
"""Seconds after which an upload that no handler has read is deleted."""
_TITLE = '<div class="mf-title"><h1>明法</h1><p>说说你遇到的事，查现行法律怎么说</p></div>'
_FOOTNOTE = (
    '<p class="mf-footnote">仅限中国大陆法律。指南由模型编写，未经律师审核。'
    "除你导入的案例集外，对话和文件不保存；都不外传。遇到危险请打110。</p>"
)


def build_page(visitors: Visitors, as_of: date | None) -> gr.Blocks:
    def consult(message: str) -> str:
        """Answers one message, as plain text, from the library alone."""
        return as_text(compose(visitors.plain.answer([message or ""], as_of)))

    page: gr.Blocks
    with gr.Blocks(title="明法 · 法律问答", analytics_enabled=False, delete_cache=(60, ABANDONED)) as page:
        gr.HTML(_TITLE, padding=False)
        with gr.Tab("问答"):
            add_chat(visitors, as_of)
        with gr.Tab("文书分析"):
            add_analysis(visitors, as_of)
        with gr.Tab("类案研究") as tab:
            add_research(visitors, as_of, tab)
        with gr.Tab("计算"):
            add_forms(as_of)
        with gr.Tab("定罪量刑"):
            add_prediction(visitors, as_of)
        with gr.Tab("知识图谱") as tab:
            add_graph(visitors.plain, as_of, tab)
        gr.HTML(_FOOTNOTE, padding=False)
        api(consult, api_name="consult")
        page.unload(visitors.leave)
    return page
