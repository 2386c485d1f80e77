"""One page: its struck words, ruled tables, footnotes and boxes are taken out; the rest is columns."""

from collections.abc import Sequence

from rules_index.read.layout.bands import past_obstacles
from rules_index.read.layout.card_lists import with_entries_whole
from rules_index.read.layout.columns import columns_of
from rules_index.read.layout.footnotes import Footnote, find_footnotes
from rules_index.read.layout.grids import frames_of
from rules_index.read.layout.lines import lines_of, rows_of
from rules_index.read.layout.measures import NARROWEST_TEXT
from rules_index.read.layout.page import Line, Page, Rect, around
from rules_index.read.layout.paragraphs import Body, Passage, paragraphs_of, passage_of
from rules_index.read.layout.places import Column, is_aside
from rules_index.read.layout.tables import with_tables
from rules_index.read.layout.typography import settle_type
from rules_index.read.layout.whole_tables import whole_tables
from rules_index.read.unwrap import Joiner

_COMMENT = "[comment on the PDF]"
"""Leads the words of an annotation, which need not be the publisher's."""
_PAPER = 0.7
"""A tint behind this share of a page's text is the paper's colour."""
_LARGEST_BOX = 0.6
"""Of the page's area."""
_MOST_BOXES = 60
_MOST_BARRIERS = 200


class Sheet:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.furniture = lines_of(settle_type(page))
        self.has_struck_words = bool(self.furniture)
        self._spans = page.spans
        self.lines = lines_of(self._spans)
        self._panels = list(page.shades)

    def take_tables(self, joiner: Joiner) -> None:
        """Put each ruled table, and each block of figures, in the place of its lines."""
        tables: list[Line] = []
        for frame in frames_of(self.page.rules)[:_MOST_BOXES]:
            if table := frame.table([span for span in self._spans if frame.holds(span)], joiner):
                self._spans = [span for span in self._spans if not frame.holds(span)]
                tables += table
            else:
                self._panels.append(frame.box)
        if tables:
            self.lines = lines_of(self._spans)
        for whole, inside in whole_tables(self.lines, self.page, joiner):
            self.lines = [line for line in self.lines if not any(line is each for each in inside)]
            tables.append(whole)
        if tables:
            for line in tables:
                neighbours = [other for other in self.lines if other.across(line) > 0]
                line.order = max(neighbours, key=line.down, default=line).order
            self.lines += tables

    def take_footnotes(self, body: Body) -> list[Footnote]:
        notes = find_footnotes(self.lines, self.page, body)
        taken = {id(line) for note in notes for line in note.lines}
        self.lines = [line for line in self.lines if id(line) not in taken]
        return notes

    def take_furniture(self, lines: Sequence[Line]) -> None:
        taken = {id(line) for line in lines}
        self.lines = [line for line in self.lines if id(line) not in taken]
        self.furniture += rows_of(lines)

    def columns(self, body: Body, joiner: Joiner) -> list[Column]:
        def read(part: Sequence[Line], barriers: Sequence[Rect]) -> list[Column]:
            ordered = past_obstacles(columns_of(part, barriers))
            rows = (with_entries_whole(rows_of(each), joiner) for each in ordered)
            return [paragraphs_of(with_tables(each, joiner), page.number, body) for each in rows]

        page, lines = self.page, self.lines
        total = sum(len(line.text) for line in lines)
        asides: list[tuple[Rect, list[Passage]]] = []
        for box in self._boxes(body):
            inside = [line for line in lines if box.holds(line)]
            # A tint behind a single line is a highlight.
            if len(inside) > 1 and sum(len(line.text) for line in inside) < _PAPER * total:
                boxed = [passage for column in read(inside, ()) for passage in column]
                if is_aside(boxed, body):
                    asides.append((box, boxed))
                    lines = [line for line in lines if not box.holds(line)]
        barriers = [
            *page.pictures[:_MOST_BARRIERS],
            *page.rules[:_MOST_BARRIERS],
            *(box for box, _ in asides),
        ]
        columns = read(lines, barriers)
        for box, boxed in asides:
            _insert(columns, box, boxed)
        for box, words in page.comments:
            _insert(columns, box, [passage_of(f"{_COMMENT} {words}", box, page.number, body)])
        return columns

    def _boxes(self, body: Body) -> list[Rect]:
        """The panels that could hold a sidebar, the largest first."""
        most = _LARGEST_BOX * self.page.width * self.page.height
        boxes = [
            box
            for box in self._panels
            if box.width > NARROWEST_TEXT * body.size and box.width * box.height < most
        ]
        return sorted(boxes, key=lambda box: -box.width * box.height)[:_MOST_BOXES]


def _insert(columns: list[Column], box: Rect, boxed: list[Passage]) -> None:
    """Put a box after the paragraph that it stands under or beside, or else before the one below it."""
    for passage in boxed:
        passage.place = "sidebar"
    places = [(around(each.lines), column, at) for column in columns for at, each in enumerate(column)]
    places = [place for place in places if place[1][place[2]].column.across(box) > 0]
    if above := [place for place in places if place[0].top <= box.top]:
        _, column, at = max(above, key=lambda place: place[0].top)
        column[at + 1 : at + 1] = boxed
    elif places:
        _, column, at = min(places, key=lambda place: place[0].top)
        column[at:at] = boxed
    else:
        columns.append(boxed)
