"""The OpenAI-compatible server that the player has named, and the ways it can fail."""

import os
import time
from collections.abc import Iterator, Sequence
from typing import Any, Literal
from urllib.parse import urlsplit

from msgspec import Struct

from rules_index.errors import UmpireError

Message = tuple[Literal["system", "user", "assistant"], str]

_SECONDS = 120.0
_MOST_CHARACTERS = 40_000


class Endpoint(Struct, frozen=True):
    """The key is no part of this: it is read from the environment for each request, and kept nowhere."""

    url: str
    model: str
    seconds: float = _SECONDS

    @property
    def host(self) -> str:
        try:
            return urlsplit(self.url).netloc.rpartition("@")[2]
        except ValueError:
            return ""


def configured() -> Endpoint | None:
    """None unless the player has named a server."""
    url = os.environ.get("UMPIRE_LLM_URL", "").strip()
    try:
        seconds = min(max(0.1, float(os.environ.get("UMPIRE_LLM_TIMEOUT", ""))), 3600)
    except ValueError:
        seconds = _SECONDS
    return Endpoint(url, os.environ.get("UMPIRE_LLM_MODEL", "").strip(), seconds) if url else None


def stream(endpoint: Endpoint, messages: Sequence[Message]) -> Iterator[str]:
    """The reply, piece by piece. No error repeats the server's words, which may echo the key."""
    if not endpoint.host or not endpoint.url.startswith(("http://", "https://")):
        raise _failure("UMPIRE_LLM_URL is not a web address such as http://localhost:11434/v1")
    if not endpoint.model:
        raise _failure("set UMPIRE_LLM_MODEL to the model's name")
    try:
        import openai
    except ImportError:
        raise _failure('the client is not installed; in Umpire\'s folder, run pip install ".[llm]"') from None
    try:
        yield from _pieces(endpoint, messages)
    except UmpireError:
        raise
    except openai.APIStatusError as error:
        raise _failure(_refusal(error.status_code)) from None
    except Exception as error:  # the client lets its transport's and its parser's own errors through
        if "timeout" in type(error).__name__.lower():
            raise _failure("the model took too long") from None
        reached = not isinstance(error, openai.APIConnectionError)
        raise _failure(
            "the reply broke off" if reached else f"the connection to {endpoint.host} failed"
        ) from None


def _pieces(endpoint: Endpoint, messages: Sequence[Message]) -> Iterator[str]:
    import openai

    # The client would otherwise fall back on OPENAI_API_KEY, and send that to whichever server is named.
    key = os.environ.get("UMPIRE_LLM_KEY", "").strip() or "none"
    sent: list[Any] = [{"role": role, "content": content} for role, content in messages]
    deadline, length, finish = time.monotonic() + endpoint.seconds, 0, None
    with (
        openai.OpenAI(base_url=endpoint.url, api_key=key, timeout=endpoint.seconds, max_retries=0) as client,
        client.chat.completions.create(model=endpoint.model, messages=sent, stream=True) as chunks,
    ):
        for chunk in chunks:
            if time.monotonic() > deadline:
                raise TimeoutError
            for choice in (chunk.choices or [])[:1]:
                finish = choice.finish_reason or finish
                if finish == "content_filter" or (choice.delta and choice.delta.refusal):
                    raise _failure("the model refused")
                if choice.delta and choice.delta.content:
                    length += len(choice.delta.content)
                    yield choice.delta.content
            if length > _MOST_CHARACTERS:
                raise _failure("the model did not stop writing")
    if finish != "stop":
        raise _failure("the reply broke off")


def _refusal(status: int) -> str:
    return {
        401: "the server refused the key in UMPIRE_LLM_KEY",
        403: "the server refused the request",
        404: "the server has no such model or address",
        429: "the server's rate limit was reached",
    }.get(status, f"the server answered with error {status}")


def _failure(cause: str) -> UmpireError:
    return UmpireError("llm", f"No generated answer: {cause}.")
