"""A partial bundled procedure gives way to the sequence in the real rulebook, and keeps its reminders."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from assistant.play.procedure import phrasing
from rules_index.compile.words import topic
from rules_index.model.condition import BUILT_IN, RULES, Condition, parse_condition
from rules_index.model.procedure import Cue, Procedure, Step, every_step, with_ids
from rules_index.sequence.links import UNITS

_TESTABLE = {*BUILT_IN, RULES}
"""What a condition can test in any procedure."""


def completed(partial: Procedure, full: Procedure) -> Procedure:
    """The full sequence, with what each step of the partial one says as a reminder at the like steps."""
    stops = [step for step in every_step(full.steps) if step.text or not step.steps]
    cues = list(_cues(partial.steps, stops, (), ""))
    for cue in partial.reminders:
        at = dict.fromkeys(title for name in cue.at for title in _like(name, stops))
        cues.append(_testable(replace(cue, at=tuple(at)), [cue.when]))
    return with_ids(
        replace(
            full,
            reminders=(*full.reminders, *cues),
            procedures=(*full.procedures, *partial.procedures),
            calendar=partial.calendar or full.calendar,
            tracks=full.tracks or partial.tracks,
        )
    )


def _cues(
    steps: Sequence[Step], stops: Sequence[Step], around: tuple[Condition | None, ...], parent: str
) -> Iterator[Cue]:
    for step in steps:
        conditions = (*around, step.when)
        at = tuple(_like(step.title, stops, parent))
        if step.text and step.cases:  # one with no case only speaks of what the documents lack
            yield _testable(Cue(f"{step.title}: {step.text}", step.cases, at=at), conditions)
        for cue in step.reminders:
            yield _testable(replace(cue, at=at), (*conditions, cue.when))
        if step.order != "choose" or not step.loops:
            yield from _cues(step.steps, stops, conditions, step.title)


def _like(title: str, stops: Sequence[Step], parent: str = "") -> list[str]:
    """The steps that share most of a title's words, else its parent's, else speak of it; else the first."""
    for words, of in ((title, "title"), (parent, "title"), (title, "text")):
        wanted = topic(words) - UNITS
        shared = {step.title: len(wanted & topic(getattr(step, of))) for step in stops}
        if most := max(shared.values()):
            return [name for name, count in shared.items() if count == most]
    return [stops[0].title]


def _testable(cue: Cue, conditions: Sequence[Condition | None]) -> Cue:
    """The cue under these conditions. One that the full sequence cannot test is put into words."""
    given = [each for each in conditions if each]
    tested = [f"({each.text})" for each in given if each.names <= _TESTABLE]
    said = [phrasing.only(Step("", when=each)) for each in given if not each.names <= _TESTABLE]
    text = f"{cue.text} ({'; '.join(said)})" if said else cue.text
    return replace(cue, text=text, when=parse_condition(" and ".join(tested)) if tested else None)
