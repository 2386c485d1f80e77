"""Two cases weighed, on the strongest basis that the documents give."""

from msgspec.structs import replace

from assistant.answer.conflict.charts import by_statement
from assistant.answer.conflict.described import departs_from_something
from assistant.answer.conflict.disputes import dispute_verdicts
from assistant.answer.conflict.exceptions import by_exception, reference_evidence, references_between
from assistant.answer.conflict.precedence import by_being_in_play, by_layers, closest_words, rival_verdicts
from assistant.answer.conflict.rulings import by_ruling, ruling_evidence, rulings_on_both
from assistant.answer.conflict.sides import Decision, Pair, name, names, side_of
from assistant.answer.results import Verdict
from rules_index.errors import UmpireError
from rules_index.model.rulebook import Case, Rulebook

_MOST_LEADS = 4


def settle(rulebook: Rulebook, first: Case, second: Case) -> Verdict:
    """The verdict on two cases. One case named twice means its two versions, where it has them."""
    if first.id == second.id:
        return _against_itself(rulebook, first)
    pair = (first, second)
    decision = (
        by_ruling(rulebook, pair)
        or by_exception(rulebook, pair)
        or by_statement(rulebook, pair)
        or by_layers(rulebook, pair)
        or _by_convention(rulebook, pair)
        or _unsettled(rulebook, pair)
    )
    if (in_play := by_being_in_play(pair)) and decision.winner != in_play.winner:
        otherwise = " Switched on, it would prevail." if decision.winner is not None else ""
        if decision.basis != "ruling" or otherwise:
            decision = replace(in_play, summary=in_play.summary + otherwise, evidence=decision.evidence)
    return decision.between(*map(side_of, pair))


def _against_itself(rulebook: Rulebook, case: Case) -> Verdict:
    for amended, verdict in rival_verdicts(rulebook):
        if amended.id == case.id:
            return verdict
    for cases, verdict in dispute_verdicts(rulebook):
        if case.id in cases:
            return verdict
    for namesake in rulebook.numbered(case.number or ""):
        if namesake.id != case.id:
            return settle(rulebook, case, namesake)
    raise UmpireError(
        "same-case", f"That is {name(case)} twice, and it has only one version. Name two cases."
    )


def _by_convention(rulebook: Rulebook, pair: Pair) -> Decision | None:
    for winner in (0, 1):
        general, specific = pair[1 - winner], pair[winner]
        if general in rulebook.parents(specific) and not departs_from_something(rulebook, general, specific):
            called = names(pair)
            summary = (
                f"{called[winner]} is a sub-case of {called[1 - winner]}, and by convention the "
                "specific rule prevails over the general. The documents do not say so."
            )
            cited = [reference_evidence(rulebook, each) for _, each in references_between(rulebook, pair)]
            return Decision(
                "specific", winner, summary, (*cited, *closest_words(pair[winner], pair[1 - winner]))
            )
    return None


def _unsettled(rulebook: Rulebook, pair: Pair) -> Decision:
    """No winner, but whatever the documents say of the two together is worth reading."""
    leads = [ruling_evidence(ruling) for ruling in rulings_on_both(pair)]
    leads += [reference_evidence(rulebook, reference) for _, reference in references_between(rulebook, pair)]
    for side, case in enumerate(pair):
        for reference in rulebook.cited_by(case):
            origin = rulebook.by_id[reference.origin]
            if reference.relation != "see" and origin.in_play and origin.parent == pair[1 - side].id:
                leads.append(reference_evidence(rulebook, reference))
    called = names(pair)
    summary = f"The documents do not settle {called[0]} against {called[1]}."
    if unknown := [called[side] for side, case in enumerate(pair) if case.paragraphs is None]:
        summary += f" The printed text of {' and '.join(unknown)} is not in your library."
    return Decision("none", None, f"{summary} You can record a house ruling.", tuple(leads[:_MOST_LEADS]))
