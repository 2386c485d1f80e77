"""`feedback`: telling Umpire which passage answered a question, and which did not."""

from functools import partial
from typing import Annotated

import typer

from assistant.cli.common import GameOption, JsonOption, emit_view, open_session, print_json, progress_bar

app = typer.Typer()

Question = Annotated[list[str], typer.Argument(metavar="QUESTION", help="As you asked it.")]
Number = Annotated[int, typer.Option("--passage", metavar="N", min=1, help="Which of the answer's passages.")]


@app.callback(invoke_without_command=True)
def feedback(context: typer.Context, game: GameOption = None, as_json: JsonOption = False) -> None:
    """Mark an answer as right or wrong, or list those that you have marked."""
    if context.invoked_subcommand is None:
        from assistant.views.feedback import feedback_view

        session = open_session(game)
        emit_view(session, session.feedback.all(), as_json, feedback_view)


@app.command()
def right(
    question: Question, passage: Number = 1, game: GameOption = None, as_json: JsonOption = False
) -> None:
    """Mark a passage as right. It comes first for this question from now on."""
    _rate(question, passage, True, game, as_json)


@app.command()
def wrong(
    question: Question, passage: Number = 1, game: GameOption = None, as_json: JsonOption = False
) -> None:
    """Mark a passage as wrong. It comes last for this question from now on."""
    _rate(question, passage, False, game, as_json)


@app.command()
def remove(
    id_: Annotated[str, typer.Argument(metavar="ID", help="As `umpire feedback` gives it.")],
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """Take back a right or wrong mark."""
    from assistant.views.feedback import changed_feedback_view

    session = open_session(game)
    emit_view(session, session.feedback.remove(id_), as_json, partial(changed_feedback_view, "Deleted."))


@app.command()
def export(game: GameOption = None, as_json: JsonOption = False) -> None:
    """Print your choices as test questions for the benchmarks, in JSON Lines."""
    rows = open_session(game).feedback.question_set()
    for each in [rows] if as_json else rows:
        print_json(each)


def _rate(question: list[str], number: int, is_right: bool, game: str | None, as_json: bool) -> None:
    from assistant.views.feedback import changed_feedback_view

    session = open_session(game)
    with progress_bar() as progress:
        session.prepare(progress)
    recorded = session.feedback.rate_numbered(" ".join(question), number, is_right)
    emit_view(session, recorded, as_json, partial(changed_feedback_view, "Recorded."))
