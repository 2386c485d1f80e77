"""The case numbers that a text names. Which cases they lead to is decided on compiling."""

import re
from functools import cache

from msgspec import Struct

from rules_index.model.number import CASE_NUMBER, HYPHENATED, PREFIXED, Scheme


class Citation(Struct, frozen=True):
    number: str
    """In full: the ".411" of "14.41-.411" is 14.411."""
    start: int
    end: int
    named: bool = False
    """Whether a word such as "case" or "see", or a bracket, marks it as a case rather than a figure."""
    closes_range: bool = False
    """Whether it ends a range that the citation before it opens."""


_NUMBER = re.compile(
    rf"""(?<![\w.$£€])
        (?: {CASE_NUMBER}                                             # 6.37, 9.1.1.2, A12.14
              (?:[a-z]{{1,2}}\b|[A-Z]\b|(?:\([a-z]\))(?:[ivx]{{1,5}}\b)?)?
          | \d{{1,2}}\([a-z]\)(?:[ivx]{{1,5}}\b|\([ivx]{{1,5}}\))?    # 8(b)ii
          | [IVX]{{1,6}}\.(?:[A-H]|\d{{1,2}})(?:\.\d{{1,2}})?\b       # IV.B.2
          | {PREFIXED}\b                                                # r203
          | (?P<bare>[A-Z]?\d{{1,3}}[a-z]?\b|[IVX]{{1,6}}\b)          # only after "rule" and the like
        )(?!\w|\.\d)""",
    re.VERBOSE,
)
_RULE_WORD = re.compile(r"(?:\b(?:case|rule|section|module|chapter|paragraph)s?|§)\s{0,2}[\[(]?$", re.I)
_POINTER = re.compile(r"(?:\b(?:see|also|per|under|cf\.?|exception:?|exc:?)\s{1,2}|[\[(])$", re.IGNORECASE)
_NOT_A_CASE = re.compile(
    r"(?:\b(?:version|ver\.?|v\.?|edition|rev\.?|revision|x|times)\s?|[×*=+]\s?|\d:)$", re.I
)
_MEASURE = re.compile(
    r"""\s?(?:%|×|°|:\s?1\b|(?:x|to\ 1|inch(?:es)?|cm|mm|km|kilomet\w+|miles?|met(?:er|re)s?|yards?|feet
        |hours?|days|minutes|tons?|million|times|percent|hexes|points
        |(?-i:[MVC]Ps?))\b(?!\ (?-i:[A-Z])[a-z]))""",
    re.VERBOSE | re.IGNORECASE,
)
_JOINT = re.compile(r"\s?(?:,|/|&|,? and|,? or|(?P<range>[-–—]|to|through|thru))\s?")
_SHORT_END = re.compile(r"\s?(?:(?P<range>[-–—])|[/,])\s?(?P<digits>\.\d{1,4})(?!\w|\.\d)")
_NAMES_ONE_CASE = re.compile(r"(?:\b(?:see|case|rule|section|paragraph)\s|§\s?)$", re.IGNORECASE)
"""Before "5-1", which after "rules" would be a range."""
_OF_FIGURES = re.compile(
    r"\b(?:roll|die|dice|odds|result|column|turn|strength|unit)\w*\b[^.]*$", re.IGNORECASE
)
"""As in "on a roll of (1-3)"."""
_LOOK_BACK = 16


def find_citations(text: str, scheme: Scheme | None = None) -> list[Citation]:
    """Every case number in the text, in order. Measurements and version numbers are left out.

    With the book's `scheme`, numbers of the book's own unusual shape are found too.
    """
    unusual = _unusual(text, scheme.patterns if scheme else ())
    taken = {at for cited in unusual for at in range(cited.start, cited.end)}
    found: list[Citation] = []
    for match in _NUMBER.finditer(text):
        citation = None if match.start() in taken else _citation(match, found[-1] if found else None)
        while citation:
            found.append(citation)
            citation = _shortened(text, citation)
    return sorted([*found, *unusual], key=lambda cited: cited.start) if unusual else found


def _unusual(text: str, patterns: tuple[str, ...]) -> list[Citation]:
    """MOV-3 can only be a case. But 5-1 may be odds or a range of die rolls, so words must lead to it."""
    found: list[Citation] = []
    for match in _any_of(patterns).finditer(text):
        start, end = match.span()
        window = max(0, start - _LOOK_BACK)
        joint = _JOINT.fullmatch(text, found[-1].end, start) if found else None
        named = bool(joint or _NAMES_ONE_CASE.search(text, window, start))
        if patterns and not named:
            pointed = _POINTER.search(text, window, start) or _RULE_WORD.search(text, window, start)
            figures = _OF_FIGURES.search(text, max(0, start - 2 * _LOOK_BACK), start)
            named = not match[0][0].isdigit() or bool(pointed and not figures)
        if named and not (match[0][0].isdigit() and _MEASURE.match(text, end)):
            found.append(Citation(match[0], start, end, True, bool(joint and joint["range"])))
    return found


@cache
def _any_of(patterns: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w.])(?:{'|'.join(patterns or [HYPHENATED])})(?!\w|[-./:]\d)")


def _citation(match: re.Match[str], previous: Citation | None) -> Citation | None:
    text, (start, end) = match.string, match.span()
    window = max(0, start - _LOOK_BACK)
    introduced = bool(_RULE_WORD.search(text, window, start))
    if match["bare"] and (not introduced or match[0] == "I"):
        return None
    if not introduced and (
        match[0].startswith("0.")
        or match[0].endswith(("x", "cm", "mm", "km"))
        or _NOT_A_CASE.search(text, window, start)
    ):
        return None
    if (match["bare"] or not introduced) and match[0].count(".") < 2 and _MEASURE.match(text, end):
        return None
    joint = _JOINT.fullmatch(text, previous.end, start) if previous else None
    named = (
        introduced
        or bool(_POINTER.search(text, window, start))
        or bool(joint and previous and previous.named)
    )
    number = match[0][:-1] + match[0][-1].lower() if match[0][0].isdigit() else match[0]
    return Citation(number, start, end, named, bool(joint and joint["range"]))


def _shortened(text: str, previous: Citation) -> Citation | None:
    """A number that borrows its section from the one before it."""
    found = _SHORT_END.match(text, previous.end)
    if not found or "." not in previous.number:
        return None
    number = previous.number.rpartition(".")[0] + found["digits"]
    return Citation(number, *found.span("digits"), previous.named, bool(found["range"]))
