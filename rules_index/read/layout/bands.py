"""Whether columns run the height of the page or stop at something that lies across them."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from string import ascii_uppercase

from rules_index.read.layout.lines import TITLED_CASE, runs_on
from rules_index.read.layout.measures import SENTENCE_LENGTH, TITLE_SIZE
from rules_index.read.layout.page import Line, Rect, around

# What the joint between two parts of a page adds to the sense of reading them in that order.
_SENTENCE_GOES_ON = 1
"""For "… must stop at" before "the first lock."."""
_SENTENCE_BREAKS = -0.5
"""For "… must stop at" before "Rafts drift.", or "Rafts drift." before "the first lock."."""
_FILE_AGREES = 0.3
"""The file has the two lines one after the other."""
_NUMBER_FALLS = -2
"""For 6.4 before 6.2."""
_CLEARLY_BETTER = 1.5
"""By so much must columns read better on past a table than stopping at it."""

# What a strip of white across both columns adds to the sense of ending them there.
_BARRED = 0.5
"""A rule or a picture lies across the gutter in it."""
_TITLED = -0.1
"""A title stands alone below it."""
_DEEP = -0.6
"""It is three lines deep, with no picture to account for it."""
_BY_CHANCE = -1.9
"""Two paragraphs happen to end side by side."""

_MOST_GAPS = 12

_EDGE_SLACK = 0.3
"""In ems: how far a bullet or a quotation mark may hang out to the left of its column."""
_WHITE_OVER_A_TITLE = 0.5
"""In ems: the strip of white that may end a band if a title follows. Over text it takes one em."""
_TALLEST_FILLER = 20
"""As a multiple of a gap's height. A taller picture is a background, and does not explain the gap."""
_FULL_LINE_PERCENTILE = 90
"""A column is as wide as this percentile of its lines, which leaves out a title across the page."""
_TWO_BANDS_AND_AN_OBSTACLE = 5
"""In columns: two above a table, the table, and two below it."""


def bands_of(
    left: list[Line], right: list[Line], x: float, barriers: Sequence[Rect], em: float
) -> list[list[Line]]:
    """The two sides of the gutter at `x`; or the upper two and then the rest, if that reads better."""
    lines = sorted(left + right, key=lambda line: line.top)
    centred = lines[0].left > around(right if lines[0].left > x - em else left).left + em
    if centred and _spans_both(lines, x, em):
        return [lines[:1], lines[1:]]
    gaps = list(_gaps(lines, em))[:_MOST_GAPS]
    for at, floor in gaps:
        top = lines[at].top
        # Only the next band is weighed: those below it would be out of order either way.
        band = lines[at : next((end for end, _ in gaps if end > at + 3), None)]
        titled = _spans_both(band, x, em) and abs(band[0].left - x) > em
        upper, lower = _sides(lines[:at], x, em), _sides(band[titled:], x, em)
        if all(upper) and any(lower):
            odds = _odds_of_a_break(Rect(x - 4 * em, floor, x + 3 * em, top), titled, barriers, em)
            if odds + _sense([*upper, *lower]) > _sense([upper[0], lower[0], upper[1], lower[1]]):
                return [*upper, lines[at:]]
    return [left, right]


def _sides(lines: Sequence[Line], x: float, em: float) -> list[list[Line]]:
    return [[line for line in lines if (line.left > x - _EDGE_SLACK * em) == side] for side in (False, True)]


def _spans_both(lines: Sequence[Line], x: float, em: float) -> bool:
    """Whether the first line is a title that has nothing beside it, and both columns start below it."""
    title, sides = lines[0], _sides(lines[1:], x, em)
    return _is_title(title, em) and all(side and 0 < side[0].top - title.bottom < 3 * em for side in sides)


def _gaps(lines: Sequence[Line], em: float) -> Iterator[tuple[int, float]]:
    """Each line that has a strip of white right across the page above it, and where the strip begins."""
    floor = lines[0].bottom
    for at, line in enumerate(lines):
        if line.top - floor > (_WHITE_OVER_A_TITLE if _is_title(line, em) else 1) * em:
            yield at, floor
        floor = max(floor, line.bottom)


def _is_title(line: Line, em: float) -> bool:
    return not line.grid and (line.size > TITLE_SIZE * em or line.all_bold)


def _odds_of_a_break(gap: Rect, titled: bool, barriers: Sequence[Rect], em: float) -> float:
    """How much a strip of white across both columns looks like the end of a band, on `_sense`'s scale."""
    inside = [bar for bar in barriers if gap.top - em < bar.top and bar.bottom < gap.bottom + em]
    if any(bar.left < gap.left and bar.right > gap.right for bar in inside):
        return _BARRED
    if titled:
        return _TITLED
    filled = any(
        bar.down(gap) > gap.height / 2
        and bar.height < _TALLEST_FILLER * gap.height
        and bar.across(gap) < gap.width
        for bar in barriers
    )
    return _DEEP if gap.height > 3 * em and not filled else _BY_CHANCE


def past_obstacles(columns: list[list[Line]]) -> list[list[Line]]:
    """A table or a title across the page need not end its columns: they may go on below it."""
    if len(columns) < _TWO_BANDS_AND_AN_OBSTACLE:
        return columns
    boxes = [around(column) for column in columns]
    across = [
        at
        for at, box in enumerate(boxes)
        if any(a.right < b.left and box.across(a) > 0 and box.across(b) > 0 for a, b in pairwise(boxes[:at]))
    ]
    if len(across) != 1:
        return columns
    upper, lower = range(across[0]), range(across[0] + 1, len(columns))
    under = {at: [other for other in upper if boxes[other].across(boxes[at]) > 0][-1:] for at in lower}
    if not all(under.values()):
        return columns
    order = sorted([*upper, *lower], key=lambda at: under.get(at, [at]))
    down = [columns[at] for at in order]
    if _sense(down) > _sense([columns[at] for at in (*upper, *lower)]) + _CLEARLY_BETTER:
        return [*down, columns[across[0]]]
    return columns


def _sense(parts: Sequence[Sequence[Line]]) -> float:
    """How well the parts read in this order: sentences go on, case numbers rise, and the file agrees."""
    ordered = [_roughly_in_order(part) for part in parts if part]
    score = 0.0
    for before, after in pairwise(ordered):
        end, start = before[-1].text, after[0].text
        if runs_on(end, start):
            score += _SENTENCE_GOES_ON
        elif start[0].islower() or (end[-1].islower() and len(end) > SENTENCE_LENGTH):
            score += _SENTENCE_BREAKS
        score += _FILE_AGREES * (after[0].order == before[-1].order + 1)
    numbers = [
        [_figures(found["number"]) for line in part if (found := TITLED_CASE.match(line.text))]
        for part in ordered
    ]
    return score + _NUMBER_FALLS * sum(
        _falls(earlier[-1], later[0]) for earlier, later in pairwise(filter(None, numbers))
    )


def counts_across(left: Sequence[Line], right: Sequence[Line]) -> bool:
    """Whether cases with text under them count down one side and on down the other, as no table's rows do."""
    sides = [
        [
            _figures(found["number"])
            for line, below in pairwise(side)
            if (found := TITLED_CASE.match(line.text)) and not TITLED_CASE.match(below.text)
        ]
        for side in (left, right)
    ]
    numbers = sides[0] + sides[1]
    rising = all(before != after and not _falls(before, after) for before, after in pairwise(numbers))
    return all(sides) and len(numbers) > 2 and rising


def _roughly_in_order(lines: Sequence[Line]) -> list[Line]:
    """One side of a gutter may itself hold several columns."""
    margin = min(line.left for line in lines)
    width = max(1.0, sorted(line.width for line in lines)[len(lines) * _FULL_LINE_PERCENTILE // 100])
    return sorted(lines, key=lambda line: ((line.left - margin) // width, round(line.base), line.left))


def _figures(number: str) -> list[str]:
    """The chapter and the rest: "A6.3.7" gives "6" and "3.7"."""
    return number.lstrip(ascii_uppercase).split(".", 1)


def _falls(number: Sequence[str], following: Sequence[str]) -> bool:
    """Whether the second number comes before the first, both as decimals and as counts."""
    counts = [[int(group or 0) for group in ".".join(each).split(".")] for each in (number, following)]
    decimals = [(int(each[0]), each[1]) for each in (number, following)]
    return counts[1] < counts[0] and decimals[1] < decimals[0]
