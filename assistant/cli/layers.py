"""`layers`: what is in play, and what takes precedence."""

from typing import TYPE_CHECKING, Annotated

import typer

from assistant.cli.common import GameOption, JsonOption, emit, open_session, warn
from assistant.cli.screen import say, table, text

if TYPE_CHECKING:
    from assistant.session import GameSession
    from rules_index.model.rulebook import Layer

app = typer.Typer()

Layers = Annotated[list[str], typer.Argument(metavar="ID...", help="Layer ids, or words of their titles.")]


@app.callback(invoke_without_command=True)
def layers(context: typer.Context, game: GameOption = None, as_json: JsonOption = False) -> None:
    """List, switch and reorder documents and optional rules."""
    if context.invoked_subcommand is None:
        _list(open_session(game), as_json)


@app.command()
def on(ids: Layers, game: GameOption = None, as_json: JsonOption = False) -> None:
    """Put documents or optional rules in play."""
    _switch(open_session(game), ids, True, as_json)


@app.command()
def off(ids: Layers, game: GameOption = None, as_json: JsonOption = False) -> None:
    """Take documents or optional rules out of play."""
    _switch(open_session(game), ids, False, as_json)


@app.command()
def order(
    ids: Annotated[list[str] | None, typer.Argument(metavar="[ID...]", help="Strongest first.")] = None,
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """Put these layers in this order of precedence. Name none to restore the default."""
    session = open_session(game)
    if len({session.rules.layer(typed).id for typed in ids or ()}) == 1:
        raise typer.BadParameter("name two layers or more, the strongest first.")
    session.rules.order(ids or ())
    _list(session, as_json)


def _switch(session: "GameSession", ids: list[str], in_play: bool, as_json: bool) -> None:
    for notice in session.rules.switch(ids, in_play):
        warn(notice)
    _list(session, as_json)


def _list(session: "GameSession", as_json: bool) -> None:
    emit(session.rules.book().layers, as_json, _draw)


def _draw(found: "tuple[Layer, ...]") -> None:
    rows = [
        [
            text("on", "green") if layer.in_play else text("off", "dim"),
            layer.id,
            layer.kind,
            layer.date or "",
            _title(layer),
        ]
        for layer in found
    ]
    say(table(["", "Id, strongest first", "Kind", "Date", "Title"], rows))


def _title(layer: "Layer") -> str:
    from assistant.views.documents import edition_about

    about = (
        f"a digest of {layer.digest_of}" if layer.digest_of and not layer.document else edition_about(layer)
    )
    return f"{layer.title} ({about})" if about else layer.title
