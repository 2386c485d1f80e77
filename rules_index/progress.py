"""How slow work reports to whichever front end started it."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Called with what is being done, the units finished, and the units in all (0 when unknown)."""


def silent(task: str, done: int, total: int) -> None:
    """Report to nobody."""
