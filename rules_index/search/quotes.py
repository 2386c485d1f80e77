"""The stretch of a passage that decides the question."""

from collections.abc import Mapping

from rules_index.search.entries import Entry
from rules_index.search.lines import QUOTE_WORDS
from rules_index.search.words import count_words

_WORTH_A_WORD = 0.001
"""A neighbouring line is quoted too if its chance of deciding is above this for each of its words."""


def choose_quote(entry: Entry, chances: Mapping[int, float]) -> range:
    """The run of lines likeliest to hold the answer, and no longer than it need be."""
    sizes = {at: count_words(entry.lines[at].text) for at in chances}
    best, best_worth = range(0), -1.0
    for start in chances:
        end, size, worth = start, 0, 0.0
        while end in chances and size + sizes[end] <= QUOTE_WORDS and _same_rule(entry, start, end):
            size += sizes[end]
            worth += chances[end] - _WORTH_A_WORD * sizes[end]
            end += 1
            if worth > best_worth:
                best, best_worth = range(start, end), worth
    return _with_its_list(entry, best, sizes)


def _same_rule(entry: Entry, start: int, end: int) -> bool:
    first, last = entry.lines[start], entry.lines[end]
    return (first.role == "table") == (last.role == "table")


def _with_its_list(entry: Entry, quote: range, sizes: Mapping[int, int]) -> range:
    """A sentence that introduces a list, or a table's headers, says nothing without what follows."""
    last, end = quote[-1], quote.stop
    size = sum(sizes[at] for at in quote)
    open_ended = entry.lines[last].text.endswith(":")
    while end in sizes and size + sizes[end] <= QUOTE_WORDS:
        if entry.lines[end].lead != last and not (open_ended and end == quote.stop):
            break
        size += sizes[end]
        end += 1
    return range(quote.start, end)
