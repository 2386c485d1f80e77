"""Scanned pages, read by Tesseract if it is installed."""

import math
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from statistics import median
from typing import TYPE_CHECKING

from msgspec import Struct
from PIL import ImageChops
from PIL.Image import Image

from rules_index.model.blocks import Reading
from rules_index.model.source import name_pages
from rules_index.progress import Progress
from rules_index.read.layout import read_pages
from rules_index.read.layout.page import Page, Rect, Span, around
from rules_index.read.scan import tesseract
from rules_index.read.scan.tesseract import TextLine

if TYPE_CHECKING:
    from rules_index.read.scan.proofing import Proofreader

_SMALL_PRINT = 0.88
"""Of the usual size: what a run of lines is given that measures under `_NEARLY_USUAL` of it."""
_NEARLY_USUAL = 0.92
_MOST_RULES = 400
_GLANCE = 800
"""In pixels, of a page's longer side when it is checked for being blank."""
_SHARP, _EDGES_OF_A_WORD = 80, 20
"""A word has so many pixels that differ from the next by so many shades."""
_MISMEASURED = 0.25
"""A line that is no more than this share off the usual size is in that size, or in small print."""


class _Seen(Struct):
    """What OCR found on a page, in pixels."""

    number: int
    size: tuple[int, int]
    lines: list[TextLine]
    labels: list[TextLine]
    pictures: list[Rect]
    rules: list[Rect]


def read_pictures(images: Sequence[Image], name: str, progress: Progress) -> Reading:
    """Photographs or scans of pages, one to an image, counted from 1."""
    if not tesseract.engine():
        raise tesseract.needs_ocr(name)
    pages = read_by_ocr(lambda number: images[number - 1], range(1, len(images) + 1), name, progress)
    even_out(pages)
    return read_pages(pages, "picture", [ocr_caution([page.number for page in pages])])


def ocr_caution(numbers: Sequence[int]) -> str:
    return f"{name_pages(numbers).capitalize()} had to be read by OCR: check figures against the print."


def read_by_ocr(
    image_of: Callable[[int], Image],
    numbers: Sequence[int],
    name: str,
    progress: Progress,
    mostly_pictures: bool = False,
) -> list[Page]:
    """The pages with these numbers, several at a time.

    Pages that are likely to be pictures will read badly any way up, so they are tried only once, and not
    at all if they look blank.
    """
    from rules_index.read.scan.proofing import Proofreader

    def read(number: int) -> _Seen:
        return _see(image_of(number).convert("L"), number, name, mostly_pictures)

    seen = []
    task = f"Reading {name} by OCR"
    progress(task, 0, len(numbers))
    pool = ThreadPoolExecutor(min(4, os.cpu_count() or 1))
    try:
        for each in pool.map(read, numbers):
            seen.append(each)
            progress(task, len(seen), len(numbers))
    finally:
        pool.shutdown(cancel_futures=True)
    proofreader = Proofreader(line for each in seen for line in each.lines)
    return [_page(each, proofreader) for each in seen]


def _see(image: Image, number: int, name: str, likely_picture: bool) -> _Seen:
    if likely_picture and _is_blank(image):
        return _Seen(number, image.size, [], [], [], [])
    # numpy is slow to load, and most PDFs need no OCR
    from rules_index.read.scan.drawings import pictures_apart
    from rules_index.read.scan.ink import cleaned
    from rules_index.read.scan.rereading import reread

    page = cleaned(image)
    if likely_picture:
        lines = tesseract.find_lines(page.image, name, tesseract.Mode.ANY_WAY_UP)
    else:
        lines = tesseract.read_page(page.image, name)
    lines = reread(lines, page.image, page.ink, name) if tesseract.reads_well(lines) else lines
    parted = pictures_apart(lines, page.ink)
    return _Seen(number, image.size, parted.text, parted.labels, parted.pictures, page.rules)


def _is_blank(grey: Image) -> bool:
    """Whether it has no edge as sharp as a letter's: an empty page, or an endpaper's texture."""
    small = grey.reduce(max(1, round(max(grey.size) / _GLANCE)))
    steps = ImageChops.difference(small, ImageChops.offset(small, 1, 0))
    return sum(steps.crop((1, 0, *small.size)).histogram()[_SHARP:]) < _EDGES_OF_A_WORD


def _page(seen: _Seen, proofreader: "Proofreader") -> Page:
    """The page upright, 800 units high and with its skew taken out."""
    lines, (width, height), number = seen.lines, seen.size, seen.number
    angle = median([line.angle for line in lines] or [0])
    skew = math.atan(median([line.baseline[0] for line in lines if line.baseline] or [0]))
    scale = 800 / (width if angle % 180 else height)
    page = Page(number, scale * (height if angle % 180 else width), 800, [])
    turn = skew - math.radians(angle)

    def place(x: float, y: float) -> tuple[float, float]:
        x, y = (x - width / 2) * scale, (y - height / 2) * scale
        return (
            x * math.cos(turn) + y * math.sin(turn) + page.width / 2,
            y * math.cos(turn) - x * math.sin(turn) + page.height / 2,
        )

    labels = (" ".join(word.text for word in each.words) for each in seen.labels if proofreader.is_text(each))
    page.turned = [label for label in labels if any(map(str.isalnum, label))]
    for picture in seen.pictures:
        corners = place(picture.left, picture.top), place(picture.right, picture.bottom)
        page.images.append(around(Rect(x, y, x, y) for x, y in corners))
    for rule in seen.rules[:_MOST_RULES]:
        x, y = place((rule.left + rule.right) / 2, (rule.top + rule.bottom) / 2)
        reach = scale * max(rule.width, rule.height) / 2
        level = (rule.width > rule.height) != bool(angle % 180)
        page.rules.append(Rect(x - reach, y, x + reach, y) if level else Rect(x, y - reach, x, y + reach))
    for line in filter(proofreader.is_text, lines):
        words = list(proofreader.proofed(line))
        boxes = [(place(w.box.left, w.box.top), place(w.box.right, w.box.bottom)) for w, _ in words]
        base = median([max(one[1], other[1]) for one, other in boxes] or [0])
        if line.baseline:
            base = place(line.box.left, line.baseline[1])[1]
        size = round(1.1 * scale * line.size, 1) or 1
        for (_, text), (one, other) in zip(words, boxes, strict=True):
            # Ink is narrower than type, which would make every space look wide.
            left, right = min(one[0], other[0]) - 0.05 * size, max(one[0], other[0]) + 0.05 * size
            page.spans.append(Span(text, left, right, base, size, spaced=True))
    return page


def even_out(pages: Sequence[Page]) -> None:
    """OCR measures every line a little differently. Each is given the usual size, or that of small print."""
    for page in pages:
        page.scanned = True
    usual = median([span.size for page in pages for span in page.spans] or [0])
    for column in (column for page in pages for column in _columns(page.spans, usual)):
        sizes = [span.size for span in column]
        nearby = usual
        for at, span in enumerate(column):
            if at == 0 or span.left < column[at - 1].left:
                nearby = median(sizes[max(0, at - 30) : at + 30])
            if (1 - _MISMEASURED) * min(usual, nearby) < span.size < (1 + _MISMEASURED) * usual:
                span.size = round(_SMALL_PRINT * usual, 1) if nearby < _NEARLY_USUAL * usual else usual


def _columns(spans: Sequence[Span], em: float) -> list[list[Span]]:
    """The words in runs that go down the page, so that a sidebar is not measured with the text before it."""
    runs: list[list[Span]] = []
    for span in spans:
        if not runs or span.base < runs[-1][-1].base - 3 * em:
            runs.append([])
        runs[-1].append(span)
    return runs
