"""Running heads, running feet and page numbers."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from rules_index.read.layout.measures import SAME_ROW, SENTENCE_LENGTH
from rules_index.read.layout.page import Line, Page, around
from rules_index.read.unwrap import CASE_OPENING, closed

_NUMBER = re.compile(r"(?<![\d.])\d{1,4}(?![\d]|\.\d)")
_PAGE_NUMBER = re.compile(
    r"[-–—\[( ]{0,3}(?:page )?(?:\d{1,4}|[ivx]{1,5})(?: ?(?:of|/) ?\d{1,4})?[-–—\]) ]{0,3}", re.I
)
_MARGIN = 0.16
"""Of the page's height: how far in a running head or foot may stand."""
_OUTER_MARGIN = 0.07
"""The same, for a head that changes with the chapter and has only its place to show what it is."""
_APART, _CLEAR, _FAR = 0.5, 0.8, 1.5
"""In lines: the white under a running head, in a short file, in a book, and above a table."""
_MOST_PIECES = 4
_PLACE = 6
"""In points. A running head is at one such place from page to page, or at the next."""
_DRIFT_OF_A_SCAN = 5
"""In places: how far a scan's running head may be from where it is on another page."""
_DEEPEST = 3
"""How many rows a running head or foot may have."""

_Key = tuple[bool, str, int]

_MOST_PAGES = 0.6
"""The share of the pages on which a running head that changes with the chapter must stand."""
_NEARLY_ALWAYS_CLEAR = 0.9
"""The share of the lines at that height that must stand clear of the text."""
_MOST_HEADINGS = 20
"""A thumb tab is compared with no more headings than this, to bound the work on one page."""
_LONGEST_HEAD = 200
"""In characters: how much of a line is compared from page to page."""
_LONGEST_CELL = 25
"""In characters: a table's cell under its header, such as "Upper lock". A line of prose is longer."""


def find_furniture(pages: Sequence[Page], lines: Sequence[Sequence[Line]]) -> list[list[Line]]:
    """For each page, the lines at its head and foot that are no part of the text."""
    margins = [
        _Margin(page, each, foot) for page, each in zip(pages, lines, strict=True) for foot in (False, True)
    ]
    seen: dict[_Key, list[float]] = defaultdict(list)
    for margin in margins:
        for key, depth in {
            key: margin.depth(line) for line in margin.lines for key in margin.keys(line)
        }.items():
            seen[key].append(depth)
    places = {
        key: Counter(round(depth / _PLACE) for depth in depths) for key, depths in seen.items() if depths[1:]
    }
    for margin in margins:
        margin.take_repeated(places, len(pages))
    # A head that names its chapter changes from page to page, but keeps its place.
    bands = Counter(band for margin in margins for band in {margin.band(row) for row in margin.rows[:1]})
    clear = Counter(margin.band(margin.rows[0]) for margin in margins if margin.rows and margin.is_label(0))
    known = Counter(margin.band(margin.rows[0]) for margin in margins if margin.taken)
    for margin in margins:
        if margin.rows and not margin.taken and margin.is_label(0):
            band = margin.band(margin.rows[0])
            steady = (
                clear[band] >= max(4, _MOST_PAGES * len(pages), _NEARLY_ALWAYS_CLEAR * bands[band])
                and margin.is_small()
            )
            if steady or known[band] >= max(2, bands[band] / 2):
                margin.taken = 1
    return [
        head.furniture() + foot.furniture() + _thumb_tabs(each)
        for head, foot, each in zip(margins[::2], margins[1::2], lines, strict=True)
    ]


def _thumb_tabs(lines: Sequence[Line]) -> list[Line]:
    """A word out in the margin that repeats the first of the heading beside it: "r203"."""
    text = [line for line in lines if len(line.text) > SENTENCE_LENGTH]
    if not text:
        return []
    box = around(text)
    headings: dict[str, list[Line]] = defaultdict(list)
    for line in lines:
        if " " in line.text:
            headings[line.text.partition(" ")[0]].append(line)
    outside = (line for line in lines if line.across(box) < -line.size / 2 and line.text in headings)
    return [
        tab
        for tab in outside
        if any(line.down(tab) > -2 * line.size for line in headings[tab.text][:_MOST_HEADINGS])
    ]


class _Margin:
    """The outermost rows at the head or the foot of one page."""

    def __init__(self, page: Page, lines: Sequence[Line], foot: bool) -> None:
        self._page, self._foot = page, foot
        ordered = sorted(lines, key=self.depth)
        self.rows: list[list[Line]] = []
        for line in ordered:
            if self.rows and self.depth(line) - self.depth(self.rows[-1][0]) < SAME_ROW * line.size:
                self.rows[-1].append(line)
            elif len(self.rows) > _DEEPEST:
                break
            else:
                self.rows.append([line])
        self._inner = self.rows[1:]
        self.rows = [row for row in self.rows[:_DEEPEST] if self.depth(row[0]) < _MARGIN * page.height]
        self.lines = [line for row in self.rows for line in row]
        self.taken = 0
        self._numbers: list[Line] = []

    def depth(self, line: Line) -> float:
        return self._page.height - line.base if self._foot else line.base

    def band(self, row: list[Line]) -> tuple[bool, int]:
        return self._foot, round(self.depth(row[0]) / 4)

    def keys(self, line: Line) -> Iterator[_Key]:
        """What stays the same from page to page: the words, or the words and a number that keeps step."""
        text = line.text.lower()[:_LONGEST_HEAD]
        yield self._foot, text, 0
        for number in _NUMBER.finditer(text):
            yield (
                self._foot,
                f"{text[: number.start()]}#{text[number.end() :]}",
                int(number[0]) - self._page.number,
            )

    def take_repeated(self, places: dict[_Key, Counter[int]], pages: int) -> None:
        """Take rows from the edge inwards, for as long as other pages have them too."""
        for at, row in enumerate(self.rows):
            clear = self._stands_off(at, _CLEAR)
            if len(row) > _MOST_PIECES or self._heads_a_table(at):
                return
            repeats = [self._repeats(line, places) for line in row]
            needed = 2 if pages <= 4 and self._stands_off(at, _APART) else 3
            repeated = [line for line, count in zip(row, repeats, strict=True) if count >= needed]
            numbers = [line for line in row if _PAGE_NUMBER.fullmatch(line.text)]
            # A sheet that holds two facing pages has two numbers, which do not keep step with the sheets.
            numbered = len(numbers) == len(row) <= 2 or any(line in repeated for line in numbers)
            steady = {*map(id, repeated), *map(id, numbers if repeated and self._page.scanned else ())}
            wholly = len(steady) == len(row) and (clear or max(repeats) >= pages / (2 if at else 4))
            partly = (numbered or (bool(repeated) and not at)) and self.is_label(at)
            if not (wholly or partly):
                # Text may crowd down as far as the page number.
                self._numbers = [line for line in numbers if not at and line in repeated]
                return
            self.taken = at + 1

    def _heads_a_table(self, at: int) -> bool:
        """A table's header may come at the top of many pages too, but its columns go on below it."""
        row, inner = self.rows[at], self._inner[at] if at < len(self._inner) else []
        lined_up = all(any(line.across(cell) > 0 for cell in inner) for line in row)
        cells = all(len(cell.text) < _LONGEST_CELL for cell in inner[:1])
        return (
            not self._foot
            and 1 < len(row) == len(inner)
            and lined_up
            and cells
            and not self._stands_off(at, _FAR)
        )

    def _repeats(self, line: Line, places: dict[_Key, Counter[int]]) -> int:
        place = round(self.depth(line) / _PLACE)
        found = (places[key] for key in self.keys(line) if key in places)
        drift = _DRIFT_OF_A_SCAN if self._page.scanned else 1
        return max(
            (sum(each[near] for near in range(place - drift, place + drift + 1)) for each in found), default=0
        )

    def _stands_off(self, at: int, lines: float) -> bool:
        if at >= len(self._inner):
            return bool(at or self._foot)
        line, inner = self.rows[at][0], self._inner[at][0]
        gap = line.top - inner.bottom if self._foot else inner.top - line.bottom
        return gap > lines * min(line.size, inner.size)

    def is_label(self, at: int) -> bool:
        """Whether the row is a few words that stand clear of the text."""
        row = self.rows[at]
        sentence = any(
            closed(line.text) and len(line.text) > SENTENCE_LENGTH and line.text[-2].islower() for line in row
        )
        return self._stands_off(at, _CLEAR) and not sentence and len(row) <= _MOST_PIECES

    def is_small(self) -> bool:
        """Whether the outermost row is too slight for a heading, and too far out for the text."""
        row = self.rows[0]
        slight = all(line.size <= self._inner[0][0].size for line in row) if self._inner else False
        heading = any(line.bold and CASE_OPENING.match(line.text) for line in row)
        return slight and not heading and self.depth(row[0]) < _OUTER_MARGIN * self._page.height

    def furniture(self) -> list[Line]:
        return [line for row in self.rows[: self.taken] for line in row] + self._numbers
