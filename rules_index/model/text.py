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
