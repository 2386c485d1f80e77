"""The labels of a pictured list of components, which are neither rules nor a table."""

import re
from itertools import zip_longest

from msgspec.structs import replace

from rules_index.model.blocks import Block
from rules_index.parse.looks import is_title

_COMPONENTS = re.compile(r"(?:game |list of )?components?(?: list)?", re.IGNORECASE)
_COUNTED = re.compile(r"\d{1,3} [A-Z][a-z]")
"""As in "12 Barges"."""
_AMOUNTS = re.compile(r"(?:\d{1,3} ?[x×] ?\w{1,6}(?: |$))+")
"""As in "20 x 1c 10 x 5c"."""
_BRACKETED = re.compile(r"(?:\(\w{1,12}\) ?)+")
"""As in "(Loaded) (Empty)"."""
_FEWEST_CAPTIONS = 3
_FEWEST_COUNTED_CELLS = 2


def with_component_labels(title: str, blocks: list[Block]) -> list[Block]:
    """Where a section such as "Game Components" holds only labels, some of them captions, the rest follow.

    They become commentary and not captions, so that they stay in the case's text.
    """
    loose = [block for block in blocks if _is_loose(block)]
    captions = sum(block.place == "caption" for block in blocks)
    pictured = _COMPONENTS.fullmatch(title) and captions >= _FEWEST_CAPTIONS
    if not pictured or not all(map(_is_label, loose)):
        return blocks
    return [_as_commentary(block) if _is_loose(block) else block for block in blocks]


def _is_loose(block: Block) -> bool:
    return block.place == "body" and block.form != "heading"


def _is_label(block: Block) -> bool:
    """A name such as "12 Barges", or several that line up as a table with gaps."""
    if block.kind:
        return False
    if not block.rows:
        return is_title(block.text) or any(each.fullmatch(block.text) for each in (_AMOUNTS, _BRACKETED))
    cells = [cell for row in block.rows for cell in row]
    return "" in cells and sum(bool(_COUNTED.match(cell)) for cell in cells) >= _FEWEST_COUNTED_CELLS


def _as_commentary(block: Block) -> Block:
    """Cells are read down each column, since a long label wraps into the cell below."""
    columns = zip_longest(*block.rows, fillvalue="")
    text = " ".join(cell for column in columns for cell in column if cell) or block.text
    return replace(block, text=text, form="paragraph", rows=(), role="commentary")
