"""Blocks to paragraphs: telling rules from examples, notes and commentary."""

import re
from collections.abc import Iterable

from rules_index.model.blocks import Block
from rules_index.model.text import Paragraph, Role, Table

_LABELS: tuple[tuple[Role, re.Pattern[str]], ...] = (
    ("commentary", re.compile(r"(?:design(?:er)?|historical|play(?:er)?|digest)\S{0,2} notes?\b", re.I)),
    ("example", re.compile(r"examples?\b", re.I)),
    ("note", re.compile(r"note:", re.I)),
)


def to_paragraphs(blocks: Iterable[Block]) -> tuple[Paragraph, ...]:
    return tuple(_paragraph(block) for block in blocks if block.place != "furniture")


def _paragraph(block: Block) -> Paragraph:
    if block.rows:
        table = Table(block.rows[0], block.rows[1:])
        return Paragraph(table.text, "table", block.page, table=table)
    if block.place in ("sidebar", "caption"):
        return Paragraph(block.text, block.place, block.page)
    if block.form == "item":
        return Paragraph(block.text, "item", block.page, block.level or 1)
    return Paragraph(
        block.text, next((r for r, label in _LABELS if label.match(block.text)), "rule"), block.page
    )
