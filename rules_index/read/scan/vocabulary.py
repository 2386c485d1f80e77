"""The words that a scan may be expected to hold: English, and those that it uses itself."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

LETTERS = re.compile(r"[A-Za-z]+(?:['’]s)?")
_SAME_SHAPE = (("i", "l"), ("l", "i"), ("il", "li"), ("li", "il"), ("rn", "m"), ("m", "rn"))
"""What OCR read, and what may be printed. They are hard to tell apart in any bold type: "Alr", "tum"."""
_LIKE_SHAPE = (*_SAME_SHAPE, ("t", "l"), ("l", "t"), ("c", "e"), ("e", "c"), ("v", "y"), ("h", "b"))
"""The same, with those that a speck or a faint stroke confuses: "attitude", "Plaver"."""
_SHORT_WORDS = re.compile("an?|as|at|be|by|can|if|in|is|it|may|must|of|on|or|the|to", re.IGNORECASE)
"""Tight type loses the space beside these: "agame", "willbe"."""
_LONGEST_SHORT_WORD = 4
DISTINCTIVE = 5
"""In letters. A shorter string is one slip away from too many words."""
_EVERYDAY = 1_000_000
"""How often the word list has met one of the few hundred commonest words, such as "has"."""
_FAR_MORE = 8
"""How many times as often a document must use "altitude" for its "attitude" to be suspect."""


class Vocabulary:
    def __init__(self, sure: Iterable[str]) -> None:
        """`sure` are the document's words that were read with confidence."""
        self._uses = Counter(_key(letters) for text in sure for letters in LETTERS.findall(text))

    @cached_property
    def _english(self) -> Mapping[str, int]:
        from spellchecker import SpellChecker  # slow to load, and a page that is only a picture needs none

        return SpellChecker().word_frequency.dictionary

    def is_english(self, letters: str) -> bool:
        return _key(letters) in self._english

    def is_everyday(self, letters: str) -> bool:
        return self._english.get(_key(letters), 0) > _EVERYDAY

    def uses(self, letters: str) -> int:
        return self._uses[_key(letters)]

    def is_known(self, letters: str) -> bool:
        return self.is_english(letters) or self.uses(letters) > 1

    def mended(self, letters: str) -> str:
        """The one English word that has the shape of a string which is none: "Climbing" for "Cilmbing"."""
        if self.is_english(letters) or not letters[1:].islower():
            return letters
        meant = {
            other
            for other in _look_alikes(letters, _SAME_SHAPE)
            if self.is_english(other) and self.uses(other) >= max(1, self.uses(letters))
        }
        return meant.pop() if len(meant) == 1 else letters

    def spaced(self, letters: str) -> str:
        """With the space put back between two words that were read as one."""
        if not letters[1:].islower() or self.is_english(letters):
            return letters
        for cut in range(1, min(len(letters), _LONGEST_SHORT_WORD + 1)):
            for at, short in ((cut, letters[:cut]), (-cut, letters[-cut:])):
                halves = letters[:at], letters[at:]
                if not _SHORT_WORDS.fullmatch(short) or at == -1 or not all(map(self.is_english, halves)):
                    continue
                distinctive = letters.islower() and at > 0 and len(halves[1]) >= DISTINCTIVE
                if (distinctive and self.uses(letters) < 2) or min(map(self.uses, halves)) > self.uses(
                    letters
                ):
                    return " ".join(halves)
        return letters

    def is_near_a_used_word(self, letters: str) -> bool:
        """Whether it is one slip from a word that the document uses more: "ubtracts"."""
        if len(letters) < DISTINCTIVE:
            return False
        near = process.extract(
            _key(letters), self._uses.keys(), scorer=Levenshtein.distance, score_cutoff=1, limit=None
        )
        return any(self.is_english(other) and other != _key(letters).rstrip("s") for other, *_ in near)

    def has_likelier_twin(self, letters: str) -> bool:
        """Whether the document uses a word of nearly the same shape far more often."""
        least = _FAR_MORE * max(1, self.uses(letters))
        return any(self.uses(other) >= least for other in _look_alikes(letters, _LIKE_SHAPE))


def _key(letters: str) -> str:
    return letters.lower().replace("’", "'").removesuffix("'s")


def _look_alikes(letters: str, shapes: Iterable[tuple[str, str]]) -> Iterator[str]:
    for read, printed in shapes:
        for found in re.finditer(read, letters):
            yield letters[: found.start()] + printed + letters[found.end() :]
