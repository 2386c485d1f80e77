"""Repairing a mistyped word from the words that the game's documents use."""

from collections.abc import Collection, Mapping
from functools import cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from rules_index.search.words import SMALL_TALK

_SHORTEST = 4
"""Shorter words are a slip away from too many others."""
_ROOM_FOR_TWO_SLIPS = 7


@cache
def english() -> Mapping[str, int]:
    """Everyday English words, each with how often it is met."""
    from spellchecker import SpellChecker  # a tenth of a second, so only when a word is in doubt

    return SpellChecker().word_frequency.dictionary


def repair(word: str, vocabulary: Mapping[str, int], jargon: Collection[str] = ()) -> str:
    """The word that was meant by one that the documents lack.

    A proper English word is left alone, however close: "planes" in a game without any must not
    become "places" and so get an answer.
    """
    if len(word) < _SHORTEST or not word.isalpha() or word in english():
        return word
    slips = 2 if len(word) >= _ROOM_FOR_TWO_SLIPS else 1
    near = process.extract(
        word, [*vocabulary, *jargon, *SMALL_TALK], scorer=OSA.distance, score_cutoff=slips, limit=None
    )
    likely = [
        # A scan has slips of its own, so a common word is preferred; few people miss the first letter.
        (distance + (other[0] != word[0]), -vocabulary.get(other, 0), other)
        for other, distance, _ in near
        if other[0] == word[0] or distance == 1
    ]
    return min(likely)[-1] if likely else word
