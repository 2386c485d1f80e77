"""`house`, `note` and `notes`: what the player writes in the margin."""

from typing import TYPE_CHECKING, Annotated

import typer

from assistant.cli.common import GameOption, JsonOption, emit, open_game
from assistant.cli.screen import say

if TYPE_CHECKING:
    from assistant.answer.results import NoteView
    from rules_index.model.notes import NoteKind

house = typer.Typer(help="Record how you play a case or settle a conflict.")
note = typer.Typer(help="Write a note on a case.")

CaseArgument = Annotated[str, typer.Argument(metavar="CASE", help="A case's number, id or title.")]
Words = Annotated[list[str], typer.Argument(metavar="TEXT")]


@house.command("add")
def add_house_rule(
    case: CaseArgument,
    words: Words,
    over: Annotated[
        str | None, typer.Option("--over", metavar="CASE", help="The case that CASE prevails over.")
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
    """Delete one, printing it a last time."""
    from assistant.answer.margin import remove_note

    emit(remove_note(open_game(game), id_), as_json, lambda gone: _draw([gone], "Deleted from"))


def notes(
    markdown: Annotated[
        bool, typer.Option("--markdown", help="Print them as Markdown, to keep or send.")
    ] = False,
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """List your house rules, notes and bookmarks."""
    from assistant.answer.lookup import note_view
    from assistant.export.markdown import notes_as_markdown

    opened = open_game(game)
    found = [note_view(placed) for placed in opened.rulebook().notes]
    emit(
        found,
        as_json,
        (lambda _: print(notes_as_markdown(opened.title, found), end="")) if markdown else _draw,
    )


def _add(
    kind: "NoteKind", case: str, words: list[str], over: str | None, game: str | None, as_json: bool
) -> None:
    from assistant.answer.margin import write_note

    written = write_note(open_game(game), kind, case, " ".join(words), over)
    emit(written, as_json, lambda written: _draw([written], "Recorded on"))


def _draw(found: "list[NoteView]", lead: str = "On") -> None:
    from assistant.cli.draw.case import draw_note

    if not found:
        say('There are none yet. Record one with: umpire house add CASE "how you play it"')
    for each in found:
        say(f"{lead} {' and '.join(each.cases)}", "cyan")
        draw_note(each, indent=2)
