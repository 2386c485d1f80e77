"""The pages of a PDF or a photograph: each as an image, and as words with their places on it."""

from contextlib import closing

from msgspec import Struct
from PIL import Image, ImageOps
from pypdfium2 import PdfDocument, PdfiumError, PdfPage, PdfPosConv, PdfTextPage

from rules_index.errors import UmpireError
from rules_index.read.detect import container_of
from rules_index.read.layout.page import Rect
from rules_index.read.pdf.opening import PDFIUM, opened
from rules_index.read.pdf.words import WORD, Words
from rules_index.read.photographs import Photographs, are_photographs
from rules_index.read.scan import tesseract

_OCR_SIDE = 3000
"""In pixels, of the longer side of a page whose words are found by OCR."""
_FEWEST_WORDS = 15
"""A scan may have a few words of real text, such as its page number."""
_FINE = 100_000


class Word(Struct, frozen=True):
    text: str
    box: Rect
    """In shares of the image's width and height."""


class Original:
    """A file that has printed pages. They are counted from 1."""

    def __init__(self, content: bytes, name: str) -> None:
        self._content, self._name = content, name
        self._photographs = Photographs(content, name) if are_photographs(content, name) else None
        if self._photographs:
            self.count: int = len(self._photographs)
        elif container_of(content, name) == "pdf":
            with opened(content, name) as (_, self.count):
                pass
        else:
            raise UmpireError(
                "no-printed-page",
                f"{name} has no printed pages: only a PDF or a photograph has.",
            )

    def image(self, number: int, side: int) -> Image.Image:
        """The page, turned so that its text is upright. Its longer side has `side` pixels."""
        if self._photographs:
            return ImageOps.contain(self._photographs[number - 1], (side, side))
        with (
            opened(self._content, self._name) as (document, _),
            PDFIUM,
            closing(self._page(document, number)) as page,
            closing(page.get_textpage()) as text,
            closing(page.render(side / max(page.get_size()), 90 * _turns(page, text))) as bitmap,
        ):
            image: Image.Image = bitmap.to_pil().convert("RGB")
            return image

    def words(self, number: int) -> list[Word]:
        """In the file's order. A scan takes some seconds, and has none unless Tesseract is installed."""
        words = [] if self._photographs else self._typeset_words(number)
        if len(words) >= _FEWEST_WORDS or not tesseract.engine():
            return words
        image = self.image(number, _OCR_SIDE)
        lines = tesseract.read_page(image, self._name)
        seen = [
            Word(word.text, word.box.scaled(1 / image.width, 1 / image.height))
            for line in lines
            for word in line.words
        ]
        return max(words, seen, key=len)

    def _typeset_words(self, number: int) -> list[Word]:
        with (
            opened(self._content, self._name) as (document, _),
            PDFIUM,
            closing(self._page(document, number)) as page,
            closing(page.get_textpage()) as text,
        ):
            reader = Words(text)
            place = PdfPosConv(page, (0, 0, _FINE, _FINE, _turns(page, text)))
            words = []
            for found in WORD.finditer(reader.text if reader.are_legible() else ""):
                boxes = [text.get_charbox(at, loose=True) for at in (found.start(), found.end() - 1)]
                xs, ys = zip(
                    *(place.to_bitmap(*corner) for box in boxes for corner in (box[:2], box[2:])), strict=True
                )
                box = Rect(min(xs), min(ys), max(xs), max(ys)).scaled(1 / _FINE, 1 / _FINE)
                if Rect(0, 0, 1, 1).holds(box, slack=0.02):
                    words.append(Word(found[0], box))
            return words

    def _page(self, document: PdfDocument, number: int) -> PdfPage:
        try:
            return document[number - 1]
        except PdfiumError:
            raise UmpireError(
                "damaged-file", f"Page {number} of {self._name} is damaged. Download or save the file again."
            ) from None


def _turns(page: PdfPage, text: PdfTextPage) -> int:
    """The quarter turns clockwise that set the text upright, after those that the file asks for."""
    return int(Words(text).direction() - page.get_rotation() // 90) % 4 if text.count_chars() else 0
