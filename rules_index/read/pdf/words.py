"""The words of a PDF page, with their places and styles."""

import ctypes
import math
import re
from collections import Counter
from collections.abc import Collection, Iterator

import pypdfium2.raw as pdfium
from pypdfium2 import PdfTextPage

from rules_index.read.layout.page import Span
from rules_index.read.pdf.clipping import address_of
from rules_index.read.pdf.fonts import Font, font_of
from rules_index.read.pdf.glyphs import UNKNOWN, are_words, printed
from rules_index.read.pdf.view import View

# PDFium puts U+FFFE or U+0002 for a hyphen at a line's end, and no line break after it.
# Other control characters, though Python counts some as spaces, are glyphs that their font does not explain.
WORD = re.compile(r"(?:[^\s\ufffe\x02]|[\x0b\x0c\x1c-\x1f\x85])+[\ufffe\x02]?|[\ufffe\x02]")
_DOUBLED = re.compile(r"(?:(.)\1)+")
_SHORT_LETTER = re.compile(r"[acemnorsuvwxz]")
_INNER_FIGURE = re.compile(r"(?<=.)\d(?=.)")
_FIRST_SIGN = "\u2000"
"""A code that its font does not explain is the glyph's place in the font, unless it is as high as this."""
_OFF_THE_LINE = 0.2
"""In ems: how far a footnote's mark or a fraction's figure stands above or below the rest of its word."""
_CAPITAL_HEIGHT = (0.64, 0.8)
"""In ems. An "a" or an "e" as tall as this is drawn as a capital."""
_SMALL_CAPITAL = (0.6, 0.85)
"""Of the size of the capital before it. After a drop capital the letters are smaller still."""
_LONGEST_NAME = 128
_ASKEW = -1


class Words:
    """Reads a word at a time, since asking PDFium about every letter is several times slower."""

    def __init__(self, page: PdfTextPage) -> None:
        self._page = page.raw
        count = page.count_chars()
        self.text: str = page.get_text_range(errors="replace")
        if len(self.text) != count:
            codes = (pdfium.FPDFText_GetUnicode(self._page, at) for at in range(count))
            self.text = "".join(
                chr(code) if 0 < code < 0xD800 or 0xDFFF < code < 0x110000 else "\ufffd" for code in codes
            )
        self._box, self._matrix = pdfium.FS_RECTF(), pdfium.FS_MATRIX()
        self._name, self._flags = ctypes.create_string_buffer(_LONGEST_NAME), ctypes.c_int()
        self._x, self._y = ctypes.c_double(), ctypes.c_double()
        # A call costs less with a pointer that is ready made.
        self._to_box, self._to_matrix = ctypes.pointer(self._box), ctypes.pointer(self._matrix)
        self._to_x, self._to_y = ctypes.byref(self._x), ctypes.byref(self._y)
        self._to_flags = ctypes.byref(self._flags)
        self._fonts: dict[tuple[bytes, int], Font] = {}
        self._unmapped: list[Span] = []
        step = max(1, len(self.text) // 60)
        self._sample = [at for at in range(0, len(self.text), step) if not self.text[at].isspace()]

    def are_legible(self) -> bool:
        """Some fonts do not say which letters they draw, and their text comes out as rubbish."""
        rubbish = sum(not self.text[at].isprintable() or self.text[at] == "\ufffd" for at in self._sample)
        return len(self.text) < 100 or rubbish < len(self._sample) / 3

    def are_invisible(self) -> bool:
        """Whether this is the hidden layer that an OCR program leaves on a scan."""
        drawn = (pdfium.FPDFText_GetTextObject(self._page, at) for at in self._sample)
        modes = [pdfium.FPDFTextObj_GetTextRenderMode(each) for each in drawn]
        return modes.count(pdfium.FPDF_TEXTRENDERMODE_INVISIBLE) > len(modes) / 2

    def direction(self) -> int:
        """The quarter turns that most of the text runs at."""
        turns = Counter(self._turns(at) for at in self._sample)
        del turns[_ASKEW]
        return max(turns, key=turns.__getitem__, default=0)

    def read(self, view: View, clipped: Collection[int] = ()) -> tuple[list[Span], list[str]]:
        """The words within the page's edges that run its way, and the runs of text that do not."""
        spans: list[Span] = []
        turned: list[list[str]] = [[]]
        for word in WORD.finditer(self.text):
            start, end = word.span()
            if clipped and address_of(pdfium.FPDFText_GetTextObject(self._page, start)) in clipped:
                continue
            if self._turns(start) != view.turns:
                if view.shows(*self._origin(start, view)):
                    turned[-1].append(printed(word[0], self._font(start)))
                continue
            if turned[-1]:
                turned.append([])
            spans += self._spans(start, end, view)
        if not are_words([span.text for span in self._unmapped]):
            for span in self._unmapped:
                span.text = UNKNOWN
        width, height = view.size
        shown = [
            span for span in spans if 0 <= span.middle <= width and 0 <= span.base - span.size / 3 <= height
        ]
        return shown, [text for words in turned if (text := " ".join(words).strip())]

    def _turns(self, at: int) -> int:
        matrix = self._matrix
        pdfium.FPDFText_GetMatrix(self._page, at, self._to_matrix)
        if matrix.b == 0 and matrix.a > 0:
            return 0
        turns = math.atan2(matrix.b, matrix.a) / (math.pi / 2)
        return round(turns) % 4 if abs(turns - round(turns)) < 0.06 else _ASKEW

    def _spans(self, start: int, end: int, view: View) -> Iterator[Span]:
        """The word, whose first letter's matrix has just been fetched; in pieces if it is really several."""
        matrix = self._matrix
        a, b, c, d = matrix.a, matrix.b, matrix.c, matrix.d
        scale = abs(a * d - b * c) / (math.hypot(a, b) or 1)
        size = round(abs(pdfium.FPDFText_GetFontSize(self._page, start)) * scale, 1)
        left, right, last_base = self._place(end - 1, view)
        left, base = self._origin(start, view) if end - start > 1 else (left, last_base)
        if not 1 < size < 1000:
            size = min(max((right - left) / (end - start) * 2, 1.0), 1000.0)
        text, font = self.text[start:end], self._font(start)
        level = abs(last_base - base) <= _OFF_THE_LINE * size
        if level and not text.isalpha():
            bases = (self._origin(start + each.start(), view)[1] for each in _INNER_FIGURE.finditer(text))
            level = all(abs(other - base) <= _OFF_THE_LINE * size for other in bases)
        if end - start > 1 and not (level and 0 <= right - left < 1.1 * size * (end - start)):
            for at in range(start, end):
                self._turns(at)
                yield from self._spans(at, at + 1, view)
            return
        bold, italic = font.bold, font.italic or abs(c + b) > 0.15 * scale
        small_capitals = bool(font.small_capitals) or (text.istitle() and self._shrinks(start, end))
        if text[:1] == text[1:2] and self._is_overprinted(text, start, view):
            text, bold = text[::2], True
        elif font.small_capitals:
            size = round(size / font.small_capitals, 1) if text[0].islower() else size
        elif bold and self._is_in_capitals(text, start, size, view):
            text = text.upper()
        if font.pictorial or not (text.isascii() and text.isprintable()):
            text = printed(text, font)
        if text and math.isfinite(left + right + base):
            spaced = self.text[end : end + 1] == " "
            span = Span(text, left, max(left, right), base, size, bold, italic, spaced, small_capitals)
            if pdfium.FPDFText_HasUnicodeMapError(self._page, start) and text[0] < _FIRST_SIGN:
                self._unmapped.append(span)
            yield span

    def _shrinks(self, start: int, end: int) -> bool:
        """Whether a word goes on in smaller type after its capital, as a browser makes small capitals."""
        if end - start < 2 or not self.text[start + 1].islower():
            return False
        first, second = (pdfium.FPDFText_GetFontSize(self._page, at) for at in (start, start + 1))
        return bool(_SMALL_CAPITAL[0] * first < second < _SMALL_CAPITAL[1] * first)

    def _is_overprinted(self, text: str, start: int, view: View) -> bool:
        """Whether "BBoolldd" is each letter printed twice. "11" is not."""
        if not _DOUBLED.fullmatch(text):
            return False
        (left, right, _), (second, _, _) = self._place(start, view), self._place(start + 1, view)
        return 0 < abs(second - left) < 0.4 * (right - left)

    def _is_in_capitals(self, text: str, start: int, size: float, view: View) -> bool:
        """A title that is styled as capitals keeps whatever mixture of cases was typed."""
        short = _SHORT_LETTER.search(text)
        if not short:
            return False
        left, right, bottom, top = (ctypes.c_double() for _ in range(4))
        pdfium.FPDFText_GetCharBox(self._page, start + short.start(), left, right, bottom, top)
        height = view.rect(left.value, bottom.value, right.value, top.value).height / size
        return _CAPITAL_HEIGHT[0] < height < _CAPITAL_HEIGHT[1]

    def _place(self, at: int, view: View) -> tuple[float, float, float]:
        """A letter's left edge, right edge and baseline."""
        box = self._box
        pdfium.FPDFText_GetLooseCharBox(self._page, at, self._to_box)
        left, base = self._origin(at, view)
        if not view.turns:
            return left, box.right - view.left, base
        corner = (box.right, box.top) if view.turns < 2 else (box.left, box.bottom)
        return left, view.point(*corner)[0], base

    def _origin(self, at: int, view: View) -> tuple[float, float]:
        pdfium.FPDFText_GetCharOrigin(self._page, at, self._to_x, self._to_y)
        x, y = self._x.value, self._y.value
        return view.point(x, y) if view.turns else (x - view.left, view.top - y)

    def _font(self, at: int) -> Font:
        length = pdfium.FPDFText_GetFontInfo(self._page, at, self._name, _LONGEST_NAME, self._to_flags)
        key = name, flags = self._name.value if 0 < length <= _LONGEST_NAME else b"", self._flags.value
        if key not in self._fonts:
            weight = pdfium.FPDFText_GetFontWeight(self._page, at)
            self._fonts[key] = font_of(name.decode("latin-1"), flags, weight)
        return self._fonts[key]
