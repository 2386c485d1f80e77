"""`show` and `cases`."""

from typing import Annotated

import typer

from assistant.cli.common import GameOption, JsonOption, emit_view, open_session


def show(
    case: Annotated[list[str], typer.Argument(metavar="CASE", help="A case's number, id or title.")],
    printed: Annotated[bool, typer.Option("--printed", help="The text before any amendment.")] = False,
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show a case as it stands after errata."""
    from assistant.views.case import case_view

    session = open_session(game)
    found = session.rules.case(" ".join(case))
    emit_view(session, found, as_json, lambda presenter, _: case_view(presenter, found, printed))


def cases(game: GameOption = None, as_json: JsonOption = False) -> None:
    """List every case, in the book's order."""
    from assistant.views.case import contents_view

    session = open_session(game)
    emit_view(session, session.rules.cases(), as_json, lambda presenter, _: contents_view(presenter))
