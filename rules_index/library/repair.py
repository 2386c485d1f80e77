"""Examining the library and its cache, and mending what can be mended."""

import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Literal

from msgspec import Struct

from rules_index.cache import is_intact
from rules_index.errors import UmpireError
from rules_index.files import as_text, sweep, write_atomically
from rules_index.library import names
from rules_index.library.archive import obstacles_to_backup
from rules_index.library.feedback import read_feedback
from rules_index.library.game import Game
from rules_index.library.home import ORIGINALS, Home, folders_in
from rules_index.library.library import Library
from rules_index.library.record import RECORD, SPARE, decode_record, now, read_if_there, read_record
from rules_index.library.uploads import is_unchanged
from rules_index.progress import Progress, silent


class Diagnosis(Struct, frozen=True):
    area: Literal["library", "cache", "models"]
    state: Literal["ok", "repaired", "problem"]
    message: str


Opener = Callable[[], object]
"""Opens something stored, and raises UmpireError if it cannot."""


def examine(
    home: Home,
    progress: Progress = silent,
    in_game: Callable[[Game], Sequence[Opener]] = lambda game: (),
    settings: Sequence[Opener] = (),
) -> list[Diagnosis]:
    """`in_game` and `settings` open the files that other packages keep in the library."""
    found = list(_mend_records(home))
    library = Library(home.path)
    games = [info for info in library.games() if info.game == names.slug(info.game)]
    found += _mend_cache(home, {info.game for info in games})
    for done, info in enumerate(games):
        progress("Opening each game", done, len(games))
        try:
            game = library.open(info.game)
            found += _check_originals(game)
        except UmpireError as error:
            found.append(_problem(f"{info.game}: {error.message}"))
        else:
            openers: list[Opener] = [game.rulebook, partial(read_feedback, game), *in_game(game)]
            found += [_problem(f"{info.game}: {message}") for message in _failures(openers)]
    found += map(_problem, _failures(settings))
    found += _check_removed(home)
    for path, flaw in obstacles_to_backup(library):
        if not any(each.state == "problem" and as_text(path / RECORD) in each.message for each in found):
            advice = "No backup can be made until you correct that, or move it out of the library."
            found.append(_problem(f"{path} is {flaw}. {advice}"))
    if not any(each.area == "library" and each.state == "problem" for each in found):
        found.append(Diagnosis("library", "ok", f"All {len(games)} games open, in {home.path}."))
    megabytes = sum(path.stat().st_size for path in home.cache.rglob("*") if path.is_file()) / 1e6
    return [*found, Diagnosis("cache", "ok", f"{megabytes:.1f} MB in {home.cache}; it is safe to delete.")]


def _problem(message: str) -> Diagnosis:
    """The message may name a file whose name is not UTF-8."""
    return Diagnosis("library", "problem", message.encode(errors="replace").decode())


def _failures(openers: Sequence[Opener]) -> list[str]:
    """Each message once: two openers may fail on the same file."""
    messages = []
    for opener in openers:
        try:
            opener()
        except UmpireError as error:
            messages.append(error.message)
    return list(dict.fromkeys(messages))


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
        yield _problem(error.message)


def _mend_record(folder: Path) -> Iterator[Diagnosis]:
    record, spare = folder / RECORD, folder / SPARE
    content, copy = read_if_there(record), read_if_there(spare)
    if content is None and copy is None:
        if any((folder / ORIGINALS).glob("*")):
            advice = f"Restore a backup, or add the files in {folder / ORIGINALS} again."
            yield _problem(f"{record} and its spare are both gone. {advice}")
        return
    if not _is_damaged(content, record):
        return
    if copy is None or _is_damaged(copy, spare):
        advice = (
            "Correct it in an editor, or move its folder away and restore a backup; the originals are whole."
        )
        yield _problem(f"{record} and its spare are both damaged. {advice}")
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
            yield _problem(message)


def _check_removed(home: Home) -> Iterator[Diagnosis]:
    """The originals that `remove --undo` would bring back."""
    for folder in [*folders_in(home.games), *folders_in(home.removed)]:
        with suppress(UmpireError):  # a damaged record has been reported
            if not (record := read_record(folder)):
                continue
            entries = record.entries if folder.parent == home.removed else [r.entry for r in record.removed]
            for entry in entries:
                path = folder / ORIGINALS / (entry.file or "")
                if entry.file and not (path.exists() and is_unchanged(path)):
                    yield _problem(
                        f"{path}, the removed {entry.name}, is gone or altered. "
                        "Restore a backup, or give it up with `umpire removed --purge`."
                    )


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
