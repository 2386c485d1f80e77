"""Adding documents: read them all first, then change the library in one step."""

from collections.abc import Callable, Sequence
from pathlib import PurePath

from msgspec import Struct
from msgspec.structs import replace

from rules_index.errors import UmpireError
from rules_index.files import write_atomically
from rules_index.library import derived, names
from rules_index.library.game import Game
from rules_index.library.home import Home
from rules_index.library.record import DocumentEntry, PassedOver, Record, Removal, now, write_record
from rules_index.library.unpacking import unpacked
from rules_index.library.uploads import Added, Upload, document_name, stored_name
from rules_index.model.blocks import Reading
from rules_index.model.document import Document
from rules_index.model.source import Kind
from rules_index.progress import Progress


class _Parsed(Struct, frozen=True):
    entry: DocumentEntry
    content: bytes
    reading: Reading
    document: Document
    attached: bool


def add(
    home: Home,
    game_named: Callable[[str], Game | None],
    uploads: Sequence[Upload],
    name: str,
    kind: Kind | None,
    replaces: str | None,
    progress: Progress,
) -> tuple[Game, list[Added]]:
    title = names.printable(name)[:200]
    if not names.key(title):
        raise UmpireError(
            "bad-name", f"“{title}” will not do as a game's name. Use a letter or a digit in it."
        )
    uploads = unpacked(uploads)
    replaced = _to_replace(game_named(title), replaces, sum(upload.is_principal for upload in uploads))
    parsed, passed_over = _parse_all(uploads, kind, progress)
    added = []
    with home.changing():
        known = game_named(title)
        record = known.record() if known else Record(title=title)
        game = known or Game(home, names.slug(title), record)
        for each in parsed:
            write_atomically(game.origin(each.entry, mended=False).path, each.content)
            record, outcome = _put(game, record, each, None if each.attached else replaced)
            added.append(outcome)
        write_record(game.folder, _noting(record, passed_over, [each.entry.name for each in parsed]))
    for each in parsed:
        if not (origin := game.origin(each.entry)).mended:
            derived.remember(game.cache, origin, each.reading, each.document)
    return game, added + passed_over


def _to_replace(game: Game | None, replaces: str | None, uploads: int) -> str | None:
    if replaces is None:
        return None
    if uploads != 1:
        raise UmpireError("one-file-only", "Only one file can take a document's place. Add the others apart.")
    if not game:
        raise UmpireError(
            "unknown-document", f"A new game has no “{replaces}” to replace. Check the game's name."
        )
    return game.entry(replaces).name


def _parse_all(
    uploads: Sequence[Upload], kind: Kind | None, progress: Progress
) -> tuple[list[_Parsed], list[Added]]:
    parsed: list[_Parsed] = []
    refused: list[tuple[str, UmpireError]] = []
    for upload in uploads:
        if upload.passed_over:
            continue
        entry = DocumentEntry(document_name(upload.name), kind=kind)
        try:
            content = upload.read()
            progress(f"Reading {entry.name}", 0, 0)
            reading, document = derived.read_and_parse(content, entry, progress)
        except UmpireError as error:
            if not upload.in_folder:
                raise
            refused.append((entry.name, error))
        else:
            entry = replace(entry, file=stored_name(content, reading.format))
            parsed.append(_Parsed(entry, content, reading, document, upload.attached))
    passed = [(names.printable(each.name)[:200], each.passed_over) for each in uploads if each.passed_over]
    if not parsed:
        reason = " ".join(f"{name} was passed over. {names.printable(why)}" for name, why in passed[:1])
        raise refused[0][1] if refused else UmpireError("missing-file", reason or "Name a file to add.")
    passed[:0] = ((name, error.message) for name, error in refused)
    return parsed, [Added(name, None, notices=(names.printable(why),)) for name, why in passed]


def _noting(record: Record, passed_over: Sequence[Added], added: Sequence[str]) -> Record:
    """The record with the files that were passed over in it, less any that have now been added."""
    settled = {PurePath(name).stem.casefold() for name in added}
    new = [PassedOver(each.name, each.notices[0], added[0]) for each in passed_over]
    kept = (
        each
        for each in record.passed_over
        if each.came_with not in added and PurePath(each.name).stem.casefold() not in settled
    )
    return replace(record, passed_over=(*kept, *new))


def _put(game: Game, record: Record, new: _Parsed, replaces: str | None) -> tuple[Record, Added]:
    """The record with this document in it, in the place of any that it replaces."""
    entry = new.entry
    documents, removed, notices = list(record.documents), list(record.removed), []
    places = [p for p, old in enumerate(documents) if old.name == replaces or same_name(old, entry)]
    outgoing = [documents[place] for place in places]
    for place, old in zip(places, outgoing, strict=True):
        if old == entry:
            notices.append("It replaces an identical copy, so nothing has changed.")
            continue
        removed.append(Removal(old, now(), place, entry))
        notices.append(f"It replaces {old.name}; `umpire remove --undo` brings that back.")
        if game.fix(old).exists() and game.fix(old) != game.fix(entry):
            notices.append(f"Your mended copy belongs to the old file, and is kept at {game.fix(old)}.")
    documents = [old for old in documents if old not in outgoing]
    notices += [f"It is the same file as {old.name}." for old in documents if old.file == entry.file]
    if game.fix(entry).exists():
        notices.append(
            "Your mended copy is used in its place; `umpire mend --discard` goes back to the file."
        )
    documents.insert(places[0] if places else len(documents), entry)
    switches = dict(record.choices.switches)
    if entry not in outgoing:  # a new file starts in play
        switches.pop(entry.name, None)
    order = tuple(entry.name if layer == replaces else layer for layer in record.choices.order)
    choices = replace(record.choices, switches=switches, order=order)
    record = replace(record, documents=tuple(documents), removed=tuple(removed), choices=choices)
    return record, Added(entry.name, new.document, outgoing[0].name if outgoing else None, tuple(notices))


def same_name(first: DocumentEntry, second: DocumentEntry) -> bool:
    return first.name.casefold() == second.name.casefold()
