"""Taking a document or a game out, and bringing it back. Only `purge` deletes anything."""

import shutil
from datetime import datetime, timedelta
from itertools import count
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from rules_index.errors import UmpireError
from rules_index.files import PARTIAL, move
from rules_index.library import names
from rules_index.library.adding import same_name
from rules_index.library.game import Game
from rules_index.library.home import ORIGINALS, Home, folders_in
from rules_index.library.library import Library
from rules_index.library.record import Record, Removal, now, read_record, write_record


class Removed(Struct, frozen=True):
    game: str
    title: str
    document: str | None
    """None when the whole game was removed."""
    when: str


def remove_document(game: Game, typed: str) -> Removed:
    when = now()

    def edit(record: Record) -> Record:
        entry = game.entry(typed)
        removal = Removal(entry, when, record.documents.index(entry))
        kept = tuple(other for other in record.documents if other != entry)
        return replace(record, documents=kept, removed=(*record.removed, removal))

    return Removed(game.slug, game.title, game.change(edit).removed[-1].entry.name, when)


def remove_game(game: Game) -> Removed:
    with game.home.changing():
        write_record(game.folder, game.record())
        removed = Removed(game.slug, game.title, None, now())
        game.home.removed.mkdir(exist_ok=True)
        move(game.folder, removed_folder(game.home, game.slug, removed.when))
        shutil.rmtree(game.cache, ignore_errors=True)
    return removed


def removed_folder(home: Home, slug: str, when: str) -> Path:
    return home.removed / f"{slug}~{when.replace(':', '_')}"


def removed(library: Library) -> list[Removed]:
    """All that can be brought back, the latest first."""
    found = []
    for folder in folders_in(library.layout.removed):
        slug, _, when = folder.name.partition("~")
        if record := read_record(folder):
            found.append(Removed(slug, record.title, None, when.replace("_", ":")))
    for folder in folders_in(library.layout.games):
        if record := read_record(folder):
            found += [
                Removed(folder.name, record.title, each.entry.name, each.when) for each in record.removed
            ]
    return sorted(found, key=lambda each: each.when, reverse=True)


def undo(library: Library, game: str | None = None, document: str | None = None) -> Removed:
    """Bring back the latest thing removed or replaced: of all, of this game, or of this name."""
    found = removed(library)
    if game is not None:
        games = names.matching(game, {each.game: [each.game, each.title] for each in found})
        found = [each for each in found if each.game in games]
    if document is not None:
        documents = names.matching(document, {e.document: [e.document] for e in found if e.document})
        found = [each for each in found if each.document in documents]
    if not found:
        raise UmpireError(
            "nothing-removed", "There is nothing of that name to bring back. See `umpire removed`."
        )
    latest = found[0]
    if latest.document is None:
        return _bring_game_back(library, latest)
    library.open(latest.game).change(lambda record: _with_document_back(record, latest))
    return latest


def purge(library: Library) -> list[Removed]:
    """Delete for good all that was removed. A removed bundled game comes back as it shipped."""
    with library.layout.changing():
        purged = removed(library)
        for slug in {each.game for each in purged if each.document}:
            game = library.open(slug)
            record = game.record()
            write_record(game.folder, replace(record, removed=()))
            in_use = {entry.file for entry in record.documents}
            for entry in record.entries:
                if entry.file and entry.file not in in_use:
                    (game.folder / ORIGINALS / entry.file).unlink(missing_ok=True)
        if library.layout.removed.exists():
            # Renamed first, so that a crash never leaves half a game to be brought back.
            shutil.rmtree(move(library.layout.removed, library.home / f"purged{PARTIAL}"), ignore_errors=True)
    return purged


def _with_document_back(record: Record, wanted: Removed) -> Record:
    removal = next(
        (r for r in record.removed if (r.entry.name, r.when) == (wanted.document, wanted.when)), None
    )
    if removal is None:  # another process has just brought it back
        return record
    usurpers = [e for e in record.documents if e == removal.replaced_by or same_name(e, removal.entry)]
    documents = [entry for entry in record.documents if entry not in usurpers]
    documents.insert(removal.place, removal.entry)
    # What made way is kept too, but behind the rest: undoing again goes further back, not to and fro.
    earliest = min(each.when for each in record.removed)
    behind = [Removal(entry, _just_before(earliest), removal.place, removal.entry) for entry in usurpers]
    others = [each for each in record.removed if each is not removal]
    return replace(record, documents=tuple(documents), removed=(*behind, *others))


def _bring_game_back(library: Library, game: Removed) -> Removed:
    """Under its own name, or with a number added if a new game has taken that."""
    with library.layout.changing():
        folder = removed_folder(library.layout, game.game, game.when)
        slug, title = game.game, game.title
        for number in count(2):
            if not (library.layout.games / slug).exists():
                break
            title = f"{game.title} ({number})"
            slug = names.slug(title)
        if title != game.title and (record := read_record(folder)):
            write_record(folder, replace(record, title=title))
        library.layout.games.mkdir(exist_ok=True)
        move(folder, library.layout.games / slug)
    return replace(game, game=slug, title=title)


def _just_before(when: str) -> str:
    return (datetime.fromisoformat(when) - timedelta(microseconds=1)).isoformat(timespec="microseconds")
