"""The player's verdicts on answers, kept in the game's folder."""

import os
from collections.abc import Iterable, Sequence
from datetime import date

import msgspec

from rules_index.errors import UmpireError
from rules_index.files import write_atomically
from rules_index.library.game import Game
from rules_index.model.feedback import Feedback

FILE_NAME = "feedback.json"


def read_feedback(game: Game) -> list[Feedback]:
    """Oldest first."""
    path = game.folder / FILE_NAME
    try:
        return msgspec.json.decode(path.read_bytes(), type=list[Feedback])
    except FileNotFoundError:
        return []
    except (OSError, ValueError, msgspec.DecodeError) as error:
        raise UmpireError(
            "damaged-feedback", f"Cannot read {path}: {error}. Mend it, or move it away to start afresh."
        ) from error


class FeedbackFile:
    """A game's verdicts, for a reader that needs them at every question: read again only after a change."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._held: tuple[tuple[int, int, int], list[Feedback]] | None = None

    def read(self) -> Sequence[Feedback]:
        try:
            status = (self._game.folder / FILE_NAME).stat()
        except OSError:
            return read_feedback(self._game)
        stamp, held = (status.st_ino, status.st_mtime_ns, status.st_size), self._held
        if not held or held[0] != stamp:
            held = self._held = stamp, read_feedback(self._game)
        return held[1]


def add_feedback(
    game: Game, question: str, right: bool, quote: str, passage: str, case: str | None
) -> Feedback:
    """It takes the place of an earlier verdict on the same question and words."""
    new = Feedback(os.urandom(3).hex(), question, right, quote, passage, case, str(date.today()))
    with game.home.changing():
        kept = [old for old in read_feedback(game) if (old.question, old.quote) != (question, quote)]
        _write(game, [*kept, new])
    return new


def remove_feedback(game: Game, id_: str) -> Feedback:
    with game.home.changing():
        stored = read_feedback(game)
        removed = next((each for each in stored if each.id == id_), None)
        if removed is None:
            raise UmpireError("unknown-feedback", f"None of your verdicts on answers has the id “{id_}”.")
        _write(game, (each for each in stored if each is not removed))
    return removed


def _write(game: Game, feedback: Iterable[Feedback]) -> None:
    write_atomically(game.folder / FILE_NAME, msgspec.json.format(msgspec.json.encode(list(feedback))))
