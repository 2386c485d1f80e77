"""The charts of a rulebook, and the dice that it uses."""

from typing import Literal

from msgspec import Struct

from rules_index.model.source import Source

Columns = Literal["", "named", "turns", "odds", "differential", "strength"]
"""What picks a column. Empty for a chart with one column of results."""


class Modifier(Struct, frozen=True):
    value: int
    text: str
    """The rule's sentence, which says when it applies."""
    shifts: bool = False
    """True where `value` is columns to the right, and is not added to the roll."""


class Saying(Struct, frozen=True):
    """A sentence of the rules, with where it stands."""

    text: str
    case: str | None
    link: str
    """The id of its case."""
    source: Source


class Chart(Struct, frozen=True):
    id: str
    title: str
    kind: Literal["die", "combat", "lookup", "unparsed"]
    """"combat" needs a column as well as a roll, and "lookup" takes no dice.

    "unparsed" was not read or failed its check. It can only be looked at, on `source.page`.
    """
    case: str | None
    link: str
    """The id of the case that it belongs to, which is not always where it is printed."""
    source: Source
    """Where it is printed."""
    dice: str = ""
    headers: tuple[str, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()
    """The first cell of each is the die result or, in a lookup, the row's name."""
    modifiers: tuple[Modifier, ...] = ()
    legend: tuple[tuple[str, str], ...] = ()
    """Result codes and their meanings."""
    in_play: bool = True
    columns: Columns = ""
    problem: str = ""
    """Why it is "unparsed"."""
    notes: tuple[str, ...] = ()
    """What else is printed under it."""
    named_in: tuple[str, ...] = ()
    """The id of the case that prints it, and then of those that name it."""
    rounding: Literal["down", "nearest", "up"] = "down"
    """Which column the odds between two are played on. Down is in the defender's favour."""
    rounding_rule: Saying | None = None
    """None where the documents do not say."""
    limits: Saying | None = None
    """What the documents say of odds beyond the first or last column."""
    unmerged: tuple[str, ...] = ()
    """The errata on its case that could not be worked into it."""

    @property
    def rolls(self) -> bool:
        return self.kind in ("die", "combat")


class DiceUse(Struct, frozen=True):
    """A way in which a game rolls its dice, other than on a chart."""

    dice: str
    title: str
    rule: Saying
    example: bool = False
    """True where the figures in `dice` only show the form, and the players give their own."""


class Charts(Struct, frozen=True):
    """All that a rulebook says about charts and dice."""

    charts: tuple[Chart, ...] = ()
    uses: tuple[DiceUse, ...] = ()
    die: int = 6
    """The faces of the game's die."""
    from_zero: bool = False
    """Whether its ten-sided die is read from 0 to 9."""
    hits_low: bool | None = None
    """Whether low numbers hit, in a game whose dice count hits."""
