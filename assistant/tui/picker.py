"""The game picker: the first screen of all, and the way from one game to another."""

from dataclasses import dataclass
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.message import Message
from textual.screen import Screen
from textual.widgets import Footer, Static

from assistant.tui.background import in_thread, keep_doing
from assistant.tui.desktop import paths_in
from assistant.tui.messages import AddFiles, Progressed
from assistant.tui.styles import content, progress_bar
from assistant.tui.widgets.chooser import Chooser
from assistant.views.text import text
from assistant.wording import count
from rules_index.library import GameInfo, Library

_NAME = """\
╻ ╻┏┳┓┏━┓╻┏━┓┏━╸
┃ ┃┃┃┃┣━┛┃┣┳┛┣╸
┗━┛╹ ╹╹  ╹╹┗╸┗━╸"""
_TITLE_CELLS = 34


class GamePicker(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "back", "Back", id="picker.back")]

    @dataclass
    class Picked(Message):
        game: str

    def __init__(self, library: Library, can_go_back: bool = False) -> None:
        super().__init__()
        self._library = library
        self._can_go_back = can_go_back
        self._games: list[GameInfo] | None = None
        self._list = Chooser()
        self._list.border_title = "Which game is on the table?"
        self._status = Static(id="status")

    def compose(self) -> ComposeResult:
        with Vertical(id="picker"):
            yield Static(_NAME, id="name")
            yield Static("Find the rule, settle the argument, play on.", id="motto")
            yield self._list
            yield self._status
        yield Footer(show_command_palette=False)

    def on_mount(self) -> None:
        self.on_progressed(Progressed())
        self._offer(self._library.games())
        keep_doing(self, self._look_again)

    async def _look_again(self) -> None:
        self._offer(await in_thread(self._library.games))

    def _offer(self, games: list[GameInfo]) -> None:
        if games != self._games:
            self._games = games
            self._list.offer(
                [*map(_drawn, games), content(text("+ Add a game of your own…", "strong", "accent"))]
            )

    def on_chooser_chosen(self, chosen: Chooser.Chosen) -> None:
        picked = (self._games or [])[chosen.place : chosen.place + 1]
        self.post_message(self.Picked(picked[0].game) if picked else AddFiles([]))

    def on_paste(self, event: events.Paste) -> None:
        if paths := paths_in(event.text):
            self.post_message(AddFiles(paths))

    def on_progressed(self, event: Progressed) -> None:
        hint = text("Click a game, or use ↑ ↓ and Enter. To add your own, drop its rulebook here.", "muted")
        self._status.update(progress_bar(event.task, event.done, event.total) or content(hint))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "back" or self._can_go_back

    def action_back(self) -> None:
        self.app.pop_screen()


def _drawn(info: GameInfo) -> Content:
    title = content(text(info.title, "strong")).truncate(_TITLE_CELLS, ellipsis=True, pad=True)
    about = "comes with Umpire" if info.bundled else count(len(info.documents), "document")
    return title + content(text(f" {about}", "muted"))
