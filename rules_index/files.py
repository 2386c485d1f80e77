"""Writing files so that a crash leaves the old content or the new, never a mixture."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from rules_index.errors import UmpireError

PARTIAL = ".partial"
"""Suffix of a file or folder that is still being written."""

_LOCK_WAIT_SECONDS = 120
_ABANDONED_SECONDS = 3600
_RETRY_PAUSES = (0.01, 0.05, 0.1, 0.25, 0.5, 1, 1, 2) if os.name == "nt" else ()
"""In seconds. Windows refuses a rename while a virus scanner or a reader has the file open."""


def write_atomically(path: Path, content: bytes) -> None:
    """Replace the file in one step, making its folder if need be."""
    with replacing(path) as file:
        file.write(content)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A new file, which takes the place of `path` in one step if the block ends without an error."""
    partial = path.parent / f".{os.getpid()}-{os.urandom(4).hex()}{PARTIAL}"
    with writing(path):
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with partial.open("w+b") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            move(partial, path)
        finally:
            with suppress(OSError):
                partial.unlink()


def move(source: Path, target: Path) -> Path:
    """Rename a file or a folder, waiting a few seconds where another program can hold it."""
    for pause in _RETRY_PAUSES:
        with suppress(PermissionError):
            return source.replace(target)
        time.sleep(pause)
    return source.replace(target)


def keep_copy(path: Path) -> Path:
    """Copy a file that is about to be written over to `dated_name`, and give that name."""
    import shutil

    kept = dated_name(path)
    with replacing(kept) as copy, path.open("rb") as original:
        shutil.copyfileobj(original, copy)
    return kept


def dated_name(path: Path) -> Path:
    """A free name beside the file, with the day it was written: "all.2026-03-01.zip", then "...-01-2.zip"."""
    day = time.strftime("%Y-%m-%d", time.localtime(path.stat().st_mtime))
    marks = (day if number == 1 else f"{day}-{number}" for number in count(1))
    candidates = (path.with_name(f"{path.stem}.{mark}{path.suffix}") for mark in marks)
    return next(each for each in candidates if not os.path.lexists(each))


def as_text(path: Path) -> str:
    """The path for a message or for JSON. A byte that is not UTF-8 becomes U+FFFD."""
    return os.fsencode(path).decode(errors="replace")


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
