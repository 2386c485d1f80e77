"""The values that a session gives back, beyond those of `answer` and `play`."""

from typing import Literal

from msgspec import Struct

from assistant.answer.results import Answer, CaseView, Verdict
from assistant.play.results import Outline, Position, Roll
from rules_index.model.rulebook import Rulebook

MoveKind = Literal[
    "next", "back", "choose", "jump", "enter", "leave", "set", "undo", "redo", "pin", "dismiss",
    "restore_reminders", "note", "switch", "track", "track_line", "remove_track",
]  # fmt: skip
"""The methods of `play.walk.Walk` that change the saved game and give its new position."""
STEP_MOVES: set[MoveKind] = {"next", "back", "choose", "jump", "enter", "leave", "undo", "redo"}
"""The moves that mean something else once another player has moved. A note or a setting does not."""


class GameState(Struct, frozen=True):
    """The rules and the saved game, as they stood together at one moment."""

    rulebook: Rulebook
    position: Position | None
    """None when no game is under way."""
    outline: Outline
    """If the saved game or the procedure cannot be read, it has no steps and its notice says why."""
    version: str = ""


class NextStep(Struct, frozen=True):
    """The reply to "what's next?". Both are None when no game is under way."""

    here: Position | None = None
    ahead: Position | None = None
    moved: bool = False
    """True where the line was a move, such as "next", which has led `here`."""

    @property
    def then(self) -> str:
        """The choices that are open, or else the step to come."""
        if not self.here or not self.ahead:
            return ""
        turn = f"Turn {self.ahead.turn}: " if self.ahead.turn != self.here.turn else ""
        return " or ".join(self.here.choices) or turn + " › ".join(self.ahead.path)


Reply = Answer | CaseView | Verdict | NextStep | Roll
