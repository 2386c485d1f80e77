"""One flow of paragraphs and tables in an RTF file: the body, a footnote or a text box."""

from bisect import bisect_left
from collections.abc import Iterator

from msgspec import Struct, field

from rules_index.model.blocks import Block, Place
from rules_index.read.draft import Draft
from rules_index.read.markup import Cell, footnote, listed, table_blocks

_NEAR = 60
"""In twips: edges of cells that are as close as this belong to one column."""


class Format(Struct):
    """The properties of a paragraph."""

    in_table: bool = False
    rank: int = 0
    """As a heading, from 1."""
    style: int = 0
    depth: int = 0
    listing: int = 0
    """The number of the list that it is in, if any."""


class _CellShape(Struct):
    right: int = 0
    joins_left: bool = False
    joins_above: bool = False


class _Row(Struct):
    left: int = 0
    header: bool = False
    shapes: list[_CellShape] = field(default_factory=lambda: [_CellShape()])
    """The last is still being described."""
    cells: list[list[Block]] = field(default_factory=list)


class Story:
    def __init__(self, place: Place, sign: str = "") -> None:
        self.place = place
        self.sign = sign
        """A footnote's raised number."""
        self.draft = Draft()
        self.label: str | None = None
        """The paragraph's automatic number, or its bullet."""
        self.has_deletions = False
        """Whether the paragraph has tracked deletions in it."""
        self.asides: list[Block] = []
        self.unread: list[Block] = []
        self._blocks: list[Block] = []
        self._cell: list[Block] = []
        self._row = _Row()
        self._rows: list[_Row] = []

    def end_paragraph(self, form: Format, place: Place | None = None) -> None:
        label = self.label and self.label.strip()
        label = "" if label and (label == "o" or not any(map(str.isalnum, label))) else label
        like = listed(label, form.depth + 1, form.rank, Block("", place=place or self.place))
        blocks = self.draft.blocks(like, label or "", in_cell=form.in_table)
        self.unread += self.draft.unread()
        if form.in_table:
            self._cell += blocks
        else:
            self._end_table()
            self._blocks += blocks + self.asides
            self.asides = []
        self.draft, self.label, self.has_deletions = Draft(), None, False

    def shape(self, word: str, number: int) -> None:
        """Take a control word that describes the row."""
        row = self._row
        match word:
            case "trowd":
                self._row = _Row(cells=row.cells)
            case "trleft":
                row.left = number
            case "trhdr":
                row.header = True
            case "clmrg":
                row.shapes[-1].joins_left = True
            case "clvmrg":
                row.shapes[-1].joins_above = True
            case "cellx":
                row.shapes[-1].right = number
                row.shapes.append(_CellShape())

    def end_cell(self) -> None:
        self.end_paragraph(Format(in_table=True))
        self._row.cells.append(self._cell)
        self._cell = []

    def end_row(self) -> None:
        """A row that is not described has the shape of the one before it."""
        row = self._row
        self._rows.append(row)
        self._row = _Row(row.left, False, row.shapes)

    def finished(self) -> list[Block]:
        self.end_paragraph(Format())
        return footnote(self.sign, self._blocks) if self.sign else self._blocks

    def _end_table(self) -> None:
        if self._cell or self._row.cells:
            self._row.cells.append(self._cell)
            self._cell = []
            self.end_row()
        for rows in _tables(self._rows):
            self._blocks += table_blocks(_with_spans(rows), Block("", place=self.place))
        self._rows = []


def _tables(rows: list[_Row]) -> Iterator[list[_Row]]:
    """RTF has rows and no tables. A new one begins at a title between rows of different shapes."""
    start = 0
    for at in range(1, len(rows) - 1):
        before, title, after = rows[at - 1 : at + 2]
        edges = ([shape.right for shape in row.shapes] for row in (before, after))
        if len(title.cells) == 1 < len(before.cells) and next(edges) != next(edges):
            yield rows[start:at]
            start = at
    if rows:
        yield rows[start:]


def _with_spans(rows: list[_Row]) -> list[list[Cell]]:
    """RTF gives only each cell's right edge, so a cell covers the columns whose edges it passes."""
    edges: list[int] = []
    for edge in sorted({each.right for row in rows for each in row.shapes[:-1][: len(row.cells)]}):
        edges += [edge] * (not edges or edge - edges[-1] > _NEAR)
    # Rows of as many cells line up by count, however their edges were dragged.
    even = len({len(row.cells) for row in rows}) == 1
    found: list[list[Cell]] = []
    above: dict[int, Cell] = {}
    for row in rows:
        column = 0 if even else bisect_left(edges, row.left + _NEAR)
        found.append([Cell([], column, header=row.header)] if column else [])
        for at, blocks in enumerate(row.cells):
            shape = row.shapes[min(at, len(row.shapes) - 1)]
            across = 1 if even else max(1, bisect_left(edges, shape.right - _NEAR) + 1 - column)
            if shape.joins_above and column in above and not blocks:
                above[column].down += 1
            elif shape.joins_left and found[-1] and not blocks:
                found[-1][-1].across += across
            else:
                above[column] = Cell(blocks, across, header=row.header)
                found[-1].append(above[column])
            column += across
    return found
