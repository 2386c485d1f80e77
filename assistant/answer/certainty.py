"""How firmly an answer may be given: as the Answer, as likely, as a few candidates, or not at all."""

import re
from typing import Literal

from assistant.answer import missing
from assistant.answer.scenario import asks_about, one_scenario_of
from rules_index.model.rulebook import Rulebook
from rules_index.search.candidate import Candidate
from rules_index.search.searcher import Found
from rules_index.search.signals import Comparison

Certainty = Literal["answered", "likely", "unsure", "not_found"]

LIKELY = 0.6
"""From this confidence up to that of an Answer, the first passage is right about three times in four."""
_BASIC_IN_PARTIAL = 0.4
"""Below this, what a library without the base rules has on a basic question only mentions its subject."""
_OPTIONAL = re.compile(r"\b(?:optional|option|variant|advanced)\b", re.IGNORECASE)
_TITLE_NAMED = 0.6


def certainty_of(rulebook: Rulebook, found: Found) -> Certainty:
    ranking, weights, query = found.ranking, found.weights, found.query
    least = max(weights.unsure, _BASIC_IN_PARTIAL * (found.index.partial and query.is_basic))
    if not ranking.best or ranking.confidence < least:
        return "not_found"
    first = ranking.best[0]
    if is_off_and_unasked(rulebook, found, first) or missing.unknown_cases(rulebook, query):
        return "unsure"
    if query.has_unknown_subject and not first.chosen_for:
        return "unsure"
    if ranking.confidence >= weights.answered:
        scenario = None if first.chosen_for else one_scenario_of(rulebook, first)
        return "likely" if scenario and not asks_about(query, scenario) else "answered"
    return "likely" if ranking.confidence >= LIKELY else "unsure"


def is_off_and_unasked(rulebook: Rulebook, found: Found, first: Candidate) -> bool:
    """Whether it is out of play, unless it is an optional rule that the question names or numbers."""
    if first.entry.in_play:
        return False
    case = rulebook.by_id.get(first.entry.case or "")
    if case is None or first.entry.kind != "case":
        return True
    family = [each for each in (*rulebook.parents(case), case) if not each.in_play]
    names = [layer.title for layer in rulebook.layers if layer.id == case.layer]
    comparison = Comparison(found.query)
    return not (
        _OPTIONAL.search(found.query.text)
        or any(each.number in found.query.numbers for each in family)
        or any(comparison.asked_share(re.sub(r"[\d.]+", "", name)) >= _TITLE_NAMED for name in names)
    )
