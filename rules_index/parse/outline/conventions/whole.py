"""Chapters and rules under a whole number: "7. Overrun", "702. Keywords", "Chapter 3: Supply"."""

import re

from rules_index.parse.outline.conventions.marker import FLAG, Marker

_MARKER = re.compile(
    rf"""{FLAG}(?P<word>(?i:chapter|section|rule|module)\s)?(?P<square>\[)?
        (?P<number>[1-9]\d{{0,2}})
        (?(square)\])(?P<stop>[.:)])?(?:\s+(?:[-–—]\s+)?|(?<=\.)(?=[A-Z][A-Za-z]))""",
    re.VERBOSE,
)


def read(text: str) -> Marker | None:
    found = _MARKER.match(text)
    if not found:
        return None
    stop = bool(found["stop"] or found["word"] or found["square"])
    return Marker(found["number"], found.end(), "whole", found["square"] or "", stop)
