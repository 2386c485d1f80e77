"""The frame that every dialog shares, and the three plain ones: a sheet to read, a choice, a line of text."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import ClassVar, TypeVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.screen import ModalScreen
from textual.widgets import Button, Footer, Input, Static

from assistant.tui.background import in_thread, start
from assistant.tui.messages import Change, Follow
from assistant.tui.styles import content
from assistant.tui.widgets.chooser import Chooser
from assistant.tui.widgets.field import Field
from assistant.tui.widgets.page import Page
from assistant.views.actions import Action, Move, RemoveNote, Resume
from assistant.views.blocks import Block, DigestNotice, Prose, spaced
from assistant.views.text import Text, link
from assistant.wording import plain

Outcome = TypeVar("Outcome")

_KEEP_A_SHEET_OPEN = (Change, Move, RemoveNote, Resume)


def tick_box(label: str, on: bool, toggle: Callable[[], object]) -> Text:
    return link(f"{'[✓]' if on else '[ ]'} {label}", Change(toggle), "strong" if on else "muted")


def digest_first(blocks: Sequence[Block]) -> list[Block]:
    """The blocks under their digest notice, since a dialog may cover the bar that gives it."""
    return spaced([[Prose(each.text) for each in blocks if isinstance(each, DigestNotice)], blocks])


class Dialog(ModalScreen[Outcome | None]):
    """Closes with None on Esc, on its Close button, and on a click outside it."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close", "Close", id="dialog.close")]

    def __init__(self, title: str, confirm: str = "") -> None:
        super().__init__()
        self._heading = title
        self._confirm = confirm

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        with Vertical(id="dialog") as frame:
            frame.border_title = content(self._heading)
            yield from self.body()
            with Horizontal(id="buttons"):
                if self._confirm:
                    yield Button(content(self._confirm), "primary", id="confirm", compact=True)
                yield Button("Close", id="close", compact=True)
        yield Footer(show_command_palette=False)

    def finish(self, outcome: Outcome | None) -> None:
        """A second key or click may arrive before the first has closed the dialog."""
        if self.is_active:
            self.dismiss(outcome)

    @on(Button.Pressed, "#close")
    def action_close(self) -> None:
        self.finish(None)

    def on_click(self, event: events.Click) -> None:
        if not self.query_one("#dialog").region.contains_point(event.screen_offset):
            self.finish(None)


class Sheet(Dialog[Action | bool]):
    """A page of links. It closes with the action of one that leads elsewhere, or True if confirmed."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("up,down", "to_page", show=False)]

    def __init__(
        self,
        title: str,
        draw: Callable[[], Sequence[Block]],
        carry_out: Callable[[Action], Awaitable[object]] | None = None,
        confirm: str = "",
    ) -> None:
        super().__init__(title, confirm)
        self.page = Page()
        self._draw = draw
        self._carry_out = carry_out

    def body(self) -> ComposeResult:
        yield self.page

    def on_mount(self) -> None:
        start(self, partial(self._redraw, 0))
        if self._confirm:
            self.query_one("#confirm").focus()

    def action_to_page(self) -> None:
        self.set_focus(self.page)

    async def _redraw(self, top: int | None) -> None:
        self.page.show(digest_first(await in_thread(self._draw)), top)

    def on_follow(self, followed: Follow) -> None:
        async def change() -> None:
            if self._carry_out:
                await self._carry_out(followed.action)
                await self._redraw(None)

        followed.stop()
        if isinstance(followed.action, _KEEP_A_SHEET_OPEN):
            start(self, change)
        else:
            self.finish(followed.action)

    @on(Button.Pressed, "#confirm")
    def _confirmed(self) -> None:
        self.finish(True)


class Choice(Dialog[int]):
    """Closes with the place of the option chosen."""

    def __init__(self, title: str, options: Sequence[Text | str]) -> None:
        super().__init__(title)
        self._options = [content(option) for option in options]

    def body(self) -> ComposeResult:
        yield Chooser(self._options)

    def on_chooser_chosen(self, chosen: Chooser.Chosen) -> None:
        self.finish(chosen.place)


class Words(Dialog[str]):
    """Asks for a line of text."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "confirm", "OK", id="dialog.confirm")]

    def __init__(
        self, title: str, question: str, value: str = "", confirm: str = "Save", secret: bool = False
    ) -> None:
        super().__init__(title, confirm)
        self._question = question
        self._input = Field(plain(value), password=secret)

    def body(self) -> ComposeResult:
        yield Static(content(self._question))
        yield self._input

    @on(Input.Submitted)
    @on(Button.Pressed, "#confirm")
    def action_confirm(self) -> None:
        if words := self._input.value.strip():
            self.finish(words)
