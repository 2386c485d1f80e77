"""What an errand needs of the screen that runs it."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import is_dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from textual.content import Content
from textual.screen import Screen

from assistant.tui.background import in_thread, see_through
from assistant.tui.dialogs.dialog import Choice, Sheet
from assistant.tui.draw.blocks import Block
from assistant.tui.messages import Request
from assistant.tui.sitting import Sitting

if TYPE_CHECKING:
    from assistant.play.walk import Walk

Option = TypeVar("Option")


class Host(Screen[None]):
    """A screen with a game open on it."""

    def __init__(self, sitting: Sitting) -> None:
        super().__init__()
        self.sitting = sitting
        self._in_order = asyncio.Lock()

    def redraw(self) -> None:
        raise NotImplementedError

    async def change(self, make: Callable[[], object]) -> None:
        """It is made and drawn even if the dialog that asked for it is closed meanwhile."""

        async def make_and_draw() -> None:
            async with self._in_order:
                await in_thread(partial(self.sitting.change, make))
            self.redraw()

        await see_through(self, make_and_draw)

    async def move(self, make: Callable[["Walk"], object]) -> None:
        await self.change(partial(self.sitting.move, make))

    async def sheet(self, title: str, draw: Callable[[], Sequence[Block]], confirm: str = "") -> bool:
        """Show a sheet, and act on any link that leads out of it. True if it was confirmed."""
        outcome = await self.app.push_screen_wait(Sheet(title, draw, self.change, confirm))
        if isinstance(outcome, Request) and is_dataclass(outcome):
            self.post_message(replace(outcome))  # a copy, as a message that was stopped stays stopped
        return outcome is True

    async def choose(self, title: str, options: Sequence[tuple[Content | str, Option]]) -> Option | None:
        place = await self.app.push_screen_wait(Choice(title, [label for label, _ in options]))
        return None if place is None else options[place][1]
