"""The second basis: the text itself says that one case is an exception to the other, or overrides it."""

import re
from collections.abc import Iterator
from itertools import pairwise

from assistant.answer.conflict.described import described_exceptions
from assistant.answer.conflict.sides import Decision, Pair, names
from assistant.answer.results import Evidence
from rules_index.compile.relations import lead_in_to_exceptions, mentions, rankings
from rules_index.compile.words import topic
from rules_index.model.rulebook import Case, Reference, Rulebook
from rules_index.parse.citations import find_citations

_MOST_QUOTED = 6
_IS_AN_EXCEPTION = re.compile(
    r"exceptions?\b(?! to (?!this|the (?:above|preceding|previous)))"
    r"|.{0,200}?\b(?:as|is) an exception to the (?:above|preceding|previous)\b",
    re.I,
)


def by_exception(rulebook: Rulebook, pair: Pair) -> Decision | None:
    """Where the text points both ways, the decision has no basis and only shows the words."""
    cited = [*_direct(rulebook, pair), *_by_a_third(rulebook, pair)]
    cited = cited or [*_through_a_heading(rulebook, pair)] or [*_through_parents(rulebook, pair)]
    if not cited and (by_position := _by_position(rulebook, pair)):
        return by_position
    said = [(winner, reference_evidence(rulebook, reference)) for winner, reference in cited]
    said = said or list(described_exceptions(rulebook, pair))
    if not said:
        return None
    called = names(pair)
    evidence = tuple(each for _, each in said[:_MOST_QUOTED])
    winners = {winner for winner, _ in said}
    if len(winners) > 1:
        summary = f"The text makes {called[0]} and {called[1]} each an exception to the other, so read both."
        return Decision("none", None, summary, evidence)
    return _decision(pair, winners.pop(), evidence)


def _decision(pair: Pair, winner: int, evidence: tuple[Evidence, ...]) -> Decision:
    called = names(pair)
    summary = f"The text has {called[1 - winner]} give way to {called[winner]}, wherever that applies."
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


def _by_position(rulebook: Rulebook, pair: Pair) -> Decision | None:
    """A case may be an exception without citing a number: to its parent, or to the case just before it."""
    for winner, case in enumerate(pair):
        rule = pair[1 - winner]
        opening = " ".join(filter(None, (case.title, (case.text or "").partition("\n")[0])))
        siblings = rulebook.children(rulebook.by_id.get(case.parent or ""))
        follows = any(first is rule and second is case for first, second in pairwise(siblings))
        if (case.parent == rule.id or follows) and rule.text and _IS_AN_EXCEPTION.match(opening):
            gathers = case.title.lower().startswith("exceptions") and case.parent != rule.id
            if not gathers and not any(each.relation == "overrides" for each in rulebook.cites(case)):
                return _decision(pair, winner, (Evidence(opening, case.number, case.source),))
        if case.parent == rule.id and (lead_in := lead_in_to_exceptions(rule.text or "")):
            return _decision(pair, winner, (Evidence(lead_in, rule.number, rule.source),))
    return None


def _through_a_heading(rulebook: Rulebook, pair: Pair) -> Iterator[tuple[int, Reference]]:
    """An exception that cites a bare heading means the case under it that is on the same matter."""
    for side, case in enumerate(pair):
        other = pair[1 - side]
        heading = rulebook.by_id.get(other.parent or "")
        if heading is None or heading.text != "" or heading is case or heading in rulebook.parents(case):
            continue
        for reference in rulebook.cites(case):
            if reference.target == heading.id and reference.relation != "see":
                matter = topic(reference.sentence) - topic(heading.title)
                fits = {
                    each.id: len(matter & topic(f"{each.title} {each.text}"))
                    for each in rulebook.children(heading)
                }
                if fits.pop(other.id) > max(fits.values(), default=0):
                    yield side if reference.relation == "overrides" else 1 - side, reference


def _through_parents(rulebook: Rulebook, pair: Pair) -> Iterator[tuple[int, Reference]]:
    """ "Follow 5.0, except as follows" sets all that is under it over all that is under 5.0."""
    lines = [[*rulebook.parents(case), case] for case in pair]
    for side, line in enumerate(lines):
        beaten = {each.id for each in lines[1 - side] if each not in line}
        for case in line[-2:]:
            announces = {each.quote for each in rulebook.departures.get(case.id, ()) if each.form == "below"}
            for reference in rulebook.cites(case) if case not in lines[1 - side] else ():
                covers = case is pair[side] or reference.sentence in announces
                if covers and reference.relation == "overrides" and reference.target in beaten:
                    yield side, reference


def _with_headings(rulebook: Rulebook, case: Case, other: Case) -> list[Case]:
    """A numbered case with the unnumbered headings inside it, which a player cites by its number."""
    parts = [case]
    for part in parts if case.number else ():
        parts += [
            c for c in rulebook.children(part) if not c.number and c.layer == case.layer and c is not other
        ]
    return parts
