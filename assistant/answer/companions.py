"""The second rule that a deciding sentence leans on: a chart's row, a cited case or a definition."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Literal

from assistant.answer.passages import case_of, source_of
from assistant.answer.results import Related
from rules_index.model.rulebook import Case, Rulebook
from rules_index.search.candidate import Candidate
from rules_index.search.entries import Entry
from rules_index.search.index import Index
from rules_index.search.lines import cells
from rules_index.search.searcher import Found
from rules_index.search.signals import Comparison, is_aside, mentions
from rules_index.search.windows import text_of, wording_of
from rules_index.search.words import count_words, stems

_MOST = 2
_CHART = re.compile(r"\b(?:chart|table)\b", re.IGNORECASE)
_EVERYDAY_TERM = 0.05
_HOBBY_TERMS = frozenset(
    stems("friendly enemy player phasing unit hex hexside stack turn phase adjacent die")
)
"""A term in more than this share of the book's windows, or one that every game has, needs no definition."""
_ON_THE_POINT = 0.3
"""The share of the question that a cited sentence must hold: "(see 7.2)" is often only a signpost."""

Place = tuple[Entry, int]


def companions(rulebook: Rulebook, found: Found, case: Case, first: Candidate) -> list[Related]:
    comparison, index = Comparison(found.query), found.index
    quote = text_of(first.entry, first.quote)
    cited = [
        rulebook.by_id[reference.target]
        for reference in rulebook.cites(case)
        if reference.target and reference.relation == "see" and reference.number in quote
    ]

    def shown(why: Literal["chart", "cited", "definition"], places: Iterator[Place]) -> Iterator[Related]:
        for entry, at in islice(
            ((e, at) for e, at in places if e is not first.entry or at not in first.excerpt), 1
        ):
            home = case_of(rulebook, entry, at) or case
            if not rulebook.superseded_by(home.id, entry.lines[at].text):
                yield Related(home.id, home.number, why, wording_of(entry, at), source_of(entry, at))

    every = (
        *shown("chart", _chart_rows(comparison, index, quote, cited)),
        *shown("cited", _cited_lines(rulebook, comparison, index, cited)),
        *shown("definition", _definitions(rulebook, index, quote, case)),
    )
    return list({each.text: each for each in reversed(every)}.values())[::-1][:_MOST]


def _chart_rows(comparison: Comparison, index: Index, quote: str, cited: Sequence[Case]) -> Iterator[Place]:
    """The rows that the question names, in a chart that the quote names."""
    ids = {case.id for case in cited}
    for entry in index.entries:
        titles = [
            *entry.titles[-1:],
            *(x.text for x in entry.lines if x.role == "table" and x.form == "sentence"),
        ]
        names = [frozenset({stems(title.partition("(")[0])}) for title in titles if _CHART.search(title)]
        if entry.in_play and (entry.case in ids or mentions(quote, names)):
            rows = {
                at: comparison.asked_share(cells(x)[0]) for at, x in enumerate(entry.lines) if x.form == "row"
            }
            best = [at for at, share in rows.items() if share and share == max(rows.values())]
            if len(best) == 1 and cells(entry.lines[best[0]])[0][:1].isalpha():
                yield entry, best[0]


def _cited_lines(
    rulebook: Rulebook, comparison: Comparison, index: Index, cited: Sequence[Case]
) -> Iterator[Place]:
    """The sentences of the cited cases that bear on the question, the closest first."""
    if not cited:
        return iter(())
    ids = {each.id for case in cited for each in (case, *rulebook.children(case))}
    places = [
        (comparison.share(*entry.titles[-1:], line.text), entry, at)
        for entry in index.entries
        if entry.kind == "case" and entry.in_play
        for at, line in enumerate(entry.lines)
        if ids & {entry.case, line.case} and line.role in ("rule", "item", "note") and not is_aside(line)
    ]
    return ((entry, at) for share, entry, at in sorted(places, key=lambda p: -p[0]) if share >= _ON_THE_POINT)


def _definitions(rulebook: Rulebook, index: Index, quote: str, case: Case) -> Iterator[Place]:
    """Where the book defines the quote's terms of art, the rarest first."""
    terms = [
        (len(index.keywords.find(phrase)), term)
        for term in rulebook.terms
        if not term.abbreviation and term.case != case.id and count_words(term.meaning) > 3
        if (phrase := stems(term.term)) and not _HOBBY_TERMS.issuperset(phrase)
        if mentions(quote, [frozenset({phrase})])
    ]
    for uses, term in sorted(terms, key=lambda pair: pair[0]):
        if uses <= max(_EVERYDAY_TERM * len(index.windows), 3):
            opening = " ".join(term.meaning.split()[:4])
            for entry in index.entries:
                if entry.kind == "case" and entry.case == term.case and entry.in_play:
                    yield from ((entry, at) for at, line in enumerate(entry.lines) if opening in line.text)
