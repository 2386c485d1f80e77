"""The game's known conflicts: a list, and the verdict on the one chosen."""

from textual.app import ComposeResult
from textual.containers import Container
from textual.content import Content
from textual.widgets import OptionList

from assistant import wording
from assistant.answer.results import Verdict
from assistant.tui.background import in_thread, start
from assistant.tui.draw.blocks import Text
from assistant.tui.draw.ink import ASIDE, MUTED, ink
from assistant.tui.draw.verdict import draw_verdict, side_name, sign_of
from assistant.tui.sitting import Sitting
from assistant.tui.widgets.page import Page

_NONE = "No conflicts are known in this game. To weigh any two cases, type their numbers with “vs” between."


class ConflictsPane(Container):
    def __init__(self, sitting: Sitting) -> None:
        super().__init__(id="conflicts")
        self.list = OptionList(id="known")
        self.page = Page(id="verdict")
        self.list.border_title, self.page.border_title = "Known conflicts", "Verdict"
        self._sitting = sitting
        self._verdicts: list[Verdict] | None = None

    def compose(self) -> ComposeResult:
        yield self.list
        yield self.page

    def redraw(self) -> None:
        start(self, self._load, latest="conflicts")

    async def _load(self) -> None:
        verdicts = await in_thread(self._sitting.conflicts)
        if verdicts != self._verdicts:
            self._verdicts, place = verdicts, self.list.highlighted or 0
            self.list.set_options(map(_in_brief, verdicts))
            self.list.border_title = wording.count(len(verdicts), "known conflict")
            self.list.highlighted = min(place, len(verdicts) - 1) if verdicts else None
            if not verdicts:
                self.page.show([Text(ink(_NONE, ASIDE))])

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        if self._verdicts and event.option_index < len(self._verdicts):
            self.page.show(draw_verdict(self._sitting.pen, self._verdicts[event.option_index], listed=True))

    def on_option_list_option_selected(self) -> None:
        self.page.focus()


def _in_brief(verdict: Verdict) -> Content:
    sign, colour = sign_of(verdict)
    names = list(dict.fromkeys(side.case or side_name(side) for side in verdict.sides))
    title = " vs ".join(names) if len(names) > 1 else f"{names[0]}, two versions"
    topics = " / ".join(dict.fromkeys(side.title for side in verdict.sides if side.case and side.title))
    about = ink(f"  {topics or wording.verdict(verdict).lower()}", MUTED)
    return ink(f"{sign} ", f"bold {colour}") + ink(title) + about
