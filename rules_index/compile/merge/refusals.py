"""Why an edit is not carried out."""

from rules_index.model.amendment import ReasonCode

NO_PLACE = "it does not say exactly which words go where"


class UncertainError(Exception):
    """An edit that is not to be carried out. `missing` are words that it quotes and the case lacks."""

    def __init__(self, reason: str, code: ReasonCode = "unplaced", missing: str = "") -> None:
        super().__init__(reason)
        self.reason, self.code, self.missing = reason, code, missing


class AlreadyError(UncertainError):
    """An edit whose result the case has already."""

    def __init__(self) -> None:
        super().__init__("the case already reads so", "already")


def brief(words: str) -> str:
    """Quoted words, cut short to fit into a reason."""
    return words if len(words) <= 50 else words[:45].rpartition(" ")[0] + " …"
