"""The endpoints as MCP tools. Gradio's own server sends each call back through a client, and returns no JSON."""

import inspect
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from functools import partial
from typing import Any, cast

from mcp import types
from mcp.server import Server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from pydantic import TypeAdapter
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from assistant.domain.errors import InputError
from assistant.service.endpoints import Endpoints
from assistant.web.admission import Admission, explained

_INSTRUCTIONS = (
    "The law of mainland China, quoted from a dated library. Write to these tools in Chinese. Cite only articles whose "
    "text a tool returned, with their status, and run check_citations on your draft. not_in_library does not mean that "
    "a law does not exist. This is not legal advice."
)


class Tools:
    def __init__(self, endpoints: Endpoints, admission: Admission) -> None:
        self._functions, self._admission = endpoints.by_name(), admission
        self._server: Server[Any, Any] = Server("mingfa", instructions=_INSTRUCTIONS)
        self._manager = StreamableHTTPSessionManager(self._server, json_response=True, stateless=True)
        listed = [_described(name, function) for name, function in self._functions.items()]

        async def list_tools() -> list[types.Tool]:
            return listed

        self._server.list_tools()(list_tools)
        self._server.call_tool(validate_input=False)(self._call)

    def running(self) -> AbstractAsyncContextManager[None]:
        return self._manager.run()

    def routes(self) -> list[Route]:
        """Where Gradio's would be, which is where clients look on a Space."""
        return [Route(path, self, methods=["POST"]) for path in ("/gradio_api/mcp", "/gradio_api/mcp/")]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._manager.handle_request(scope, receive, send)

    async def _call(self, name: str, arguments: dict[str, Any]) -> Any:
        try:
            if not (function := self._functions.get(name)):
                raise InputError(f"没有这个工具。可用的有：{'、'.join(self._functions)}。")
            request = cast(Request, self._server.request_context.request)
            work = partial(run_in_threadpool, partial(function, **arguments))
            result = await self._admission.run(request, list(arguments.values()), work)
        except Exception as error:
            return types.CallToolResult(content=[types.TextContent(type="text", text=explained(error))], isError=True)
        if isinstance(result, str):
            return [types.TextContent(type="text", text=result)]
        return [types.TextContent(type="text", text=TypeAdapter(Any).dump_json(result).decode())], result


def _described(name: str, function: Callable[..., Any]) -> types.Tool:
    returned = inspect.signature(function).return_annotation
    return types.Tool(
        name=name,
        description=inspect.getdoc(function),
        inputSchema=TypeAdapter(inspect.unwrap(function)).json_schema(),
        outputSchema=None if returned is str else TypeAdapter(returned).json_schema(),
        annotations=types.ToolAnnotations(readOnlyHint=True, openWorldHint=False),
    )
