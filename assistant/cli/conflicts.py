"""`conflict`, `conflicts` and `check`."""

from functools import partial
from typing import Annotated

import typer

from assistant.cli.common import GameOption, JsonOption, emit_view, open_session


def conflict(
    words: Annotated[
        list[str],
        typer.Argument(
            metavar="CASE CASE", help="Two cases; or one, for its first known conflict; or a question."
        ),
    ],
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """Settle an apparent conflict between two cases."""
    from assistant.views.verdict import verdict_view

    session = open_session(game)
    emit_view(session, session.rules.conflict(words), as_json, verdict_view)


def conflicts(
    case: Annotated[
        str | None, typer.Argument(metavar="[CASE]", help="List only this case's conflicts.")
    ] = None,
    everything: Annotated[bool, typer.Option("--all", help="List the stated exceptions too.")] = False,
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """List the known conflicts, each with its verdict, contradictions first."""
    from assistant.views.verdict import verdicts_view

    session = open_session(game)
    emit_view(
        session,
        session.rules.conflicts(case),
        as_json,
        partial(verdicts_view, folded=case is None and not everything),
    )


def check(game: GameOption = None, as_json: JsonOption = False) -> None:
    """List what looks like a mistake in the documents."""
    from assistant.views.documents import findings_view

    session = open_session(game)
    emit_view(session, session.rules.check(), as_json, findings_view)
