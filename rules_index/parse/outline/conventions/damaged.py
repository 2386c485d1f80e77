"""Numbers as OCR leaves them: {8.31], (3.36], [25:12], [l0.1], 8,31."""

import re

from rules_index.parse.outline.conventions.marker import GAP, Marker

_FIGURE = r"[\dOoIlSB]"
_MARKER = re.compile(
    rf"""(?:[.,'‘’`_~-]\s?)?(?P<open>[\[({{|]{{0,2}})\s?
        (?P<number>{_FIGURE}{{1,3}}(?:\s?[.,:;·-]{{1,2}}\s?{_FIGURE}{{1,4}}){{1,3}}|(?<=[\[{{])\d{{3,5}})
        \s?(?P<close>[\])}}|]{{1,2}}|(?<=\d)[Jj!](?=\s))?(?P<stop>\.)?[,:]?{GAP}""",
    re.VERBOSE,
)
LOOKALIKES = str.maketrans("OoIlSB", "001158")


def read(text: str) -> Marker | None:
    found = _MARKER.match(text)
    if not found or not any(map(str.isdigit, found["number"])):
        return None
    brackets = found["open"] + (found["close"] or "")
    # A lone round bracket belongs to a cross-reference, and a bare "3-4" or "2:1" to a table.
    if brackets in ("(", ")") or (not brackets and re.search(r"[-:;\s]", found["number"])):
        return None
    if not found["close"] and found["number"][-1].isalpha():
        return None
    number = ".".join(re.findall(r"\d+", found["number"].translate(LOOKALIKES)))
    return Marker(number, found.end(), "damaged", "[" if brackets else "", bool(found["stop"]))
