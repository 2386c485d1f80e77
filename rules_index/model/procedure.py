"""A sequence of play, ready to run."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rules_index.model.condition import Condition
from rules_index.model.slugs import words
from rules_index.model.source import Source

Order = Literal["steps", "any order", "choose"]
FIRST_TURN, LAST_TURN, SCENARIO = "first turn", "last turn", "scenario"
"""The names of values that a saved game's scenario sets."""
START = "start"
"""The name of the value that dates turn 1, in place of the calendar's own start."""
SET_UP = "Set-up"
"""The title of the sub-procedure that a new game may open with."""


class Cue(Struct, frozen=True):
    """A reminder that the procedure itself gives."""

    text: str
    cases: tuple[str, ...] = ()
    when: Condition | None = None
    at: tuple[str, ...] = ()
    """The titles of the steps it belongs to; it belongs to all of them if there are none."""


class Step(Struct, frozen=True):
    title: str
    id: str = ""
    """The slugs of its parents' titles and its own, so that it survives most edits of the procedure."""
    text: str = ""
    source: Source | None = None
    """Where `text` is quoted from."""
    cases: tuple[str, ...] = ()
    """Numbers, ids or titles."""
    when: Condition | None = None
    steps: tuple["Step", ...] = ()
    order: Order = "steps"
    each_side: bool = False
    first: str = ""
    """A side, or the name of a value that holds one."""
    last: str = ""
    side: str = ""
    """The one side whose step it is."""
    repeat: int | None = 1
    """None for as long as it takes."""
    until: Condition | None = None
    exit: bool = False
    ask: str = ""
    """The name of the value that takes the title of the option chosen."""
    sets: tuple[tuple[str, str], ...] = ()
    rolls: tuple[str, ...] = ()
    reminders: tuple[Cue, ...] = ()

    @property
    def loops(self) -> bool:
        return self.repeat != 1


class Calendar(Struct, frozen=True):
    start: str
    """The date of turn 1. Empty where only a scenario, or the player, can give it."""
    days: int = 0
    months: int = 0


class Cycle(Struct, frozen=True):
    """A year or campaign that holds a fixed number of turns."""

    name: str
    turns: int

    @property
    def place(self) -> str:
        """The name of the value that counts the turns within one: "turn of year"."""
        return f"turn of {self.name}"


class Scenario(Struct, frozen=True):
    title: str
    turn: int = 1
    """The turn that it starts on."""
    values: tuple[tuple[str, str], ...] = ()
    """What it starts with, such as its date and its last turn."""
    cases: tuple[str, ...] = ()
    """The rules that hold only in it, and in any other scenario that lists them."""


class RollModifier(Struct, frozen=True):
    """A modifier that follows from what the saved game knows."""

    roll: str
    """The chart's title or case."""
    value: int
    when: Condition


class Procedure(Struct, frozen=True, dict=True):
    steps: tuple[Step, ...] = ()
    procedures: tuple[Step, ...] = ()
    reminders: tuple[Cue, ...] = ()
    sides: tuple[str, ...] = ()
    values: tuple[tuple[str, str], ...] = ()
    calendar: Calendar | None = None
    partial: str = ""
    """What the documents leave out."""
    cycle: Cycle | None = None
    scenarios: tuple[Scenario, ...] = ()
    tracks: tuple[str, ...] = ()
    """The counts that a saved game starts with, each at 0."""
    modifiers: tuple[RollModifier, ...] = ()
    heading: str = ""
    source: Source | None = None
    """Where a found sequence was read."""

    @cached_property
    def by_id(self) -> dict[str, Step]:
        return {step.id: step for step in every_step((*self.steps, *self.procedures))}

    @property
    def cues(self) -> list[Cue]:
        return [*self.reminders, *(cue for step in self.by_id.values() for cue in step.reminders)]

    @property
    def conditions(self) -> list[Condition]:
        of_steps = (each for step in self.by_id.values() for each in (step.when, step.until))
        others = (*(cue.when for cue in self.cues), *(each.when for each in self.modifiers))
        return [each for each in (*of_steps, *others) if each]

    @property
    def own_names(self) -> set[str]:
        """The values that it keeps, beyond those that every game has."""
        starting = (*self.values, *(value for scenario in self.scenarios for value in scenario.values))
        names = {name for name, _ in starting} | names_set_in(self.by_id.values())
        return names - {"date"} | ({START} if self.calendar else set())

    @property
    def derived_names(self) -> set[str]:
        """The values that conditions may test and that players do not set."""
        return {
            *([self.cycle.name, self.cycle.place] if self.cycle else ()),
            *[SCENARIO][: len(self.scenarios)],
        }

    @property
    def set_up(self) -> Step | None:
        return next((step for step in self.procedures if step.title.casefold() == SET_UP.casefold()), None)

    def line(self, step: Step) -> list[Step]:
        """The steps that contain this one, outermost first, and itself."""
        pieces = step.id.split("/")
        return [self.by_id["/".join(pieces[: end + 1])] for end in range(len(pieces))]


def every_step(steps: Iterable[Step]) -> Iterator[Step]:
    for step in steps:
        yield step
        yield from every_step(step.steps)


def names_set_in(steps: Iterable[Step]) -> set[str]:
    return {name for step in steps for name in (step.ask, *(name for name, _ in step.sets)) if name}


def with_ids(procedure: Procedure) -> Procedure:
    both = _identified((*procedure.steps, *procedure.procedures), "")
    count = len(procedure.steps)
    return replace(procedure, steps=both[:count], procedures=both[count:])


def _identified(steps: Iterable[Step], prefix: str) -> tuple[Step, ...]:
    seen: dict[str, int] = {}
    done = []
    for step in steps:
        slug = "-".join(words(step.title))[:48].rstrip("-") or "step"
        seen[slug] = seen.get(slug, 0) + 1
        id_ = prefix + (slug if seen[slug] == 1 else f"{slug}~{seen[slug]}")
        done.append(replace(step, id=id_, steps=_identified(step.steps, f"{id_}/")))
    return tuple(done)
