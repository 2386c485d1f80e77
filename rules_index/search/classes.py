"""Which class a named piece belongs to, as the book itself says.

A player asks about Marshal Orrin, and the rule speaks of leaders.
"""

import re
from collections.abc import Iterator, Sequence

from rules_index.search.entries import Entry
from rules_index.search.lines import cells, headers_of
from rules_index.search.words import SMALL_TALK, stem, stems, words

_CAPITALISED = r"[A-ZÀ-Þ](?:[a-zß-ÿ]+|[A-ZÀ-Þ]{3,})"
"""As in "Orrin" and "ORRIN", but not an abbreviation such as "ZOC"."""
_NAME = rf"{_CAPITALISED}(?: {_CAPITALISED}){{0,2}}"
_BETWEEN_NAMES = re.compile(r",? (?:and|or|&) |[,;] |\n")
_NAMES = rf"{_NAME}(?:(?:{_BETWEEN_NAMES.pattern}){_NAME})+"
_LISTED = re.compile(
    rf"\b(?P<kind>[A-Za-z]+s)(?::\s| \(| [–—] |,? (?:such as|namely) )(?P<names>{_NAMES})(?=[.);]|$)",
    re.MULTILINE,
)
"""As in "three leaders: Orrin, Hale and Vey." or "the flotillas (Heron, Tern)"."""
_CLASS_FIRST = re.compile(rf"\bThe (?:\w+ ){{0,2}}(?P<kind>[A-Za-z]+s) are:? (?P<names>{_NAMES})\.")
"""As in "The two flotillas are Heron and Tern."."""
_NAME_FIRST = re.compile(
    rf"(?:^|(?<=\. ))(?P<names>{_NAMES}(?= are )|{_NAME}) "
    r"(?:is an?|are(?= \w+s\b)|counts as an?) (?P<kind>[A-Za-z]+)[.,]",
    re.MULTILINE,
)
"""As in "Orrin is a leader." or "Heron and Tern are flotillas."."""
_ANY_PIECE = frozenset(stems("units pieces blocks counters markers cards"))
"""Too wide to tell one rule from another."""
_CLASS_COLUMN = re.compile(r"(?:unit )?(?:type|class|kind)", re.IGNORECASE)


def find_classes(entries: Sequence[Entry]) -> dict[str, str]:
    """For each name, in lower case, the word for its class.

    A class is something that a heading names, and a name is not.
    """
    rules = [entry for entry in entries if entry.kind == "case"]
    headed = {word for entry in rules for title in entry.titles for word in stems(title)[-1:]} - _ANY_PIECE
    classes: dict[str, str] = {}
    for entry in rules:
        text = "\n".join(line.text for line in entry.lines if line.role not in ("example", "commentary"))
        for name, kind in (*_in_sentences(text), *_in_tables(entry)):
            last = words(name)[-1]
            if stem(kind.lower()) in headed and stem(last) not in headed and last not in SMALL_TALK:
                classes.setdefault(last, kind.lower())
    return classes


def _in_sentences(text: str) -> Iterator[tuple[str, str]]:
    for pattern in (_LISTED, _CLASS_FIRST, _NAME_FIRST):
        for found in pattern.finditer(text):
            yield from ((name, found["kind"]) for name in _BETWEEN_NAMES.split(found["names"]))


def _in_tables(entry: Entry) -> Iterator[tuple[str, str]]:
    for line in entry.lines:
        row = cells(line)
        for header, cell in zip(headers_of(entry.lines, line)[1:], row[1:], strict=False):
            if _CLASS_COLUMN.fullmatch(header) and cell.isalpha() and re.fullmatch(_NAME, row[0]):
                yield row[0], cell
