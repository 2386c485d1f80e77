"""The strongest basis: someone with the authority has been asked about these two cases, and has answered."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from assistant.answer.conflict.sides import Decision, Pair, house_evidence, house_layer, names
from assistant.answer.results import Evidence
from rules_index.model.number import loose_key
from rules_index.model.rulebook import Rulebook
from rules_index.model.ruling import Ruling
from rules_index.parse.citations import find_citations


class _Outcome(Struct, frozen=True):
    winner: int | None
    """None where the cases are said not to conflict."""


def by_ruling(rulebook: Rulebook, pair: Pair) -> Decision | None:
    """The house ruling, answer or clarification of the highest precedence that decides between the two."""
    ranks = {layer.id: rank for rank, layer in enumerate(rulebook.layers)}
    found = [*_house_rulings(rulebook, pair), *_answers(rulebook, pair), *_clarifications(rulebook, pair)]
    return min(found, key=lambda each: ranks.get(each[0], len(ranks)))[1] if found else None


def rulings_on_both(pair: Pair) -> list[Ruling]:
    second = {ruling.id for ruling in pair[1].rulings}
    return [ruling for ruling in pair[0].rulings if ruling.id in second and ruling.stands]


def ruling_evidence(ruling: Ruling) -> Evidence:
    return Evidence(ruling.answer, next(iter(ruling.cases), None), ruling.source, ruling.question)


def _house_rulings(rulebook: Rulebook, pair: Pair) -> Iterator[tuple[str, Decision]]:
    ids, called = [case.id for case in pair], names(pair)
    for placed in reversed(rulebook.notes):
        note = placed.note
        if note.kind != "house" or not placed.in_play or not set(placed.cases) <= set(ids):
            continue
        on_both = set(placed.cases) == set(ids)
        if note.winner is None or not on_both:
            # A house rule on one case decides only if its words weigh the two.
            outcome = _outcome(rulebook, pair, note.id, () if on_both else ("",))
            if not outcome and not on_both:
                continue
            winner = outcome.winner if outcome else None
        else:
            winner = ids.index(placed.cases[note.winner] or "")
        if winner is None:
            summary = f"Your house ruling says how {called[0]} and {called[1]} are played together."
        else:
            summary = f"By your house ruling, {called[winner]} prevails over {called[1 - winner]}."
        yield (
            house_layer(rulebook),
            Decision("ruling", winner, summary, (house_evidence(rulebook, note, pair[0]),)),
        )


def _answers(rulebook: Rulebook, pair: Pair) -> Iterator[tuple[str, Decision]]:
    shared = rulings_on_both(pair)
    for ruling in shared:
        if outcome := _outcome(rulebook, pair, ruling.id, ruling.cases):
            thread = {ruling.id: ruling}
            for later in rulebook.rulings:
                if later.follows in thread:
                    thread[later.id] = later
            evidence = tuple(map(ruling_evidence, [*thread.values(), *shared]))
            yield ruling.source.document, _decision("A ruling", outcome, pair, evidence)


def _clarifications(rulebook: Rulebook, pair: Pair) -> Iterator[tuple[str, Decision]]:
    """An erratum may say that its case and another agree. One that names a winner is a reference."""
    for case in pair:
        for entry in (entry for entry in case.amendments if entry.id in rulebook.verdicts):
            numbers = (case.number or "", *(cited.number for cited in find_citations(entry.text)))
            outcome = _outcome(rulebook, pair, entry.id, numbers)
            if outcome and outcome.winner is None:
                evidence = (Evidence(entry.text, case.number, entry.source),)
                yield entry.source.document, _decision("An erratum", outcome, pair, evidence)


def _decision(author: str, outcome: _Outcome, pair: Pair, evidence: tuple[Evidence, ...]) -> Decision:
    called, winner = names(pair), outcome.winner
    if winner is None:
        return Decision(
            "ruling", None, f"{author} says that {called[0]} and {called[1]} do not conflict.", evidence
        )
    return Decision("ruling", winner, f"{author} puts {called[winner]} over {called[1 - winner]}.", evidence)


def _outcome(rulebook: Rulebook, pair: Pair, id_: str, filed: Sequence[str] = ()) -> _Outcome | None:
    """What the ruling, amendment or house rule with this id decides between two cases, if anything."""
    stated = rulebook.verdicts.get(id_)
    if stated is None:
        return None

    def sides(numbers: Iterable[str]) -> set[int | None]:
        return {_side(rulebook, pair, number) for number in numbers}

    about_pair = sides(stated.asked) == {0, 1} or (
        len(set(stated.asked)) < 2 and (not filed or sides([*filed, *stated.asked]) == {0, 1})
    )
    if any(named >= {0, 1} or (about_pair and None not in named) for named in map(sides, stated.agreements)):
        return _Outcome(None)
    winners = [
        side
        for side in (0, 1)
        if (about_pair and (side in sides(stated.chosen) or 1 - side in sides(stated.rejected)))
        or any(side in sides(each.winners) and 1 - side in sides(each.losers) for each in stated.rankings)
    ]
    if winners:
        return _Outcome(winners[0]) if len(winners) == 1 else None
    return _Outcome(None) if about_pair and stated.denies_conflict else None


def _side(rulebook: Rulebook, pair: Pair, number: str) -> int | None:
    """Which side a number names: the case itself, else one of its sub-cases, else its parent."""
    exact = [loose_key(case.number or "") == loose_key(number) for case in pair]
    if any(exact):
        return None if all(exact) else exact.index(True)
    named = rulebook.numbered(number)
    near = [any(case.parent == each.id or each.parent == case.id for each in named) for case in pair]
    return near.index(True) if sum(near) == 1 else None
