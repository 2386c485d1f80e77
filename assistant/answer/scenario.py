"""Saying that a passage is one scenario's rule, which its own words seldom do."""

from assistant.answer.passages import case_of
from rules_index.model.rulebook import Rulebook
from rules_index.notices import Notice
from rules_index.search.candidate import Candidate


def scenario_notice(rulebook: Rulebook, first: Candidate) -> Notice | None:
    """Names the passage's scenario, unless that is the only one in play."""
    case = case_of(rulebook, first.entry, first.deciding)
    family = [*rulebook.parents(case), case] if case else []
    if not any("scenario" in each.title.lower() for each in family):
        return None
    from rules_index.sequence.scenarios import scenario_cases  # slow to import

    every = scenario_cases(rulebook)
    own = next((each for each in every if each in family), None)
    if not own or not any(each.in_play for each in every if each is not own):
        return None
    if own.in_play:
        return Notice(
            "one-scenario", f"The closest rule is from one scenario: {own.title}. The others may differ."
        )
    return Notice("other-scenario", f"The closest rule is from a scenario that is not in play: {own.title}.")
