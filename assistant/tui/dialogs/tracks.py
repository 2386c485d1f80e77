"""Raising and lowering victory points and other counts, with a key each."""

from collections.abc import Awaitable, Callable
from typing import ClassVar, Literal

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from assistant.session.results import MoveKind
from assistant.tui.background import start
from assistant.tui.dialogs.dialog import Dialog
from assistant.tui.messages import Follow
from assistant.tui.widgets.page import Page
from assistant.views.actions import Move
from assistant.views.blocks import Prose
from assistant.views.text import button, text


class TracksDialog(Dialog[Literal["new"]]):
    """Closes with "new" when the player wants another track."""

    AUTO_FOCUS = "#close"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "select(-1)", show=False, priority=True),
        Binding("down", "select(1)", show=False, priority=True),
        Binding("plus,equals_sign,right", "count(1)", "Raise", priority=True, id="tracks.raise"),
        Binding("minus,left", "count(-1)", "Lower", priority=True, id="tracks.lower"),
        Binding("n", "new", "New or set", id="tracks.new"),
        Binding("delete", "remove", "Remove", id="tracks.remove"),
        Binding("u", "undo", "Undo", id="tracks.undo"),
    ]

    def __init__(self, tracks: Callable[[], dict[str, float]], move: Callable[..., Awaitable[None]]) -> None:
        super().__init__("Tracks")
        self.page = Page()
        self._tracks, self._move = tracks, move
        self._at = 0
        self._changes = 0
        """How many were made here. Undo stops there, and so never takes back a step."""

    def body(self) -> ComposeResult:
        yield self.page

    def on_mount(self) -> None:
        self.action_select(0)

    def action_select(self, step: int) -> None:
        tracks = self._tracks()
        self._at = max(min(self._at + step, len(tracks) - 1), 0)
        width = max(map(len, tracks), default=0)
        lines = [
            Prose(
                text(f"{name:{width}} {value:6g}  ", "strong" if at == self._at else "muted")
                + button("−", Move("track_line", f"{name} -1"))
                + " "
                + button("+", Move("track_line", f"{name} +1")),
                text("▶ " if at == self._at else "  ", "accent"),
            )
            for at, (name, value) in enumerate(tracks.items())
        ]
        self.page.show(lines or [Prose(text("No track is kept yet. Press N to name one.", "aside"))], None)

    def action_count(self, by: int) -> None:
        for name in list(self._tracks())[self._at : self._at + 1]:
            self._change("track", name, by)

    def action_remove(self) -> None:
        for name in list(self._tracks())[self._at : self._at + 1]:
            self._change("remove_track", name)

    def action_undo(self) -> None:
        if self._changes:
            self._change("undo")

    def action_new(self) -> None:
        self.finish("new")

    def on_follow(self, followed: Follow) -> None:
        followed.stop()
        if isinstance(followed.action, Move):
            self._change(followed.action.kind, followed.action.argument)

    def _change(self, kind: MoveKind, *arguments: object) -> None:
        async def change() -> None:
            await self._move(kind, *arguments)
            self.action_select(0)

        self._changes += -1 if kind == "undo" else 1
        start(self, change)
