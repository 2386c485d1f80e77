"""The player's data in one zip file: the whole library, or one game to hand to an opponent."""

import os
import shutil
import zipfile
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

import msgspec
from msgspec import Struct

from rules_index.errors import UmpireError
from rules_index.files import as_text, dated_name, keep_copy, replacing, write_atomically, writing
from rules_index.library import names
from rules_index.library.backup_files import MANIFEST, Members, is_data, opened, refused, stays_inside
from rules_index.library.game import Game
from rules_index.library.home import Home, folders_in
from rules_index.library.library import Library
from rules_index.library.moves import Move
from rules_index.library.record import FORMAT, RECORD, SPARE, decode_record, now, read_if_there, write_record
from rules_index.library.removal import removed_folder

_BOOKKEEPING = ("last-game", "current", SPARE)
"""Files that hold nothing of their own: which game and which save were used last, and a second copy."""


class Carried(Struct, frozen=True):
    file: str
    games: tuple[str, ...]
    replaced: tuple[str, ...] = ()
    """Games that were in the library already, and now lie among the removed."""
    kept: tuple[str, ...] = ()
    """Where anything else that made way now is: an earlier backup, a lexicon, a damaged game."""


def backup(library: Library, file: Path, game: Game | None = None) -> Carried:
    """Write everything but the cache. An earlier backup that holds anything more is kept beside it."""
    with library.layout.unchanging(), writing(file):
        if file.is_dir():
            raise UmpireError(
                "file-exists", f"{file.absolute()} is a folder. Name a file, such as {file / 'umpire.zip'}."
            )
        games = [game] if game else [library.open(folder.name) for folder in _with_data(library)]
        members = _to_back_up(library.layout, games, game.folder if game else library.home, file)
        for path, flaw in _flaws(library.home, members):
            raise UmpireError(
                "damaged-library",
                f"No backup was made: {path} is {flaw}. Run `umpire doctor`, or move it out of the library.",
            )
        holds_more = file.exists() and _holds_more(file, members)
        with replacing(file) as new:
            with zipfile.ZipFile(new, "w", zipfile.ZIP_DEFLATED) as archive:
                archive.writestr(MANIFEST, msgspec.json.encode({"format": FORMAT}))
                for name, read in members.items():
                    archive.writestr(name, read())
            kept = (as_text(keep_copy(file)),) if holds_more else ()
    return Carried(as_text(file), tuple(each.slug for each in games), kept=kept)


def restore(library: Library, file: Path) -> Carried:
    """Unpack and check it all first, then move it in as one change. What it displaces is kept."""
    home, staging = library.layout, library.layout.moves.staging
    with opened(file) as members:
        for path, flaw in _flaws(Path(), members):
            raise refused(file, f"its game “{path.name}” is {flaw}")
        with home.changing():
            for name, read in members.items():
                write_atomically(staging / name, read())
            games = folders_in(staging / "games")
            changed = [each for each in games if not _same_files(each, home.games / each.name)]
            incoming = [*changed, *_other_new_files(home)]
            moves = [(path, home.path / path.relative_to(staging)) for path in incoming]
            aside = [_making_way(library, target) for _, target in moves if target.exists()]
            for folder in changed:
                shutil.rmtree(home.cache / folder.name, ignore_errors=True)
            home.moves.make([*aside, *moves])
    replaced = tuple(
        old.name for old, new in aside if old.parent == home.games and new.parent == home.removed
    )
    kept = tuple(as_text(new) for _, new in aside if new.parent not in (home.removed, staging))
    return Carried(as_text(file), tuple(folder.name for folder in games), replaced, kept)


def obstacles_to_backup(library: Library) -> list[tuple[Path, str]]:
    """Each file or folder for which `backup` would refuse the library, with what is wrong with it."""
    bundled = {info.game for info in library.games() if info.bundled}
    games = [library.open(folder.name) for folder in _with_data(library) if folder.name in bundled]
    return list(_flaws(library.home, _to_back_up(library.layout, games, library.home)))


def _with_data(library: Library) -> list[Path]:
    known = {info.game for info in library.games()}
    return [
        folder
        for folder in folders_in(library.layout.games)
        if folder.name in known and folder.name == names.slug(folder.name)
    ]


def _to_back_up(home: Home, games: list[Game], root: Path, but: Path | None = None) -> Members:
    left_out = but and but.resolve()
    members: Members = {
        path.relative_to(home.path).as_posix(): partial(_read, path)
        for path in _files_in(root, home.cache)
        if path.resolve() != left_out
    }
    for game in games:  # a bundled game may have saves and no record yet
        members.setdefault(f"games/{game.slug}/{RECORD}", partial(msgspec.json.encode, game.record()))
    return members


def _read(path: Path) -> bytes:
    content = read_if_there(path)
    if content is None:
        raise UmpireError("cannot-read", f"Cannot read {path}: it is gone, or is a link to nothing.")
    return content


def _files_in(root: Path, but: Path | None = None) -> list[Path]:
    found = []
    for folder, folders, files in os.walk(root, followlinks=True):
        folders[:] = [name for name in folders if is_data(name) and Path(folder, name) != but]
        found += [Path(folder, name) for name in files if is_data(name)]
    return sorted(found)


def _game_folders(members: Iterable[str]) -> set[str]:
    paths = (member.split("/") for member in members)
    return {"/".join(parts[:2]) for parts in paths if len(parts) > 2 and parts[0] in ("games", "removed")}


def _games_among(members: Iterable[str]) -> set[str]:
    return {folder.partition("/")[2].partition("~")[0] for folder in _game_folders(members)}


def _flaws(home: Path, members: Members) -> Iterator[tuple[Path, str]]:
    """What `restore` refuses. `backup` asks too, while the library is still there to be put right."""
    for name in members:
        if not stays_inside(name):
            yield home / name, "under a name that some systems forbid"
    for folder in sorted(_game_folders(members)):
        place, _, name = folder.partition("/")
        slug = name.partition("~")[0] if place == "removed" else name
        if slug != names.slug(slug):
            yield home / folder, f"under a name that no game can have (“{names.slug(slug)}” would do)"
        elif not (read := members.get(f"{folder}/{RECORD}")):
            yield home / folder, f"without its {RECORD}"
        else:
            try:
                decode_record(read(), home / folder)
            except UmpireError:
                yield home / folder, "damaged, or from a newer Umpire"


def _holds_more(file: Path, members: Members) -> bool:
    """Whether the backup in `file` has anything that these files lack. One with another game is refused."""
    try:
        with opened(file) as earlier:
            lost = sorted(_games_among(earlier) - _games_among(members))
            more = any(
                name not in members or not _is_contained(name, read(), members[name]())
                for name, read in earlier.items()
                if name.rpartition("/")[2] not in _BOOKKEEPING
            )
    except UmpireError as error:
        if error.code == "cannot-read":
            raise
        raise UmpireError(
            "file-exists", f"{file} exists and is not a backup that Umpire can read. Choose another name."
        ) from None
    if lost:  # most likely `backup` was typed for `restore`, on a new machine
        raise UmpireError(
            "file-exists",
            f"{file} holds {', '.join(lost)}, which this backup lacks. Choose another name, or restore it.",
        )
    return more


def _is_contained(name: str, old: bytes, new: bytes) -> bool:
    """Whether a file is unchanged, or is JSON that has only been added to."""
    try:
        return old == new or (name.endswith(".json") and _grew(*map(msgspec.json.decode, (old, new))))
    except (msgspec.DecodeError, ValueError, RecursionError):
        return False


def _grew(old: object, new: object) -> bool:
    if isinstance(old, dict) and isinstance(new, dict):
        return all(key in new and _grew(value, new[key]) for key, value in old.items())
    if isinstance(old, list) and isinstance(new, list):
        return new[: len(old)] == old
    return old == new


def _other_new_files(home: Home) -> Iterator[Path]:
    """The unpacked files, outside the games, that the library lacks or holds with other content."""
    staging = home.moves.staging
    for path in _files_in(staging, but=staging / "games"):
        is_reserved = path.parent == staging and path.name.casefold() in ("games", "removed", "damaged")
        if not is_reserved and read_if_there(home.path / path.relative_to(staging)) != path.read_bytes():
            yield path


def _making_way(library: Library, path: Path) -> Move:
    """Where a game or a file goes when a restored one takes its place."""
    home = library.layout
    if path == home.path / "last-game":
        return path, home.moves.staging / ".last-game"
    if path.parent != home.games:
        return path, dated_name(path)
    among_removed = removed_folder(home, path.name, now())
    try:
        game = library.exactly(path.name)
    except UmpireError as error:
        if error.code != "damaged-library":
            raise
        game = None
    if not game or game.folder != path:
        return path, home.damaged / among_removed.name
    if not (path / RECORD).exists():
        write_record(path, game.record())
    return path, among_removed


def _same_files(first: Path, second: Path) -> bool:
    ours, theirs = ([path.relative_to(root) for path in _files_in(root)] for root in (first, second))
    return ours == theirs and all(
        (first / name).read_bytes() == (second / name).read_bytes() for name in ours
    )
