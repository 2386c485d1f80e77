"""What the players have shown to one another: their rolls, and the answers that they chose to share.

It is kept in the game's cache, so that every front end sees it, in this process or in another.
"""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from assistant.answer.results import Answer, Verdict
from assistant.play.results import Roll
from assistant.session.changes import Changes
from rules_index.cache import load, store
from rules_index.notices import Notice

_KEPT = 12
_KEPT_SECONDS = 8 * 3600
_STAMP = "table"
_player = ContextVar("player", default="")


class Shown(Struct, frozen=True):
    """One of a roll, an answer and a verdict."""

    id: str
    time: float
    """In seconds since the epoch."""
    by: str
    """The `current_player` who showed it."""
    line: str
    """The question, or the roll in one line."""
    roll: Roll | None = None
    answer: Answer | None = None
    verdict: Verdict | None = None

    @property
    def reply(self) -> Roll | Answer | Verdict:
        reply = self.roll or self.answer or self.verdict
        assert reply
        return reply


def current_player() -> str:
    """Who is acting: the one named by `acting_as`, or else this process."""
    return _player.get() or f"process-{os.getpid()}"


@contextmanager
def acting_as(player: str) -> Iterator[None]:
    """For a front end that serves several players."""
    token = _player.set(player)
    try:
        yield
    finally:
        _player.reset(token)


class Table:
    def __init__(self, cache: Path, changes: Changes) -> None:
        self._file = cache / "table.bin"
        self._changes = changes
        self._read: tuple[str, list[Shown]] = ("", [])

    def show(self, line: str, reply: Roll | Answer | Verdict) -> None:
        shown = Shown(os.urandom(6).hex(), time.time(), current_player(), line)
        if isinstance(reply, Answer):
            # Notices are read back without their codes, and this one is placed by its code.
            notices = tuple(each for each in reply.notices if each.code != "keywords-only")
            shown = replace(shown, answer=replace(reply, notices=notices))
        else:
            shown = replace(shown, roll=reply) if isinstance(reply, Roll) else replace(shown, verdict=reply)
        with self._changes.making():
            store(self._file, _STAMP, msgspec.json.encode([shown, *self.shown()][:_KEPT], enc_hook=str))

    def shown(self) -> list[Shown]:
        """The latest first, from the last few hours."""
        version, found = self.version(), list[Shown]()
        if self._read[0] != version:
            with suppress(msgspec.DecodeError):  # written by another release
                stored = load(self._file, _STAMP, bytes) or b"[]"
                found = msgspec.json.decode(stored, type=list[Shown], dec_hook=_decode_notice)
            self._read = version, found
        return [each for each in self._read[1] if time.time() - each.time < _KEPT_SECONDS]

    def version(self) -> str:
        try:
            status = self._file.stat()
        except OSError:
            return ""
        return f"{status.st_mtime_ns:x}{status.st_ino:x}"


def _decode_notice(_: type, words: str) -> Notice:
    return Notice("shown", words)
