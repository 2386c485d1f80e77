"""Saved games on disk: a JSON file each, replaced in one step and by one writer at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

import msgspec
from msgspec import Struct

from assistant.play.results import LogEntry, SaveInfo
from assistant.play.state import State
from rules_index.errors import UmpireError
from rules_index.files import locked, write_atomically
from rules_index.library import Game, names
from rules_index.library.record import read_if_there
from rules_index.model.rulebook import SCENARIO_SWITCH

FORMAT = 1
LAST_TURN = 99_999


class Moment(Struct, frozen=True, omit_defaults=True):
    """A state that was left, for `back`, `undo` and `redo`."""

    state: State
    changes: dict[str, str] = {}
    """What the player then set, if it was left by setting values and not by moving."""


class Pin(Struct, frozen=True):
    id: str
    text: str
    step: str
    """Empty for every step."""


class Save(Struct, frozen=True):
    format: int
    name: str
    saved: str
    state: State
    path: tuple[str, ...] = ()
    """The titles of where it stands, for the list of saved games."""
    rules: dict[str, bool] = {}
    """By layer id."""
    procedure: str = ""
    """A stamp of the procedure that it was last played under."""
    documents: str = ""
    pins: tuple[Pin, ...] = ()
    dismissed: tuple[str, ...] = ()
    past: tuple[Moment, ...] = ()
    future: tuple[Moment, ...] = ()
    log: tuple[LogEntry, ...] = ()


class _Versioned(Struct):
    format: int


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


class Saves:
    def __init__(self, game: Game) -> None:
        self._folder = game.folder / "saves"
        self._pointer = self._folder / "current"

    @contextmanager
    def changing(self) -> Iterator[None]:
        with locked(self._folder):
            yield

    def files(self) -> list[Path]:
        return sorted(self._folder.glob("*.json"))

    def file_for(self, name: str) -> Path:
        return self._folder / f"{names.slug(name)}.json"

    def current(self) -> Path | None:
        named = (read_if_there(self._pointer) or b"").decode(errors="replace").strip()
        files = self.files()
        pointed = next((file for file in files if file.stem == named), None)
        return pointed or max(files, key=lambda file: file.stat().st_mtime_ns, default=None)

    def make_current(self, file: Path) -> None:
        write_atomically(self._pointer, file.stem.encode())

    def find(self, typed: str) -> Path:
        if (file := self.file_for(typed)) in (files := self.files()):
            return file
        found = names.matching(typed, {file.stem: [file.stem] for file in files})
        if len(found) != 1:
            cause = "More than one saved game fits" if found else "No saved game is called"
            raise UmpireError("unknown-save", f"{cause} “{typed}”.", "list-saves")
        return self._folder / f"{found[0]}.json"

    def read(self, file: Path) -> Save:
        content = read_if_there(file)
        if content is None:
            raise UmpireError("unknown-save", f"{file} is gone.", "list-saves")
        try:
            if msgspec.json.decode(content, type=_Versioned).format > FORMAT:
                raise UmpireError("newer-save", f"{file} was saved by a newer Umpire. Upgrade to open it.")
            save = msgspec.json.decode(content, type=Save)
            if save.state.turn < 1:
                raise ValueError("there is no such turn")
        except (msgspec.DecodeError, ValueError, RecursionError) as error:
            raise UmpireError(
                "damaged-save",
                f"{file} is damaged ({error}) and was left as it is. Restore a backup, or play a new game.",
                "start-game",
            ) from None
        return save

    def write(self, file: Path, save: Save) -> None:
        write_atomically(file, msgspec.json.encode(save) + b"\n")


def list_saves(game: Game) -> list[SaveInfo]:
    """The latest first. One that cannot be opened is listed with the reason."""
    saves = Saves(game)
    current = saves.current()
    found = []
    for file in saves.files():
        try:
            save = saves.read(file)
        except UmpireError as error:
            found.append(SaveInfo(file.stem, 0, (), "", file == current, problem=error.message))
        else:
            rules = tuple(id_ for id_, on in save.rules.items() if on and not id_.startswith(SCENARIO_SWITCH))
            found.append(SaveInfo(save.name, save.state.turn, save.path, save.saved, file == current, rules))
    return sorted(found, key=lambda info: (info.saved, info.current), reverse=True)
