"""`game.json`: all that the player has said about one game. docs/library.md describes the format."""

from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from rules_index.errors import UmpireError
from rules_index.files import write_atomically
from rules_index.model.notes import Note
from rules_index.model.rulebook import Choices
from rules_index.model.source import Kind

FORMAT = 2
RECORD = "game.json"
SPARE = "game.json.spare"
"""A second copy, from which `doctor` mends a damaged record."""

FileName = Annotated[str, Meta(pattern=r"\A[a-z0-9][a-z0-9.-]{0,99}\Z")]
"""Records arrive in other people's archives, so a name in one can never be a path."""


class DocumentEntry(Struct, frozen=True, omit_defaults=True):
    """One of a game's documents."""

    name: str
    file: FileName | None = None
    """Its name in `originals`; None for a bundled document."""
    kind: Kind | None = None
    """Set when the player overruled the detected kind."""
    numbering: str = ""
    """The player's example of its case numbers, such as "r203"; empty where they are inferred."""


class Removal(Struct, frozen=True):
    """A document that was removed or replaced, and can be brought back."""

    entry: DocumentEntry
    when: str
    place: int
    """Where it stood among the documents."""
    replaced_by: DocumentEntry | None = None


class PassedOver(Struct, frozen=True):
    """A file in a folder or an archive that was not read. `check` names it."""

    name: str
    reason: str
    came_with: str
    """The first document that was added with it."""


class Record(Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    title: str
    bundle: FileName | None = None
    """The bundled game that this one began as."""
    documents: tuple[DocumentEntry, ...] = ()
    """In the order added."""
    removed: tuple[Removal, ...] = ()
    passed_over: tuple[PassedOver, ...] = ()
    choices: Choices = Choices()
    notes: tuple[Note, ...] = ()
    announce_editions: bool = False
    """Whether to say on opening which edition is in play, if the game holds several, until one is chosen."""

    @property
    def entries(self) -> list[DocumentEntry]:
        """The documents, and those that can be brought back."""
        return [*self.documents, *(removal.entry for removal in self.removed)]


class _Versioned(Struct):
    format: int


def _to_format_2(record: Record) -> Record:
    """Format 1 kept every edition of a book in play at once. All that format 2 adds has a default."""
    return replace(record, format=2, announce_editions=len(record.documents) > 1)


_MIGRATIONS: dict[int, Callable[[Record], Record]] = {1: _to_format_2}
"""By the format that each raises. They run on reading; the file itself is rewritten at the next change."""


def check_format(content: bytes, where: Path) -> int:
    """The format of a stored file. What a newer release wrote is refused before anything is made of it."""
    try:
        found = msgspec.json.decode(content, type=_Versioned).format
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise _damaged(where, error) from None
    if found > FORMAT:
        raise UmpireError(
            "newer-library",
            f"{where} was written by a newer Umpire (format {found}; this one reads {FORMAT}). "
            "Upgrade Umpire to open it.",
        )
    return found


def decode_record(content: bytes, where: Path) -> Record:
    check_format(content, where)
    try:
        record = msgspec.json.decode(content, type=Record)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise _damaged(where, error) from None
    while migrate := _MIGRATIONS.get(record.format):
        record = migrate(record)
    return record


def read_record(folder: Path) -> Record | None:
    content = read_if_there(folder / RECORD)
    return None if content is None else decode_record(content, folder / RECORD)


def write_record(folder: Path, record: Record) -> None:
    content = msgspec.json.format(msgspec.json.encode(record)) + b"\n"
    # The spare goes first: once the record is written the change has been made, and nothing may fail.
    write_atomically(folder / SPARE, content)
    write_atomically(folder / RECORD, content)


def read_if_there(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise UmpireError(
            "cannot-read", f"Cannot read {path}: {error.strerror}. Check its permissions."
        ) from None


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="microseconds")


def _damaged(where: Path, error: Exception) -> UmpireError:
    return UmpireError("damaged-library", f"{where} is damaged ({error}). Run `umpire doctor` to repair it.")
