"""What is left of a picture or a chart once its page has been turned into text."""

import re

from msgspec.structs import replace

from rules_index.model.blocks import Block

_NAME = re.compile(r"[A-Z][a-z]{1,20}(?: [A-Z][a-z]{1,20})?")
_FEWEST_LABELS = 4


def with_labels_apart(blocks: list[Block]) -> list[Block]:
    """A run of lone names that breaks into a list of sentences is no part of it."""
    start = 0
    for at, block in enumerate(blocks):
        if (block.form, block.place) == ("paragraph", "body") and _NAME.fullmatch(block.text):
            continue
        above = blocks[start - 1]
        between_items = start > 0 and above.form == block.form == "item" and above.text.endswith(".")
        if between_items and at - start >= _FEWEST_LABELS:
            blocks[start:at] = [replace(label, place="caption") for label in blocks[start:at]]
        start = at + 1
    return blocks
