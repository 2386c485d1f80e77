"""From a game's files to its rulebook, through the cache.

Each stage is stamped with its inputs and with the code that made it, so a better parser reaches old
imports, and reading, which takes minutes for a scan, is not done again for a change further on.
"""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

import rules_index
from rules_index import cache
from rules_index.cache import cached, code_stamp, stamp_of
from rules_index.errors import UmpireError
from rules_index.library.bundled import BundledDocument
from rules_index.library.record import DocumentEntry, read_if_there
from rules_index.model.blocks import Reading
from rules_index.model.document import Document
from rules_index.model.notes import Note
from rules_index.model.rulebook import Choices, Rulebook
from rules_index.progress import Progress, silent

_STAGES = ("model", "read", "parse", "compile")
_RULEBOOKS_KEPT = 6
"""One for each set of switches lately used: saved games have their own."""


class Origin(Struct, frozen=True):
    """The file that a document is read from: its original, the bundled file, or the player's mended copy."""

    entry: DocumentEntry
    path: Path
    bundled: BundledDocument | None = None
    mended: bool = False

    @property
    def version(self) -> object:
        if self.entry.file and not self.mended:
            return self.entry.file  # named by its content
        return stamp_of(read_if_there(self.path))

    @property
    def stamp(self) -> str:
        return stamp_of(self.version, self.entry, self.bundled, _code("parse"))


def read_and_parse(content: bytes, entry: DocumentEntry, progress: Progress) -> tuple[Reading, Document]:
    """A new file, of which nothing is cached until it has been accepted."""
    from rules_index.parse.document import parse_document
    from rules_index.read import read_document

    reading = read_document(content, entry.name, progress)
    return reading, parse_document(reading, entry.name, entry.kind, numbering=entry.numbering)


def remember(folder: Path, origin: Origin, reading: Reading, document: Document) -> None:
    cache.store(*_reading_slot(folder, origin), reading)
    cache.store(*_document_slot(folder, origin), document)


def document_of(folder: Path, origin: Origin, progress: Progress = silent) -> Document:
    def parse() -> Document:
        from rules_index.parse.document import parse_document

        reading = cached(*_reading_slot(folder, origin), Reading, lambda: _read(origin, progress))
        entry, bundled = origin.entry, origin.bundled
        document = parse_document(
            reading, entry.name, entry.kind, bundled.digest_of if bundled else None, entry.numbering
        )
        return replace(document, title=bundled.title) if bundled else document

    return cached(*_document_slot(folder, origin), Document, parse)


def rulebook_stamp(origins: Sequence[Origin], choices: Choices, notes: Sequence[Note]) -> str:
    return stamp_of([origin.stamp for origin in origins], choices, notes, _code("compile"))


def rulebook_of(
    folder: Path, origins: Sequence[Origin], choices: Choices, notes: Sequence[Note], progress: Progress
) -> Rulebook:
    stamp = rulebook_stamp(origins, choices, notes)

    def compile_() -> Rulebook:
        from rules_index.compile.book import compile_rulebook

        cache.keep_newest(folder, "rulebook-*.bin", _RULEBOOKS_KEPT)
        documents = [document_of(folder, origin, progress) for origin in origins]
        return replace(compile_rulebook(documents, choices, notes), stamp=stamp)

    return cached(folder / f"rulebook-{stamp_of(choices)}.bin", stamp, Rulebook, compile_)


def content_of(origin: Origin) -> bytes:
    content = read_if_there(origin.path)
    if content is None:
        raise UmpireError(
            "missing-original",
            f"The library's copy of {origin.entry.name} is gone ({origin.path}). Add it again, or remove it.",
        )
    return content


def _read(origin: Origin, progress: Progress) -> Reading:
    from rules_index.read import read_document

    name, content = origin.entry.name, content_of(origin)
    shown = str(origin.path) if origin.mended else origin.path.name if origin.bundled else name
    return read_document(content, shown, progress)


def _reading_slot(folder: Path, origin: Origin) -> tuple[Path, str]:
    return folder / f"reading-{stamp_of(origin.entry.name, origin.mended)}.bin", stamp_of(
        origin.version, _code("read")
    )


def _document_slot(folder: Path, origin: Origin) -> tuple[Path, str]:
    return folder / f"document-{stamp_of(origin.entry.name)}.bin", origin.stamp


def _code(stage: str) -> list[str]:
    package = Path(rules_index.__file__).parent
    return [code_stamp(package / name) for name in _STAGES[: _STAGES.index(stage) + 1]]
