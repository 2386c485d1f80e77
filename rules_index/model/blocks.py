"""What a reader makes of a file: blocks of text in reading order."""

from typing import Literal

from msgspec import Struct

from rules_index.model.source import Kind
from rules_index.model.text import Role

Form = Literal["paragraph", "heading", "item", "table"]
Place = Literal["body", "sidebar", "caption", "furniture"]


class Block(Struct, frozen=True):
    """One paragraph, heading, list item or table, with its lines joined and its hyphenation mended.

    The text keeps any printed marker ("[6.37]", "(a)", "3."); bullets are dropped. It holds no
    markup and no control characters.
    """

    text: str
    form: Form = "paragraph"
    """"heading" only where the format says so, by its tags, styles or fonts."""
    place: Place = "body"
    """Running heads, page numbers and the like are kept as furniture, so all text is accounted for."""
    page: int | None = None
    level: int = 0
    """A heading's rank or an item's depth, from 1."""
    size: float = 1.0
    """Font size as a multiple of the body text's."""
    bold: int = 0
    """How many of the opening characters are bold: a run-in title."""
    italic: bool = False
    rows: tuple[tuple[str, ...], ...] = ()
    """A table's cells, headers first."""
    kind: Kind | None = None
    """Set throughout a mended copy, where nothing is inferred: its headings are its cases, of this kind."""
    role: Role | None = None
    """The paragraph's role, where that is already settled."""
    beside: bool = False
    """True in a sidebar that has a column to itself, whose place in the order says nothing of its subject."""


class Reading(Struct, frozen=True):
    """A whole file, read."""

    blocks: tuple[Block, ...]
    format: str
    doubts: tuple[str, ...] = ()
    """What the player should know that has no one place in the text. What has a place gets a mark there."""
