"""Where sentences begin and end."""

import re

from rules_index.model.number import CASE_NUMBER

# A line end, or closing punctuation with any quotes and brackets after it, before a space.
_END = re.compile(r"""\n|[.!?]["'”’)\]]{0,3}(?=[ \t])""")
_NEXT = re.compile(r"""[ \t]+["'“‘(\[]{0,2}(\S)""")
_LAST_WORD = re.compile(r"[\w.]{1,12}$")
_MARKER = re.compile(rf"[(\[]?(?:(?:{CASE_NUMBER}|[A-Z]?\d{{1,3}})[a-z]?|[A-Za-z]|[ivxIVX]{{1,6}})")
_INITIALS = re.compile(r"(?:[A-Za-z]\.){1,5}[A-Za-z]")

# These lead on to something, so they do not end a sentence.
_LEADING = re.compile(
    r"e\.?g|i\.?e|cf|vs?|viz|mr|mrs|st|mt|ft|gen|lt|col|maj|capt|sgt|pz|approx|incl|esp|ex|exc", re.IGNORECASE
)
# These end a sentence unless a figure follows.
_BEFORE_FIGURES = re.compile(
    r"nos?|pp?|pg|fig|sec|ch|para|vol|max|min|ca?|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec",
    re.IGNORECASE,
)
# These are usually part of a unit's name, unless a sentence's usual first word follows.
_IN_NAMES = re.compile(r"inf|div|bde|bn|rgt|regt|cav|mech|mot|arty|art|gds|co|inc|bros|jr", re.IGNORECASE)
_OPENER = re.compile(r"\s+(?:The|A|An|If|It|This|These|They|Each|All|No|When|In|He|However|Units?)\b")


def split_sentences(text: str) -> list[tuple[int, int]]:
    """The span of each sentence, without the space around it. A line end always ends one."""
    spans: list[tuple[int, int]] = []
    start = 0
    for end in _END.finditer(text):
        if end[0] == "\n" or _ends_sentence(text, start, end):
            spans.append(_trimmed(text, start, end.end()))
            start = end.end()
    spans.append(_trimmed(text, start, len(text)))
    return [(first, last) for first, last in spans if first < last]


def sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in split_sentences(text)]


def _trimmed(text: str, start: int, end: int) -> tuple[int, int]:
    stretch = text[start:end]
    return end - len(stretch.lstrip()), start + len(stretch.rstrip())


def _ends_sentence(text: str, start: int, end: re.Match[str]) -> bool:
    following = _NEXT.match(text, end.end())
    if not following or following[1].islower() or following[1] in ".,;":
        return False
    if end[0] != ".":
        return True
    stop = end.start()
    if stop - start < 24 and _MARKER.fullmatch(text[start:stop].strip()):
        return False
    found = _LAST_WORD.search(text, max(start, stop - 12), stop)
    word = found[0] if found else ""
    if _LEADING.fullmatch(word):
        return word.isupper() and len(word) < 3
    if _BEFORE_FIGURES.fullmatch(word):
        return not following[1].isdigit() or (word.lower() == "no" and stop - start < 6)
    if _IN_NAMES.fullmatch(word) or _INITIALS.fullmatch(word):
        return bool(_OPENER.match(text, end.end()))
    return True
