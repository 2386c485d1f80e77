"""All that search derives from a rulebook without a model, kept in the game's cache."""

from collections import Counter
from functools import cached_property
from pathlib import Path

from msgspec import Struct

from rules_index.cache import cached, code_stamp, keep_newest, load, stamp_of, store
from rules_index.model.rulebook import Rulebook
from rules_index.search.base_rules import lacks_base_rules
from rules_index.search.classes import find_classes
from rules_index.search.entries import Entry, to_entries
from rules_index.search.keywords import Keywords, build_keywords
from rules_index.search.lines import NOT_RULES
from rules_index.search.standing import Standing, to_standings
from rules_index.search.windows import Window, body_of, reading_of, to_windows
from rules_index.search.words import stem, stems, words

_INDEXES_KEPT = 4
_STEMS = "stems.bin"


class Index(Struct, frozen=True, dict=True):
    entries: list[Entry]
    windows: list[Window]
    vocabulary: dict[str, int]
    """The documents' words as they are spelt, and how often each is used."""
    spellings: dict[str, str]
    """For each stem, the commonest of them."""
    database: bytes
    standings: list[Standing]
    """One for each entry."""
    classes: dict[str, str]
    """For the name of a piece, the word for its class."""
    partial: bool
    """Whether the library lacks the game's base rules."""

    @cached_property
    def keywords(self) -> Keywords:
        return Keywords(self.database, len(self.windows))

    @property
    def stems(self) -> str:
        """Its vocabulary in the form quickest to load and look through: each stem between spaces."""
        return f" {' '.join(filter(str.isalpha, self.spellings))} "

    @cached_property
    def readings(self) -> list[str]:
        """Each window as a model reads it."""
        return [reading_of(self.entries[window.entry], window.lines) for window in self.windows]

    def opening_of(self, section: str) -> list[int]:
        """The first window of rules in the section with this id, if it has one."""
        return [
            at
            for at, window in enumerate(self.windows)
            if section in self.standings[window.entry].opens
            and self.entries[window.entry].lines[window.start].role not in NOT_RULES
        ][:1]


def build_index(rulebook: Rulebook) -> Index:
    entries = to_entries(rulebook)
    windows = to_windows(entries)
    texts = (text for e in entries for text in (*e.titles, e.context, *(line.text for line in e.lines)))
    vocabulary = Counter(word for text in texts for word in words(text))
    spellings = {stem(word): word for word, _ in reversed(vocabulary.most_common())}
    headings = [stems(" ".join(entry.titles)) for entry in entries]
    database = build_keywords(
        (headings[w.entry], stems(f"{entries[w.entry].context} {body_of(entries[w.entry], w.lines)}"))
        for w in windows
    )
    return Index(
        entries,
        windows,
        dict(vocabulary),
        spellings,
        database,
        to_standings(rulebook, entries),
        find_classes(entries),
        lacks_base_rules(rulebook),
    )


def open_index(folder: Path, rulebook: Rulebook) -> Index:
    def build() -> Index:
        keep_newest(folder, "index-*.bin", _INDEXES_KEPT)
        index = build_index(rulebook)
        store(folder / _STEMS, _STEMS, index.stems)
        return index

    stamp = stamp_of(rulebook.stamp, code_stamp(Path(__file__).parent))
    return cached(folder / f"index-{rulebook.stamp}.bin", stamp, Index, build)


def stored_stems(folder: Path) -> str | None:
    """`Index.stems` as they last were, without opening the game."""
    return load(folder / _STEMS, _STEMS, str)
