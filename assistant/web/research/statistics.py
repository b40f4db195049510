"""The step that describes the table, fits a regression and clusters by elements."""

from pathlib import Path
from typing import Any

import gradio as gr

from assistant.domain.errors import InputError, MingfaError
from assistant.domain.table import Measure
from assistant.research.reading.spreadsheet import from_xlsx
from assistant.research.statistics.study import compose_study, plots, study
from assistant.web.admission import HEAVY, QUIET
from assistant.web.downloads import download
from assistant.web.html import as_page, said, with_plots
from assistant.web.research.desk import Desk

_NO_TABLE = "还没有表。请先到“批量阅读”读一批案例，或者上传改过的 Excel。"
_NONE, _OFF = [("不做", "")], -1


def add_statistics(desk: Desk, tab: gr.Tab) -> None:
    def offered(request: gr.Request, outcome: str | None, predictors: list[str] | None) -> tuple[Any, ...]:
        """The figures on show may be another table's, so they go."""
        table = desk.visitors.visit(request).table
        names = [column.name for column in table.columns] if table else []
        countable = [column.name for column in table.columns if column.measure is not Measure.TEXT] if table else []
        return (
            said(f"表里有{len(table.rows)}个案例。{table.caveat}" if table else _NO_TABLE),
            gr.Dropdown(choices=[*_NONE, *countable], value=outcome if outcome in countable else ""),
            gr.CheckboxGroup(choices=names, value=[name for name in predictors or [] if name in names]),
            "",
        )

    def uploaded(request: gr.Request, path: str) -> tuple[Any, ...]:
        try:
            desk.visitors.visit(request).table = from_xlsx(Path(path).read_bytes())
        except InputError as error:
            return said(error), *[gr.skip()] * 3
        return offered(request, None, None)

    def studied(request: gr.Request, outcome: str | None, predictors: list[str], logarithm: bool, count: int) -> str:
        if not (table := desk.visitors.visit(request).table):
            raise InputError(_NO_TABLE)
        clusters = None if count in (None, _OFF) else count
        found = study(table, outcome or None, predictors or (), logarithm=logarithm, clusters=clusters)
        return with_plots(compose_study(found), [plot.svg for plot in plots(found)])

    def show(request: gr.Request, *options: Any) -> str:
        """A regression that is refused still leaves the description, which shows why."""
        try:
            return studied(request, *options)
        except MingfaError as error:
            table = desk.visitors.visit(request).table
            return said(error) + (studied(request, None, [], False, _OFF) if table and table.rows else "")

    def export(request: gr.Request, *options: Any) -> str:
        return download("案例统计.html", as_page("案例统计", studied(request, *options)).encode())

    note = gr.HTML(padding=False, elem_id="statistics-note")
    with gr.Row():
        outcome = gr.Dropdown(_NONE, label="回归：想解释哪一列", filterable=False, min_width=140)
        counts = [("不做", _OFF), ("自动选类数", 0), *((f"{count} 类", count) for count in range(2, 9))]
        count = gr.Dropdown(counts, label="按要素聚类", filterable=False, min_width=140)
    predictors = gr.CheckboxGroup([], label="回归：用哪几列来解释", interactive=True)
    logarithm = gr.Checkbox(label="金额取对数（金额相差悬殊时用）", container=False)
    with gr.Row():
        go, save = gr.Button("统计", variant="primary", min_width=70), gr.Button("导出", min_width=70)
        upload = gr.UploadButton("上传改过的表", min_width=130, elem_id="table-upload")
    result = gr.HTML(elem_id="statistics", padding=False)

    options = [outcome, predictors, logarithm, count]
    tab.select(offered, [outcome, predictors], [note, outcome, predictors, result], **QUIET)
    upload.upload(uploaded, upload, [note, outcome, predictors, result], **QUIET)
    go.click(show, options, result, **HEAVY)
    desk.offer_file(save, export, options, note)
