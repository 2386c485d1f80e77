"""The top of the screen: the game, the four views, and what the game's digest restates."""

from assistant import wording
from assistant.tui.messages import Run
from assistant.tui.widgets.page import Bar
from assistant.views.blocks import Brief, Ends
from assistant.views.text import Text, button, link, text
from rules_index.model.rulebook import Rulebook
from rules_index.model.source import Source

VIEWS = ("ask", "rules", "conflicts", "turn")


class TopBar(Bar):
    def redraw(self, title: str, current: str, keys: dict[str, str]) -> None:
        """`keys` names the key for each view."""
        game = link(f"{title} ▾", Run("app.games"), "strong")
        tabs = Text().join(_tab(view, keys[view], view == current) for view in VIEWS)
        self.show([Ends(text("Umpire  ", "strong", "accent") + game, tabs)])


class DigestBar(Bar):
    """Always in view, so that no screen can show a digest without saying so."""

    def redraw(self, rulebook: Rulebook) -> None:
        notice = wording.digest_notice(rulebook, [Source(e.id, e.kind, digest=True) for e in rulebook.layers])
        self.display = bool(notice)
        self.show([Brief(link(notice, Run("layers"), "aside"))] if notice else [])


def _tab(view: str, key: str, current: bool) -> Text:
    show = Run(f"view('{view}')")
    if current:
        return button(f"{key} {view.capitalize()}", show, "main")
    return link(f" {key} ", show, "muted") + text(f"{view.capitalize()} ", action=show)
