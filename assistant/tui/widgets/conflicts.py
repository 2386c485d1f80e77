"""The game's known conflicts: a list, and the verdict on the one chosen."""

from textual.app import ComposeResult
from textual.containers import Container
from textual.widgets import OptionList

from assistant.answer.results import Verdict
from assistant.tui.background import in_thread, start
from assistant.tui.shown import ShownGame
from assistant.tui.styles import content
from assistant.tui.widgets.page import Page
from assistant.views.blocks import Prose
from assistant.views.text import text
from assistant.views.verdict import verdict_label, verdict_view
from assistant.wording import count

_NONE = "No conflicts are known in this game. To weigh any two cases, type their numbers with “vs” between."
_FOLDED = "An exception that the rules state themselves is no contradiction. Press Enter to list them."


class ConflictsPane(Container):
    def __init__(self, shown: ShownGame) -> None:
        super().__init__(id="conflicts")
        self.list = OptionList(id="known")
        self.page = Page(id="verdict")
        self.list.border_title, self.page.border_title = "Known conflicts", "Verdict"
        self._shown = shown
        self._verdicts: list[Verdict] | None = None
        self._folded = True

    def compose(self) -> ComposeResult:
        yield self.list
        yield self.page

    def redraw(self) -> None:
        start(self, self._load, latest="conflicts")

    async def _load(self) -> None:
        verdicts = await in_thread(self._shown.session.rules.conflicts)
        if verdicts != self._verdicts:
            self._verdicts = verdicts
            self._fill()

    def _listed(self) -> list[Verdict]:
        return [each for each in self._verdicts or () if not (self._folded and each.kind == "exception")]

    def _fill(self) -> None:
        """The contradictions, and then the stated exceptions or a line that unfolds them."""
        listed, place = self._listed(), self.list.highlighted or 0
        labels = list(map(verdict_label, listed))
        if hidden := len(self._verdicts or ()) - len(listed):
            labels.append(text(f"▸ {count(hidden, 'stated exception')}", "muted"))
        self.list.set_options(map(content, labels))
        self.list.border_title = count(len(listed), "known conflict")
        self.list.highlighted = min(place, len(labels) - 1) if labels else None
        if not labels:
            self.page.show([Prose(text(_NONE, "aside"))])

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        listed = self._listed()
        if event.option_index < len(listed):
            self.page.show(verdict_view(self._shown.presenter, listed[event.option_index], listed=True))
        elif self._verdicts:
            self.page.show([Prose(text(_FOLDED, "aside"))])

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if event.option_index < len(self._listed()):
            self.page.focus()
        else:
            self._folded = False
            self._fill()
