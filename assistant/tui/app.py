"""The app: its themes and keys, and which game is open."""

from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from textual import events
from textual.app import App
from textual.binding import Binding, BindingType

from assistant.session import GameSession
from assistant.tui.background import explain, in_thread, report, start
from assistant.tui.keys import APP_KEYS, advice, key_name, spelt_out
from assistant.tui.messages import AddFiles
from assistant.tui.picker import GamePicker
from assistant.tui.screen import GameScreen
from assistant.tui.settings import Settings, read_settings, save_theme
from assistant.tui.shown import ShownGame
from assistant.tui.themes import DARK, LIGHT
from rules_index.errors import UmpireError
from rules_index.library import Game, Library


class UmpireApp(App[None]):
    TITLE = "Umpire"
    CSS_PATH = ["main.tcss", "dialogs.tcss"]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = APP_KEYS
    ENABLE_COMMAND_PALETTE = False
    """The main screen opens it, under the plainer name of Menu."""

    def __init__(self, library: Library, game: str | None = None) -> None:
        super().__init__()
        self.library = library
        self._first = game or library.last_game
        self._problems: list[UmpireError] = []
        try:
            settings = read_settings(library.home)
        except UmpireError as error:
            settings = Settings()
            self._problems.append(error)
        self.own_keys = settings.keys
        self.register_theme(DARK)
        self.register_theme(LIGHT)
        self.theme = (LIGHT if settings.theme == "light" else DARK).name

    async def on_mount(self) -> None:
        self.set_keymap(
            {id_: keys for id_, keys in self.own_keys.items() if all(map(str.strip, keys.split(",")))}
        )
        try:
            game = self.library.open(self._first) if self._first else None
        except UmpireError as error:
            game = None
            self._problems.append(error)
        await (self.open_game(game) if game else self.push_screen(GamePicker(self.library)))
        for problem in self._problems:
            self.notify(explain(self, problem), severity="error", timeout=15, markup=False)

    async def on_event(self, event: events.Event) -> None:
        """Typing goes to the input line, whichever pane has the keys.

        The focus moves before the key is sent on, or the keys behind it would go to the pane.
        """
        key = event if isinstance(event, events.Key) and not event.is_forwarded else None
        typed = key and key.is_printable and key.character not in (" ", "?")
        if typed and self.screen_stack and isinstance(self.screen, GameScreen):
            self.screen.set_focus(self.screen.prompt.line)
        await super().on_event(event)

    async def run_action(self, *action: Any, **where: Any) -> bool:
        """A key that fails must not end the evening's conversation."""
        try:
            return await super().run_action(*action, **where)
        except Exception as error:
            report(self, error)
            return True

    def get_key_display(self, binding: Binding) -> str:
        return binding.key_display or spelt_out(binding.key)

    @property
    def game_screen(self) -> GameScreen | None:
        return next((screen for screen in self.screen_stack if isinstance(screen, GameScreen)), None)

    async def open_game(self, game: Game) -> GameScreen:
        """The game that is already open keeps its conversation."""
        kept = self.game_screen
        kept = kept if kept and kept.session.game.slug == game.slug else None
        with self.batch_update():
            while len(self.screen_stack) > 1 and self.screen is not kept:
                await self.pop_screen()
            screen = kept or GameScreen(ShownGame(GameSession(self.library, game), advice(self)))
            if not kept:
                await self.push_screen(screen)
        start(self, partial(in_thread, partial(self.library.remember, game)))
        return screen

    def on_game_picker_picked(self, picked: GamePicker.Picked) -> None:
        start(self, lambda: self.open_game(self.library.open(picked.game)), latest="open")

    def on_add_files(self, files: AddFiles) -> None:
        start(self, partial(self._add, files.paths))

    async def _add(self, paths: list[Path]) -> None:
        from assistant.tui.commands.adding import add_documents, show_report

        current = self.game_screen
        if added := await add_documents(self, self.library, current.session.game if current else None, paths):
            game, reports = added
            screen = await self.open_game(game)
            start(screen, partial(show_report, screen, reports))

    def action_add(self) -> None:
        self.post_message(AddFiles([]))

    def action_games(self) -> None:
        self.push_screen(GamePicker(self.library, can_go_back=True))

    def action_theme(self) -> None:
        dark = self.theme != DARK.name
        self.theme = (DARK if dark else LIGHT).name
        start(self, partial(in_thread, partial(save_theme, self.library.home, "dark" if dark else "light")))

    def action_help(self) -> None:
        from assistant.tui.dialogs.dialog import Sheet
        from assistant.tui.help import help_view

        if not self.screen.is_modal:
            self.push_screen(Sheet("Help", partial(help_view, partial(key_name, self))))
