"""The lines of a converted PDF. The file gives where each starts, so the rest is worked out."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise, repeat

from msgspec import Struct

from rules_index.read.layout.page import Span

# The file gives no widths. These, in ems, are those of a narrow book face: a line that is guessed too
# short does little harm, and one that is guessed too long runs into the next column.
_WIDTHS = {
    letter: width
    for letters, width in (
        (" .,:;'’‘|!", 0.25),
        ("ijlt/", 0.28),
        ("frI()[]-", 0.33),
        ("sJ•", 0.38),
        ("acez?“”", 0.44),
        ("FPS", 0.56),
        ("BCELRTZ", 0.63),
        ("wmADGHKNOQUVXY&", 0.73),
        ("MW—%", 0.92),
    )
    for letter in letters
}
_LINES_AT_A_MARGIN = 6
_STRIP = 3
"""In points."""


class PlacedLine(Struct):
    page: int
    spans: list[Span]
    broken: int = 0
    """How many line breaks come before it in its element."""


def width_of(text: str, size: float) -> float:
    return size * sum(map(_WIDTHS.get, text, repeat(0.5)))


def respace(lines: Sequence[PlacedLine]) -> None:
    """Line heights are rounded, so a paragraph placed as a whole can drift into the line that follows it."""
    for at, (line, after) in enumerate(pairwise(lines)):
        if not 0 < line.broken <= at or after.broken or after.page != line.page:
            continue
        top, next_base = lines[at - line.broken].spans[0].base, after.spans[0].base
        step, room = (line.spans[0].base - top) / line.broken, (next_base - top) / (line.broken + 1)
        if 0.7 * step < room < 1.07 * step:
            for each in lines[at - line.broken : at + 1]:
                for span in each.spans:
                    span.base = top + each.broken * room


def fit_widths(lines: Sequence[PlacedLine]) -> None:
    """Narrow the guessed widths until no line runs into the one beside it."""
    rooms = dict(_rooms(lines))
    ratios = sorted(
        room / width
        for at, room in rooms.items()
        if (width := _extent(lines[at])) > 12 * lines[at].spans[0].size
    )
    usual = max(0.7, min(1.0, ratios[len(ratios) // 20])) if len(ratios) > 10 else 1.0
    for at, room in _overshoots(lines, usual):
        rooms[at] = min(room, rooms.get(at, room))
    for at, line in enumerate(lines):
        left, width = line.spans[0].left, _extent(line)
        scale = min(usual, rooms[at] / width) if at in rooms and width > 6 * line.spans[0].size else usual
        for span in line.spans:
            span.left, span.right = left + (span.left - left) * scale, left + (span.right - left) * scale


def _rooms(lines: Sequence[PlacedLine]) -> Iterator[tuple[int, float]]:
    """How wide each line can be, where another begins level with it and well to its right."""
    strips: dict[tuple[int, int], list[float]] = defaultdict(list)
    for line in lines:
        strips[line.page, int(line.spans[0].base // _STRIP)].append(line.spans[0].left)
    for lefts in strips.values():
        lefts.sort()
    for at, line in enumerate(lines):
        first = line.spans[0]
        near = (strips.get((line.page, int(first.base // _STRIP) + step), []) for step in (-1, 0, 1))
        starts = [
            left for lefts in near for left in lefts[bisect(lefts, first.left + 0.7 * _extent(line)) :][:1]
        ]
        # The rest of a line in another style is placed apart too, but follows it in the file.
        following = lines[at + 1].spans[0].left if at + 1 < len(lines) else None
        if starts:
            gap = 0.25 if min(starts) == following else 0.8
            yield at, max(1.0, min(starts) - first.left - gap * first.size)


def _overshoots(lines: Sequence[PlacedLine], scale: float) -> Iterator[tuple[int, float]]:
    """How wide each line can be that seems just to reach the margin of the next column."""
    margins: dict[int, list[float]] = defaultdict(list)
    starts = Counter((line.page, line.spans[0].left) for line in lines)
    lengths = Counter(line.page for line in lines)
    for (page, left), count in sorted(starts.items()):
        if count >= max(_LINES_AT_A_MARGIN, lengths[page] / 12):
            margins[page].append(left)
    for at, line in enumerate(lines):
        first, width, lefts = line.spans[0], scale * _extent(line), margins[line.page]
        nearest = bisect(lefts, first.left + 0.9 * width)
        if nearest < len(lefts) and width > 12 * first.size:
            yield at, lefts[nearest] - first.left - 0.8 * first.size


def _extent(line: PlacedLine) -> float:
    return line.spans[-1].right - line.spans[0].left
