"""The labels of pictured components and counters, which are neither rules nor a table."""

import re
from itertools import zip_longest

from msgspec.structs import replace

from rules_index.model.blocks import Block
from rules_index.parse.lists import is_item
from rules_index.parse.looks import is_prose, is_title
from rules_index.read.unwrap import CASE_OPENING

_COMPONENTS = re.compile(r"(?:game |list of )?components?(?: list)?", re.IGNORECASE)
_SHOWS_PIECES = re.compile(
    rf"""(?:\[?[\d.]{{1,8}}\]?\ )?(?:
        (?-x:{_COMPONENTS.pattern})
      | (?:(?:how\ to\ read|reading|anatomy\ of)\ (?:the\ |an?\ )?|sample\ )    # How to Read the Units
        (?:\w+\ )?(?:unit|counter|piece|block|card)s?
    ):?""",
    re.IGNORECASE | re.VERBOSE,
)
_COUNTED = re.compile(r"\d{1,3} [A-Z][a-z]")
"""As in "12 Barges"."""
_AMOUNTS = re.compile(r"(?:\d{1,3} ?[x×] ?\w{1,6}(?: |$))+")
"""As in "20 x 1c 10 x 5c"."""
_BRACKETED = re.compile(r"(?:\((?:\w{1,12}|\d{1,3} \w{1,12}(?:, \d{1,3} \w{1,12})*)\) ?)+")
"""As in "(Loaded) (Empty)" and "(8 blue, 2 red)"."""
_MEASURED = re.compile(r"\d{1,3}[\"”]? ?[x×] ?\d{1,3}[\"”]?(?: [A-Z][a-z]+){1,3}")
"""As in '22" x 34" Game Map'."""
_FRONT = re.compile(r"\(?front(?: side)?\)?", re.IGNORECASE)
_BACK = re.compile(r"\(?(?:back|reverse)(?: side)?\)?", re.IGNORECASE)
_MOST_LABELS_OF_A_FACE = 8
_FEWEST_LABELS = 3
"""Two lines under a title may be the rest of it and a subheading."""
_FEWEST_CAPTIONS = 3
_FEWEST_COUNTED_CELLS = 2


def with_pictured_pieces(blocks: list[Block]) -> list[Block]:
    """The blocks, with the labels round the pictures of pieces made commentary.

    So they are neither headings, tables nor the rest of a title, and they stay in the case's text.
    """
    for at in range(len(blocks)):
        if blocks[at].place == "body" and not blocks[at].role:
            for label in _labels_under_title(blocks, at) or _labels_of_faces(blocks, at):
                if blocks[label].place == "body":
                    blocks[label] = _as_commentary(blocks[label])
    return blocks


def _labels_under_title(blocks: list[Block], at: int) -> range:
    """The run of labels straight under a title such as "How to Read the Units"."""
    if not _SHOWS_PIECES.fullmatch(blocks[at].text):
        return range(0)
    end = at + 1
    while end < len(blocks) and _labels_a_piece(blocks[end], blocks[at]):
        end += 1
    if end < len(blocks) and _heads_text(blocks[end - 1], blocks[end]):
        end -= 1
    return range(at + 1, end) if end - at > _FEWEST_LABELS else range(0)


def _labels_of_faces(blocks: list[Block], at: int) -> range:
    """From a lone "Front" to a lone "Back", if only names stand between them: no figure and no sentence."""
    if _FRONT.fullmatch(blocks[at].text):
        for end, block in enumerate(blocks[at + 1 : at + _MOST_LABELS_OF_A_FACE + 2], at + 1):
            if _BACK.fullmatch(block.text):
                return range(at, end + 1)
            names = [cell for row in block.rows for cell in row if cell] or [block.text]
            if any(map(str.isdigit, block.text)) or not all(map(is_title, names)):
                break
    return range(0)


def _labels_a_piece(block: Block, title: Block) -> bool:
    """A label on the title's page that is no case, no list's item and no heading of the title's rank."""
    if (block.page, block.place) != (title.page, "body") or block.form in ("item", "table"):
        return False
    peer = block.form == "heading" and (title.form != "heading" or block.level <= title.level)
    numbered = CASE_OPENING.match(block.text) or is_item(block.text)
    return _is_label(block) and not peer and not numbered


def _heads_text(block: Block, following: Block) -> bool:
    says_more = is_prose(following) or following.form == "item"
    return says_more and is_title(block.text) and not _COUNTED.match(block.text)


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
        patterns = (_AMOUNTS, _BRACKETED, _MEASURED)
        return is_title(block.text) or any(each.fullmatch(block.text) for each in patterns)
    cells = [cell for row in block.rows for cell in row]
    return "" in cells and sum(bool(_COUNTED.match(cell)) for cell in cells) >= _FEWEST_COUNTED_CELLS


def _as_commentary(block: Block) -> Block:
    """Cells are read down each column, since a long label wraps into the cell below."""
    columns = zip_longest(*block.rows, fillvalue="")
    text = " ".join(cell for column in columns for cell in column if cell) or block.text
    return replace(block, text=text, form="paragraph", level=0, rows=(), role="commentary")
