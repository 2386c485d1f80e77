"""Reading order: a page is cut at its gutters, again and again, until each part is one column."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec import Struct

from rules_index.read.layout.lines import MARKER, rows_of, runs_on
from rules_index.read.layout.page import Line, Rect, around, usual_size
from rules_index.read.unwrap import closed

_CASE = re.compile(r"\[?(\d{1,3})\.(\d[\d.]{0,12})\]? +[A-Z]")
_MOST_CUTS = 16
_MOST_EDGES = 48
_MOST_TRIES = 12
_NARROWEST_COLUMN = 8
"""In ems."""


class _Cut(Struct):
    """A gutter, with the lines on each side of it."""

    x: float
    left: list[Line]
    right: list[Line]


def columns_of(lines: Sequence[Line], barriers: Sequence[Rect], depth: int = 0) -> list[list[Line]]:
    """The lines as columns in reading order. `barriers` are the pictures and rules that may end a band."""
    if not lines:
        return []
    em = usual_size(lines)
    cuts = _cuts(lines, em)[:_MOST_TRIES] if depth < _MOST_CUTS else []
    cut = next((cut for cut in cuts if _parts_columns(cut, em)), None)
    if cut is None:
        return [list(lines)]
    inside = {id(line) for line in cut.left + cut.right}
    top = min(line.base for line in cut.left + cut.right)
    above = [line for line in lines if id(line) not in inside and line.base < top]
    below = [line for line in lines if id(line) not in inside and line.base >= top]
    parts = [above, *_bands(cut, barriers, em), below]
    return [column for part in parts for column in columns_of(part, barriers, depth + 1)]


def _cuts(lines: Sequence[Line], em: float) -> list[_Cut]:
    """Every upright strip of white with text on both sides, those that part the most lines first."""
    margin = min(line.left for line in lines) + 2 * em
    edges: Counter[int] = Counter()
    for line in lines:
        if line.left > margin:
            edges[int(line.left)] += 10 + len(line.text)
    ordered = sorted(lines, key=lambda line: line.top)
    cuts: dict[tuple[int, int, int], _Cut] = {}
    for x in sorted(edge for edge, _ in edges.most_common(_MOST_EDGES)):
        for cut in _cuts_at(x, ordered, em):
            cuts.setdefault((id(cut.left[0]), len(cut.left), len(cut.right)), cut)
    return sorted(cuts.values(), key=lambda cut: -len(cut.left) - len(cut.right))


def _cuts_at(x: float, lines: Sequence[Line], em: float) -> Iterator[_Cut]:
    near, far = x - 0.4 * em, x - 0.2 * em
    run: list[Line] = []
    floor = float("-inf")
    for line in [*lines, None]:
        if line and (line.right <= near or line.left >= far):
            if line.top >= floor:
                run.append(line)
            continue
        if len(run) > 1:
            if line:
                run = _without_lead_in([each for each in run if each.base <= line.top], line, x)
            left, right = [e for e in run if e.left < far], [e for e in run if e.left >= far]
            if left and right:
                yield _Cut(x, left, right)
        run = []
        if line:
            floor = max(floor, line.base - 0.2 * line.size)


def _without_lead_in(run: list[Line], spanning: Line, x: float) -> list[Line]:
    """A short heading under both columns belongs to the wide text that follows it."""
    for count in (1, 2, 3):
        rest, tail = run[:-count], run[-count:]
        if rest and all(line.left < x - line.size for line in tail):
            gap = tail[0].top - max(line.bottom for line in rest[-6:])
            if gap > max(0.7 * tail[0].size, spanning.top - tail[-1].bottom) and not closed(tail[-1].text):
                return rest
    return run


def _parts_columns(cut: _Cut, em: float) -> bool:
    """Whether the gutter parts two texts, rather than the columns of a table or markers from their items."""
    left = [row.cells[-1] if row.cells else row for row in rows_of(cut.left)]
    right = [row.cells[0] if row.cells else row for row in rows_of(cut.right)]
    if around(left).down(around(right)) < -em:
        return False
    if sum(bool(MARKER.fullmatch(line.text)) for line in left) > 0.6 * len(left):
        return False
    widths = [sorted(line.width for line in side)[len(side) * 3 // 4] / em for side in (left, right)]
    prose = [
        _flow(side) if width > _NARROWEST_COLUMN else 0
        for side, width in zip((left, right), widths, strict=True)
    ]
    fewer = min(len(left), len(right))
    sides = sorted([(line.order, 0) for line in cut.left] + [(line.order, 1) for line in cut.right])
    turns = sum(before[1] != after[1] for before, after in pairwise(sides))
    by_rows = turns >= max(3, fewer / 2) or (fewer == 1 and len(sides) < 4)
    if min(prose) > 0.3 and fewer > 1 and (not by_rows or _unbroken(left) or _unbroken(right)):
        return True
    bases = {round(line.base) + near for line in max(left, right, key=len) for near in (-1, 0, 1)}
    level = sum(round(line.base) in bases for line in min(right, left, key=len)) / fewer
    if by_rows:
        return level < 0.3 and max(prose) > 0.3 and fewer > 4 and min(widths) > _NARROWEST_COLUMN
    if level < 0.7:
        return (
            max(prose) > 0.2 or min(around(cut.left).width, around(cut.right).width) > _NARROWEST_COLUMN * em
        )
    broad = min(around(cut.left).width, around(cut.right).width) > _NARROWEST_COLUMN * em
    return broad and (min(widths) > _NARROWEST_COLUMN or max(prose) > 0.3 or fewer > 12)


def _flow(lines: Sequence[Line]) -> float:
    """The share of the lines that run on into the next."""
    return sum(runs_on(line.text, after.text) for line, after in pairwise(lines)) / max(1, len(lines) - 1)


def _unbroken(lines: Sequence[Line]) -> bool:
    """Whether the lines are too many and too wide for the cells of a table."""
    return len(lines) > 2 and sorted(line.width / line.size for line in lines)[len(lines) // 2] > 13


def _bands(cut: _Cut, barriers: Sequence[Rect], em: float) -> list[list[Line]]:
    """The two sides; or, where something lies across both, perhaps the upper two and then the rest."""
    lines = sorted(cut.left + cut.right, key=lambda line: line.top)
    floor = lines[0].bottom
    for line in lines:
        if line.top - floor > em:
            barred = any(
                bar.left < cut.x - 4 * em
                and bar.right > cut.x + 3 * em
                and floor - em < bar.top < line.top
                and bar.bottom < line.top + em
                for bar in barriers
            )
            upper = [[each for each in side if each.top < line.top] for side in (cut.left, cut.right)]
            lower = [[each for each in side if each.top >= line.top] for side in (cut.left, cut.right)]
            if all(upper) and any(lower):
                across = _sense([*upper, *lower])
                down = _sense([upper[0], lower[0], upper[1], lower[1]])
                titled = line.size > 1.3 * em and line.top - floor > 1.5 * em
                if across + (0.5 if barred else -0.5 if titled or line.top - floor > 3 * em else -2.5) > down:
                    return [*upper, lower[0] + lower[1]]
        floor = max(floor, line.bottom)
    return [cut.left, cut.right]


def _sense(parts: Sequence[Sequence[Line]]) -> float:
    """How well the parts read in this order: sentences go on, and case numbers rise."""
    score = 0.0
    for before, after in pairwise(part for part in parts if part):
        end, start = before[-1].text, after[0].text
        if runs_on(end, start):
            score += 1
        elif start[0].islower() or (end[-1].islower() and len(end) > 30):
            score -= 0.5
    numbers = [_numbers(part) for part in parts]
    for earlier, later in pairwise(each for each in numbers if each):
        score -= 2 * (_falls(earlier[-1], later[0]))
    return score


def _numbers(lines: Sequence[Line]) -> list[tuple[str, ...]]:
    return [(found[1], *found[2].split(".")) for line in lines if (found := _CASE.match(line.text))]


def _falls(number: tuple[str, ...], following: tuple[str, ...]) -> bool:
    """Whether the second number comes before the first, both as decimals and as counts."""
    counts = [[int(group or 0) for group in each] for each in (number, following)]
    decimals = [(int(each[0]), *each[1:]) for each in (number, following)]
    return counts[1] < counts[0] and decimals[1] < decimals[0]
