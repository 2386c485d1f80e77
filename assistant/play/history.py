"""Back, undo and redo."""

from msgspec.structs import replace

from assistant.play.engine import Engine
from assistant.play.relocate import relocate
from assistant.play.saves import Moment, Save
from assistant.play.state import State

_KEPT = 500


def advanced(save: Save, state: State, changes: dict[str, str] | None = None) -> Save:
    past = (*save.past[1 - _KEPT :], Moment(save.state, changes or {}))
    return replace(save, state=state, past=past, future=())


def undone(engine: Engine, save: Save) -> Save | None:
    if not save.past:
        return None
    last = save.past[-1]
    future = (*save.future, Moment(save.state, last.changes))
    return replace(save, state=relocate(engine, last.state), past=save.past[:-1], future=future)


def redone(engine: Engine, save: Save) -> Save | None:
    if not save.future:
        return None
    last = save.future[-1]
    past = (*save.past, Moment(save.state, last.changes))
    return replace(save, state=relocate(engine, last.state), past=past, future=save.future[:-1])


def stepped_back(engine: Engine, save: Save) -> Save | None:
    """At the step before. Unlike undoing, this keeps the weather and whatever else was set since."""
    kept: dict[str, str] = {}
    for place in reversed(range(len(save.past))):
        moment = save.past[place]
        if moment.changes:
            kept = moment.changes | kept
            continue
        before = relocate(engine, moment.state)
        state = replace(before, values=before.values | kept)
        if engine.barred(state, kept) is None and (kept or state != save.state or before == moment.state):
            past = (*save.past[:place], *([Moment(before, kept)] if kept else []))
            return replace(save, state=state, past=past, future=(*save.future, Moment(save.state)))
    return None
