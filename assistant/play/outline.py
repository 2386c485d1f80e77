"""A turn at a glance: its steps, how each runs and, in a saved game, how far play has come."""

from collections.abc import Sequence

from assistant.play.engine import Engine
from assistant.play.guide import Guide
from assistant.play.guides import guide_for
from assistant.play.procedure import phrasing
from assistant.play.results import Outline, OutlineStep, Status
from assistant.play.state import State, values_of
from rules_index.library import Game
from rules_index.model.condition import RULES
from rules_index.model.procedure import SCENARIO, Step


def outline_of(game: Game) -> Outline:
    """The sequence of play under the game's own switches, whatever any saved game is doing."""
    return Outliner(guide_for(game, game.rulebook()), None).outline()


class Outliner:
    def __init__(self, guide: Guide, state: State | None) -> None:
        self._guide = guide
        self._state = state
        self._engine = Engine(guide.procedure, guide.rules)
        trails = (*state.suspended, state.trail) if state else ()
        self._frames = {frame.step: frame for trail in trails for frame in trail}
        self._values = values_of(guide.procedure, state) if state else {}

    def outline(self) -> Outline:
        guide = self._guide
        procedures = tuple(self.row(step, "todo") for step in guide.procedure.procedures)
        scenarios = tuple(each.title for each in guide.procedure.scenarios)
        steps = self.rows(guide.procedure.steps, None, "current")
        return Outline(
            bool(guide.procedure.partial),
            steps,
            procedures,
            guide.origin,
            guide.notice,
            scenarios,
            bool(guide.procedure.set_up),
        )

    def rows(self, steps: Sequence[Step], parent: Step | None, around: Status) -> tuple[OutlineStep, ...]:
        at = next((place for place, step in enumerate(steps) if step.id in self._frames), 0)
        order = parent.order if parent else "steps"
        frame = self._frames.get(parent.id) if parent else None
        rows = []
        for place, step in enumerate(steps):
            if self._of_another_scenario(step):
                continue
            status: Status = around
            if around == "current":
                done = place < at if order == "steps" else bool(frame and step.id in frame.done)
                status = "done" if done else "todo"
            elif order == "choose" and around == "done":
                status = "todo"  # which option was taken is in the log
            rows.append(self.row(step, status))
        return tuple(rows)

    def row(self, step: Step, status: Status) -> OutlineStep:
        reason = ""
        if step.id in self._frames:
            status = "current"
        elif status != "skipped" and step.when and self._passed_over(step, status):
            status, reason = "skipped", phrasing.only(step)
        page = self._guide.pages[step.id]
        steps = self.rows(step.steps, step, status)
        return OutlineStep(
            step.id, step.title, page.cases, steps, step.text, page.links, _note(step), status, reason
        )

    def _of_another_scenario(self, step: Step) -> bool:
        scoped = step.when is not None and step.when.names == {SCENARIO}
        return scoped and self._state is not None and not self._engine.allows(step.when, self._state)

    def _passed_over(self, step: Step, status: Status) -> bool:
        if not self._state or not step.when:
            return False
        if status == "done":
            return step.id in self._state.skipped
        # What has not been asked yet rules nothing out.
        known = all(name in self._values or name in (RULES, "date") for name in step.when.names)
        return known and not self._engine.allows(step.when, self._state)


def _note(step: Step) -> str:
    notes = []
    if step.each_side:
        notes.append("the sides alternate" if step.loops else "for each side")
        places = ((step.first, "first"), (step.last, "last"))
        notes += [f"{phrasing.who(name)} {place}" for name, place in places if name]
    if step.loops:
        notes.append(f"{step.repeat} times" if step.repeat else "repeated")
    if step.until:
        notes[-1] += f" {phrasing.until(step.until)}"
    if step.order != "steps":
        notes.append("a choice" if step.order == "choose" else "in any order")
    if step.when:
        notes.append(phrasing.only(step))
    return "; ".join(notes)
