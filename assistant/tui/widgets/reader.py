"""One case at a time, with back and forward like a browser's."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Vertical

from assistant.tui.messages import Change, Follow, Run
from assistant.tui.shown import ShownGame
from assistant.tui.widgets.page import Bar, Page
from assistant.views.actions import Copy, OpenOriginal, RemoveNote, WriteNote
from assistant.views.blocks import Ends, Prose
from assistant.views.case import BOOKMARKED, case_view, citation_of
from assistant.views.text import Text, button, text
from rules_index.model.rulebook import Case

_ROOM_FOR_WORDS = 70


class Reader(Vertical):
    def __init__(self, shown: ShownGame) -> None:
        super().__init__(id="reader")
        self.border_title = "Case"
        self.page = Page(id="case")
        self._tools = Bar(id="reader-tools")
        self._shown = shown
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
        return self._shown.rulebook.by_id.get(self._trail[self._place]) if self._trail else None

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
        if bookmark := self._bookmark():
            self.post_message(Follow(RemoveNote(bookmark)))
        elif self.case:
            self.post_message(
                Follow(Change(partial(self._shown.session.rules.add_note, "bookmark", "", [self.case])))
            )

    def copy_citation(self) -> None:
        if self.case:
            self.post_message(Follow(Copy(citation_of(self._shown.presenter, self.case))))

    @property
    def has_original(self) -> bool:
        return bool(self.case and not self.case.source.digest)

    def open_original(self) -> None:
        if self.case:
            self.post_message(Follow(OpenOriginal(self.case.source, self.case.id)))

    def write_house_rule(self) -> None:
        if self.case:
            self.post_message(Follow(WriteNote("house", (self.case.id,))))

    def redraw(self, top: int | None = None) -> None:
        presenter, case = self._shown.presenter, self.case
        nothing = [Prose(text("Choose a case from the outline, or type its number or title.", "aside"))]
        self.page.show(
            case_view(presenter, self._shown.session.rules.view(presenter.rulebook, case), self._printed)
            if case
            else nothing,
            top,
        )
        self._draw_tools()

    def on_resize(self) -> None:
        self._draw_tools()

    def _bookmark(self) -> str | None:
        notes = self._shown.rulebook.notes_on(self.case) if self.case else []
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
        self._tools.show([Ends(text(" ").join(left), text(" ").join(right))])


def _tool(label: str, action: str, works: bool = True) -> Text:
    return button(label, Run(action)) if works else text(f" {label} ", "muted")
