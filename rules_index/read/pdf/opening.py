"""Opening a PDF with PDFium."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

import pypdfium2.raw as pdfium
from pypdfium2 import PdfDocument, PdfiumError

from rules_index.read import limits
from rules_index.read.detect import damaged, password_protected

PDFIUM = threading.Lock()
"""Held for every call to PDFium, which is not thread-safe, even across documents."""


@contextmanager
def opened(content: bytes, name: str) -> Iterator[tuple[PdfDocument, int]]:
    """The document, and how many pages it has."""
    try:
        with PDFIUM:
            document = PdfDocument(content)
            count = len(document)
    except PdfiumError as error:
        locked = error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY)
        raise (password_protected(name) if locked else damaged(name, "PDF")) from error
    try:
        limits.check_pages(count, name)
        yield document, count
    finally:
        with PDFIUM:
            document.close()
