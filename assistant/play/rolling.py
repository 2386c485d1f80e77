"""Rolling for a game, whether or not it has a saved game to log the roll in."""

from assistant.play.charts import find_chart
from assistant.play.results import Roll, Throw
from assistant.play.throws import roll_dice, roll_in
from assistant.play.walk import Walk
from rules_index.library import Game

__all__ = ["find_chart", "roll", "roll_dice"]


def roll(game: Game, what: str, throw: Throw | None = None) -> Roll:
    """Roll, and log it in the current saved game if there is one."""
    if walk := Walk.open(game):
        return walk.roll(what, throw)
    return roll_in(game, game.rulebook(), what, throw or Throw())
