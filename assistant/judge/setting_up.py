"""Choosing a judge: reaching it, giving it the exam, and storing the outcome."""

import os
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

from msgspec.structs import replace

from assistant.judge.exam import give_exam
from assistant.judge.exam_questions import FEWEST_QUESTIONS
from assistant.judge.opinion import Judge
from assistant.judge.reranker import SUGGESTED, RerankerJudge
from assistant.judge.results import Examined, JudgeSetup
from assistant.judge.servers import find_context, find_forwarding, list_models
from assistant.judge.starting import start_judge
from assistant.judge.stored import current_setup, usable_setup, write_setup
from assistant.reason.chat import Chat, Message, ModelError
from assistant.reason.endpoint import Endpoint, forget_key, key_for, store_key
from rules_index.errors import UmpireError
from rules_index.progress import Progress, silent

_GREETING: list[Message] = [("user", "Reply with one word: ready")]
_MOST_NAMED = 12


def server_url(typed: str) -> str:
    """The address of a server's API: "localhost:11434" gives "http://localhost:11434/v1"."""
    url = typed.strip().rstrip("/").removesuffix("/chat/completions")
    if "://" not in url:
        has_port = url.partition("/")[0].rpartition(":")[2].isdigit()
        url = f"{'http' if has_port or Endpoint(f'http://{url}', '').is_loopback else 'https'}://{url}"
    if not Endpoint(url, "").host or not url.isprintable() or " " in url:
        raise UmpireError("bad-address", "That is not a server's address. One is http://localhost:11434/v1.")
    parts = urlsplit(url)
    if "@" in parts.netloc or parts.query or parts.fragment:
        raise UmpireError(
            "bad-address",
            "An address is stored, so it may not hold a password or a query. Give the key apart.",
        )
    return url if parts.path else f"{url}/v1"


def describe_server(home: Path, url: str, model: str | None = None, key: str = "") -> JudgeSetup:
    """A setup that is ready for its exam. Nothing of the player's is sent yet, and nothing is stored."""
    url, before = server_url(url), usable_setup(home)
    endpoint = Endpoint(url, model or "", key_in_keyring=_has_key(before, Endpoint(url, "")))
    sent = key or key_for(endpoint)
    if not model:
        models = list_models(endpoint, sent)
        if len(models) != 1:
            offered = (
                f"It has {', '.join(models[:_MOST_NAMED])}"
                if models
                else "It lists none: it may be down, or want a key"
            )
            raise UmpireError("which-model", f"Name one of the models at {endpoint.host}. {offered}.")
        endpoint = replace(endpoint, model=models[0])
    return JudgeSetup(
        "server",
        endpoint.model,
        url,
        key_in_keyring=endpoint.key_in_keyring or bool(key),
        forwards_to=find_forwarding(endpoint, sent),
    )


def describe_reranker(name: str | None = None) -> JudgeSetup:
    """`name` is one on the model hub, or a folder."""
    name = name or SUGGESTED[0]
    path = os.path.expanduser(name)  # noqa: PTH111 (Path.expanduser raises for an unknown user)
    is_path = name.startswith((".", "~")) or os.path.isdir(path)  # noqa: PTH112 (nor may a long name raise)
    return JudgeSetup("reranker", str(Path(path).resolve()) if is_path else name)


def examine_and_store(
    home: Path, setup: JudgeSetup, key: str = "", most: int | None = None, progress: Progress = silent
) -> Examined:
    """A `key` goes to the keyring once the server has accepted it. An interrupted exam changes no judge."""
    if most is not None and most < FEWEST_QUESTIONS:
        raise UmpireError("usage", f"An exam needs at least {FEWEST_QUESTIONS} questions.")
    before = usable_setup(home)
    try:
        setup, judge = _reach(setup, key, progress)
        setup = replace(setup, on=True, exam=give_exam(judge, most, progress))
        other = before and before.passed and (before.url, before.model) != (setup.url, setup.model)
        kept = before if before and other and not setup.passed else setup
        write_setup(home, kept)
        return Examined(setup, kept)
    except ModelError as error:
        raise UmpireError(error.code, f"Cannot use {setup.model}: {error.message}.") from None
    finally:
        _forget_unused_keys(home, before, setup)


def switch(home: Path, what: Literal["on", "prose"], on: bool) -> JudgeSetup:
    setup = current_setup(home)
    if what == "prose" and on and not setup.endpoint:
        raise UmpireError("no-prose", f"{setup.model} is a reranker, and cannot write.")
    write_setup(home, setup := replace(setup, **{what: on}))
    return setup


def forget(home: Path) -> None:
    before = usable_setup(home)
    write_setup(home, None)
    _forget_unused_keys(home, before)


def _reach(setup: JudgeSetup, key: str, progress: Progress) -> tuple[JudgeSetup, Judge]:
    """Gets the model running, so that the exam times its answers alone and its context can be read."""
    if not (endpoint := setup.endpoint):
        reranker = RerankerJudge(setup.model)
        progress(f"Fetching and starting {reranker.name}", 0, 0)
        return replace(setup, device=reranker.load(fetch=True)), reranker
    progress(f"Starting {setup.model}", 0, 0)
    try:
        Chat(endpoint, key).reply(_GREETING)
    except ModelError as error:
        if error.fault not in ("cut", "refusal"):  # whatever it said, it is running
            raise
    if key:
        store_key(endpoint, key)
    if (setup.context_from or not setup.context) and (told := find_context(endpoint, key_for(endpoint))):
        setup = replace(setup, context_from=told[0], context=told[1])
    return setup, start_judge(setup)


def _has_key(setup: JudgeSetup | None, server: Endpoint) -> bool:
    endpoint = setup.endpoint if setup else None
    return endpoint is not None and endpoint.key_in_keyring and endpoint.origin == server.origin


def _forget_unused_keys(home: Path, *setups: JudgeSetup | None) -> None:
    for endpoint in (each.endpoint for each in setups if each and each.key_in_keyring):
        if endpoint and not _has_key(usable_setup(home), endpoint):
            forget_key(endpoint)
