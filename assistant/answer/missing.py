"""Saying what the library lacks, when that is why a question has no answer."""

import re
from collections.abc import Iterator

from assistant.answer.passages import case_of
from rules_index.model.rulebook import Rulebook
from rules_index.notices import Notice
from rules_index.parse.citations import find_citations
from rules_index.search.candidate import Candidate
from rules_index.search.query import Query
from rules_index.search.searcher import Found
from rules_index.search.signals import Comparison
from rules_index.search.windows import body_of

_MOST_NAMED = 3
_ON_TOPIC = 0.4
"""The share of the question that a sentence must hold before what it points to is worth naming."""
_EVERYDAY = re.compile(
    "know|think|guess|wonder|supposed?|mind|sure|maybe|anyway|basically|literally|down|away|back|stuff|guys?"
    "|try(?:ing)?|put|comes?"
)
"""Words of everyday speech. That a book lacks one says nothing of what its game has."""
_OTHER_BOOK = re.compile(
    r"\b(?:standard|basic|series|system|core|exclusive|advanced|scenario|air|naval|logistics) (?:game )?"
    r"(?:rule ?book|rules|booklet)\b|\bplay ?book\b",
    re.IGNORECASE,
)


def notices(rulebook: Rulebook, found: Found, answered: bool) -> tuple[Notice, ...]:
    said = [
        Notice("unknown-case", f"There is no case {number} in this game's documents.")
        for number in unknown_cases(rulebook, found.query)
    ]
    first = found.ranking.best[0] if found.ranking.best else None
    if found.index.partial and not answered:
        said.append(_no_base_rules(rulebook))
    if first:
        said += _unprinted(rulebook, first)
    if not answered:
        said += _absent_words(found.query)
        said += list(_pointers(rulebook, found))[:1]
    return tuple(said)


def unknown_cases(rulebook: Rulebook, query: Query) -> list[str]:
    cited = {reference.number for reference in rulebook.references}
    return [n for n in query.numbers if n not in cited and not rulebook.numbered(n)][:_MOST_NAMED]


def _no_base_rules(rulebook: Rulebook) -> Notice:
    titles = [
        layer.title for layer in rulebook.layers if layer.in_play and not (layer.document or layer.recorded)
    ]
    held = f" It has only: {'; '.join(titles)}." if 0 < len(titles) <= _MOST_NAMED else ""
    return Notice("no-base-rules", f"Your library lacks the base rules of this game.{held}", "add-document")


def _unprinted(rulebook: Rulebook, first: Candidate) -> Iterator[Notice]:
    case = case_of(rulebook, first.entry, first.deciding)
    if case and case.number and case.printed is None:
        yield Notice("text-missing", f"The printed text of {case.number} is not in your library.")


def _absent_words(query: Query) -> Iterator[Notice]:
    lacking = (topic.word for topic in query.topics if not topic.wordings and topic.word.isalpha())
    absent = [f"“{word}”" for word in lacking if not _EVERYDAY.fullmatch(word)]
    if 0 < len(absent) <= _MOST_NAMED:
        yield Notice("unknown-words", f"This game's documents do not use the word {' or '.join(absent)}.")
    elif absent and len(absent) == len(query.topics):
        yield Notice("unknown-words", "This game's documents use none of those words.")


def _pointers(rulebook: Rulebook, found: Found) -> Iterator[Notice]:
    """Where the closest passages send the reader, if that is outside the library."""
    comparison = Comparison(found.query)
    for candidate in found.ranking.best[:2]:
        entry = candidate.entry
        text = body_of(entry, candidate.quote)
        title = entry.titles[-1] if entry.titles else ""
        if comparison.share(title, text) < _ON_TOPIC:
            continue
        cited = find_citations(text) or find_citations(title)
        numbers = [c.number for c in cited if c.named and _lacks(rulebook, c.number)][:_MOST_NAMED]
        book = next((m[0] for m in _OTHER_BOOK.finditer(text) if not _has_book(rulebook, m[0])), None)
        cases = " or ".join(dict.fromkeys(numbers))
        if cases or book:
            where = " of ".join(filter(None, (cases, book and f"the {book}")))
            yield Notice("book-missing", f"This may be in {where}, which your library lacks.")


def _lacks(rulebook: Rulebook, number: str) -> bool:
    return all(case.printed is None for case in rulebook.numbered(number))


def _has_book(rulebook: Rulebook, name: str) -> bool:
    kind = name.split()[0].casefold()
    titles = (
        *(f"{layer.id} {layer.title}" for layer in rulebook.layers),
        *(c.title for c in rulebook.children(None)),
    )
    return any(kind in title.casefold() for title in titles)
