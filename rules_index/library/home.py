"""The library's folder: its layout, its format version, and its one writer at a time."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from rules_index.errors import UmpireError
from rules_index.files import locked, sweep, write_atomically, writing
from rules_index.library.moves import Moves
from rules_index.library.record import FORMAT, RECORD, SPARE, check_format, read_if_there, read_record

ORIGINALS = "originals"


def default_path() -> Path:
    if named := os.environ.get("UMPIRE_HOME"):
        return Path(named).expanduser()
    from platformdirs import user_data_path

    return user_data_path("umpire", appauthor=False)


class Home:
    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self.games = self.path / "games"
        self.removed = self.path / "removed"
        self.damaged = self.path / "damaged"
        self.cache = self.path / "cache"
        self.version = self.path / "library.json"
        self.moves = Moves(self.path)
        self._unfinished = self.path / ".unfinished"

    def check(self) -> None:
        """Refuse a library from a newer release, and clear up after a run that was killed."""
        if (content := read_if_there(self.version)) is not None:
            check_format(content, self.version)
        if self._was_interrupted():
            with suppress(UmpireError), self.changing():
                pass

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Be the only writer. Each change inside must take effect in one step, by a rename or by `moves`."""
        with locked(self.path), writing(self.path):
            if self._was_interrupted():
                self._tidy()
            self._unfinished.touch()
            try:
                if self._stored_format() < FORMAT:
                    self.write_version()
                yield
            except BaseException:
                self._tidy()
                raise
            finally:
                self._unfinished.unlink(missing_ok=True)

    @contextmanager
    def unchanging(self) -> Iterator[None]:
        """Keep writers out while reading. A library that cannot be written to is read without the lock."""
        with ExitStack() as stack:
            try:
                stack.enter_context(locked(self.path))
            except UmpireError as error:
                if error.code != "cannot-write":
                    raise
            yield

    def write_version(self) -> None:
        write_atomically(self.version, b'{"format": %d}\n' % FORMAT)

    def _was_interrupted(self) -> bool:
        # Path.exists raises on a forbidden folder.
        return any(map(os.path.exists, (self._unfinished, self.moves.staging)))

    def _stored_format(self) -> int:
        """0 for a new library. A version that cannot be read is left for `check` and `doctor` to report."""
        stored = read_if_there(self.version)
        with suppress(UmpireError):
            return 0 if stored is None else check_format(stored, self.version)
        return FORMAT

    def _tidy(self) -> None:
        """Finish a restore, or delete what another change left: partial files, and unnamed originals."""
        if self.moves.staging.exists():
            self.moves.finish()
            return
        began = self._unfinished.stat().st_mtime_ns
        sweep(self.games, older_than=0)
        for folder in folders_in(self.games):
            sweep(folder, older_than=0)
            with suppress(UmpireError, OSError):
                self._drop_unnamed(folder, began)

    def _drop_unnamed(self, folder: Path, began: int) -> None:
        """An older original is kept: it is its record that was lost, or put back to an earlier state."""
        record = read_record(folder)
        if record is None and (folder / SPARE).exists():
            # Killed between the two copies of a first record, or the record was deleted: the spare is whole.
            write_atomically(folder / RECORD, (folder / SPARE).read_bytes())
            record = read_record(folder)
        named = {entry.file for entry in record.entries} if record else set()
        for original in (folder / ORIGINALS).glob("*"):
            if original.name not in named and original.stat().st_mtime_ns >= began:
                original.unlink()
        if record is None:
            (folder / ORIGINALS).rmdir()
            folder.rmdir()


def folders_in(parent: Path) -> list[Path]:
    try:
        return sorted(Path(e.path) for e in os.scandir(parent) if e.is_dir() and not e.name.startswith("."))
    except OSError:
        return []
