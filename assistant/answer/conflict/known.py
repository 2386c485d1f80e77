"""The conflicts that a game's documents, or its players, have already spoken of."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from msgspec.structs import replace

from assistant.answer.conflict.charts import statement_verdict
from assistant.answer.conflict.disputes import dispute_verdicts
from assistant.answer.conflict.exceptions import ranked_by
from assistant.answer.conflict.figures import mismatch_verdict
from assistant.answer.conflict.precedence import rival_verdicts
from assistant.answer.conflict.resolver import settle
from assistant.answer.conflict.rulings import by_ruling
from assistant.answer.conflict.sides import Pair
from assistant.answer.results import Verdict
from rules_index.compile.words import title_key
from rules_index.model.rulebook import Case, Rulebook

_MOST_CASES_IN_A_RULING = 8


def known_conflicts(rulebook: Rulebook, case: Case | None = None) -> list[Verdict]:
    """A verdict on each, or on those that touch one case: contradictions first, stated exceptions last."""

    def touches(*ids: str) -> bool:
        return case is None or case.id in ids

    seen: set[frozenset[str]] = set()

    def weighed(pairs: Iterator[Pair]) -> Iterator[Verdict]:
        for first, second in pairs:
            both = frozenset((first.id, second.id))
            if len(both) == 2 and both not in seen and touches(*both) and first.in_play and second.in_play:
                seen.add(both)
                yield settle(rulebook, first, second)

    found = [verdict for cases, verdict in dispute_verdicts(rulebook) if touches(*cases)]
    found += [verdict for amended, verdict in rival_verdicts(rulebook) if touches(amended.id)]
    found += weighed(_restated(rulebook))
    found += [mismatch_verdict(rulebook, m) for m in rulebook.mismatches if touches(m.case, m.other_case)]
    found += weighed(_ruled_on(rulebook, case))
    for statement in rulebook.preferences:
        verdict = statement_verdict(rulebook, statement)
        ids = [side.id for side in verdict.sides]
        both = frozenset(name if name in rulebook.by_id else title_key(name) for name in ids)
        words = frozenset(map(title_key, (statement.right, statement.wrong, statement.case or "")))
        if seen.isdisjoint((both, words)) and touches(*ids, statement.case or ""):
            seen.update((both, words))
            found.append(replace(verdict, kind="statement"))
    excepted = list(weighed(_excepted(rulebook, case)))
    # Two cases that each give way to the other are a contradiction.
    found += [verdict for verdict in excepted if verdict.verdict == "unresolved"]
    return found + [replace(each, kind="exception") for each in excepted if each.verdict != "unresolved"]


def _ruled_on(rulebook: Rulebook, case: Case | None) -> Iterator[Pair]:
    for placed in rulebook.notes:
        if (
            placed.note.kind == "house"
            and placed.in_play
            and len(placed.cases) == 2
            and None not in placed.cases
        ):
            first, second = (rulebook.by_id[name or ""] for name in placed.cases)
            yield first, second
    named: dict[str, list[Case]] = {}
    for each in rulebook.cases:
        for ruling in each.rulings:
            named.setdefault(ruling.id, []).append(each)
    for ruling in rulebook.rulings:
        cases = named.get(ruling.id, [])
        if 2 <= len(cases) <= _MOST_CASES_IN_A_RULING and ruling.id in rulebook.verdicts:
            pairs = [pair for pair in combinations(cases, 2) if case is None or case in pair]
            # A ruling on 5.1 and 7.2 also answers for 7.21, which it names, but it is one conflict.
            told: set[str] = set()
            for pair in pairs:
                if (decision := by_ruling(rulebook, pair)) and decision.evidence[0].quote not in told:
                    told.add(decision.evidence[0].quote)
                    yield pair
    for each in rulebook.cases:
        if any(entry.id in rulebook.verdicts for entry in each.amendments):
            targets = dict.fromkeys(reference.target for reference in rulebook.cites(each))
            for target in list(filter(None, targets))[:_MOST_CASES_IN_A_RULING]:
                if by_ruling(rulebook, pair := (each, rulebook.by_id[target])):
                    yield pair


def _restated(rulebook: Rulebook) -> Iterator[Pair]:
    """A variant, or a sheet of house rules, that prints its own version of one of the book's cases."""
    for case in rulebook.cases:
        if case.number and case.printed and case.source.kind in ("variant", "house"):
            for other in rulebook.numbered(case.number):
                alike = case.title and case.title.casefold() == other.title.casefold()
                if alike and other.source.kind == "rules" and other.text != case.text:
                    yield case, other


def _excepted(rulebook: Rulebook, case: Case | None) -> Iterator[Pair]:
    references = rulebook.references if case is None else [*rulebook.cites(case), *rulebook.cited_by(case)]
    shared = Counter((reference.origin, reference.sentence) for reference in rulebook.references)
    for reference in references:
        origin = rulebook.by_id[reference.origin]
        if reference.target and reference.relation != "see":
            yield origin, rulebook.by_id[reference.target]
        elif origin.in_play and shared.pop((reference.origin, reference.sentence), 0) > 1:
            yield from ranked_by(rulebook, reference)
