"""The files named, and those in a folder: those to read, and those to name as passed over."""

import os
import zipfile
from collections.abc import Iterable, Sequence
from io import BytesIO
from pathlib import Path, PurePath

from rules_index.errors import UmpireError
from rules_index.library.backup_files import MANIFEST, is_a_backup
from rules_index.library.uploads import Upload, with_distinct_names
from rules_index.read import SUFFIXES, limits
from rules_index.read.detect import is_hidden, is_picture

_OTHER_DOCUMENTS = frozenset({".doc", ".msg", ".pages", ".ppt", ".pptx", ".rar", ".7z"})
"""These are tried too: a ".doc" is often RTF, and otherwise the refusal says how to save it."""
_MOST_NAMED = 30
"""Of the files in one folder or archive that are passed over. The rest are counted."""
_PAGE_FILES = "_files"
"""A browser saves a page's pictures and scripts in a folder of the page's name with this ending."""


def gather(paths: Iterable[Path]) -> list[Upload]:
    """The files named, and those in the folders named."""
    found: dict[object, Upload] = {}
    for path in paths:
        try:
            path.stat()
        except (OSError, ValueError):
            raise UmpireError("missing-file", f"There is no file at {path}. Check the path.") from None
        if not path.is_dir():
            found[path] = Upload(path.name, path, folder=path.absolute().parent.name)
            continue
        for upload in _uploads_in(path):
            found.setdefault(upload.content or upload.name, upload)
    return with_distinct_names(list(found.values()))


def reason_to_pass_over(file_name: str) -> str:
    """Why a file in a folder or an archive is not read. Empty for one that is."""
    if is_picture(file_name):
        return "It is a picture. If it shows rules, add it by itself to read it by OCR."
    if PurePath(file_name).suffix.lower() not in SUFFIXES | _OTHER_DOCUMENTS:
        return "Its name is not that of a document. If it holds rules, add it by itself."
    return ""


def summarised(uploads: Sequence[Upload], source: str) -> list[Upload]:
    """The uploads, with one entry in the place of a long list of files that are passed over."""
    passed = sorted((each for each in uploads if each.passed_over), key=lambda each: is_picture(each.name))
    read, rest = [each for each in uploads if not each.passed_over], passed[_MOST_NAMED:]
    if len(rest) < 2:
        return read + passed
    reason = f"{len(rest):,} more files were passed over, from {rest[0].name} to {rest[-1].name}."
    return [*read, *passed[:_MOST_NAMED], Upload(f"other files in {source}", b"", True, passed_over=reason)]


def _uploads_in(folder: Path) -> list[Upload]:
    """Every file that the player would see in it. A folder of nothing but photographs is one document."""
    if os.path.lexists(folder / MANIFEST):
        raise is_a_backup(str(folder))
    found = _walk(folder)
    if found and all(is_picture(upload.name) for upload in found):
        return [_as_one_document(folder, found)]
    if all(upload.passed_over for upload in found):
        held = ", ".join(upload.name for upload in found[:3]) + " and more" * (len(found) > 3)
        raise UmpireError(
            "empty-folder",
            f"{folder} holds no document that Umpire reads{f', only {held}' * bool(found)}. Name a file.",
        )
    return summarised(found, folder.absolute().name)


def _walk(folder: Path) -> list[Upload]:
    found: dict[Path, str] = {}

    def refused(error: OSError) -> None:
        found[Path(error.filename)] = f"The folder cannot be opened: {error.strerror}."

    for parent, folders, files in os.walk(folder, onerror=refused):
        folders[:] = [name for name in folders if not is_hidden(name)]
        for path in (Path(parent, name) for name in folders):
            if path.is_symlink():
                found[path] = "It is a link to another folder. Name it to add its files."
        for path in (Path(parent, name) for name in files if not is_hidden(name)):
            reason = reason_to_pass_over(path.name) if os.path.isfile(path) else "It is not a plain file."  # noqa: PTH113
            if not (reason and parent.endswith(_PAGE_FILES)):
                found[path] = reason
    return [
        Upload(path.name, path, True, path.absolute().parent.name, passed_over=found[path])
        for path in sorted(found)
    ]


def _as_one_document(folder: Path, pictures: list[Upload]) -> Upload:
    """The photographs, packed unchanged in a zip file that is the same whenever it is made."""
    name = folder.resolve().name or "photographs"
    limits.check_pages(len(pictures), name)
    with zipfile.ZipFile(packed := BytesIO(), "w") as archive:
        for picture in pictures:
            path = Path(str(picture.content))
            if path.is_file():
                inner = path.relative_to(folder).as_posix().encode(errors="replace").decode()
                archive.writestr(zipfile.ZipInfo(inner), picture.read())
                limits.check_bytes(packed.tell(), name)
    return Upload(name, packed.getvalue())
