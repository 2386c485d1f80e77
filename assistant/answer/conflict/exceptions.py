"""The second basis: the text itself says that one case is an exception to the other, or overrides it."""

from collections.abc import Iterator

from assistant.answer.conflict.sides import Decision, Pair, names
from assistant.answer.results import Evidence
from rules_index.compile.relations import mentions, rankings
from rules_index.model.rulebook import Case, Reference, Rulebook
from rules_index.parse.citations import find_citations


def by_exception(rulebook: Rulebook, pair: Pair) -> Decision | None:
    """Where the text points both ways, the decision has no basis and only shows the words."""
    said = [*_direct(rulebook, pair), *_by_a_third(rulebook, pair)]
    if not said:
        return None
    called = names(pair)
    evidence = tuple(reference_evidence(rulebook, reference) for _, reference in said)
    winners = {winner for winner, _ in said}
    if len(winners) > 1:
        summary = f"The text makes {called[0]} and {called[1]} each an exception to the other, so read both."
        return Decision("none", None, summary, evidence)
    winner = winners.pop()
    summary = f"The text makes {called[winner]} an exception to {called[1 - winner]}: where it applies, it prevails."
    return Decision("exception", winner, summary, evidence)


def references_between(rulebook: Rulebook, pair: Pair) -> Iterator[tuple[int, Reference]]:
    """Each reference from one side to the other, with the side that makes it."""
    for side, case in enumerate(pair):
        other = pair[1 - side]
        for part in _with_headings(rulebook, case, other):
            yield from (
                (side, reference) for reference in rulebook.cites(part) if reference.target == other.id
            )


def ranked_by(rulebook: Rulebook, reference: Reference) -> Iterator[Pair]:
    """The winners and losers that a reference's sentence names outright."""
    sentence = reference.sentence
    origin = rulebook.by_id[reference.origin]
    targets = {each.number: each.target for each in rulebook.cites(origin) if each.sentence == sentence}
    for over, under in rankings(sentence, mentions(sentence, find_citations(sentence))):
        for winner in filter(None, (targets.get(cited.number) for cited in over.citations)):
            for loser in filter(None, (targets.get(cited.number) for cited in under.citations)):
                yield rulebook.by_id[winner], rulebook.by_id[loser]


def reference_evidence(rulebook: Rulebook, reference: Reference) -> Evidence:
    return Evidence(reference.sentence, rulebook.by_id[reference.origin].number, reference.source)


def _direct(rulebook: Rulebook, pair: Pair) -> Iterator[tuple[int, Reference]]:
    for side, reference in references_between(rulebook, pair):
        if reference.relation != "see":
            yield side if reference.relation == "overrides" else 1 - side, reference


def _by_a_third(rulebook: Rulebook, pair: Pair) -> Iterator[tuple[int, Reference]]:
    ids = [case.id for case in pair]
    both = {(reference.origin, reference.sentence) for reference in rulebook.cited_by(pair[1])}
    for reference in rulebook.cited_by(pair[0]):
        if (reference.origin, reference.sentence) in both and rulebook.by_id[reference.origin].in_play:
            for winner, loser in ranked_by(rulebook, reference):
                if {winner.id, loser.id} == set(ids):
                    yield ids.index(winner.id), reference


def _with_headings(rulebook: Rulebook, case: Case, other: Case) -> list[Case]:
    """A numbered case with the unnumbered headings inside it, whose words a player would cite by its number."""
    parts = [case]
    for part in parts if case.number else ():
        parts += [
            c for c in rulebook.children(part) if not c.number and c.layer == case.layer and c is not other
        ]
    return parts
