"""The stuff that cases and amendments are made of: paragraphs and tables."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

Role = Literal["rule", "item", "table", "example", "note", "commentary", "subheading", "sidebar", "caption"]
"""A "note" is part of the rules; "commentary" is a designer's, historical or play note, and is not.

A "subheading" is a title within a case, which heads the paragraphs up to the next one.
"""

ASIDES: frozenset[Role] = frozenset({"sidebar", "caption"})
"""Roles that stand beside a case's text and are left out of it."""


_FEWEST_WORDS = 4
"""How much of a sentence an excerpt must hold for the sentence to be recognised in it."""


class Table(Struct, frozen=True):
    headers: tuple[str, ...]
    """Empty when the table has no header row."""
    rows: tuple[tuple[str, ...], ...]
    title: str = ""

    @property
    def text(self) -> str:
        """The headers and each row on a line, with " | " between cells."""
        return "\n".join(" | ".join(row) for row in (self.headers, *self.rows) if row)


class Paragraph(Struct, frozen=True):
    text: str
    """For a table, `table.text`. An item keeps its printed marker."""
    role: Role = "rule"
    page: int | None = None
    depth: int = 0
    """How deep an item is nested, from 1."""
    table: Table | None = None


def plain_text(paragraphs: Iterable[Paragraph]) -> str:
    """The running text, a paragraph to a line."""
    return "\n".join(paragraph.text for paragraph in paragraphs if paragraph.role not in ASIDES)


def find_sentence(sentence: str, excerpt: str) -> tuple[int, int] | None:
    """Where a sentence stands in an excerpt, which may begin or end in the middle of it."""
    if (start := excerpt.find(sentence)) >= 0:
        return start, start + len(sentence)
    shown = excerpt.strip("… ")
    offset = excerpt.find(shown)
    if len(shown.split()) >= _FEWEST_WORDS and shown in sentence:
        return offset, offset + len(shown)
    words = sentence.split(" ")
    for count in range(len(words) - 1, _FEWEST_WORDS - 1, -1):
        if shown.endswith(opening := " ".join(words[:count])):
            return offset + len(shown) - len(opening), offset + len(shown)
        if shown.startswith(closing := " ".join(words[-count:])):
            return offset, offset + len(closing)
    return None
