"""What a font's name and flags say of the letters that are set in it."""

import re

from msgspec import Struct

from rules_index.read.symbols import is_symbol_font

_BOLD = re.compile(r"bold|black|heavy|demi|[-,]bd|cmbx", re.IGNORECASE)
_PLAIN = re.compile(r"[-,](?:roman|regu|book|light|ital|obli)", re.IGNORECASE)
_ITALIC = re.compile(r"ital|obli|[-,](?:bold|bd)?it\b|cmti", re.IGNORECASE)
_SMALL_CAPITALS = re.compile(r"-SC(?P<share>[5-9]\d\d)$|[-,]\w*SC$|(?i:small ?caps|romancaps|csc\d)")
"""As in "Amasis-SC750", whose small letters are set at 75% of the size; "Minion-RegularSC"; "CMCSC10"."""
_FAMILY = re.compile(r"(?:[A-Z]{6}\+)?(?P<family>.*?)(?:MT|Std|ITC)?(?:[-,].*)?", re.DOTALL)
"""As in "ABCDEF+Wingdings-Regular"."""
_PICTURES = re.compile(r"dings|dingbat|dice|icons?\b|awesome", re.IGNORECASE)
_ITALIC_FLAG, _BOLD_FLAG = 1 << 6, 1 << 18


class Font(Struct, frozen=True):
    family: str
    bold: bool
    italic: bool
    small_capitals: float
    """0 if it has ordinary small letters; else the share of the type's size that the file gives for them."""
    pictorial: bool
    """Whether it draws pictures for letters, as Wingdings does."""


def font_of(name: str, flags: int, weight: int) -> Font:
    # PDFium guesses the weight from the stems, which are thick in some regular faces.
    heavy = 600 <= weight <= 1000 and not _PLAIN.search(name)
    capitals = _SMALL_CAPITALS.search(name)
    found = _FAMILY.fullmatch(name)
    family = found["family"].lower() if found else ""
    return Font(
        family,
        bool(_BOLD.search(name) or flags & _BOLD_FLAG or heavy),
        bool(_ITALIC.search(name) or flags & _ITALIC_FLAG),
        int(capitals["share"] or 1000) / 1000 if capitals else 0,
        bool(_PICTURES.search(name)) or (is_symbol_font(family) and family != "symbol"),
    )
