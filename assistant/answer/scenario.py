"""Saying that a passage is one scenario's rule, which its own words seldom do."""

import re

from assistant.answer.passages import case_of
from rules_index.model.rulebook import Case, Rulebook
from rules_index.notices import Notice
from rules_index.search.candidate import Candidate
from rules_index.search.query import Query
from rules_index.search.signals import Comparison

_LABEL = re.compile(r"\bscenario\b(?:\s+(\d+|[A-Z])\b)?", re.IGNORECASE)
"""As in "Scenario 2"."""
_TITLE_NAMED = 0.5


def one_scenario_of(rulebook: Rulebook, first: Candidate) -> Case | None:
    """The scenario whose rule the passage is, unless no other is in play."""
    case = case_of(rulebook, first.entry, first.deciding)
    family = [*rulebook.parents(case), case] if case else []
    if not any("scenario" in each.title.lower() for each in family):
        return None
    from rules_index.sequence.scenarios import scenario_cases  # slow to import

    every = scenario_cases(rulebook)
    own = next((each for each in every if each in family), None)
    return own if any(each.in_play for each in every if each is not own) else None


def asks_about(query: Query, scenario: Case) -> bool:
    """Whether the question names it: "scenario 2" or "the mill" for "Scenario 2. The Mill"."""
    labels = [
        {each.lower() for each in _LABEL.findall(text) if each} for text in (query.text, scenario.title)
    ]
    name = _LABEL.sub("", scenario.title)
    return bool(labels[0] & labels[1]) or Comparison(query).asked_share(name) >= _TITLE_NAMED


def scenario_notice(scenario: Case) -> Notice:
    if scenario.in_play:
        message = f"The closest rule is from one scenario: {scenario.title}. The others may differ."
        return Notice("one-scenario", message)
    message = f"The closest rule is from a scenario that is not in play: {scenario.title}."
    return Notice("other-scenario", message)
