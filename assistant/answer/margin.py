"""Writing and deleting house rules and notes, by the names that a player types."""

from assistant.answer.lookup import find_case, note_view
from assistant.answer.results import NoteView
from rules_index.errors import UmpireError
from rules_index.library import Game
from rules_index.model.notes import NoteKind


def write_note(game: Game, kind: NoteKind, case: str, text: str, over: str | None = None) -> NoteView:
    """With `over`, a house ruling that `case` prevails over that one."""
    rulebook = game.rulebook()
    cases = [find_case(rulebook, typed) for typed in (case, over) if typed is not None]
    if len(cases) == 2 and cases[0] is cases[1]:
        raise UmpireError("same-case", f"{cases[0].label} cannot prevail over itself. Name the other case.")
    return _view(game, game.add_note(kind, text, cases, None if over is None else 0).id)


def remove_note(game: Game, id_: str) -> NoteView:
    gone = _view(game, id_)
    game.remove_note(id_)
    return gone


def _view(game: Game, id_: str) -> NoteView:
    for placed in game.rulebook().notes:
        if placed.note.id == id_:
            return note_view(placed)
    raise UmpireError("unknown-note", f"No note has the id “{id_}”.", "list-notes")
