"""Paragraphs cut into the lines that can be quoted: sentences, list items and table rows."""

from collections.abc import Iterator, Sequence
from typing import Literal, cast

from msgspec import Struct

from rules_index.model.text import Paragraph, Role, Table
from rules_index.parse.sentences import split_sentences

QUOTE_WORDS = 60
NOT_RULES: frozenset[Role] = frozenset({"example", "commentary", "sidebar", "caption"})
_SUBHEADING = -1
"""The depth of a title within a case: everything after it hangs from it."""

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


def to_lines(paragraphs: Sequence[Paragraph]) -> list[Line]:
    lines: list[Line] = []
    leads: dict[int, int] = {}  # by depth of nesting, the latest line that a deeper item would hang from
    for paragraph in paragraphs:
        if paragraph.table is not None:
            lines += _table_lines(paragraph.table, paragraph.page, len(lines), leads.get(_SUBHEADING))
            continue
        depth = max(paragraph.depth, 1) if paragraph.role == "item" else 0
        if paragraph.role == "subheading":
            depth = _SUBHEADING
        leads = {level: line for level, line in leads.items() if level < depth}
        lead = leads[max(leads)] if leads else None
        for place, text in enumerate(_sentences(paragraph.text)):
            lines.append(Line(text, paragraph.role, opens=not place, lead=lead, page=paragraph.page))
            leads[depth] = len(lines) - 1
    return lines


def cells(line: Line) -> tuple[str, ...]:
    return tuple(cell.strip() for cell in line.text.split("|"))


def headers_of(lines: Sequence[Line], row: Line) -> tuple[str, ...]:
    above = None if row.lead is None else lines[row.lead]
    return cells(above) if above and above.form == "headers" and row.form == "row" else ()


def spell_out(lines: Sequence[Line], row: Line) -> str:
    """A row with each cell under its header, as a model or a keyword needs it. Any other line as it is."""
    names, values = headers_of(lines, row), cells(row)
    if len(names) != len(values):
        return row.text
    pairs = zip(names, values, strict=True)
    return ", ".join(f"{name}: {value}" if name else value for name, value in pairs if value) + "."


def _table_lines(table: Table, page: int | None, at: int, lead: int | None) -> Iterator[Line]:
    for form, texts in (
        ("sentence", _pieces(table.title)),
        ("headers", _pieces(" | ".join(table.headers))[:1]),
    ):
        for text in texts:
            yield Line(text, "table", cast(Form, form), lead=lead, page=page)
            lead, at = at, at + 1
    for row in table.rows:
        for text in _pieces(" | ".join(row)):
            yield Line(text, "table", "row", lead=lead, page=page)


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
