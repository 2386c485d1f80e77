"""The cases that an entry is filed under: "[6.37]", "Rule 4", "12.1/12.3", "14.41-.411", "Art. 5"."""

import re
from collections.abc import Iterable

from rules_index.model.number import CASE_NUMBER, normalise
from rules_index.parse.citations import find_citations
from rules_index.parse.odd_numbers import ARTICLE, ODD_NUMBER

_WORD = r"(?:(?i:rules?|cases?|sections?|modules?|para(?:graph)?s?)\.?\s|§{1,2}\s?)"
_NUMBER = rf"""(?:{CASE_NUMBER}(?:[A-Za-z]\b|[ ][A-Za-z](?=\])|\.[A-Za-z]\b(?!\.\w|[ ][a-z])|\.[a-z]\b(?!\.\w)
    |\([A-Za-z]\)(?:[ivx]{{1,4}}\b)?)?
    |[A-Z]\.\d{{1,3}}|\d{{1,2}}\([a-z]\)(?:[ivx]{{1,4}}\b)?|[IVX]{{1,5}}\.[A-H](?:\.\d{{1,2}})?)"""
# Scanning turns a bracket into its neighbours: "{3.61]".
_FIRST = re.compile(
    rf"""[\[({{]?{_WORD}?(?P<number>{_NUMBER})(?!\w|\.\d|%)[\])}}]?
       | (?:\[?{_WORD}|\[)(?P<bare>[A-Z]?\d{{1,3}}[a-z]?)(?!\w|\.\d)\]?""",
    re.VERBOSE,
)
_NEXT = re.compile(
    rf"""\s?(?:(?P<range>[-–—]|to|through|thru)|,?\s?(?:and|&)|[,/;+]|(?=\[))\s?
        \[?(?:(?P<number>{_NUMBER})|(?P<short>\.\d{{1,4}}))(?!\w|\.\d)[\])]?""",
    re.VERBOSE,
)
_AND = r"(?:,?[ ](?:and|&)|,)[ ]"
_ERRATUM_WORDS = r"""[.:,]?\s(?:[-–—]\s)?(?:\(?[A-Z][\w\ ]{0,40}(?:\)?[.:]|\)|\ [-–—])\s)?\(?
    (?i:(?:change|replace|delete|add|insert)[^.]{0,60}["“]|should\ read|Q[.:]
       |(?:change|replace|delete|add|insert|remove|strike)\b[^.]{0,30}
            \b(?:sentences?|paragraph|to\ read|following|this\ (?:rule|case))\b
       |(?:correction|clarification|addition|deletion|change)[:)])"""
_UNUSUAL = re.compile(
    rf"""(?P<square>\[)?(?P<named>(?i:rule|case|section)\s)?(?P<inner>\[)?(?P<round>\()?
        (?P<article>(?={ARTICLE}))?(?P<number>{ODD_NUMBER})(?(round)\))
        (?(square)\]|(?(inner)\]|(?(named)|(?(article)|
            (?=(?:{_AND}{ODD_NUMBER}){{0,12}}{_ERRATUM_WORDS})))))""",
    re.VERBOSE,
)
"""An unusual number that is named as a rule or an article, or stands in [ ] or before an erratum's words."""
_NEXT_UNUSUAL = re.compile(rf"{_AND}(?P<number>{ODD_NUMBER})")
_WIDEST_RANGE = 12


def opening_targets(text: str) -> tuple[tuple[str, ...], str]:
    """The numbers that the text opens with, ranges spelled out, and the text after them."""
    found = _FIRST.match(text)
    if (unusual := _UNUSUAL.match(text)) and not (found and found.end() >= unusual.end()):
        return _unusual_targets(unusual)
    first = found and normalise(found["number"] or found["bare"])
    if not found or not first or first.startswith("0."):
        return (), text
    numbers, end = [first], found.end()
    while len(numbers) < 40 and (more := _NEXT.match(text, end)):
        number = normalise(more["number"] or numbers[-1].rpartition(".")[0] + more["short"])
        if not number:
            break
        numbers += [*(_between(numbers[-1], number) if more["range"] else ()), number]
        end = more.end()
    return tuple(dict.fromkeys(numbers)), text[end:]


def _unusual_targets(first: re.Match[str]) -> tuple[tuple[str, ...], str]:
    numbers, end = [first["number"]], first.end()
    while more := _NEXT_UNUSUAL.match(first.string, end):
        numbers.append(more["number"])
        end = more.end()
    return tuple(dict.fromkeys(numbers)), first.string[end:]


def cited_targets(texts: Iterable[str]) -> tuple[str, ...]:
    """The numbers that the texts name, ranges spelled out."""
    numbers: list[str] = []
    for text in texts:
        for citation in find_citations(text):
            if citation.closes_range and numbers:
                numbers += _between(numbers[-1], citation.number)
            numbers.append(citation.number)
    return tuple(dict.fromkeys(numbers))


def _between(first: str, last: str) -> list[str]:
    """The siblings between two numbers. Of 5.1-7.3 only the ends are known."""
    (stem, _, low), (other, _, high) = first.rpartition("."), last.rpartition(".")
    if not stem or stem != other or not (low + high).isdecimal() or int(high) - int(low) > _WIDEST_RANGE:
        return []
    if len(low) > 1 and low[:-1] != high[:-1]:
        return []
    return [f"{stem}.{figure:0{len(low)}}" for figure in range(int(low) + 1, int(high))]
