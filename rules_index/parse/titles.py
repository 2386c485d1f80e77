"""Telling a title from a short sentence, in a file that does not mark its headings."""

import re

from rules_index.model.blocks import Block

_SMALL = frozenset("a an and as at by for from in into of on or per the to vs with".split())  # noqa: SIM905
_WORD = re.compile(r"[^\W\d_][\w'’]*")
_LONGEST = 80


def is_title(text: str) -> bool:
    """Whether the words are few and capitalised, with no stop after them."""
    if len(text) > _LONGEST or text.endswith((".", ",", ";", "?")) or text[:1] in '"“>':
        return False
    words = _WORD.findall(text)
    if not words or len(words) > 10 or words[-1] in _SMALL or not words[0][0].isupper():
        return False
    return all(word[0].isupper() or word in _SMALL or f"-{word}" in text for word in words)


def is_heading(block: Block) -> bool:
    if block.form != "paragraph":
        return block.form == "heading"
    bold = block.bold >= len(block.text) and len(block.text) <= _LONGEST and block.text[-1:] not in ".?"
    return bold or is_title(block.text)
