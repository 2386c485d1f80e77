"""One page: its struck words, ruled tables and boxes are taken out, and the rest is read as columns."""

from bisect import bisect
from collections.abc import Iterator, Sequence

from rules_index.read.layout.bands import past_obstacles
from rules_index.read.layout.columns import columns_of
from rules_index.read.layout.grids import frames_of
from rules_index.read.layout.lines import lines_of, rows_of
from rules_index.read.layout.page import Line, Page, Rect, Span, around
from rules_index.read.layout.paragraphs import Body, Passage, paragraphs_of
from rules_index.read.layout.places import Column, is_aside
from rules_index.read.layout.tables import with_tables
from rules_index.read.layout.whole_tables import whole_tables
from rules_index.read.unwrap import Joiner

_MOST_BOXES = 60
_MOST_BARRIERS = 200


class Sheet:
    def __init__(self, page: Page) -> None:
        self.page = page
        struck = _struck(page)
        self._spans = list(_closed_up(page.spans, struck))
        self.lines = lines_of(self._spans)
        self.furniture = lines_of([span for span in page.spans if id(span) in struck])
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

    def take_furniture(self, lines: Sequence[Line]) -> None:
        taken = {id(line) for line in lines}
        self.lines = [line for line in self.lines if id(line) not in taken]
        self.furniture += rows_of(lines)

    def columns(self, body: Body, joiner: Joiner) -> list[Column]:
        def read(part: Sequence[Line], barriers: Sequence[Rect]) -> list[Column]:
            ordered = past_obstacles(columns_of(part, barriers))
            return [paragraphs_of(with_tables(rows_of(each), joiner), page.number, body) for each in ordered]

        page, lines = self.page, self.lines
        total = sum(len(line.text) for line in lines)
        asides: list[tuple[Rect, list[Passage]]] = []
        for box in self._boxes(body):
            inside = [line for line in lines if box.holds(line)]
            # A tint behind most of the text is the paper, and one behind a single line is a highlight.
            if len(inside) > 1 and sum(len(line.text) for line in inside) < 0.7 * total:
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
        return columns

    def _boxes(self, body: Body) -> list[Rect]:
        """The panels that could hold a sidebar, the largest first."""
        most = 0.6 * self.page.width * self.page.height
        boxes = [box for box in self._panels if box.width > 6 * body.size and box.width * box.height < most]
        return sorted(boxes, key=lambda box: -box.width * box.height)[:_MOST_BOXES]


def _struck(page: Page) -> set[int]:
    """The ids of words with a line through them. Living rules show withdrawn text in this way."""
    levels = [rule for rule in page.rules if rule.width > rule.height]
    spans = sorted(page.spans, key=lambda span: span.base) if levels else []
    bases = [span.base for span in spans]
    struck: set[int] = set()
    for rule in levels:
        near = spans[bisect(bases, rule.top) : bisect(bases, rule.top + 8)][:200]
        if crossed := [span for span in near if _crosses(rule, span)]:
            width = max(span.right for span in crossed) - min(span.left for span in crossed)
            inked = sum(span.right - span.left for span in crossed)
            if abs(rule.width - width) < crossed[0].size and inked > width / 2:
                struck.update(map(id, crossed))
    return struck


def _closed_up(spans: Sequence[Span], struck: set[int]) -> Iterator[Span]:
    """The words that stand, each stretched over any struck ones after it so that its line stays whole."""
    last = None
    for span in spans:
        if id(span) not in struck:
            yield (last := span)
        elif last and abs(last.base - span.base) < 1 and 0 <= span.left - last.right < span.size:
            last.right, last.spaced = span.right, span.spaced


def _crosses(rule: Rect, span: Span) -> bool:
    return (
        0.15 < (span.base - rule.top) / span.size < 0.45
        and rule.left < (span.left + span.right) / 2 < rule.right
    )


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
