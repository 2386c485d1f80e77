"""Taking the rules of the scenarios that are not being played out of play."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from rules_index.model.rulebook import SCENARIO_SWITCH, Case


def for_the_scenario(cases: Sequence[Case], switches: Mapping[str, bool]) -> list[Case]:
    """The cases, with each that a scenario's switch turns off out of play, and its sub-cases too."""
    off: set[str | None] = set()
    for case in cases:
        if case.parent in off or not switches.get(SCENARIO_SWITCH + case.id, True):
            off.add(case.id)
    return [replace(case, in_play=False) if case.id in off else case for case in cases]
