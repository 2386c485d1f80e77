"""What every command shares: its options, its game, and where its words go."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

if TYPE_CHECKING:
    from assistant.session import GameSession
    from assistant.views.blocks import Block
    from assistant.views.presenter import Presenter
    from rules_index.progress import Progress

T = TypeVar("T")


def _game_names(incomplete: str) -> list[str]:
    from rules_index.library import Library

    return [info.game for info in Library().games() if info.game.startswith(incomplete.casefold())]


GameOption = Annotated[
    str | None,
    typer.Option(
        "--game",
        metavar="GAME",
        help="The game's name, or part of it. Default: the last one used.",
        autocompletion=_game_names,
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON, for scripts.")]


def open_session(name: str | None) -> "GameSession":
    from assistant.session import GameSession
    from rules_index.library import Library

    library = Library()
    game = library.open(name)
    library.remember(game)
    session = GameSession(library, game)
    for notice in session.editions.unannounced():
        warn(notice)
    return session


def emit(result: T, as_json: bool, render: Callable[[T], None]) -> None:
    """Print a result for a script or for a person."""
    if as_json:
        print_json(result)
    else:
        render(result)


def emit_view(
    session: "GameSession", result: T, as_json: bool, view: Callable[["Presenter", T], list["Block"]]
) -> None:
    """Print a result as JSON for a script, or its view for a person."""
    if as_json:
        print_json(result)
        return
    from assistant.cli.render import print_blocks

    print_blocks(view(presenter_for(session), result))


def presenter_for(session: "GameSession") -> "Presenter":
    from assistant.scripting import ADVICE
    from assistant.views.presenter import Presenter

    return Presenter(session.game.title, session.rules.book(), ADVICE, links_in_prose=False)


def print_json(result: object) -> None:
    from assistant.scripting import to_json

    text = to_json(result).decode()
    if not text.isascii() and (sys.stdout.encoding or "").lower().replace("-", "") != "utf8":
        import json

        text = json.dumps(json.loads(text))
    print(text, flush=True)


def warn(message: str) -> None:
    from assistant.scripting import ADVICE
    from assistant.wording import plain, with_advice

    print(plain(with_advice(message, ADVICE)), file=sys.stderr)


def at_terminal() -> bool:
    """Whether there is a person to ask."""
    return sys.stdin.isatty() and sys.stderr.isatty()


@contextmanager
def progress_bar() -> Iterator["Progress"]:
    """A bar at a terminal. Elsewhere, a line for each task that has a known length and gets under way."""
    if not sys.stderr.isatty():
        told: set[str] = set()

        def tell(task: str, done: int, total: int) -> None:
            if 0 < done < total and task not in told:
                told.add(task)
                warn(f"{task}...")

        yield tell
        return

    from rich import progress as bars
    from rich.console import Console

    from assistant.wording import plain

    label = bars.TextColumn("{task.description}", markup=False)
    columns = (label, bars.BarColumn(), bars.TaskProgressColumn(), bars.TimeElapsedColumn())
    with bars.Progress(*columns, console=Console(stderr=True), transient=True) as bar:

        def show(task: str, done: int, total: int) -> None:
            if [each.description for each in bar.tasks] != [plain(task)]:
                for id_ in bar.task_ids:
                    bar.remove_task(id_)
                bar.add_task(plain(task), total=total or None)
            bar.update(bar.task_ids[0], completed=done, total=total or None)

        yield show
