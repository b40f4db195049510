"""The step that searches, and writes the ticked cases into a report."""

from typing import Any

import gradio as gr

from assistant.consultation.wording import Line, Mark
from assistant.domain.errors import InputError, MingfaError
from assistant.research.filters import INSTANCES
from assistant.research.report import report
from assistant.research.selection import Selection
from assistant.research.wording import compose_precedent, compose_results
from assistant.text.courts import LEVELS, PROVINCES
from assistant.web.admission import QUIET
from assistant.web.downloads import download
from assistant.web.html import as_html, said
from assistant.web.research.desk import FOUND, Desk
from assistant.web.research.ticks import read_ticks, ticked, with_tick
from assistant.web.uploads import take

COUNTS = (10, 20, 50, 100, 200)
_EVERYTHING, _LIBRARY, _OWN = "\x01all", "\x01library", "\x01own"
_SCOPES = [("全部", _EVERYTHING), ("内置案例库", _LIBRARY)]
_ANY = [("不限", "")]
_HINT = Line(Mark.SMALL, "勾选案例后，可以在列表下方写成类案检索报告。")


def add_search(desk: Desk, opened: list[Any]) -> None:
    def scopes(request: gr.Request, current: str | None) -> gr.Dropdown:
        names = desk.visitors.workbench(request).shelf.names()
        choices = (
            _SCOPES + [("我的全部案例集", _OWN)] * (len(names) > 1) + [(f"案例集：{name}", name) for name in names]
        )
        return gr.Dropdown(choices=choices, value=current if current in dict(choices).values() else _EVERYTHING)

    def uploaded(
        request: gr.Request,
        path: str,
        *options: Any,
    ) -> tuple[Any, ...]:
        """A file that cannot be searched with leaves the typed facts alone."""
        try:
            text = take(path, gr.Progress(), owner=desk.visitors.is_owner(request)).text
        except InputError as error:
            return gr.skip(), said(error), *[gr.skip()] * 3
        refusal, *found = find(request, text, *options)
        return gr.skip() if refusal else text, refusal, *found

    def find(request: gr.Request, text: str, where: str, court: str, count: int, similarity: bool, *typed: str) -> Any:
        workbench = desk.visitors.workbench(request)
        names = None if where in (_EVERYTHING, _OWN) else [] if where == _LIBRARY else [where or ""]
        try:
            scope = workbench.scope(names, library=where in (_EVERYTHING, _LIBRARY))
            results = workbench.search(
                text or "",
                scope,
                courts=[court or ""],
                count=count or COUNTS[0],
                by_authority=not similarity,
                as_of=desk.as_of,
                filters=dict(zip(filters, typed, strict=True)),
            )
            visit = desk.visitors.visit(request)
            visit.results, visit.found, visit.kept, visit.picked = results, Selection.of(scope, results), None, FOUND
        except MingfaError as error:
            return said(error), *[gr.skip()] * 3
        hits = (with_tick(place, compose_precedent(results, place)) for place in range(len(results.precedents)))
        issues = "\n".join(results.pending.issues if results.pending else ())
        listed = as_html(compose_results(results) + [_HINT] * bool(results.precedents)) + "".join(hits)
        return "", listed, gr.Column(visible=True), issues

    def write(request: gr.Request, ticks: str, author: str, issues: str, mask: bool) -> str:
        if not (results := desk.visitors.visit(request).results):
            raise InputError("请先检索。")
        picked = ticked(ticks, results.precedents)
        if results.similar and not picked:
            raise InputError("请先勾选要写入报告的案例。")
        title, data = report(results, picked, author or "", [issues or ""], mask=mask)
        return download(f"{title}-{results.day}.docx", data)

    text = gr.Textbox(
        label="案情、裁判文书全文或案号",
        placeholder="如：网购的进口奶粉没有中文标签，要求十倍赔偿",
        lines=3,
        max_lines=8,
        elem_id="research-query",
    )
    with gr.Accordion("范围、筛选条件和受理法院", open=False), gr.Row():
        half: dict[str, Any] = {"min_width": 140}
        line, menu = {**half, "max_lines": 1}, {**half, "filterable": False}
        where = gr.Dropdown(_SCOPES, label="范围", **menu)
        filters = {
            "cause": gr.Textbox(label="案由", placeholder="如 民间借贷", **line),
            "charge": gr.Textbox(label="罪名", placeholder="如 盗窃罪", **line),
            "article": gr.Textbox(label="援引的法条", placeholder="如 刑法264", **line),
            "level": gr.Dropdown([*_ANY, *LEVELS], label="法院层级", **menu),
            "province": gr.Dropdown([*_ANY, *dict.fromkeys(PROVINCES.values())], label="省份", **menu),
            "year": gr.Textbox(label="年份", placeholder="如 2020-2024", **line),
            "instance": gr.Dropdown([*_ANY, *INSTANCES], label="审级", **menu),
        }
        court = gr.Textbox(label="受理法院", placeholder="写全称，用来排序", **line)
        count = gr.Dropdown(COUNTS, label="列出几个", **menu)
        order = gr.Dropdown([("效力层级", 0), ("相似程度", 1)], label="排序", **menu)
    with gr.Row():
        go = gr.Button("检索", variant="primary", min_width=100)
        upload = gr.UploadButton("用文书检索", min_width=100, elem_id="research-upload")
    message, listed = gr.HTML(padding=False, elem_id="search-message"), gr.HTML(elem_id="precedents", padding=False)
    with gr.Column(visible=False) as reporting:
        issues = gr.Textbox(label="待决案件的争议焦点", info="一行一条，写入报告", lines=2)
        author = gr.Textbox(label="检索人", max_lines=1)
        mask = gr.Checkbox(label="报告里隐去姓名、证件号、住址等（自动处理，对外使用前请检查）", container=False)
        save, refusal = gr.Button("把勾选的案例写成类案检索报告"), gr.HTML(padding=False, elem_id="report-message")

    asked = [text, where, court, count, order, *filters.values()]
    shown = [message, listed, reporting, issues]
    gr.on(opened, scopes, where, where, **QUIET)
    gr.on([go.click, text.submit], find, asked, shown, **QUIET)
    upload.upload(uploaded, [upload, *asked[1:]], [text, *shown], show_progress_on=text, api_visibility="private")
    desk.offer_file(save, write, [desk.ticks, author, issues, mask], refusal, js=read_ticks("precedents"))
