"""Numbers led by their chapter's letter: A12.14, B.7, [C3.2]."""

import re

from rules_index.parse.outline.conventions.marker import FLAG, GAP, Marker

_MARKER = re.compile(
    rf"""{FLAG}(?P<square>\[)?
        (?P<number>[A-Z]\.?\d{{1,3}}(?:\.\d{{1,4}}){{0,5}}[a-z]?)
        (?(square)\])(?P<stop>\.)?:?{GAP}""",
    re.VERBOSE,
)


def read(text: str) -> Marker | None:
    found = _MARKER.match(text)
    if not found:
        return None
    return Marker(found["number"], found.end(), "lettered", found["square"] or "", bool(found["stop"]))
