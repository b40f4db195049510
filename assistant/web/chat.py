"""The chat tab."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any

import gradio as gr

from assistant.consultation.wording import Line, Mark, compose, compose_analysis
from assistant.documents.files import Document
from assistant.domain.answer import Answer, Conversation, Kind
from assistant.domain.errors import BusyError, InputError
from assistant.judgment.outline import outline
from assistant.judgment.structure import is_judgment
from assistant.settings import LOOPBACK, LanguageModel, today
from assistant.web.admission import QUIET, WAITING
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
_LONGEST_CHOICE = 100
Message = dict[str, Any]
_NARRATING = Line(Mark.SMALL, "正在请语言模型补充一段通俗的说明……")
_INVITATION = Line(Mark.TEXT, "可以接着问这份文书，比如：涉案金额是多少、能不能上诉。要导出，请用“文书分析”页。")

# An answer is read from its top, and Gradio would scroll to its end.
_SHOW_LATEST_QUESTION = """() => setTimeout(() => {
    const rows = document.querySelectorAll("#chat .message-row");
    const row = rows[rows.length - 2] ?? rows[0], pane = row?.closest(".bubble-wrap");
    if (pane) pane.scrollTop += row.getBoundingClientRect().top - pane.getBoundingClientRect().top - 8;
}, 100)"""
_WELCOME = (
    '<div class="mf-welcome"><p><b>用平常的话说说遇到的事</b></p>'
    "<p>我会告诉你法律怎么看、能要多少、最晚到哪天、先做什么，并附上条文原文。不能代替律师意见。</p></div>"
)


@dataclass
class Chat:
    """Held in the server's memory, and nowhere else."""

    conversation: Conversation = field(default_factory=Conversation)
    messages: list[Message] = field(default_factory=list)
    unnarrated: list[tuple[Message, Answer, Conversation]] = field(default_factory=list)
    """Answers on show that the language model has yet to add to."""
    analysing: bool = False

    def add(self, typed: str, lines: list[Line]) -> Message:
        echo = literal(typed if len(typed) <= ECHOED else f"{typed[:ECHOED]}……")
        asked = [{"role": "user", "content": f"<div>{echo}</div>"}] if typed else []
        self.messages = [*self.messages, *asked, _answered(lines)][-KEPT_MESSAGES:]
        return self.messages[-1]

    def clear(self) -> list[Message]:
        self.conversation, self.messages, self.unnarrated = Conversation(), [], []
        self.analysing = False
        return []


def _answered(lines: list[Line]) -> Message:
    options = [{"label": line.text, "value": line.text} for line in lines if line.mark is Mark.CHOICE]
    return {"role": "assistant", "content": as_html(lines), "options": options}


def _destination(model: LanguageModel) -> str:
    place = "运行明法的这台机器上" if model.host in LOOPBACK else f" {model.host} 上"
    notice = literal(f"你的问题会发给{place}的语言模型 {model.name}。文书和案例不会发送。")
    return f'<p class="mf-footnote" id="destination">{notice}</p>'


def add_chat(visitors: Visitors, as_of: date | None) -> None:
    narrator = visitors.plain.narrator

    def send(request: gr.Request, message: str | None, held: Chat) -> Iterator[tuple[Any, ...]]:
        typed = (message or "").strip()
        if held.analysing:
            raise BusyError("文书还在分析，请等它完成后再发。")
        if is_judgment(typed):
            yield from analyse(request, lambda: Document(typed), f"{typed[:60]}……", held, pasted=True)
            return
        answer, held.conversation = visitors.assistant(request).consult(message or "", held.conversation, as_of)
        if narrator and narrator.takes(answer):
            held.unnarrated.append((held.add(typed, [*compose(answer), _NARRATING]), answer, held.conversation))
            del held.unnarrated[:-KEPT_MESSAGES]
        else:
            held.add(typed, compose(answer))
        # A refused message stays in the box, to be shortened.
        yield held.messages, gr.skip() if answer.kind is Kind.TOO_LONG else ""

    def narrate(held: Chat) -> Any:
        """The answer is on show already, and the user may have gone on since."""
        if not held.unnarrated:
            return gr.skip()
        while held.unnarrated:
            message, answer, conversation = held.unnarrated.pop()
            message |= _answered(compose(visitors.plain.narrated(answer, conversation)))
        return held.messages

    def analyse(
        request: gr.Request, read: Callable[[], Document], shown: str, held: Chat, *, pasted: bool = False
    ) -> Iterator[tuple[Any, ...]]:
        """The structure is shown while the models work. A file leaves the box alone, and so does a refusal."""
        try:
            analysis = outline(read(), None, as_of or today())
        except InputError as error:
            held.add(shown, [Line(Mark.LEAD, str(error))])
            yield held.messages, gr.skip()
            return
        message = held.add(shown, [WORKING, *compose_analysis(analysis)])
        held.analysing = True
        try:
            yield held.messages, "" if pasted else gr.skip()
            analysis = visitors.assistant(request).analyst.completed(analysis)
        finally:
            held.analysing = False
        message |= _answered([*compose_analysis(analysis), _INVITATION])
        if any(one is message for one in held.messages):
            held.conversation = Conversation(analysis=analysis, reading=True)
        yield held.messages, gr.skip()

    def send_file(
        request: gr.Request,
        path: str,
        held: Chat,
        progress: gr.Progress = gr.Progress(),  # noqa: B008
    ) -> Iterator[tuple[Any, ...]]:
        read = partial(take, path, progress, owner=visitors.is_owner(request))
        yield from analyse(request, read, f"文件：{Path(path).name}", held)

    def send_example(request: gr.Request, example: gr.SelectData, held: Chat) -> Iterator[tuple[Any, ...]]:
        yield from send(request, example.value["text"][:_LONGEST_CHOICE], held)

    def send_choice(request: gr.Request, choice: gr.SelectData, held: Chat) -> Iterator[tuple[Any, ...]]:
        yield from send(request, choice.value[:_LONGEST_CHOICE].partition(" ")[2], held)

    held = gr.State(Chat())
    if narrator:
        gr.HTML(_destination(narrator.model), padding=False)
    chat = gr.Chatbot(
        label="对话",
        show_label=False,
        elem_id="chat",
        # A Space's frame grows with its content, so the height needs an end.
        height=f"min(100dvh - {280 if narrator else 200}px, 1100px)",
        placeholder=_WELCOME,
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
        upload = gr.UploadButton("传文书", scale=0, min_width=68, elem_id="upload")
        restart = gr.Button("新对话", scale=0, min_width=72, elem_id="restart")

    shown = [chat, box]
    for event in (
        gr.on([box.submit, button.click], send, [box, held], shown, **QUIET),
        chat.example_select(send_example, held, shown, **QUIET),
        chat.option_select(send_choice, held, shown, **QUIET),
    ):
        event.then(None, js=_SHOW_LATEST_QUESTION)
        if narrator:
            event.then(narrate, held, chat, trigger_mode="multiple", **WAITING)
    reading = upload.upload(
        send_file, [upload, held], shown, show_progress_on=chat, show_progress="minimal", api_visibility="private"
    )
    reading.then(None, js=_SHOW_LATEST_QUESTION)
    restart.click(Chat.clear, held, chat, **QUIET)
