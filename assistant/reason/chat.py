"""Asking a chat server for one reply, and naming each way that this can fail.

Requests are made with a plain HTTP client. A vendor's client adds headers and keys from its own
environment variables, and would send them to whichever server the player names.
"""

import re
import ssl
import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal

import httpx2
import msgspec
from msgspec import Struct

from assistant.reason.endpoint import Endpoint, key_for
from rules_index.errors import UmpireError

Message = tuple[Literal["system", "user", "assistant"], str]
Cancelled = Callable[[], bool]
"""Asked as a reply arrives. True hangs up, which frees a local server for the next question."""

Fault = Literal[
    "unreachable", "rejected", "timeout", "refusal", "overflow", "cut", "nonsense", "unexamined", "cancelled"
]

_MOST_BYTES = 8_000_000
"""Of one streamed reply: about 30,000 tokens."""
_MOST_CHARACTERS_PER_TOKEN = 7
"""English has about four. A server that counts fewer tokens than this allows has dropped part of the text."""
_SMALLEST_TRUNCATION = 1000
"""In tokens. A lower count comes from a server that leaves out what it had cached."""
_OVERFLOW = re.compile(
    r"context[ _](?:length|size|window)|maximum context|n_ctx|too many tokens|(?:prompt|input) is too long",
    re.IGNORECASE,
)
"""As in "the request exceeds the available context size" and "context_length_exceeded"."""
_THINKING = re.compile(
    r"\A.*(?:</think(?:ing)?>|\[/THINK\])|(?:<think(?:ing)?>|\[THINK\]).*", re.DOTALL | re.IGNORECASE
)
"""All before a closing tag, since many templates open it in the prompt; and all after one left open."""
_BAD_REQUEST = (400, 422)
_STATUSES = {
    401: "the server refused the key",
    403: "the server refused the request",
    404: "the server has no such model or address",
    429: "the server's rate limit was reached",
}


class ModelError(UmpireError):
    """A model gave no usable reply. The message is a clause, and never repeats the server's own words."""

    def __init__(self, fault: Fault, cause: str) -> None:
        super().__init__(f"model-{fault}", cause)
        self.fault = fault


class _Text(Struct):
    content: str | None = None
    refusal: str | None = None


class _Choice(Struct):
    delta: _Text | None = None
    message: _Text | None = None
    finish_reason: str | None = None


class _Usage(Struct):
    prompt_tokens: int | None = None


class _Chunk(Struct):
    """A piece of a streamed reply, or the whole of one from a server that does not stream."""

    choices: list[_Choice] | None = None
    usage: _Usage | None = None
    error: Any = None


def never() -> bool:
    return False


def open_client(endpoint: Endpoint, key: str, seconds: float) -> httpx2.Client:
    """A client whose requests only this server can read: no redirects, and no proxy but an HTTPS tunnel."""
    if not endpoint.host:
        raise ModelError("unreachable", "the server's address is not one such as http://localhost:11434/v1")
    if not (key.isascii() and key.isprintable()):
        raise ModelError("rejected", "the key holds characters that no key has")
    encrypted = endpoint.origin.startswith("https:")
    return httpx2.Client(
        headers={"Authorization": f"Bearer {key}"} if key else {},
        timeout=seconds,
        trust_env=encrypted and not endpoint.is_loopback,
        # Certificates are slow to load, and plain HTTP has no use for them.
        verify=True if encrypted else ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT),
        follow_redirects=False,
    )


class Chat:
    """One model on one server. It remembers which options the server does not take."""

    def __init__(self, endpoint: Endpoint, key: str = "") -> None:
        """`key` is one that is not stored yet."""
        self.endpoint = endpoint
        self._key = key
        self._unsupported: frozenset[str] = frozenset()

    def reply(
        self,
        messages: Sequence[Message],
        schema: Mapping[str, object] | None = None,
        cancelled: Cancelled = never,
    ) -> str:
        """The model's words without its thinking. They are held to `schema` if the server can do that."""
        if not self.endpoint.model:
            raise ModelError("rejected", "set UMPIRE_LLM_MODEL to the model's name")
        unsupported = self._unsupported
        while True:
            options = _options(schema, unsupported)
            status, body = self._post(messages, dict(options.values()), cancelled)
            if status == 200:
                self._unsupported = unsupported
                return without_thinking(_text_of(body, sum(len(text) for _, text in messages)))
            if status == 413 or (status not in _STATUSES and _OVERFLOW.search(body)):
                raise _overflow()
            named = [name for name, (field, _) in options.items() if field in body or name in body]
            suspects = named or (list(options) if status in _BAD_REQUEST else [])
            if status in _STATUSES or not suspects:
                raise ModelError("rejected", refusal(status))
            unsupported |= {suspects[0]}

    def _post(
        self, messages: Sequence[Message], options: Mapping[str, object], cancelled: Cancelled
    ) -> tuple[int, str]:
        endpoint = self.endpoint
        request = {
            "model": endpoint.model,
            "messages": [{"role": role, "content": content} for role, content in messages],
            "stream": True,
            **options,
        }
        deadline, body, status = time.monotonic() + endpoint.seconds, bytearray(), 0
        try:
            with open_client(endpoint, self._key or key_for(endpoint), endpoint.seconds) as client:
                base = httpx2.URL(endpoint.url)
                url = base.copy_with(path=f"{base.path.rstrip('/')}/chat/completions")
                with client.stream("POST", url, json=request) as response:
                    status = response.status_code
                    for piece in response.iter_bytes():
                        body += piece
                        if cancelled():
                            raise ModelError("cancelled", "the question was dropped")
                        if time.monotonic() > deadline:
                            raise httpx2.ReadTimeout("")
                        if len(body) > _MOST_BYTES:
                            raise ModelError("nonsense", "the model did not stop writing")
        except httpx2.TimeoutException:
            raise ModelError("timeout", f"the model took too long (over {endpoint.seconds:g} s)") from None
        except (httpx2.HTTPError, httpx2.InvalidURL, OSError, ValueError, ImportError):
            # The last three come from proxy and certificate settings that the client cannot use.
            if status:
                raise _broke_off() from None
            raise ModelError("unreachable", f"the connection to {endpoint.host} failed") from None
        return status, body.decode(errors="replace")


def without_thinking(reply: str) -> str:
    return _THINKING.sub("", reply).strip()


def refusal(status: int) -> str:
    return _STATUSES.get(status, f"the server answered with error {status}")


def _options(
    schema: Mapping[str, object] | None, unsupported: frozenset[str]
) -> dict[str, tuple[str, object]]:
    """Each option's name, field and value, in the order in which they are given up."""
    options: dict[str, tuple[str, object]] = {}
    if schema and "json_schema" not in unsupported:
        strict = {"name": "choice", "strict": True, "schema": schema}
        options["json_schema"] = "response_format", {"type": "json_schema", "json_schema": strict}
    elif schema:
        options["json_object"] = "response_format", {"type": "json_object"}
    options["include_usage"] = "stream_options", {"include_usage": True}
    options["temperature"] = "temperature", 0
    return {name: option for name, option in options.items() if name not in unsupported}


def _text_of(body: str, characters_sent: int) -> str:
    events = [line[5:].strip() for line in body.split("\n") if line.startswith("data:")] or [body]
    try:
        chunks = [msgspec.json.decode(event, type=_Chunk) for event in events if event not in ("", "[DONE]")]
    except (msgspec.DecodeError, RecursionError):
        raise _broke_off() from None
    choices = [chunk.choices[0] for chunk in chunks if chunk.choices]
    texts = [text for choice in choices if (text := choice.delta or choice.message)]
    finish = next((choice.finish_reason for choice in reversed(choices) if choice.finish_reason), None)
    counted = max((chunk.usage.prompt_tokens or 0 for chunk in chunks if chunk.usage), default=0)
    truncated = _SMALLEST_TRUNCATION <= counted < characters_sent / _MOST_CHARACTERS_PER_TOKEN
    if truncated or any(_OVERFLOW.search(str(chunk.error)) for chunk in chunks if chunk.error):
        raise _overflow()
    if finish == "content_filter" or any(text.refusal for text in texts):
        raise ModelError("refusal", "the model refused")
    if finish == "length":
        raise ModelError("cut", "the reply was cut at the server's length limit")
    if finish is None:
        raise _broke_off()
    return "".join(text.content or "" for text in texts)


def _overflow() -> ModelError:
    return ModelError("overflow", "the passages overflow the model's context")


def _broke_off() -> ModelError:
    return ModelError("unreachable", "the reply broke off")
