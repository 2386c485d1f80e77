"""Where a passage stands among a page's words.

The passage is the parser's text: its columns were put in order, its hyphens mended, and errata may have
changed it. So only letters and figures are compared, and the passage may be found in several runs.
"""

import re
import unicodedata
from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate

from rules_index.model.unread import MARK

_NOT_A_LETTER = re.compile(r"[\W_]")
_TELLING = 16
"""So many letters in a row are no accident: about four words."""
_CLOSE_BEHIND = 40
"""A shorter run counts if it begins within so many letters of the last, as after a word that was amended."""


def letters(text: str) -> str:
    return _NOT_A_LETTER.sub("", unicodedata.normalize("NFKD", text).casefold())


def find_passage(passage: str, page: Sequence[str]) -> list[int]:
    """The places of the page's words that spell the passage, in the passage's order."""
    spelt = [letters(word) for word in page]
    printed, starts = "".join(spelt), [0, *accumulate(map(len, spelt))]
    words = [word for word in map(letters, MARK.sub(" ", passage).split()) if word]
    telling = min(_TELLING, sum(map(len, words)))
    found: list[int] = []
    at, cursor = 0, 0
    while at < len(words):
        start, count = _longest_run(words, at, printed, cursor)
        length = sum(map(len, words[at : at + count]))
        first, last = bisect(starts, start) - 1, bisect(starts, start + length - 1) - 1
        follows = bool(found) and 0 <= start - cursor <= _CLOSE_BEHIND and starts[first] == start
        if count and (length >= telling or follows):
            found += range(first, last + 1)
            at, cursor = at + count, start + length
        else:
            at += 1
    return found


def _longest_run(words: Sequence[str], at: int, printed: str, cursor: int) -> tuple[int, int]:
    """Where the most words from `at` on stand together, and how many they are."""
    run, start, count = "", 0, 0
    for count, word in enumerate(words[at:]):
        run += word
        if not (count and printed.startswith(run, start)):
            place = printed.find(run, cursor)
            place = printed.find(run) if place < 0 else place
            if place < 0:
                return start, count
            start = place
    return start, count + 1
