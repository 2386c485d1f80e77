"""Cases whose numbers do not open a block: run on after a sentence, or set in a table's first column."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rules_index.model.blocks import Block
from rules_index.model.number import DOTTED, infer_scheme
from rules_index.parse.looks import dangles
from rules_index.parse.outline.chain import successors
from rules_index.parse.outline.conventions import dotted
from rules_index.read.unwrap import closed

_RUN_ON = re.compile(rf"(?<=[.!?:)”\"\w] )\[?(?P<number>{DOTTED}[a-z]?)\]?\.? (?=[A-Z])")

_LOOK_BACK = 80
"""In characters: how much of the text before a buried number is weighed. A title is shorter."""
_SHORTEST_RULE = 40
"""In characters: a row such as "3.1 A barge pays one coin at each lock." is a case, and no chart's row."""


def unbury(blocks: Sequence[Block]) -> list[Block]:
    """The blocks, cut wherever the very number that the count calls for stands inside one."""
    blocks = [piece for block in blocks for piece in _rows_as_cases(block)]
    markers = [dotted.read(block.text) for block in blocks]
    opening = {
        marker.number
        for block, marker in zip(blocks, markers, strict=True)
        if marker and block.text[marker.end :][:1].isupper()
    }
    scheme = infer_scheme(opening)
    pieces: list[Block] = []
    last = None
    for block, marker in zip(blocks, markers, strict=True):
        if marker and marker.number in opening:
            last = marker.number
        start = 0
        for found in _RUN_ON.finditer(block.text) if block.form != "table" and block.place == "body" else ():
            number, before = (
                found["number"],
                block.text[max(start, found.start() - _LOOK_BACK) : found.start() - 1],
            )
            due = (
                last
                and number not in opening
                and scheme.sort_key(number) in successors(scheme.sort_key(last))
            )
            after_title = bool(marker or start) and before.isupper() and len(before) < _LOOK_BACK - 1
            if due and (after_title or (closed(before) and not dangles(before.rstrip(".:")))):
                pieces.append(_piece(block, start, found.start()))
                start, last = found.start(), number
                opening.add(number)
        pieces.append(_piece(block, start, len(block.text)))
    return pieces


def _piece(block: Block, start: int, end: int) -> Block:
    if start:
        return Block(block.text[start:end].rstrip(), page=block.page)
    return block if end == len(block.text) else replace(block, text=block.text[:end].rstrip())


def _rows_as_cases(block: Block) -> Iterator[Block]:
    """Word processors and web pages hang the numbers in the margin by means of a table."""
    rows = [" ".join(filter(None, row)) for row in block.rows]
    cases = [row for row in rows if (marker := dotted.read(row)) and row[marker.end :][:1].isupper()]
    narrow = all(sum(map(bool, row)) <= 3 for row in block.rows)
    if (
        narrow
        and 2 * len(cases) > len(rows)
        and 2 * sum(closed(row) and len(row) > _SHORTEST_RULE for row in cases) >= len(cases)
    ):
        yield from (Block(row, place=block.place, page=block.page) for row in rows if row)
    else:
        yield block
