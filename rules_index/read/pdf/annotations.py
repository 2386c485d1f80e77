"""What someone has marked on a PDF page: words struck out or put in, notes, and attached files."""

import ctypes
from collections.abc import Iterator
from typing import Any

import pypdfium2.raw as pdfium
from pypdfium2 import PdfPage

from rules_index.model.unread import mark
from rules_index.read.decode import clean_text
from rules_index.read.layout.page import Page, Rect
from rules_index.read.pdf.view import View

_MOST_ANNOTATIONS = 2000
_UNSEEN = pdfium.FPDF_ANNOT_FLAG_HIDDEN | pdfium.FPDF_ANNOT_FLAG_NOVIEW
_WORDLESS = (pdfium.FPDF_ANNOT_LINK, pdfium.FPDF_ANNOT_POPUP, pdfium.FPDF_ANNOT_WIDGET)
"""A pop-up only repeats the words of the annotation that it belongs to."""
_STROKES = (pdfium.FPDF_ANNOT_LINE, pdfium.FPDF_ANNOT_INK, pdfium.FPDF_ANNOT_POLYLINE)
"""A level one counts as a printed line does: through a word, it strikes the word out."""
_TALLEST_STROKE = 14
"""In points, with the margin that editors leave round it."""
_WIDEST_PEN = 4
"""In points. A highlighter's stroke is wider, or lets the words show through."""


def add_annotations(source: PdfPage, view: View, page: Page) -> None:
    for at in range(min(pdfium.FPDFPage_GetAnnotCount(source), _MOST_ANNOTATIONS)):
        annotation = pdfium.FPDFPage_GetAnnot(source, at)
        try:
            if not pdfium.FPDFAnnot_GetFlags(annotation) & _UNSEEN:
                _add(annotation, view, page)
        finally:
            pdfium.FPDFPage_CloseAnnot(annotation)


def _add(annotation: Any, view: View, page: Page) -> None:
    kind, edges = pdfium.FPDFAnnot_GetSubtype(annotation), pdfium.FS_RECTF()
    if kind in _WORDLESS or not pdfium.FPDFAnnot_GetRect(annotation, edges):
        return
    box, words = view.rect(edges.left, edges.bottom, edges.right, edges.top), _contents(annotation)
    if kind in (pdfium.FPDF_ANNOT_STRIKEOUT, pdfium.FPDF_ANNOT_REDACT):
        page.struck += list(_stretches(annotation, view)) or [box]
    elif kind in _STROKES and box.width > box.height < _TALLEST_STROKE and not _highlights(annotation):
        middle = (box.top + box.bottom) / 2
        page.rules.append(Rect(box.left, middle, box.right, middle))
    if kind == pdfium.FPDF_ANNOT_FILEATTACHMENT:
        page.comments.append((box, mark("attachment", words)))
    elif words:
        (page.insertions if kind == pdfium.FPDF_ANNOT_CARET else page.comments).append((box, words))


def _highlights(annotation: Any) -> bool:
    """Whether a stroke is a highlighter's, which tablets save as ink."""
    opacity, radius, width = ctypes.c_float(1), ctypes.c_float(), ctypes.c_float()
    pdfium.FPDFAnnot_GetNumberValue(annotation, b"CA", opacity)
    pdfium.FPDFAnnot_GetBorder(annotation, radius, radius, width)
    return opacity.value < 1 or width.value > _WIDEST_PEN


def _stretches(annotation: Any, view: View) -> Iterator[Rect]:
    """A mark that runs over several lines has a box for each."""
    quad = pdfium.FS_QUADPOINTSF()
    for at in range(min(pdfium.FPDFAnnot_CountAttachmentPoints(annotation), _MOST_ANNOTATIONS)):
        if pdfium.FPDFAnnot_GetAttachmentPoints(annotation, at, quad):
            xs, ys = (quad.x1, quad.x2, quad.x3, quad.x4), (quad.y1, quad.y2, quad.y3, quad.y4)
            yield view.rect(min(xs), min(ys), max(xs), max(ys))


def _contents(annotation: Any) -> str:
    size = pdfium.FPDFAnnot_GetStringValue(annotation, b"Contents", None, 0)
    buffer = ctypes.create_string_buffer(size)
    pdfium.FPDFAnnot_GetStringValue(
        annotation, b"Contents", ctypes.cast(buffer, ctypes.POINTER(pdfium.FPDF_WCHAR)), size
    )
    return " ".join(clean_text(buffer.raw.decode("utf-16-le", "replace")).split())
