"""All that search derives from a rulebook without a model, kept in the game's cache."""

from collections import Counter
from functools import cached_property
from pathlib import Path

from msgspec import Struct

from rules_index.cache import cached, code_stamp, keep_newest, load, stamp_of, store
from rules_index.model.rulebook import Rulebook
from rules_index.search.entries import Entry, to_entries
from rules_index.search.keywords import Keywords, build_keywords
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
    return Index(entries, windows, dict(vocabulary), spellings, database)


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
