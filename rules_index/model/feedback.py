"""What the player said of an answer: "this was it", or "wrong"."""

from msgspec import Struct


class Feedback(Struct, frozen=True):
    id: str
    question: str
    right: bool
    quote: str
    """The passage is found again by these words: a choice outlives a renumbering, and not an erratum."""
    passage: str
    """The id that the passage had, which tells apart two cases with the same sentence."""
    case: str | None
    created: str
    """YYYY-MM-DD."""
