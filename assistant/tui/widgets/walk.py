"""The walkthrough's pane, and its two-line stand-in for a narrow screen."""

from textual.app import ComposeResult
from textual.containers import Container, Vertical

from assistant.play.results import Outline, Position
from assistant.tui.messages import Run
from assistant.tui.shown import ShownGame
from assistant.tui.widgets.page import Bar, Page
from assistant.views.actions import Command
from assistant.views.blocks import Block, Ends, Prose, Row, spaced
from assistant.views.text import Text, button, link, text
from assistant.views.walk import outline_notice, progress_view, state_items, step_view, step_words
from assistant.wording import count

_STEPS_ABOVE = 2
_DOT = text(" · ", "muted")


class WalkPane(Container):
    def __init__(self, shown: ShownGame) -> None:
        super().__init__(id="walk")
        self.page = Page(id="step")
        self._controls = Bar(id="controls")
        self._steps = Page(id="steps")
        self._steps.border_title = "Sequence of play"
        self._now = Vertical(self._controls, self.page, id="now")
        self._shown = shown
        self._drawn: tuple[Position | None, Outline, str] | None = None

    def compose(self) -> ComposeResult:
        yield self._now
        yield self._steps

    def redraw(self) -> None:
        presenter, position, outline = self._shown.presenter, self._shown.position, self._shown.outline
        if self._drawn == (position, outline, presenter.rulebook.stamp):
            return
        self._drawn = position, outline, presenter.rulebook.stamp
        self._now.border_title = "Now" if position else "Walkthrough"
        self._controls.display = position is not None
        self._controls.show(_controls(position) if position else [])
        self.page.show(
            step_view(presenter, position, outline.procedures) if position else _invitation(outline)
        )
        steps, here = progress_view(outline, playing=position is not None)
        self._steps.display = bool(steps)
        self._steps.show(steps, max(here - _STEPS_ABOVE, 0))


class WalkStrip(Bar):
    def redraw(self, shown: ShownGame) -> None:
        if not (position := shown.position):
            self.show([])
            return
        step = link(position.path[-1] if position.path else "", Command("turn"), "strong", "accent")
        due = len(position.reminders) + position.more_reminders
        extras = [button("Roll", Run("dice"))] if position.rolls or position.dice else []
        extras += [link(f"⚑ {count(due, 'reminder')}", Command("turn"), "doubt")] if due else []
        words = (
            " ".join(position.notices)
            or " / ".join(position.choices)
            or step_words(shown.presenter, position)
        )
        about = text(" ".join(words.split()), "doubt" if position.notices else "muted")
        state = _DOT.join([*state_items(position, brief=True), step])
        self.show([Ends(state, _moves(position)), Ends(about, text(" ").join(extras))])


def _controls(position: Position) -> list[Block]:
    """What stays in one place from step to step, so that the mouse can rest on Next."""
    return [
        Ends(_DOT.join(state_items(position)), text("partial" * position.partial, "aside")),
        Ends(_moves(position), button("Dice", Run("dice")) + " " + button("More…", Run("walk_menu"))),
    ]


def _moves(position: Position) -> Text:
    forward = button("Choose" if position.choices else "Next ▶", Run("go_on"), "main")
    return button("◀ Back", Run("go_back")) + " " + forward


def _invitation(outline: Outline) -> list[Block]:
    """For when no game is under way."""
    about = "Umpire can keep your place in the turn, and bring up the rules that apply at each step."
    start = button("Start a game", Run("new_game"), "main")
    write = button("Write the sequence of play", Run("procedure"))
    buttons = Row([start if outline.steps else write, button("Saved games", Run("saves"))])
    return spaced([[Prose(text(about))] if outline.steps else [], [buttons], outline_notice(outline)])
