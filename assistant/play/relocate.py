"""Finding a saved position again in a procedure that has been edited."""

from difflib import SequenceMatcher

from msgspec.structs import replace

from assistant.play.engine import OUTSIDE, Engine
from assistant.play.state import Frame, State, Trail
from rules_index.model.procedure import Procedure, Step

_ALIKE = 0.75


def relocate(engine: Engine, state: State) -> State:
    """The same state if it still stands; else the one at the nearest step."""
    suspended = tuple(_mended(engine, trail, state)[0] for trail in state.suspended)
    trail, whole = _mended(engine, state.trail, state)
    moved = replace(state, trail=trail, suspended=suspended)
    step = engine.step(moved)
    if step and not whole and isinstance(landed := engine.jump(moved, step), State):
        return landed
    return engine.settle(moved, OUTSIDE)


def _mended(engine: Engine, trail: Trail, state: State) -> tuple[Trail, bool]:
    """The trail to the nearest step, and whether that is still a place to stop."""
    procedure = engine.procedure
    if not trail:
        return (), True
    target = procedure.by_id.get(trail[-1].step) or _nearest(procedure, trail)
    line = procedure.line(target)
    old = {_slug(frame.step): frame for frame in trail} | {f"/{frame.step}": frame for frame in trail}
    frames = []
    for depth, step in enumerate(line):
        neighbours = line[depth - 1].steps if depth else (*procedure.steps, *procedure.procedures)
        was = (
            old.get(f"/{step.id}")
            or old.get(_slug(step.id))
            or (trail[depth] if len(trail) == len(line) else Frame(step.id))
        )
        sides = engine.sides_for(step, state)
        kept = was.sides if sorted(was.sides) == sorted(sides) else sides
        index = was.index if step in procedure.procedures else neighbours.index(step)
        frames.append(replace(was, step=step.id, index=index, sides=kept))
    return tuple(frames), bool(target.text or not target.steps or target.order == "choose")


def _nearest(procedure: Procedure, trail: Trail) -> Step:
    """The step that was moved here, or renamed from this, or that now has its place."""
    lost = trail[-1].step
    namesakes = [step for step in procedure.by_id.values() if _slug(step.id) == _slug(lost)]
    if namesakes:
        return max(namesakes, key=lambda step: _likeness(step.id, lost))
    found, among = procedure.steps[0], procedure.steps
    for frame in trail:
        if not among:
            break
        found = max(among, key=lambda step: _likeness(_slug(step.id), _slug(frame.step)))
        if _likeness(_slug(found.id), _slug(frame.step)) < _ALIKE:
            return among[min(frame.index, len(among) - 1)]
        among = found.steps
    return found


def _slug(id_: str) -> str:
    return id_.rpartition("/")[2]


def _likeness(first: str, second: str) -> float:
    return SequenceMatcher(None, first, second).ratio()
