"""The one exception that front ends show to the player."""


class UmpireError(Exception):
    """A request that cannot be met. The message is one line: what, why, and what to do next.

    `code` is a stable kebab-case name for scripts, such as "unknown-game" or "empty-file".
    """

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
