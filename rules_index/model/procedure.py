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
    """The date of turn 1."""
    days: int = 0
    months: int = 0


class Procedure(Struct, frozen=True, dict=True):
    steps: tuple[Step, ...] = ()
    procedures: tuple[Step, ...] = ()
    reminders: tuple[Cue, ...] = ()
    sides: tuple[str, ...] = ()
    values: tuple[tuple[str, str], ...] = ()
    calendar: Calendar | None = None
    partial: str = ""
    """What the documents leave out."""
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
        return [each for each in (*of_steps, *(cue.when for cue in self.cues)) if each]

    @property
    def own_names(self) -> set[str]:
        """The values that it keeps, beyond those that every game has."""
        return {name for name, _ in self.values} | names_set_in(self.by_id.values())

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
