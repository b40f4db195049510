"""The judgment tab: a file or pasted text in; its analysis, answers about it and exports out."""

from collections.abc import Iterator
from datetime import date
from functools import partial
from typing import Any

import gradio as gr

from assistant.consultation import export
from assistant.consultation.document import served_on
from assistant.consultation.wording import Line, Mark, compose, compose_analysis, compose_check
from assistant.documents.files import Document
from assistant.domain.analysis import Analysis
from assistant.domain.answer import Conversation
from assistant.domain.errors import InputError, MingfaError
from assistant.judgment.outline import outline
from assistant.judgment.own_elements import own_elements
from assistant.service.documents import masked, with_service
from assistant.settings import today
from assistant.web.admission import HEAVY, QUIET
from assistant.web.downloads import SAVE, download
from assistant.web.html import as_html, said
from assistant.web.uploads import KINDS, take
from assistant.web.visitors import Visitors

WORKING = Line(Mark.SMALL, "正在识别要素、核对法条、查找类案……")
_SHOW_RESULT = """() => setTimeout(() => {
    const first = [...document.querySelectorAll("#tools, #analysis")].find(part => part.offsetParent);
    first?.scrollIntoView({behavior: "smooth"});
}, 100)"""


def add_analysis(visitors: Visitors, as_of: date | None) -> None:
    def analyse(
        request: gr.Request, document: Document | None, served: str | None, elements: str | None
    ) -> Iterator[tuple[Any, ...]]:
        """The structure is shown while the models work."""
        try:
            if not document or not document.text.strip():
                raise InputError("请上传或粘贴一份裁判文书。")
            own, analysis = own_elements([elements or ""]), outline(document, None, as_of or today())
            if served and served.strip():
                analysis = with_service(analysis, served_on(served, analysis.judgment, analysis.as_of))
        except InputError as error:
            yield said(error), None, gr.Column(visible=False), ""
            return
        yield as_html([WORKING, *compose_analysis(analysis)]), None, gr.Column(visible=False), ""
        analysis = visitors.assistant(request).analyst.completed(analysis, own)
        yield as_html(compose_analysis(analysis)), analysis, gr.Column(visible=True), ""

    def uploaded(request: gr.Request, path: str | None, progress: gr.Progress = gr.Progress()) -> tuple[Any, ...]:  # noqa: B008
        try:
            return None, take(path, progress, owner=visitors.is_owner(request)) if path else None, ""
        except InputError as error:
            return None, error, gr.skip()

    def chosen(typed: str | None, held: Document | InputError | None) -> Document | None:
        """Pasted text comes before the last file."""
        return Document(typed) if typed and typed.strip() else held if isinstance(held, Document) else None

    def run(
        request: gr.Request, typed: str | None, held: Document | InputError | None, *options: str | None
    ) -> Iterator[tuple[Any, ...]]:
        yield from analyse(request, chosen(typed, held), *options)

    def run_upload(
        request: gr.Request, held: Document | InputError | None, *options: str | None
    ) -> Iterator[tuple[Any, ...]]:
        if isinstance(held, InputError):
            yield said(held), None, gr.Column(visible=False), ""
        else:
            yield from analyse(request, held, *options)

    def check(typed: str | None, held: Document | InputError | None) -> tuple[Any, ...]:
        try:
            document = chosen(typed, held)
            found = visitors.plain.analyst.check(document.text if document else "", None, as_of or today())
            return as_html(compose_check(found)), None, gr.Column(visible=False), ""
        except MingfaError as error:
            return said(error), None, gr.Column(visible=False), ""

    def ask(request: gr.Request, question: str | None, analysis: Analysis | None) -> str:
        answer, _ = visitors.assistant(request).consult(
            question or "", Conversation(analysis=analysis, reading=True), as_of
        )
        return as_html([line for line in compose(answer) if line.mark is not Mark.CHOICE])

    def save(kind: str, analysis: Analysis | None, mask: bool) -> str:
        if not analysis:
            return ""
        if mask:
            own = own_elements([finding.element for finding in analysis.elements if finding.own])
            analysis = visitors.plain.analyst.completed(masked(analysis), own)  # The user's own cases are not masked.
        data = export.as_docx(analysis) if kind == "docx" else export.as_json(analysis)
        return download(f"{export.file_stem(analysis)}.{kind}", data)

    held, analysis = gr.State(None), gr.State(None)
    file = gr.File(label=f"裁判文书（{KINDS}，20 MB 内）", height=170, elem_id="judgment-file")
    text = gr.Textbox(
        label="或者粘贴文字",
        placeholder="裁判文书全文；只核对引用的，代理词或别的助手的回答也可以",
        lines=2,
        max_lines=6,
    )
    with gr.Accordion("收到日期、自定义要素（可不填）", open=False):
        served = gr.Textbox(label="收到文书的日期", placeholder="如 2026-03-01，用来算上诉期", max_lines=1)
        elements = gr.Textbox(
            label="自定义要素",
            info="一行一个，写一个例句即可",
            placeholder="擅自转租：承租人未经同意将房屋转租他人",
            lines=2,
        )
    with gr.Row():
        go, cite = gr.Button("分析", variant="primary", min_width=100), gr.Button("只核对引用", min_width=100)
    with gr.Column(visible=False, elem_id="tools") as tools:
        question = gr.Textbox(
            label="问这份文书", placeholder="如 涉案金额是多少、是否自首", max_lines=1, submit_btn="提问"
        )
        reply = gr.HTML(elem_id="reply")
        mask = gr.Checkbox(label="导出时隐去姓名、证件号、住址等（自动处理，对外使用前请检查）")
        with gr.Row():
            buttons = {"docx": gr.Button("导出 Word", min_width=100), "json": gr.Button("导出 JSON", min_width=100)}
    result, carrier = gr.HTML(elem_id="analysis", padding=False), gr.Textbox(visible="hidden")

    shown = [result, analysis, tools, reply]
    file.upload(uploaded, file, [file, held, text], show_progress_on=file, api_visibility="private").then(
        run_upload, [held, served, elements], shown, **HEAVY
    ).then(None, js=_SHOW_RESULT)
    gr.on([go.click, served.submit], run, [text, held, served, elements], shown, **HEAVY).then(None, js=_SHOW_RESULT)
    cite.click(check, [text, held], shown, **HEAVY).then(None, js=_SHOW_RESULT)
    question.submit(ask, [question, analysis], reply, **QUIET)
    for kind, button in buttons.items():
        button.click(partial(save, kind), [analysis, mask], carrier, **HEAVY).then(None, carrier, js=SAVE)
