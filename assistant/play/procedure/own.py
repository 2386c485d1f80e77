"""The player's own copy of a procedure, to edit."""

from pathlib import Path

import yaml
from msgspec.structs import asdict

from assistant.play.procedure import PROCEDURE
from assistant.play.procedure.choosing import procedure_for, written_for
from assistant.play.procedure.load import FORMAT
from rules_index.files import write_atomically
from rules_index.library import Game
from rules_index.model.procedure import Cue, Procedure, Scenario, Step

_HEADER = (
    "# The sequence of play as Umpire found it. Edit it freely; delete the file to have it found again.\n"
)


def write_own(game: Game) -> Path:
    """Start it from the procedure in use, or from a template. One that exists is left alone."""
    path = game.folder / PROCEDURE
    if not path.exists():
        written = written_for(game)
        procedure, origin = procedure_for(game, game.rulebook(), written)
        if written and origin == "bundled":
            content = written.content
        elif procedure.steps:
            content = (_HEADER + _as_yaml(procedure)).encode()
        else:
            content = Path(__file__).with_name("template.yaml").read_bytes()
        with game.home.changing():
            write_atomically(path, content)
    return path


def _as_yaml(procedure: Procedure) -> str:
    calendar, cycle = procedure.calendar, procedure.cycle
    top = {
        "format": FORMAT,
        "partial": procedure.partial,
        "sides": list(procedure.sides),
        "values": dict(procedure.values),
        "calendar": calendar and _given(asdict(calendar)),
        "cycle": cycle and asdict(cycle),
        "tracks": list(procedure.tracks),
        "scenarios": [_scenario(each) for each in procedure.scenarios],
        "steps": [_fields(step) for step in procedure.steps],
        "procedures": [_fields(step) for step in procedure.procedures],
        "reminders": [_cue(cue) for cue in procedure.reminders],
    }
    return yaml.safe_dump(_given(top), sort_keys=False, allow_unicode=True, width=100)


def _scenario(scenario: Scenario) -> dict[str, object]:
    values = dict(scenario.values)
    opening = {"title": scenario.title, "turn": scenario.turn, "date": values.pop("date", "")}
    return _given({**opening, "values": values, "cases": list(scenario.cases)})


def _cue(cue: Cue) -> dict[str, object]:
    return _given(
        {"text": cue.text, "cases": list(cue.cases), "when": cue.when and cue.when.text, "at": list(cue.at)}
    )


def _fields(step: Step) -> dict[str, object]:
    return _given(
        {
            "title": step.title,
            "text": step.text,
            "cases": list(step.cases),
            "when": step.when and step.when.text,
            "each side": step.each_side,
            "first": step.first,
            "last": step.last,
            "side": step.side,
            "ask": step.ask,
            "roll": list(step.rolls),
            "reminders": [_cue(cue) for cue in step.reminders],
            "repeat": step.loops and (step.repeat or True),
            "until": step.until and step.until.text,
            "set": dict(step.sets),
            "exit": step.exit,
            step.order: [_fields(each) for each in step.steps],
        }
    )


def _given(fields: dict[str, object]) -> dict[str, object]:
    return {name: value for name, value in fields.items() if value}
