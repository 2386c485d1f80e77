"""Several renames as one change: they are listed first, so that the next run can finish them."""

import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path

import msgspec

from rules_index.files import move, write_atomically

Move = tuple[Path, Path]
"""From where, and to where. The second must be free by the time that its turn comes."""


class Moves:
    """Its user holds the library's lock."""

    def __init__(self, home: Path) -> None:
        self._home = home
        self.staging = home / ".incoming"
        """For files that wait to be moved in. Whatever is left in it is deleted."""
        self._list = self.staging / ".moves.json"

    def make(self, moves: Sequence[Move]) -> None:
        relative = [[path.relative_to(self._home).as_posix() for path in pair] for pair in moves]
        write_atomically(self._list, msgspec.json.encode(relative))
        self.finish()

    def finish(self) -> None:
        """Make the listed moves that remain. If the system refuses one, all are taken back."""
        if self._list.exists():
            listed = msgspec.json.decode(self._list.read_bytes(), type=list[tuple[str, str]])
            moves = [(self._home / source, self._home / target) for source, target in listed]
            try:
                _make_remaining(moves)
            except OSError:
                _make_remaining((target, source) for source, target in reversed(moves))
                self._list.unlink()
                raise
            self._list.unlink()
        shutil.rmtree(self.staging, ignore_errors=True)


def _make_remaining(moves: Iterable[Move]) -> None:
    for source, target in moves:
        if source.exists() and not target.exists():
            target.parent.mkdir(parents=True, exist_ok=True)
            move(source, target)
