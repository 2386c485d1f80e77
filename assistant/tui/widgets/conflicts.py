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


class ConflictsPane(Container):
    def __init__(self, shown: ShownGame) -> None:
        super().__init__(id="conflicts")
        self.list = OptionList(id="known")
        self.page = Page(id="verdict")
        self.list.border_title, self.page.border_title = "Known conflicts", "Verdict"
        self._shown = shown
        self._verdicts: list[Verdict] | None = None

    def compose(self) -> ComposeResult:
        yield self.list
        yield self.page

    def redraw(self) -> None:
        start(self, self._load, latest="conflicts")

    async def _load(self) -> None:
        verdicts = await in_thread(self._shown.session.rules.conflicts)
        if verdicts != self._verdicts:
            self._verdicts, place = verdicts, self.list.highlighted or 0
            self.list.set_options(content(verdict_label(each)) for each in verdicts)
            self.list.border_title = count(len(verdicts), "known conflict")
            self.list.highlighted = min(place, len(verdicts) - 1) if verdicts else None
            if not verdicts:
                self.page.show([Prose(text(_NONE, "aside"))])

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        if self._verdicts and event.option_index < len(self._verdicts):
            self.page.show(
                verdict_view(self._shown.presenter, self._verdicts[event.option_index], listed=True)
            )

    def on_option_list_option_selected(self) -> None:
        self.page.focus()
