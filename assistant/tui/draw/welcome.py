"""What an empty conversation says."""

from collections.abc import Iterable
from functools import partial

from assistant import wording
from assistant.tui.draw.blocks import GAP, Block, Hanging, Row, Text, spaced
from assistant.tui.draw.ink import ACCENT, BAD, MUTED, STRONG, button, ink, link
from assistant.tui.draw.pen import Pen
from assistant.tui.messages import Act, Say

_COLUMN = 24


def draw_welcome(pen: Pen, tries: Iterable[tuple[str, str]], can_start: bool) -> list[Block]:
    book = pen.rulebook
    held = {"case": len(book.cases), "amendment": len(book.amendments), "ruling": len(book.rulings)}
    about = " · ".join(wording.count(number, noun) for noun, number in held.items() if number)
    lines = [
        Hanging(ink(f"  {why:<{_COLUMN}}", MUTED), [Text(link(line, partial(Say, line)))])
        for line, why in tries
    ]
    actions = [
        button("Start a game", partial(Act, "new_game")) if can_start else ink(""),
        button("Browse the rules", partial(Act, "view('rules')")),
        button("Add a document", partial(Act, "app.add")),
        button("Help", partial(Act, "app.help")),
    ]
    return spaced(
        [
            [GAP, Text(ink(pen.title, ACCENT)), Text(ink(about, MUTED))],
            [Text(ink("Type a question below and press Enter, or click one of these:", STRONG))],
            lines,
            [Row(actions)],
        ]
    )


def draw_failure(why: str) -> list[Block]:
    """For a game whose rules cannot be read."""
    return [GAP, Text(ink(why, BAD)), GAP, Row([button("Switch game", partial(Act, "app.games"))])]
