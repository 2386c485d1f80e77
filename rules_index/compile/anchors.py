"""Finding again the case that a note was written on, after the documents have changed."""

from collections.abc import Iterable, Sequence

from rules_index.compile.words import id_suffix, title_key, words_of
from rules_index.model.notes import Anchor, Note, PlacedNote
from rules_index.model.rulebook import Case
from rules_index.model.text import plain_text

_OPENING = 40
"""How many of a case's words an anchor keeps."""
_REVISED = 0.35
"""Under its old id, a case is still itself with this share of its words."""
_MOVED = 0.7
"""Under another id, it needs this share."""


def anchor_for(case: Case) -> Anchor:
    return Anchor(case.id, case.title, _opening(case))


def place_notes(
    notes: Sequence[Note], cases: Sequence[Case], house_in_play: bool, editions: Iterable[str] = ()
) -> tuple[PlacedNote, ...]:
    """Every note, with the cases that it stands on today. One whose case is gone is kept, with None."""
    finder = _Finder(cases, editions)
    return tuple(
        PlacedNote(note, tuple(map(finder.find, note.anchors)), house_in_play or note.kind != "house")
        for note in notes
    )


class _Finder:
    def __init__(self, cases: Sequence[Case], editions: Iterable[str]) -> None:
        self._editions = set(map(id_suffix, editions))
        self._cases = {case.id: case for case in cases}
        self._words: dict[str, frozenset[str]] = {}

    def find(self, anchor: Anchor) -> str | None:
        # A note on "3.2@old-rules" was made while that edition stood beside the one in play.
        same = self._cases.get(anchor.id) or self._cases.get(self._bare(anchor.id))
        if not anchor.words:
            return self._by_title(anchor, same)
        wanted = frozenset(words_of(anchor.words))
        kept = self._likeness(wanted, same) if same else 0.0
        if kept == 1:
            return same.id if same else None
        # Of equally good places, the first in play.
        best = max(self._cases.values(), key=lambda c: (self._likeness(wanted, c), c.in_play), default=None)
        if best and self._likeness(wanted, best) >= max(_MOVED, kept + 0.1):
            return best.id
        if same and (kept >= _REVISED or same.printed is None or _same_title(anchor, same)):
            return same.id
        return self._by_title(anchor, None)

    def _bare(self, id_: str) -> str:
        bare, _, suffix = id_.partition("@")
        return bare if suffix in self._editions else id_

    def _by_title(self, anchor: Anchor, same: Case | None) -> str | None:
        if same and (not anchor.title or not same.title or _same_title(anchor, same)):
            return same.id
        titled = [case for case in self._cases.values() if _same_title(anchor, case)]
        if len(titled) == 1:
            return titled[0].id
        # A numbered case that had no text was known by its number alone.
        return same.id if same and same.number and not titled else None

    def _likeness(self, wanted: frozenset[str], case: Case) -> float:
        if case.id not in self._words:
            self._words[case.id] = frozenset(words_of(_opening(case)))
        found = self._words[case.id]
        return len(wanted & found) / max(len(wanted | found), 1)


def _opening(case: Case) -> str:
    return " ".join(plain_text(case.printed or ()).split(maxsplit=_OPENING)[:_OPENING])


def _same_title(anchor: Anchor, case: Case) -> bool:
    return bool(anchor.title) and title_key(anchor.title) == title_key(case.title)
