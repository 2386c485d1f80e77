"""The stretch of a passage that decides the question."""

import re
from collections.abc import Mapping

from rules_index.search.entries import Entry
from rules_index.search.lines import QUOTE_WORDS
from rules_index.search.signals import is_aside
from rules_index.search.windows import with_leads
from rules_index.search.words import count_words

_WORTH_READING = 0.12
"""A neighbouring line is quoted too only if it has this chance of being the one that decides."""
_WORTH_ANOTHER_ROW = 0.25
_QUALIFIES = re.compile(r"\W{0,3}(?:however|exceptions?|exc|but|unless|otherwise)\b", re.IGNORECASE)
_LOOKS_BACK = re.compile(
    r"\W{0,3}(?:this|these|that|such|it|they|thus|therefore|however|otherwise|if so|if not)\b", re.IGNORECASE
)
_BARE_ANSWER_WORDS = 2


def choose_quote(entry: Entry, chances: Mapping[int, float]) -> range:
    """The run of lines likeliest to hold the answer, and no longer than it need be."""
    sizes = {at: count_words(entry.lines[at].text) for at in chances}
    best, best_worth = range(0), -1.0
    for start in chances:
        end, size, worth = start, 0, 0.0
        while end in chances and size + sizes[end] <= QUOTE_WORDS and _same_rule(entry, start, end):
            size += sizes[end]
            worth += chances[end] - (_WORTH_ANOTHER_ROW if entry.lines[end].form == "row" else _WORTH_READING)
            end += 1
            if worth > best_worth:
                best, best_worth = range(start, end), worth
    return _completed(entry, _with_its_list(entry, best, sizes), sizes)


def _same_rule(entry: Entry, start: int, end: int) -> bool:
    first, last = entry.lines[start], entry.lines[end]
    return (
        is_aside(first) == is_aside(last)
        and (first.role == "table") == (last.role == "table")
        and (start == end or last.role != "subheading")
    )


def _with_its_list(entry: Entry, quote: range, sizes: Mapping[int, int]) -> range:
    """A sentence that introduces a list, or a table's headers, says nothing without what follows."""
    last, end = quote[-1], quote.stop
    size = sum(sizes[at] for at in quote)
    open_ended = entry.lines[last].text.endswith(":")
    while end in sizes and size + sizes[end] <= QUOTE_WORDS:
        if last not in with_leads(entry, [end]) and not (open_ended and end == quote.stop):
            break
        size += sizes[end]
        end += 1
    return range(quote.start, end)


def _completed(entry: Entry, quote: range, sizes: Mapping[int, int]) -> range:
    """With the "However, ..." after it, the reason for a bare "No.", and what its "This" stands for."""
    lines, start, end = entry.lines, quote.start, quote.stop

    def fits(at: int) -> bool:
        room = QUOTE_WORDS - sum(sizes[each] for each in range(start, end))
        return (
            sizes.get(at, room + 1) <= room
            and lines[at].case == lines[start].case
            and _same_rule(entry, min(at, start), max(at, start))
        )

    bare = sizes[end - 1] <= _BARE_ANSWER_WORDS
    if fits(end) and (_QUALIFIES.match(lines[end].text) or (bare and not lines[end].opens)):
        end += 1
    if fits(start - 1) and not lines[start].opens:
        start -= bool(_LOOKS_BACK.match(lines[start].text)) or sizes[start - 1] <= _BARE_ANSWER_WORDS
    return range(start, end)
