"""The player's own copy of a procedure, to edit."""

from pathlib import Path

import yaml

from assistant.play.procedure import PROCEDURE
from assistant.play.procedure.load import FORMAT
from rules_index.files import write_atomically
from rules_index.library import Game
from rules_index.library.play_aids import sequence_of
from rules_index.model.procedure import Procedure, Step

_HEADER = (
    "# The sequence of play as Umpire found it. Edit it freely; delete the file to have it found again.\n"
)


def write_own(game: Game) -> Path:
    """Start it from the bundled procedure, the found one or a template. One that exists is left alone."""
    path = game.folder / PROCEDURE
    if not path.exists():
        if game.bundle and (game.bundle / PROCEDURE).exists():
            content = (game.bundle / PROCEDURE).read_bytes()
        elif (found := sequence_of(game)).steps:
            content = (_HEADER + _as_yaml(found)).encode()
        else:
            content = Path(__file__).with_name("template.yaml").read_bytes()
        with game.home.changing():
            write_atomically(path, content)
    return path


def _as_yaml(procedure: Procedure) -> str:
    """Only what a found procedure can hold."""
    top = {
        "format": FORMAT,
        "partial": procedure.partial,
        "sides": list(procedure.sides),
        "steps": [_fields(step) for step in procedure.steps],
        "procedures": [_fields(step) for step in procedure.procedures],
    }
    return yaml.safe_dump(_given(top), sort_keys=False, allow_unicode=True, width=100)


def _fields(step: Step) -> dict[str, object]:
    return _given(
        {
            "title": step.title,
            "text": step.text,
            "cases": list(step.cases),
            "when": step.when and step.when.text,
            "each side": step.each_side,
            "first": step.first,
            "side": step.side,
            "repeat": step.loops and (step.repeat or True),
            "until": step.until and step.until.text,
            "set": dict(step.sets),
            "exit": step.exit,
            step.order: [_fields(each) for each in step.steps],
        }
    )


def _given(fields: dict[str, object]) -> dict[str, object]:
    return {name: value for name, value in fields.items() if value}
