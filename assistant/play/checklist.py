"""The sequence of play as a checklist that works away from Umpire: when each step is known not to apply."""

from collections.abc import Mapping

from msgspec import Struct

from assistant.play.guide import Guide
from assistant.play.outline import Outliner
from assistant.play.results import Outline
from assistant.play.state import State, values_of
from rules_index.model.condition import BUILT_IN, Condition, Test
from rules_index.model.procedure import SCENARIO, START

TURNS = 200
"""On any later turn, every step is listed."""


class StepUse(Struct, frozen=True):
    is_choice: bool
    """Whether only one of its steps is taken."""
    idle_turns: tuple[int, ...]
    ruled_out_by: tuple[str, ...]
    """The ids of the options that, once chosen, mean that it is skipped."""


class Checklist(Struct, frozen=True):
    outline: Outline
    uses: dict[str, StepUse]
    """By step id."""
    dates: tuple[str, ...]
    """Of each turn, if the game has a calendar."""


def checklist_of(guide: Guide) -> Checklist:
    procedure = guide.procedure
    dated = not any(name in ("date", START) for each in procedure.scenarios for name, _ in each.values)
    unknown = {*BUILT_IN, *procedure.own_names, SCENARIO} - {"turn", *["date"] * dated}
    turns = {
        turn: {
            name: value for name, value in values_of(procedure, State(turn)).items() if name not in unknown
        }
        for turn in range(1, TURNS + 1)
    }
    options = {
        option.id: {step.ask: option.title, **dict(option.sets)}
        for step in procedure.by_id.values()
        if step.order == "choose"
        for option in step.steps
    }

    def fails(when: Condition | None, known: Mapping[str, str]) -> bool:
        return when is not None and _truth(when.test, known, unknown - set(known), guide.rules) is False

    uses = {
        step.id: StepUse(
            step.order == "choose",
            tuple(turn for turn, known in turns.items() if fails(step.when, known)),
            # A choice that comes later in the turn has no say in this step.
            tuple(id_ for id_ in earlier if id_ in options and fails(step.when, options[id_])),
        )
        for place, step in enumerate(procedure.by_id.values())
        for earlier in [[id_ for id_ in list(procedure.by_id)[:place] if not _are_rivals(id_, step.id)]]
    }
    dates = tuple(known["date"] for known in turns.values() if "date" in known)
    return Checklist(Outliner(guide, None).outline(), uses, dates)


def _are_rivals(first: str, second: str) -> bool:
    """Whether two steps, given by id, have one parent."""
    return first.rpartition("/")[0] == second.rpartition("/")[0]


def _truth(test: Test, known: Mapping[str, str], unknown: set[str], rules: Mapping[str, bool]) -> bool | None:
    """None where it depends on a value that is not known."""
    if not test.parts:
        decided = test.kind == "rule" or (test.name in known and test.value.casefold() not in unknown)
        return Condition("", test).holds(known, rules) if decided else None
    truths = [_truth(part, known, unknown, rules) for part in test.parts]
    if test.kind == "not":
        return None if truths[0] is None else not truths[0]
    deciding = test.kind == "or"
    return deciding if deciding in truths else None if None in truths else not deciding
