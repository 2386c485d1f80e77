"""Errata set out as a table, a row to an entry, or as the old wording above the new."""

import re
from collections.abc import Sequence

from rules_index.model.amendment import Edit
from rules_index.model.blocks import Block
from rules_index.parse.looks import is_phrase
from rules_index.parse.odd_numbers import is_odd
from rules_index.parse.targets import opening_targets

_OLD = (
    r"(?:(?:old|original|current|printed|existing)(?: text| wording| rule)?|(?:currently |now )?reads"
    r"|was|as printed)"
)
_NEW = r"(?:(?:new|corrected|revised|correct)(?: text| wording| rule)?|should (?:read|be)|now|changed? to)"
_CASE_COLUMN = re.compile(
    r"(?:rule|case|section|ref(?:erence)?|§)s?\.?(?: (?:no\.?|number|#))?", re.IGNORECASE
)
_ENTRY_COLUMN = re.compile(
    r"errat|correct|change|clarif|should|new|amend|description|fix|text|question|answer|^now$", re.I
)
_DECIMAL_COMMA = re.compile(r"^(\d{1,3}),(\d{1,4})$")
_FIGURE = re.compile(r"[-+−]?\d{1,3}(?:[./]\d|½)?")
OLD_WORDING = re.compile(rf"{_OLD}: ", re.IGNORECASE)
_NEW_WORDING = re.compile(rf"\s{_NEW}: ", re.IGNORECASE)


def rows_as_entries(table: Block) -> list[Block]:
    """Each row written out as an entry. Empty for any other table, such as a corrected chart."""
    headers, *rows = table.rows
    column = next((at for at, header in enumerate(headers) if _CASE_COLUMN.fullmatch(header)), None)
    if column is None and [header.lower() for header in headers] == ["question", "answer"]:
        return [Block(" ".join(map(_cell, headers, row)), page=table.page) for row in rows if all(row)]
    if column is None or not any(map(_ENTRY_COLUMN.search, headers)):
        return []
    rows = [tuple(_as_target(c) if at == column else c for at, c in enumerate(row)) for row in rows]
    if 2 * sum(bool(opening_targets(" ".join(row[column : column + 1]))[0]) for row in rows) < len(rows):
        return []
    entries = []
    for row in rows:
        cells = [_cell(header, cell) for header, cell in zip(headers, row, strict=False)]
        ordered = [*cells[column : column + 1], *cells[:column], *cells[column + 1 :]]
        entries.append(Block(" ".join(filter(None, ordered)), page=table.page))
    return [entry for entry in entries if entry.text]


def _as_target(cell: str) -> str:
    """Under "Rule", 7B is surely a case. A spreadsheet in a country of decimal commas saves 3.1 as 3,1."""
    return f"[{cell}]" if is_odd(cell) else _DECIMAL_COMMA.sub(r"\1.\2", cell)


def _cell(header: str, cell: str) -> str:
    if not cell or re.fullmatch(r"#|no\.?|date.*|source", header, re.IGNORECASE):
        return ""
    if re.fullmatch(r"pages?|pg?\.?", header, re.IGNORECASE):
        return f"(p. {cell})" if cell.isdecimal() else ""
    if re.fullmatch(r"type|kind", header, re.IGNORECASE):
        return f"({cell})"
    labelled = re.fullmatch(rf"{_OLD}|{_NEW}|question|answer", header, re.IGNORECASE)
    return f"{header}: {cell}" if labelled else cell


def with_lists_of_figures(blocks: Sequence[Block]) -> list[Block]:
    """Names and figures that follow a colon, a line each, as the table with no headers that they were."""
    found: list[Block] = []
    at = 0
    while at < len(blocks):
        found.append(blocks[at])
        start = at = at + 1
        while found[-1].text.endswith(":") and _name_and_figure(blocks[at : at + 2]):
            at += 2
        rows = [(blocks[each].text, blocks[each + 1].text) for each in range(start, at, 2)]
        if len(rows) > 1:
            text = "\n".join(map(" | ".join, rows))
            found.append(Block(text, "table", page=blocks[start].page, rows=(("", ""), *rows)))
        else:
            at = start
    return found


def _name_and_figure(blocks: Sequence[Block]) -> bool:
    return len(blocks) == 2 and is_phrase(blocks[0].text) and bool(_FIGURE.fullmatch(blocks[1].text))


def old_and_new(text: str) -> Edit | None:
    """The edit in "Old: ... New: ..."."""
    old = OLD_WORDING.match(text)
    new = _NEW_WORDING.search(text, old.end()) if old else None
    if not old or not new:
        return None
    before, after = text[old.end() : new.start()], text[new.end() :].partition("\n")[0]
    return Edit("replace", _unquoted(before), _unquoted(after), said=text)


def _unquoted(words: str) -> str:
    quoted = re.match(r"""["“]([^"“”]+)["”](?:[.,]|$)""", words.strip())
    return quoted[1] if quoted else words.strip()
