"""A game's procedure bound to its rulebook. All that is slow is done here once, and cached."""

from msgspec import Struct

from assistant.play.results import Link, Origin, Reminder
from rules_index.model.chart import DiceUse
from rules_index.model.condition import Condition
from rules_index.model.procedure import Procedure, RollModifier


class Prompt(Struct, frozen=True):
    """A reminder, and when it comes up."""

    reminder: Reminder
    when: Condition | None = None
    lesser: bool = False
    """Only loosely tied to its step, and so listed on request."""


class Page(Struct, frozen=True):
    """What the documents have for one step."""

    cases: tuple[str, ...] = ()
    links: tuple[Link, ...] = ()
    prompts: tuple[Prompt, ...] = ()
    rolls: tuple[str, ...] = ()
    dice: tuple[DiceUse, ...] = ()


class Guide(Struct, frozen=True):
    procedure: Procedure
    origin: Origin
    stamp: str
    """Changes when the procedure's steps do."""
    notice: str
    pages: dict[str, Page]
    """By step id."""
    rules: dict[str, bool]
    """Whether each rule that a condition names is in play."""
    standing: tuple[Prompt, ...]
    """For every step."""
    news: tuple[Prompt, ...]
    """For the moment when the turn, date or weather that they depend on arrives."""
    has_weather: bool = True
    modifiers: dict[str, tuple[RollModifier, ...]] = {}
    """Those that follow from the saved game, by chart id."""
