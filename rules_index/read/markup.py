"""What HTML and the word processors' formats have in common: styled runs of text, and merged cells."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from rules_index.model.blocks import Block
from rules_index.read.decode import clean_text
from rules_index.read.layout.lines import BULLET, MARKER, runs_on
from rules_index.read.layout.tables import as_text, with_one_header
from rules_index.read.symbols import with_fractions

_CASE_LABEL = re.compile(r"\d\.\d")
"""An automatic number such as "3.2" opens a case, not an item."""
_WIDEST_TABLE = 60
_LONGEST_CELL = 1000
_LONGEST_QUOTE = 40


class Run(Struct, frozen=True, gc=False):
    text: str
    """A line feed in it is a break that the author made."""
    bold: bool = False
    italic: bool = False
    size: float = 1.0


class Cell(Struct):
    blocks: list[Block]
    across: int = 1
    down: int = 1
    header: bool = False


def blocks_of(runs: Sequence[Run], like: Block, marker: str = "") -> list[Block]:
    """A paragraph's runs as blocks of the form of `like`. A break makes a new one, unless in mid-sentence."""
    lines: list[list[Run]] = [[]]
    for run in _joined(runs):
        first, *rest = clean_text(run.text).split("\n")
        lines[-1].append(replace(run, text=first))
        lines += ([replace(run, text=text)] for text in rest)
    groups: list[list[Run]] = []
    before = ""
    for line in lines:
        if text := "".join(run.text for run in line).strip():
            if groups and (like.form == "heading" or runs_on(before, text) or MARKER.fullmatch(before)):
                groups[-1] += [Run(" "), *line]
            else:
                groups.append(line)
        before = text
    if marker and groups:
        groups[0].insert(0, replace(next(run for run in groups[0] if run.text.strip()), text=f"{marker} "))
    return [_block(group, like) for group in groups]


def _joined(runs: Sequence[Run]) -> Iterator[Run]:
    """Runs of one style as one, since a soft hyphen is told from a minus by what stands next to it."""
    if not any("\xad" in run.text for run in runs):
        yield from runs
        return
    for _, alike in groupby(runs, lambda run: (run.bold, run.italic, run.size)):
        group = list(alike)
        yield replace(group[0], text="".join(run.text for run in group))


def _block(runs: Sequence[Run], like: Block) -> Block:
    inked = [run for run in runs if run.text.strip()]
    plain = next((at for at, run in enumerate(runs) if run.text.strip() and not run.bold), len(runs))
    text, title = (
        with_fractions(" ".join("".join(run.text for run in part).split())) for part in (runs, runs[:plain])
    )
    size = max(inked, key=lambda run: len(run.text)).size
    italic = sum(len(run.text) for run in inked if run.italic) > 0.8 * sum(len(run.text) for run in inked)
    bullet = BULLET.match(text) if like.form != "heading" else None
    if bullet and (rest := text[bullet.end() :]):
        like = replace(like, form="item", level=like.level or 1)
        text, title = rest, title[bullet.end() :]
    return replace(like, text=text, size=size, bold=len(title), italic=italic)


def with_relative_sizes(blocks: Sequence[Block]) -> tuple[Block, ...]:
    """The blocks, with their sizes as multiples of the commonest."""
    sizes: Counter[float] = Counter()
    for block in blocks:
        sizes[block.size] += 1 if block.rows else len(block.text)
    usual = max(sizes, key=sizes.__getitem__, default=1.0) or 1.0
    return tuple(replace(block, size=1.0 if block.rows else round(block.size / usual, 2)) for block in blocks)


def listed(label: str | None, depth: int, rank: int, like: Block) -> Block:
    """The form of a word processor's paragraph, from its label in a list and its rank as a heading."""
    if rank:
        return replace(like, form="heading", level=rank)
    return like if label is None or _CASE_LABEL.search(label) else replace(like, form="item", level=depth)


def footnote(sign: str, blocks: Sequence[Block]) -> list[Block]:
    """A footnote's blocks, to follow the paragraph that has its sign. They are part of the rules."""
    notes = [replace(each, role="note") if each.form == "paragraph" else each for each in blocks]
    if notes and not notes[0].rows:
        notes[0] = replace(notes[0], text=f"{sign} {notes[0].text}", bold=0)
    return notes


def left_out(texts: Sequence[str]) -> tuple[str, ...]:
    """The doubt that names text which is in the file, but struck out or hidden."""
    distinct = [text for text in dict.fromkeys(texts) if any(map(str.isalnum, text))]
    quoted = [f"“{text[:_LONGEST_QUOTE]}{'…' * (len(text) > _LONGEST_QUOTE)}”" for text in distinct[:3]]
    more = f" and {len(distinct) - len(quoted)} more" * (len(distinct) > len(quoted))
    return (f"Text that is struck out or hidden was left out: {', '.join(quoted)}{more}.",) if quoted else ()


def table_blocks(rows: Sequence[Sequence[Cell]], like: Block) -> list[Block]:
    """A table of data as one block. One that only arranges the page gives up its contents in order."""
    rows = [row for row in rows if row]
    filled = [[cell for cell in row if cell.blocks] for row in rows]
    if _arranges_the_page(filled):
        return [block for row in filled for block in _row_as_prose(row)]
    start = 0
    while len(rows[start]) == 1:
        start += 1
    end = len(rows)
    merged_down = any(cell.down > 1 for row in rows for cell in row)
    while len(rows[end - 1]) == 1 and (rows[end - 1][0].across > 1 or not merged_down):
        end -= 1
    grid = _grid(rows[start:end])
    page = next(cell.blocks[0].page for row in filled for cell in row)
    table = replace(like, text=as_text(grid), form="table", level=0, rows=grid, page=page)
    titles, notes = ([b for row in part for b in row[0].blocks] for part in (rows[:start], rows[end:]))
    return [*titles, table, *notes]


def _arranges_the_page(rows: Sequence[Sequence[Cell]]) -> bool:
    cells = [cell for row in rows for cell in row]
    if max(map(len, rows), default=0) < 2 or max(map(len, rows)) > _WIDEST_TABLE:
        return True
    if any(
        block.rows or (block.form == "heading" and cell.blocks[1:]) for cell in cells for block in cell.blocks
    ):
        return True
    # Old pages hang each case from its number in a table of two columns.
    hanging = sum(len(row) == 2 and _hangs(row) and len(_text(row[1])) > 30 for row in rows)
    if hanging > len(rows) / 2 and not cells[0].header:
        return True
    longest = max(len(_text(cell)) for cell in cells)
    return longest > (_LONGEST_CELL if len(rows) > 1 else _LONGEST_CELL / 5)


def _hangs(row: Sequence[Cell]) -> bool:
    return bool(MARKER.fullmatch(_text(row[0])))


def _row_as_prose(row: Sequence[Cell]) -> Iterator[Block]:
    blocks = [block for cell in row for block in cell.blocks]
    if row[1:] and _hangs(row) and not blocks[1].rows:
        marker, first, *blocks = blocks
        yield replace(
            first, text=f"{marker.text} {first.text}", bold=first.bold and first.bold + len(marker.text) + 1
        )
    yield from blocks


def _text(cell: Cell) -> str:
    return " ".join(block.text for block in cell.blocks)


def _grid(rows: Sequence[Sequence[Cell]]) -> tuple[tuple[str, ...], ...]:
    """Merged cells are repeated in every row and column that they cover, so that each row reads alone."""
    cells = [cell for row in rows for cell in row]
    if sum(cell.across * cell.down for cell in cells) > 8 * len(cells) + 200:
        # Spans that no real table has would multiply its text many times over.
        rows = [[replace(cell, across=1, down=1) for cell in row] for row in rows]
    grid: list[dict[int, Cell]] = [{} for _ in rows]
    for at, row in enumerate(rows):
        column = 0
        for cell in row:
            while column in grid[at]:
                column += 1
            across = max(1, min(cell.across, _WIDEST_TABLE - column)) if row[1:] or grid[at] else 1
            for covered in grid[at : at + max(1, min(cell.down, _WIDEST_TABLE))]:
                covered.update(dict.fromkeys(range(column, column + across), cell))
    used = sorted(
        {min(at for at in row if row[at] is cell) for row in grid for cell in row.values() if cell.blocks}
    )
    texts = [[_shown(row, column) for column in used] for row in grid]
    headers = 0
    while headers < len(rows) - 1 and all(cell.header or not cell.blocks for cell in rows[headers]):
        headers += 1
    if headers < 2 and rows[2:] and any(cell.across > 1 for cell in rows[0]) and rows[0][0].down == 2:
        headers = 2
    if headers > 1:
        texts[:headers] = [_one_header(texts[:headers])]
    return with_one_header([row for row in texts if any(row)])


def _shown(row: dict[int, Cell], column: int) -> str:
    """A result that covers several columns is given in each, but a remark only once."""
    cell = row.get(column)
    if cell is None or (row.get(column - 1) is cell and not cell.header and len(_text(cell)) > 24):
        return ""
    return _text(cell)


def _one_header(rows: Sequence[Sequence[str]]) -> list[str]:
    """Each column's headings run together. One that spans them all, such as "Odds", goes in the corner."""
    spanning = [row[1] for row in rows[:-1] if len(row) > 3 and len(set(row[1:])) == 1 and row[1]]
    header = [
        " ".join(text for text in dict.fromkeys(column) if text and text not in spanning)
        for column in zip(*rows, strict=True)
    ]
    return [" / ".join(filter(None, [header[0], *spanning])), *header[1:]]
