"""Tables in plain text, set out with tabs, bars or spaces."""

import re
from collections.abc import Sequence

from rules_index.model.number import CASE_NUMBER
from rules_index.read.text_pages import TextLine
from rules_index.read.unwrap import closed

_CELL_GAP = re.compile(r"\t[\t ]*| {3,}")
_WORDS = re.compile(r"\S+(?: \S+)*")
_MARKER_ONLY = re.compile(rf"[\[(]?(?:{CASE_NUMBER}[a-z]?[\]).:]?|\w{{1,4}}[.)\]])|\W")
_LONGEST_CELL = 120
_FEWEST_ALIGNED = 3

Rows = tuple[tuple[str, ...], ...]


def read_table(lines: Sequence[TextLine], start: int) -> tuple[Rows, int]:
    """The rows of the table that begins at a line, if one does, and where it ends."""
    found: list[str] = []
    end = start
    while end < len(lines) and (_in_columns(lines[end].text) or (found and _is_rule(lines[end]))):
        if not lines[end].furniture:
            found.append(lines[end].text)
        end += 1
    if rows := _aligned(found):
        return rows, end
    cells = [_cells(line) for line in found]
    lone_header = len(found) == 1 and "\t" in found[0].strip() and not closed(found[0])
    if not all(cells) or not (len(cells) > 1 or lone_header):
        return (), end
    if len(cells) > 1 and len(cells[0]) == len(cells[1]) - 1 and found[0][0].isspace():
        cells[0] = ("", *cells[0])
    return tuple(cells), end


def _is_rule(line: TextLine) -> bool:
    return line.furniture and not any(map(str.isalnum, line.text))


def _in_columns(line: str) -> bool:
    """Two spaces after a stop, or a tab after a marker, do not make columns."""
    line = line.strip()
    if " | " in line:
        return True
    if "\t" not in line and "  " not in line:
        return False
    cells = _WORDS.findall(line.removeprefix("- ").lstrip("•·* \t"))
    if len(cells) < 2 or max(map(len, cells)) > _LONGEST_CELL:
        return False
    if _MARKER_ONLY.fullmatch(cells[0]) and (
        len(cells) == 2 or (not cells[0][-1].isdigit() and len(cells[0]) > 1)
    ):
        return False
    return "\t" in line or not any(len(cell) > 12 and closed(cell) for cell in cells[:-1])


def _cells(line: str) -> tuple[str, ...]:
    line = line.strip()
    cells = line.strip("|").split("|") if " | " in line else _CELL_GAP.split(line)
    return tuple(" ".join(cell.split()) for cell in cells) if len(cells) > 1 else ()


def _aligned(lines: Sequence[str]) -> Rows:
    """Cuts the lines at the gutters that run through all of them, so that an empty cell keeps its place."""
    if len(lines) < _FEWEST_ALIGNED or any(
        "\t" in line or " | " in line or len(line) > 200 for line in lines
    ):
        return ()
    inked = {at for line in lines for at, letter in enumerate(line) if letter != " "}
    outline = "".join("x" if at in inked else " " for at in range(max(inked) + 1))
    columns = [found.span() for found in _WORDS.finditer(outline)]
    rows = tuple(tuple(line[start:end].strip() for start, end in columns) for line in lines)
    return rows if len(columns) > 1 and not any("  " in cell for row in rows for cell in row) else ()
