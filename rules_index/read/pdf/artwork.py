"""The rules, panels and pictures of a PDF page."""

import ctypes
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import pypdfium2.raw as pdfium
from pypdfium2 import PdfMatrix, PdfPage

from rules_index.read.layout.page import Page, Rect
from rules_index.read.pdf.clipping import address_of, is_clipped_away
from rules_index.read.pdf.view import View

_THICKEST_RULE = 3
_MOST_OBJECTS = 20_000
_MOST_SEGMENTS = 600
_MOST_RULES = 4000
_DEEPEST_FORM = 6
_PICTORIAL = (pdfium.FPDF_PAGEOBJ_PATH, pdfium.FPDF_PAGEOBJ_IMAGE)


def add_artwork(source: PdfPage, view: View, page: Page) -> set[int]:
    """Record what is drawn on the page. A map of a myriad strokes is given up on part-way.

    Gives the addresses of the pieces of text that are clipped away.
    """
    clipped = set()
    objects = _objects(source.raw, pdfium.FPDFPage_CountObjects, pdfium.FPDFPage_GetObject, PdfMatrix(), 0)
    for _, (drawn, kind, matrix) in zip(range(_MOST_OBJECTS), objects, strict=False):
        if kind == pdfium.FPDF_PAGEOBJ_TEXT:
            clipped.add(address_of(drawn))
            continue
        edges = [ctypes.c_float() for _ in range(4)]
        if not pdfium.FPDFPageObj_GetBounds(drawn, *edges):
            continue
        box = view.rect(*matrix.on_rect(*(edge.value for edge in edges)))
        if not 4 < max(box.width, box.height) < 100_000:
            continue
        if kind == pdfium.FPDF_PAGEOBJ_IMAGE:
            page.pictures.append(box)
            page.images.append(box)
        elif len(page.rules) < _MOST_RULES:
            _add_path(drawn, box, matrix, view, page)
    return clipped


def _objects(
    parent: Any, count: Any, get: Any, matrix: PdfMatrix, depth: int
) -> Iterator[tuple[Any, int, PdfMatrix]]:
    for at in range(count(parent)):
        drawn = get(parent, at)
        kind = pdfium.FPDFPageObj_GetType(drawn)
        if kind in _PICTORIAL or (kind == pdfium.FPDF_PAGEOBJ_TEXT and is_clipped_away(drawn)):
            yield drawn, kind, matrix
        elif kind == pdfium.FPDF_PAGEOBJ_FORM and depth < _DEEPEST_FORM:
            inner = _matrix(drawn).multiply(matrix)
            yield from _objects(
                drawn, pdfium.FPDFFormObj_CountObjects, pdfium.FPDFFormObj_GetObject, inner, depth + 1
            )


def _matrix(drawn: Any) -> PdfMatrix:
    raw = pdfium.FS_MATRIX()
    pdfium.FPDFPageObj_GetMatrix(drawn, raw)
    return PdfMatrix.from_raw(raw)


def _add_path(path: Any, box: Rect, outer: PdfMatrix, view: View, page: Page) -> None:
    filled, stroked = ctypes.c_int(), ctypes.c_int()
    pdfium.FPDFPath_GetDrawMode(path, filled, stroked)
    if min(box.width, box.height) <= _THICKEST_RULE:
        page.rules.append(_centre_line(box))
        return
    count = pdfium.FPDFPath_CountSegments(path)
    if count > _MOST_SEGMENTS:
        page.pictures.append(box)
        return
    sides = list(_straight_sides(path, count, _matrix(path).multiply(outer), view))
    # A panel has square or rounded corners, so its straight sides go most of the way round.
    panel = count < 24 and sum(side.width + side.height for side in sides) > 1.4 * (box.width + box.height)
    if stroked.value or (not panel and len(sides) > 8):
        page.rules += sides
    if panel and (stroked.value or (filled.value and not _is_white(path))):
        page.shades.append(box)
    elif not sides:
        page.pictures.append(box)


def _centre_line(box: Rect) -> Rect:
    x, y = (box.left + box.right) / 2, (box.top + box.bottom) / 2
    return Rect(box.left, y, box.right, y) if box.width > box.height else Rect(x, box.top, x, box.bottom)


def _straight_sides(path: Any, count: int, matrix: PdfMatrix, view: View) -> Iterator[Rect]:
    x, y = ctypes.c_float(), ctypes.c_float()
    points = []
    for at in range(count):
        segment = pdfium.FPDFPath_GetPathSegment(path, at)
        pdfium.FPDFPathSegment_GetPoint(segment, x, y)
        points.append((matrix.on_point(x.value, y.value), pdfium.FPDFPathSegment_GetType(segment)))
    for (start, _), (end, kind) in pairwise(points):
        side = view.rect(*start, *end)
        if (
            kind == pdfium.FPDF_SEGMENT_LINETO
            and min(side.width, side.height) < 0.5 < 4 < side.width + side.height
        ):
            yield side


def _is_white(path: Any) -> bool:
    red, green, blue, alpha = (ctypes.c_uint() for _ in range(4))
    pdfium.FPDFPageObj_GetFillColor(path, red, green, blue, alpha)
    return min(red.value, green.value, blue.value) > 252 or not alpha.value
