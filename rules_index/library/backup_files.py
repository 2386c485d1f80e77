"""The files in a backup: as it was written, unpacked into a folder, or packed again by another program."""

import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from rules_index.errors import UmpireError
from rules_index.files import PARTIAL
from rules_index.library import names
from rules_index.library.record import check_format
from rules_index.read.limits import MAX_FILE_BYTES

MANIFEST = "umpire-backup.json"
Members = dict[str, Callable[[], bytes]]
"""How to read each file, by its path in a library."""

_MOST_FILES = 100_000
_MOST_EXPANSION = 200
_SYSTEM_FILE = re.compile(r"(?:^|/)(?:__MACOSX/|\._|(?:\.DS_Store|Thumbs\.db|desktop\.ini)$)")
"""What a file manager adds to a folder or a zip file, such as "games/.DS_Store"."""
_UNPACKED = ("games/**/*", "removed/**/*", "damaged/**/*", "last-game", "lexicon*.txt*", "tui*.json*")
"""What is taken from a folder, which may be one that holds other things too, such as Downloads."""
_NOT_A_BACKUP = "it is damaged, or not one of Umpire's"
_TOO_LARGE = "it unpacks to far more than any library holds"


@contextmanager
def opened(file: Path) -> Iterator[Members]:
    """The backup's files, once their names and sizes have been checked."""
    try:
        if file.is_dir():
            yield _checked(_in_folder(file), file)
        else:
            with zipfile.ZipFile(file) as archive:
                yield _checked(_in_zip(archive, file), file)
    except FileNotFoundError:
        raise UmpireError("missing-file", f"There is no file at {file}. Check the path.") from None
    except (OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error):
        raise refused(file, _NOT_A_BACKUP) from None


def is_data(name: str) -> bool:
    """Whether a file or folder of this name is the player's, and not a lock or a half-written file."""
    return not name.startswith(".") and not name.endswith(PARTIAL) and not _SYSTEM_FILE.search(name)


def stays_inside(name: str) -> bool:
    """On any system: no root, drive, step upward or hidden file, and nothing for the cache."""
    parts = name.split("/")
    plain = all(
        part and is_data(part) and part.isprintable() and not set(part) & set("\\:") for part in parts
    )
    return plain and parts[0].casefold() != "cache"


def refused(file: Path, cause: str) -> UmpireError:
    return UmpireError("bad-backup", f"Cannot restore {file}: {cause}. Make it again with `umpire backup`.")


def is_a_backup(name: str) -> UmpireError:
    """The error for a backup that was given as a document."""
    return UmpireError("is-backup", f"{name} is a backup of Umpire's. Bring it in with `umpire restore`.")


def _in_zip(archive: zipfile.ZipFile, file: Path) -> Members:
    listed = {each.filename.replace("\\", "/").removeprefix("./"): each for each in archive.infolist()}
    found = {name: each for name, each in listed.items() if name.rpartition("/")[2]}
    found = {name: each for name, each in found.items() if not _SYSTEM_FILE.search(name)}
    sizes = [each.file_size for each in found.values()]
    room = MAX_FILE_BYTES + _MOST_EXPANSION * file.stat().st_size
    if sum(sizes) > room or max(sizes, default=0) > MAX_FILE_BYTES:
        raise refused(file, _TOO_LARGE)
    manifests = (name for name in found if name.rpartition("/")[2] == MANIFEST)
    top = min(manifests, key=len, default="").removesuffix(MANIFEST)
    if not all(name.startswith(top) for name in found):
        raise refused(file, f"it holds other files beside the folder “{names.printable(top)[:80]}”")
    return {name.removeprefix(top): partial(archive.read, each) for name, each in found.items()}


def _in_folder(folder: Path) -> Members:
    """The backup is the folder itself, or the only backup directly in it."""
    manifests = list(folder.glob(MANIFEST)) or list(folder.glob(f"*/{MANIFEST}"))
    if len(manifests) != 1:
        raise UmpireError(
            "bad-backup", f"{folder} is not an unpacked backup. Name the folder that holds {MANIFEST}."
        )
    top = manifests[0].parent
    paths = [path for pattern in (MANIFEST, *_UNPACKED) for path in top.glob(pattern)]
    if any(path.is_symlink() for path in [*paths, top / "games", top / "removed", top / "damaged"]):
        raise refused(folder, "it holds a link to another place")
    found = {path.relative_to(top).as_posix(): path for path in paths if path.is_file()}
    if any(path.stat().st_size > MAX_FILE_BYTES for path in found.values()):
        raise refused(folder, _TOO_LARGE)
    return {name: path.read_bytes for name, path in found.items() if not _SYSTEM_FILE.search(name)}


def _checked(members: Members, file: Path) -> Members:
    if MANIFEST not in members:
        raise refused(file, _NOT_A_BACKUP)
    if len(members) > _MOST_FILES:
        raise refused(file, _TOO_LARGE)
    check_format(members[MANIFEST](), file)
    for name in members:
        if not stays_inside(name):
            raise refused(file, f"it holds “{names.printable(name)[:80]}”, which is no place in a library")
    return {name: read for name, read in members.items() if name not in (MANIFEST, "library.json")}
