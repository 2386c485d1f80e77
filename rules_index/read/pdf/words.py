"""The words of a PDF page, with their places and styles."""

import ctypes
import math
import re
from collections import Counter
from collections.abc import Iterator

import pypdfium2.raw as pdfium
from pypdfium2 import PdfTextPage

from rules_index.read.decode import clean_text
from rules_index.read.layout.page import Span
from rules_index.read.pdf.view import View

# PDFium puts U+FFFE or U+0002 for a hyphen at a line's end, and no line break after it.
_WORD = re.compile(r"[^\s\ufffe\x02]+[\ufffe\x02]?|[\ufffe\x02]")
_DOUBLED = re.compile(r"(?:(.)\1)+")
_SHORT_LETTER = re.compile(r"[acemnorsuvwxz]")
_BOLD = re.compile(rb"bold|black|heavy|demi|[-,]bd|cmbx", re.IGNORECASE)
_PLAIN = re.compile(rb"[-,](?:roman|regu|book|light|ital|obli)", re.IGNORECASE)
_ITALIC = re.compile(rb"ital|obli|[-,](?:bold|bd)?it\b|cmti", re.IGNORECASE)
_ITALIC_FLAG, _BOLD_FLAG = 1 << 6, 1 << 18
# Word processors keep the Symbol font's signs in the private use area.
_SIGNS = str.maketrans(
    {"\ufffe": "-", "\x02": "-", "\xad": "-"}
    | {
        chr(0xF000 + code): sign
        for code, sign in zip(b"+-<=>\xa3\xb1\xb3\xb4\xb8", "+−<=>≤±≥×÷", strict=True)
    }
)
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
                chr(code) if 0 < code < 0xD800 or 0xDFFF < code < 0x110000 else " " for code in codes
            )
        self._box, self._matrix = pdfium.FS_RECTF(), pdfium.FS_MATRIX()
        self._name, self._flags = ctypes.create_string_buffer(128), ctypes.c_int()
        self._x, self._y = ctypes.c_double(), ctypes.c_double()
        self._styles: dict[tuple[bytes, int], tuple[bool, bool]] = {}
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

    def read(self, view: View) -> tuple[list[Span], list[str]]:
        """The words that run the page's way, and the runs of text that do not."""
        spans: list[Span] = []
        turned: list[list[str]] = [[]]
        for word in _WORD.finditer(self.text):
            if self._turns(word.start()) != view.turns:
                turned[-1].append(_printed(word[0]))
                continue
            if turned[-1]:
                turned.append([])
            spans += self._spans(word.start(), word.end(), view)
        return spans, [text for words in turned if (text := " ".join(words).strip())]

    def _turns(self, at: int) -> int:
        matrix = self._matrix
        pdfium.FPDFText_GetMatrix(self._page, at, matrix)
        if matrix.b == 0 and matrix.a > 0:
            return 0
        turns = math.atan2(matrix.b, matrix.a) / (math.pi / 2)
        return round(turns) % 4 if abs(turns - round(turns)) < 0.06 else _ASKEW

    def _spans(self, start: int, end: int, view: View) -> Iterator[Span]:
        """The word, whose first letter's matrix has just been fetched; in pieces if it is really several."""
        matrix = self._matrix
        scale = abs(matrix.a * matrix.d - matrix.b * matrix.c) / (math.hypot(matrix.a, matrix.b) or 1)
        size = round(abs(pdfium.FPDFText_GetFontSize(self._page, start)) * scale, 1)
        left, right, base = self._place(start, view)
        last_base = base
        if end - start > 1:
            _, right, last_base = self._place(end - 1, view)
        if not 1 < size < 1000:
            size = min(max((right - left) / (end - start) * 2, 1.0), 1000.0)
        scattered = abs(last_base - base) > 0.2 * size or not 0 <= right - left < 1.1 * size * (end - start)
        if scattered and end - start > 1:
            for at in range(start, end):
                self._turns(at)
                yield from self._spans(at, at + 1, view)
            return
        text = self.text[start:end]
        bold, italic = self._style(start)
        italic |= abs(matrix.c + matrix.b) > 0.15 * scale
        if self._is_overprinted(text, start, view):
            text, bold = text[::2], True
        elif bold and self._is_in_capitals(text, start, size, view):
            text = text.upper()
        if not (text.isascii() and text.isprintable()):
            text = _printed(text)
        if text and math.isfinite(left + right + base):
            yield Span(
                text, left, max(left, right), base, size, bold, italic, self.text[end : end + 1] == " "
            )

    def _is_overprinted(self, text: str, start: int, view: View) -> bool:
        """Whether "BBoolldd" is each letter printed twice. "11" is not."""
        if text[:1] != text[1:2] or not _DOUBLED.fullmatch(text):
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
        return 0.64 < view.rect(left.value, bottom.value, right.value, top.value).height / size < 0.8

    def _place(self, at: int, view: View) -> tuple[float, float, float]:
        """A letter's left edge, right edge and baseline."""
        box = self._box
        pdfium.FPDFText_GetLooseCharBox(self._page, at, box)
        pdfium.FPDFText_GetCharOrigin(self._page, at, self._x, self._y)
        left, base = view.point(self._x.value, self._y.value)
        corner = (box.right, box.top) if view.turns < 2 else (box.left, box.bottom)
        return left, view.point(*corner)[0], base

    def _style(self, at: int) -> tuple[bool, bool]:
        pdfium.FPDFText_GetFontInfo(self._page, at, self._name, len(self._name), self._flags)
        font = name, flags = self._name.value, self._flags.value
        if font not in self._styles:
            # PDFium guesses the weight from the stems, which are thick in some regular faces.
            heavy = 600 <= pdfium.FPDFText_GetFontWeight(self._page, at) <= 1000 and not _PLAIN.search(name)
            bold = bool(_BOLD.search(name) or flags & _BOLD_FLAG or heavy)
            self._styles[font] = bold, bool(_ITALIC.search(name) or flags & _ITALIC_FLAG)
        return self._styles[font]


def _printed(word: str) -> str:
    # A soft hyphen shows only at the end of a line.
    return clean_text((word[:-1].replace("\xad", "") + word[-1]).translate(_SIGNS)).strip()
