"""Tables drawn as tables, at any width."""

from itertools import zip_longest

from textual.content import Content

from assistant.tui.styles import LINE, content
from assistant.views.blocks import Block, Grid, Panel, Prose, spaced
from assistant.views.text import Text

_NARROWEST_CELL = 3


def ruled_lines(grid: Grid, width: int) -> list[Content]:
    """The table in ruled columns; nothing if they cannot fit."""
    headers, rows = (
        [content(cell.styled("strong")) for cell in grid.headers],
        [list(map(content, row)) for row in _marked(grid)],
    )
    # Cells give up their padding before the table gives up its columns.
    fitting = ((pad, widths) for pad in (1, 0) if (widths := _column_widths([headers, *rows], width, pad)))
    pad, widths = next(fitting, (0, []))
    if not widths:
        return []

    def rule(left: str, middle: str, right: str) -> Content:
        return Content.styled(left + middle.join("─" * (each + 2 * pad) for each in widths) + right, LINE)

    lines = [rule("╭", "┬", "╮")]
    if headers:
        lines += [*_row_lines(headers, widths, pad, marked=False), rule("├", "┼", "┤")]
    for index, row in enumerate(rows):
        lines += _row_lines(row, widths, pad, marked=index in grid.marked_rows)
    return [*lines, rule("╰", "┴", "╯")]


def as_list(grid: Grid) -> list[Block]:
    """Each row as a list of header and cell, for where the columns cannot fit."""

    def entry(index: int, row: list[Text]) -> list[Block]:
        pairs = zip_longest(grid.headers, row, fillvalue=Text())
        cells = [
            Prose(header.styled("strong") + ": " + cell if header else cell) for header, cell in pairs if cell
        ]
        return [Panel(cells, "accent", "firm") if index in grid.marked_rows else Panel(cells)]

    return spaced(entry(index, row) for index, row in enumerate(_marked(grid)))


def _marked(grid: Grid) -> list[list[Text]]:
    return [
        [
            cell.styled("deciding") if grid.is_marked(index, column) else cell
            for column, cell in enumerate(row)
        ]
        for index, row in enumerate(grid.rows)
    ]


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
    edge = Content.styled("│", LINE)
    lines: list[Content] = []
    for parts in zip_longest(*cells, fillvalue=Content()):
        padded = (
            part.truncate(each, pad=True).pad(pad, pad) for part, each in zip(parts, widths, strict=True)
        )
        start = Content.styled("▶", "$primary") if marked and not lines else edge
        lines.append(start + edge.join(padded) + edge)
    return lines
