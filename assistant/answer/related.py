"""What else bears on a passage: a general rule shown without its exception is a wrong answer."""

import re
from collections.abc import Iterator, Sequence

from assistant.answer.companions import companions
from assistant.answer.passages import case_of, question_of, source_of
from assistant.answer.results import Related
from rules_index.model.amendment import Amendment
from rules_index.model.rulebook import Case, Rulebook
from rules_index.search.candidate import Candidate
from rules_index.search.entries import HOUSE_RULES, Entry
from rules_index.search.searcher import Found
from rules_index.search.signals import Comparison
from rules_index.search.windows import body_of, excerpt_around, text_of

_MOST_OF_A_KIND = 3
_EXCEPTION_WORDS = 90
_STATES_EXCEPTION = re.compile(
    r"\W{0,3}(?:\w{1,3}[.)] )?(?:the (?:only |one )?)?(?:exceptions?|exc)\b", re.IGNORECASE
)


def related_to(rulebook: Rulebook, found: Found, first: Candidate) -> tuple[Related, ...]:
    """The weightiest first: house rules, exceptions, amendments, rulings, and the rules that it leans on."""
    comparison = Comparison(found.query)
    case = case_of(rulebook, first.entry, first.deciding)
    if not case:
        return ()
    groups = (
        house_rules(rulebook, case, first.entry.id),
        _exceptions(rulebook, found, comparison, case, first),
        _amendments(case, case.amendments, first.entry),
        _rulings(case, first.entry),
        *(_amendments(parent, parent.unmerged, first.entry) for parent in rulebook.parents(case)[-1:]),
    )
    related: list[Related] = []
    for group in groups:
        nearest = sorted(
            dict.fromkeys(group), key=lambda each: -comparison.share(each.question or "", each.text)
        )
        related += nearest[:_MOST_OF_A_KIND]
    leant_on = companions(rulebook, found, case, first)
    return (*related, *(each for each in leant_on if not any(each.text in other.text for other in related)))


def house_rules(rulebook: Rulebook, case: Case, shown: str = "") -> Iterator[Related]:
    """Those on the case, and then on the cases that it stands under; but not the one `shown`."""
    for each in (case, *reversed(rulebook.parents(case))):
        for placed in rulebook.notes_on(each):
            if placed.note.kind == "house" and placed.in_play and placed.note.id != shown:
                yield Related(each.id, each.number, "house rule", placed.note.text, HOUSE_RULES)


def _amendments(case: Case, amendments: Sequence[Amendment], shown: Entry) -> Iterator[Related]:
    for amendment in amendments:
        if amendment.in_play and (shown.kind, shown.id) != ("amendment", amendment.id):
            yield Related(case.id, case.number, "amendment", amendment.text, amendment.source)


def _rulings(case: Case, shown: Entry) -> Iterator[Related]:
    for ruling in case.rulings:
        if ruling.stands and (shown.kind, shown.id) != ("ruling", ruling.id):
            yield Related(case.id, case.number, "ruling", ruling.answer, ruling.source, ruling.question)


def _exceptions(
    rulebook: Rulebook, found: Found, comparison: Comparison, case: Case, first: Candidate
) -> Iterator[Related]:
    entries = [
        entry for entry in found.index.entries if entry.in_play and entry.kind in ("case", "amendment")
    ]

    def lines_of(id_: str) -> list[tuple[Entry, int]]:
        return [(e, at) for e in entries for at, line in enumerate(e.lines) if id_ in (e.case, line.case)]

    def nearest(lines: Sequence[tuple[Entry, int]]) -> Iterator[Related]:
        unseen = [(entry, at) for entry, at in lines if entry is not first.entry or at not in first.excerpt]
        if unseen:
            entry, at = max(unseen, key=lambda line: comparison.share(body_of(line[0], [line[1]])))
            home = case_of(rulebook, entry, at) or case
            text = text_of(entry, excerpt_around(entry, range(at, at + 1), _EXCEPTION_WORDS))
            yield Related(home.id, home.number, "exception", text, source_of(entry, at), question_of(entry))

    for reference in rulebook.cites(case):
        if reference.relation == "yields" and reference.target:
            yield from nearest(lines_of(reference.target))
    for general in (case, *rulebook.parents(case)[-1:]):
        for reference in rulebook.cited_by(general):
            if reference.relation == "overrides" and reference.origin != case.id:
                lines = lines_of(reference.origin)
                yield from nearest(
                    [(e, at) for e, at in lines if e.lines[at].text in reference.sentence] or lines
                )
    for near in (case, *rulebook.children(case)):
        titled = near is not case and _STATES_EXCEPTION.match(near.title)
        yield from nearest(
            [(e, at) for e, at in lines_of(near.id) if titled or _STATES_EXCEPTION.match(e.lines[at].text)]
        )
