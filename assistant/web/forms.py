"""A form for each calculator, built from the labels on its inputs."""

from collections.abc import Sequence
from datetime import date
from functools import partial
from typing import Any

import gradio as gr

from assistant.calculators.fields import Field, fields_of, filled
from assistant.calculators.registry import NAMES, Calculator, calculator
from assistant.consultation.wording import compose_calculation
from assistant.domain.errors import InputError
from assistant.settings import today
from assistant.web.admission import QUIET
from assistant.web.html import as_html, said


def add_forms(as_of: date | None) -> None:
    """One form is drawn at a time: twelve at once would slow the page down on a phone."""
    titles = [(calculator(name).title, name) for name in NAMES]
    choice = gr.Dropdown(titles, value=NAMES[0], label="要算什么", filterable=False, elem_id="calculator")

    def form(name: str) -> None:
        chosen = calculator(name)
        # Without a key of its own, a field would inherit what was typed in its place on the last form.
        controls = [_control(field, f"{name}.{field.name}") for field in fields_of(chosen.inputs)]
        button, result = gr.Button("计算", variant="primary"), gr.HTML(elem_id="result", padding=False)
        button.click(
            partial(_result, chosen, as_of),
            controls,
            result,
            scroll_to_output=True,
            **QUIET,
        )

    gr.render(inputs=choice, show_progress="hidden")(form)


def _control(field: Field, key: str) -> Any:
    if field.columns:
        return gr.Textbox(
            label=field.label,
            info=f"一行一项，依次写：{_columns(field.columns)}。各栏用空格分开，不填的写“-”。",
            lines=2,
            key=key,
        )
    if field.choices:
        return gr.Dropdown([("（未填）", ""), *field.choices], value="", label=field.label, filterable=False, key=key)
    return gr.Textbox(
        label=field.label, placeholder="如 2026-03-01" if field.kind is date else "", max_lines=1, key=key
    )


def _columns(columns: Sequence[Field]) -> str:
    return "；".join(f"{c.label}（{'/'.join(c.choices)}）" if c.choices else c.label for c in columns)


def _result(chosen: Calculator, as_of: date | None, *typed: str | None) -> str:
    day = as_of or today()
    try:
        return as_html(compose_calculation(chosen.calculate(filled(chosen.inputs, typed, day), day)))
    except InputError as error:
        return said(error)
