"""Where the pictures are on a page whose artwork is all one image behind the text.

The image is in another file, or cannot be told apart into pictures, so the gaps in the text stand for them.
"""

from collections.abc import Iterator, Sequence

from rules_index.read.layout.page import Rect

_LEAST_GAP = 5
"""In ems, from a line to the next below it: room for a chart of three rows."""
_LEAST_WIDTH = 8
"""In ems. A gap below a short title is as wide as a small chart."""
_INDENT = 2.5
"""In ems. A line that starts further to the left than this is not of the same column."""
_FOOT = 0.9
"""Of the page's height. The blank above a line as low as this, such as the page number, is a short column."""
_MOST_LINES = 1000


def gaps_between(lines: Sequence[Rect], page_height: float) -> Iterator[Rect]:
    """Each tall blank stretch that has a line above it and another below it. A line is an em high."""
    ordered = sorted(lines[:_MOST_LINES], key=lambda line: line.top)
    for at, line in enumerate(ordered):
        right = max(line.right, line.left + _LEAST_WIDTH * line.height)
        below = (each for each in ordered[at + 1 :] if each.left < right and line.left < each.right)
        under = next((each for each in below if each.top > line.top + line.height / 2), None)
        in_column = under is not None and under.left > line.left - _INDENT * line.height
        if under and in_column and line.bottom + _LEAST_GAP * line.height < under.top < _FOOT * page_height:
            yield Rect(line.left, line.bottom + line.height / 2, right, under.top - line.height / 2)
