"""The step that puts the same questions to every case."""

import time
from collections.abc import Iterator
from typing import Any

import gradio as gr

from assistant.consultation.wording import Line, Mark
from assistant.domain.errors import InputError, MingfaError
from assistant.domain.table import Cell, Passage, Table
from assistant.research.reading.spreadsheet import as_xlsx
from assistant.research.wording import compose_table
from assistant.web.admission import HEAVY, QUIET
from assistant.web.downloads import download
from assistant.web.html import as_html, as_table, literal, said
from assistant.web.research.desk import Desk

ROWS_SHOWN = 200
_REPORT_EVERY = 1


def add_reading(desk: Desk, tab: gr.Tab) -> None:
    def read(request: gr.Request, typed: str, key: str | None) -> Iterator[tuple[Any, ...]]:
        """The rows so far are kept as it goes, so that stopping it loses none."""
        visit, reported = desk.visitors.visit(request), time.monotonic()
        try:
            selection = desk.chosen(request, key)
            for table in desk.visitors.workbench(request).read(selection, [typed or ""]):
                visit.table = table
                if time.monotonic() - reported >= _REPORT_EVERY:
                    yield said(f"正在阅读：{len(table.rows)}/{len(selection)}"), ""
                    reported = time.monotonic()
        except MingfaError as error:
            yield said(error), gr.skip()
            return
        yield "", _shown(table)

    def stopped(request: gr.Request) -> tuple[str, str]:
        return "", _shown(table) if (table := desk.visitors.visit(request).table) else ""

    def export(request: gr.Request) -> str:
        if not (table := desk.visitors.visit(request).table):
            raise InputError("还没有表可以导出，请先阅读。")
        return download("批量阅读.xlsx", as_xlsx(table))

    cases = desk.cases_picker(tab, "read-cases")
    questions = gr.Textbox(
        label="问题和要素",
        info="一行一个。自定义要素写成 名称：例句",
        placeholder="涉案金额\n刑期\n是否自首\n被告人是怎么被抓获的",
        lines=4,
        elem_id="questions",
    )
    with gr.Row():
        go, stop = gr.Button("阅读", variant="primary", min_width=70), gr.Button("停止", min_width=70)
        save = gr.Button("导出 Excel", min_width=130)
    message, listed = gr.HTML(padding=False, elem_id="reading-message"), gr.HTML(elem_id="table", padding=False)
    reading = go.click(read, [questions, cases], [message, listed], **HEAVY)
    stop.click(stopped, None, [message, listed], cancels=[reading], **QUIET)
    desk.offer_file(save, export, [], message)


def _shown(table: Table) -> str:
    rows = [[literal(row.label), *map(_cell, row.cells)] for row in table.rows[:ROWS_SHOWN]]
    heading = ["案例", *(literal(column.heading) for column in table.columns)]
    more = f"这里只显示前 {ROWS_SHOWN} 行，导出和统计用的是全部。" * (len(table.rows) > ROWS_SHOWN)
    lead, *notes = compose_table(table, rows=False)
    hint = Line(Mark.SMALL, f"点一个格子，可以看到它的出处。{more}")
    return f'{as_html([lead, hint])}<div class="mf-answer">{as_table([heading, *rows])}</div>{as_html(notes)}'


def _cell(cell: Cell) -> str:
    value = literal(cell.written if len(cell.written) <= 60 else f"{cell.written[:60]}……")
    value += f' <span class="mf-small">{literal(cell.note)}</span>' * bool(cell.note)
    return (
        f"<details><summary>{value}</summary>{''.join(map(_passage, cell.passages))}</details>"
        if cell.passages
        else value
    )


def _passage(passage: Passage) -> str:
    parts, done = [], 0
    for start, end in sorted(passage.marked):
        parts += [literal(passage.text[done:start]), f"<mark>{literal(passage.text[max(done, start) : end])}</mark>"]
        done = max(done, end)
    place = f'<p class="mf-small">{literal(passage.place)}</p>'
    return f'<div class="folded">{place}<p>{"".join(parts)}{literal(passage.text[done:])}</p></div>'
