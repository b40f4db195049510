"""The lawyers' tab: facts in, charge and sentence out."""

from datetime import date

import gradio as gr

from assistant.consultation.wording import compose_prediction
from assistant.domain.errors import InputError
from assistant.web.admission import QUIET
from assistant.web.html import as_html, said
from assistant.web.visitors import Visitors

EXAMPLE = (
    "2025年3月8日凌晨，被告人周某到某小区地下车库，趁无人之机撬开车锁，将被害人的一辆电动摩托车骑走。"
    "经鉴定，该车价值人民币6800元。周某到案后如实供述，其家属已赔偿被害人并取得谅解。"
)


def add_prediction(visitors: Visitors, as_of: date | None) -> None:
    def predict(request: gr.Request, facts: str | None, charges: str | None) -> str:
        try:
            given = [charges] if charges and charges.strip() else []
            return as_html(compose_prediction(visitors.assistant(request).predict(facts or "", given, as_of)))
        except InputError as error:
            return said(error)

    facts = gr.Textbox(
        label="案件事实", placeholder=f"粘贴查明的事实，例如：{EXAMPLE}", lines=7, max_lines=14, elem_id="facts"
    )
    charges = gr.Textbox(
        label="罪名（可不填）", placeholder="不填由模型预测；几个罪名用分号隔开", max_lines=1, elem_id="charges"
    )
    button, result = gr.Button("预测", variant="primary"), gr.HTML(elem_id="prediction", padding=False)
    gr.on(
        [button.click, charges.submit],
        predict,
        [facts, charges],
        result,
        scroll_to_output=True,
        **QUIET,
    )
