"""Finding the sequence of play that a book prints."""

from assistant.play.procedure.model import Procedure
from rules_index.model.rulebook import Rulebook


def find_sequence(rulebook: Rulebook) -> tuple[Procedure, str] | None:
    return None
