"""`show` and `cases`."""

from typing import TYPE_CHECKING, Annotated

import typer

from assistant.cli.common import GameOption, JsonOption, emit, open_game

if TYPE_CHECKING:
    from rules_index.model.rulebook import Rulebook


def show(
    case: Annotated[list[str], typer.Argument(metavar="CASE", help="A case's number, id or title.")],
    printed: Annotated[bool, typer.Option("--printed", help="The text before any amendment.")] = False,
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show a case as it stands after errata."""
    from assistant.answer.lookup import find_case, view
    from assistant.cli.draw.case import draw_case

    rulebook = open_game(game).rulebook()
    found = view(rulebook, find_case(rulebook, " ".join(case)))
    emit(found, as_json, lambda found: draw_case(found, rulebook, printed))


def cases(game: GameOption = None, as_json: JsonOption = False) -> None:
    """List every case, in the book's order."""
    from assistant.answer.lookup import all_views

    rulebook = open_game(game).rulebook()
    emit(all_views(rulebook), as_json, lambda _: _draw_outline(rulebook))


def _draw_outline(rulebook: "Rulebook") -> None:
    from assistant import wording
    from assistant.cli.draw.pieces import digest_notice
    from assistant.cli.screen import console, joined, text

    lines = []
    for case in rulebook.cases:
        words = (case.text or "").split()
        title = case.title or " ".join(words[:8]) + "…" * (len(words) > 8)
        marks = {
            "amended": case.amendments,
            wording.count(len(case.rulings), "ruling"): case.rulings,
            "text not in the library": case.paragraphs is None,
            wording.NOT_IN_PLAY: not case.in_play,
        }
        said = ", ".join(mark for mark, holds in marks.items() if holds)
        number = text(f"{case.number} " if case.number else "", "cyan")
        lines.append(
            joined("  " * len(rulebook.parents(case)), number, title, text(said and f" [{said}]", "yellow"))
        )
    console().print(text("\n").join(lines), soft_wrap=True)
    digest_notice(rulebook, [case.source for case in rulebook.cases])
