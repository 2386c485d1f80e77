"""Where a game stands. These values are stored in saved games, so their fields only ever grow."""

from datetime import date, timedelta

from msgspec import Struct
from msgspec.structs import replace

from rules_index.model.condition import is_number
from rules_index.model.procedure import START, Calendar, Procedure


class Frame(Struct, frozen=True, omit_defaults=True):
    """A step that has been entered and not yet left."""

    step: str
    index: int = 0
    """Its place among its neighbours, by which it is found again if it is renamed."""
    passes: int = 0
    """How many times it has been gone through."""
    sides: tuple[str, ...] = ()
    """The order of play, fixed on entering: spending the initiative does not change whose go it is."""
    done: tuple[str, ...] = ()
    """The duties ticked off, on a checklist."""
    given: dict[str, str] = {}
    """The values that let it be entered, which it may since have used up."""


Trail = tuple[Frame, ...]


class State(Struct, frozen=True, omit_defaults=True):
    turn: int = 1
    trail: Trail = ()
    """Outermost first. Empty on a turn in which no step applies."""
    suspended: tuple[Trail, ...] = ()
    """Where to return from each sub-procedure that the player has entered."""
    values: dict[str, str] = {}
    skipped: tuple[str, ...] = ()
    """The steps passed over this turn."""
    fresh: tuple[str, ...] = ()
    """The values that have just changed; what depends on them is announced."""


def values_of(procedure: Procedure, state: State) -> dict[str, str]:
    """Everything that a condition can test."""
    values = {"weather": "good", **dict(procedure.values), **state.values, "turn": str(state.turn)}
    if (calendar := calendar_of(procedure, state)) and not values.get("date"):
        values["date"] = date_of(calendar, state.turn)
    if cycle := procedure.cycle:
        past, place = divmod(state.turn - 1, cycle.turns)
        first = values.get(cycle.name, "")
        values |= {
            cycle.name: str(past + (int(first) if is_number(first) else 1)),
            cycle.place: str(place + 1),
        }
    for frame in (frame for trail in (*state.suspended, state.trail) for frame in trail):
        if frame.sides:
            values["side"] = frame.sides[frame.passes % len(frame.sides)]
        elif (step := procedure.by_id.get(frame.step)) and step.side:
            values["side"] = step.side if step.side in procedure.sides else values.get(step.side, "")
    return {name: value for name, value in values.items() if value}


def calendar_of(procedure: Procedure, state: State) -> Calendar | None:
    """The game's calendar, from the saved game's own first day if it has one. None while it has no start."""
    calendar = procedure.calendar
    start = calendar and (state.values.get(START) or calendar.start)
    return replace(calendar, start=start) if calendar and start else None


def on_turn(procedure: Procedure, state: State, turn: int) -> dict[str, str]:
    """The values to carry to that turn. A date that agrees with the calendar goes on with it."""
    calendar = calendar_of(procedure, state)
    dated = calendar and turn != state.turn and keeps_calendar(calendar, state)
    return {name: value for name, value in state.values.items() if not (dated and name == "date")}


def keeps_calendar(calendar: Calendar, state: State) -> bool:
    """Whether the date as set, if one is, falls in the turn."""
    held = state.values.get("date", "")
    first, following = date_of(calendar, state.turn), date_of(calendar, state.turn + 1)
    return first.startswith(held) or first <= held < following


def date_of(calendar: Calendar, turn: int) -> str:
    start = date.fromisoformat(f"{calendar.start}-01-01"[:10])
    if calendar.months:
        year, month = divmod(start.year * 12 + start.month - 1 + calendar.months * (turn - 1), 12)
        return f"{year:04}-{month + 1:02}"
    return str(start + timedelta(min(calendar.days * (turn - 1), (date.max - start).days)))
