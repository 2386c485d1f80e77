"""What a judge is, and what it says of a question's passages."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from assistant.reason.chat import Cancelled, never
from assistant.reason.endpoint import Endpoint
from rules_index.search.candidate import Candidate
from rules_index.search.searcher import Found

PASSAGES = 48
"""How many of the best passages a judge is offered."""

Search = Callable[[str], Found]
"""Finds the best `PASSAGES` for a question."""
Signals = dict[str, float]


@dataclass(frozen=True)
class Opinion:
    candidates: Sequence[Candidate]
    """In the stock ranker's order. The one that the judge chose carries the judge's quote."""
    signals: Sequence[Signals]
    """What the judge says for each candidate and, last, for "none of these". The exam weighs them."""
    choice: int | None
    """The place of its own favourite, or None if it finds that none decides."""
    sure: bool
    together: Sequence[Candidate] = ()
    """Further sentences that decide the question together with its choice."""
    reworded: bool = False
    graded: bool = False
    """True if it scored every candidate, and so had a part in choosing whichever comes first."""

    def chose(self, place: int) -> bool:
        return self.graded or place == self.choice


class Judge(Protocol):
    name: str
    endpoint: Endpoint | None
    """None for a model that runs in this process."""

    def consider(self, question: str, found: Found, search: Search, cancelled: Cancelled = never) -> Opinion:
        """Raises ModelError when the model gives nothing usable."""
