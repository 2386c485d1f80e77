"""The walkthrough's pane, and its two-line stand-in for a narrow screen."""

from textual.app import ComposeResult
from textual.containers import Container, Vertical

from assistant.play.results import Outline, Position
from assistant.tui.draw.walk import draw_controls, draw_invitation, draw_step, draw_steps, draw_strip
from assistant.tui.sitting import Sitting
from assistant.tui.widgets.page import Bar, Page

_STEPS_ABOVE = 2


class WalkPane(Container):
    def __init__(self, sitting: Sitting) -> None:
        super().__init__(id="walk")
        self.page = Page(id="step")
        self._controls = Bar(id="controls")
        self._steps = Page(id="steps")
        self._steps.border_title = "Sequence of play"
        self._now = Vertical(self._controls, self.page, id="now")
        self._sitting = sitting
        self._shown: tuple[Position | None, Outline, str] | None = None

    def compose(self) -> ComposeResult:
        yield self._now
        yield self._steps

    def redraw(self) -> None:
        pen, position, outline = self._sitting.pen, self._sitting.position, self._sitting.outline
        if self._shown == (position, outline, pen.rulebook.stamp):
            return
        self._shown = position, outline, pen.rulebook.stamp
        self._now.border_title = "Now" if position else "Walkthrough"
        self._controls.display = position is not None
        self._controls.show(draw_controls(position) if position else [])
        self.page.show(draw_step(pen, position, outline) if position else draw_invitation(outline))
        steps, here = draw_steps(outline, playing=position is not None)
        self._steps.display = bool(steps)
        self._steps.show(steps, max(here - _STEPS_ABOVE, 0))


class WalkStrip(Bar):
    def redraw(self, sitting: Sitting) -> None:
        self.show(draw_strip(sitting.pen, sitting.position) if sitting.position else [])
