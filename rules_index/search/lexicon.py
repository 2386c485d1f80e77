"""The hobby's language: what a book may say where a player says something else."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import permutations, product
from pathlib import Path

from rules_index.model.document import Term
from rules_index.search.words import stems, words

FILE_NAME = "lexicon.txt"

Phrase = tuple[str, ...]
"""The stems of one or more words."""

SAME = 1.0
NEAR = 0.6
"""How much a book's wording counts for the player's."""


class Lexicon:
    def __init__(self) -> None:
        self.wordings: dict[Phrase, dict[Phrase, float]] = {}
        """For what a player says, what a book may say instead."""
        self.rivals: dict[Phrase, set[Phrase]] = {}
        """For a side, a month or a kind of weather, the others."""
        self.spelling: dict[Phrase, str] = {}
        self.known_words: set[str] = set()

    def read(self, text: str) -> None:
        """Take in the lines of a lexicon file. A line of no known kind says nothing."""
        for line in text.splitlines():
            line = line.partition("#")[0]
            if "|" in line:
                self._tell_apart([self._phrases(group, ",") for group in line.split("|")])
            elif ">" in line:
                said, _, printed = line.partition(">")
                self._link(product(self._phrases(said, ","), self._phrases(printed, ",")), NEAR)
            elif "=" in line:
                self._link(permutations(self._phrases(line, "="), 2), SAME)
            elif "~" in line:
                self._link(permutations(self._phrases(line, "~"), 2), NEAR)

    def define(self, term: Term) -> None:
        """Take in an abbreviation of the game's own."""
        self._link(permutations(self._phrases(f"{term.term}\n{term.meaning}", "\n"), 2), SAME)

    def other_wordings(self, phrase: Phrase) -> dict[Phrase, float]:
        """Two steps are taken where one is exact: "russians" are "soviet", "nazis" are "germany"."""
        found = dict(self.wordings.get(phrase, {}))
        for middle, first in list(found.items()):
            for wording, second in self.wordings.get(middle, {}).items():
                if SAME in (first, second):
                    found.setdefault(wording, NEAR)
        found.pop(phrase, None)
        return found

    def names_of(self, phrase: Phrase) -> frozenset[Phrase]:
        """A side or a kind of weather under each of its names: "snow" is also "winter", but not "weather"."""
        rivals = self.rivals.get(phrase)
        others = self.other_wordings(phrase) if rivals else ()
        return frozenset({phrase, *(other for other in others if self.rivals.get(other) == rivals)})

    def _phrases(self, text: str, separator: str) -> list[Phrase]:
        found = []
        for part in text.split(separator):
            if phrase := stems(part):
                self.spelling.setdefault(phrase, part.strip())
                self.known_words.update(words(part))
                found.append(phrase)
        return found

    def _link(self, pairs: Iterable[tuple[Phrase, Phrase]], weight: float) -> None:
        for said, printed in pairs:
            wordings = self.wordings.setdefault(said, {})
            wordings[printed] = max(weight, wordings.get(printed, 0))

    def _tell_apart(self, groups: list[list[Phrase]]) -> None:
        for group, others in permutations(groups, 2):
            for phrase in group:
                self.rivals.setdefault(phrase, set()).update(others)


def read_additions(folders: Iterable[Path]) -> tuple[str, ...]:
    """The text of the user's own lexicon files."""
    texts = []
    for folder in folders:
        try:
            texts.append((folder / FILE_NAME).read_text(encoding="utf-8-sig", errors="replace"))
        except OSError:
            continue
    return tuple(texts)


@lru_cache(maxsize=4)
def load_lexicon(additions: tuple[str, ...] = (), terms: tuple[Term, ...] = ()) -> Lexicon:
    """The bundled lexicon, with the user's additions and the game's own abbreviations."""
    lexicon = Lexicon()
    for text in (Path(__file__).with_name(FILE_NAME).read_text(encoding="utf-8"), *additions):
        lexicon.read(text)
    for term in terms:
        if term.abbreviation:
            lexicon.define(term)
    return lexicon
