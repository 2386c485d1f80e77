"""The cases that an entry is filed under: "[6.37]", "Rule 4", "12.1/12.3", "14.41-.411"."""

import re
from collections.abc import Iterable

from rules_index.model.number import CASE_NUMBER, HYPHENATED, PREFIXED, normalise
from rules_index.parse.citations import find_citations

_WORD = r"(?:(?i:rules?|cases?|sections?|modules?|para(?:graph)?s?)\.?\s|§{1,2}\s?)"
_NUMBER = rf"""(?:{CASE_NUMBER}(?:[A-Za-z]\b|[ ][A-Za-z](?=\])|\.[A-Za-z]\b(?!\.\w|[ ][a-z])|\.[a-z]\b(?!\.\w)
    |\([A-Za-z]\)(?:[ivx]{{1,4}}\b)?)?
    |[A-Z]\.\d{{1,3}}|\d{{1,2}}\([a-z]\)(?:[ivx]{{1,4}}\b)?|[IVX]{{1,5}}\.[A-H](?:\.\d{{1,2}})?)"""
# Scanning turns a bracket into its neighbours: "{3.61]".
_FIRST = re.compile(
    rf"""[\[({{]?{_WORD}?(?P<number>{_NUMBER})(?!\w|\.\d|%)[\])}}]?
       | (?:{_WORD}|\[)(?P<bare>[A-Z]?\d{{1,3}}[a-z]?)(?!\w|\.\d)\]?""",
    re.VERBOSE,
)
_NEXT = re.compile(
    rf"""\s?(?:(?P<range>[-–—]|to|through|thru)|,?\s?(?:and|&)|[,/;+]|(?=\[))\s?
        \[?(?:(?P<number>{_NUMBER})|(?P<short>\.\d{{1,4}}))(?!\w|\.\d)[\])]?""",
    re.VERBOSE,
)
_UNUSUAL = re.compile(
    rf"""(?P<named>(?i:rule|case|section)\s)?(?P<square>\[)?
        (?P<number>{PREFIXED}|{HYPHENATED}|[A-Z]{{1,4}}-\d{{1,3}}(?:\.\d{{1,3}})?)(?!\w|[-.]\d)(?(square)\])
        (?(named)|(?=[.:,]?\s(?:[-–—]\s)?(?:[A-Z][\w\ ]{{0,40}}[.:]\s)?\(?
            (?i:(?:change|replace|delete|add|insert)[^.]{{0,40}}["“]|should\ read|Q[.:]
               |(?:correction|clarification|addition|deletion|change)[:)])))""",
    re.VERBOSE,
)
"""A number that could also be a die result or a unit's name, before an erratum's words: "5-1: Change …"."""
_WIDEST_RANGE = 12


def opening_targets(text: str) -> tuple[tuple[str, ...], str]:
    """The numbers that the text opens with, ranges spelled out, and the text after them."""
    if unusual := _UNUSUAL.match(text):
        return (unusual["number"],), text[unusual.end() :]
    found = _FIRST.match(text)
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
