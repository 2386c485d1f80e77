"""A session's saved game and dice."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from assistant.play.results import (
    Chart,
    LogEntry,
    Outline,
    Outlook,
    Position,
    Reminder,
    Roll,
    SaveInfo,
    Throw,
)
from assistant.session.changes import Changes
from assistant.session.results import MoveKind, NextStep
from assistant.session.table import Table
from rules_index.errors import UmpireError
from rules_index.library import Game
from rules_index.model.chart import DiceUse
from rules_index.model.rulebook import Layer
from rules_index.notices import Notice

if TYPE_CHECKING:
    from assistant.play.checklist import Checklist
    from assistant.play.corrections import Change
    from assistant.play.walk import Walk

_MOVED_ON = Notice("moved-on", "This game was moved on elsewhere, so nothing was done. It now stands here.")


def roll_without_game(what: str, throw: Throw) -> Roll | None:
    """Roll plain dice; None if `what` is anything else."""
    from random import SystemRandom

    from assistant.play.throws import roll_dice
    from rules_index.model.dice import is_dice

    return roll_dice(what, throw, SystemRandom()) if is_dice(what) else None


class Play:
    """Each call opens the saved game afresh, so threads share nothing but its file."""

    def __init__(self, game: Game, changes: Changes, table: Table) -> None:
        self._game = game
        self._changes = changes
        self._table = table

    def start(
        self,
        name: str | None = None,
        rules: Mapping[str, bool] | None = None,
        scenario: str | None = None,
        set_up: bool = False,
    ) -> Position:
        """Begin a new saved game. `rules` switches optional rules, by id; `set_up` opens with setting up."""
        from assistant.play.walk import Walk

        with self._changes.making():
            return Walk.start(self._game, name, rules, scenario, set_up).position()

    def resume(self, name: str) -> Position:
        with self._changes.making():
            return self._required(name).position()

    def move(self, kind: MoveKind, *arguments: object, at: str = "") -> Position:
        """Change the saved game, by the `Walk` method of that name.

        With `at`, the stamp of the position that the player saw, nothing is done if the game has moved on.
        The first "next" starts a game.
        """
        if kind == "next" and not self._open():
            return self.start()
        with self._changes.making():
            walk = self._required()
            if at and (here := walk.position()).stamp != at:
                return replace(here, notices=(*here.notices, _MOVED_ON))
            position: Position = getattr(walk, kind)(*arguments)
            return position

    def position(self) -> Position | None:
        """Where the saved game stands; None if there is none."""
        return walk.position() if (walk := self._open()) else None

    def status(self) -> Position:
        """As `position`, but having no saved game is an error."""
        return self._required().position()

    def next_step(self) -> NextStep:
        return NextStep(walk.position(), walk.peek()) if (walk := self._open()) else NextStep()

    def outline(self, in_save: bool = True) -> Outline:
        """A whole turn and, unless `in_save` is false, how far the saved game has come in it."""
        from assistant.play.outline import outline_of

        return walk.outline() if in_save and (walk := self._open()) else outline_of(self._game)

    def checklist(self) -> "Checklist":
        """A whole turn, with the turns and choices that rule out each step."""
        from assistant.play.checklist import checklist_of
        from assistant.play.guides import guide_for

        return checklist_of(guide_for(self._game, self._game.rulebook()))

    def optional_rules(self, in_save: bool = True) -> list[Layer]:
        from assistant.play.walk import optional_rules

        return optional_rules(self._game, self._required().switches if in_save else None)

    def reminders(self) -> list[Reminder]:
        return self._required().reminders()

    def log(self, since: int = 1) -> list[LogEntry]:
        return [entry for entry in self._required().log() if entry.turn >= since]

    def log_text(self, since: int = 1) -> str:
        return self._required().log_text(since)

    def saves(self) -> list[SaveInfo]:
        from assistant.play.saves import list_saves

        return list_saves(self._game)

    def own_procedure(self) -> Path:
        """The player's copy of the sequence of play, which is written if there is none yet."""
        from assistant.play.procedure.own import write_own

        with self._changes.making():
            return write_own(self._game)

    def correct(self, change: "Change", step: str, title: str = "", text: str = "") -> Outline:
        """Rename, move or skip a step of the sequence of play, or add one after it."""
        from assistant.play import corrections
        from assistant.play.guides import guide_for
        from assistant.play.picking import pick_step
        from assistant.play.state import State

        with self._changes.making():
            procedure = guide_for(self._game, self._game.rulebook()).procedure
            found = pick_step(step, procedure, State())
            corrections.record(self._game, procedure, corrections.Correction(change, found.id, title, text))
        return self.outline(in_save=False)

    def take_back_correction(self, every: bool = False) -> Outline:
        from assistant.play.corrections import take_back

        with self._changes.making():
            if not take_back(self._game, every):
                raise UmpireError("bad-correction", "There is no correction to take back.")
        return self.outline(in_save=False)

    def dice_uses(self) -> tuple[DiceUse, ...]:
        """The ways in which the book rolls its dice, other than on a chart."""
        from rules_index.library.play_aids import charts_of

        return charts_of(self._game).uses

    def outlook(self, what: str, throw: Throw | None = None) -> Outlook:
        """The column, the modifiers and the chance of each result of a roll, without making it."""
        from assistant.play.throws import outlook_in

        walk = self._open()
        rulebook = walk.rulebook if walk else self._game.rulebook()
        return outlook_in(self._game, rulebook, what, throw or Throw(), walk.known() if walk else None)

    def supplied(self, chart: Chart) -> Throw:
        """The column and the modifiers that the saved game supplies to a roll on this chart."""
        from assistant.play.throws import with_known

        return with_known(chart, Throw(), walk.known() if (walk := self._open()) else None)

    def charts(self) -> list[Chart]:
        from assistant.play.charts import charts_of

        walk = self._open()
        return charts_of(self._game, walk.rulebook if walk else self._game.rulebook())

    def chart(self, typed: str) -> Chart | None:
        """The table of this name; None for plain dice."""
        from assistant.play.charts import find_chart
        from rules_index.model.dice import is_dice

        return None if is_dice(typed) else find_chart(self.charts(), typed)

    def roll(self, what: str, throw: Throw | None = None, logged: bool = True) -> Roll:
        """Roll dice or on a table. A `logged` roll is shown to the table, and kept in any saved game."""
        from assistant.play.throws import roll_in

        if logged and (walk := self._open()):
            with self._changes.making():
                roll = walk.roll(what, throw)
        else:
            roll = roll_in(self._game, self._game.rulebook(), what, throw or Throw())
        if logged and roll.dice:
            self._table.show(roll.summary, roll)
        return roll

    def _open(self, name: str | None = None) -> "Walk | None":
        from assistant.play.walk import Walk

        return Walk.open(self._game, name)

    def _required(self, name: str | None = None) -> "Walk":
        if walk := self._open(name):
            return walk
        raise UmpireError("no-save", f"{self._game.title} has no saved game yet.", "start-game")
