"""Paragraphs cut into the lines that can be quoted: sentences, list items and table rows."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from rules_index.model.text import Paragraph, Role, Table
from rules_index.parse.sentences import split_sentences

QUOTE_WORDS = 60

Form = Literal["sentence", "headers", "row"]


class Line(Struct, frozen=True, array_like=True):
    text: str
    role: Role = "rule"
    form: Form = "sentence"
    opens: bool = True
    """Whether it begins a paragraph."""
    lead: int | None = None
    """The line without which it means nothing: an item's introduction, a row's headers."""
    page: int | None = None
    case: str | None = None
    """The id of the lettered item that it is, in an entry that gathers a case's items."""


def to_lines(paragraphs: Sequence[Paragraph], first: int = 0) -> list[Line]:
    """`first` is the index that the first line will have in its entry."""
    lines: list[Line] = []
    leads: dict[int, int] = {}  # by depth of nesting, the latest line that a deeper item would hang from
    for paragraph in paragraphs:
        at = first + len(lines)
        if paragraph.table is not None:
            lines += _table_lines(paragraph.table, paragraph.page, at)
            continue
        depth = max(paragraph.depth, 1) if paragraph.role == "item" else 0
        leads = {level: line for level, line in leads.items() if level < depth}
        lead = leads[max(leads)] if leads else None
        for place, text in enumerate(_sentences(paragraph.text)):
            lines.append(Line(text, paragraph.role, opens=not place, lead=lead, page=paragraph.page))
            leads[depth] = first + len(lines) - 1
    return lines


def cells(line: Line) -> tuple[str, ...]:
    return tuple(cell.strip() for cell in line.text.split("|"))


def spell_out(row: Line, headers: Line) -> str:
    """A row with each cell under its header, as a model or a keyword needs it."""
    names, values = cells(headers), cells(row)
    if len(names) != len(values):
        return row.text
    pairs = zip(names, values, strict=True)
    return ", ".join(f"{name}: {value}" if name else value for name, value in pairs if value) + "."


def _table_lines(table: Table, page: int | None, at: int) -> Iterator[Line]:
    if table.title:
        yield from (Line(text, "table", page=page) for text in _pieces(table.title))
        at += len(_pieces(table.title))
    headers = _pieces(" | ".join(table.headers))[:1]
    yield from (Line(text, "table", "headers", page=page) for text in headers)
    for row in table.rows:
        for text in _pieces(" | ".join(row)):
            yield Line(text, "table", "row", lead=at if headers else None, page=page)


def _sentences(text: str) -> Iterator[str]:
    for start, end in split_sentences(text):
        yield from _pieces(text[start:end])


def _pieces(sentence: str) -> list[str]:
    """A sentence too long to quote is cut, after a clause where one ends late enough."""
    words, pieces, start = sentence.split(), [], 0
    while len(words) - start > QUOTE_WORDS:
        stops = range(start + QUOTE_WORDS, start + QUOTE_WORDS // 3, -1)
        ends = (stop for mark in ";:," for stop in stops if words[stop - 1].endswith(mark))
        end = next(ends, start + QUOTE_WORDS * 2 // 3)
        pieces.append(" ".join(words[start:end]))
        start = end
    return [*pieces, " ".join(words[start:])] if words else []
