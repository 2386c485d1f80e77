"""The ways in which books number their rules. A convention only reads a marker; the book decides the rest."""

from collections.abc import Callable

from rules_index.model.shape import Shape
from rules_index.parse.outline.conventions import damaged, dotted, hyphenated, lettered, roman, shaped, whole
from rules_index.parse.outline.conventions.marker import Candidate, Marker

__all__ = ["CONVENTIONS", "Candidate", "Marker", "read_marker"]

CONVENTIONS: tuple[Callable[[str], Marker | None], ...] = (
    dotted.read,
    lettered.read,
    hyphenated.read,
    damaged.read,
    whole.read,
    roman.read,
)
"""The first that reads a marker wins."""


def read_marker(text: str, shape: Shape | None = None) -> Marker | None:
    """`shape` is the book's own, which comes before any convention."""
    if shape and (marker := shaped.read(text, shape)):
        return marker
    for read in CONVENTIONS:
        if marker := read(text):
            return marker
    return None
