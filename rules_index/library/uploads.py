"""Files on their way into the library."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path, PurePath
from typing import BinaryIO

from msgspec import Struct
from msgspec.structs import replace

from rules_index.errors import UmpireError
from rules_index.library.names import printable
from rules_index.model.document import Document

_OPENING = 200_000
"""Enough bytes to hold a mail's headers."""


class Upload(Struct, frozen=True):
    name: str
    content: bytes | Path
    in_folder: bool = False
    """Found in a folder or an archive: if it cannot be read it is passed over, and the rest are added."""
    folder: str = ""
    """The name of the folder that it is in, which tells it from another file of the same name."""
    archive: str = ""
    """The name of the archive or mail that it came out of."""
    passed_over: str = ""
    """Why it is not to be read, if it is not."""
    attached: bool = False
    """Whether it came attached to a mail. The mail, and not this, takes a name or a place that is given."""

    @property
    def is_principal(self) -> bool:
        return not (self.passed_over or self.attached)

    def opening(self) -> bytes:
        """Its first bytes. A pipe is not looked into, since it can be read only once."""
        if isinstance(self.content, bytes):
            return self.content[:_OPENING]
        with suppress(OSError):
            if self.content.is_file():
                with self.content.open("rb") as file:
                    return file.read(_OPENING)
        return b""

    def read(self) -> bytes:
        from rules_index.read import limits  # every lookup imports this module, and needs no reader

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


def with_distinct_names(uploads: Sequence[Upload]) -> list[Upload]:
    """So that none replaces another: "2nd edition - rules.pdf", and failing that "rules (2).pdf"."""
    uses = Counter(upload.name.casefold() for upload in uploads)
    seen: Counter[str] = Counter()
    named = []
    for upload in uploads:
        name = upload.name
        if uses[name.casefold()] > 1 and upload.folder:
            name = f"{upload.folder} - {name}"
        seen[name.casefold()] += 1
        if (count := seen[name.casefold()]) > 1:
            name = f"{PurePath(name).stem} ({count}){PurePath(name).suffix}"
        named.append(replace(upload, name=name))
    return named


def pasted(content: bytes) -> Upload:
    """Named for its content, so that a second paste does not replace the first."""
    return Upload(f"pasted-{sha256(content).hexdigest()[:6]}", content)


def read_stream(stream: BinaryIO, name: str) -> bytes:
    from rules_index.read import limits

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
