"""From PDFium's codes for a word to what is printed, with a mark for a glyph of no known meaning."""

import re

from rules_index.model.unread import mark
from rules_index.read.decode import clean_text
from rules_index.read.pdf.fonts import Font
from rules_index.read.symbols import in_font

UNKNOWN = mark("symbol")
_LINE_END_HYPHEN = re.compile("[\ufffe\x02\xad]$|\xad(?=[\\d.])")
"""PDFium's codes for a hyphen at a line's end; and a soft hyphen that shows, there or as a minus."""
_NO_LETTER = re.compile("[\x00-\x1f\x7f-\x9f\ufffd\ue000-\uf8ff\U000f0000-\U0010ffff]+")
_SYMBOL_CODES = re.compile("[\uf020-\uf0ff]+")
"""Word processors keep the signs of the Symbol font here."""
_REPEATED = re.compile(f"(?:{re.escape(UNKNOWN)}){{2,}}")
_LATIN = re.compile("[!-\xff]+")
_WORDLIKE = re.compile(r"\W*(?:[A-Z]?(?>[a-z]*?[aeiouy])[a-z]*|(?>[A-Z]*?[AEIOU])[A-Z]*|\d+)\W*")
_FEWEST_TO_JUDGE = 8


def printed(word: str, font: Font) -> str:
    word = _LINE_END_HYPHEN.sub("-", word)
    if font.pictorial:
        known = in_font(word, font.family)
        word = _LATIN.sub(UNKNOWN, word) if known == word or "zapf" in font.family else known
    else:
        word = _SYMBOL_CODES.sub(lambda found: in_font(found[0], "symbol"), word)
    return _REPEATED.sub(UNKNOWN, clean_text(_NO_LETTER.sub(UNKNOWN, word)).strip())


def are_words(unmapped: list[str]) -> bool:
    """Whether codes that their font does not explain are letters all the same, as in files that TeX made."""
    wordlike = sum(bool(_WORDLIKE.fullmatch(word)) and len(word) > 1 for word in unmapped)
    return len(unmapped) >= _FEWEST_TO_JUDGE and 2 * wordlike > len(unmapped)
