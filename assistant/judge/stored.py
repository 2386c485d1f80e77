"""The file that holds the player's choice of judge.

It is hidden, so no backup carries it and no restore can write it: an opponent's archive must not decide
where passages are sent. Its marks also belong to this machine.
"""

from pathlib import Path

import msgspec

from assistant.judge.results import JudgeSetup
from rules_index.errors import UmpireError
from rules_index.files import write_atomically, writing

_FILE = ".judge.json"


def read_setup(home: Path) -> JudgeSetup | None:
    try:
        return msgspec.json.decode((home / _FILE).read_bytes(), type=JudgeSetup)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, ValueError, msgspec.DecodeError):
        raise UmpireError(
            "damaged-judge", f"{home / _FILE} cannot be read, so no judge is used.", "set-up-judge"
        ) from None


def usable_setup(home: Path) -> JudgeSetup | None:
    """As `read_setup`, but a damaged file counts as none."""
    try:
        return read_setup(home)
    except UmpireError:
        return None


def current_setup(home: Path) -> JudgeSetup:
    if setup := read_setup(home):
        return setup
    raise UmpireError("no-judge", "No judge is set up.", "set-up-judge")


def judge_in_use(home: Path) -> JudgeSetup:
    if (setup := current_setup(home)).has_a_say:
        return setup
    why = "is switched off" if setup.passed else "did not pass its exam"
    raise UmpireError("no-judge", f"{setup.model} {why}.", "set-up-judge")


def write_setup(home: Path, setup: JudgeSetup | None) -> None:
    if setup:
        write_atomically(home / _FILE, msgspec.json.format(msgspec.json.encode(setup)) + b"\n")
    else:
        with writing(home / _FILE):
            (home / _FILE).unlink(missing_ok=True)
