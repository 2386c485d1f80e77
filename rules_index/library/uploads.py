"""Files on their way into the library."""

from collections import Counter
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path, PurePath
from typing import BinaryIO

from msgspec import Struct

from rules_index.errors import UmpireError
from rules_index.library.names import printable
from rules_index.model.document import Document
from rules_index.read import SUFFIXES, limits


class Upload(Struct, frozen=True):
    name: str
    content: bytes | Path
    in_folder: bool = False
    """Found in a folder rather than named: if it cannot be read it is passed over, and the rest are added."""

    def read(self) -> bytes:
        if isinstance(self.content, bytes):
            return self.content
        try:
            limits.check_bytes(self.content.stat().st_size, self.name)
            with self.content.open("rb") as file:
                return read_stream(file, self.name)
        except OSError as error:
            raise UmpireError(
                "cannot-read",
                f"Cannot read {self.content}: {error.strerror}. Check the file, then add it again.",
            ) from None


class Added(Struct, frozen=True):
    """What became of one upload."""

    name: str
    document: Document | None
    """None when it was passed over."""
    replaced: str | None = None
    notices: tuple[str, ...] = ()


def gather(paths: Iterable[Path]) -> list[Upload]:
    """The files named, and the documents in the folders named."""
    found: dict[Path, bool] = {}
    for path in paths:
        try:
            path.stat()
        except (OSError, ValueError):
            raise UmpireError("missing-file", f"There is no file at {path}. Check the path.") from None
        found |= dict.fromkeys(_documents_in(path), True) if path.is_dir() else {path: False}
    uses = Counter(path.name.casefold() for path in found)
    return [
        Upload(path.name if uses[path.name.casefold()] == 1 else _with_folder(path), path, in_folder)
        for path, in_folder in found.items()
    ]


def pasted(content: bytes) -> Upload:
    """Named for its content, so that a second paste does not replace the first."""
    return Upload(f"pasted-{sha256(content).hexdigest()[:6]}", content)


def read_stream(stream: BinaryIO, name: str) -> bytes:
    content = bytearray()
    while len(content) <= limits.MAX_FILE_BYTES and (chunk := stream.read(1 << 20)):
        content += chunk
    limits.check_bytes(len(content), name)
    return bytes(content)


def stored_name(content: bytes, format_: str) -> str:
    """Named by its content, so that writing it never harms another; with a suffix that a viewer knows."""
    suffix = {"text": "txt", "markdown": "md"}.get(format_, format_)
    return f"{sha256(content).hexdigest()[:32]}.{suffix}"


def is_unchanged(original: Path) -> bool:
    return stored_name(original.read_bytes(), "").startswith(original.stem)


def document_name(typed: str) -> str:
    name = printable(typed)
    if not name:
        raise UmpireError("bad-name", "A document needs a name. Give it one with --as.")
    return name if len(name) <= 200 else name[:180] + PurePath(name).suffix[:20]


def _documents_in(folder: Path) -> list[Path]:
    found = [
        path
        for path in sorted(folder.rglob("*"))
        if path.suffix.lower() in SUFFIXES
        and path.is_file()
        and not any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts)
    ]
    if not found:
        raise UmpireError(
            "empty-folder", f"{folder} holds no PDF, HTML, docx, Markdown or text file. Name a file."
        )
    return found


def _with_folder(path: Path) -> str:
    return f"{path.absolute().parent.name} - {path.name}"
