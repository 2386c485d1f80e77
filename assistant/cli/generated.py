"""A generated answer, printed as it comes."""

from collections.abc import Iterable

from assistant.answer.results import Generated
from assistant.cli.screen import say


def print_generated(stages: Iterable[Generated]) -> None:
    shown = None
    for stage in stages:
        if shown is None:
            say()
            say(stage.label, "bold blue")
            shown = ""
        if not stage.text.startswith(shown):
            say("The lines above are withdrawn: do not play by them.", "bold yellow", indent=2)
            shown = ""
        if new := stage.text[len(shown) :].strip():
            say(new, "italic", indent=2)
        shown = stage.text
        if stage.notice:
            say(stage.notice, "yellow", indent=2)
