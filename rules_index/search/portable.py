"""What keyword search knows of a game, as plain data for a page that searches without Python.

It needs no stemmer: every word whose stem matters is listed under that stem.
"""

import heapq
from collections.abc import Iterable, Sequence
from pathlib import Path

from msgspec import Struct

from rules_index.model.rulebook import Rulebook
from rules_index.search.entries import Entry, to_entries
from rules_index.search.lexicon import load_lexicon, read_additions
from rules_index.search.lines import Line
from rules_index.search.signals import is_aside
from rules_index.search.spelling import english
from rules_index.search.windows import body_of, context_of, to_windows
from rules_index.search.words import SMALL_TALK, stem, words

_EVERYDAY_WORDS = 6000
_SHARED_LETTERS = 2
"""A word begins as its stem does, which spares stemming most of the dictionary."""


class PortableWindow(Struct, frozen=True, array_like=True):
    lines: tuple[str, ...]
    leads: str
    """The words that it hangs from, such as a table's headers."""
    aside: float
    """The share of its lines that are examples or notes."""


class PortableEntry(Struct, frozen=True, array_like=True):
    id: str
    case: str | None
    titles: tuple[str, ...]
    context: str
    windows: tuple[PortableWindow, ...]


class PortableIndex(Struct, frozen=True):
    entries: tuple[PortableEntry, ...]
    """Only those in play."""
    forms: dict[str, str]
    """For each stem, the words that have it, with spaces between."""
    wordings: dict[str, dict[str, float]]
    """For the stems of what a player says, those that this game uses instead, and how much each counts."""
    small_talk: str
    everyday: str
    """Common words that the game lacks, which are not to be taken for slips of the finger."""


def portable_index(rulebook: Rulebook, lexicon_folders: Iterable[Path] = ()) -> PortableIndex:
    entries = tuple(_portable(rulebook, entry) for entry in to_entries(rulebook) if entry.in_play)
    texts = [
        text for e in entries for text in (*e.titles, e.context, *(t for w in e.windows for t in w.lines))
    ]
    used = set(words(" ".join([*texts, *(case.title for case in rulebook.cases)])))
    stems = set(map(stem, used))
    lexicon = load_lexicon(read_additions(lexicon_folders), rulebook.terms)
    wordings = {
        " ".join(phrase): others
        for phrase in lexicon.wordings
        if (
            others := {
                " ".join(w): n for w, n in lexicon.other_wordings(phrase).items() if stems.issuperset(w)
            }
        )
    }
    stems.update(part for phrase in wordings for part in phrase.split())
    forms = _forms(stems, sorted({*used, *lexicon.known_words, *english()}))
    common = heapq.nlargest(_EVERYDAY_WORDS, english(), key=english().__getitem__)
    everyday = sorted(word for word in {*common, *lexicon.known_words} if stem(word) not in stems)
    return PortableIndex(entries, forms, wordings, " ".join(sorted(SMALL_TALK)), " ".join(everyday))


def _portable(rulebook: Rulebook, entry: Entry) -> PortableEntry:
    """Without the lines that an unmerged amendment supersedes, which a result would show as if they stood."""
    windows = []
    for window in to_windows([entry]):
        places = [at for at in window.lines if not _is_superseded(rulebook, entry, entry.lines[at])]
        if not (lines := [entry.lines[at] for at in places]):
            continue
        texts = tuple(line.text for line in lines)
        own = set(words(" ".join(texts)))
        leads = " ".join(word for word in words(body_of(entry, places)) if word not in own)
        windows.append(PortableWindow(texts, leads, round(sum(map(is_aside, lines)) / len(lines), 2)))
    return PortableEntry(entry.id, entry.case, entry.titles, context_of(entry), tuple(windows))


def _is_superseded(rulebook: Rulebook, entry: Entry, line: Line) -> bool:
    return entry.kind == "case" and bool(rulebook.superseded_in(line.case or entry.id, line.text))


def _forms(stems: set[str], candidates: Sequence[str]) -> dict[str, str]:
    openings = {each[:_SHARED_LETTERS] for each in stems}
    forms: dict[str, list[str]] = {}
    for word in candidates:
        if word[:_SHARED_LETTERS] in openings and not word.endswith("'s") and (own := stem(word)) in stems:
            forms.setdefault(own, []).append(word)
    return {own: " ".join(found) for own, found in forms.items()}
