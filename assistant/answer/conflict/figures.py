"""A player aid or an example that gives another figure than the rule."""

from msgspec.structs import replace

from assistant.answer.conflict.resolver import settle
from assistant.answer.conflict.sides import Decision, name, side_of
from assistant.answer.results import Evidence, Verdict
from rules_index.model.rulebook import Mismatch, Rulebook


def mismatch_verdict(rulebook: Rulebook, mismatch: Mismatch) -> Verdict:
    """An aid is weighed like any other case. An example has no precedence of its own."""
    rule, other = rulebook.by_id[mismatch.case], rulebook.by_id[mismatch.other_case]
    evidence = (
        Evidence(mismatch.rule, rule.number, rule.source),
        Evidence(mismatch.other, other.number, other.source),
    )
    sides = replace(side_of(rule), text=mismatch.rule), replace(side_of(other), text=mismatch.other)
    if rule is other:
        summary = f"The example in {name(rule)} gives another figure than its rule."
        found = Decision("none", None, summary, evidence).between(
            sides[0], replace(sides[1], title="Example")
        )
    else:
        weighed = settle(rulebook, rule, other)
        summary = f"{other.source.document} gives another figure than {name(rule)}. {weighed.summary}"
        stated = weighed.evidence if weighed.basis == "ruling" or weighed.winner == 1 else ()
        found = replace(weighed, sides=sides, summary=summary, evidence=(*evidence, *stated))
    return replace(found, kind="figures")
