"""The frame that every dialog shares, and the three plain ones: a sheet to read, a choice, a line of text."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import ClassVar, TypeVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Button, Footer, Input, Static

from assistant.tui.background import in_thread, start
from assistant.tui.draw.blocks import Block
from assistant.tui.draw.ink import ink
from assistant.tui.messages import Change, Request
from assistant.tui.widgets.chooser import Chooser
from assistant.tui.widgets.field import Field
from assistant.tui.widgets.page import Page
from assistant.wording import plain

Outcome = TypeVar("Outcome")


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
            frame.border_title = ink(self._heading)
            yield from self.body()
            with Horizontal(id="buttons"):
                if self._confirm:
                    yield Button(ink(self._confirm), "primary", id="confirm", compact=True)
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


class Sheet(Dialog[Request | bool]):
    """A page of links. It closes with the request of one that leads elsewhere, or True if confirmed."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("up,down", "to_page", show=False)]

    def __init__(
        self,
        title: str,
        draw: Callable[[], Sequence[Block]],
        change: Callable[[Callable[[], object]], Awaitable[object]] = in_thread,
        confirm: str = "",
    ) -> None:
        super().__init__(title, confirm)
        self.page = Page()
        self._draw = draw
        self._change = change

    def body(self) -> ComposeResult:
        yield self.page

    def on_mount(self) -> None:
        start(self, partial(self._redraw, 0))
        if self._confirm:
            self.query_one("#confirm").focus()

    def action_to_page(self) -> None:
        self.set_focus(self.page)

    async def _redraw(self, top: int | None) -> None:
        self.page.show(await in_thread(self._draw), top)

    def on_change(self, change: Change) -> None:
        async def make() -> None:
            await self._change(change.make)
            await self._redraw(None)

        change.stop()
        start(self, make)

    @on(Request)
    def _hand_on(self, request: Request) -> None:
        request.stop()
        self.finish(request)

    @on(Button.Pressed, "#confirm")
    def _confirmed(self) -> None:
        self.finish(True)


class Choice(Dialog[int]):
    """Closes with the place of the option chosen."""

    def __init__(self, title: str, options: Sequence[Content | str]) -> None:
        super().__init__(title)
        self._options = [ink(option) if isinstance(option, str) else option for option in options]

    def body(self) -> ComposeResult:
        yield Chooser(self._options)

    def on_chooser_chosen(self, chosen: Chooser.Chosen) -> None:
        self.finish(chosen.place)


class Words(Dialog[str]):
    """Asks for a line of text."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "confirm", "OK", id="dialog.confirm")]

    def __init__(self, title: str, question: str, value: str = "", confirm: str = "Save") -> None:
        super().__init__(title, confirm)
        self._question = question
        self._input = Field(plain(value))

    def body(self) -> ComposeResult:
        yield Static(ink(self._question))
        yield self._input

    @on(Input.Submitted)
    @on(Button.Pressed, "#confirm")
    def action_confirm(self) -> None:
        if words := self._input.value.strip():
            self.finish(words)
