"""A window on its way through the stages of ranking."""

from dataclasses import dataclass, field

from rules_index.search.entries import Entry
from rules_index.search.signals import Signals
from rules_index.search.weights import weigh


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
    logit: float | None = None
    """The reranker's, if it read this window."""
    line_logits: dict[int, float] = field(default_factory=dict)
    chosen_for: str | None = None
    """The earlier question to which the player said that this was the answer."""

    def shows(self, other: "Candidate") -> bool:
        return self.entry is other.entry and set(other.core) <= set(self.excerpt)


def sort_by_stage(candidates: list[Candidate], stage: str, weights: Signals) -> None:
    """Score them by their signals at this stage, and put the best first."""
    for candidate in candidates:
        candidate.score = weigh(candidate.signals[stage], weights) + candidate.bonus
    candidates.sort(key=lambda candidate: -candidate.score)
