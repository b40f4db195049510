"""The chat tab."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Any

import gradio as gr

from assistant.consultation.wording import Line, Mark, compose, compose_analysis
from assistant.documents.files import Document
from assistant.domain.answer import Conversation, Kind
from assistant.domain.errors import InputError
from assistant.judgment.outline import outline
from assistant.judgment.structure import is_judgment
from assistant.settings import today
from assistant.web.analysis import WORKING
from assistant.web.html import as_html, literal
from assistant.web.uploads import take
from assistant.web.visitors import Visitors

EXAMPLES = (
    "干了五年八个月，月薪一万二，今天被无故辞退，能赔多少",
    "我表弟翻窗进邻居家偷了6000元，会判多久",
    "退租后房东不退押金怎么办",
    "朋友借了三万五不还，只有转账记录",
    "楼上掉下花盆砸坏了我的车，谁来赔",
    "劳动合同法47条",
)
KEPT_MESSAGES = 40
ECHOED = 2000
_INVITATION = Line(Mark.TEXT, "可以接着问这份文书，比如：涉案金额是多少、能不能上诉。要导出，请用“文书分析”页。")

# An answer is read from its top, and Gradio would scroll to its end.
_SHOW_LATEST_QUESTION = """() => setTimeout(() => {
    const rows = document.querySelectorAll("#chat .message-row");
    const row = rows[rows.length - 2] ?? rows[0], pane = row?.closest(".bubble-wrap");
    if (pane) pane.scrollTop += row.getBoundingClientRect().top - pane.getBoundingClientRect().top - 8;
}, 100)"""
# A Chatbot takes no files, so one that is dropped on it is handed to the upload button.
DROP_INTO_CHAT = """<script>
for (const kind of ["dragover", "drop"]) document.addEventListener(kind, event => {
    if (!event.target.closest?.("#chat, #composer") || !event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    const input = document.querySelector("#composer input[type=file]");
    if (kind === "drop") {
        input.files = event.dataTransfer.files;
        input.dispatchEvent(new Event("change", {bubbles: true}));
    }
});
</script>"""


@dataclass(frozen=True)
class Visit:
    """Held in the server's memory while the page is open, and nowhere else."""

    conversation: Conversation = field(default_factory=Conversation)
    messages: tuple[dict[str, Any], ...] = ()

    def after(self, typed: str, lines: list[Line], conversation: Conversation | None = None) -> "Visit":
        echo = literal(typed if len(typed) <= ECHOED else f"{typed[:ECHOED]}……")
        asked = [{"role": "user", "content": f"<div>{echo}</div>"}] if typed else []
        options = [{"label": line.text, "value": line.text} for line in lines if line.mark is Mark.CHOICE]
        answered = {"role": "assistant", "content": as_html(lines), "options": options}
        return Visit(conversation or self.conversation, (*self.messages, *asked, answered)[-KEPT_MESSAGES:])


def add_chat(visitors: Visitors, as_of: date | None) -> None:
    def send(request: gr.Request, message: str | None, visit: Visit) -> Iterator[tuple[Any, ...]]:
        typed = (message or "").strip()
        if is_judgment(typed):
            yield from analyse(request, lambda: Document(typed), f"{typed[:60]}……", visit, pasted=True)
            return
        answer, conversation = visitors.assistant(request).consult(message or "", visit.conversation, as_of)
        visit = visit.after(typed, compose(answer), conversation)
        # A refused message stays in the box, to be shortened.
        yield list(visit.messages), gr.skip() if answer.kind is Kind.TOO_LONG else "", visit

    def analyse(
        request: gr.Request, read: Callable[[], Document], shown: str, visit: Visit, *, pasted: bool = False
    ) -> Iterator[tuple[Any, ...]]:
        """The structure is shown while the models work. A file leaves the box alone, and so does a refusal."""
        try:
            analysis = outline(read(), None, as_of or today())
        except InputError as error:
            visit = visit.after(shown, [Line(Mark.LEAD, str(error))])
            yield list(visit.messages), gr.skip(), visit
            return
        box = "" if pasted else gr.skip()
        yield list(visit.after(shown, [WORKING, *compose_analysis(analysis)]).messages), box, visit
        analysis = visitors.assistant(request).analyst.completed(analysis)
        visit = visit.after(
            shown, [*compose_analysis(analysis), _INVITATION], Conversation(analysis=analysis, reading=True)
        )
        yield list(visit.messages), gr.skip(), visit

    def send_file(
        request: gr.Request,
        path: str,
        visit: Visit,
        progress: gr.Progress = gr.Progress(),  # noqa: B008
    ) -> Iterator[tuple[Any, ...]]:
        yield from analyse(request, lambda: take(path, progress), f"文件：{Path(path).name}", visit)

    def send_example(request: gr.Request, example: gr.SelectData, visit: Visit) -> Iterator[tuple[Any, ...]]:
        yield from send(request, example.value["text"], visit)

    def send_choice(request: gr.Request, choice: gr.SelectData, visit: Visit) -> Iterator[tuple[Any, ...]]:
        yield from send(request, choice.value.partition(" ")[2], visit)

    visit = gr.State(Visit())
    chat = gr.Chatbot(
        label="对话",
        show_label=False,
        elem_id="chat",
        height="calc(100dvh - 215px)",
        examples=[{"text": text} for text in EXAMPLES],
        buttons=[],
        feedback_options=None,
        latex_delimiters=[],
        allow_tags=False,
        autoscroll=False,
        group_consecutive_messages=False,
    )
    with gr.Row(elem_id="composer"):
        box = gr.Textbox(
            label="你的问题",
            show_label=False,
            container=False,
            elem_id="message",
            placeholder="说说你遇到的事",
            max_lines=5,
        )
        button = gr.Button("发送", variant="primary", scale=0, min_width=60)
        upload = gr.UploadButton("文书", scale=0, min_width=52, elem_id="upload")
        restart = gr.Button("新对话", scale=0, min_width=72)

    quiet: dict[str, Any] = {"show_progress": "hidden", "api_visibility": "private"}
    for event in (
        gr.on([box.submit, button.click], send, [box, visit], [chat, box, visit], **quiet),
        upload.upload(
            send_file,
            [upload, visit],
            [chat, box, visit],
            show_progress_on=chat,
            show_progress="minimal",
            api_visibility="private",
        ),
        chat.example_select(send_example, visit, [chat, box, visit], **quiet),
        chat.option_select(send_choice, visit, [chat, box, visit], **quiet),
    ):
        event.then(None, js=_SHOW_LATEST_QUESTION)
    restart.click(lambda: ([], Visit()), None, [chat, visit], **quiet)
