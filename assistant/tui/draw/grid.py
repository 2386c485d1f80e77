"""Tables drawn as tables, at any width."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from textual.content import Content

from assistant.tui.draw.blocks import Barred, Block, Text, lay_out, spaced
from assistant.tui.draw.ink import LINE, MARKED, STRONG, ink
from rules_index.model.text import Table

_NARROWEST_CELL = 3


@dataclass(frozen=True)
class Grid:
    """A table. Where its columns cannot fit, each row becomes a list of header and cell."""

    table: Table
    marked_rows: Sequence[int] = ()
    marked_column: int | None = None

    def lines(self, width: int) -> list[Content]:
        rows = [[ink(cell) for cell in row] for row in self.table.rows]
        headers = [ink(cell, STRONG) for cell in self.table.headers]
        for index in self.marked_rows:
            rows[index] = [
                cell.stylize(MARKED) if self.marked_column in (None, column) else cell
                for column, cell in enumerate(rows[index])
            ]
        title = Text(ink(self.table.title, STRONG)).lines(width) if self.table.title else []
        # Cells give up their padding before the table gives up its columns.
        for pad in (1, 0):
            if widths := _column_widths([headers, *rows], width, pad):
                return title + self._ruled(headers, rows, widths, pad)
        return title + self._listed(headers, rows, width)

    def _ruled(
        self, headers: list[Content], rows: list[list[Content]], widths: list[int], pad: int
    ) -> list[Content]:
        def rule(left: str, middle: str, right: str) -> Content:
            return ink(left + middle.join("─" * (each + 2 * pad) for each in widths) + right, LINE)

        lines = [rule("╭", "┬", "╮")]
        if headers:
            lines += [*_row_lines(headers, widths, pad, marked=False), rule("├", "┼", "┤")]
        for index, row in enumerate(rows):
            lines += _row_lines(row, widths, pad, marked=index in self.marked_rows)
        return [*lines, rule("╰", "┴", "╯")]

    def _listed(self, headers: list[Content], rows: list[list[Content]], width: int) -> list[Content]:
        def entry(index: int, row: list[Content]) -> list[Block]:
            pairs = zip_longest(headers, row, fillvalue=Content())
            cells = [Text(header + ": " + cell if header else cell) for header, cell in pairs if cell]
            return [Barred(cells, bar="▶" if index in self.marked_rows else "│")]

        return lay_out(spaced(entry(index, row) for index, row in enumerate(rows)), width)


def _column_widths(rows: list[list[Content]], width: int, pad: int) -> list[int]:
    """Narrow the widest columns until the table fits. Empty if that would break short words."""
    columns = list(zip_longest(*rows, fillvalue=Content()))
    room = width - 1 - len(columns) * (1 + 2 * pad)
    widths = [max(1, min(room, max(cell.cell_length for cell in column))) for column in columns]
    least = [
        min(12, max((len(word) for cell in column for word in cell.plain.split()), default=1))
        for column in columns
    ]
    if sum(least) > room or room < _NARROWEST_CELL:
        return []
    while sum(widths) > room:
        widths[max(range(len(widths)), key=lambda n: (widths[n] > least[n], widths[n]))] -= 1
    return widths


def _row_lines(row: list[Content], widths: list[int], pad: int, *, marked: bool) -> list[Content]:
    cells = [cell.wrap(each) for cell, each in zip(row + [Content()] * len(widths), widths, strict=False)]
    edge = ink("│", LINE)
    lines: list[Content] = []
    for parts in zip_longest(*cells, fillvalue=Content()):
        padded = (
            part.truncate(each, pad=True).pad(pad, pad) for part, each in zip(parts, widths, strict=True)
        )
        start = ink("▶", "$primary") if marked and not lines else edge
        lines.append(start + edge.join(padded) + edge)
    return lines
