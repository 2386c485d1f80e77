"""Tables, and those that a conversion flattened to a cell a line or broke into pieces."""

import re
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from rules_index.model.blocks import Block
from rules_index.model.text import Table
from rules_index.parse.lists import is_item
from rules_index.parse.looks import ends_sentence, is_title
from rules_index.parse.table_headers import KEY_CELL, with_headers_folded, with_title_out

_WIDEST = 12
_FEWEST_ROWS = 3
_LONGEST_HEADER = 40
_LONGEST_CELL = 160
_MOST_LINES_OF_PROSE = 2


def to_table(block: Block, title: str = "") -> Table:
    """The block's table, with every row as wide as the widest, its title taken out and one row of headers."""
    width = max(map(len, block.rows))
    grid = [(*(" ".join(cell.split()) for cell in row), *[""] * (width - len(row))) for row in block.rows]
    if not block.kind:
        title, grid = with_title_out(title, grid)
        grid = with_headers_folded(grid)
    first, *rest = grid
    rows = tuple(row for row in rest if any(row))
    if not any(first):
        return Table((), rows, title)
    headless = not block.kind and (not rows or _are_alike(first[0], rows[0][0]))
    return Table((), (first, *rows), title) if headless else Table(first, rows, title)


def _are_alike(corner: str, below: str) -> bool:
    """Whether the first row starts like the second: with a figure, or a label such as "Paved:"."""
    both_keys = KEY_CELL.fullmatch(corner) and KEY_CELL.fullmatch(below)
    return bool(both_keys) or (corner.endswith(":") and below.endswith(":"))


def recover_tables(blocks: Sequence[Block]) -> list[Block]:
    """The blocks, with each run of loose cells or of a table's pieces made into one table.

    A sentence that was taken for a table becomes a paragraph again.
    """
    blocks = [_as_prose(block) if _is_spaced_prose(block) else block for block in blocks]
    keys = [_is_cell(block) and bool(KEY_CELL.fullmatch(block.text)) for block in blocks]
    found: list[Block] = []
    at = 0
    while at < len(blocks):
        if grouped := _grouped(blocks, at):
            rows, end = grouped
        elif any(keys[at + 2 : at + 2 * _WIDEST]) and (grid := _best_grid(blocks, keys, at)):
            found += blocks[at : grid.start]
            at, end = grid.start, grid.end
            cells = [block.text for block in blocks[at:end]]
            rows = [tuple(cells[start : start + grid.width]) for start in range(0, len(cells), grid.width)]
        else:
            found.append(blocks[at])
            at += 1
            continue
        text = "\n".join(" | ".join(row) for row in rows)
        found.append(replace(blocks[at], text=text, form="table", rows=tuple(rows), bold=0))
        at = end
    return found


def _is_spaced_prose(block: Block) -> bool:
    """Whether justified lines were cut at wide spaces, as commas after all the first row's cells show.

    As in "At locks 11, 12, | 13,".
    """
    if block.kind or block.page is None or not 0 < len(block.rows) <= _MOST_LINES_OF_PROSE:
        return False
    return len(block.rows[0]) > 1 and all(cell.endswith(",") for cell in block.rows[0])


def _as_prose(block: Block) -> Block:
    text = " ".join(cell for row in block.rows for cell in row if cell)
    return replace(block, text=text, form="paragraph", rows=())


def _grouped(blocks: Sequence[Block], at: int) -> tuple[list[tuple[str, ...]], int] | None:
    """A lone header row, then rows in groups under a label each. The label becomes their first cell."""
    if len(blocks[at].rows) != 1 or blocks[at].kind:
        return None
    headers = blocks[at].rows[0]
    rows = [("", *headers)]
    end = at + 1
    while end + 1 < len(blocks):
        label, group = blocks[end], blocks[end + 1].rows
        if label.rows or not is_title(label.text) or not group or len(group[0]) != len(headers):
            break
        rows += [(label.text, *row) for row in group]
        end += 2
    return (rows, end) if len(rows) > 1 else None


class _Grid(Struct, frozen=True):
    start: int
    end: int
    width: int
    score: float


def _is_cell(block: Block) -> bool:
    plain = block.form == "paragraph" and block.place == "body" and not (block.kind or block.role)
    return plain and len(block.text) <= _LONGEST_CELL


def _is_header(block: Block) -> bool:
    text = block.text
    return _is_cell(block) and len(text) <= _LONGEST_HEADER and not ends_sentence(text) and not is_item(text)


def _best_grid(blocks: Sequence[Block], keys: list[bool], at: int) -> _Grid | None:
    """A title above the headers fits too, with every column shifted, so the next starts are tried as well."""
    if not _grids(blocks, keys, at):
        return None
    starts = range(at, min(at + _WIDEST, len(blocks)))
    return max(
        (grid for start in starts for grid in _grids(blocks, keys, start)), key=lambda grid: grid.score
    )


def _grids(blocks: Sequence[Block], keys: list[bool], start: int) -> list[_Grid]:
    """Each way to read headers and rows from here, with a column of figures to keep the rows in step."""
    grids: list[_Grid] = []
    for width in range(1, _WIDEST + 1):
        body = start + width
        if keys[start] or body + width * _FEWEST_ROWS > len(blocks) or not _is_header(blocks[body - 1]):
            break
        column = next((c for c in range(width) if keys[body + c] and not keys[start + c]), None)
        if width == 1 or column is None:
            continue
        end = body
        while (
            end + width <= len(blocks)
            and keys[end + column]
            and all(map(_is_cell, blocks[end : end + width]))
        ):
            end += width
        if end - body >= width * _FEWEST_ROWS and (score := _score(blocks[start:end], width, column)):
            grids.append(_Grid(start, end, width, score))
    return grids


def _score(blocks: Sequence[Block], width: int, key: int) -> float:
    """About the number of cells that look like the rest of their column; 0 if this is no table."""
    headers = [block.text for block in blocks[:width]]
    columns = [[block.text for block in blocks[width + c :: width]] for c in range(width)]
    shapes = [[_shape(cell) for cell in column] for column in columns]
    alike = sum(max(map(column.count, set(column))) for column in shapes)
    firsts = [int(found[0]) for cell in columns[0] if (found := re.match(r"\d+", cell))]
    counts_up = key == 0 and len(firsts) > 2 and firsts == sorted(set(firsts))
    if counts_up and len(firsts) < 5 and alike < 0.8 * (len(blocks) - width):
        return 0
    all_figures = all(column[0] == "key" for column in shapes)
    if not counts_up and (all_figures or alike < 0.9 * (len(blocks) - width)):
        return 0
    if counts_up:
        return len(blocks) - width / 2
    figures = sum(any(map(str.isdigit, header)) for header in headers)
    return max(alike - 2 * figures, 0)


def _shape(cell: str) -> str:
    if KEY_CELL.fullmatch(cell):
        return "key"
    return "mixed" if any(map(str.isdigit, cell)) else "words"
