"""Spreadsheets and CSV files: a grid of cells, cut into the titles, tables and notes that it holds."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from msgspec import Struct

from rules_index.model.blocks import Block
from rules_index.read.decode import clean_text
from rules_index.read.layout.lines import MARKER
from rules_index.read.markup import Cell, table_blocks

Place = tuple[int, int]
"""A row and a column."""
_UNNAMED = re.compile(r"(?:sheet|table|tabelle|feuille?|hoja|foglio|blad) ?\d*", re.IGNORECASE)
_WIDEST_SPAN = 60


class SheetCell(Struct, frozen=True):
    """One cell, as it is shown."""

    text: str
    across: int = 1
    down: int = 1


Grid = Mapping[Place, SheetCell]
_Row = dict[int, SheetCell]


def sheet_blocks(grid: Grid, title: str = "") -> list[Block]:
    """A sheet's blocks, under its name if it was given one and has no title of its own."""
    shown = {
        place: SheetCell(text, min(entry.across, _WIDEST_SPAN), min(entry.down, _WIDEST_SPAN))
        for place, entry in sorted(grid.items())
        if (text := " ".join(clean_text(entry.text).split()))
    }
    blocks = [block for side in _side_by_side(shown) for rows in _stacked(side) for block in _table(rows)]
    title = " ".join(clean_text(title).split())
    named = blocks and blocks[0].rows and title and not _UNNAMED.fullmatch(title)
    return [Block(title, "heading", level=1), *blocks] if named else blocks


def _side_by_side(grid: Grid) -> list[Grid]:
    """Tables are parted by an empty column, if each has two columns or more."""
    used = sorted({column + step for (_, column), entry in grid.items() for step in range(entry.across)})
    runs = [[column for _, column in run] for _, run in groupby(enumerate(used), lambda at: at[1] - at[0])]
    if any(len(run) < 2 for run in runs):
        return [grid]
    sides: list[dict[Place, SheetCell]] = [{} for _ in runs]
    side_of = {column: side for run, side in zip(runs, sides, strict=True) for column in run}
    for place, entry in grid.items():
        side_of[place[1]][place] = entry
    return list(sides)


def _stacked(grid: Grid) -> Iterator[dict[int, _Row]]:
    """A new table begins at a title, or at a header, below an empty row."""
    table: dict[int, _Row] = {}
    last = -1
    for at, places in groupby(grid, lambda place: place[0]):
        row = {place[1]: grid[place] for place in places}
        if table and at > last + 1 and (len(row) == 1 or _is_header(row, table[last])):
            yield table
            table = {}
        table[last := at] = row
    if table:
        yield table


def _is_header(row: _Row, above: _Row) -> bool:
    """ "Die | 1:1 | 2:1" under "6 | DE | DE": a word, or nothing, under a figure."""
    if len(above) == 1:  # a note that ends a table, or a title
        return not re.search(r"\d", row[min(row)].text)
    column = min(above)
    figured = any(map(str.isdigit, above[column].text))
    brief = all(len(entry.text) < 25 for entry in row.values())
    return figured and brief and not (column in row and re.search(r"\d", row[column].text))


def _table(rows: Mapping[int, _Row]) -> list[Block]:
    """The rows of one cell above and below the table are its titles and notes."""
    wide = [at for at, row in rows.items() if len(row) > 1]
    if not wide:
        return _lines(list(rows.values()))
    columns = sorted({at + step for row in rows.values() for at in row for step in range(row[at].across)})
    first = min(column for at in wide for column in rows[at])
    end = max(at for at, row in rows.items() if at <= wide[-1] or min(row) > first)
    body = {at: row for at, row in rows.items() if wide[0] <= at <= end}
    leftmost = min(map(min, body.values()))
    cells = _cells(body, [column for column in columns if column >= leftmost])
    if not MARKER.fullmatch(next(iter(body[wide[0]].values())).text):
        for cell in cells[0]:
            cell.header = True
    titles, notes = (
        [row for at, row in rows.items() if at < wide[0]],
        [row for at, row in rows.items() if at > end],
    )
    return [*_lines(titles), *table_blocks(cells, Block("")), *_lines(notes)]


def _lines(rows: Sequence[_Row]) -> list[Block]:
    return [Block(entry.text) for row in rows for entry in row.values()]


def _cells(rows: Mapping[int, _Row], columns: Sequence[int]) -> list[list[Cell]]:
    """Each row's cells, with the empty ones put in and those that a merged cell covers left out."""
    found: list[list[Cell]] = []
    covered_to: dict[int, int] = {}
    for at, row in rows.items():
        found.append([])
        for column in columns if len(columns) <= _WIDEST_SPAN else row:
            if column not in row and covered_to.get(column, -1) >= at:
                continue
            entry = row.get(column, SheetCell(""))
            down = sum(below in rows for below in range(at, at + entry.down))
            found[-1].append(Cell([Block(entry.text)] if entry.text else [], entry.across, down))
            covered_to |= dict.fromkeys(range(column, column + entry.across), at + entry.down - 1)
    return found
