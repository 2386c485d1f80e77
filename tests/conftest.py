import json
import os
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=50, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(request, tmp_path, monkeypatch):
    """Every test gets a library of its own, and no models unless it is marked as needing them."""
    for name in [name for name in os.environ if name.startswith("UMPIRE_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("UMPIRE_HOME", str(tmp_path / "library"))
    if not request.node.get_closest_marker("models"):
        monkeypatch.setenv("UMPIRE_MODELS", "off")
    return tmp_path / "library"


RULEBOOK = """\
1.0 SEQUENCE OF PLAY

Each turn has these phases, in this order:

A. Supply Phase

B. Movement Phase

C. Combat Phase

2.0 MOVEMENT

2.1 Rivers

A unit pays two extra Movement Points to cross a river. Exception: see 2.3.

2.2 Swamps

Artillery may never enter a swamp.

2.3 Pontoons

A unit beside a pontoon train crosses a river at no extra cost.

3.0 COMBAT

3.1 Retreats

A beaten unit retreats three hexes toward its depot. It may not retreat across a river (2.1).

3.2 Cavalry

Cavalry moves six hexes in fair weather. In mud, cavalry moves only four hexes.
"""

ERRATA = """\
Errata, March 1984

[3.1] (correction) Change "three hexes" to "two hexes".
"""


@pytest.fixture
def cli(capsys):
    """Runs a command line in this process. `.json(...)` gives what a successful one prints."""
    from assistant.cli.app import run

    def call(*arguments):
        capsys.readouterr()
        code = run([str(argument) for argument in arguments])
        printed = capsys.readouterr()
        return SimpleNamespace(code=code, out=printed.out, err=printed.err)

    def as_json(*arguments):
        result = call(*arguments, "--json")
        assert result.code == 0, result.err
        return json.loads(result.out)

    call.json = as_json
    return call


@pytest.fixture
def ford_files(tmp_path):
    """The rulebook and errata of Alder Ford, a small invented game."""
    files = SimpleNamespace(rules=tmp_path / "rules.txt", errata=tmp_path / "errata.txt")
    files.rules.write_text(RULEBOOK, encoding="utf-8")
    files.errata.write_text(ERRATA, encoding="utf-8")
    return files


@pytest.fixture
def ford(cli, ford_files):
    """Alder Ford, in the library and the last game used."""
    from rules_index.library import Library

    cli.json("add", ford_files.rules, ford_files.errata, "--game", "Alder Ford")
    return Library().open("Alder Ford")


@pytest.fixture
def contents():
    """Gives every byte of the player's data in a library."""

    def read(home):
        files = (path for part in ("games", "removed") for path in (home / part).rglob("*") if path.is_file())
        return {path.relative_to(home).as_posix(): path.read_bytes() for path in files}

    return read
