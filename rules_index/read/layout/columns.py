"""Reading order: a page is cut at its gutters, again and again, until each part is one column."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec import Struct

from rules_index.read.layout.bands import bands_of, counts_across
from rules_index.read.layout.lines import MARKER, rows_of, runs_on
from rules_index.read.layout.page import Line, Rect, around, usual_size
from rules_index.read.unwrap import closed

_MOST_CUTS = 16
_MOST_EDGES = 48
_MOST_TRIES = 12

# These are in ems.
_DEEPEST_HANG = 7
"""How far a number such as "[12.34.5]" may hang before its text."""
_NARROWEST_COLUMN = 8
"""Three words to a line. Anything narrower is a column of a table."""
_BROAD = 13
"""Five words to a line, which few cells of a table have."""
_BESIDE, _LEVEL = 0.9, 0.1
"""Between the baselines of two lines that stand side by side, and of two in one row of a table."""

# These are shares of the lines on one side of a gutter.
_HARDLY_BESIDE = 0.25
"""With fewer beside the other side's, it is an indented passage and no column."""
_OUT_OF_STEP, _IN_ROWS = 0.3, 0.7
"""Level with the other side's: few in two texts of different leading, and nearly all in a table."""
_MOSTLY_MARKERS = 0.6
"""So many are "6.3", "(a)" or a bullet in the strip before a list."""
_FLOWING = 0.2
"""So many run on into the next line in prose."""

# These are counts of lines on the shorter side.
_A_PARAGRAPH, _TALL, _VERY_TALL = 5, 12, 20
"""The more lines, the less other evidence a gutter needs: few tables have twenty rows of prose."""

_WEIGHT_OF_A_LINE = 10
"""In characters: added to each line's length, so that the edge of a column of figures counts too."""
_GUTTER_FROM = 0.4
_GUTTER_TO = 0.2
"""In ems before a column's edge: the strip that must be white for a gutter."""
_ABOVE_THE_BASELINE = 0.2
"""In ems: a line ends this far above its baseline, so that lines which touch do not overlap."""
_LAST_LINES = 6
"""So many lines, of two or three columns, show how far down the columns reach."""
_WHITE_OVER_A_HEADING = 0.7
"""In ems: the least that parts a heading from the columns above it."""
_LOOSE_REACH = 0.5
"""In ems: with a wider reach than this, a line is also level with a table that it stands beside."""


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
    parts = [above, *bands_of(cut.left, cut.right, cut.x, barriers, em), below]
    return [column for part in parts for column in columns_of(part, barriers, depth + 1)]


def _cuts(lines: Sequence[Line], em: float) -> list[_Cut]:
    """Every upright strip of white with text on both sides, those that part the most lines first."""
    margin = min(line.left for line in lines) + 2 * em
    edges: Counter[int] = Counter()
    for line in lines:
        if line.left > margin:
            edges[int(line.left)] += _WEIGHT_OF_A_LINE + len(line.text)
    ordered = sorted(lines, key=lambda line: line.top)
    cuts: dict[tuple[int, int, int], _Cut] = {}
    for x in sorted(edge for edge, _ in edges.most_common(_MOST_EDGES)):
        for cut in _cuts_at(x, ordered, em):
            cuts.setdefault((id(cut.left[0]), len(cut.left), len(cut.right)), cut)
    return sorted(cuts.values(), key=lambda cut: -len(cut.left) - len(cut.right))


def _cuts_at(x: float, lines: Sequence[Line], em: float) -> Iterator[_Cut]:
    near, far = x - _GUTTER_FROM * em, x - _GUTTER_TO * em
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
            floor = max(floor, line.base - _ABOVE_THE_BASELINE * line.size)


def _without_lead_in(run: list[Line], spanning: Line, x: float) -> list[Line]:
    """A short heading under both columns belongs to the wide text that follows it."""
    for count in (1, 2, 3):
        rest, tail = run[:-count], run[-count:]
        if rest and all(line.left < x - line.size for line in tail):
            gap = tail[0].top - max(line.bottom for line in rest[-_LAST_LINES:])
            if gap > max(_WHITE_OVER_A_HEADING * tail[0].size, spanning.top - tail[-1].bottom) and not closed(
                tail[-1].text
            ):
                return rest
    return run


def _parts_columns(cut: _Cut, em: float) -> bool:
    """Whether the gutter parts two texts, rather than the columns of a table or markers from their items."""
    left = [row.cells[-1] if row.cells else row for row in rows_of(cut.left)]
    right = [row.cells[0] if row.cells else row for row in rows_of(cut.right)]
    if _cuts_off_markers(cut, em):
        return False
    if counts_across(left, right):
        return True
    fewer, more = sorted((left, right), key=len)
    if _share_beside(fewer, more, _BESIDE * em) < _HARDLY_BESIDE and not (
        len(fewer) > _A_PARAGRAPH and _is_prose(fewer) and _is_prose(more)
    ):
        # Pictures may fill the head of one column and the foot of the next.
        wide = _is_broad(left) and _is_broad(right)
        return wide and left[0].top > right[-1].top and not runs_on(right[-1].text, left[0].text)
    if sum(bool(MARKER.fullmatch(line.text)) for line in left) > _MOSTLY_MARKERS * len(left):
        return False
    prose = _is_prose(left) + _is_prose(right)
    level = _share_beside(fewer, more, _LEVEL * em)
    if _is_written_across(cut, len(fewer)):
        if prose == 2:
            return len(fewer) > 2 and _is_broad(left) and (_is_broad(right) or len(fewer) > _VERY_TALL)
        return (
            bool(prose)
            and len(fewer) > _A_PARAGRAPH
            and (level < _OUT_OF_STEP or (_is_broad(left) and _is_broad(right) and _is_prose(left)))
        )
    roomy = min(around(cut.left).width, around(cut.right).width) > _NARROWEST_COLUMN * em
    if level < _IN_ROWS:
        return roomy or bool(prose)
    return roomy and (
        bool(prose) or len(fewer) > _TALL or min(_width(left), _width(right)) > _NARROWEST_COLUMN
    )


def _cuts_off_markers(cut: _Cut, em: float) -> bool:
    """Whether what stands next to the gutter is case numbers, which hang before the text beyond it."""
    near = [line for line in cut.left if line.left > cut.x - _DEEPEST_HANG * em]
    edge = min((line.left for line in near), default=cut.x)
    texts = {(line.order, round(line.base)) for line in cut.right}
    strip = [line for line in cut.left if line.right > edge]
    hung = [line for line in strip if (line.order + 1, round(line.base)) in texts]
    return sum(bool(MARKER.fullmatch(line.text)) for line in hung) > _MOSTLY_MARKERS * len(strip)


def _share_beside(lines: Sequence[Line], others: Sequence[Line], reach: float) -> float:
    """The share of the lines that have one of the others level with them, give or take `reach`."""
    bases = sorted(other.base for other in others)
    tables = [other for other in others if other.grid]
    beside = sum(
        bisect(bases, line.base + reach) > bisect(bases, (line.top if line.grid else line.base) - reach)
        or (reach > _LOOSE_REACH * line.size and any(table.down(line) > 0 for table in tables))
        for line in lines
    )
    return beside / len(lines)


def _is_written_across(cut: _Cut, rows: int) -> bool:
    """Whether the file goes to and fro over the gutter, as it does in a table."""
    sides = sorted(
        [(line.order, 0, line.base) for line in cut.left] + [(line.order, 1, line.base) for line in cut.right]
    )
    turns = [(before, after) for before, after in pairwise(sides) if before[1] != after[1]]
    along = sum(abs(before[2] - after[2]) < 1 for before, after in turns)
    return len(turns) >= max(4, rows / 3) or along > rows / 2 or along > 2


def _width(lines: Sequence[Line]) -> float:
    """Of the fuller lines, in ems."""
    return sorted(line.width / line.size for line in lines)[len(lines) * 2 // 3]


def _is_prose(lines: Sequence[Line]) -> bool:
    flowing = sum(runs_on(line.text, after.text) for line, after in pairwise(lines))
    return flowing > _FLOWING * len(lines) and _width(lines) > _NARROWEST_COLUMN


def _is_broad(lines: Sequence[Line]) -> bool:
    """Whether the lines are too many and too wide for the cells of a table."""
    return len(lines) > 2 and _width(lines) > _BROAD
