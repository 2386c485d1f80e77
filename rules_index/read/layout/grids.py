"""Ruled tables and framed boxes, found from a page's straight lines."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import pairwise

from rules_index.read.layout.lines import lines_of, rows_of
from rules_index.read.layout.measures import SHORTER_THAN_A_WORD
from rules_index.read.layout.page import Line, Rect, Span, around
from rules_index.read.layout.tables import table_line, with_one_header
from rules_index.read.unwrap import Joiner

_TOUCH = 2.5
_MOST_RULES = 400
_LONGEST_CELL = 700
"""In characters. More than this is a column of text inside a frame."""

_MIDDLE_OF_A_LETTER = 0.3
"""In ems above the baseline: the height that tells which row a word is in, if it sits on a rule."""


class Frame:
    """Rules that touch one another."""

    def __init__(self, levels: list[Rect], uprights: list[Rect]) -> None:
        self.box = around(levels + uprights)
        self._uprights = uprights
        self.xs = _distinct([self.box.left, self.box.right, *(rule.left for rule in uprights)])
        self.ys = _distinct([self.box.top, self.box.bottom, *(rule.top for rule in levels)])

    def holds(self, span: Span) -> bool:
        box = self.box
        return box.left < (span.left + span.right) / 2 < box.right and box.top < span.base < box.bottom + 1

    def table(self, spans: Sequence[Span], joiner: Joiner) -> list[Line]:
        """The table as one line, between its title and notes if it has any; nothing if this is no table."""
        if len(self.xs) < 3 or len(self.ys) < 3:
            return []
        bands: list[list[Span]] = [[] for _ in self.ys[1:]]
        for span in spans:
            bands[
                bisect(self.ys, span.base - _MIDDLE_OF_A_LETTER * span.size, 1, len(self.ys) - 1) - 1
            ].append(span)
        rows = [
            self._cells(band, (top + bottom) / 2)
            for band, (top, bottom) in zip(bands, pairwise(self.ys), strict=True)
            if band
        ]
        full = [at for at, row in enumerate(rows) if sum(map(bool, row)) > 1]
        if len(full) < 2:
            return []
        start = next(at for at, row in enumerate(rows) if at == full[0] or self._is_divided(row))
        end = next(
            at for at in range(len(rows), 0, -1) if at == full[-1] + 1 or self._is_divided(rows[at - 1])
        )
        texts = [
            [joiner.join([line.text for line in cell]) if cell else "" for cell in part]
            for row in rows[start:end]
            for part in _unruled_rows(row)
        ]
        if max(len(cell) for row in texts for cell in row) > _LONGEST_CELL:
            return []
        used = [column for column in zip(*texts, strict=True) if any(column)]
        grid = with_one_header(list(zip(*used, strict=True)))
        inside = [line for row in rows[start:end] for cell in row for line in cell]
        table = table_line(grid, inside)
        table.left, table.right = self.box.left, self.box.right
        return [table, *(line for row in rows[:start] + rows[end:] for cell in row for line in cell)]

    def _walls(self, y: float) -> list[float]:
        return sorted(
            rule.left
            for rule in self._uprights
            if rule.top < y < rule.bottom and self.xs[0] + _TOUCH < rule.left < self.xs[-1] - _TOUCH
        )

    def _is_divided(self, row: list[list[Line]]) -> bool:
        return any(self._walls(cell[0].base - _MIDDLE_OF_A_LETTER * cell[0].size) for cell in row if cell)

    def _cells(self, spans: list[Span], y: float) -> list[list[Line]]:
        """The lines of each cell in a row. A cell that spans columns counts as the first of them."""
        walls = self._walls(y)
        cells: list[list[Span]] = [[] for _ in self.xs[1:]]
        for span in spans:
            at = bisect(walls, (span.left + span.right) / 2)
            cells[bisect(self.xs, walls[at - 1] + _TOUCH, 1, len(cells)) - 1 if at else 0].append(span)
        return [rows_of(lines_of(cell)) for cell in cells]


def _unruled_rows(row: list[list[Line]]) -> Iterator[list[list[Line]]]:
    """Some tables rule off only their header: a band whose cells are all lists of figures is several rows."""
    counts = {len(cell) for cell in row if cell}
    figures = any(
        len(cell) > 2 and all(len(line.text) < SHORTER_THAN_A_WORD for line in cell) for cell in row
    )
    if figures and len(counts) == 1:
        for at in range(counts.pop()):
            yield [cell[at : at + 1] for cell in row]
    else:
        yield row


def frames_of(rules: Sequence[Rect]) -> list[Frame]:
    """Each set of rules that touch, the smallest first."""
    levels = level_rules(rules)
    flipped = _merged([_flipped(rule) for rule in rules if rule.width <= rule.height])
    if len(levels) + len(flipped) > _MOST_RULES:
        return []
    groups: list[tuple[list[Rect], list[Rect]]] = [([level], []) for level in levels]
    for upright in map(_flipped, flipped):
        joined: tuple[list[Rect], list[Rect]] = ([], [upright])
        apart = [joined]
        for group in groups:
            if any(min(upright.across(level), upright.down(level)) > -_TOUCH for level in group[0]):
                joined[0].extend(group[0])
                joined[1].extend(group[1])
            else:
                apart.append(group)
        groups = apart
    frames = [Frame(*group) for group in groups if len(group[0]) > 1 and group[1]]
    return sorted(frames, key=lambda frame: frame.box.width * frame.box.height)


def level_rules(rules: Sequence[Rect]) -> list[Rect]:
    return _merged([rule for rule in rules if rule.width > rule.height])


def _flipped(rule: Rect) -> Rect:
    return Rect(rule.top, rule.left, rule.bottom, rule.right)


def _merged(levels: list[Rect]) -> list[Rect]:
    """Level rules, with those that were drawn a cell at a time made whole."""
    merged: list[Rect] = []
    for rule in sorted(levels, key=lambda rule: (round(rule.top), rule.left)):
        if merged and round(merged[-1].top) == round(rule.top) and rule.left < merged[-1].right + _TOUCH:
            merged[-1] = around([merged[-1], rule])
        else:
            merged.append(rule)
    return merged


def _distinct(places: list[float]) -> list[float]:
    places = sorted(places)
    return [places[0], *(after for before, after in pairwise(places) if after - before > _TOUCH)]
