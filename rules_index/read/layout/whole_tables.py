"""Tables that are taken off a page before it is cut into columns, which could cut them in two.

There are three kinds: a table set between level rules, a block of figures with no rules at all, and a list
of die results with every other row tinted, whose tints would otherwise be taken for sidebars.
"""

import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from statistics import median

from rules_index.read.layout.grids import level_rules
from rules_index.read.layout.lines import line_of, rows_of
from rules_index.read.layout.measures import SAME_ROW
from rules_index.read.layout.page import Line, Page, Rect, Span, around
from rules_index.read.layout.tables import TABLE_TITLE, spans_the_row, table_line, table_under
from rules_index.read.unwrap import Joiner, closed

_CODE = re.compile(r"(?=\S*\d)\S{1,7}|[A-Za-z]{1,3}\*?|none|never|auto|[-–—•*]")
"""What a cell of a die table holds: "D1/A1", "40%", "Eng", "–"."""
_DIE_RESULT = re.compile(r"\d{1,3}(?: ?[-–,] ?\d{1,3}){0,5}(?:\+| or \w+)?")
"""As in "6, 7, 8" and "11+"."""
_SAME_END = 3
"""In points: how far the ends of two rules of one table may differ."""
_MOST_RULES = 120
_HEADER_ROWS = 4
_LONGEST_USUAL_CELL = 40
"""In characters. Two columns of prose between a page's rules have longer lines than this."""
_FEWEST = 4
"""The rows, and the figures in each, that make a block of figures."""
_WIDEST_GAP = 9
_ROW_SPACING = 3.2
_WORD_SPACE = 0.42
"""These three are in ems."""

Taken = tuple[Line, list[Line]]
"""A table as one line, and the lines that it takes the place of."""

_ON_THE_RULE = 1.2
"""In ems: the most from a header's baseline down to the table's first rule."""
_MOSTLY_LABELLED = 0.8
"""The share of a block's rows that need a label, such as "Mud", for the labels to be a column."""
_OVERLAP = 0.7
"""Of the wider one's width: how much two rows of one block overlap."""
_WHITE_UNDER_A_HEADER = 1.3
"""In ems: the most between a header and the row below it."""


def whole_tables(lines: Sequence[Line], page: Page, joiner: Joiner) -> list[Taken]:
    tables: list[Taken] = []

    def left() -> list[Line]:
        taken = {id(line) for _, inside in tables for line in inside}
        return [line for line in lines if id(line) not in taken]

    tables += _between_rules(lines, page.rules, joiner)
    tables += _blocks_of_figures(left())
    tables += _striped_lists(left(), page.shades, joiner) if page.shades else ()
    return tables


def _striped_lists(lines: Sequence[Line], shades: Sequence[Rect], joiner: Joiner) -> Iterator[Taken]:
    taken: set[int] = set()
    rows = _by_baseline(lines)
    for at, row in enumerate(rows):
        for key, text in pairwise(row):
            tint = next((shade for shade in shades if shade.holds(key) and shade.holds(text)), None)
            if not tint or id(key) in taken or not _DIE_RESULT.fullmatch(key.text):
                continue
            # The list may open with a row that has no tint.
            start = at - 1 if at and _entries(rows[at - 1 : at], tint, text.left) else at
            entries = _entries(rows[start:], tint, text.left)
            if len(entries) > 2 and not all(map(tint.holds, (entry[0] for entry in entries))):
                above = [line for line in rows[start - 1] if tint.across(line) > 0] if start else []
                if len(above) == 2 and abs(above[1].left - text.left) < text.size:
                    entries.insert(0, above)
                inside = [line for entry in entries for line in entry]
                taken.update(map(id, inside))
                grid = tuple(
                    (each[0].text, joiner.join([line.text for line in each[1:]])) for each in entries
                )
                yield table_line(grid, inside), inside


def _entries(rows: Sequence[list[Line]], tint: Rect, tab: float) -> list[list[Line]]:
    """Each die result with the lines of its text, for as long as the rows keep to one tab stop."""
    entries: list[list[Line]] = []
    for row in filter(None, ([line for line in row if tint.across(line) > 0] for row in rows)):
        stop = next((at for at, line in enumerate(row[:2]) if abs(line.left - tab) < line.size), None)
        if entries and row[0].base - entries[-1][-1].base > _ROW_SPACING * row[0].size:
            break
        if stop == 1 and _DIE_RESULT.fullmatch(row[0].text):
            entries.append(row)
        elif stop == 0 and entries:
            entries[-1] += row
        else:
            break
    return entries


def _between_rules(lines: Sequence[Line], rules: Sequence[Rect], joiner: Joiner) -> Iterator[Taken]:
    """Each run of three or more rules of one length, whose first band is a header."""
    levels = sorted(level_rules(rules), key=lambda rule: rule.top)
    while 2 < len(levels) <= _MOST_RULES:
        first, *others = levels
        stack = [first, *(rule for rule in others if _same_ends(rule, first))]
        bands: list[list[Line]] = []
        if over := _header_on(first, lines):
            stack.insert(0, Rect(first.left, over[0].top, first.right, over[0].top))
        for upper, lower in pairwise(stack):
            box = Rect(first.left, upper.top, first.right, lower.bottom)
            band = [line for line in lines if box.across(line) > 0 and upper.top < line.base <= lower.top + 1]
            rows = rows_of(band)
            if not all(box.holds(line, line.size) for line in band) or not _is_band(rows, header=not bands):
                break
            bands.append(band)
        used = [first]
        if len(bands) > 1:
            head = [row for row in rows_of(bands[0]) if row.cells or not TABLE_TITLE.search(row.text)]
            body = rows_of([line for band in bands[1:] for line in band])
            if grid := table_under(head, body, joiner):
                inside = [line for band in bands for line in band if line.base > head[0].top]
                yield table_line(grid, inside), inside
                used = stack[: len(bands) + 1]
        levels = [rule for rule in levels if not any(rule is each for each in used)]


def _header_on(rule: Rect, lines: Sequence[Line]) -> list[Line]:
    """The headers that stand on a table's first rule, where it has no rule above them."""
    near = [
        line
        for line in lines
        if rule.across(line) > 0 and 0 < rule.top - line.base < _ON_THE_RULE * line.size
    ]
    return near if len(near) > 1 and not closed(near[-1].text) else []


def _same_ends(one: Rect, other: Rect) -> bool:
    return abs(one.left - other.left) < _SAME_END and abs(one.right - other.right) < _SAME_END


def _is_band(rows: Sequence[Line], header: bool) -> bool:
    cells = [len(cell.text) for row in rows for cell in row.cells]
    if not cells or median(cells) > _LONGEST_USUAL_CELL:
        return False
    return len(rows) <= _HEADER_ROWS and bool(rows[-1].cells) if header else bool(rows[0].cells)


def _blocks_of_figures(lines: Sequence[Line]) -> Iterator[Taken]:
    """Rows of short codes, one under another, with the labels beside them and the header above."""
    pieces = [(piece, line) for line in lines for piece in _pieces(line)]
    lines = [piece for piece, _ in pieces]
    rows = _by_baseline(lines)
    stacks: list[list[list[Line]]] = []
    for strip in (strip for row in rows for strip in _strips(row)):
        if stack := next((stack for stack in stacks if _is_under(strip, stack[-1])), None):
            stack.append(strip)
        else:
            stacks.append([strip])
    taken: set[int] = set()
    for stack in (stack for stack in stacks if len(stack) >= _FEWEST):
        labels = [_label_of(strip, rows) for strip in stack]
        labelled = sum(map(bool, labels)) >= _MOSTLY_LABELLED * len(stack)
        figures = [line for strip in stack for line in strip]
        beside = [line for label in labels for line in label] if labelled else []
        box = around([*figures, *beside])
        columns = [*([around(beside)] if beside else []), *_columns(figures)]
        head = _header_over(box, columns[0], rows)
        reach = Rect(box.left, box.top - figures[0].size / 2, box.right, box.bottom)
        body = [line for line in lines if reach.across(line) > 0 and reach.top < line.base <= box.bottom]
        inside = [*(line for row in head for line in row), *body]
        if all(box.across(line) > line.width - 4 * line.size and id(line) not in taken for line in inside):
            taken.update(map(id, inside))
            grid = tuple(_cells(row, columns) for row in (*head, *_by_baseline(body)))
            own = set(map(id, inside))
            yield table_line(grid, inside), [line for piece, line in pieces if id(piece) in own]


def _pieces(line: Line) -> list[Line]:
    """A row of evenly spaced codes looks like one justified line, and is parted again here."""
    cuts = [at for at, (a, b) in enumerate(pairwise(line.spans), 1) if b.left - a.right > a.size]
    if not cuts or not _CODE.fullmatch(line.spans[-1].text):
        return [line]
    return [
        line_of(line.spans[start:end], line.order) for start, end in pairwise([0, *cuts, len(line.spans)])
    ]


def _by_baseline(lines: Sequence[Line]) -> list[list[Line]]:
    rows: list[list[Line]] = []
    for line in sorted((line for line in lines if not line.grid), key=lambda line: line.base):
        if rows and line.base - rows[-1][0].base < SAME_ROW * line.size:
            rows[-1].append(line)
        else:
            rows.append([line])
    return [sorted(row, key=lambda line: line.left) for row in rows]


def _strips(row: Sequence[Line]) -> Iterator[list[Line]]:
    """The runs of codes side by side in a row."""
    for coded, group in groupby(row, lambda line: all(map(_CODE.fullmatch, line.text.split()))):
        runs: list[list[Line]] = []
        for line in group if coded else ():
            if runs and line.left - runs[-1][-1].right < _WIDEST_GAP * line.size:
                runs[-1].append(line)
            else:
                runs.append([line])
        for run in runs:
            words = [word for line in run for word in line.text.split()]
            if len(run) > 2 and len(words) >= _FEWEST and any(map(str.isdigit, "".join(words))):
                yield run


def _is_under(strip: Sequence[Line], above: Sequence[Line]) -> bool:
    lower, upper, em = around(strip), around(above), strip[0].size
    near = strip[0].base - above[0].base < _ROW_SPACING * em
    return near and lower.across(upper) > _OVERLAP * max(lower.width, upper.width)


def _label_of(strip: Sequence[Line], rows: Sequence[list[Line]]) -> list[Line]:
    """The few words that stand just before a strip."""
    row = next(row for row in rows if any(line is strip[0] for line in row))
    return [
        line
        for line in [line for line in row if line.right <= strip[0].left][-1:]
        if strip[0].left - line.right < _WIDEST_GAP * line.size and len(line.text.split()) < _FEWEST
    ]


def _columns(figures: Sequence[Line]) -> list[Rect]:
    columns: list[Rect] = []
    for span in sorted((span for line in figures for span in line.spans), key=lambda span: span.left):
        if columns and span.left - columns[-1].right < _WORD_SPACE * span.size:
            columns[-1].right = max(columns[-1].right, span.right)
        else:
            columns.append(Rect(span.left, 0, span.right, 0))
    return columns


def _header_over(box: Rect, first: Rect, rows: Sequence[list[Line]]) -> list[list[Line]]:
    """The rows just above a block that head its columns, and are neither its title nor prose."""
    head: list[list[Line]] = []
    top = box.top
    for row in reversed(rows):
        over = [line for line in row if box.across(line) > 0 and line.base <= box.top - line.size / 2]
        if not over:
            continue
        text = " ".join(line.text for line in over)
        inside = all(box.across(line) > line.width - 4 * line.size for line in over)
        heads = len(over) > 1 or (over[0].left > first.right and not TABLE_TITLE.search(text))
        if len(head) == _HEADER_ROWS - 1 or top - over[0].bottom > _WHITE_UNDER_A_HEADER * over[0].size:
            break
        if not inside or not heads or closed(text):
            break
        head.insert(0, over)
        top = around(over).top
    return head


def _cells(row: Sequence[Line], columns: Sequence[Rect]) -> tuple[str, ...]:
    """Each word goes to the column that it stands in. A phrase across several is kept whole."""
    if spans_the_row(row, [(column.left, column.right) for column in columns]):
        return (row[0].text, *[row[1].text] * (len(columns) - 1))
    walls = [(before.right + after.left) / 2 for before, after in pairwise(columns)]
    cells: list[list[Span]] = [[] for _ in columns]
    for line in row:
        close = all(b.left - a.right < _WORD_SPACE * a.size for a, b in pairwise(line.spans))
        phrase = close and not all(map(_CODE.fullmatch, line.text.split()))
        for span in line.spans:
            middle = (line.left + line.right) / 2 if phrase else (span.left + span.right) / 2
            cells[bisect(walls, middle)].append(span)
    return tuple(line_of(cell, 0).text if cell else "" for cell in cells)
