"""What a convention finds at the start of a block."""

from typing import Literal

from msgspec import Struct


class Marker(Struct, frozen=True):
    number: str
    end: int
    """Where the words after it begin."""
    form: Literal["dotted", "hyphenated", "damaged", "lettered", "whole", "roman", "shaped"]
    bracket: str = ""
    """"[", "(" or ")" if it stands in brackets, and "§" after a word such as "Rule"."""
    stop: bool = False
    """Whether a full stop follows it."""


class Candidate(Struct):
    """A block that opens with a marker."""

    at: int
    """Its block's place in the book."""
    marker: Marker
    words: str
    """What follows the marker."""
    weight: float = 0
    """Above 0 it looks like a case. The order of the book's numbers can outweigh this either way."""

    @property
    def dotted(self) -> bool:
        return self.marker.form not in ("whole", "roman")


# Living rules flag what changed with a symbol ahead of the number.
FLAG = r"(?:[♦◆◊*†►▶>§●■]\s?){0,2}"
# A space, or a title that lost the space before it.
GAP = r"(?:\s+(?:[-–—]\s+)?|$|(?=[A-Z][A-Za-z]{2}))"
