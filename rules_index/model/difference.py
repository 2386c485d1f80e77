"""What changed in one case between two editions of a book."""

from typing import Literal

from msgspec import Struct

from rules_index.model.amendment import Stretch
from rules_index.model.source import Source

ChangeKind = Literal["added", "removed", "reworded", "renumbered"]


class Difference(Struct, frozen=True):
    case: str | None
    """Its number in the new edition; for one that was removed, in the old."""
    was: str | None
    """Its number in the old edition."""
    change: ChangeKind
    """A renumbered case may be reworded too."""
    redline: tuple[Stretch, ...]
    title: str
    source: Source
