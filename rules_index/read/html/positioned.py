"""HTML that was converted from a PDF, and is nothing but lines placed on pages."""

import re
from collections.abc import Iterable

from rules_index.read.decode import clean_text
from rules_index.read.html.events import Element, Event
from rules_index.read.layout.page import Page, Span

_SCALE = re.compile(r"matrix\((\d?\.?\d{1,12}),0[.0]{0,12},")
_PIECE = re.compile(r"\S+(?: {1,3}\S+)*")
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
_LEAST_LINES = 6


def positioned_pages(events: Iterable[Event]) -> list[Page] | None:
    """The pages; None unless nearly all the text is in placed lines."""
    reader = _Reader()
    for kind, element, text in events:
        if kind == "open":
            reader.open(element)
        elif kind == "close":
            reader.close(element)
        else:
            reader.write(element, clean_text(text).replace("\n", " "))
    placed = sum(len(span.text) for page in reader.pages for span in page.spans)
    loose = sum(map(len, reader.loose))
    if reader.lines < _LEAST_LINES or loose > placed / 4 or placed > 160 * reader.lines:
        return None
    for page in reader.pages:
        page.height = max(page.height, *(span.base + span.size for span in page.spans))
    reader.pages[-1].turned += reader.loose
    return reader.pages


class _Reader:
    def __init__(self) -> None:
        self.pages: list[Page] = []
        self.loose: list[str] = []
        self.lines = 0
        self._sheets: list[Element] = []
        """Each open element that is as large as a page."""
        self._count = 0
        self._placed: list[Element] = []
        self._left = self._top = 0.0
        self._base: float | None = None
        self._scale = 1.0

    def open(self, element: Element) -> None:
        left, top, bottom = (element.length(side) for side in ("left", "top", "bottom"))
        if not self._sheets and (element.length("height") or 0) > 250 and element.tag != "img":
            self._sheets.append(element)
            self._count += 1
        elif left is not None and (top is not None or (bottom is not None and self._sheets)):
            self._placed.append(element)
            self._start_line(element)
            self.lines += 1
        elif element.tag == "br" and self._placed and self._base is not None:
            self._left = sum(each.length("left") or 0 for each in self._placed[-4:])
            self._base += 1.2 * element.size * self._scale

    def _start_line(self, element: Element) -> None:
        scale = _SCALE.match(element.css.get("transform", "").replace(" ", ""))
        self._scale = (float(scale[1]) if scale else 0) or 1
        self._left = sum(each.length("left") or 0 for each in self._placed[-4:])
        self._top = sum(each.length("top") or 0 for each in self._placed[-4:])
        self._base = None
        if element.length("top") is None:
            self._base = (self._sheets[0].length("height") or 0) - (element.length("bottom") or 0)

    def close(self, element: Element) -> None:
        for stack in (self._sheets, self._placed):
            if stack and stack[-1] is element:
                stack.pop()

    def write(self, element: Element, text: str) -> None:
        if not self._placed:
            self.loose += [text.strip()] * bool(text.strip())
            return
        size = round(element.size * self._scale, 1) or 1
        done = 0
        for piece in _PIECE.finditer(text):
            if self._base is None:
                self._base = self._top + 0.8 * size
            left = self._left + _width(text[done : piece.start()], size)
            self._left, done = left + _width(piece[0], size), piece.end()
            self._page().spans.append(
                Span(piece[0], left, self._left, self._base, size, element.bold, element.italic)
            )
        self._left += _width(text[done:], size)

    def _page(self) -> Page:
        number = max(1, self._count)
        if not self.pages or self.pages[-1].number != number:
            width, height = (
                self._sheets[0].length(side) or 0 if self._sheets else 0 for side in ("width", "height")
            )
            self.pages.append(Page(number, width or 612, height, []))
        return self.pages[-1]


def _width(text: str, size: float) -> float:
    return size * sum(_WIDTHS.get(letter, 0.5) for letter in text)
