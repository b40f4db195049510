"""The page, and the API behind it."""

from datetime import date

import gradio as gr
from gradio.events import api

from assistant.service.endpoints import Endpoints
from assistant.settings import LOOPBACK
from assistant.web.admission import Admission, Page
from assistant.web.analysis import add_analysis
from assistant.web.chat import add_chat
from assistant.web.forms import add_forms
from assistant.web.graph import add_graph
from assistant.web.prediction import add_prediction
from assistant.web.research.tab import add_research
from assistant.web.visitors import Visitors

_TITLE = '<div class="mf-title"><h1>明法</h1><p>查现行法律怎么说</p></div>'


def build_page(visitors: Visitors, endpoints: Endpoints, admission: Admission, as_of: date | None) -> Page:
    page = Page(title="明法 · 法律问答", analytics_enabled=False)
    page.admission = admission
    with page:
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
        gr.HTML(_footnote(visitors), padding=False)
        _show_when_busy(page)
        for name, function in endpoints.by_name().items():
            api(function, api_name=name)
        page.unload(visitors.leave)
    return page


def _show_when_busy(page: Page) -> None:
    """Gradio would grey out each event's outputs. page.css draws this one's progress as a bar along the top."""
    bar = gr.HTML(elem_id="busy", padding=False)
    for event in page.fns.values():
        if event.fn and event.show_progress == "hidden":
            event.show_progress, event.show_progress_on = "full", [bar]


def _footnote(visitors: Visitors) -> str:
    narrator = visitors.plain.narrator
    kept = "对话和文件不保存" if visitors.public else "除你导入的案例集外，对话和文件不保存"
    sent = "" if narrator and narrator.model.host not in LOOPBACK else "，不外传"
    return f'<p class="mf-footnote">仅限中国大陆法律。指南由模型编写，未经律师审核。{kept}{sent}。遇到危险请打110。</p>'
