"""The blocks that every view is made of, and that every renderer draws."""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct

from assistant.views.text import Text, Tone

Firmness = Literal["firm", "plain", "tentative"]


class Prose(Struct, frozen=True):
    """A paragraph, hanging from its marker if it has one."""

    text: Text
    marker: Text = Text()
    depth: int = 0
    extra: Text = Text()
    """Follows the text, and may be left out for want of room."""


class Brief(Struct, frozen=True):
    """One line, cut short rather than wrapped."""

    text: Text


class Ends(Struct, frozen=True):
    """One line with a part at each end. The left gives way."""

    left: Text
    right: Text


class Row(Struct, frozen=True):
    """Buttons, badges or the parts of a citation, which move to the next line whole."""

    items: Sequence[Text]
    between: str = " "


class Heading(Struct, frozen=True):
    text: Text


class Grid(Struct, frozen=True):
    """A table. In its marked rows, the marked column is highlighted, or else every cell."""

    headers: Sequence[Text]
    rows: Sequence[Sequence[Text]]
    title: Text = Text()
    marked_rows: Sequence[int] = ()
    marked_column: int | None = None

    def is_marked(self, row: int, column: int) -> bool:
        return row in self.marked_rows and self.marked_column in (None, column)


class Group(Struct, frozen=True):
    """Blocks kept together, indented by the width of a marker that stands before their first line."""

    blocks: Sequence["Block"]
    marker: Text = Text()


class Panel(Struct, frozen=True):
    """Blocks set apart, with how far they can be relied on."""

    blocks: Sequence["Block"]
    tone: Tone = "muted"
    firmness: Firmness = "plain"
    foldable: bool = False
    """Whether its first block says enough, so that the rest may be folded away."""


class Card(Struct, frozen=True):
    """Blocks in a titled box."""

    title: Text
    blocks: Sequence["Block"]
    tone: Tone = "muted"


class Columns(Struct, frozen=True):
    """Cards next to each other, or one above another where there is no room."""

    cards: Sequence[Card]


class DigestNotice(Struct, frozen=True):
    """Says that the view quotes a digest. Only a screen that always says so may leave it out."""

    text: Text


Block = Prose | Brief | Ends | Row | Heading | Grid | Group | Panel | Card | Columns | DigestNotice

GAP = Prose(Text())


def spaced(groups: Iterable[Sequence[Block]]) -> list[Block]:
    """The groups that are not empty, with a gap between each and the next."""
    return [block for group in groups if group for block in (GAP, *group)][1:]


def section(title: Text, blocks: Sequence[Block]) -> list[Block]:
    """The blocks under a heading; nothing at all if there are none."""
    return [Heading(title), *blocks] if blocks else []
