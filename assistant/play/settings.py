"""What the player may `set`, and the forms in which it may be typed."""

from collections.abc import Mapping
from datetime import date

from msgspec.structs import replace

from assistant.play.saves import LAST_TURN
from assistant.play.state import State, calendar_of, date_of, keeps_calendar, on_turn
from rules_index.errors import UmpireError
from rules_index.library import names
from rules_index.model.condition import BUILT_IN, DATE, is_number
from rules_index.model.procedure import FIRST_TURN, START, Procedure
from rules_index.model.procedure import LAST_TURN as LENGTH

_GOOD = ("", "clear", "fair", "fine", "dry", "normal")
_LONGEST = 80
_MOST_TURNS = 2000


def settable(procedure: Procedure) -> tuple[str, ...]:
    return (*BUILT_IN, *sorted(procedure.own_names - set(BUILT_IN) - procedure.derived_names))


def checked(procedure: Procedure, typed: Mapping[str, str]) -> dict[str, str]:
    """The values as they are kept. An empty one takes back what was set."""
    known = settable(procedure)
    values = {}
    for key, value in typed.items():
        name = next((name for name in known if names.key(name) == names.key(key)), None)
        if name is None:
            raise _refused(f"There is no “{key[:_LONGEST]}” to set. This game has: {', '.join(known)}.")
        if len(value := names.printable(str(value))) > _LONGEST:
            raise _refused(f"That is too long for {name}. Keep it to {_LONGEST} characters.")
        values[name] = _value(procedure, name, value)
    return values


def turn_number(typed: str) -> int:
    if not is_number(typed) or not 1 <= int(typed) <= LAST_TURN:
        raise _refused(f"“{typed}” is not a turn. Give a whole number from 1, as in turn=9.")
    return int(typed)


def remarks(procedure: Procedure, state: State, values: Mapping[str, str]) -> list[str]:
    """What the player may not expect of the values just set."""
    said = []
    tests = (test for condition in procedure.conditions for test in condition.tests)
    kinds = sorted({test.value.lower() for test in tests if test.name == "weather"} - {"good"})
    if kinds and values.get("weather", "good") not in ("good", *kinds):
        said.append(f"This procedure knows no effects of {values['weather']}, only of {' and '.join(kinds)}.")
    calendar = calendar_of(procedure, state)
    if calendar and {"turn", "date"} & set(values) and not keeps_calendar(calendar, state):
        held = state.values["date"]
        turns = (
            turn for turn in range(1, _MOST_TURNS) if keeps_calendar(calendar, replace(state, turn=turn))
        )
        mend = f"Set turn={turn} to match it" if (turn := next(turns, None)) else "No turn falls on it"
        said.append(
            f"By the calendar, turn {state.turn} is {date_of(calendar, state.turn)}, but the date stays"
            f" {held} as you set it. {mend}; `date=` makes the date follow the turn."
        )
    return said


def _value(procedure: Procedure, name: str, value: str) -> str:
    if name == "turn" or (name in (FIRST_TURN, LENGTH) and value):
        return str(turn_number(value))
    if name == "weather":
        return "good" if value.lower() in _GOOD else value.lower()
    if name in ("date", START):
        return value and _date(value)
    asked = (option.title for step in procedure.by_id.values() if step.ask == name for option in step.steps)
    answers = list(dict.fromkeys(procedure.sides if name == "side" else asked))
    if not answers or not value:
        return value
    found = names.matching(value, {answer: [answer, f"{answer}s"] for answer in answers})
    if len(found) != 1:
        raise _refused(f"“{value}” does not fit {name}. It can be: {', '.join(answers)}.")
    return found[0]


def _date(typed: str) -> str:
    from rules_index.sequence.timing import (
        dates_in,  # its patterns are slow to compile, and every move loads this
    )

    spelled = [found for found, _ in dates_in(typed)]
    value = typed if DATE.fullmatch(typed) or len(spelled) != 1 else spelled[0]
    try:
        if not DATE.fullmatch(value):
            raise ValueError(value)
        date.fromisoformat(f"{value}-01-01"[:10])
    except ValueError:
        raise _refused(f"“{typed}” is not a date. Write it as 1942, 1942-10 or 1942-10-04.") from None
    return value


def _refused(message: str) -> UmpireError:
    return UmpireError("bad-value", message)


def applied(procedure: Procedure, state: State, values: Mapping[str, str]) -> State:
    """The state with these values, at the same step."""
    kept = {name: value for name, value in values.items() if name != "turn"}
    trail = list(state.trail)
    passing = [depth for depth, frame in enumerate(trail) if kept.get("side") in frame.sides]
    if passing:
        frame = trail[passing[-1]]
        passes = frame.passes - frame.passes % len(frame.sides) + frame.sides.index(kept.pop("side"))
        trail[passing[-1]] = replace(frame, passes=passes)
    fresh = (
        *state.fresh,
        *values,
        *(["date"] if procedure.calendar and {"turn", START} & set(values) else []),
    )
    turn = int(values.get("turn", state.turn))
    return replace(
        state,
        turn=turn,
        trail=tuple(trail),
        values=on_turn(procedure, state, turn) | kept,
        fresh=tuple(dict.fromkeys(fresh)),
    )
