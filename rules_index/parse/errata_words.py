"""What merging needs to know of the language of errata. The grammar itself is slow to load."""

import re

COMPONENT = re.compile(
    r"""\b(?:maps?|mapsheet|mapboard|charts?|tables?|counters?|countersheet|counter-?mix|cards?|tracks?
        |displays?
        |play(?:er)?[ ]aids?|set-?ups?|order[ ]of[ ]battle|(?-i:[A-Z]{0,3}(?:CRT|TEC)|OO?B))\b""",
    re.IGNORECASE | re.VERBOSE,
)
"""A part of the game other than its rulebook."""
LIMITED = re.compile(
    r"\b(?:scenario|optional (?:changes|errata)|propos(?:ed|als?)|suggest(?:ed|ions)|experimental"
    r"|withdrawn|rescinded|under consideration|not (?:yet )?official)\b",
    re.IGNORECASE,
)
"""In a heading or a tag: what it covers does not hold in every game."""
MISTAKE = re.compile(
    r"\b(?:misprint\w*|typos?|incorrect(?:ly)?|mistaken?|erroneous(?:ly)?|in error|is correct|omitted|missing"
    r"|wrong|reversed|should (?:read|be|have|show|say))\b|, not (?:an? |the )?\w+\.",
    re.IGNORECASE,
)
"""In an entry that corrects something."""
ELLIPSIS = re.compile(r"\s?(?:\. ?\. ?\.|…)\s?")
"""The dots of a quotation that leaves words out."""
_WHOLE = re.compile(r"""[(\["“]?[A-Z0-9].*[.!?][)\]"”’]{0,2}""", re.DOTALL)


def whole_sentences(text: str) -> bool:
    text = text.strip()
    return bool(_WHOLE.fullmatch(text[:200] + text[200:][-5:])) and len(text.split(maxsplit=3)) > 2
