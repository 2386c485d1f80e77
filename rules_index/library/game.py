"""One game in the library."""

import os
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from pathlib import Path

from msgspec.structs import replace

from rules_index.errors import UmpireError
from rules_index.library import derived, names
from rules_index.library.bundled import CORPUS, bundled_document, bundles, first_record
from rules_index.library.derived import Origin
from rules_index.library.home import ORIGINALS, Home
from rules_index.library.record import DocumentEntry, Record, read_record, write_record
from rules_index.model.amendment import Amendment, MergeChoice
from rules_index.model.document import Document
from rules_index.model.notes import Note, NoteKind
from rules_index.model.rulebook import Case, Rulebook
from rules_index.progress import Progress, silent

_LONGEST_NOTE = 20_000


class Game:
    """A handle that holds no state of its own: each call sees what another process has changed."""

    def __init__(self, home: Home, slug: str, record: Record) -> None:
        self.home = home
        self.slug = slug
        self.title = record.title
        self.folder = home.games / slug
        """The player's data. A bundled game has none until something is changed."""
        self.cache = home.cache / slug
        self.bundle = CORPUS / record.bundle if record.bundle else None
        self._compiled: Rulebook | None = None

    def record(self) -> Record:
        if record := read_record(self.folder):
            return record
        if self.bundle and self.slug in bundles():
            return first_record(self.slug)
        raise UmpireError("unknown-game", f"{self.title} is no longer in the library.", "list-games")

    def change(self, edit: Callable[[Record], Record]) -> Record:
        with self.home.changing():
            record = edit(self.record())
            write_record(self.folder, record)
        return record

    def documents(self, progress: Progress = silent) -> list[Document]:
        record = self.record()
        documents = (derived.document_of(self.cache, origin, progress) for origin in self._origins(record))
        return [_with_passed_over(document, record) for document in documents]

    def rulebook(self, switches: Mapping[str, bool] | None = None, progress: Progress = silent) -> Rulebook:
        """The rules as they stand. `switches`, such as a saved game's, go over the game's own."""
        record = self.record()
        choices = replace(record.choices, switches={**record.choices.switches, **(switches or {})})
        origins = self._origins(record)
        compiled = self._compiled
        if not compiled or compiled.stamp != derived.rulebook_stamp(origins, choices, record.notes):
            compiled = self._compiled = derived.rulebook_of(
                self.cache, origins, choices, record.notes, progress
            )
        return compiled

    def entry(self, typed: str) -> DocumentEntry:
        """The document of this name, loosely."""
        entries = {entry.name: entry for entry in self.record().documents}
        found = names.matching(typed, {name: [name, Path(name).stem] for name in entries})
        if len(found) == 1:
            return entries[found[0]]
        if found:
            raise UmpireError("ambiguous-document", f"“{typed}” could be {' or '.join(found)}. Name one.")
        if not entries:
            raise UmpireError("unknown-document", f"{self.title} has no documents.", "add-document")
        known = f"Its documents are: {', '.join(entries)}."
        raise UmpireError("unknown-document", f"{self.title} has no document called “{typed}”. {known}")

    def original(self, document: str) -> Path:
        """The file as the player gave it."""
        return self.origin(self.entry(document), mended=False).path

    def origin(self, entry: DocumentEntry, mended: bool = True) -> Origin:
        bundled = bundled_document(self.bundle.name if self.bundle else None, entry)
        if mended and (fix := self.fix(entry)).exists():
            return Origin(entry, fix, bundled, mended=True)
        if bundled and self.bundle:
            return Origin(entry, self.bundle / bundled.file, bundled)
        return Origin(entry, self.folder / ORIGINALS / (entry.file or names.slug(entry.name)))

    def fix(self, entry: DocumentEntry) -> Path:
        """Where the player's mended copy of a document is, if there is one. It belongs to that very file."""
        version = f"-{entry.file[:8]}" if entry.file else ""
        return self.folder / "fixes" / f"{names.slug(entry.name)}{version}.md"

    def switch(self, layer: str, on: bool) -> None:
        """Put a layer in or out of play. An edition comes into play in the place of its book's others."""
        layers = self.rulebook().layers if on else ()
        editions = next((each.editions for each in layers if each.id == layer), ())
        newer = editions[: editions.index(layer)] if editions else ()

        def edit(record: Record) -> Record:
            kept = {name: value for name, value in record.choices.switches.items() if name not in editions}
            switches = {**kept, **dict.fromkeys(newer, False), layer: on}
            announce = record.announce_editions and not editions
            return replace(
                record, choices=replace(record.choices, switches=switches), announce_editions=announce
            )

        self.change(edit)

    def reorder(self, layers: Sequence[str]) -> None:
        """Set the precedence of these layers among themselves, strongest first. None restores the default."""
        self.change(lambda record: replace(record, choices=replace(record.choices, order=tuple(layers))))

    def choose_merge(self, entry: Amendment, choice: MergeChoice | None) -> None:
        """Record the player's word on an amendment; None forgets it. An acceptance adds to what was said."""

        def edit(record: Record) -> Record:
            adds = choice is not None and choice.action == "accept"
            kept = [each for each in record.choices.merges if adds or each.entry != entry.key]
            merges = (*kept, choice) if choice else tuple(kept)
            return replace(record, choices=replace(record.choices, merges=merges))

        self.change(edit)

    def add_note(self, kind: NoteKind, text: str, cases: Sequence[Case], winner: int | None = None) -> Note:
        from rules_index.compile.anchors import anchor_for

        text = "\n".join(map(names.printable, text.strip().splitlines()))
        if not text and kind != "bookmark":
            raise UmpireError("empty-note", "There is nothing to record. Say in a few words how you play it.")
        if len(text) > _LONGEST_NOTE:
            raise UmpireError(
                "too-large", f"That is over {_LONGEST_NOTE:,} characters. Add it as a document instead."
            )
        note = Note(os.urandom(3).hex(), kind, text, tuple(map(anchor_for, cases)), str(date.today()), winner)
        self.change(lambda record: replace(record, notes=(*record.notes, note)))
        return note

    def remove_note(self, id_: str) -> None:
        def edit(record: Record) -> Record:
            if all(note.id != id_ for note in record.notes):
                raise UmpireError("unknown-note", f"No note has the id “{id_}”.", "list-notes")
            return replace(record, notes=tuple(note for note in record.notes if note.id != id_))

        self.change(edit)

    def _origins(self, record: Record) -> list[Origin]:
        return [self.origin(entry) for entry in record.documents]


def _with_passed_over(document: Document, record: Record) -> Document:
    """The document, with a caution for each file that came with it and was not read."""
    passed = [each for each in record.passed_over if each.came_with == document.name]
    cautions = (f"{each.name} came with it, and was passed over. {each.reason}" for each in passed)
    return replace(document, cautions=(*document.cautions, *cautions))
