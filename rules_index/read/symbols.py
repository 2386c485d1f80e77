"""Signs that are not what their code says: symbol fonts, private characters, raised and lowered figures."""

import re
import unicodedata
from typing import Literal

from rules_index.model.unread import mark

Level = Literal["raised", "lowered"]

_PRIVATE = 0xF000
"""Windows files a symbol font's characters both at their codes and this far above them."""
_GAP = "\ufffd"
# Adobe's Symbol encoding, from 0x20 and from 0xA0. The gaps are pieces of tall brackets and the like.
_SYMBOL_LOW = (
    " !∀#∃%&∋()*+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼"
)
_SYMBOL_HIGH = "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…|—↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑" + _GAP * 11 + "〉∫"
_WINGDINGS = {
    0x4A: "☺",
    0x4C: "☹",
    0x4E: "☠",
    0x51: "✈",
    0x52: "☼",
    0x54: "❄",
    0x6C: "●",
    0x6E: "■",
    0x6F: "□",
    0x71: "❑",
    0x75: "◆",
    0x76: "❖",
    0x77: "◆",
    0x9F: "•",
    0xA1: "○",
    0xA7: "▪",
    0xA8: "□",
    0xAB: "★",
    0xD8: "➢",
    **dict(enumerate("⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿", 0x80)),
    **dict(enumerate("←→↑↓↖↗↙↘←→↑↓↖↗↙↘⇦⇨⇧⇩", 0xDF)),
    **dict(enumerate("✗✓☒☑", 0xFB)),
}
_FONTS: dict[str, dict[int, str]] = {
    "symbol": dict(enumerate(_SYMBOL_LOW, 0x20)) | dict(enumerate(_SYMBOL_HIGH, 0xA0)),
    "wingdings": _WINGDINGS,
}
# Fonts of pictures whose codes Umpire does not know: "Wingdings 3", "Webdings", "Material Icons".
_PICTURE_FONT = re.compile(
    r"wingdings ?[23]|webdings|(?:itc )?zapf ?dingbats|monotype sorts|marlett|mt extra"
)
_FOUNDRY = re.compile(r"(?:[ -]?(?:mt|ps|std|regular)){1,2}$")
_PRIVATE_CHARACTER = re.compile("[\ue000-\uf8ff\U000f0000-\U0010ffff]")
_FIGURES = "0123456789"
_RAISED, _LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹", "₀₁₂₃₄₅₆₇₈₉"
_LEVELS = {"raised": str.maketrans(_FIGURES, _RAISED), "lowered": str.maketrans(_FIGURES, _LOWERED)}
_NOTE_LETTERS = dict(zip("abcdef", "ᵃᵇᶜᵈᵉᶠ", strict=True))
"""One of these, raised alone, marks a footnote: "coinsᵃ". The "th" of "4th" does not."""
_LEVELLED = str.maketrans(_RAISED + _LOWERED, _FIGURES * 2)
_BUILT_FRACTION = re.compile(f"([{_RAISED}]{{1,3}})[/⁄]([{_LOWERED}]{{1,3}})")
_VULGAR = {unicodedata.normalize("NFKD", sign).replace("⁄", "/"): sign for sign in "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"}


def _family(font: str) -> str:
    """ "SymbolMT", "Symbol PS" and "Wingdings-Regular" are other names for the same signs."""
    return _FOUNDRY.sub("", font.lower()) if font else ""


def is_symbol_font(font: str) -> bool:
    font = _family(font)
    return font in _FONTS or bool(_PICTURE_FONT.fullmatch(font))


def in_font(text: str, font: str) -> str:
    """What the text shows in this font: in Symbol, "³" is "≥". A sign that is not known becomes a mark."""
    if not is_symbol_font(font):
        return text
    signs = _FONTS.get(_family(font), {})

    def shown(letter: str) -> str:
        code = ord(letter) - _PRIVATE if ord(letter) >> 8 == _PRIVATE >> 8 else _code(letter)
        if code is None or code <= ord(" ") or letter == "\xa0":
            return " " if code == ord(" ") else letter
        return signs.get(code, _GAP).replace(_GAP, mark("symbol"))

    return "".join(map(shown, text))


def _code(letter: str) -> int | None:
    """The byte that a letter was typed as. None for one that the font lacks, which another font shows."""
    return ord(letter) if ord(letter) < 0x100 else next(iter(letter.encode("cp1252", "ignore")), None)


def without_private_characters(text: str) -> str:
    """A character that means something only in one font, such as an icon, becomes a mark."""
    return text if text.isascii() else _PRIVATE_CHARACTER.sub(mark("symbol"), text)


def at_level(text: str, level: Level | None) -> str:
    """Raised or lowered figures stay so: a cost of 2 with footnote 1 must not become 21."""
    if level == "raised" and text in _NOTE_LETTERS:
        return _NOTE_LETTERS[text]
    return text.translate(_LEVELS[level]) if level else text


def fraction(above: str, below: str) -> str:
    """ "½"; else "⁵⁄₁₂", which cannot run into a whole number before it; else "(a + b)/2"."""
    if above.isdecimal() and below.isdecimal():
        return _VULGAR.get(f"{above}/{below}") or f"{at_level(above, 'raised')}⁄{at_level(below, 'lowered')}"
    return f"{grouped(above)}/{grouped(below)}"


def power(base: str, exponent: str) -> str:
    return base + (at_level(exponent, "raised") if exponent.isdecimal() else f"^{grouped(exponent)}")


def indexed(base: str, index: str) -> str:
    return base + (at_level(index, "lowered") if index.isdecimal() else f"_{grouped(index)}")


def grouped(term: str) -> str:
    """A term of a formula, in brackets unless it is one word or figure."""
    term = term.strip()
    return term if term.isalnum() else f"({term})"


def with_fractions(text: str) -> str:
    """A fraction that was built of a raised figure, a stroke and a lowered one: "1¹/₂" is "1½"."""
    if text.isascii():
        return text
    return _BUILT_FRACTION.sub(
        lambda found: fraction(*(n.translate(_LEVELLED) for n in found.groups())), text
    )
