"""The open game as the screen last read it. Widgets draw from this, and so never wait for the disk."""

import asyncio
import time
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from msgspec.structs import replace

from assistant.play.results import Outline, Position
from assistant.session import GameSession
from assistant.session.table import Shown, current_player
from assistant.views.presenter import Presenter
from rules_index.model.rulebook import Rulebook
from rules_index.notices import Advice
from rules_index.progress import Progress, silent

if TYPE_CHECKING:
    from assistant.session.conversation import Conversation

Result = TypeVar("Result")


class ShownGame:
    """Its methods block, and are called from threads."""

    def __init__(self, session: GameSession, advice: Mapping[Advice, str]) -> None:
        self.session = session
        self.presenter = Presenter(session.game.title, Rulebook(), advice)
        self.position: Position | None = None
        self.outline = Outline(False, ())
        self.opened = asyncio.Event()
        """Set once there has been an attempt to read the rules."""
        self._advice = advice
        self._version = ""
        self._at_the_table: list[Shown] = []
        self._announced = time.time()

    @property
    def rulebook(self) -> Rulebook:
        return self.presenter.rulebook

    @cached_property
    def conversation(self) -> "Conversation":
        return self.session.conversation()

    def open(self, progress: Progress) -> None:
        """Imports the search before anything else runs, since two threads importing at once can fail."""
        self.conversation.forget()
        self.read(progress)

    def is_stale(self) -> bool:
        return self.session.version() != self._version

    def read(self, progress: Progress = silent) -> None:
        if self._version == (version := self.session.version()):
            return
        self._version = version
        state = self.session.state(progress)
        if state.rulebook.stamp != self.rulebook.stamp:
            self.presenter = Presenter(self.presenter.title, state.rulebook, self._advice)
        self.position, self.outline = state.position, state.outline
        self._at_the_table = self.session.table.shown()

    def take_news(self) -> list[Shown]:
        """What other players have shown to the table since the last call, the oldest first."""
        fresh = [each for each in reversed(self._at_the_table) if each.time > self._announced]
        self._announced = fresh[-1].time if fresh else self._announced
        return [each for each in fresh if each.by != current_player()]

    def change(self, make: Callable[[], Result]) -> Result:
        """Make a change and read the game again, keeping the notices that a move gave rise to."""
        made = make()
        self.read()
        if isinstance(made, Position) and self.position:
            self.position = replace(self.position, notices=made.notices)
        return made
