"""A window on its way through the stages of ranking."""

from dataclasses import dataclass, field

from rules_index.search.entries import Entry
from rules_index.search.signals import Signals


@dataclass(eq=False)
class Candidate:
    window: int
    entry: Entry
    core: range
    excerpt: list[int]
    bonus: float
    signals: dict[str, Signals] = field(default_factory=dict)
    """By stage, for as many as it came through."""
    score: float = 0.0
    lines: dict[int, Signals] = field(default_factory=dict)
    deciding: int = 0
    """The likeliest line of the quote."""
    quote: range = range(0)
    reader: float = 0.0

    def shows(self, other: "Candidate") -> bool:
        return self.entry is other.entry and set(other.core) <= set(self.excerpt)
