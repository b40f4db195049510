"""The step that imports, lists, exports and removes collections."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import gradio as gr

from assistant.consultation.wording import Line, Mark
from assistant.documents import scans
from assistant.domain.collections import Tally
from assistant.domain.errors import InputError, MingfaError
from assistant.library.collections.shelf import Allowance, collection_name
from assistant.research.importing import exported, import_files
from assistant.research.wording import compose_tally
from assistant.web.admission import HEAVY, QUIET
from assistant.web.downloads import download
from assistant.web.html import as_html, said
from assistant.web.research.desk import Desk

MOST_EXPORTED = 3000
"""A download passes through the browser's memory."""
_FAILURES_SHOWN = 200
_OWNER = "案例集保存在这台电脑上，问答和文书分析也会从中找相似案例。超过 20 MB 的文件请用 mingfa cases import 导入。"
_VISITOR = (
    f"你的案例集只有你能看到，只在服务器内存里，关闭或刷新页面就没有了，要保留请导出。最多 {Allowance.cases} 份。"
)


def add_collections(desk: Desk, opened: list[Any]) -> None:
    def listed(request: gr.Request, current: str | None = None) -> tuple[Any, ...]:
        holdings = desk.visitors.workbench(request).shelf.holdings()
        choices = [(f"{held.name}（{held.problem or f'{held.cases}份'}）", held.name) for held in holdings]
        names = [held.name for held in holdings]
        return (
            as_html([Line(Mark.SMALL, _OWNER if desk.visitors.is_owner(request) else _VISITOR)]),
            gr.Radio(choices=choices, value=current if current in names else next(iter(names), None)),
            gr.Column(visible=bool(holdings)),
            False,
        )

    def receive(request: gr.Request, paths: list[str] | None) -> tuple[str, None]:
        visit, room = desk.visitors.visit(request), desk.visitors.room(request)
        try:
            desk.visitors.workbench(request, storing=True)
            sizes = [*(len(data) for data, _ in visit.uploads), *(Path(path).stat().st_size for path in paths or [])]
            if sum(sizes) > room:
                raise InputError(f"一次导入的文件合计不能超过 {room >> 20} MB，请分批导入。")
            visit.uploads += [(Path(path).read_bytes(), Path(path).name) for path in paths or []]
        except InputError as error:
            return said(error), None
        names = "、".join(name for _, name in visit.uploads[:5]) + "等" * (len(visit.uploads) > 5)
        return said(f"已收到 {len(visit.uploads)} 个文件：{names}。请点“导入”。"), None

    def bring_in(request: gr.Request, typed: str | None, ocr: bool) -> Iterator[str]:
        """A refusal keeps the files for another try."""
        visit, tally = desk.visitors.visit(request), Tally()
        try:
            name = collection_name(typed or "")
            if not (files := list(visit.uploads)):
                raise InputError("请先选择文件。")
            if ocr and not desk.visitors.is_owner(request):
                raise InputError("这里不能批量识别扫描件。请去掉“识别扫描件”的勾，或者在自己的电脑上运行明法。")
            for tally in import_files(desk.visitors.workbench(request).shelf, name, files, ocr=ocr):
                working = Line(Mark.TEXT, f"正在导入，已读完 {tally.files_done}/{tally.files} 个文件……")
                yield as_html([working, *compose_tally(tally, listed=0)])
        except MingfaError as error:
            yield said(error)
            return
        visit.uploads, visit.picked = visit.uploads[len(files) :], name
        *failures, summary = compose_tally(tally, listed=_FAILURES_SHOWN)
        yield as_html([summary, *failures])

    def export(request: gr.Request, name: str | None) -> str:
        collection = desk.visitors.workbench(request).shelf.open(name or "")
        if len(collection) > MOST_EXPORTED:
            raise InputError(f"超过 {MOST_EXPORTED} 份的案例集，请用 mingfa cases export 导出。")
        return download(f"{collection.name}.jsonl", b"".join(exported(collection.originals())))

    def remove(request: gr.Request, name: str | None, sure: bool) -> str:
        if not sure:
            return said("删除后不能恢复。确定的话，请先勾选“确认删除”。")
        try:
            desk.visitors.workbench(request).shelf.remove(name or "")
        except MingfaError as error:
            return said(error)
        visit = desk.visitors.visit(request)
        visit.found = visit.kept = visit.grouped = None
        return said(f"已删除案例集“{name}”。")

    files = gr.File(
        label="裁判文书、zip、Excel、CSV 或 JSON Lines，可多选",
        file_count="multiple",
        height=170,
        elem_id="collection-files",
    )
    name = gr.Textbox("我的案例", label="导入到哪个案例集", max_lines=1)
    ocr = gr.Checkbox(
        label="识别扫描件（每页约 10 秒）", container=False, visible=scans.available() and not desk.visitors.public
    )
    go = gr.Button("导入", variant="primary")
    outcome, note = gr.HTML(elem_id="imported", padding=False), gr.HTML(padding=False)
    with gr.Column(visible=False) as managing:
        held = gr.Radio([], label="已有的案例集", interactive=True, elem_id="collections")
        sure = gr.Checkbox(label="确认删除", container=False)
        with gr.Row():
            take_out, delete = gr.Button("导出", min_width=100), gr.Button("删除", variant="stop", min_width=100)

    shown = [note, held, managing, sure]
    gr.on(opened, listed, held, shown, **QUIET)
    files.upload(receive, files, [outcome, files], **QUIET)
    go.click(bring_in, [name, ocr], outcome, **HEAVY).then(listed, name, shown, **QUIET)
    delete.click(remove, [held, sure], outcome, **QUIET).then(listed, held, shown, **QUIET)
    held.input(lambda: False, None, sure, **QUIET)
    desk.offer_file(take_out, export, [held], outcome)
