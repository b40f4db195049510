"""The step that describes the table, fits a regression and clusters by elements."""

from pathlib import Path
from typing import Any

import gradio as gr

from assistant.domain.errors import InputError, MingfaError
from assistant.domain.table import Measure, Table
from assistant.research.reading.spreadsheet import from_xlsx
from assistant.research.statistics.study import compose_study, plots, study
from assistant.web.downloads import download
from assistant.web.html import as_page, said, with_plots
from assistant.web.research.desk import QUIET, Desk
from assistant.web.uploads import discard

_NO_TABLE = "还没有表。请先到“批量阅读”读一批案例，或者上传改过的 Excel。"
_NONE, _OFF = [("不做", "")], -1


def add_statistics(desk: Desk, tab: gr.Tab) -> None:
    def offered(table: Table | None, outcome: str | None, predictors: list[str] | None) -> tuple[Any, ...]:
        names = [column.name for column in table.columns] if table else []
        countable = [column.name for column in table.columns if column.measure is not Measure.TEXT] if table else []
        return (
            said(f"表里有{len(table.rows)}个案例。" if table else _NO_TABLE),
            gr.Dropdown(choices=[*_NONE, *countable], value=outcome if outcome in countable else ""),
            gr.CheckboxGroup(choices=names, value=[name for name in predictors or [] if name in names]),
        )

    def uploaded(path: str) -> tuple[Any, ...]:
        try:
            table = from_xlsx(Path(path).read_bytes())
        except InputError as error:
            return gr.skip(), said(error), gr.skip(), gr.skip()
        finally:
            discard(path)
        return table, *offered(table, None, None)

    def studied(table: Table | None, outcome: str | None, predictors: list[str], logarithm: bool, count: int) -> str:
        if not table:
            raise InputError(_NO_TABLE)
        clusters = None if count in (None, _OFF) else count
        found = study(table, outcome or None, predictors if outcome else (), logarithm=logarithm, clusters=clusters)
        return with_plots(compose_study(found), [plot.svg for plot in plots(found)])

    def show(table: Table | None, *options: Any) -> str:
        """A regression that is refused still leaves the description, which shows why."""
        try:
            return studied(table, *options)
        except MingfaError as error:
            return said(error) + (studied(table, None, [], False, _OFF) if table and table.rows else "")

    def export(request: gr.Request, *options: Any) -> str:
        return download("案例统计.html", as_page("案例统计", studied(*options)).encode())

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

    options = [desk.table, outcome, predictors, logarithm, count]
    tab.select(offered, [desk.table, outcome, predictors], [note, outcome, predictors], **QUIET)
    upload.upload(uploaded, upload, [desk.table, note, outcome, predictors], **QUIET)
    go.click(show, options, result, **QUIET)
    desk.offer_file(save, export, options, note)
