"""Examining the library and its cache, and mending what can be mended."""

import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Literal

from msgspec import Struct

from rules_index.cache import is_intact
from rules_index.errors import UmpireError
from rules_index.files import sweep, write_atomically
from rules_index.library.feedback import read_feedback
from rules_index.library.game import Game
from rules_index.library.home import ORIGINALS, Home, folders_in
from rules_index.library.library import Library
from rules_index.library.record import RECORD, SPARE, decode_record, now, read_if_there
from rules_index.library.uploads import is_unchanged
from rules_index.progress import Progress, silent


class Diagnosis(Struct, frozen=True):
    area: Literal["library", "cache", "models"]
    state: Literal["ok", "repaired", "problem"]
    message: str


def examine(home: Home, progress: Progress = silent) -> list[Diagnosis]:
    found = list(_mend_records(home))
    library = Library(home.path)
    games = library.games()
    found += _mend_cache(home, {info.game for info in games})
    for done, info in enumerate(games):
        progress("Opening each game", done, len(games))
        try:
            game = library.open(info.game)
            found += _check_originals(game)
            game.rulebook()
            read_feedback(game)
        except UmpireError as error:
            found.append(Diagnosis("library", "problem", f"{info.game}: {error.message}"))
    if not any(each.area == "library" and each.state == "problem" for each in found):
        found.append(Diagnosis("library", "ok", f"All {len(games)} games open, in {home.path}."))
    megabytes = sum(path.stat().st_size for path in home.cache.rglob("*") if path.is_file()) / 1e6
    return [*found, Diagnosis("cache", "ok", f"{megabytes:.1f} MB in {home.cache}; it is safe to delete.")]


def _mend_records(home: Home) -> Iterator[Diagnosis]:
    unversioned = False
    try:
        home.check()
    except UmpireError as error:
        if error.code != "damaged-library":
            raise
        unversioned = True
    try:
        with home.changing():
            if unversioned:
                home.write_version()  # safe: each game's record carries its own format as well
                yield Diagnosis("library", "repaired", f"{home.version} was damaged, and is written anew.")
            for folder in [*folders_in(home.games), *folders_in(home.removed)]:
                sweep(folder, older_than=0)
                yield from _mend_record(folder)
    except UmpireError as error:
        yield Diagnosis("library", "problem", error.message)


def _mend_record(folder: Path) -> Iterator[Diagnosis]:
    record, spare = folder / RECORD, folder / SPARE
    content, copy = read_if_there(record), read_if_there(spare)
    if content is None and copy is None:
        if any((folder / ORIGINALS).glob("*")):
            advice = f"Restore a backup, or add the files in {folder / ORIGINALS} again."
            yield Diagnosis("library", "problem", f"{record} and its spare are both gone. {advice}")
        return
    if not _is_damaged(content, record):
        return
    if copy is None or _is_damaged(copy, spare):
        advice = (
            "Correct it in an editor, or move its folder away and restore a backup; the originals are whole."
        )
        yield Diagnosis("library", "problem", f"{record} and its spare are both damaged. {advice}")
        return
    if content is not None:
        write_atomically(folder / f"{RECORD}.damaged-{now()[:19].replace(':', '')}", content)
    write_atomically(record, copy)
    yield Diagnosis("library", "repaired", f"{record} was damaged, and is restored from its spare.")


def _is_damaged(content: bytes | None, path: Path) -> bool:
    try:
        decode_record(content or b"", path)
    except UmpireError as error:
        return error.code == "damaged-library"
    return False


def _check_originals(game: Game) -> Iterator[Diagnosis]:
    for entry in game.record().documents:
        path = game.origin(entry, mended=False).path
        if entry.file and not (path.exists() and is_unchanged(path)):
            message = (
                f"{game.slug}: the library's copy of {entry.name} is gone or altered. Add that file again."
            )
            yield Diagnosis("library", "problem", message)


def _mend_cache(home: Home, games: set[str]) -> Iterator[Diagnosis]:
    dropped = 0
    for folder in folders_in(home.cache):
        if folder.name not in games:
            shutil.rmtree(folder, ignore_errors=True)
            continue
        dropped += sweep(folder, older_than=60)
        for path in folder.glob("*.bin"):
            with suppress(OSError):
                if not is_intact(path):
                    path.unlink()
                    dropped += 1
    if dropped:
        yield Diagnosis("cache", "repaired", f"Damaged or unfinished files dropped and rebuilt: {dropped}.")
