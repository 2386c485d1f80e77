"""What the player writes in the margin: house rules, notes and bookmarks."""

from typing import Literal

from msgspec import Struct

NoteKind = Literal["house", "note", "bookmark"]


class Anchor(Struct, frozen=True):
    """A case, by its id and by its words, so that it is found again in a renumbered edition."""

    id: str
    title: str = ""
    words: str = ""
    """The opening of the case's printed text when the note was made."""


class Note(Struct, frozen=True):
    id: str
    kind: NoteKind
    text: str
    anchors: tuple[Anchor, ...]
    """One case, or the two sides of a conflict."""
    created: str
    """YYYY-MM-DD."""
    winner: int | None = None
    """For a house ruling on a conflict, the index of the anchor that prevails."""


class PlacedNote(Struct, frozen=True):
    """A note and where it stands in today's rulebook."""

    note: Note
    cases: tuple[str | None, ...]
    """A case id for each anchor; None where the anchor is no longer found."""
    in_play: bool = True
