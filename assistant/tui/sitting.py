"""One game, open at the table. The regions of the screen draw from this, and reach the core through it.

Its methods block, and are called from threads. They import the core only then, so the screen is up first.
"""

import asyncio
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from assistant.answer.results import Answer, Generated, NextStep, Verdict
from assistant.play.results import Outline, Position, Roll
from assistant.tui.background import explain
from assistant.tui.draw.pen import Pen
from rules_index.errors import UmpireError
from rules_index.library import Game, Library
from rules_index.model.rulebook import Case, Rulebook
from rules_index.progress import Progress, silent

if TYPE_CHECKING:
    from assistant.answer.conversation import Conversation, Reply
    from assistant.play.walk import Walk

_MATCHES = 3


class Sitting:
    def __init__(self, library: Library, game: Game) -> None:
        self.library = library
        self.game = game
        self.pen = Pen(game.title, Rulebook())
        self.walk: Walk | None = None
        self.position: Position | None = None
        self.ahead: Position | None = None
        """Where the next step leads, as of the last time that the player asked."""
        self.outline = Outline(False, ())
        self.opened = asyncio.Event()
        """Set once there has been an attempt to read the rules."""
        self.has_models = False
        self._lock = threading.RLock()
        self._files: object = None
        self._first_use = threading.Lock()
        self._made: Conversation | None = None

    @property
    def _conversation(self) -> "Conversation":
        from assistant.answer.conversation import Conversation

        with self._first_use:
            self._made = self._made or Conversation(self.library, self.game)
        return self._made

    def read(self, progress: Progress = silent) -> None:
        """Take in the rules and the saved game as they now are."""
        with self._lock:
            self._files = self._fingerprint()
            rulebook = self.game.rulebook(progress=progress)
            if rulebook.stamp != self.pen.rulebook.stamp:
                self.pen = Pen(self.game.title, rulebook)
            self._read_walk()

    def open(self, progress: Progress) -> None:
        """The search is imported here, before anything else runs: two threads importing at once can fail."""
        self._conversation.forget()
        self.read(progress)

    def _read_walk(self) -> None:
        """A slip in the procedure, or a damaged save, stops the walkthrough and nothing else."""
        try:
            from assistant.play.outline import outline_of
            from assistant.play.walk import Walk

            walk = Walk.open(self.game)
            now = (walk.position(), walk.outline()) if walk else (None, outline_of(self.game))
        except Exception as error:
            walk, now = None, (None, Outline(False, (), notice=explain(error)))
        self.walk, (self.position, self.outline) = walk, now

    def change(self, make: Callable[[], object]) -> None:
        with self._lock:
            made = make()
            self.read()
            if isinstance(made, Position):
                self.position = made  # it has the notices that the move gave rise to

    def move(self, make: Callable[["Walk"], object]) -> object:
        if not self.walk:
            raise UmpireError("no-save", "No game is under way. Start one from the Turn view.")
        return make(self.walk)

    def is_stale(self) -> bool:
        """Whether another terminal has changed the game."""
        with self._lock:
            return self._fingerprint() != self._files

    def _fingerprint(self) -> object:
        with suppress(OSError):
            files = (path for path in self.game.folder.rglob("[!.]*") if path.is_file())
            return {path: (status.st_mtime_ns, status.st_size) for path in files for status in [path.stat()]}
        return None

    def prepare(self, progress: Progress) -> None:
        self._conversation.prepare(progress)
        self.has_models = self._conversation.ready

    def reply(self, line: str) -> "Reply | Roll":
        from assistant.play.dice import is_dice

        dice = line.lower().removeprefix("roll ")
        if is_dice(dice):
            from assistant.play.rolling import roll

            with self._lock:
                return roll(self.game, dice)
        reply = self._conversation.say(line, self._situation())
        if isinstance(reply, NextStep):
            with self._lock:
                self.ahead = self.walk.peek() if self.walk else None
        return reply

    def preview(self, line: str) -> Answer | None:
        """What keywords alone find for a question. Half a line may well be an error; it is not one yet."""
        with suppress(UmpireError):
            reply = self._conversation.say(line, self._situation(), keywords_only=True)
            if (
                isinstance(reply, Answer)
                and reply.status != "not_found"
                and not (reply.verdict or reply.listing)
            ):
                return reply
        return None

    def _situation(self) -> tuple[str, ...]:
        return self.position.situation if self.position else ()

    def reason(self, answer: Answer) -> Iterator[Generated]:
        return self._conversation.reason(answer)

    def forget(self) -> None:
        if self._made:
            self._made.forget()

    def matching(self, typed: str) -> list[Case]:
        found, known = self.preview(typed) if self.opened.is_set() else None, self.pen.rulebook.by_id
        ids = dict.fromkeys(passage.id for passage in (found.passages if found else ()))
        return [known[id_] for id_ in ids if id_ in known][:_MATCHES]

    def conflicts(self) -> list[Verdict]:
        from assistant.answer.conflict import known_conflicts

        return known_conflicts(self.pen.rulebook)
