"""Tables without rules, found from the white that runs down between their columns."""

import re
from bisect import bisect
from collections.abc import Sequence
from itertools import pairwise

from rules_index.read.layout.lines import MARKER, line_of, row_of, runs_on
from rules_index.read.layout.measures import DEEPEST_INDENT, SHORTER_THAN_A_WORD
from rules_index.read.layout.page import Line, around, usual_size
from rules_index.read.unwrap import CASE_OPENING, Joiner, closed

Rows = tuple[tuple[str, ...], ...]
_Column = tuple[float, float]
_ODDS = re.compile(r"\d{1,2}(?:\.5)? ?[-:–] ?\d{1,2}(?:\.5)?")
_FIGURE = re.compile(r"[-+−–]?\d[\d/:.–-]{0,8}[+*]?")
TABLE_TITLE = re.compile(r"\b(?:table|chart)s?\b", re.IGNORECASE)
_LONGEST = 300
"""In lines: more than any page holds."""

_TRIES_IN_A_RUN = 8
"""At about so many rows of a long run is a table sought again."""
_ROWS_NEARBY = 5
"""So many rows above and below show a row its tab stops."""
_MOST_STOPS = 200
"""With more tab stops than this nearby, as on a map, any word would stand at one."""
_AT_A_STOP = 0.3
"""In points: how near to a tab stop a word begins."""
_WIDE_SPACE = 0.4
"""In ems: wider than a space between words. It confirms a stop that only a row or two share."""
_WORDS_OF_A_CELL = 5
"""A row with more words than this and a full stop is a sentence."""
_LONGEST_NUMBERED_ROW = 25
"""In characters: "3.1 | Locks | 4" may be a row, but a longer line that opens so is a case."""
_MOST_COLUMNS = 40
"""More than any printed table has."""
_SMALLER_TYPE = 0.75
_LARGER_TYPE = 1.3
"""Of the row above: type that changes by more ends a table, as a note in 7 points under 10 does."""
_SETTLING_ROWS = 8
"""After so many rows a table's columns are known, unless a row has more cells."""
_WHITE_IN_A_CELL = 0.9
"""In ems: the most white above a line that carries on a cell."""
_GUTTER = 0.5
_GUTTER_OF_TWO_ROWS = 0.6
"""In ems: the least white between columns, and the least where only two rows show it."""
_IN_LINE = 0.6
"""In ems: how far the edges or the middles of two cells of a column may differ."""
_HEADER_GAP = 0.8
_HEADER_GAP_IN_ROWS = 1.05
"""The most white under a header's upper line: in ems, or as a multiple of that between the rows."""
_SAME_SIZE = 0.15
"""In ems: how far the sizes of a header's two lines may differ, as 9 points do from 10."""
_TIGHT = 0.85
"""Of the widest step between rows: a line that follows sooner may be a cell's second."""
_CENTRED = 1.5
"""In ems: how far off centre a phrase such as "No effect" may stand and still span the columns."""


def as_text(rows: Rows) -> str:
    return "\n".join(" | ".join(row) for row in rows if any(row))


def table_line(grid: Rows, lines: Sequence[Line]) -> Line:
    """The one tall line that stands for a table on its page."""
    box = around(lines)
    edges = box.left, box.top, box.right, box.bottom
    return Line(*edges, as_text(grid), box.bottom, usual_size(lines), lines[0].bold, False, 0, grid=grid)


def with_one_header(rows: Sequence[Sequence[str]]) -> Rows:
    """Fold a header of two rows, such as "Odds" over "1:2, 1:1, 2:1", into the corner of the second."""
    if len(rows) > 2 and len(rows[0]) > 3:
        over, under = rows[0], rows[1]
        if sum(map(bool, over[1:])) == 1 and all(under[1:]) and not (over[0] and under[0][:1].isdigit()):
            corner = " ".join(filter(None, (over[0], under[0])))
            rows = [(" / ".join(filter(None, (corner, *over[1:]))), *under[1:]), *rows[2:]]
    return tuple(map(tuple, rows))


def with_tables(rows: Sequence[Line], joiner: Joiner) -> list[Line]:
    """A column's rows, with each table among them made into one line."""
    rows = [_tabbed(rows, at) for at in range(len(rows))]
    found: list[Line] = []
    at = 0
    while at < len(rows):
        end = _end_of_table(rows, at) if _is_divided(rows[at]) and not _is_run_into(rows, at) else at
        columns = _columns(rows[at:end])
        if end - at < 2 or not _is_table(rows[at:end], columns):
            # A table may yet begin further down, but trying every row of a long run would be slow.
            step = max(1, (end - at) // _TRIES_IN_A_RUN)
            found += rows[at : at + step]
            at += step
            continue
        body = list(rows[at:end])
        for _ in range(2):
            if found and _heads(found[-1], body, columns):
                body.insert(0, found.pop())
        grid = with_one_header(_grid(body, columns, joiner))
        found.append(table_line(grid, body))
        at = end
    return found


def table_under(head: Sequence[Line], body: Sequence[Line], joiner: Joiner) -> Rows:
    """The table that rules have marked out as a header and a body; nothing if it is no table."""
    body = [_tabbed(body, at) for at in range(len(body))]
    most = max(len(row.cells) for row in body)
    columns = _columns([row for row in body if len(row.cells) != 2 or most < 4])
    if not _is_table(body, columns):
        return ()
    headers = [[" ".join(cell) for cell in _placed(row, columns, header=True)] for row in head]
    if all(len(row.cells) >= len(columns) - 1 for row in head):
        headers = [
            [joiner.join([cell for cell in cells if cell] or [""]) for cells in zip(*headers, strict=True)]
        ]
    return with_one_header([*headers, *_grid(body, columns, joiner, headed=False)])


def _tabbed(rows: Sequence[Line], at: int) -> Line:
    """The row, divided also where a word stands at a tab stop of the rows nearby."""
    row, near = rows[at], rows[max(0, at - _ROWS_NEARBY) : at + _ROWS_NEARBY + 1]
    stops = [
        cell.left for other in near if other is not row and _is_divided(other) for cell in other.cells[1:]
    ]
    if not 2 <= len(stops) < _MOST_STOPS or row.grid or _is_prose(rows, at):
        return row
    pieces: list[Line] = []
    for cell in _cells(row):
        start = 0
        for end, (before, span) in enumerate(pairwise(cell.spans), 1):
            shared = sum(abs(span.left - stop) < _AT_A_STOP for stop in stops)
            if shared > 2 or (shared and span.left - before.right > _WIDE_SPACE * span.size):
                pieces.append(line_of(cell.spans[start:end], cell.order))
                start = end
        pieces.append(line_of(cell.spans[start:], cell.order) if start else cell)
    return row_of(pieces) if len(pieces) > len(_cells(row)) else row


def _is_prose(rows: Sequence[Line], at: int) -> bool:
    """Whether a row is part of a sentence that runs on from line to line, at the same margin."""
    row = rows[at]
    if len(row.spans) > _WORDS_OF_A_CELL and closed(row.text) and not row.cells:
        return True
    return any(
        runs_on(line.text, after.text)
        and abs(line.left - after.left) < DEEPEST_INDENT * row.size
        and not (line.cells and after.cells)
        for line, after in pairwise(rows[max(0, at - 1) : at + 2])
    )


def _is_run_into(rows: Sequence[Line], at: int) -> bool:
    return (
        bool(at)
        and not rows[at - 1].cells
        and runs_on(rows[at - 1].text, rows[at].text)
        and not rows[at - 1].bold
    )


def _cells(row: Line) -> tuple[Line, ...]:
    return row.cells or (row,)


def _is_divided(row: Line) -> bool:
    """Whether the row has several cells, other than a marker and its text."""
    if not row.cells or (
        len(row.cells) == 2 and MARKER.fullmatch(row.cells[0].text) and len(row.cells[1].text) > 3
    ):
        return False
    if "...." in row.text:
        return False
    first = row.cells[0].text
    return not (
        CASE_OPENING.match(first)
        and not _ODDS.match(first)
        and len(row.cells) < 4
        and len(row.text) > _LONGEST_NUMBERED_ROW
    )


def _columns(rows: Sequence[Line]) -> list[_Column]:
    """The stretches from side to side that the fullest rows cover."""
    most = max((len(row.cells) for row in rows), default=0)
    columns: list[_Column] = []
    for left, right in sorted((c.left, c.right) for row in rows if len(row.cells) == most for c in row.cells):
        if columns and left < columns[-1][1]:
            columns[-1] = (columns[-1][0], max(right, columns[-1][1]))
        else:
            columns.append((left, right))
    # A column may be empty in every one of the fullest rows.
    for cell in (cell for row in rows[1:] for cell in row.cells):
        if len(columns) < _MOST_COLUMNS and not _touched(cell, columns):
            columns = sorted([*columns, (cell.left, cell.right)])
    return columns


def _touched(cell: Line, columns: Sequence[_Column]) -> int:
    return sum(cell.left < right and cell.right > left for left, right in columns)


def _end_of_table(rows: Sequence[Line], start: int) -> int:
    end = start + 1
    columns = _columns(rows[start:end])
    for row in rows[end : start + _LONGEST]:
        last, following = rows[end - 1], rows[end + 1 : end + 2]
        gap = (row.top - last.bottom) / row.size
        if row.cells and CASE_OPENING.match(row.text) and _is_prose(rows, end):
            break
        if row.grid or gap > 2 or not _SMALLER_TYPE < row.size / last.size < _LARGER_TYPE:
            break
        straddles = any(_touched(cell, columns) > 1 for cell in _cells(row))
        if _is_divided(row) or (row.cells and end - start > 1 and not straddles):
            if straddles and end - start > 1 and abs(row.cells[-1].left - columns[-1][0]) > 1:
                break
            if end - start > 2 and row.all_bold and not last.bold:
                break
            if end - start < _SETTLING_ROWS or len(row.cells) > len(columns):
                columns = _columns(rows[start : end + 1])
        elif not _labels_a_group(row, following, columns) and (
            straddles or gap > _WHITE_IN_A_CELL or not _wraps(row, following, columns)
        ):
            break
        end += 1
    return end


def _labels_a_group(row: Line, following: Sequence[Line], columns: Sequence[_Column]) -> bool:
    """Whether a row of one cell, such as "Heavy barges", names the full rows below it in the same table."""
    if len(columns) < 3 or row.cells or row.left > columns[0][1] or row.right > columns[2][0]:
        return False
    if row.bold or closed(row.text) or CASE_OPENING.match(row.text) or TABLE_TITLE.search(row.text):
        return False
    return any(
        len(after.cells) == len(columns)
        and all(_touched(cell, [column]) for cell, column in zip(after.cells, columns, strict=True))
        for after in following
    )


def _wraps(row: Line, following: Sequence[Line], columns: Sequence[_Column]) -> bool:
    """Whether a row of one cell is the rest of a cell above, or a label between rows."""
    if row.left > columns[0][1]:
        return True
    if len(columns) < 2 or row.right > columns[1][0] or CASE_OPENING.match(row.text):
        return False
    return row.text[0].islower() or (
        not row.bold and not closed(row.text) and any(map(_is_divided, following))
    )


def _is_table(rows: Sequence[Line], columns: Sequence[_Column]) -> bool:
    divided = [row for row in rows if _is_divided(row)]
    if len(columns) < 2 or len(divided) < 2:
        return False
    # Loosely set prose has gaps too, but they neither line up nor stop its sentences.
    gutter = max(after[0] - before[1] for before, after in pairwise(columns)) / rows[0].size
    flowing = sum(
        runs_on(row.text, after.text) and after.left < columns[0][1] for row, after in pairwise(rows)
    )
    if flowing >= len(rows) / 2 and not rows[0].all_bold:
        return False
    if len(divided) > 2:
        return gutter > _GUTTER
    return gutter > _GUTTER_OF_TWO_ROWS and any(
        _aligned(one, other) for one in divided[0].cells[1:] for other in divided[1].cells[1:]
    )


def _aligned(one: Line, other: Line) -> bool:
    left, right = one.left - other.left, one.right - other.right
    figures = min(len(one.text), len(other.text)) < SHORTER_THAN_A_WORD
    return min(abs(left), abs(left + right) / 2, abs(right) if figures else one.size) < _IN_LINE * one.size


def _heads(row: Line, table: Sequence[Line], columns: Sequence[_Column]) -> bool:
    """Whether the row above a table is the upper line of its header."""
    first = table[0]
    spacing = max(_HEADER_GAP * row.size, _HEADER_GAP_IN_ROWS * (table[1].top - first.bottom))
    close = first.top - row.bottom < spacing and abs(row.size - first.size) < _SAME_SIZE * row.size
    if not close or row.grid or closed(row.text) or row.left < columns[0][1]:
        return False
    return _touched(row, columns) == 1 and bool(row.bold) == bool(first.bold)


def _grid(
    rows: Sequence[Line], columns: Sequence[_Column], joiner: Joiner, headed: bool = True
) -> list[list[str]]:
    gaps = [after.base - row.base for row, after in pairwise(rows)]
    grid: list[list[list[str]]] = []
    for at, row in enumerate(rows):
        cells = _placed(row, columns, header=headed and at == 0)
        tight = bool(at) and gaps[at - 1] < _TIGHT * max(gaps)
        if grid and _continues(grid[-1], cells, tight, header=headed and len(grid) == 1 and row.all_bold):
            for whole, more in zip(grid[-1], cells, strict=True):
                whole.extend(more)
        else:
            grid.append(cells)
    return [[joiner.join(cell) if cell else "" for cell in row] for row in grid]


def spans_the_row(cells: Sequence[Line], columns: Sequence[_Column]) -> bool:
    """Whether a row is a label and one phrase, which is centred over all the other columns and fills each."""
    if len(cells) != 2 or len(columns) < 4 or " " not in cells[1].text or cells[0].left > columns[0][1]:
        return False
    off_centre = abs(cells[1].left + cells[1].right - columns[1][0] - columns[-1][1]) / 2
    return off_centre < _CENTRED * cells[1].size and _touched(cells[1], columns) != 1


def _placed(row: Line, columns: Sequence[_Column], header: bool) -> list[list[str]]:
    """The row's text, column by column."""
    if not header and spans_the_row(row.cells, columns):
        return [[row.cells[0].text], *([row.cells[1].text] for _ in columns[1:])]
    walls = [(before[1] + after[0]) / 2 for before, after in pairwise(columns)]
    cells: list[list[str]] = [[] for _ in columns]
    for cell in _cells(row):
        touched, words = _touched(cell, columns), cell.text.split()
        first = sum(right <= cell.left for _, right in columns)
        spanned = len(columns) - first if cell is _cells(row)[-1] else touched
        if header and row.cells and touched > 1 and len(words) == spanned:
            # Wide headings over narrow columns all but touch.
            for at, word in enumerate(words, first):
                cells[at].append(word)
        else:
            middle = (cell.left + cell.right) / 2
            cells[bisect(walls, middle if touched < 2 else min(middle, cell.left + 3 * cell.size))].append(
                cell.text
            )
    return cells


def _continues(above: list[list[str]], cells: list[list[str]], tight: bool, header: bool) -> bool:
    """Whether a line holds the rest of the cells above it, rather than a row of its own."""
    filled = [cell[0] for cell in cells if cell]
    if not any(letter.isalpha() for text in filled for letter in text):
        return False
    if len(cells) > 3 and all(cells[1:]) and sum(map(bool, above[1:])) == 1:
        return False
    if any(
        upper and lower and _FIGURE.fullmatch(upper[-1]) and _FIGURE.fullmatch(lower[0])
        for upper, lower in zip(above, cells, strict=True)
    ):
        return False
    if not cells[0]:
        return True
    if (
        header
        and not any(text[0].isdigit() for text in filled)
        and (not above[0] or sum(map(bool, above)) == 1)
    ):
        return True
    if not above[0] and sum(map(bool, above)) < len(filled) - 1:
        return not any(text[0].isdigit() for text in filled)
    lower = cells[0][0][0].islower() and bool(above[0]) and not above[0][0][0].islower()
    return lower or (tight and len(filled) < len(cells) and any(text[0].islower() for text in filled))
