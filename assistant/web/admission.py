"""Everything that a visitor sets off passes through here, from the page, the API or MCP."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any, TypeVar

import gradio as gr
from gradio.block_function import BlockFunction
from starlette.requests import HTTPConnection

from assistant.domain.errors import MingfaError
from assistant.judgment.structure import is_judgment
from assistant.web.html import literal
from assistant.web.lanes import ACTIONS, Lane, Rates
from assistant.web.sessions import closed, forget_unless_a_page
from assistant.web.uploads import claimed, files_among

log = logging.getLogger(__name__)
Result = TypeVar("Result")

QUIET: dict[str, Any] = {"show_progress": "hidden", "api_visibility": "private"}
HEAVY: dict[str, Any] = {**QUIET, "concurrency_id": "heavy"}
WAITING: dict[str, Any] = {**QUIET, "concurrency_id": "waiting"}
"""For an event that waits on the network and bounds itself. It takes no lane."""
LONG_TEXT = 2000
UNREADABLE = "请求的内容不对：网页请刷新后再试，API 请核对接口和参数的名字。"
FAILED = "程序出错了，没能完成。请再试一次，或者换个说法。"


class Admission:
    def __init__(self, rates: Rates) -> None:
        self._rates = rates
        self._quick, self._heavy = Lane(workers=2, places=60, share=20), Lane(workers=1, places=12, share=3)

    async def run(
        self,
        connection: HTTPConnection,
        inputs: Sequence[object],
        work: Callable[[], Awaitable[Result]],
        *,
        heavy: bool = False,
        begun: bool = False,
    ) -> Result:
        """Raises BusyError. A long text, a judgment or a list of turns is heavy wherever it is typed."""
        visitor, texts = self._rates.visitor(connection), _texts(inputs)
        if not begun:
            self._rates.spend(visitor, ACTIONS)
        long = sum(map(len, texts)) > LONG_TEXT or any(isinstance(one, list) and len(one) > 2 for one in inputs)
        if heavy or long or any(map(is_judgment, texts)):
            return await self._heavy.run(visitor, work, begun=begun)
        return await (work() if begun else self._quick.run(visitor, work))


class Page(gr.Blocks):
    """Gradio's own queue has one bound for all events, no idea of a visitor, and prints the input of one that fails."""

    admission: Admission

    async def process_api(self, block_fn: Any, inputs: list[Any], *others: Any, **call: Any) -> dict[str, Any]:
        event: BlockFunction = block_fn
        work = partial(super().process_api, event, inputs, *others, **call)
        if any(trigger == "unload" for _, trigger in event.targets):
            result = await work()
            closed(self, call["session_hash"])
            return result
        begun, for_a_script = call["iterator"] is not None, event.api_visibility == "public"
        try:
            with claimed([] if begun else inputs):
                if event.concurrency_id == WAITING["concurrency_id"]:
                    return await work()
                heavy = any(files_among(inputs)) or event.concurrency_id == HEAVY["concurrency_id"]
                return await self.admission.run(call["request"].request, inputs, work, heavy=heavy, begun=begun)
        except Exception as error:
            message = UNREADABLE if isinstance(error, gr.Error) else explained(error)
            raise gr.Error(
                message if for_a_script else literal(message), title="没能完成", print_exception=False
            ) from None
        finally:
            call["state"].config_values.clear()  # A second copy of all that is on show, for deep links.
            if for_a_script:
                forget_unless_a_page(self, call["session_hash"])


def explained(error: Exception) -> str:
    """What the visitor is told. An unforeseen error is logged instead, since its message could be anything."""
    if isinstance(error, MingfaError):
        return str(error)
    log.error("处理请求时出错。", exc_info=error)
    return FAILED


def _texts(value: object) -> list[str]:
    if isinstance(value, list | tuple):
        return [text for item in value for text in _texts(item)]
    return [value] if isinstance(value, str) else []
