"""Errata set out as a table, a row to an entry, or as the old wording above the new."""

import re

from rules_index.model.amendment import Edit
from rules_index.model.blocks import Block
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
    r"errat|correct|change|clarif|should|new|amend|description|fix|text|question|answer", re.I
)
OLD_WORDING = re.compile(rf"{_OLD}: ", re.IGNORECASE)
_NEW_WORDING = re.compile(rf"\s{_NEW}: ", re.IGNORECASE)


def rows_as_entries(table: Block) -> list[Block]:
    """Each row written out as an entry. Empty for any other table, such as a corrected chart."""
    headers, *rows = table.rows
    column = next((at for at, header in enumerate(headers) if _CASE_COLUMN.fullmatch(header)), None)
    if column is None or not any(map(_ENTRY_COLUMN.search, headers)):
        return []
    if 2 * sum(bool(opening_targets(" ".join(row[column : column + 1]))[0]) for row in rows) < len(rows):
        return []
    entries = []
    for row in rows:
        cells = [_cell(header, cell) for header, cell in zip(headers, row, strict=False)]
        ordered = [*cells[column : column + 1], *cells[:column], *cells[column + 1 :]]
        entries.append(Block(" ".join(filter(None, ordered)), page=table.page))
    return [entry for entry in entries if entry.text]


def _cell(header: str, cell: str) -> str:
    if not cell or re.fullmatch(r"#|no\.?|date.*|source", header, re.IGNORECASE):
        return ""
    if re.fullmatch(r"pages?|pg?\.?", header, re.IGNORECASE):
        return f"(p. {cell})" if cell.isdecimal() else ""
    if re.fullmatch(r"type|kind", header, re.IGNORECASE):
        return f"({cell})"
    labelled = re.fullmatch(rf"{_OLD}|{_NEW}|question|answer", header, re.IGNORECASE)
    return f"{header}: {cell}" if labelled else cell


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
