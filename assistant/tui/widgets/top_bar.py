"""The top of the screen: the game, the four views, and what the game's digest restates."""

from functools import partial

from textual.content import Content

from assistant import wording
from assistant.tui.draw.blocks import Block, Line, Split
from assistant.tui.draw.ink import ACCENT, MAIN_BUTTON, MUTED, ink, link
from assistant.tui.draw.pen import Pen
from assistant.tui.messages import Act
from assistant.tui.widgets.page import Bar
from rules_index.model.source import Source

VIEWS = ("ask", "rules", "conflicts", "turn")


class TopBar(Bar):
    def redraw(self, pen: Pen, current: str, keys: dict[str, str]) -> None:
        """`keys` names the key for each view."""
        game = link(f"{pen.title} ▾", partial(Act, "app.games"), "bold")
        tabs = Content().join(_tab(view, keys[view], view == current) for view in VIEWS)
        self.show([Split(ink("Umpire  ", ACCENT) + game, tabs)])


class DigestBar(Bar):
    """Always in view, so that no screen can show a digest without saying so."""

    def redraw(self, pen: Pen) -> None:
        layers = pen.rulebook.layers
        notice = wording.digest_notice(
            pen.rulebook, [Source(each.id, each.kind, digest=True) for each in layers]
        )
        blocks: list[Block] = (
            [Line(link(notice, partial(Act, "layers"), f"italic {MUTED}"))] if notice else []
        )
        self.display = bool(notice)
        self.show(blocks)


def _tab(view: str, key: str, current: bool) -> Content:
    show = partial(Act, f"view('{view}')")
    if current:
        return link(f" {key} {view.capitalize()} ", show, MAIN_BUTTON)
    return link(f" {key} ", show, MUTED) + link(f"{view.capitalize()} ", show, "$foreground")
