"""The one exception that front ends show to the player."""

from rules_index.notices import Advice, Notice


class UmpireError(Exception):
    """A request that cannot be met. The message is one line: what, why, and what to do next.

    `code` is a stable kebab-case name for scripts, such as "unknown-game" or "empty-file". Where the next
    thing to do differs between front ends, it is given as `advice` and left out of the message.
    """

    def __init__(self, code: str, message: str, advice: Advice | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.advice = advice

    @property
    def notice(self) -> Notice:
        return Notice(self.code, self.message, self.advice)
