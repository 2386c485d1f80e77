"""Which procedure a game is played by: the player's own, the bundled one, or the one that the book prints."""

from pathlib import Path
from typing import Literal

from msgspec import Struct

from assistant.play.procedure import PROCEDURE
from rules_index.library import Game
from rules_index.library.play_aids import sequence_of
from rules_index.library.record import read_if_there
from rules_index.model.procedure import Procedure
from rules_index.model.rulebook import Rulebook

Origin = Literal["own", "bundled", "found", "none"]


class Written(Struct, frozen=True):
    """A procedure file."""

    origin: Origin
    path: Path
    content: bytes


def written_for(game: Game) -> Written | None:
    folders: tuple[tuple[Origin, Path | None], ...] = (("own", game.folder), ("bundled", game.bundle))
    for origin, folder in folders:
        if folder and (content := read_if_there(folder / PROCEDURE)) is not None:
            return Written(origin, folder / PROCEDURE, content)
    return None


def procedure_for(game: Game, rulebook: Rulebook, written: Written | None) -> tuple[Procedure, Origin]:
    """A bundled procedure that is partial gives way to the sequence in a real rulebook."""
    from assistant.play.procedure.completing import completed
    from assistant.play.procedure.load import load_procedure

    if not written:
        found = sequence_of(game, rulebook)
        return found, "found" if found.steps else "none"
    procedure = load_procedure(written.content, str(written.path))
    if written.origin == "bundled" and procedure.partial:
        found = sequence_of(game, rulebook)
        if found.source and not found.source.digest and found.source.kind in ("rules", "aid"):
            switched_off = any(
                each.digest_of and not each.in_play and not each.document for each in rulebook.layers
            )
            return found if switched_off else completed(procedure, found), "found"
    return procedure, written.origin
