"""Running a procedure: each move takes a state and gives the next one, and touches nothing else."""

from collections.abc import Collection, Mapping, Sequence

from msgspec.structs import replace

from assistant.play.state import Frame, State, on_turn, values_of
from rules_index.model.condition import RULES, Condition, is_number
from rules_index.model.procedure import Procedure, Step

OUTSIDE = ("turn", "date", "weather", RULES)
"""What the players change, and the procedure as a rule does not."""


class Engine:
    """The private methods also say whether they came to a stop; if not, their caller goes on looking."""

    def __init__(self, procedure: Procedure, rules: Mapping[str, bool]) -> None:
        self.procedure = procedure
        self.rules = rules
        """Whether each rule that a condition names is in play."""

    def step(self, state: State) -> Step | None:
        return self.procedure.by_id[state.trail[-1].step] if state.trail else None

    def allows(self, condition: Condition | None, state: State) -> bool:
        return condition is None or condition.holds(values_of(self.procedure, state), self.rules)

    def options(self, state: State) -> list[Step]:
        step = self.step(state)
        options = step.steps if step and step.order == "choose" else ()
        return [option for option in options if self.allows(option.when, state)]

    def begin_turn(self, state: State, turn: int) -> State:
        fresh = ("turn", "date") if self.procedure.calendar else ("turn",)
        state = State(turn, values=on_turn(self.procedure, state, turn), fresh=fresh)
        return self._first_of(self.procedure.steps, 0, state)[0]

    def reopen(self, state: State) -> State:
        """Before anything has been done in a turn, go back for an opening step that now applies."""
        steps = [self.procedure.by_id[frame.step] for frame in state.trail]
        counted = any(value[:1] in ("+", "-") for step in steps for _, value in step.sets)
        if state.suspended or counted or any(frame.passes or frame.done for frame in state.trail):
            return state
        passed: list[Step] = []
        for frame, parent in zip(state.trail, (None, *steps), strict=False):
            if parent and (parent.text or parent.order == "choose"):
                return state
            passed += (parent.steps if parent else self.procedure.steps)[: frame.index]
        untouched = all(step.id in state.skipped for step in passed)
        if untouched and any(self.allows(step.when, state) for step in passed):
            return replace(self.begin_turn(state, state.turn), fresh=state.fresh)
        return state

    def next(self, state: State) -> State:
        """The state itself where a choice has to be made."""
        step = self.step(state)
        if self.options(state):
            return state
        state = replace(state, fresh=())
        if step is None:
            return self.begin_turn(state, state.turn + 1)
        state, stopped = self._inside(step, state)
        return state if stopped else self._onward(state)

    def choose(self, state: State, option: Step) -> State:
        state = replace(state, fresh=())
        question = self.procedure.line(option)[-2]
        if question.ask:
            state = replace(state, values={**state.values, question.ask: option.title})
        state, stopped = self._enter(option, question.steps.index(option), state, chosen=True)
        return state if stopped else self._onward(state)

    def enter(self, state: State, procedure: Step) -> State:
        """Go into a sub-procedure; the state itself if there is nothing to do in it now."""
        aside = replace(state, trail=(), suspended=(*state.suspended, state.trail), fresh=())
        if not self.allows(procedure.when, aside):
            return state
        inside, stopped = self._enter(procedure, 0, aside)
        return inside if stopped else state

    def leave(self, state: State) -> State:
        """Leave the innermost loop or sub-procedure; the state itself if there is none."""
        depth = self._loop_depth(state)
        if depth is None and not state.suspended:
            return state
        left = self._onward(replace(state, trail=state.trail[: (depth or 0) + 1], fresh=()), again=False)
        # A loop that holds nothing but loops would otherwise hand the player from one to the next for ever.
        for outer, (was, now) in enumerate(zip(state.trail[: depth or 0], left.trail, strict=False)):
            endless = self.procedure.by_id[was.step].repeat is None
            if (
                endless
                and was.step == now.step
                and was.passes < now.passes
                and (self._loop_depth(left) or 0) > outer
            ):
                return self.leave(replace(state, trail=state.trail[: outer + 1]))
        return left

    def jump(self, state: State, target: Step) -> State | Step:
        """The state at this step; or else the step, on the way to it, whose condition fails."""
        line = self.procedure.line(target)
        state = replace(state, fresh=())
        if line[0] in self.procedure.procedures:
            if not state.trail or state.trail[0].step != line[0].id:
                state = replace(state, trail=(), suspended=(*state.suspended, state.trail))
        elif state.suspended:
            state = replace(state, trail=state.suspended[0], suspended=())
        shared = sum(frame.step == step.id for frame, step in zip(state.trail, line[:-1], strict=False))
        state = replace(state, trail=state.trail[:shared])
        for depth, step in enumerate(line[shared:], shared):
            if not self.allows(step.when, state):
                return step
            neighbours = (
                line[depth - 1].steps if depth else (*self.procedure.steps, *self.procedure.procedures)
            )
            if depth and line[depth - 1].ask:
                state = replace(state, values={**state.values, line[depth - 1].ask: step.title})
            if step is not target:
                state = self._open(step, neighbours.index(step), state)
        chosen = len(line) > 1 and line[-2].order == "choose"
        state, stopped = self._enter(target, neighbours.index(target), state, chosen)
        return state if stopped else self._onward(state)

    def barred(self, state: State, changed: Collection[str]) -> int | None:
        """The depth of the outermost step that these changes have ruled out."""
        for depth, frame in enumerate(state.trail):
            when = self.procedure.by_id[frame.step].when
            given = {name: value for name, value in frame.given.items() if name not in changed}
            outside = replace(state, trail=state.trail[:depth], values=state.values | given)
            if when and not when.names.isdisjoint(changed) and not self.allows(when, outside):
                return depth
        step = self.step(state)
        return len(state.trail) - 1 if step and step.order == "choose" and not self.options(state) else None

    def settle(self, state: State, changed: Collection[str]) -> State:
        """Move on from a step that no longer applies."""
        if not state.trail:
            return self._resume(state) if state.suspended else self.begin_turn(state, state.turn)
        if (depth := self.barred(state, changed)) is None:
            return state
        skipped = (*state.skipped, state.trail[depth].step)
        if depth and self.procedure.by_id[state.trail[depth - 1].step].order == "choose":
            return self.settle(replace(state, trail=state.trail[:depth]), ())
        return self._onward(replace(state, trail=state.trail[: depth + 1], skipped=skipped), again=False)

    def sides_for(self, step: Step, state: State) -> tuple[str, ...]:
        sides = self.procedure.sides if step.each_side else ()
        values = values_of(self.procedure, state)
        folded = [side.casefold() for side in sides]
        for named, shift in ((step.first, 0), (step.last, 1)):
            if (side := values.get(named, named).casefold()) in folded:
                start = folded.index(side) + shift
                return sides[start:] + sides[:start]
        return sides

    def _open(self, step: Step, index: int, state: State) -> State:
        now = values_of(self.procedure, state)
        values = {**state.values, **{name: self._value(name, value, now) for name, value in step.sets}}
        state = replace(state, values=values, skipped=tuple(id_ for id_ in state.skipped if id_ != step.id))
        tested = step.when.names.difference(OUTSIDE, ["side"]) if step.when else set()
        given = {name: now.get(name, "") for name in sorted(tested)}
        frame = Frame(step.id, index, sides=self.sides_for(step, state), given=given)
        return replace(state, trail=(*state.trail, frame))

    def _value(self, name: str, value: str, now: Mapping[str, str]) -> str:
        if value[:1] in ("+", "-") and is_number(value[1:]):
            held = now.get(name, "")
            return str(
                (int(held) if is_number(held) else 0) + int(value[1:]) * (-1 if value[0] == "-" else 1)
            )
        side, sides = now.get("side", ""), self.procedure.sides
        if value == "other side":
            return sides[(sides.index(side) + 1) % len(sides)] if side in sides else ""
        return side if value == "side" else value

    def _enter(self, step: Step, index: int, state: State, chosen: bool = False) -> tuple[State, bool]:
        """Open a step and go to its first stop. If it has none, its frame is left on top of the trail."""
        state = self._open(step, index, state)
        if step.exit and not step.text:
            return state, False
        if chosen and not (step.text or step.steps or step.rolls or step.reminders):
            return state, False
        return self._begin_pass(step, state)

    def _begin_pass(self, step: Step, state: State) -> tuple[State, bool]:
        if step.order == "choose":
            return state, bool(self.options(state))
        return (state, True) if step.text or not step.steps else self._inside(step, state)

    def _inside(self, step: Step, state: State) -> tuple[State, bool]:
        return self._first_of(() if step.order == "choose" else step.steps, 0, state)

    def _first_of(self, steps: Sequence[Step], start: int, state: State) -> tuple[State, bool]:
        """Go to the first stop among these neighbours. An exit that is reached ends the search."""
        depth = len(state.trail)
        done = state.trail[-1].done if state.trail else ()
        for index, step in enumerate(steps[start:], start):
            if step.id in done:
                continue
            if not self.allows(step.when, state):
                state = replace(state, skipped=tuple(dict.fromkeys((*state.skipped, step.id))))
                continue
            state, stopped = self._enter(step, index, state)
            if not stopped and not self._exiting(state):
                state, stopped = self._another_pass(state, idle=1)
            if stopped:
                return state, True
            if self._exiting(state) and (self._loop_depth(state) or 0) < depth:
                return state, False
            state = replace(state, trail=state.trail[:depth])
        return state, False

    def _another_pass(self, state: State, idle: int = 0) -> tuple[State, bool]:
        """Go through the top step again, if it is due. A round with no stop in it ends any loop."""
        outer, frame = state.trail[:-1], state.trail[-1]
        step = self.procedure.by_id[frame.step]
        round_ = len(frame.sides) or 1
        while idle < round_ and not (step.until and self.allows(step.until, state)):
            frame = replace(frame, passes=frame.passes + 1, done=())
            if step.repeat is not None and frame.passes >= step.repeat * round_:
                break
            state, stopped = self._begin_pass(step, replace(state, trail=(*outer, frame)))
            if stopped or self._exiting(state):
                return state, stopped
            idle += 1
        return state, False

    def _onward(self, state: State, again: bool = True) -> State:
        """The top step has been gone through once: find the next stop, outward."""
        while state.trail:
            if again and self._exiting(state):
                state = replace(state, trail=state.trail[: (self._loop_depth(state) or 0) + 1])
            elif again:
                state, stopped = self._another_pass(state)
                if stopped:
                    return state
                if self._exiting(state):
                    continue
            state, stopped = self._after(state)
            if stopped:
                return state
            again = True
        return self._resume(state) if state.suspended else self.begin_turn(state, state.turn + 1)

    def _after(self, state: State) -> tuple[State, bool]:
        """Close the top step, and go to the next of its neighbours."""
        finished = self.procedure.by_id[state.trail[-1].step]
        state = replace(state, trail=state.trail[:-1])
        parent = self.step(state)
        if parent is None:
            steps = self.procedure.steps
            return (
                self._first_of(steps, steps.index(finished) + 1, state)
                if finished in steps
                else (state, False)
            )
        if parent.order == "choose":
            return state, False
        if parent.order == "steps":
            return self._first_of(parent.steps, parent.steps.index(finished) + 1, state)
        ticked = replace(state.trail[-1], done=(*state.trail[-1].done, finished.id))
        return self._first_of(parent.steps, 0, replace(state, trail=(*state.trail[:-1], ticked)))

    def _resume(self, state: State) -> State:
        state = replace(state, trail=state.suspended[-1], suspended=state.suspended[:-1])
        return self.settle(state, OUTSIDE)

    def _exiting(self, state: State) -> bool:
        step = self.step(state)
        return bool(step and step.exit)

    def _loop_depth(self, state: State) -> int | None:
        loops = [depth for depth, frame in enumerate(state.trail) if self.procedure.by_id[frame.step].loops]
        return loops[-1] if loops else None
