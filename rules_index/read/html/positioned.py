"""HTML that was converted from a PDF, and is nothing but lines placed on pages."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct

from rules_index.model.source import name_pages
from rules_index.read.decode import clean_text
from rules_index.read.html.backdrops import gaps_between
from rules_index.read.html.events import Element, Event
from rules_index.read.html.pictures import picture_of, size_of
from rules_index.read.html.placed_lines import PlacedLine, fit_widths, respace, width_of
from rules_index.read.layout.page import Page, Rect, Span
from rules_index.read.markup import left_out

_SCALE = re.compile(r"matrix\((\d?\.?\d{1,12}),0[.0]{0,12},")
_PIECE = re.compile(r"\S+(?: {1,3}\S+)*")
_LEAST_LINES = 6
_ICON = 2.5
"""In ems: a picture that is no higher than this can stand among words, as in "pay 2 [coin]"."""
_BACKDROP = 0.7
"""A picture that covers this share of its page is the artwork of the whole page."""


class Positioned(Struct):
    pages: list[Page]
    doubts: tuple[str, ...]


def positioned_pages(events: Iterable[Event]) -> Positioned | None:
    """None unless nearly all the text is in placed lines."""
    reader = _Reader()
    struck: list[str] = []
    for kind, element, text in events:
        if kind == "open":
            reader.open(element)
        elif kind == "close":
            reader.close(element)
        elif element.struck or reader.hides(element):
            struck.append(" ".join(clean_text(text).split()))
        else:
            reader.write(element, clean_text(text).replace("\n", " "))
    placed = sum(len(span.text) for page in reader.pages for span in page.spans)
    loose = sum(map(len, reader.loose))
    if len(reader.lines) < _LEAST_LINES or loose > placed / 4 or not 0 < placed <= 160 * len(reader.lines):
        return None
    lines = [line for line in reader.lines if line.spans]
    respace(lines)
    fit_widths(lines)
    for page in reader.pages:
        page.height = max([page.height, *(span.base + span.size for span in page.spans)])
    reader.pages[-1].turned += reader.loose
    return Positioned(reader.pages, (*left_out(struck), *_backdrops_said(reader.backdrops, lines)))


def _backdrops_said(pages: Mapping[int, Page], lines: Sequence[PlacedLine]) -> tuple[str, ...]:
    """Gives each page the pictures that its gaps suggest. One with no text is lost, save the cover."""
    boxes: dict[int, list[Rect]] = defaultdict(list)
    for line in lines:
        first = line.spans[0]
        boxes[max(1, line.page)].append(
            Rect(first.left, first.base - first.size, line.spans[-1].right, first.base)
        )
    for number, page in pages.items():
        page.images += gaps_between(boxes[number], page.height)
        page.lost = number > 1 and not page.spans
    said = f"The artwork of {name_pages(sorted(pages))} is a picture behind the text."
    return (f"{said} Any charts or signs that are part of it were not read.",) if pages else ()


class _Reader:
    def __init__(self) -> None:
        self.pages: list[Page] = []
        self.loose: list[str] = []
        self.lines: list[PlacedLine] = []
        self.backdrops: dict[int, Page] = {}
        """By their numbers, the pages that have a picture with no place of its own."""
        self._sheets: list[Element] = []
        """Each open element that is as large as a page."""
        self._count = 0
        self._placed: list[Element] = []
        self._left = self._top = 0.0
        self._base: float | None = None
        self._scale = 1.0

    def open(self, element: Element) -> None:
        left, top, bottom = (element.length(side) for side in ("left", "top", "bottom"))
        placed = left is not None and (top is not None or (bottom is not None and bool(self._sheets)))
        painted = "url(" in element.css.get("background", "")
        if picture := picture_of(element):
            if not (element.struck or self.hides(element)):
                self._add_picture(element, picture.inline, placed)
        elif not self._sheets and (element.length("height") or 0) > 250:
            self._sheets.append(element)
            self._count += 1
            if painted:
                self._add_backdrop()
        elif placed:
            if painted:
                self._add_picture(element, "", placed)
            self._placed.append(element)
            self._start_line(element)
        elif element.tag == "br" and self._placed and self._base is not None:
            self._left, _ = self._corner(self._placed)
            self._base += self._placed[-1].length("line-height") or 1.2 * element.size * self._scale
            self.lines.append(PlacedLine(self._count, [], self.lines[-1].broken + 1))

    def _add_picture(self, element: Element, words: str, placed: bool) -> None:
        """`words` stand for it if it is within a line."""
        size, page = size_of(element), self._page()
        covers = size and size[0] * size[1] > _BACKDROP * page.width * page.height > 0
        if size and not covers and (placed or (self._placed and size[1] > _ICON * element.size)):
            left, top = self._corner([*self._placed, element])
            if placed and element.length("top") is None:
                top = page.height - (element.length("bottom") or 0) - size[1]
            page.images.append(Rect(left, top, left + size[0], top + size[1]))
            page.pictures.append(page.images[-1])
        elif self._placed and not (placed or covers):
            self._left += width_of(" ", element.size)
            self._add_span(element, words, size[0] if size else element.size)
            page.spans[-1].spaced = True
        else:
            self._add_backdrop()

    def _add_backdrop(self) -> None:
        page = self._page()
        self.backdrops[page.number] = page

    @staticmethod
    def _corner(placed: Sequence[Element]) -> tuple[float, float]:
        """The left and top of the last of these elements, each of which is placed within the one before."""
        left, top = (sum(each.length(side) or 0 for each in placed[-4:]) for side in ("left", "top"))
        return left, top

    def _start_line(self, element: Element) -> None:
        scale = _SCALE.match(element.css.get("transform", "").replace(" ", ""))
        self._scale = (float(scale[1]) if scale else 0) or 1
        self._left, self._top = self._corner(self._placed)
        self._base = None
        self.lines.append(PlacedLine(self._count, []))
        if element.length("top") is None:
            self._base = (self._sheets[0].length("height") or 0) - (element.length("bottom") or 0)

    def hides(self, element: Element) -> bool:
        """Converters hide whole pages until they are scrolled to, so only part of a line counts as hidden."""
        return element.hidden and bool(self._placed) and not self._placed[-1].hidden

    def close(self, element: Element) -> None:
        for stack in (self._sheets, self._placed):
            if stack and stack[-1] is element:
                stack.pop()

    def write(self, element: Element, text: str) -> None:
        if not self._placed:
            self.loose += [text.strip()] * bool(text.strip())
            return
        size, done = self._size(element), 0
        for piece in _PIECE.finditer(text):
            self._left += width_of(text[done : piece.start()], size)
            self._add_span(element, piece[0], width_of(piece[0], size))
            done = piece.end()
        self._left += width_of(text[done:], size)

    def _size(self, element: Element) -> float:
        return round(element.size * self._scale, 1) or 1

    def _add_span(self, element: Element, text: str, width: float) -> None:
        size = self._size(element)
        if self._base is None:
            self._base = self._top + 0.8 * size
        span = Span(text, self._left, self._left + width, self._base, size, element.bold, element.italic)
        self._left = span.right
        self._page().spans.append(span)
        self.lines[-1].spans.append(span)

    def _page(self) -> Page:
        number = max(1, self._count)
        if not self.pages or self.pages[-1].number != number:
            width, height = (
                self._sheets[0].length(side) or 0 if self._sheets else 0 for side in ("width", "height")
            )
            self.pages.append(Page(number, width or 612, height, []))
        return self.pages[-1]
