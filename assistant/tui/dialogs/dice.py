"""Rolling on a table: its modifiers, the number on real dice, and a combat table's column."""

import math
from collections.abc import Awaitable, Callable
from functools import partial
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Button, Input, Label, Static

from assistant.play.results import Chart, Outlook, Roll, Throw
from assistant.tui.background import explain, start
from assistant.tui.dialogs.dialog import Dialog, digest_first, tick_box
from assistant.tui.messages import Change, Follow
from assistant.tui.styles import content
from assistant.tui.widgets.field import Field
from assistant.tui.widgets.page import Page
from assistant.views.actions import Action
from assistant.views.blocks import Block, Prose, Row, spaced
from assistant.views.dice import (
    chart_view,
    modifier_label,
    modifier_words,
    outcome_view,
    outlook_view,
    roll_fields,
)
from assistant.views.presenter import Presenter
from assistant.views.text import button, text
from assistant.wording import plain
from rules_index.errors import UmpireError

_LABELS = {
    "attack": "Attack",
    "defence": "Defence",
    "column": "or Column",
    "shift": "Shift →",
    "rolled": "Real dice",
    "plus": "Modifier",
}


def _put(field: Field, value: str) -> None:
    field.value = plain(value)


def _typed(value: float | str | None) -> str:
    return "" if not value else value if isinstance(value, str) else f"{value:g}"


class DiceDialog(Dialog[Action]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "roll", "Roll", id="dice.roll")]

    def __init__(
        self,
        presenter: Presenter,
        chart: Chart,
        given: Throw,
        roll: Callable[[Throw], Awaitable[Roll]],
        outlook: Callable[[Throw], Awaitable[Outlook]],
    ) -> None:
        """`given` is what is already known of the roll."""
        super().__init__(f"{chart.title} ({chart.dice})" if chart.dice else chart.title, "Roll")
        self.page = Page()
        self._presenter, self._chart, self._roll, self._outlook_of = presenter, chart, roll, outlook
        self._fields = {
            name: Field(_typed(getattr(given, name)), compact=True) for name in roll_fields(chart)
        }
        self._applied = set(given.modifiers)
        self._last: Roll | None = None
        self._outlook: Outlook | None = None
        self._problem = ""

    def body(self) -> ComposeResult:
        labelled = (Vertical(Label(self._label(name)), field) for name, field in self._fields.items())
        yield Horizontal(*labelled, id="fields")
        yield Static(
            content(text("Press Enter and Umpire rolls, unless you give the number on real dice.", "muted"))
        )
        yield self.page

    def _label(self, name: str) -> str:
        if name == "attack" and "defence" not in self._fields:
            return "Strength"
        return "Column" if name == "column" and "attack" not in self._fields else _LABELS[name]

    def on_mount(self) -> None:
        self._redraw(0)
        self._foresee()

    @on(Input.Changed)
    def _changed(self, changed: Input.Changed) -> None:
        if changed.input is not self._fields["rolled"]:
            self._foresee()

    def _foresee(self) -> None:
        """Show the column and the chances for what has been given so far."""

        async def foresee() -> None:
            before = self._last
            try:
                self._outlook = await self._outlook_of(self._throw())
            except UmpireError:
                self._outlook = None  # half a roll is no mistake yet
            if self._last is before:
                self._last, self._problem = None, ""
            self._redraw(None)

        start(self, foresee, latest="foresee")

    def _redraw(self, top: int | None) -> None:
        modifiers: list[Block] = []
        for number, modifier in enumerate(self._chart.modifiers, 1):
            toggle = partial(self._applied.symmetric_difference_update, {number})
            modifiers.append(
                Prose(
                    text(modifier_words(modifier)),
                    tick_box(modifier_label(modifier), number in self._applied, toggle) + " ",
                )
            )
        if column := self._fields.get("column"):
            heads = [button(each, Change(partial(_put, column, each))) for each in self._chart.headers[1:]]
            modifiers.insert(0, Row([text("Column:", "muted"), *heads]))
        last, ahead = self._last, self._outlook
        outcome = outlook_view(self._presenter, ahead) if ahead else []
        outcome = outcome_view(self._presenter, last) if last else outcome
        marked = (last.row, last.column) if last else (None, None)
        problem = [Prose(text(self._problem, "bad"))] if self._problem else []
        chart = digest_first(chart_view(self._presenter, self._chart, *marked))
        self.page.show(spaced([problem, outcome, modifiers, chart]), top)

    def on_follow(self, followed: Follow) -> None:
        followed.stop()
        if isinstance(followed.action, Change):
            followed.action.make()
            self._redraw(None)
            self._foresee()
        else:
            self.finish(followed.action)

    @on(Input.Submitted)
    @on(Button.Pressed, "#confirm")
    def action_roll(self) -> None:
        async def roll() -> None:
            try:
                self._last, self._problem = await self._roll(self._throw()), ""
            except UmpireError as error:
                self._last, self._problem = None, explain(self, error)
            else:
                self._fields["rolled"].clear()
            self._redraw(0)

        start(self, roll)

    def _throw(self) -> Throw:
        rolled, column = self._number("rolled"), self._fields.get("column")
        return Throw(
            rolled=None if rolled is None else int(rolled),
            modifiers=tuple(sorted(self._applied)),
            plus=int(self._number("plus") or 0),
            attack=self._number("attack", whole=False),
            defence=self._number("defence", whole=False),
            column=column.value.strip() or None if column else None,
            shift=int(self._number("shift") or 0),
        )

    def _number(self, name: str, whole: bool = True) -> float | None:
        typed = self._fields[name].value.strip() if name in self._fields else ""
        if not typed:
            return None
        try:
            number = float(typed)
        except ValueError:
            number = math.nan
        if not math.isfinite(number) or (whole and not number.is_integer()):
            wanted = "a whole number" if whole else "a number"
            raise UmpireError("bad-roll", f"{self._label(name)} takes {wanted}, not “{typed[:20]}”.")
        return number
