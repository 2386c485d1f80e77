"""Derived values kept on disk. A stale, damaged or unwritable cache costs time and nothing else."""

import os
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import TypeVar

import msgspec

from rules_index.errors import UmpireError
from rules_index.files import sweep, write_atomically

T = TypeVar("T")


def stamp_of(*parts: object) -> str:
    """A short name for these values, which changes when any of them does."""
    return blake2b(msgspec.msgpack.encode(parts, order="deterministic"), digest_size=12).hexdigest()


@cache
def code_stamp(folder: Path) -> str:
    """Changes whenever the code in a package does, so that no one has to remember to bump a version."""
    files: list[tuple[str, int, int] | str] = []
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if entry.is_dir():
            if entry.name != "__pycache__":
                files.append(code_stamp(Path(entry.path)))
        else:
            files.append((entry.name, entry.stat().st_size, entry.stat().st_mtime_ns))
    return stamp_of(files)


def cached(path: Path, stamp: str, kind: type[T], build: Callable[[], T]) -> T:
    """The value stored at `path` under this stamp; else a new one, which takes its place."""
    value = load(path, stamp, kind)
    if value is None:
        value = build()
        store(path, stamp, value)
    return value


def load(path: Path, stamp: str, kind: type[T]) -> T | None:
    with suppress(OSError, msgspec.DecodeError):
        header, _, body = path.read_bytes().partition(b"\n")
        if header == _header(stamp, body):
            return msgspec.msgpack.decode(body, type=kind)
    return None


def store(path: Path, stamp: str, value: object) -> None:
    body = msgspec.msgpack.encode(value)
    with suppress(UmpireError):
        write_atomically(path, _header(stamp, body) + b"\n" + body)
        sweep(path.parent, older_than=60)


def is_intact(path: Path) -> bool:
    """Whether a file that `store` wrote is as it left it, under whatever stamp."""
    header, _, body = path.read_bytes().partition(b"\n")
    return header == _header(header.partition(b" ")[0].decode("ascii", "replace"), body)


def keep_newest(folder: Path, pattern: str, count: int) -> None:
    with suppress(OSError):
        for path in sorted(folder.glob(pattern), key=lambda path: -path.stat().st_mtime_ns)[count:]:
            path.unlink()


def _header(stamp: str, body: bytes) -> bytes:
    return f"{stamp} {zlib.crc32(body)}".encode()
