"""Scanned pages, read by Tesseract if it is installed."""

import math
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from statistics import median

from PIL.Image import Image

from rules_index.model.blocks import Reading
from rules_index.model.source import name_pages
from rules_index.progress import Progress
from rules_index.read.layout import read_pages
from rules_index.read.layout.page import Page, Span
from rules_index.read.scan import tesseract
from rules_index.read.scan.tesseract import TextLine

_LEAST_CONFIDENCE = 45
"""Of a line, out of 100. Below this are the marks that maps and pictures are taken for."""
_BULLETS = frozenset("¢«»°®e")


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
    image_of: Callable[[int], Image], numbers: Sequence[int], name: str, progress: Progress
) -> list[Page]:
    """The pages with these numbers, several at a time."""

    def read(number: int) -> Page:
        image = image_of(number)
        return _page(tesseract.find_lines(image, name), *image.size, number)

    pages = []
    task = f"Reading {name} by OCR"
    progress(task, 0, len(numbers))
    pool = ThreadPoolExecutor(min(4, os.cpu_count() or 1))
    try:
        for page in pool.map(read, numbers):
            pages.append(page)
            progress(task, len(pages), len(numbers))
    finally:
        pool.shutdown(cancel_futures=True)
    return pages


def _page(lines: Sequence[TextLine], width: int, height: int, number: int) -> Page:
    """The page upright, 800 units high and with its skew taken out."""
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

    for line in lines:
        if sum(word.confidence for word in line.words) < _LEAST_CONFIDENCE * len(line.words):
            continue
        boxes = [(place(w.box.left, w.box.top), place(w.box.right, w.box.bottom)) for w in line.words]
        base = median(max(one[1], other[1]) for one, other in boxes)
        if line.baseline:
            base = place(line.box.left, line.baseline[1])[1]
        size = round(1.1 * scale * line.size, 1) or 1
        spans = []
        for word, (one, other) in zip(line.words, boxes, strict=True):
            # Ink is narrower than type, which would make every space look wide.
            left, right = min(one[0], other[0]) - 0.05 * size, max(one[0], other[0]) + 0.05 * size
            spans.append(Span(word.text, left, right, base, size, spaced=True))
        page.spans += _mended(spans)
    return page


def _mended(line: Sequence[Span]) -> Iterator[Span]:
    """Tesseract has no bullet, and takes both a lone 1 and the rule of a table for a bar."""
    for at, span in enumerate(line):
        if at == 0 and line[1:] and span.text in _BULLETS:
            span.text = "•"
        elif span.text == "|":
            if not 0 < at < len(line) - 1 or line[at + 1].left - line[at - 1].right > 1.5 * span.size:
                continue
            span.text = "1" if line[at - 1].text.isalpha() and line[at + 1].text[0].islower() else "|"
        yield span


def even_out(pages: Sequence[Page]) -> None:
    """OCR measures every line a little differently. Each is given the usual size, or that of small print."""
    usual = median([span.size for page in pages for span in page.spans] or [0])
    for column in (column for page in pages for column in _columns(page.spans, usual)):
        sizes = [span.size for span in column]
        nearby = usual
        for at, span in enumerate(column):
            if at == 0 or span.left < column[at - 1].left:
                nearby = median(sizes[max(0, at - 30) : at + 30])
            if 0.75 * min(usual, nearby) < span.size < 1.25 * usual:
                span.size = round(0.88 * usual, 1) if nearby < 0.92 * usual else usual


def _columns(spans: Sequence[Span], em: float) -> list[list[Span]]:
    """The words in runs that go down the page, so that a sidebar is not measured with the text before it."""
    runs: list[list[Span]] = []
    for span in spans:
        if not runs or span.base < runs[-1][-1].base - 3 * em:
            runs.append([])
        runs[-1].append(span)
    return runs
