"""A session's rules: its cases, conflicts, layers, and the player's notes."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from assistant.answer import lookup
from assistant.answer.results import CaseView, NoteView, Verdict
from assistant.session.changes import Changes
from rules_index.errors import UmpireError
from rules_index.library import Game
from rules_index.model.notes import NoteKind
from rules_index.model.rulebook import Case, Finding, Layer, Rulebook
from rules_index.model.source import Source
from rules_index.notices import Notice

if TYPE_CHECKING:
    from rules_index.search.portable import PortableIndex


class Rules:
    def __init__(self, game: Game, changes: Changes) -> None:
        self._game = game
        self._changes = changes

    def book(self) -> Rulebook:
        """The rules as they stand now."""
        return self._game.rulebook()

    def find(self, typed: str) -> Case:
        """The case with this number, id or title."""
        return lookup.find_case(self.book(), typed)

    def case(self, typed: str) -> CaseView:
        rulebook = self.book()
        return self.view(rulebook, lookup.find_case(rulebook, typed))

    def view(self, rulebook: Rulebook, case: Case) -> CaseView:
        """A case of that rulebook, with the charts that it names and does not print."""
        found = lookup.view(rulebook, case)
        if not any(word in f"{case.title} {case.text}".lower() for word in ("table", "chart")):
            return found
        from rules_index.library.play_aids import charts_of

        own = (chart for chart in charts_of(self._game, rulebook).charts if chart.link == case.id)
        apart = (chart for chart in own if chart.kind != "unparsed" and chart.named_in[0] != case.id)
        return replace(found, charts=tuple(apart))

    def cases(self) -> list[CaseView]:
        return lookup.all_views(self.book())

    def conflict(self, typed: Sequence[str]) -> Verdict:
        """The verdict on two cases, on the first known conflict of one, or on a question in words."""
        from assistant.answer.routes import settle_typed

        return settle_typed(self.book(), typed)

    def conflicts(self, case: str | None = None) -> list[Verdict]:
        from assistant.answer.conflict import known_conflicts

        rulebook = self.book()
        return known_conflicts(rulebook, None if case is None else lookup.find_case(rulebook, case))

    def check(self) -> list[Finding]:
        from rules_index.compile.check import check

        return check(self.book(), self._game.documents())

    def portable_index(self) -> "PortableIndex":
        """What a page needs to search the rules in play by keywords."""
        from rules_index.search.portable import portable_index

        return portable_index(self.book(), (self._game.home.path, self._game.folder))

    def original(self, source: Source) -> Path:
        """The file that the player added."""
        if source.digest:
            raise UmpireError("digest", "A digest has no original in your library.", "add-document")
        return self._game.original(source.document)

    def layer(self, typed: str) -> Layer:
        """The layer with this id, or with these words in its title."""
        from rules_index.compile.layers import find_layer

        return find_layer(self.book(), typed)

    def switch(self, layers: Sequence[str], on: bool) -> list[Notice]:
        """Put layers in or out of play, in the saved game too. Says which still wait for another layer."""
        from assistant.play.walk import switch_layer

        with self._changes.making():
            ids = [self.layer(typed).id for typed in layers]
            for id_ in ids:
                switch_layer(self._game, id_, on)
        waiting = (each for each in self.book().layers if on and each.id in ids and not each.in_play)
        return [
            Notice("layer-waits", f"{each.id} is switched on, but comes into play only with: {needs}.")
            for each in waiting
            for needs in [", ".join(filter(None, (*each.requires, each.document)))]
        ]

    def order(self, layers: Sequence[str]) -> None:
        """Set the precedence of these layers among themselves, strongest first. None restores the default."""
        with self._changes.making():
            wanted = list(dict.fromkeys(self.layer(typed).id for typed in layers))
            queue, rulebook = iter(wanted), self.book()
            # A verdict takes the stored order for the player's word, so no other layer is stored.
            named = [layer.id for layer in rulebook.layers if layer.id in (*wanted, *rulebook.ordered)]
            self._game.reorder([next(queue) if id_ in wanted else id_ for id_ in named] if wanted else ())

    def notes(self) -> list[NoteView]:
        """House rules, notes and bookmarks."""
        return [lookup.note_view(placed) for placed in self.book().notes]

    def note(self, id_: str) -> NoteView:
        if found := next((note for note in self.notes() if note.id == id_), None):
            return found
        raise UmpireError("unknown-note", f"No note has the id “{id_}”.", "list-notes")

    def add_note(
        self, kind: NoteKind, text: str, cases: Sequence[Case], winner: int | None = None
    ) -> NoteView:
        """On one case, or on both sides of a conflict; `winner` is then the index of one that prevails."""
        if len(cases) == 2 and cases[0].id == cases[1].id:
            raise UmpireError(
                "same-case", f"{cases[0].label} cannot prevail over itself. Name the other case."
            )
        with self._changes.making():
            return self.note(self._game.add_note(kind, text, cases, winner).id)

    def remove_note(self, id_: str) -> NoteView:
        with self._changes.making():
            gone = self.note(id_)
            self._game.remove_note(id_)
        return gone
