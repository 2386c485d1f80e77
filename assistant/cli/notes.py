"""`house`, `note` and `notes`: the player's own house rules, notes and bookmarks."""

from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from assistant.cli.common import GameOption, JsonOption, emit_view, open_session

if TYPE_CHECKING:
    from rules_index.model.notes import NoteKind

house = typer.Typer(help="Record how you play a case or settle a conflict.")
note = typer.Typer(help="Write a note on a case.")

CaseArgument = Annotated[str, typer.Argument(metavar="CASE", help="A case's number, id or title.")]
Words = Annotated[list[str], typer.Argument(metavar="TEXT", help="What to record.")]


@house.command("add")
def add_house_rule(
    case: CaseArgument,
    words: Words,
    over: Annotated[
        str | None,
        typer.Option("--over", metavar="OTHER", help="Settle a conflict: CASE prevails over OTHER."),
    ] = None,
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """Record a house rule. It takes precedence over every document."""
    _add("house", case, words, over, game, as_json)


@note.command("add")
def add_note(case: CaseArgument, words: Words, game: GameOption = None, as_json: JsonOption = False) -> None:
    """Record a note. It is shown with the case, and changes no rule."""
    _add("note", case, words, None, game, as_json)


@house.command("remove")
@note.command("remove")
def remove(
    id_: Annotated[str, typer.Argument(metavar="ID", help="As `umpire notes` gives it.")],
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """Delete a house rule or a note, and print what it said."""
    from assistant.views.notes import changed_note_view

    session = open_session(game)
    emit_view(session, session.rules.remove_note(id_), as_json, partial(changed_note_view, "Deleted from"))


def notes(
    markdown: Annotated[
        bool, typer.Option("--markdown", help="Print them as Markdown, to keep or send.")
    ] = False,
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """List your house rules, notes and bookmarks."""
    from assistant.views.notes import notes_view

    session = open_session(game)
    if markdown and not as_json:
        from assistant.export.markdown import notes_as_markdown

        print(notes_as_markdown(session), end="")
    else:
        emit_view(session, session.rules.notes(), as_json, notes_view)


def _add(
    kind: "NoteKind", case: str, words: list[str], over: str | None, game: str | None, as_json: bool
) -> None:
    from assistant.views.notes import changed_note_view

    session = open_session(game)
    cases = [session.rules.find(typed) for typed in (case, over) if typed is not None]
    written = session.rules.add_note(kind, " ".join(words), cases, None if over is None else 0)
    emit_view(session, written, as_json, partial(changed_note_view, "Recorded on"))
