"""Blocks as lines of the screen, once the width is known.

A page of blocks is one widget however long it grows, which keeps a long conversation quick.
"""

from collections.abc import Iterable

from textual.content import Content

from assistant.tui.grid import as_list, ruled_lines
from assistant.tui.styles import LINE, LOOKS, content
from assistant.views import blocks as b
from assistant.views.text import Tone, text

_BARS: dict[b.Firmness, str] = {"firm": "┃ ", "plain": "│ ", "tentative": "┆ "}
_NARROWEST_COLUMN = 28
_COLUMN_GAP = 2


def lay_out(blocks: Iterable[b.Block], width: int) -> list[Content]:
    return [line for block in blocks for line in _lines(block, max(width, 1))]


def _lines(block: b.Block, width: int) -> list[Content]:
    match block:
        case b.Prose():
            marker = content(block.marker).pad_left(2 * block.depth)
            *above, last = _hanging(marker, content(block.text).wrap(max(width - marker.cell_length, 2)))
            longer = last + content(block.extra) if block.extra else last
            return [*above, longer if longer.cell_length <= width else last]
        case b.Brief():
            return [content(block.text).first_line.truncate(width, ellipsis=True)]
        case b.Ends():
            right = content(block.right)
            left = content(block.left).first_line.truncate(
                max(width - right.cell_length - 1, 1), ellipsis=True, pad=True
            )
            return [(left + " " + right).truncate(width)]
        case b.Row():
            return _row(block, width)
        case b.Heading():
            *above, last = _lines(b.Prose(block.text), width)
            return [*above, (last + Content.styled(" " + "─" * width, LINE)).truncate(width)]
        case b.Grid():
            title = _lines(b.Prose(block.title.styled("strong")), width) if block.title else []
            return title + (ruled_lines(block, width) or lay_out(as_list(block), width))
        case b.Group():
            marker = content(block.marker)
            return _hanging(marker, lay_out(block.blocks, width - marker.cell_length))
        case b.Panel():
            edge = Content.styled(_BARS[block.firmness], _edge_colour(block.tone))
            return [edge + line for line in lay_out(block.blocks, width - edge.cell_length)]
        case b.Card():
            return _card(block, width)
        case b.Columns():
            return _columns(block, width)
        case b.DigestNotice():
            return []  # the main screen has a bar for it, and a dialog shows it at its top


def _hanging(marker: Content, lines: list[Content]) -> list[Content]:
    first, *rest = lines or [Content()]
    return [marker + first, *(line.pad_left(marker.cell_length) for line in rest)]


def _edge_colour(tone: Tone) -> str:
    return LINE if tone == "muted" else LOOKS[tone]


def _row(row: b.Row, width: int) -> list[Content]:
    lines: list[Content] = []
    between = content(text(row.between, "muted"))
    for item in map(content, filter(None, row.items)):
        if "\n" in item.plain or item.cell_length > width:
            lines += item.wrap(width)
        elif lines and lines[-1].cell_length + between.cell_length + item.cell_length <= width:
            lines[-1] += between + item
        else:
            lines.append(item)
    return lines


def _card(card: b.Card, width: int, height: int = 0) -> list[Content]:
    inner, colour = max(width - 4, 1), _edge_colour(card.tone)
    title = content(card.title).first_line.truncate(max(inner - 2, 1), ellipsis=True)
    body = lay_out(card.blocks, inner)
    body += [Content()] * (height - 2 - len(body))
    return [
        Content.assemble(("╭─ ", colour), title, (" " + "─" * (inner - title.cell_length - 1) + "╮", colour)),
        *(Content.assemble(("│ ", colour), line.truncate(inner, pad=True), (" │", colour)) for line in body),
        Content.styled("╰" + "─" * (inner + 2) + "╯", colour),
    ]


def _columns(columns: b.Columns, width: int) -> list[Content]:
    each = (width + _COLUMN_GAP) // max(len(columns.cards), 1) - _COLUMN_GAP
    if each < _NARROWEST_COLUMN:
        return lay_out(columns.cards, width)
    height = max((len(_card(card, each)) for card in columns.cards), default=0)
    drawn = [_card(card, each, height) for card in columns.cards]
    return [Content(" " * _COLUMN_GAP).join(row) for row in zip(*drawn, strict=True)]
