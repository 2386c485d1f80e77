"""The addresses within one game, and the actions that only the page has."""

from urllib.parse import quote, urlencode

from assistant.views.actions import Action

GAME_PREFIX = "/g"


class Go(Action, frozen=True):
    address: str


class Send(Action, frozen=True):
    """Post to the address, as a form with no fields would."""

    address: str


class Fill(Action, frozen=True):
    """Put this in the line to ask in, for the player to go on with."""

    line: str


class Addresses:
    def __init__(self, slug: str) -> None:
        self._slug = slug

    def __call__(self, *path: str, **query: object) -> str:
        """Such as "/g/sarne/case/4.2?printed=1". Empty values are left out of the query."""
        parts = "/".join(quote(part, safe="") for part in (self._slug, *path))
        given = urlencode({name: value for name, value in query.items() if value}, doseq=True)
        return f"{GAME_PREFIX}/{parts}" + (f"?{given}" if given else "")
