"""Numbers of any other shape: r203, MOV-3, Art. 5. They are read only in a book that is known to have it."""

import re

from rules_index.model.shape import ANY_NUMBER, Parts, Shape
from rules_index.parse.outline.conventions.marker import GAP, Marker

_MARKER = re.compile(rf"(?P<open>[\[(])?(?P<number>{ANY_NUMBER})(?(open)[\])])(?P<stop>[.)])?:?{GAP}")


def read_any(text: str) -> tuple[Shape, Marker] | None:
    found = _MARKER.match(text)
    if not found:
        return None
    marker = Marker(found["number"], found.end(), "shaped", found["open"] or "", bool(found["stop"]))
    return Parts(*found.group("lead", "figures", "tail")).shape, marker


def read(text: str, shape: Shape) -> Marker | None:
    found = read_any(text)
    return found[1] if found and found[0] == shape else None
