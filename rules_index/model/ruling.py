"""Questions and answers, and what they quote of the rules."""

from msgspec import Struct

from rules_index.model.source import Source


class Ruling(Struct, frozen=True):
    """Only the answer carries authority: the question may hold a player's mistaken reading."""

    id: str
    """Unique in the game, and stable across re-imports."""
    question: str
    answer: str
    cases: tuple[str, ...]
    """The numbers of the cases that it is filed under or names, those it is filed under first."""
    source: Source
    heading: str = ""
    follows: str | None = None
    """The id of the ruling that this one follows up."""
    in_play: bool = True


class Quotation(Struct, frozen=True):
    """What one document quotes, or reports, of a case in another."""

    case: str
    text: str
    source: Source
