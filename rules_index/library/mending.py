"""The player's corrected copy of a document, which is read in place of the original."""

from pathlib import Path

from rules_index.errors import UmpireError
from rules_index.files import move, write_atomically
from rules_index.library import derived
from rules_index.library.game import Game
from rules_index.library.record import now, write_record


def begin(game: Game, document: str) -> Path:
    """The file to edit. The first time, it is written from the document as it was parsed."""
    from rules_index.parse.as_markdown import as_markdown

    entry = game.entry(document)
    fix = game.fix(entry)
    if not fix.exists():
        markdown = as_markdown(derived.document_of(game.cache, game.origin(entry)))
        with game.home.changing():
            write_record(game.folder, game.record())
            write_atomically(fix, markdown.encode())
    return fix


def discard(game: Game, document: str) -> Path:
    """Go back to the original. The copy may be an evening's work, so it is only renamed, to this path."""
    entry = game.entry(document)
    fix = game.fix(entry)
    if not fix.exists():
        raise UmpireError("not-mended", f"{entry.name} has no mended copy, so the original is in use.")
    with game.home.changing():
        return move(fix, fix.with_name(f"{fix.stem}.discarded-{now()[:23].replace(':', '')}.md"))
