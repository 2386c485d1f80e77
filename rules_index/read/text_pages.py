"""The lines of a text file with their pages, and what is printed around a page's text."""

import re
from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

# "=== PAGE 7 ===", "--- Page 7 ---", "[Page 7]": what OCR tools put between pages.
_PAGE_MARK = re.compile(r"[-=\[<*#_ ]{1,40}page (\d{1,4})(?: of \d{1,4})?[-=\]>*#_ ]{1,40}", re.IGNORECASE)
_RULED_LINE = re.compile(r"[-=_*~+|:─━═ ]{3,}|[|:;.,'’‘_~]")
_PAGE_NUMBER = re.compile(r"[-– ]{0,3}(?:page )?(\d{1,4})(?: of \d{1,4})?[-– ]{0,3}", re.IGNORECASE)
_EDGE_LINES = 2
_FEWEST_REPEATS = 3


class Line(Struct):
    text: str
    """As written, without the space at its end."""
    page: int | None
    furniture: bool = False


def split_lines(text: str) -> list[Line]:
    lines = list(_lines(text))
    pages: dict[int, list[Line]] = {}
    for line in lines:
        if line.page is not None and line.text and not line.furniture:
            pages.setdefault(line.page, []).append(line)
    edges = [
        line
        for page in pages.values()
        for at, line in enumerate(page)
        if at < _EDGE_LINES or at >= len(page) - _EDGE_LINES
    ]
    repeats = Counter(signature for _, signature in {(line.page, _signature(line)) for line in edges})
    for line in edges:
        line.furniture = repeats[_signature(line)] >= max(_FEWEST_REPEATS, len(pages) / 4)
    return lines


def _lines(text: str) -> Iterator[Line]:
    sheets = text.split("\f")
    page = None
    for count, sheet in enumerate(sheets, 1):
        page = count if len(sheets) > 1 else page
        for line in map(str.rstrip, sheet.split("\n")):
            if mark := _PAGE_MARK.fullmatch(line):
                page = int(mark[1])
            yield Line(line, page, bool(mark or _RULED_LINE.fullmatch(line)))


def _signature(line: Line) -> str:
    """Equal for a running head on every page, and for page numbers that keep step with the pages."""
    text = " ".join(line.text.split())
    if number := _PAGE_NUMBER.fullmatch(text):
        return str(int(number[1]) - (line.page or 0))
    return re.sub(r"^\d{1,4} | \d{1,4}$", "", text)
