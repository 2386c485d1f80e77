"""An "addition" that the book has in one form or another, as when it was written for an earlier edition."""

from collections.abc import Sequence

from rapidfuzz import fuzz

from rules_index.compile.words import NEGATION, figures, overlap, topic, words_of
from rules_index.parse.sentences import sentences

_SAME_SENTENCE = 90
"""Out of 100."""
_ALIKE, _ALIKE_ON_AVERAGE = 1 / 3, 0.45
"""The share of its words that a sentence has in common with its counterpart in another version."""
_FEWEST_SENTENCES = 2
_LONGEST = 40


def is_printed_already(addition: str, text: str) -> bool:
    """Whether each of its sentences stands in the text, but for a spelling or a small word."""
    printed = sentences(text)
    return all(any(_is_same(new, old) for old in printed) for new in sentences(addition)[:_LONGEST])


def is_another_version(addition: str, text: str) -> bool:
    """Whether it tells the whole case again: of one subject, from its first sentence on, in its order."""
    ours, theirs = (sentences(each)[:_LONGEST] for each in (addition, text))
    if (
        len(ours) < _FEWEST_SENTENCES
        or len(theirs) < len(ours) - 1
        or _subject(ours[0]) != _subject(theirs[0])
    ):
        return False
    shares = [[overlap(_matter(new), _matter(old)) for old in theirs] for new in ours]
    best = _best_in_order(shares)
    return min(best) >= _ALIKE and sum(best) >= _ALIKE_ON_AVERAGE * len(best)


def _is_same(new: str, old: str) -> bool:
    same_sense = (figures(new), len(NEGATION.findall(new))) == (figures(old), len(NEGATION.findall(old)))
    return same_sense and topic(new) <= topic(old) and fuzz.ratio(new.lower(), old.lower()) >= _SAME_SENTENCE


def _subject(sentence: str) -> frozenset[str]:
    return next(filter(None, map(topic, words_of(sentence))), frozenset())


def _matter(sentence: str) -> frozenset[str]:
    return topic(sentence) | figures(sentence)


def _best_in_order(shares: Sequence[Sequence[float]]) -> list[float]:
    """Each new sentence's share with its counterpart: first with first, and each later one further on."""
    best, place = [shares[0][0]], 0
    for row in shares[1:]:
        place = next((at for at in range(place + 1, len(row)) if row[at] >= _ALIKE), len(row))
        best.append(row[place] if place < len(row) else 0.0)
    return best
