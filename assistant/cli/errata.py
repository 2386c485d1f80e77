"""`errata`, with which the player accepts or rejects a merge, and `diff`."""

from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from assistant.cli.common import GameOption, JsonOption, at_terminal, emit_view, open_session

if TYPE_CHECKING:
    from assistant.answer.results import CaseView
    from assistant.session import GameSession

app = typer.Typer()

Amendment = Annotated[str, typer.Argument(metavar="AMENDMENT", help="Its id, or its case.")]


@app.callback(invoke_without_command=True)
def errata(context: typer.Context, game: GameOption = None, as_json: JsonOption = False) -> None:
    """List the errata, and accept or reject their merges."""
    if context.invoked_subcommand is None:
        from assistant.views.errata import errata_view

        session = open_session(game)
        emit_view(session, session.errata.all(), as_json, errata_view)


@app.command()
def accept(
    amendment: Amendment,
    sentence: Annotated[
        int | None,
        typer.Option(
            "--sentence", metavar="N", help="Which sentence of the case it changes, counting from 1."
        ),
    ] = None,
    words: Annotated[
        str | None, typer.Option("--words", metavar="TEXT", help="Your own wording for that sentence.")
    ] = None,
    preview: Annotated[bool, typer.Option("--preview", help="Show the redline, and change nothing.")] = False,
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """Merge an erratum that Umpire left beside its case. At a terminal, you see the redline first."""
    from assistant.views.errata import preview_view

    session = open_session(game)
    asks = at_terminal() and not as_json
    if asks and sentence is None:
        sentence = _ask_for_sentence(session, amendment)
    if preview or asks:
        emit_view(session, session.errata.preview(amendment, sentence, words), as_json, preview_view)
    if not preview and (not asks or typer.confirm("Merge it so?", default=True, err=True)):
        _show(session, session.errata.accept(amendment, sentence, words), as_json)


@app.command()
def reject(amendment: Amendment, game: GameOption = None, as_json: JsonOption = False) -> None:
    """Take a merged erratum out of the text, and show it beside its case."""
    session = open_session(game)
    _show(session, session.errata.reject(amendment), as_json)


@app.command()
def reset(amendment: Amendment, game: GameOption = None, as_json: JsonOption = False) -> None:
    """Forget that you accepted or rejected an erratum."""
    session = open_session(game)
    _show(session, session.errata.reset(amendment), as_json)


def diff(
    documents: Annotated[
        list[str] | None,
        typer.Argument(metavar="[OLD NEW]", help="Two documents. Default: the two newest editions."),
    ] = None,
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show what changed between two editions, case by case."""
    from assistant.views.errata import diff_view

    if documents and len(documents) != 2:
        raise typer.BadParameter("name two documents, the older first, or none.")
    session = open_session(game)
    old, new = session.editions.compared(*documents or ())
    emit_view(session, session.editions.diff(old, new), as_json, partial(diff_view, old=old, new=new))


def _ask_for_sentence(session: "GameSession", amendment: str) -> int:
    from assistant.cli.render import print_blocks
    from assistant.views.blocks import Prose
    from assistant.views.errata import sentence_label

    sentences = session.errata.sentences(amendment)
    print_blocks(Prose(sentence_label(each)) for each in sentences)
    likely = next((each.number for each in sentences if each.likely), None)
    return int(typer.prompt("Which sentence does it belong to?", likely, type=int, err=True))


def _show(session: "GameSession", case: "CaseView", as_json: bool) -> None:
    from assistant.views.case import case_view

    emit_view(session, case, as_json, case_view)
