"""Starting a saved game in one of the book's scenarios."""

from assistant.play.state import State
from rules_index.errors import UmpireError
from rules_index.library import names
from rules_index.model.procedure import FIRST_TURN, SCENARIO, START, Procedure, Scenario
from rules_index.model.rulebook import SCENARIO_SWITCH, Rulebook
from rules_index.sequence.links import Linker


def find_scenario(procedure: Procedure, typed: str) -> Scenario:
    """By its words, or by its number in the list."""
    by_title = {each.title: each for each in procedure.scenarios}
    numbered = {str(place): title for place, title in enumerate(by_title, 1)}
    listed = numbered.get(typed.strip())
    found = [listed] if listed else names.matching(typed, {title: [title] for title in by_title})
    if len(found) == 1:
        return by_title[found[0]]
    if not by_title:
        raise UmpireError("unknown-scenario", "This game's documents offer no choice of scenarios.")
    cause = "fits more than one scenario" if found else "is none of the scenarios"
    raise UmpireError(
        "unknown-scenario", f"“{typed[:80]}” {cause}. Choose from: {'; '.join(found or by_title)}."
    )


def scenario_switches(procedure: Procedure, rulebook: Rulebook, chosen: Scenario | None) -> dict[str, bool]:
    """Off for the rules of other scenarios. With none chosen, all are on."""
    linker = Linker(rulebook)
    return {
        SCENARIO_SWITCH + case.id: chosen is None or name in chosen.cases
        for scenario in procedure.scenarios
        for name in scenario.cases
        for case in linker.cases(name)
    }


def opening_state(procedure: Procedure, chosen: Scenario | None) -> State:
    """The turn and the values that a saved game begins with."""
    if chosen is None:
        return State()
    values = dict(chosen.values) | {SCENARIO: chosen.title}
    if FIRST_TURN in procedure.own_names:
        values[FIRST_TURN] = str(chosen.turn)
    if procedure.calendar and chosen.turn == 1 and "date" in values:
        values[START] = values.pop("date")
    return State(chosen.turn, values=values)
