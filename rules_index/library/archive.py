"""The player's data in one zip file: the whole library, or one game to hand to an opponent."""

import os
import shutil
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

import msgspec
from msgspec import Struct

from rules_index.errors import UmpireError
from rules_index.files import PARTIAL, write_atomically, writing
from rules_index.library import names
from rules_index.library.game import Game
from rules_index.library.home import folders_in
from rules_index.library.library import Library
from rules_index.library.record import FORMAT, RECORD, check_format, decode_record, read_if_there
from rules_index.library.removal import set_aside
from rules_index.read.limits import MAX_FILE_BYTES

_MANIFEST = "umpire-backup.json"
_MOST_FILES = 100_000
_MOST_EXPANSION = 200


class Carried(Struct, frozen=True):
    file: str
    games: tuple[str, ...]
    replaced: tuple[str, ...] = ()
    """Games that were in the library already, and now lie among the removed."""


def backup(library: Library, file: Path, game: Game | None = None) -> Carried:
    """Write everything but the cache. Only an earlier backup of the same games is ever overwritten."""
    partial = file.with_name(f".{file.name}{PARTIAL}")
    with library.layout.changing(), writing(file):
        root = game.folder if game else library.home
        paths = [path for path in _files_in(root, library.layout.cache) if path.resolve() != file.resolve()]
        games = [game] if game else [library.open(folder.name) for folder in _with_data(library)]
        # A bundled game that has at most its saves.
        unrecorded = {each.folder: each for each in games if not (each.folder / RECORD).exists()}
        members = [path.relative_to(library.home).as_posix() for path in paths]
        _check_restorable(library.home, members, set(unrecorded))
        _check_free(file, _games_among(members) | {each.slug for each in games})
        try:
            with zipfile.ZipFile(partial, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
                archive.writestr(_MANIFEST, msgspec.json.encode({"format": FORMAT}))
                for member in members:
                    archive.write(library.home / member, member)
                for each in unrecorded.values():
                    archive.writestr(f"games/{each.slug}/{RECORD}", msgspec.json.encode(each.record()))
            partial.replace(file)
        finally:
            partial.unlink(missing_ok=True)
    return Carried(str(file), tuple(each.slug for each in games))


def restore(library: Library, file: Path) -> Carried:
    """Unpack and check it all first, then move it in. What it displaces is kept."""
    layout = library.layout
    with _opened(file) as archive:
        members = _checked_members(archive, file)
        with layout.changing():
            staging = layout.path / f"restore{PARTIAL}"
            try:
                for member in members:
                    write_atomically(staging / member.filename, archive.read(member))
                games = folders_in(staging / "games")
                for folder in [*games, *folders_in(staging / "removed")]:
                    if flaw := _flaw_in(folder):
                        raise _refused(file, f"its game “{folder.name}” is {flaw}")
                replaced = [folder.name for folder in games if _move_game_in(library, folder)]
                _move_the_rest_in(library, staging)
            finally:
                shutil.rmtree(staging, ignore_errors=True)
    return Carried(str(file), tuple(folder.name for folder in games), tuple(replaced))


def _with_data(library: Library) -> list[Path]:
    known = {info.game for info in library.games()}
    return [folder for folder in folders_in(library.layout.games) if folder.name in known]


def _files_in(root: Path, but: Path | None = None) -> list[Path]:
    found = []
    for folder, folders, files in os.walk(root, followlinks=True):
        folders[:] = [name for name in folders if _is_data(name) and Path(folder, name) != but]
        found += [Path(folder, name) for name in files if _is_data(name)]
    return sorted(found)


def _is_data(name: str) -> bool:
    return not name.startswith(".") and not name.endswith(PARTIAL)


def _game_folders(members: Iterable[str]) -> set[str]:
    paths = (member.split("/") for member in members)
    return {"/".join(parts[:2]) for parts in paths if len(parts) > 2 and parts[0] in ("games", "removed")}


def _games_among(members: Iterable[str]) -> set[str]:
    return {folder.partition("/")[2].partition("~")[0] for folder in _game_folders(members)}


def _check_restorable(home: Path, members: list[str], unrecorded: set[Path]) -> None:
    """What `restore` would refuse is said now, while the library is still there to be put right."""
    flaws = {
        home / member: "under a name that some systems forbid"
        for member in members
        if not _stays_inside(member)
    }
    for folder in sorted({home / each for each in _game_folders(members)} - unrecorded):
        if flaw := _flaw_in(folder):
            flaws[folder] = flaw
    for path, flaw in flaws.items():
        raise UmpireError(
            "damaged-library",
            f"No backup was made: {path} is {flaw}. Run `umpire doctor`, or move it out of the library.",
        )


def _check_free(file: Path, games: set[str]) -> None:
    """`backup` typed for `restore`, on a new machine, must not write over the only copy."""
    if not file.exists():
        return
    try:
        with _opened(file) as earlier:
            lost = sorted(_games_among(earlier.namelist()) - games)
    except UmpireError:
        raise UmpireError(
            "file-exists", f"{file} exists and is not a backup of Umpire's. Choose another name."
        ) from None
    if lost:
        raise UmpireError(
            "file-exists",
            f"{file} holds {', '.join(lost)}, which this backup lacks. Choose another name, or delete it.",
        )


@contextmanager
def _opened(file: Path) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(file) as archive:
            if archive.getinfo(_MANIFEST).file_size > 1 << 16:
                raise _refused(file, "it is not one of Umpire's")
            check_format(archive.read(_MANIFEST), file)
            yield archive
    except FileNotFoundError:
        raise UmpireError("missing-file", f"There is no file at {file}. Check the path.") from None
    except (KeyError, OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error):
        raise _refused(file, "it is damaged, or not one of Umpire's") from None


def _checked_members(archive: zipfile.ZipFile, file: Path) -> list[zipfile.ZipInfo]:
    skipped = (_MANIFEST, "library.json")
    members = [each for each in archive.infolist() if not each.is_dir() and each.filename not in skipped]
    room = MAX_FILE_BYTES + _MOST_EXPANSION * file.stat().st_size
    sizes = [member.file_size for member in members]
    if len(members) > _MOST_FILES or sum(sizes) > room or max(sizes, default=0) > MAX_FILE_BYTES:
        raise _refused(file, "it unpacks to far more than any library holds")
    for member in members:
        if not _stays_inside(member.filename):
            raise _refused(
                file, f"it holds “{names.printable(member.filename)[:80]}”, which is no place in a library"
            )
    return members


def _stays_inside(name: str) -> bool:
    """On any system: no root, drive, step upward or hidden file, and nothing for the cache."""
    parts = name.split("/")
    plain = all(
        part and _is_data(part) and part.isprintable() and not set(part) & set("\\:") for part in parts
    )
    return plain and parts[0].casefold() != "cache" and not PurePosixPath(name).is_absolute()


def _flaw_in(folder: Path) -> str | None:
    content = read_if_there(folder / RECORD)
    slug = folder.name.partition("~")[0] if folder.parent.name == "removed" else folder.name
    if content is None or slug != names.slug(slug):
        return "not whole"
    try:
        decode_record(content, folder)
    except UmpireError:
        return "damaged, or from a newer Umpire"
    return None


def _move_game_in(library: Library, folder: Path) -> bool:
    """Whether it took the place of a different copy."""
    target = library.layout.games / folder.name
    displaced = target.exists()
    if displaced:
        if _same_files(folder, target):
            return False
        set_aside(library.open(folder.name))
    library.layout.games.mkdir(exist_ok=True)
    folder.rename(target)
    return displaced


def _move_the_rest_in(library: Library, staging: Path) -> None:
    for path in _files_in(staging, but=staging / "games"):
        target = library.home / path.relative_to(staging)
        if target.parent == library.layout.games.parent and target.name.casefold() in ("games", "removed"):
            continue
        old = read_if_there(target)
        if old is not None and old != path.read_bytes() and target.name != "last-game":
            target.replace(target.with_name(f"{target.name}.before-{zlib.crc32(old):08x}"))
        target.parent.mkdir(parents=True, exist_ok=True)
        path.replace(target)


def _same_files(first: Path, second: Path) -> bool:
    ours, theirs = ([path.relative_to(root) for path in _files_in(root)] for root in (first, second))
    return ours == theirs and all(
        (first / name).read_bytes() == (second / name).read_bytes() for name in ours
    )


def _refused(file: Path, cause: str) -> UmpireError:
    return UmpireError("bad-backup", f"Cannot restore {file}: {cause}. Make it again with `umpire backup`.")
