"""What the walkthrough gives back. Every front end renders these, and `--json` prints them as they are."""

from typing import Literal

from msgspec import Struct

from assistant.play.procedure.choosing import Origin as Origin
from rules_index.model.amendment import Superseded
from rules_index.model.chart import Chart as Chart
from rules_index.model.chart import DiceUse
from rules_index.model.chart import Modifier as Modifier
from rules_index.model.source import Source

Status = Literal["done", "current", "todo", "skipped"]
ReminderKind = Literal["pinned", "due", "house rule", "note", "amendment", "ruling", "optional rule"]


class Link(Struct, frozen=True):
    """A case in the library that governs a step."""

    id: str
    case: str | None
    title: str
    source: Source


class Reminder(Struct, frozen=True):
    id: str
    """What `Walk.dismiss` takes."""
    kind: ReminderKind
    text: str
    case: str | None = None
    """The case's number, or its id where it has none."""
    link: str | None = None
    """The id of the case to open."""
    source: Source | None = None
    """None for the player's own pinned note."""
    question: str | None = None
    """For a ruling, the question that it answers."""


class OutlineStep(Struct, frozen=True):
    id: str
    """What `Walk.jump` and `Walk.enter` take."""
    title: str
    cases: tuple[str, ...]
    """Case numbers, or ids where there is no number."""
    steps: tuple["OutlineStep", ...]
    text: str = ""
    links: tuple[Link, ...] = ()
    note: str = ""
    """How it runs: "for each side", "in any order", "only on turns 2 to 6"."""
    status: Status = "todo"
    """"current" marks the step the game stands at and those that contain it."""
    reason: str = ""
    """Why it is skipped."""


class Outline(Struct, frozen=True):
    partial: bool
    steps: tuple[OutlineStep, ...]
    """One turn. Empty when the game has no sequence of play; `notice` then says so."""
    procedures: tuple[OutlineStep, ...] = ()
    """Sub-procedures that can be entered at any time."""
    origin: Origin = "none"
    notice: str = ""
    """What is missing from a partial procedure, or where a found one was read."""
    scenarios: tuple[str, ...] = ()
    has_set_up: bool = False


class Position(Struct, frozen=True):
    turn: int
    path: tuple[str, ...]
    text: str
    cases: tuple[str, ...]
    choices: tuple[str, ...]
    reminders: tuple[Reminder, ...]
    state: dict[str, str]
    """The weather, and once they are known the side, the date and whatever the players have answered."""
    step: str = ""
    """The step's id in the outline."""
    links: tuple[Link, ...] = ()
    source: Source | None = None
    """Where `text` is quoted from; None when it is the procedure's own wording."""
    closed: tuple[OutlineStep, ...] = ()
    """The choices that are not open now, each with its reason."""
    checklist: tuple[OutlineStep, ...] = ()
    """When the step is one of several duties in no stated order, all of them."""
    rolls: tuple[str, ...] = ()
    """What is rolled here: table titles or plain dice, each as `Walk.roll` takes it."""
    more_reminders: int = 0
    """How many lesser reminders were held back; `Walk.reminders` gives them all."""
    partial: bool = False
    dice: tuple[DiceUse, ...] = ()
    """The book's ways of rolling that belong here, such as dice that count hits."""
    tracks: dict[str, float] = {}
    has_weather: bool = True
    """False in a game whose rules have none. `state` holds it all the same."""
    settable: tuple[str, ...] = ()
    """The values that `Walk.set` takes."""
    save: str = ""
    notices: tuple[str, ...] = ()
    """What Umpire has to say in its own voice, such as that the procedure has changed."""
    stamp: str = ""
    """Names this stop of this turn. A move that is given it is made only if the game still stands here."""
    superseded: tuple[Superseded, ...] = ()
    """The stretches of `text` and of the reminders that an unmerged amendment changes."""

    @property
    def shown(self) -> dict[str, str]:
        """The values that are worth showing: no weather in a game without any."""
        calm = not self.has_weather and self.state.get("weather") == "good"
        return {name: value for name, value in self.state.items() if not (calm and name == "weather")}

    @property
    def situation(self) -> tuple[str, ...]:
        """The phase, weather and side, as words for a search to favour."""
        weather = self.state.get("weather", "good")
        words = (*self.path, "" if weather == "good" else weather, self.state.get("side", ""))
        return tuple(filter(None, words))


class LogEntry(Struct, frozen=True):
    time: str
    """ISO 8601, in UTC."""
    turn: int
    kind: str
    """"start", "step", "choice", "set", "roll", "note", "rule", "track", "undo" or "redo"."""
    text: str


class SaveInfo(Struct, frozen=True):
    name: str
    turn: int
    path: tuple[str, ...]
    saved: str
    """ISO 8601, in UTC."""
    current: bool
    rules: tuple[str, ...] = ()
    """The ids of the optional rules in play."""
    problem: str = ""
    """Why it cannot be opened."""


class Throw(Struct, frozen=True):
    """What the player says about a roll. Everything is optional but a combat table's column or strengths."""

    rolled: int | None = None
    """The number on real dice, the hits, or an opposed roll's margin. Umpire rolls when it is None."""
    modifiers: tuple[int, ...] = ()
    """Which of the chart's modifiers apply, counted from 1."""
    plus: int = 0
    """Any other modifier."""
    attack: float | None = None
    defence: float | None = None
    column: str | None = None
    shift: int = 0
    """Columns to the right; negative for left."""


class Known(Struct, frozen=True):
    """What a saved game supplies to a roll."""

    turn: int
    modifiers: dict[str, list[int]]
    """By chart id, the values of those that follow from what the players have answered."""


class Chance(Struct, frozen=True):
    result: str
    chance: float
    """From 0 to 1."""


class Outlook(Struct, frozen=True):
    """A roll that has not been made: its column, its modifier and the chance of each result."""

    dice: str
    chances: tuple[Chance, ...]
    chart: Chart | None = None
    column: int | None = None
    """An index into `chart.headers`."""
    modifier: int = 0
    applied: tuple[Modifier, ...] = ()
    notices: tuple[str, ...] = ()


class Roll(Struct, frozen=True):
    dice: str
    faces: tuple[int, ...]
    """Empty when the player rolled real dice."""
    rolled: int
    modifier: int
    total: int
    summary: str
    """The whole roll in one line, as it is logged."""
    chart: Chart | None = None
    row: int | None = None
    """An index into `chart.rows`."""
    column: int | None = None
    """An index into `chart.headers`, on a combat table."""
    result: str = ""
    legend: tuple[tuple[str, str], ...] = ()
    """The meanings of the codes in `result`."""
    applied: tuple[Modifier, ...] = ()
    notices: tuple[str, ...] = ()
    chances: tuple[Chance, ...] = ()
    """What each result's chance was, on a chart."""
