"""Numbers with a point in them: 9.1.1.2, [6.37], 1.09.144, 702.15b. The book's scheme says how they nest."""

import re

from rules_index.model.number import DOTTED
from rules_index.parse.outline.conventions.marker import FLAG, GAP, Marker

_MARKER = re.compile(
    rf"""{FLAG}(?:(?P<square>\[)|(?P<round>\()|(?P<word>Rule|RULE|Case|CASE|Section|SECTION)\s)?
        (?P<number>{DOTTED}
            (?:[a-z]{{1,2}} | \([a-z]\) | \.[A-Za-z](?=[.\ ]) | [A-Z](?=[.:\ \]]))?)  # 4.1b, 4.1(b), 4.1.B
        (?(square)\.?\]|(?(round)\)|(?P<half>\))?))(?P<stop>\.)?:?{GAP}""",
    re.VERBOSE,
)


def read(text: str) -> Marker | None:
    found = _MARKER.match(text)
    if not found:
        return None
    bracket = found["square"] or found["round"] or found["half"] or ("§" if found["word"] else "")
    return Marker(found["number"], found.end(), "dotted", bracket, bool(found["stop"]))
