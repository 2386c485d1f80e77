"""Every command, flag, JSON field and API call of a release keeps working.

`released_surface.txt` lists them, one to a line. At a release, add what is new with
`python tests/test_released_surface.py`, which never takes a line out.
"""

import contextlib
import inspect
import io
import json
import os
import shlex
import shutil
import tempfile
from pathlib import Path

import pytest
import typer

from assistant import api
from assistant.cli.app import build_app, run

RECORD = Path(__file__).with_name("released_surface.txt")
ASHBY = Path(__file__).parent / "tui" / "ashby"
RULINGS = """\
Questions and Answers, May 1990

Q: Case 1.3 says "Dragoons may swim a river at any hexside". May they swim by night?
A: No. Under 1.3 they swim only by day.
"""
STRAY_ERRATUM = 'Errata\n\n[2.2] (correction) Change "a vineyard" to "a field".\n'
SCRIPT = """\
add rules.md errata.md rulings.txt stray.txt --game Ashby
games
layers
layers off errata
layers on errata
layers order
house add 1.3 --over 2.1 Wet dragoons hold their fire.
note add 1.2 Mind the mill.
notes
show 1.2
show 1.3
show 2.1
cases
ask may dragoons swim a river?
ask may dragons swim by night?
ask 1.3
ask 1.2 vs 1.3
ask 9.9
conflict 1.2 1.3
conflicts
check
walk start
walk outline
walk status
walk pin Count the guns.
walk next
walk reminders
walk dismiss 1
walk next
walk choose Fire
roll
roll volleys --rolled 5 --modifier 1
roll 2d6
walk back
walk undo
walk redo
walk set weather=rain
walk jump --turn 2
walk leave
walk note Tea.
walk log
walk rules
walk saves
walk resume 'Game 1'
walk edit
mend errata.md
export out.html
backup all.zip
restore all.zip
remove rulings.txt
removed
remove --undo
doctor
show 9.9
"""


def flags(command, path="umpire"):
    yield f"command {path}"
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    for place, argument in enumerate(arguments, 1):
        yield f"command {path} takes argument {place}{', repeated' * (argument.nargs == -1)}"
    for option in (each for each in command.params if each not in arguments):
        for name in option.opts:
            yield f"command {path} {name}{'' if option.is_flag else ' VALUE'}"
            yield from (f"command {path} {name} {each}" for each in getattr(option.type, "choices", ()))
    yield f"command {path} needs {sum(each.required for each in command.params)}"
    for name, below in getattr(command, "commands", {}).items():
        yield from flags(below, f"{path} {name}")


def calls():
    for name in api.__all__:
        yield f"api {name}"
        for method, function in inspect.getmembers(getattr(api, name), inspect.isfunction):
            if method == "__init__" or not method.startswith("_"):
                parameters = list(inspect.signature(function).parameters.values())[1:]
                for place, each in enumerate(parameters, 1):
                    where = f"at {place}" if "POSITIONAL" in each.kind.name else ""
                    default = "" if each.default is each.empty else f"= {each.default!r}"
                    yield " ".join(filter(None, ("api", f"{name}.{method}", each.name, where, default)))
                needed = [p.name for p in parameters if p.default is p.empty and "VAR" not in p.kind.name]
                yield f"api {name}.{method} needs ({', '.join(needed)})"


def fields(value, path=""):
    if isinstance(value, dict):
        for name, inner in value.items():
            yield f"{path}.{name}"
            yield from fields(inner, f"{path}.{name}")
    elif isinstance(value, list):
        for inner in value:
            yield from fields(inner, f"{path}[]")
    elif value is not None:
        yield f"{path} {type(value).__name__}"


def printed_fields(folder):
    """Plays the script in the library that UMPIRE_HOME names."""
    shutil.copytree(ASHBY, folder / "files")
    (folder / "files" / "rulings.txt").write_text(RULINGS, encoding="utf-8")
    (folder / "files" / "stray.txt").write_text(STRAY_ERRATUM, encoding="utf-8")
    for line in SCRIPT.splitlines():
        words = shlex.split(line)
        with contextlib.chdir(folder / "files"), contextlib.redirect_stdout(io.StringIO()) as out:
            run([*words, "--json"])
        if words[0] == "add":
            shutil.copy(ASHBY / "procedure.yaml", Path(os.environ["UMPIRE_HOME"]) / "games" / "ashby")
        command = " ".join(words[: 2 if words[0] in ("walk", "house", "note") else 1])
        yield from (f"json {command} {field}" for field in fields(json.loads(out.getvalue())))


def surface(kind, folder):
    if kind == "json":
        return set(printed_fields(folder))
    return set(calls() if kind == "api" else flags(typer.main.get_command(build_app())))


@pytest.mark.parametrize("kind", ["command", "api", "json"])
def test_nothing_released_is_gone(kind, tmp_path):
    released = {line for line in RECORD.read_text(encoding="utf-8").splitlines() if line.startswith(kind)}
    assert released
    assert sorted(released - surface(kind, tmp_path)) == []


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(UMPIRE_HOME=f"{scratch}/library", UMPIRE_MODELS="off")
        lines = set(RECORD.read_text(encoding="utf-8").splitlines())
        lines = lines.union(*(surface(kind, Path(scratch)) for kind in ("command", "api", "json")))
    # A field whose type is recorded needs no line of its own.
    lines -= {line.rpartition(" ")[0] for line in lines if line.startswith("json")}
    RECORD.write_text("".join(f"{line}\n" for line in sorted(lines)), encoding="utf-8")
