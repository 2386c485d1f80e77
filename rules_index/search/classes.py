"""Which class a named piece belongs to, as the book itself says.

A player asks about Marshal Orrin, and the rule speaks of leaders.
"""

import re
from collections.abc import Iterator, Sequence

from rules_index.search.entries import Entry
from rules_index.search.lines import NOT_RULES, cells, headers_of
from rules_index.search.words import SMALL_TALK, stem, words

_NAME = r"[A-ZÀ-Þ][a-zß-ÿ]+(?: [A-ZÀ-Þ][a-zß-ÿ]+){0,2}"
_BETWEEN_NAMES = re.compile(r",? (?:and|or|&) |[,;] |\n")
_NAMES = rf"{_NAME}(?:(?:{_BETWEEN_NAMES.pattern}){_NAME})+"
_LISTED = re.compile(
    rf"\b(?P<kind>[A-Za-z]+s)(?::\s| \(| [–—] |,? (?:such as|namely|are) )(?P<names>{_NAMES})(?=[.);]|$)",
    re.MULTILINE,
)
"""As in "three leaders: Orrin, Hale and Vey." or "the flotillas (Heron, Tern)"."""
_STATED = re.compile(
    rf"(?:^|(?<=\. ))(?:The )?(?P<names>{_NAMES}|{_NAME}) (?:is an?|are|counts? as(?: an?)?) "
    r"(?P<kind>[A-Za-z]+)(?: (?:unit|block|piece)s?)?[.,]",
    re.MULTILINE,
)
"""As in "Orrin is a leader." or "Heron and Tern are flotillas."."""
_CLASS_COLUMN = re.compile(r"(?:unit )?(?:type|class|kind)", re.IGNORECASE)


def find_classes(entries: Sequence[Entry]) -> dict[str, str]:
    """For each name, in lower case, the word for its class.

    A class is something that a heading names, and a name is never written in lower case.
    """
    rules = [entry for entry in entries if entry.kind == "case"]
    headed = {stem(word) for entry in rules for title in entry.titles for word in words(title)}
    texts = ["\n".join(line.text for line in entry.lines if line.role not in NOT_RULES) for entry in rules]
    common = {stem(word) for text in texts for word in re.findall(r"\b[a-z]+\b", text)}
    classes: dict[str, str] = {}
    for entry, text in zip(rules, texts, strict=True):
        for name, kind in (*_in_sentences(text), *_in_tables(entry)):
            own = [word for word in words(name) if stem(word) not in common and word not in SMALL_TALK]
            if own and stem(kind.lower()) in headed and kind.lower() not in SMALL_TALK:
                classes.setdefault(own[-1], kind.lower())
    return classes


def _in_sentences(text: str) -> Iterator[tuple[str, str]]:
    for pattern in (_LISTED, _STATED):
        for found in pattern.finditer(text):
            yield from ((name, found["kind"]) for name in _BETWEEN_NAMES.split(found["names"]))


def _in_tables(entry: Entry) -> Iterator[tuple[str, str]]:
    for line in entry.lines:
        row = cells(line)
        for header, cell in zip(headers_of(entry.lines, line)[1:], row[1:], strict=False):
            if _CLASS_COLUMN.fullmatch(header) and cell.isalpha() and re.fullmatch(_NAME, row[0]):
                yield row[0], cell
