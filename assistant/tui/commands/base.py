"""What a command needs of the screen that runs it."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from textual.screen import Screen

from assistant.session.results import STEP_MOVES, MoveKind
from assistant.tui.background import in_thread, run_to_end
from assistant.tui.dialogs.dialog import Choice, Sheet, Words
from assistant.tui.messages import Follow
from assistant.tui.shown import ShownGame
from assistant.views.actions import Action
from assistant.views.blocks import Block
from assistant.views.presenter import Presenter
from assistant.views.text import Text
from assistant.wording import plain

if TYPE_CHECKING:
    from assistant.web.server import Server

Result = TypeVar("Result")


class BaseScreen(Screen[None]):
    """A screen with a game open on it."""

    def __init__(self, shown: ShownGame) -> None:
        super().__init__()
        self.shown = shown
        self.session = shown.session
        self.server: Server | None = None
        self._in_order = asyncio.Lock()

    def redraw(self) -> None:
        raise NotImplementedError

    async def carry_out(self, action: Action) -> None:
        raise NotImplementedError

    def follow(self, action: Action) -> None:
        self.post_message(Follow(action))

    def tell(self, message: str, seconds: float = 5) -> None:
        self.notify(plain(message), timeout=seconds, markup=False)

    async def change(self, make: Callable[[], Result]) -> Result:
        """Call `make` in a thread, and redraw. Both happen even if the dialog that asked is closed."""

        async def make_and_draw() -> Result:
            async with self._in_order:
                made = await in_thread(partial(self.shown.change, make))
            self.redraw()
            return made

        return await run_to_end(self, make_and_draw)

    async def refresh_game(self) -> None:
        """Show what was changed elsewhere, if anything was."""
        if await in_thread(self.shown.is_stale):
            await self.change(lambda: None)

    async def move(self, kind: MoveKind, *arguments: object, at: str = "") -> None:
        """Change the saved game. A step is taken only from the position shown, or the one stamped `at`."""

        def make() -> object:
            seen = self.shown.position if kind in STEP_MOVES else None
            return self.session.play.move(kind, *arguments, at=at or (seen.stamp if seen else ""))

        await self.change(make)

    async def sheet(
        self, title: str, view: Callable[[Presenter], Sequence[Block]], confirm: str = ""
    ) -> bool:
        """Show a view, built in a thread, and follow any link that leads out. True if it was confirmed."""
        sheet = Sheet(title, lambda: view(self.shown.presenter), self.carry_out, confirm)
        outcome = await self.app.push_screen_wait(sheet)
        if isinstance(outcome, Action):
            self.follow(outcome)
        return outcome is True

    async def choose(self, title: str, options: Sequence[tuple[Text | str, Result]]) -> Result | None:
        place = await self.app.push_screen_wait(Choice(title, [label for label, _ in options]))
        return None if place is None else options[place][1]

    async def words(self, title: str, question: str, value: str = "", confirm: str = "Save") -> str | None:
        return await self.app.push_screen_wait(Words(title, question, value, confirm))
