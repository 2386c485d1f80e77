"""Small invented books, and ways to look at what is made of them."""

import re
from pathlib import Path

from rules_index.model.document import Document, Part
from rules_index.model.source import Source
from rules_index.parse.outline import parse_outline
from rules_index.read.decode import decode_text
from rules_index.read.markdown import read_markdown
from rules_index.read.text import read_text

SOURCE = Source("book", "rules")


def fixtures():
    """Each fixture's title, document and expected outline."""
    for path in sorted((Path(__file__).parent / "fixtures").glob("*.txt")):
        pieces = re.split(r"^\.\n", path.read_text(encoding="utf-8"), flags=re.MULTILINE)
        for at in range(0, len(pieces) - 2, 3):
            yield pieces[at].strip().splitlines()[-1], pieces[at + 1], pieces[at + 2]


def blocks_of(content):
    text = decode_text(content if isinstance(content, bytes) else content.encode(), "book").text
    return (
        list(read_markdown(text, "book").blocks) if text.startswith(("#", "|", "<!--")) else read_text(text)
    )


def outline_of(content):
    blocks = content if isinstance(content, list) else blocks_of(content)
    return parse_outline([Part("rules", tuple(blocks))], SOURCE)


def document_of(content):
    return Document("book", "Book", "rules", sections=outline_of(content).sections)


def drawn(sections):
    depths = {None: -1}
    lines = []
    for section in sections:
        depths[section.id] = depths[section.parent] + 1
        indent = "  " * depths[section.id]
        misprint = "" if section.misprint is None else f'(printed "{section.misprint}")'
        lines.append(indent + " ".join(filter(None, (section.id, section.title, misprint))))
        lines += [f"{indent}  {_drawn(paragraph)}" for paragraph in section.paragraphs]
    return "\n".join(lines) + "\n"


def _drawn(paragraph):
    if table := paragraph.table:
        return f"table: [{', '.join(table.headers)}] " + " / ".join(map(", ".join, table.rows))
    return f"{paragraph.role}{f' {paragraph.depth}' if paragraph.depth else ''}: {paragraph.text}"
