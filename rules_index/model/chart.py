"""A chart of a rulebook."""

from typing import Literal

from msgspec import Struct

from rules_index.model.source import Source


class Modifier(Struct, frozen=True):
    value: int
    text: str
    """The rule's sentence, which says when it applies."""


class Chart(Struct, frozen=True):
    """A table to roll on."""

    id: str
    title: str
    kind: Literal["die", "combat", "unparsed"]
    """"combat" needs a column as well as a roll. "unparsed" can only be looked at, on `source.page`."""
    case: str | None
    link: str
    """The id of the case it stands in."""
    source: Source
    dice: str = ""
    headers: tuple[str, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()
    """The first cell of each is the die result."""
    modifiers: tuple[Modifier, ...] = ()
    legend: tuple[tuple[str, str], ...] = ()
    """Result codes and their meanings."""
    in_play: bool = True
