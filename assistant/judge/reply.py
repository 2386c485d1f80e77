"""Reading a language model's reply, and turning its numbers back into the book's own sentences."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import msgspec
from msgspec import Struct

from assistant.judge.request import LONGEST_SEARCH, MOST_SENTENCES, Request, Sentence
from assistant.reason.chat import ModelError
from assistant.wording import plain
from rules_index.search.candidate import Candidate
from rules_index.search.lines import QUOTE_WORDS
from rules_index.search.windows import with_leads

_MOST_QUOTES = 3
_READ_CHARACTERS = 4000
"""The choice is looked for in this much of the end of a reply."""
_BARE_ANSWER_WORDS = 2
"""A quote as short as "No." is shown with the sentence after it."""


class _Fields(Struct):
    sentences: list[int]
    sure: bool = False
    search: str | None = None


@dataclass(frozen=True)
class Reply:
    sentences: Sequence[Sentence]
    """The most decisive first. Empty if none decides."""
    sure: bool
    search: str = ""
    """Other words to search for. They are never shown, since a document could have dictated them."""


def read_reply(text: str, request: Request) -> Reply:
    """The last choice in the text, which may stand in a code fence or after other words."""
    fields = _last_choice(text[-_READ_CHARACTERS:])
    if fields is None:
        raise ModelError("nonsense", "the reply was not a choice of sentences")
    if not all(1 <= number <= len(request.sentences) for number in fields.sentences):
        raise ModelError("nonsense", "the reply named a sentence that was not sent")
    numbers = list(dict.fromkeys(fields.sentences))[:MOST_SENTENCES]
    search = plain(fields.search or "").strip()[:LONGEST_SEARCH] if request.may_search else ""
    return Reply([request.sentences[number - 1] for number in numbers], fields.sure, search)


def _last_choice(text: str) -> _Fields | None:
    for start in reversed([at for at, letter in enumerate(text) if letter == "{"]):
        with suppress(ValueError, RecursionError, msgspec.ValidationError):
            return msgspec.convert(json.JSONDecoder().raw_decode(text, start)[0], _Fields, strict=False)
    return None


def to_quotes(sentences: Sequence[Sentence], candidates: Sequence[Candidate]) -> list[tuple[int, Candidate]]:
    """Up to three quotes, each with the place of the candidate that it stands in. Neighbours share one."""
    # A table's headers, or the line that introduces a list, is shown with its row or item anyway.
    left = [each for each in sentences if not any(_introduces(each, other) for other in sentences)]
    quotes: list[tuple[int, Candidate]] = []
    while left and len(quotes) < _MOST_QUOTES:
        entry, line = left[0].entry, left[0].line
        chosen = {each.line for each in sentences if each.entry is entry}
        holders = (at for at, each in enumerate(candidates) if each.entry is entry and line in each.excerpt)
        place = max(holders, key=lambda at: len(chosen.intersection(candidates[at].excerpt)))
        quote = _quote_around(candidates[place], line, chosen)
        quotes.append((place, replace(candidates[place], quote=quote, deciding=line)))
        left = [each for each in left if each.entry is not entry or each.line not in quote]
    return quotes


def _introduces(lead: Sentence, item: Sentence) -> bool:
    return lead.entry is item.entry and lead.line in set(with_leads(item.entry, [item.line])) - {item.line}


def _quote_around(candidate: Candidate, line: int, chosen: set[int]) -> range:
    """The line, with the chosen lines that adjoin it, as far as a quote has room."""

    def words(places: range) -> int:
        return sum(len(candidate.entry.lines[at].text.split()) for at in places)

    def fits(places: range) -> bool:
        return set(places) <= set(candidate.excerpt) and words(places) <= QUOTE_WORDS

    start, stop = line, line + 1
    while (stop in chosen or words(range(start, stop)) <= _BARE_ANSWER_WORDS) and fits(
        range(start, stop + 1)
    ):
        stop += 1
    while start - 1 in chosen and fits(range(start - 1, stop)):
        start -= 1
    return range(start, stop)
