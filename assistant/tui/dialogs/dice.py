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
from assistant.tui.dialogs.dialog import Dialog
from assistant.tui.draw.blocks import Block, Row, Text, spaced
from assistant.tui.draw.dice import draw_chart, draw_outcome
from assistant.tui.draw.ink import ACCENT, BAD, MUTED, STRONG, button, ink, link
from assistant.tui.draw.pen import Pen
from assistant.tui.messages import Change
from assistant.tui.widgets.field import Field
from assistant.tui.widgets.page import Page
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


class DiceDialog(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "roll", "Roll", id="dice.roll")]

    def __init__(self, pen: Pen, chart: Chart, roll: Callable[[Throw], Awaitable[Roll]]) -> None:
        super().__init__(f"{chart.title} ({chart.dice})" if chart.dice else chart.title, "Roll")
        self.page = Page()
        self._pen, self._chart, self._roll = pen, chart, roll
        names = _LABELS if chart.kind == "combat" else ("rolled", "plus")
        self._fields = {name: Field(compact=True) for name in names}
        self._applied: set[int] = set()
        self._last: Roll | None = None
        self._problem = ""

    def body(self) -> ComposeResult:
        labelled = (Vertical(Label(_LABELS[name]), field) for name, field in self._fields.items())
        yield Horizontal(*labelled, id="fields")
        yield Static(ink("Press Enter and Umpire rolls, unless you give the number on real dice.", MUTED))
        yield self.page

    def on_mount(self) -> None:
        self._redraw(0)

    def _redraw(self, top: int | None) -> None:
        modifiers: list[Block] = []
        for number, modifier in enumerate(self._chart.modifiers, 1):
            box = f"[{'✓' if number in self._applied else ' '}] {modifier.value:+}"
            toggle = partial(Change, partial(self._applied.symmetric_difference_update, {number}))
            ticked = link(box, toggle, ACCENT if number in self._applied else STRONG)
            modifiers.append(Text(ink(modifier.text), ticked + " "))
        if column := self._fields.get("column"):
            heads = [
                button(each, partial(Change, partial(_put, column, each))) for each in self._chart.headers[1:]
            ]
            modifiers.insert(0, Row([ink("Column:", MUTED), *heads]))
        outcome = [Text(ink(self._problem, BAD))] if self._problem else draw_outcome(self._last)
        notice = self._pen.digest_notice([self._chart.source])
        self.page.show(spaced([outcome, modifiers, [draw_chart(self._chart, self._last), *notice]]), top)

    def on_change(self, change: Change) -> None:
        change.stop()
        change.make()
        self._redraw(None)

    @on(Input.Submitted)
    @on(Button.Pressed, "#confirm")
    def action_roll(self) -> None:
        async def roll() -> None:
            try:
                self._last, self._problem = await self._roll(self._throw()), ""
            except UmpireError as error:
                self._last, self._problem = None, explain(error)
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
