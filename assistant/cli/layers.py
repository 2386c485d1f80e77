"""`layers`: what is in play, and what takes precedence."""

from typing import TYPE_CHECKING, Annotated

import typer

from assistant.cli.common import GameOption, JsonOption, emit, open_game, warn
from assistant.cli.screen import say, table, text

if TYPE_CHECKING:
    from rules_index.library import Game
    from rules_index.model.rulebook import Layer

app = typer.Typer()

Layers = Annotated[list[str], typer.Argument(metavar="ID...", help="Layer ids, or words of their titles.")]


@app.callback(invoke_without_command=True)
def layers(context: typer.Context, game: GameOption = None, as_json: JsonOption = False) -> None:
    """List, switch and reorder documents and optional rules."""
    if context.invoked_subcommand is None:
        _list(open_game(game), as_json)


@app.command()
def on(ids: Layers, game: GameOption = None, as_json: JsonOption = False) -> None:
    """Put documents or optional rules in play."""
    opened = open_game(game)
    wanted = _find(opened, ids)
    for id_ in wanted:
        _switch(opened, id_, True)
    for layer in opened.rulebook().layers:
        if layer.id in wanted and not layer.in_play:
            needs = ", ".join(filter(None, (*layer.requires, layer.document)))
            warn(f"{layer.id} is switched on, but comes into play only with: {needs}.")
    _list(opened, as_json)


@app.command()
def off(ids: Layers, game: GameOption = None, as_json: JsonOption = False) -> None:
    """Take documents or optional rules out of play."""
    opened = open_game(game)
    for id_ in _find(opened, ids):
        _switch(opened, id_, False)
    _list(opened, as_json)


@app.command()
def order(
    ids: Annotated[list[str] | None, typer.Argument(metavar="[ID...]", help="Strongest first.")] = None,
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """Set the precedence of these layers among themselves; with none, restore the default."""
    opened = open_game(game)
    wanted = list(dict.fromkeys(_find(opened, ids or [])))
    if len(wanted) == 1:
        raise typer.BadParameter("name two layers or more, the strongest first.")
    queue = iter(wanted)
    rulebook = opened.rulebook()
    # A verdict takes the order of the stored layers for the player's word, so no other layer is stored.
    named = [layer.id for layer in rulebook.layers if layer.id in (*wanted, *rulebook.ordered)]
    opened.reorder([next(queue) if id_ in wanted else id_ for id_ in named] if wanted else ())
    _list(opened, as_json)


def _switch(game: "Game", layer: str, on: bool) -> None:
    from assistant.play.walk import switch_layer

    switch_layer(game, layer, on)


def _find(game: "Game", typed: list[str]) -> list[str]:
    from rules_index.compile.layers import find_layer

    return [find_layer(game.rulebook(), name).id for name in typed]


def _list(game: "Game", as_json: bool) -> None:
    emit(game.rulebook().layers, as_json, _draw)


def _draw(found: "tuple[Layer, ...]") -> None:
    rows = [
        [
            text("on", "green") if layer.in_play else text("off", "dim"),
            layer.id,
            layer.kind,
            layer.date or "",
            f"{layer.title} (a digest of {layer.digest_of})"
            if layer.digest_of and not layer.document
            else layer.title,
        ]
        for layer in found
    ]
    say(table(["", "Id, strongest first", "Kind", "Date", "Title"], rows))
