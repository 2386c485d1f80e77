"""PDF files, read with PDFium."""

from contextlib import closing
from functools import partial

from msgspec.structs import replace
from PIL.Image import Image
from pypdfium2 import PdfDocument, PdfiumError

from rules_index.model.blocks import Reading
from rules_index.model.source import name_pages
from rules_index.progress import Progress
from rules_index.read import limits, scan
from rules_index.read.detect import damaged
from rules_index.read.detect import password_protected as password_protected
from rules_index.read.layout import lay_out
from rules_index.read.layout.page import Page
from rules_index.read.pdf.artwork import add_artwork
from rules_index.read.pdf.opening import PDFIUM, opened
from rules_index.read.pdf.streams import check_expansion
from rules_index.read.pdf.view import View
from rules_index.read.pdf.words import Words
from rules_index.read.scan import tesseract

_STAMP = 80
"""A scan may carry this many characters of real text: a page number, or the scanner's name."""
_DOTS_AN_INCH = 300
_LONGEST_SIDE = 6000
"""In pixels, of a page that is drawn for OCR."""


def read_pdf(content: bytes, name: str, progress: Progress) -> Reading:
    check_expansion(content, name)
    with opened(content, name) as (document, count):
        pages, broken, scans, layered = _read_pages(document, count, name, progress)
        doubts = (
            [f"{name_pages(broken).capitalize()} could not be read: the file is damaged there."]
            if broken
            else []
        )
        if len(pages) > 3 * len(scans):
            # In a book that has text, the cover and any page with a running head are only pictures.
            typeset = {1, *(page.number for page in pages if page.spans)}
            scans = [number for number in scans if number not in typeset]
        if scans and tesseract.engine():
            recognised = scan.read_by_ocr(partial(_drawn, document), scans, name, progress)
            read = {page.number: page for page in recognised if page.spans}
            pages = [read.get(page.number, page) for page in pages]
            layered += read.values()
            if read:
                doubts.append(scan.ocr_caution(sorted(read)))
        elif scans and not any(page.spans for page in pages if page.number not in scans):
            raise tesseract.needs_ocr(name)
        elif scans:
            doubts.append(
                f"{name_pages(scans).capitalize()} held only pictures. To read scans by OCR, "
                f"install Tesseract ({tesseract.install_command()}) and add the file again."
            )
    if broken and not any(page.spans for page in pages):
        raise damaged(name, "PDF")
    scan.even_out(layered)
    return Reading(tuple(lay_out(pages)), "pdf", tuple(doubts))


def _read_pages(
    document: PdfDocument, count: int, name: str, progress: Progress
) -> tuple[list[Page], list[int], list[int], list[Page]]:
    """The pages; the numbers of the broken ones and of the scans; and those that were OCRed before."""
    pages: list[Page] = []
    broken: list[int] = []
    scans: list[int] = []
    layered: list[Page] = []
    characters = 0
    for number in range(1, count + 1):
        try:
            with PDFIUM:
                page, legible, invisible = _page(document, number, name)
        except PdfiumError:
            broken.append(number)
            continue
        length = sum(len(span.text) + 1 for span in page.spans)
        characters += length
        limits.check_characters(characters, name)
        pictured = sum(picture.width * picture.height for picture in page.pictures) / (
            page.width * page.height or 1
        )
        if not legible or (length < _STAMP and (pictured > 0.5 or (page.pictures and not length))):
            scans.append(number)
        elif invisible:
            layered.append(page)
        pages.append(page)
        progress(f"Reading {name}", number, count)
    return pages, broken, scans, layered


def _page(document: PdfDocument, number: int, name: str) -> tuple[Page, bool, bool]:
    """The page, whether its fonts say what their letters are, and whether its text lies unseen on a scan."""
    with closing(document[number - 1]) as source, closing(source.get_textpage()) as text:
        limits.check_page(text.count_chars(), name)
        words = Words(text)
        view = replace(View(*source.get_bbox()), turns=words.direction())
        legible = words.are_legible()
        page = Page(number, *view.size, *(words.read(view) if legible else ([], [])))
        add_artwork(source, view, page)
        return page, legible, words.are_invisible()


def _drawn(document: PdfDocument, number: int) -> Image:
    with PDFIUM, closing(document[number - 1]) as page:
        scale = min(_DOTS_AN_INCH / 72, _LONGEST_SIDE / max(page.get_size()))
        with closing(page.render(scale, grayscale=True, may_draw_forms=False)) as bitmap:
            image: Image = bitmap.to_pil().copy()
            return image
