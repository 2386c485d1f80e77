"""Writing files so that a crash leaves the old content or the new, never a mixture."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from rules_index.errors import UmpireError

PARTIAL = ".partial"
"""Suffix of a file or folder that is still being written."""

_LOCK_WAIT_SECONDS = 120
_ABANDONED_SECONDS = 3600


def write_atomically(path: Path, content: bytes) -> None:
    """Replace the file in one step, making its folder if need be."""
    partial = path.with_name(f".{os.getpid()}-{os.urandom(4).hex()}{PARTIAL}")
    with writing(path):
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with partial.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
        finally:
            with suppress(OSError):
                partial.unlink()


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn a full disk or a read-only folder into an error that the player can act on."""
    try:
        yield
    except OSError as error:
        cause = error.strerror or str(error)
        raise UmpireError(
            "cannot-write", f"Cannot write {path}: {cause}. Free some space, or check its permissions."
        ) from error


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Be the folder's only writer, across threads and processes. Not re-entrant.

    Whoever writes in the folder holds this lock, so a partial file found here was left by a crash.
    """
    from filelock import FileLock, Timeout  # slow to import, and most commands only read

    lock = FileLock(folder / ".lock", timeout=_LOCK_WAIT_SECONDS)
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire()
        except Timeout:
            raise UmpireError("busy", f"Another Umpire is writing to {folder}. Try again shortly.") from None
    try:
        sweep(folder, older_than=0)
        yield
    finally:
        lock.release()


def sweep(folder: Path, older_than: float = _ABANDONED_SECONDS) -> int:
    """Delete the partial files and folders directly in `folder`, and count them."""
    import shutil

    swept = 0
    for path in folder.glob(f"*{PARTIAL}"):
        with suppress(OSError):
            if not older_than or time.time() - path.stat().st_mtime > older_than:
                shutil.rmtree(path) if path.is_dir() else path.unlink()
                swept += 1
    return swept
