"""Several editions of one book: which documents they are, which is the newest, and which errata fit which."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cmp_to_key
from itertools import combinations

from rules_index.compile.merge.finding import find_words
from rules_index.compile.words import overlap, title_key, topic, words_of
from rules_index.model.amendment import Amendment
from rules_index.model.document import Document
from rules_index.model.letters import lowered
from rules_index.model.number import loose_key
from rules_index.model.source import is_later
from rules_index.model.text import plain_text
from rules_index.parse.dates import first_date
from rules_index.parse.masthead import VERSION

_RUN = 3
"""Books are compared by their runs of this many words."""
_SAME_WORDS = 0.4
"""The share of the longer book's runs that its other edition has too."""
_SAME_HEADINGS, _SOME_WORDS = 0.7, 0.15
"""A rewritten edition has this share of the headings, and still this share of the runs."""
_FEWEST_HEADINGS = 4
_SAME_VOCABULARY = 0.35
"""A digest shares over half its words with its source, and under a quarter with another wargame's rules."""
_CLEARLY = 0.25
"""How much more of an entry's words one edition's case must hold than another's, to be the one meant."""
_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4}
_NTH_EDITION = re.compile(rf"\b(?:(\d)(?:st|nd|rd|th)|({'|'.join(_ORDINALS)}))[\W_](?:ed|printing)", re.I)
# "rules-1.07", "rules_v2".
_ENDS_IN_NUMBER = re.compile(r"[-_ v](?P<number>\d{1,2}(?:\.\d{1,3}){0,3}[a-z]?)$", re.IGNORECASE)


class Editions:
    """The books that a game holds more than once, under the player's switches.

    Of each, the edition in play is the newest that is not switched off.
    """

    def __init__(self, documents: Sequence[Document], switches: Mapping[str, bool]) -> None:
        """`documents` come in the order added."""
        self.of: dict[str, tuple[str, ...]] = {}
        """For each such edition, all those of its book, the newest first."""
        self.fits: dict[str, tuple[str, ...]] = {}
        """For each errata sheet that fits only some editions, those."""
        self.left_out: set[str] = set()
        """The editions whose cases are no part of the rulebook."""
        for book in find_editions(documents):
            names = tuple(edition.name for edition in book)
            self.of |= dict.fromkeys(names, names)
            self.left_out |= set(names) - {next((n for n in names if switches.get(n, True)), names[0])}
            for sheet in documents:
                if sheet.kind == "errata" and 0 < len(fitting := _fitting(sheet, book)) < len(book):
                    self.fits[sheet.name] = fitting
        defaults = {sheet: not self.left_out.issuperset(fitting) for sheet, fitting in self.fits.items()}
        self.switches = {**defaults, **switches, **dict.fromkeys(self.left_out, False)}
        """The player's, with what follows from the editions."""


def find_editions(documents: Sequence[Document]) -> list[list[Document]]:
    """The editions of each book that is there more than once: the newest first, else the last added."""
    books = [document for document in documents if document.kind == "rules" and not document.digest_of]
    if len(books) < 2:
        return []
    runs = {book.name: _runs(book) for book in books}
    groups = {book.name: {book.name} for book in books}
    for first, second in combinations(books, 2):
        shared = _share(runs[first.name], runs[second.name])
        if shared >= _SAME_WORDS or (shared >= _SOME_WORDS and _has_same_headings(first, second)):
            joined = groups[first.name] | groups[second.name]
            groups |= dict.fromkeys(joined, joined)
    distinct = dict.fromkeys(frozenset(group) for group in groups.values() if len(group) > 1)
    return [
        sorted((book for book in reversed(books) if book.name in group), key=cmp_to_key(_newer_first))
        for group in distinct
    ]


def may_restate(digest: Document, document: Document) -> bool:
    """Whether a digest and a document use so nearly the same words that one may be a digest of the other."""
    ours, theirs = _vocabulary(digest), _vocabulary(document)
    return len(ours & theirs) >= _SAME_VOCABULARY * max(len(ours | theirs), 1)


def _vocabulary(document: Document) -> frozenset[str]:
    texts = [f"{section.title} {plain_text(section.paragraphs)}" for section in document.sections]
    texts += [entry.text for entry in document.amendments]
    texts += [f"{ruling.question} {ruling.answer}" for ruling in document.rulings]
    return topic(" ".join(texts))


def _runs(book: Document) -> set[tuple[str, ...]]:
    words = words_of(" ".join(plain_text(section.paragraphs) for section in book.sections))
    return set(zip(*(words[at:] for at in range(_RUN)), strict=False))


def _share(first: set[tuple[str, ...]], second: set[tuple[str, ...]]) -> float:
    return len(first & second) / max(len(first), len(second), 1)


def _has_same_headings(first: Document, second: Document) -> bool:
    ours, theirs = ({title_key(s.title) for s in book.sections if s.title} for book in (first, second))
    return len(ours & theirs) >= max(_FEWEST_HEADINGS, _SAME_HEADINGS * max(len(ours), len(theirs)))


def _newer_first(first: Document, second: Document) -> int:
    """By edition, then version, then date, as far as both give one; last, by a number in the files' names."""
    for read in (_ordinal, _version):
        ours, theirs = (read(f"{book.edition} {book.name}") for book in (first, second))
        if ours and theirs and ours != theirs:
            return -1 if ours > theirs else 1
    if is_later(_date(first), _date(second)) or is_later(_date(second), _date(first)):
        return -1 if is_later(_date(first), _date(second)) else 1
    ours, theirs = (_numbers(_ENDS_IN_NUMBER.search(book.name.rsplit(".", 1)[0])) for book in (first, second))
    return (ours < theirs) - (ours > theirs) if ours and theirs else 0


def _date(book: Document) -> str | None:
    """Its own, or else that in its file's name."""
    named = first_date(re.sub(r"^\D+|\.\w+$", "", book.name))
    return book.date or (named[0] if named else None)


def _ordinal(label: str) -> tuple[int, ...]:
    found = _NTH_EDITION.search(label)
    return (int(found[1] or _ORDINALS[lowered(found[2])]),) if found else ()


def _version(label: str) -> tuple[int, ...]:
    return _numbers(VERSION.search(label.replace("_", " ")))


def _numbers(found: re.Match[str] | None) -> tuple[int, ...]:
    """A version in the order of release: (1, 6, 97) for "1.06a"."""
    pieces = re.findall(r"\d+|[a-z]", found["number"].lower()) if found else []
    return tuple(int(piece) if piece.isdigit() else ord(piece) for piece in pieces)


def _fitting(sheet: Document, book: Sequence[Document]) -> tuple[str, ...]:
    """The editions that a sheet names; else those whose words and numbers its entries fit."""
    for read in (_ordinal, _version):
        meant = read(sheet.scope or sheet.title)
        named = tuple(each.name for each in book if meant and read(f"{each.edition} {each.name}") == meant)
        if 0 < len(named) < len(book) and not re.search(r"(?i)changes", sheet.title):
            return named
    texts = [
        {
            loose_key(s.number): f"{s.title} {plain_text(s.paragraphs)}"
            for s in reversed(each.sections)
            if s.number
        }
        for each in book
    ]
    votes: Counter[int] = Counter()
    for entry in sheet.amendments:
        scores = [_fit(entry, cases.get(loose_key(entry.case or ""))) for cases in texts]
        if max(scores) - min(scores) >= _CLEARLY:
            votes.update(at for at, score in enumerate(scores) if max(scores) - score < _CLEARLY)
    best = max(votes.values(), default=0)
    return tuple(edition.name for at, edition in enumerate(book) if 2 * votes[at] >= best)


def _fit(entry: Amendment, text: str | None) -> float:
    """From 0 to 1: how well an entry suits the text that its number has in one edition."""
    if text is None:
        return 0.5 if entry.kind == "addition" else 0.0
    if quoting := [edit for edit in entry.edits if edit.old]:
        wanting = [
            find_words(edit.old.rstrip(".,"), text)
            and not (edit.old in edit.new and find_words(edit.new, text))
            for edit in quoting
        ]
        return sum(map(bool, wanting)) / len(wanting)
    if any(len(edit.new.split()) > 3 and find_words(edit.new, text) for edit in entry.edits):
        return 0.0  # this edition has the new words already
    return 0.3 + 0.7 * overlap(topic(entry.text), topic(text))
