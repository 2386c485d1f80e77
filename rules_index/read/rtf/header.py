"""The tables at the head of an RTF file: its fonts, with their encodings, and the names of its styles."""

import codecs
import re
from collections import defaultdict

from rules_index.read.symbols import is_symbol_font

_CHARSETS = {
    77: "mac-roman",
    128: "cp932",
    129: "cp949",
    134: "cp936",
    136: "cp950",
    161: "cp1253",
    162: "cp1254",
    163: "cp1258",
    177: "cp1255",
    178: "cp1256",
    186: "cp1257",
    204: "cp1251",
    222: "cp874",
    238: "cp1250",
    254: "cp437",
    255: "cp850",
}
_DOCUMENT_CHARSETS = {"mac": "mac-roman", "pc": "cp437", "pca": "cp850"}
_HEADING = re.compile(r"heading ?([1-9])")
_LONGEST_NAME = 100


class Header:
    def __init__(self) -> None:
        self.default_font = 0
        self._encoding = "cp1252"
        self._encodings: dict[int, str] = {}
        self._names: dict[tuple[str, int], str] = defaultdict(str)

    def take(self, word: str, number: int, font: int) -> None:
        """Take a control word that may name an encoding."""
        if word == "deff":
            self.default_font = number
        elif word == "fcharset" and number in _CHARSETS:
            self._encodings[font] = _CHARSETS[number]
        elif word == "ansicpg":
            self._encoding = _code_page(number) or self._encoding
        else:
            self._encoding = _DOCUMENT_CHARSETS.get(word, self._encoding)

    def name(self, table: str, number: int, text: str) -> None:
        self._names[table, number] = (self._names[table, number] + text)[:_LONGEST_NAME]

    def font(self, number: int) -> str:
        return self._names["fonttbl", number].partition(";")[0].strip()

    def style(self, number: int) -> str:
        return self._names["stylesheet", number].partition(";")[0].strip().lower()

    def rank(self, style: int) -> int:
        """The style's rank as a heading, or 0."""
        named = _HEADING.fullmatch(self.style(style))
        return int(named[1]) if named else int(self.style(style) == "title")

    def decoded(self, text: bytes, font: int) -> str:
        encoding = "latin-1" if is_symbol_font(self.font(font)) else self._encodings.get(font, self._encoding)
        return text.decode(encoding, "replace")


def _code_page(number: int) -> str | None:
    try:
        return codecs.lookup({10000: "mac-roman", 65001: "utf-8"}.get(number, f"cp{number}")).name
    except LookupError:
        return None
