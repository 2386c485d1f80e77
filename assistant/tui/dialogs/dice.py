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

from assistant.play.results import Chart, Roll, Throw
from assistant.tui.background import explain, start
from assistant.tui.dialogs.dialog import Dialog, digest_first, tick_box
from assistant.tui.messages import Change, Follow
from assistant.tui.styles import content
from assistant.tui.widgets.field import Field
from assistant.tui.widgets.page import Page
from assistant.views.actions import Action
from assistant.views.blocks import Block, Prose, Row, spaced
from assistant.views.dice import chart_view, outcome_view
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


class DiceDialog(Dialog[Action]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "roll", "Roll", id="dice.roll")]

    def __init__(self, presenter: Presenter, chart: Chart, roll: Callable[[Throw], Awaitable[Roll]]) -> None:
        super().__init__(f"{chart.title} ({chart.dice})" if chart.dice else chart.title, "Roll")
        self.page = Page()
        self._presenter, self._chart, self._roll = presenter, chart, roll
        names = _LABELS if chart.kind == "combat" else ("rolled", "plus")
        self._fields = {name: Field(compact=True) for name in names}
        self._applied: set[int] = set()
        self._last: Roll | None = None
        self._problem = ""

    def body(self) -> ComposeResult:
        labelled = (Vertical(Label(_LABELS[name]), field) for name, field in self._fields.items())
        yield Horizontal(*labelled, id="fields")
        yield Static(
            content(text("Press Enter and Umpire rolls, unless you give the number on real dice.", "muted"))
        )
        yield self.page

    def on_mount(self) -> None:
        self._redraw(0)

    def _redraw(self, top: int | None) -> None:
        modifiers: list[Block] = []
        for number, modifier in enumerate(self._chart.modifiers, 1):
            toggle = partial(self._applied.symmetric_difference_update, {number})
            modifiers.append(
                Prose(
                    text(modifier.text),
                    tick_box(f"{modifier.value:+}", number in self._applied, toggle) + " ",
                )
            )
        if column := self._fields.get("column"):
            heads = [button(each, Change(partial(_put, column, each))) for each in self._chart.headers[1:]]
            modifiers.insert(0, Row([text("Column:", "muted"), *heads]))
        outcome = outcome_view(self._presenter, self._last) if self._last else []
        problem = [Prose(text(self._problem, "bad"))] if self._problem else []
        chart = digest_first(chart_view(self._presenter, self._chart, self._last))
        self.page.show(spaced([problem, outcome, modifiers, chart]), top)

    def on_follow(self, followed: Follow) -> None:
        followed.stop()
        if isinstance(followed.action, Change):
            followed.action.make()
            self._redraw(None)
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
            raise UmpireError("bad-roll", f"{_LABELS[name]} takes {wanted}, not “{typed[:20]}”.")
        return number
