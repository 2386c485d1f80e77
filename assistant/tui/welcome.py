"""What an empty conversation says."""

from collections.abc import Iterable

from assistant import wording
from assistant.session.editions import editions_in_play
from assistant.tui.messages import Run
from assistant.views.actions import Say
from assistant.views.blocks import GAP, Block, Prose, Row, spaced
from assistant.views.presenter import Presenter
from assistant.views.text import button, link, text
from assistant.views.walk import START

_COLUMN = 24


def welcome_view(presenter: Presenter, tries: Iterable[tuple[str, str]], can_start: bool) -> list[Block]:
    book = presenter.rulebook
    held = {"case": len(book.cases), "amendment": len(book.amendments), "ruling": len(book.rulings)}
    about = " · ".join(wording.count(number, noun) for noun, number in held.items() if number)
    buttons = [
        button("Browse the rules", Run("view('rules')")),
        button("Add a document", Run("app.add")),
        button("Help", Run("app.help")),
    ]
    return spaced(
        [
            [GAP, Prose(text(presenter.title, "strong", "accent")), Prose(text(about, "muted"))],
            [presenter.notice(each) for each in editions_in_play(book)],
            [Prose(text("Type a question below and press Enter, or click one of these:", "strong"))],
            [Prose(link(line, Say(line)), text(f"  {why:<{_COLUMN}}", "muted")) for line, why in tries],
            [Row([START, *buttons] if can_start else buttons)],
        ]
    )


def failure_view(why: str) -> list[Block]:
    """For a game whose rules cannot be read."""
    return [GAP, Prose(text(why, "bad")), GAP, Row([button("Switch game", Run("app.games"))])]
