"""The player's games, bundled and added, and how a name finds one."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from rules_index.errors import UmpireError
from rules_index.files import write_atomically
from rules_index.library import names
from rules_index.library.bundled import bundles, first_record
from rules_index.library.game import Game
from rules_index.library.home import Home, default_path, folders_in
from rules_index.library.record import RECORD, Record, read_record
from rules_index.library.uploads import Added, Upload
from rules_index.model.source import Kind
from rules_index.progress import Progress, silent


class GameInfo(Struct, frozen=True):
    game: str
    title: str
    documents: tuple[str, ...]
    bundled: bool = False


class Library:
    def __init__(self, home: Path | None = None) -> None:
        self.layout = Home(home or default_path())
        self.home = self.layout.path
        self.layout.check()

    def games(self) -> list[GameInfo]:
        found = [
            GameInfo(slug, record.title, tuple(e.name for e in record.documents), record.bundle is not None)
            for slug, record in self._records().items()
        ]
        return sorted(found, key=lambda info: (names.key(info.title), info.game))

    def open(self, name: str | None = None) -> Game:
        """The game of this name, loosely; with no name, the last one used."""
        name = self.last_game if name is None else name
        if name is None:
            raise UmpireError("no-game", "Say which game.", "choose-game")
        if game := self.exactly(name):
            return game
        known = self._names()
        found = names.matching(name, known)
        if len(found) == 1:
            return self.open(found[0])
        if found:
            raise UmpireError(
                "ambiguous-game", f"“{name}” could be any of: {', '.join(found)}. Name one of them."
            )
        # A near name may be a sibling game, and its rules would be wrong: offer it, and never take it.
        unknown = f"No game is called “{name}”."
        if near := names.misspelt(name, known):
            raise UmpireError("unknown-game", f"{unknown} Did you mean {' or '.join(near[:3])}?")
        raise UmpireError("unknown-game", unknown, "list-games")

    def exactly(self, name: str) -> Game | None:
        """The game of this very name, apart from case and punctuation."""
        slug = names.slug(name)
        if not (record := self._record(slug)):
            wanted = names.key(name)
            same = (s for s, r in self._records().items() if wanted in (names.key(s), names.key(r.title)))
            slug = next(same, slug)
            record = self._record(slug)
        return Game(self.layout, slug, record) if record else None

    def similar(self, name: str) -> list[Game]:
        """The games that a player who typed this new name may have meant."""
        known = self._names()
        return [self.open(slug) for slug in names.matching(name, known) or names.misspelt(name, known)]

    def add(
        self,
        uploads: Sequence[Upload],
        game: str,
        kind: Kind | None = None,
        replaces: str | None = None,
        progress: Progress = silent,
    ) -> tuple[Game, list[Added]]:
        """Add documents to the game of this very name, which is created if it is new. All land, or none."""
        from rules_index.library.adding import add

        return add(self.layout, self.exactly, uploads, game, kind, replaces, progress)

    @property
    def last_game(self) -> str | None:
        with suppress(OSError, UnicodeError):
            slug = (self.home / "last-game").read_text(encoding="utf-8").strip()
            return slug if slug == names.slug(slug) and self._record(slug) else None
        return None

    def remember(self, game: Game) -> None:
        """Make this the last game used, if the library can be written to."""
        with suppress(UmpireError):
            if self.last_game != game.slug:
                write_atomically(self.home / "last-game", game.slug.encode())

    def _record(self, slug: str) -> Record | None:
        if record := read_record(self.layout.games / slug):
            return record
        return first_record(slug) if slug in bundles() and slug not in self._hidden() else None

    def _records(self) -> dict[str, Record]:
        hidden = self._hidden()
        records = {slug: first_record(slug) for slug in bundles() if slug not in hidden}
        for folder in folders_in(self.layout.games):
            try:
                if record := read_record(folder):
                    records[folder.name] = record
            except UmpireError:
                # One unreadable game must not shut the others; opening it says what is wrong.
                records[folder.name] = Record(title=f"{folder.name} (its {RECORD} cannot be read)")
        return records

    def _names(self) -> dict[str, list[str]]:
        aliases = {slug: bundle.aliases for slug, bundle in bundles().items()}
        return {
            slug: [slug, r.title, *aliases.get(r.bundle or "", ())] for slug, r in self._records().items()
        }

    def _hidden(self) -> set[str]:
        """The names of the removed games: a bundled one stays away for as long as it lies there."""
        return {folder.name.partition("~")[0] for folder in folders_in(self.layout.removed)}
