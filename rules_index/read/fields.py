"""Word's fields that keep no result, so that only their instruction is in a docx or RTF file."""

import re

from rules_index.model.unread import mark
from rules_index.read.symbols import fraction, in_font

# SYMBOL 179 \f "Symbol" \s 10
_SYMBOL = re.compile(r"""\s*SYMBOL\s+(\d{1,5})(?:.*?\\f\s*"([^"]*)")?""", re.IGNORECASE)
# EQ \f(1,2)
_FRACTION = re.compile(r"\s*EQ\s+\\f\(([^,;()]*)[,;]([^,;()]*)\)\s*", re.IGNORECASE)
_DRAWN = re.compile(r"\s*(EQ|AUTONUM\w*|LISTNUM)\b", re.IGNORECASE)


def field_text(instruction: str) -> str:
    """What Word draws for the field. Empty for the usual kind, whose result is stored beside it."""
    instruction = instruction[:500]
    if symbol := _SYMBOL.match(instruction):
        return in_font(chr(int(symbol[1])), symbol[2] or "")
    if parts := _FRACTION.fullmatch(instruction):
        return fraction(parts[1].strip(), parts[2].strip())
    if drawn := _DRAWN.match(instruction):
        return mark("object", "formula" if drawn[1].upper() == "EQ" else "automatic number")
    return ""
