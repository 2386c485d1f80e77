"""What a chat server says of itself: its models, and the context that it has really given one."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

import httpx2

from assistant.judge.results import Offer
from assistant.reason.chat import ModelError, open_client
from assistant.reason.endpoint import Endpoint
from assistant.wording import plain

USUAL_PORTS = {
    11434: "Ollama",
    1234: "LM Studio",
    8080: "llama.cpp",
    8000: "vLLM",
    1337: "Jan",
    5001: "KoboldCpp",
}

_SECONDS = 5.0
_OTHER_JSON = (LookupError, TypeError, AttributeError, ValueError, StopIteration)
"""What reading a reply raises when it comes from some other kind of server."""


def find_servers(ports: Iterable[int] | None = None) -> list[Offer]:
    """The chat models at these ports of this machine, by default the usual ones. No key is sent."""
    urls = [f"http://127.0.0.1:{port}/v1" for port in (USUAL_PORTS if ports is None else ports)]
    with ThreadPoolExecutor(len(urls) or 1) as pool:
        listed = pool.map(lambda url: list_models(Endpoint(url, ""), ""), urls)
        return [Offer(url, model) for url, models in zip(urls, listed, strict=True) for model in models]


def list_models(endpoint: Endpoint, key: str) -> list[str]:
    """Those that can chat. Empty if the server does not answer, or does not list them."""
    with suppress(*_OTHER_JSON):
        names = [plain(each["id"]) for each in _get(endpoint, key, f"{endpoint.url}/models")["data"]]
        return [name for name in names if "embed" not in name.casefold()]
    return []


def _listed(models: Iterable[Any], field: str, endpoint: Endpoint) -> Any:
    return next(each for each in models if each[field] in (endpoint.model, f"{endpoint.model}:latest"))


_CONTEXTS: dict[str, Callable[[Any, Endpoint], Any]] = {
    # llama.cpp
    "{root}/props": lambda said, _: said["default_generation_settings"]["n_ctx"],
    # Ollama, which cuts a longer request without a word
    "{root}/api/ps": lambda said, at: _listed(said["models"], "name", at)["context_length"],
    # LM Studio
    "{root}/api/v0/models": lambda said, at: _listed(said["data"], "id", at)["loaded_context_length"],
    # vLLM
    "{url}/models": lambda said, at: _listed(said["data"], "id", at)["max_model_len"],
}
"""Where each kind of server tells the tokens of context that a loaded model has."""


def find_context(endpoint: Endpoint, key: str, where: str | None = None) -> tuple[str, int] | None:
    """Where the server tells its context, and the tokens. Given `where`, it asks nowhere else."""
    for place, read in _CONTEXTS.items():
        with suppress(*_OTHER_JSON):
            if where in (None, place):
                said = _get(endpoint, key, place.format(root=_root(endpoint), url=endpoint.url))
                if (tokens := int(read(said, endpoint))) > 0:
                    return place, tokens
    return None


def find_forwarding(endpoint: Endpoint, key: str) -> str:
    """The host that a local Ollama passes this model's requests on to, or ""."""
    with suppress(*_OTHER_JSON):
        if endpoint.is_loopback:
            models = _get(endpoint, key, f"{_root(endpoint)}/api/tags")["models"]
            remote = _listed(models, "name", endpoint)["remote_host"]
            return plain(urlsplit(remote).hostname or remote)
    return ""


def _root(endpoint: Endpoint) -> str:
    return endpoint.url.removesuffix("/v1")


def _get(endpoint: Endpoint, key: str, url: str) -> Any:
    """The JSON at this address, or None."""
    with (
        suppress(httpx2.HTTPError, httpx2.InvalidURL, ModelError, OSError, ValueError, ImportError),
        open_client(endpoint, key, _SECONDS) as client,
    ):
        return client.get(url).raise_for_status().json()
    return None
