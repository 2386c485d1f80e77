"""One case at a time, with back and forward like a browser's."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content

from assistant import wording
from assistant.answer.lookup import heading, view
from assistant.tui.draw.blocks import Split, Text
from assistant.tui.draw.case import BOOKMARKED, draw_case
from assistant.tui.draw.ink import ASIDE, button, ink
from assistant.tui.messages import Act, Change, Copy, OpenOriginal, WriteNote
from assistant.tui.sitting import Sitting
from assistant.tui.widgets.page import Bar, Page
from rules_index.model.rulebook import Case

_ROOM_FOR_WORDS = 70


class Reader(Vertical):
    def __init__(self, sitting: Sitting) -> None:
        super().__init__(id="reader")
        self.border_title = "Case"
        self.page = Page(id="case")
        self._tools = Bar(id="reader-tools")
        self._sitting = sitting
        self._trail: list[str] = []
        self._place = -1
        self._passing = False
        """Whether the last case was only glanced at, and so gives its place in the trail to the next."""
        self._printed = False

    def compose(self) -> ComposeResult:
        yield self._tools
        yield self.page

    @property
    def case(self) -> Case | None:
        return self._sitting.pen.rulebook.by_id.get(self._trail[self._place]) if self._trail else None

    def open(self, id_: str, passing: bool = False) -> None:
        if self._trail and self._trail[self._place] == id_:
            self._passing &= passing
            return
        kept = self._place if passing and self._passing else self._place + 1
        self._trail = [*self._trail[:kept], id_]
        self._place, self._passing, self._printed = kept, passing, False
        self.redraw(top=0)

    def can_go(self, step: int) -> bool:
        return 0 <= self._place + step < len(self._trail)

    def go(self, step: int) -> None:
        self._place, self._passing, self._printed = self._place + step, False, False
        self.redraw(top=0)

    def toggle_printed(self) -> None:
        self._printed = not self._printed
        self.redraw(top=0)

    def toggle_bookmark(self) -> None:
        game = self._sitting.game
        if bookmark := self._bookmark():
            self.post_message(Change(partial(game.remove_note, bookmark)))
        elif self.case:
            self.post_message(Change(partial(game.add_note, "bookmark", "", [self.case])))

    def copy_citation(self) -> None:
        if case := self.case:
            pen = self._sitting.pen
            name = (case.number, heading(pen.rulebook, case), case.source)
            cited = wording.forum_quote(pen.title, case.text, *name) if case.text else None
            self.post_message(Copy(cited or f"{pen.title}, {wording.citation(*name)}"))

    @property
    def has_original(self) -> bool:
        return bool(self.case and not self.case.source.digest)

    def open_original(self) -> None:
        if self.case:
            self.post_message(OpenOriginal(self.case.source))

    def write_house_rule(self) -> None:
        if self.case:
            self.post_message(WriteNote("house", (self.case.id,)))

    def redraw(self, top: int | None = None) -> None:
        pen, case = self._sitting.pen, self.case
        nothing = [Text(ink("Choose a case from the outline, or type its number or title.", ASIDE))]
        self.page.show(draw_case(pen, view(pen.rulebook, case), self._printed) if case else nothing, top)
        self._draw_tools()

    def on_resize(self) -> None:
        self._draw_tools()

    def _bookmark(self) -> str | None:
        notes = self._sitting.pen.rulebook.notes_on(self.case) if self.case else []
        return next((placed.note.id for placed in notes if placed.note.kind == "bookmark"), None)

    def _draw_tools(self) -> None:
        roomy = self.size.width >= _ROOM_FOR_WORDS
        left = [
            _tool("Outline", "outline"),
            _tool("◀ Back" if roomy else "◀", "go(-1)", self.can_go(-1)),
            _tool("▶", "go(1)", self.can_go(1)),
        ]
        right = []
        if case := self.case:
            right = [
                _tool(f"{BOOKMARKED} Marked" if self._bookmark() else "Bookmark", "bookmark"),
                _tool("Copy citation" if roomy else "Copy", "cite"),
            ]
            if self.has_original:
                right.append(
                    _tool(f"Page {case.source.page}" if case.source.page else "Original", "original")
                )
        self._tools.show([Split(Content(" ").join(left), Content(" ").join(right))])


def _tool(label: str, action: str, works: bool = True) -> Content:
    return button(label, partial(Act, action)) if works else ink(f" {label} ", "$line")
