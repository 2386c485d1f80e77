"""Numbers joined by hyphens: 5-1, 5-1-2. They are weighed as dotted numbers, and shown as printed."""

import re

from rules_index.parse.outline.conventions.marker import FLAG, Marker

_MARKER = re.compile(rf"{FLAG}(?P<number>[1-9]\d?(?:-\d{{1,2}}){{1,3}})(?P<stop>\.)?:?\s+(?=\D)")


def read(text: str) -> Marker | None:
    found = _MARKER.match(text)
    if not found:
        return None
    return Marker(found["number"].replace("-", "."), found.end(), "hyphenated", stop=bool(found["stop"]))
