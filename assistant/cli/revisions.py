"""Printing an answer that the player's own models go on to revise."""

from collections.abc import Iterator
from itertools import chain

from assistant.answer.results import Answer, Generated
from assistant.cli.render import print_blocks, showing
from assistant.cli.screen import say
from assistant.views.presenter import Presenter
from assistant.views.reply import reply_view


def print_revised(presenter: Presenter, answer: Answer, revisions: Iterator[Answer]) -> None:
    """A terminal shows the offline answer until the judge's takes its place. Elsewhere, only the last is."""
    revised = next(revisions, answer)
    if revised.judged and revised.judged.outcome == "reading":
        try:
            with showing(reply_view(presenter, revised)):
                revised = next(revisions)
        except KeyboardInterrupt:  # the player will not wait
            revised, revisions = answer, iter(())
    print_blocks(reply_view(presenter, answer if revised.generated else revised))
    for stage in chain([revised], revisions):
        if stage.generated:
            _print_generated(stage.generated)


def _print_generated(generated: Generated) -> None:
    if generated.state == "writing":
        say()
        say(generated.label, "bold blue")
    else:
        say(generated.text or generated.notice, "italic" if generated.text else "yellow", indent=2)
