"""`judge`: setting up a larger model to choose among Umpire's passages."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from assistant.cli.common import JsonOption, at_terminal, emit, progress_bar, warn
from assistant.cli.screen import say, table

if TYPE_CHECKING:
    from collections.abc import Sequence

    from assistant.judge.results import JudgeSetup, Offer
    from assistant.views.blocks import Block

app = typer.Typer()

Questions = Annotated[
    int | None,
    typer.Option("--questions", metavar="N", min=40, help="A shorter exam, for a slow or costly model."),
]

_WAYS = {
    "umpire judge find": "Look for Ollama, LM Studio or llama.cpp on this machine",
    "umpire judge server URL": "Name a server, here or hosted",
    "umpire judge reranker": "Download a large reranker, which needs no server",
}


@app.callback(invoke_without_command=True)
def judge(context: typer.Context, as_json: JsonOption = False) -> None:
    """Set up a larger model to choose among the passages, or show its exam results."""
    if context.invoked_subcommand is not None:
        return
    from assistant.judge.stored import usable_setup

    setup = usable_setup(_home())
    _show(setup, as_json)
    if as_json or (setup and setup.passed):
        return
    say()
    if not at_terminal():
        say(table([], [list(way) for way in _WAYS.items()]))
        return
    match _pick(list(_WAYS.values())):
        case 0:
            find()
        case 1:
            url, model = (
                typer.prompt("Its address"),
                typer.prompt("The model, if it has several", "", show_default=False),
            )
            server(url, model or None, key=typer.confirm("Does it need a key?"))
        case 2:
            from assistant.judge.reranker import SUGGESTED

            if (place := _pick(SUGGESTED)) is not None:
                reranker(SUGGESTED[place])


@app.command()
def find(
    ports: Annotated[
        list[int] | None,
        typer.Option(
            "--port", metavar="N", min=1, max=65535, help="Look at this port instead of the usual ones."
        ),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Offer the language models that are running on this machine."""
    from assistant.judge.servers import find_servers

    offers = find_servers(ports or None)
    if as_json or not offers or not at_terminal():
        emit(offers, as_json, _draw_offers)
    elif (place := _pick([f"{offer.model}, at {offer.url}" for offer in offers])) is not None:
        server(offers[place].url, offers[place].model)


@app.command()
def server(
    url: Annotated[str, typer.Argument(metavar="URL", help="An OpenAI-compatible server's address.")],
    model: Annotated[
        str | None, typer.Argument(metavar="[MODEL]", help="Needed if the server has several.")
    ] = None,
    key: Annotated[
        bool, typer.Option("--key", help="Ask for a key, or read it from stdin, and keep it in the keyring.")
    ] = False,
    context: Annotated[
        int | None,
        typer.Option(
            "--context",
            metavar="TOKENS",
            min=512,
            help="The model's context length, if the server does not say.",
        ),
    ] = None,
    timeout: Annotated[
        int,
        typer.Option(
            "--timeout", metavar="SECONDS", min=1, max=3600, help="How long to wait for each reply."
        ),
    ] = 120,
    questions: Questions = None,
    as_json: JsonOption = False,
) -> None:
    """Examine a language model, and make it the judge if it passes."""
    from msgspec.structs import replace

    from assistant.judge.setting_up import describe_server

    secret = _read_key() if key else ""
    setup = replace(describe_server(_home(), url, model, secret), context=context, timeout=float(timeout))
    _examine(setup, questions, as_json, secret)


@app.command()
def reranker(
    name: Annotated[
        str | None,
        typer.Argument(
            metavar="[MODEL]", help="Its name on the hub, or a folder. Default: gte-reranker-modernbert-base."
        ),
    ] = None,
    questions: Questions = None,
    as_json: JsonOption = False,
) -> None:
    """Download and examine a large reranker, and make it the judge if it passes."""
    from assistant.judge.setting_up import describe_reranker

    _examine(describe_reranker(name), questions, as_json)


@app.command()
def exam(questions: Questions = None, as_json: JsonOption = False) -> None:
    """Give the judge its exam again."""
    from assistant.judge.stored import current_setup

    _examine(current_setup(_home()), questions, as_json)


@app.command()
def on(as_json: JsonOption = False) -> None:
    """Use the judge again."""
    _switch("on", True, as_json)


@app.command()
def off(as_json: JsonOption = False) -> None:
    """Stop using the judge, and keep its settings."""
    _switch("on", False, as_json)


@app.command()
def prose(
    state: Annotated[Literal["on", "off"], typer.Argument(metavar="on|off")], as_json: JsonOption = False
) -> None:
    """Turn on or off the language model's line of reasoning under each answer."""
    _switch("prose", state == "on", as_json)


@app.command()
def forget(as_json: JsonOption = False) -> None:
    """Delete the judge's settings, exam results and key."""
    from assistant.judge import setting_up

    setting_up.forget(_home())
    emit({"judge": None}, as_json, lambda _: say("No judge is set up now."))


def _examine(setup: "JudgeSetup", questions: int | None, as_json: bool, key: str = "") -> None:
    from assistant.judge.exam_questions import find_exam
    from assistant.judge.setting_up import examine_and_store
    from assistant.views.judge import before_exam_notice, examined_view

    for line in before_exam_notice(setup, len(find_exam()[1][:questions])):
        warn(line)
    if setup.endpoint and setup.endpoint.leaves_machine and at_terminal():
        typer.confirm("Go on?", abort=True, err=True)
    with progress_bar() as progress:
        outcome = examine_and_store(_home(), setup, key, questions, progress)
    emit(outcome, as_json, lambda _: _print(examined_view(outcome)))


def _switch(what: Literal["on", "prose"], state: bool, as_json: bool) -> None:
    from assistant.judge.setting_up import switch

    _show(switch(_home(), what, state), as_json)


def _show(setup: "JudgeSetup | None", as_json: bool) -> None:
    from assistant.views.judge import judge_view

    emit({"judge": setup}, as_json, lambda _: _print(judge_view(setup)))


def _draw_offers(offers: "list[Offer]") -> None:
    import shlex

    say("To examine one:" if offers else "No model is running there. Start its server, or name it with:")
    for offer in offers:
        say(shlex.join(["umpire", "judge", "server", offer.url, offer.model]), indent=2)
    if not offers:
        say("umpire judge server URL", indent=2)


def _print(blocks: "list[Block]") -> None:
    from assistant.cli.render import print_blocks

    print_blocks(blocks)


def _pick(options: "Sequence[str]") -> int | None:
    """The place of the option that the player chooses, or None if they choose none."""
    say(table([], [[str(number), option] for number, option in enumerate(options, 1)]))
    typed = typer.prompt("Which one? Enter alone chooses none", "", show_default=False).strip()
    numbers = [str(number) for number in range(1, len(options) + 1)]
    return numbers.index(typed) if typed in numbers else None


def _read_key() -> str:
    """Never from the command line, which other users and the shell's history can see."""
    key: str = (
        typer.prompt("The key", hide_input=True, err=True) if sys.stdin.isatty() else sys.stdin.readline()
    )
    if not key.strip():
        raise typer.BadParameter("--key was given no key on stdin.")
    return key.strip()


def _home() -> Path:
    from rules_index.library import Library

    return Library().home
