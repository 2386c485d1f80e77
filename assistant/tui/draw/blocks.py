"""A small layout language: blocks that become lines once the width is known.

A page of these is one widget however long it grows, which keeps a long conversation quick.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from textual.content import Content

from assistant.tui.draw.ink import LINE, MUTED, ink

_NARROWEST_COLUMN = 28
_COLUMN_GAP = 2


class Block(Protocol):
    def lines(self, width: int) -> list[Content]: ...


def lay_out(blocks: Iterable[Block], width: int) -> list[Content]:
    return [line for block in blocks for line in block.lines(max(width, 1))]


@dataclass(frozen=True)
class Text:
    """A paragraph, hanging from its marker if it has one."""

    content: Content
    marker: Content = field(default_factory=Content)

    def lines(self, width: int) -> list[Content]:
        indent = self.marker.cell_length
        first, *rest = self.content.wrap(max(width - indent, 2)) or [Content()]
        return [self.marker + first, *(line.pad_left(indent) for line in rest)]


GAP = Text(Content())


def spaced(groups: Iterable[Sequence[Block]]) -> list[Block]:
    """The groups that are not empty, with a blank line between each and the next."""
    return [block for group in groups if group for block in (GAP, *group)][1:]


@dataclass(frozen=True)
class Group:
    """Blocks that a page lays out, and scrolls to, as one."""

    blocks: Sequence[Block]

    def lines(self, width: int) -> list[Content]:
        return lay_out(self.blocks, width)


@dataclass(frozen=True)
class Line:
    """One line, cut short rather than wrapped."""

    content: Content

    def lines(self, width: int) -> list[Content]:
        return [self.content.first_line.truncate(width, ellipsis=True)]


@dataclass(frozen=True)
class Glossed:
    """A paragraph with a remark that is left out unless it fits on the last line."""

    text: Text
    remark: Content

    def lines(self, width: int) -> list[Content]:
        *above, last = self.text.lines(width)
        return [*above, last + self.remark if (last + self.remark).cell_length <= width else last]


@dataclass(frozen=True)
class Split:
    """One line with a part at each end. The left gives way."""

    left: Content
    right: Content

    def lines(self, width: int) -> list[Content]:
        room = max(width - self.right.cell_length - 1, 1)
        left = self.left.first_line.truncate(room, ellipsis=True, pad=True)
        return [(left + " " + self.right).truncate(width)]


@dataclass(frozen=True)
class Hanging:
    """Blocks indented by the width of a marker, which stands before their first line."""

    marker: Content
    blocks: Sequence[Block]

    def lines(self, width: int) -> list[Content]:
        indent = self.marker.cell_length
        first, *rest = lay_out(self.blocks, width - indent) or [Content()]
        return [self.marker + first, *(line.pad_left(indent) for line in rest)]


@dataclass(frozen=True)
class Row:
    """Buttons, badges or the parts of a citation, which move to the next line whole."""

    items: Sequence[Content]
    between: str = " "

    def lines(self, width: int) -> list[Content]:
        lines: list[Content] = []
        for item in filter(None, self.items):
            if "\n" in item.plain or item.cell_length > width:
                lines += item.wrap(width)
            elif lines and lines[-1].cell_length + len(self.between) + item.cell_length <= width:
                lines[-1] = Content.assemble(lines[-1], (self.between, MUTED), item)
            else:
                lines.append(item)
        return lines


@dataclass(frozen=True)
class Heading:
    """A title, ruled to the right edge."""

    title: Content

    def lines(self, width: int) -> list[Content]:
        *above, last = Text(self.title).lines(width)
        return [*above, (last + ink(" " + "─" * width, LINE)).truncate(width)]


def section(title: Content, blocks: Sequence[Block]) -> list[Block]:
    """Nothing at all, if there is nothing to put under the title."""
    return [Heading(title), *blocks] if blocks else []


@dataclass(frozen=True)
class Barred:
    """Blocks with a bar down their left side."""

    blocks: Sequence[Block]
    colour: str = LINE
    bar: str = "│"

    def lines(self, width: int) -> list[Content]:
        edge = ink(f"{self.bar} ", self.colour)
        return [edge + line for line in lay_out(self.blocks, width - edge.cell_length)]


@dataclass(frozen=True)
class Card:
    """Blocks in a titled box."""

    title: Content
    blocks: Sequence[Block]
    colour: str = LINE

    def lines(self, width: int, height: int = 0) -> list[Content]:
        inner = max(width - 4, 1)
        title = self.title.first_line.truncate(max(inner - 2, 1), ellipsis=True)
        body = lay_out(self.blocks, inner)
        body += [Content()] * (height - 2 - len(body))
        left, right = ink("│ ", self.colour), ink(" │", self.colour)
        top = " " + "─" * (inner - title.cell_length - 1) + "╮"
        return [
            Content.assemble(("╭─ ", self.colour), title, (top, self.colour)),
            *(left + line.truncate(inner, pad=True) + right for line in body),
            ink("╰" + "─" * (inner + 2) + "╯", self.colour),
        ]


@dataclass(frozen=True)
class SideBySide:
    """Cards of one height next to each other, or one above another where there is no room."""

    cards: Sequence[Card]

    def lines(self, width: int) -> list[Content]:
        each = (width + _COLUMN_GAP) // max(len(self.cards), 1) - _COLUMN_GAP
        if each < _NARROWEST_COLUMN:
            return lay_out(self.cards, width)
        height = max((len(card.lines(each)) for card in self.cards), default=0)
        columns = [card.lines(each, height) for card in self.cards]
        return [Content(" " * _COLUMN_GAP).join(row) for row in zip(*columns, strict=True)]
