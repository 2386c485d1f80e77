"""Text that keeps the columns of the page it was copied from, side by side on each line."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from msgspec.structs import replace

from rules_index.read.text_pages import TextLine
from rules_index.read.unwrap import CASE_OPENING, runs_on

_GAP = re.compile(r"(?<=\S) {2,}")
_NARROWEST = 24
_WIDEST_PAGE = 300
_MOST_COLUMNS = 4
_FEWEST_BREAKS = 3


def in_reading_order(lines: Sequence[TextLine]) -> list[TextLine]:
    """Each page's columns of prose, one after the other. Tables are left as they are."""
    return [
        line
        for _, page in groupby(lines, key=lambda line: line.page)
        for line in _read(list(page), _MOST_COLUMNS)
    ]


def _read(lines: list[TextLine], columns: int) -> Iterator[TextLine]:
    x = _gutter(lines) if columns > 1 else None
    if x is None:
        yield from lines
        return
    for clear, group in groupby(lines, key=lambda line: not (line.furniture or line.text[x - 2 : x].strip())):
        run = list(group)
        left = [replace(line, text=line.text[:x].rstrip()) for line in run]
        right = [replace(line, text=line.text[x:]) for line in run]
        if clear and _are_columns(left, right):
            for side in (left, right):
                yield from _read(_trimmed(side), columns - 1)
        else:
            yield from run


def _gutter(lines: Sequence[TextLine]) -> int | None:
    """The left margin of a later column: where the most lines resume after a gap, or just before that."""
    starts = Counter(
        gap.end()
        for line in lines
        if "  " in line.text and len(line.text) < _WIDEST_PAGE
        for gap in _GAP.finditer(line.text)
        if gap.end() > _NARROWEST
    )
    usual = max(starts, key=starts.__getitem__, default=0)
    if starts[usual] < _FEWEST_BREAKS:
        return None
    return min(start for start in range(usual - 2, usual + 1) if starts[start])


def _are_columns(*sides: Sequence[TextLine]) -> bool:
    """Prose on both sides; or on one, with cases on the other, whose text may be lists."""
    prose = [_is_prose(side) for side in sides]
    cases = [sum(bool(CASE_OPENING.match(line.text.lstrip())) for line in side) for side in sides]
    return any(prose) and all(
        flows or 1 < count < len(side) / 4 for side, flows, count in zip(sides, prose, cases, strict=True)
    )


def _is_prose(side: Sequence[TextLine]) -> bool:
    texts = [text for line in side if (text := line.text.strip().partition("   ")[0])]
    breaks = sum(len(text) >= _NARROWEST and runs_on(text, after) for text, after in pairwise(texts))
    return breaks >= max(_FEWEST_BREAKS, len(texts) / 8)


def _trimmed(side: list[TextLine]) -> list[TextLine]:
    """Without the blank lines at its ends, so that a sentence can run from one column to the next."""
    written = [at for at, line in enumerate(side) if line.text]
    return side[written[0] : written[-1] + 1]
