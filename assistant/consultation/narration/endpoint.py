"""One request to an OpenAI-compatible endpoint."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor

import httpx

from assistant.domain.errors import LanguageModelError
from assistant.settings import LOOPBACK, LanguageModel

MOST_TOKENS = 1200
"""A reasoning model spends most of them before it answers."""


def complete(model: LanguageModel, instructions: str, message: str, seconds: float) -> str:
    """Raises LanguageModelError, whose message holds nothing that the server said."""
    request = {
        "model": model.name,
        "messages": [{"role": "system", "content": instructions}, {"role": "user", "content": message}],
        "temperature": 0,
        "max_tokens": MOST_TOKENS,
        "stream": False,
    }

    async def posted() -> httpx.Response:
        # httpx times each read, not the whole. A model on this machine is not reached through the system's proxy.
        async with (
            asyncio.timeout(seconds),
            httpx.AsyncClient(timeout=None, trust_env=model.host not in LOOPBACK) as client,
        ):
            headers = {"Authorization": f"Bearer {model.key}"} if model.key else {}
            return await client.post(f"{model.url}/chat/completions", json=request, headers=headers)

    try:
        with ThreadPoolExecutor(1) as thread:  # The caller's may have an event loop of its own.
            choice = thread.submit(asyncio.run, posted()).result().raise_for_status().json()["choices"][0]
        text = re.sub(r"(?s)^.*</think>", "", choice["message"]["content"]).strip()
    except TimeoutError:
        raise LanguageModelError("没有及时回答") from None
    except httpx.HTTPStatusError as error:
        raise LanguageModelError(f"拒绝了请求（HTTP {error.response.status_code}）") from None
    except (httpx.HTTPError, httpx.InvalidURL):
        raise LanguageModelError("连接不上") from None
    except (ValueError, LookupError, TypeError):
        raise LanguageModelError("的回复不是 OpenAI 格式") from None
    if choice.get("finish_reason") == "length" or "<think>" in text:
        raise LanguageModelError("没有写完")
    return text
