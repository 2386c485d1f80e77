"""The player's house rules, notes and bookmarks."""

from collections.abc import Sequence

from assistant import wording
from assistant.answer.results import NoteView
from assistant.views.actions import RemoveNote
from assistant.views.blocks import Block, Panel, Prose, Row, spaced
from assistant.views.presenter import Presenter
from assistant.views.text import button, text
from rules_index.notices import Notice

_KINDS = {"house": "House rule", "note": "Note", "bookmark": "Bookmark"}


def note_view(presenter: Presenter, note: NoteView) -> list[Block]:
    """A note beside its case."""
    title = Prose(text(_title(note), "remark", "strong", "house"))
    return [Panel([title, Prose(presenter.prose(note.text))], "house", "firm")]


def changed_note_view(lead: str, presenter: Presenter, note: NoteView) -> list[Block]:
    """A note that was just written or deleted; `lead` says which."""
    cases = text(" and ").join(map(presenter.case, note.cases))
    return [Prose(text(f"{lead} ") + cases + text(f" (id {note.id})", "muted")), *note_view(presenter, note)]


def notes_view(presenter: Presenter, notes: Sequence[NoteView]) -> list[Block]:
    """Notes in a list, each with the cases that it is on."""

    def entry(note: NoteView) -> list[Block]:
        title = text(_title(note), "doubt" if note.lost else "house")
        head = Row([*map(presenter.case, note.cases), title, button("delete", RemoveNote(note.id))], " · ")
        return [head, Prose(presenter.prose(note.text))] if note.text else [head]

    none = Notice("no-notes", "There are none yet.", "write-note")
    return spaced(map(entry, notes)) or [presenter.notice(none, "aside")]


def _title(note: NoteView) -> str:
    states = [
        f"{note.winner} prevails" if note.winner else "",
        "its case is no longer in the documents" if note.lost else "",
        "" if note.in_play else wording.NOT_IN_PLAY,
    ]
    return ", ".join(filter(None, (f"{_KINDS[note.kind]} of {note.created}", *states)))
