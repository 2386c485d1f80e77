"""PDF files, read with PDFium."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from typing import Literal

from msgspec.structs import replace
from PIL.Image import Image
from pypdfium2 import PdfDocument, PdfiumError

from rules_index.model.blocks import Reading
from rules_index.model.source import name_pages
from rules_index.progress import Progress
from rules_index.read import limits, scan
from rules_index.read.decode import clean_text
from rules_index.read.detect import damaged
from rules_index.read.layout import read_pages
from rules_index.read.layout.page import Page
from rules_index.read.pdf.annotations import add_annotations
from rules_index.read.pdf.artwork import add_artwork
from rules_index.read.pdf.damage import damaged_pages
from rules_index.read.pdf.glyphs import UNKNOWN
from rules_index.read.pdf.opening import PDFIUM, opened
from rules_index.read.pdf.streams import check_expansion, has_hidden_layer
from rules_index.read.pdf.view import View
from rules_index.read.pdf.words import Words
from rules_index.read.scan import tesseract

_STAMP = 80
"""A scan may carry this many characters of real text: a page number, or the scanner's name."""
_FEWEST_TO_JUDGE = 20
"""In words. With a third of so many unknown, the fonts do not say which letters they draw."""
_DOTS_AN_INCH = 300
_LONGEST_SIDE = 6000
"""In pixels, of a page that is drawn for OCR."""
_LETTER_PAPER = (612, 792)
_MOST_ATTACHMENTS = 20
_HIDDEN_LAYER = "It has a layer that is switched off. Any text in that layer was read with the rest."

_State = Literal["typeset", "scan", "illegible", "layered"]
"""An illegible page's fonts give rubbish. A layered one is a scan with the text of an earlier OCR upon it."""


def read_pdf(content: bytes, name: str, progress: Progress) -> Reading:
    check_expansion(content, name)
    with opened(content, name) as (document, count):
        read = list(_read_pages(document, count, name, progress))
        pages = [page for page, _ in read]
        doubts = [*_damage(pages, content, name), *_attachments(document)]
        doubts += [_HIDDEN_LAYER] * has_hidden_layer(content)
        layered = [page for page, state in read if state == "layered"]
        scans = _scans(read)
        if scans and tesseract.engine():
            seen = scan.read_by_ocr(
                partial(_drawn, document), scans, name, progress, _is_typeset(count, len(scans))
            )
            for page in (seen := [page for page in seen if page.spans]):
                page.lost, page.comments = pages[page.number - 1].lost, pages[page.number - 1].comments
                pages[page.number - 1] = page
            layered += seen
            doubts += [scan.ocr_caution([page.number for page in seen])] if seen else []
        elif scans:
            doubts.append(_without_ocr(pages, scans, name))
    for page, (_, state) in zip(pages, read, strict=True):
        page.lost |= state == "illegible" and not page.spans
    scan.even_out(layered)
    return read_pages(pages, "pdf", doubts)


def _damage(pages: Sequence[Page], content: bytes, name: str) -> Iterator[str]:
    """Notes on each damaged page that it is lost, and says so."""
    blank = any(not (page.spans or page.pictures) for page in pages)
    numbers = damaged_pages(content, blank)
    for page in pages:
        page.lost |= page.number in numbers
    if lost := [page.number for page in pages if page.lost]:
        if not any(page.spans or page.images for page in pages):
            raise damaged(name, "PDF")
        yield f"The file is damaged on {name_pages(lost)}. Download or save it again."


def _attachments(document: PdfDocument) -> Iterator[str]:
    with PDFIUM:
        count = min(document.count_attachments(), _MOST_ATTACHMENTS)
        names = [clean_text(document.get_attachment(at).get_name())[:80] for at in range(count)]
    if names:
        yield f"Files attached to the PDF were not read: {', '.join(names)}. Save them from it, and add them."


def _scans(read: Sequence[tuple[Page, _State]]) -> list[int]:
    """The numbers of the pages that need OCR."""
    scans = [(page, state) for page, state in read if state in ("scan", "illegible")]
    if _is_typeset(len(read), len(scans)):
        # In a book that has text, the cover and any page with a running head are only pictures.
        scans = [
            (page, state) for page, state in scans if state != "scan" or not (page.number == 1 or page.spans)
        ]
    return [page.number for page, _ in scans]


def _is_typeset(pages: int, scans: int) -> bool:
    return pages > 3 * scans


def _without_ocr(pages: Sequence[Page], scans: Sequence[int], name: str) -> str:
    for number in scans:
        pages[number - 1].lost = True
    if not any(page.spans for page in pages if page.number not in scans):
        raise tesseract.needs_ocr(name)
    return (
        f"{name_pages(scans).capitalize()} held only pictures. To read scans by OCR, "
        f"install Tesseract ({tesseract.install_command()}) and add the file again."
    )


def _read_pages(
    document: PdfDocument, count: int, name: str, progress: Progress
) -> Iterator[tuple[Page, _State]]:
    characters = 0
    for number in range(1, count + 1):
        try:
            with PDFIUM:
                page, state = _page(document, number, name)
        except PdfiumError:
            page, state = Page(number, *_LETTER_PAPER, [], lost=True), "typeset"
        characters += _length(page)
        limits.check_characters(characters, name)
        yield page, state
        progress(f"Reading {name}", number, count)


def _page(document: PdfDocument, number: int, name: str) -> tuple[Page, _State]:
    with closing(document[number - 1]) as source, closing(source.get_textpage()) as text:
        limits.check_page(text.count_chars(), name)
        words = Words(text)
        view = replace(View(*source.get_bbox()), turns=words.direction())
        page = Page(number, *view.size, [])
        page.spans, page.turned = words.read(view, clipped=add_artwork(source, view, page))
        add_annotations(source, view, page)
        unknown = sum(UNKNOWN in span.text for span in page.spans)
        if not words.are_legible() or 3 * unknown > len(page.spans) >= _FEWEST_TO_JUDGE:
            return replace(page, spans=[], turned=[]), "illegible"
        return page, "scan" if _is_scan(page) else "layered" if words.are_invisible() else "typeset"


def _is_scan(page: Page) -> bool:
    """Whether it has pictures and no text, or is mostly picture with only a stamp of text."""
    pictured = sum(picture.width * picture.height for picture in page.pictures)
    length = _length(page)
    return length < _STAMP and (2 * pictured > page.width * page.height or bool(page.pictures and not length))


def _length(page: Page) -> int:
    return sum(len(span.text) + 1 for span in page.spans)


def _drawn(document: PdfDocument, number: int) -> Image:
    with PDFIUM, closing(document[number - 1]) as page:
        scale = min(_DOTS_AN_INCH / 72, _LONGEST_SIDE / max(page.get_size()))
        with closing(page.render(scale, grayscale=True, may_draw_forms=False)) as bitmap:
            image: Image = bitmap.to_pil().copy()
            return image
