"""Correcting the sequence of play, step by step."""

from collections.abc import Iterator, Sequence
from functools import partial

from assistant.play.corrections import Change
from assistant.play.results import OutlineStep
from assistant.tui.background import explain, in_thread
from assistant.tui.commands.base import BaseScreen
from assistant.views.text import Text, text
from rules_index.errors import UmpireError

_CHANGES: tuple[tuple[str, Change], ...] = (
    ("Rename it", "rename"),
    ("Move it earlier", "earlier"),
    ("Move it later", "later"),
    ("Skip it in every turn", "skip"),
    ("Add a step after it", "add"),
)
_TAKE_BACK = OutlineStep("", "Take back the last correction", (), ())


async def correct(screen: BaseScreen) -> None:
    """Offer the steps again after each correction, until the player closes the list."""
    play = screen.session.play
    while True:
        outline = await in_thread(partial(play.outline, in_save=False))
        options = [
            *_listed((*outline.steps, *outline.procedures), 0),
            (text(_TAKE_BACK.title, "aside"), _TAKE_BACK),
        ]
        if not (step := await screen.choose("Which step is wrong?", options)):
            return
        try:
            await (screen.change(play.take_back_correction) if step is _TAKE_BACK else _correct(screen, step))
        except UmpireError as error:
            screen.tell(explain(screen, error))


async def _correct(screen: BaseScreen, step: OutlineStep) -> None:
    change = await screen.choose(step.title, _CHANGES)
    title: str | None = ""
    if change == "rename":
        title = await screen.words("Rename the step", "What should it be called?", step.title)
    elif change == "add":
        title = await screen.words("Add a step", f"What comes after {step.title}?", confirm="Add")
    if change and title is not None:
        await screen.change(partial(screen.session.play.correct, change, step.id, title))


def _listed(steps: Sequence[OutlineStep], depth: int) -> Iterator[tuple[Text, OutlineStep]]:
    for step in steps:
        yield text("  " * depth + step.title), step
        yield from _listed(step.steps, depth + 1)
