"""`games`, `remove` and `removed`."""

from typing import TYPE_CHECKING, Annotated

import typer

from assistant.cli.common import GameOption, JsonOption, at_terminal, emit
from assistant.cli.screen import say, table

if TYPE_CHECKING:
    from rules_index.library import GameInfo
    from rules_index.library.removal import Removed


def games(as_json: JsonOption = False) -> None:
    """List the games in the library."""
    from rules_index.library import Library

    emit(Library().games(), as_json, _draw_games)


def remove(
    document: Annotated[
        str | None,
        typer.Argument(
            metavar="[DOCUMENT]", help="If left out, the whole game that --game names is removed."
        ),
    ] = None,
    undo: Annotated[
        bool, typer.Option("--undo", help="Bring back what was last removed or replaced.")
    ] = False,
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """Take a document or a game out of the library, or undo that."""
    from rules_index.library import Library, removal

    library = Library()
    if undo:
        emit(removal.undo(library, game, document), as_json, lambda back: say(f"{_name(back)} is back."))
        return
    if document is None and game is None:
        raise typer.BadParameter("name a document, or a whole game with --game.")
    opened = library.open(game)
    gone = removal.remove_game(opened) if document is None else removal.remove_document(opened, document)
    emit(gone, as_json, lambda gone: say(f"Removed {_name(gone)}. `umpire remove --undo` brings it back."))


def removed(
    purge: Annotated[bool, typer.Option("--purge", help="Delete all of it for good.")] = False,
    as_json: JsonOption = False,
) -> None:
    """List what was removed or replaced, and can be brought back."""
    from rules_index.library import Library, removal

    library = Library()
    found = removal.removed(library)
    if not purge:
        emit(found, as_json, _draw_removed)
        return
    if found and at_terminal():
        _draw_removed(found)
        typer.confirm("Delete these for good, with their notes and saved games?", abort=True, err=True)
    emit(removal.purge(library), as_json, lambda purged: say(f"Deleted for good: {len(purged)}."))


def _name(found: "Removed") -> str:
    return f"{found.document} of {found.title}" if found.document else found.title


def _draw_games(found: "list[GameInfo]") -> None:
    say(table(["Game", "Title", "Documents"], [[g.game, g.title, ", ".join(g.documents)] for g in found]))


def _draw_removed(found: "list[Removed]") -> None:
    if not found:
        say("Nothing has been removed.")
        return
    rows = [
        [each.when[:16].replace("T", " "), each.game, each.document or "(the whole game)"] for each in found
    ]
    say(table(["When (UTC)", "Game", "Document"], rows))
