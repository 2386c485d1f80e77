"""Chapters under a Roman numeral: "IV. MOVEMENT"."""

import re

from rules_index.model.number import ROMAN
from rules_index.parse.outline.conventions.marker import Marker

_MARKER = re.compile(r"(?:(?i:chapter|section|rule) )?(?P<number>[IVX]{1,7})(?:[.:)]| [-–—])\s+")


def read(text: str) -> Marker | None:
    found = _MARKER.match(text)
    if not found or found["number"].lower() not in ROMAN:
        return None
    return Marker(found["number"], found.end(), "roman", stop=True)
