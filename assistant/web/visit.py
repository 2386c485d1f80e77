"""One request, as a page sees it; and the two things that it can give back, a page or an outcome."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from msgspec import Struct
from starlette.datastructures import QueryParams

from assistant.play.results import Position
from assistant.session.results import GameState
from assistant.views.blocks import Block
from assistant.views.presenter import Presenter
from assistant.web.addresses import Addresses
from assistant.web.forms import Form
from assistant.web.games import OpenGame, Player
from rules_index.errors import UmpireError


@dataclass(frozen=True)
class Picture:
    address: str
    description: str


Part = Sequence[Block] | Form | Picture
"""When the game changes, only the parts that differ are drawn again. So a form keeps what is typed in it."""


@dataclass(frozen=True)
class Page:
    title: str
    tab: str
    """The address, within the game, of the tab to light."""
    parts: Sequence[Part]
    beside: Sequence[Block] = ()
    """Shown only where the screen is wide."""
    after: Sequence[Block] = ()
    """Beside the parts where the screen is wide, and else under them."""
    controls: Sequence[Block] = ()
    """Buttons that stay under the thumb, in place of the line to ask in."""
    titled: bool = True
    """False where the first part says what the page is, and only a screen reader needs the title."""
    other_text: str | None = None
    """The address of the case on this page as printed, or as it stands if this is the printed text."""
    status: int = 200


class Outcome(Struct, frozen=True):
    """What a change tells the page's script."""

    go: str = ""
    """The address to go to. With none, the page stays and is drawn again."""
    say: str = ""


class Visit:
    """`values` holds the request's path parameters, query and form fields."""

    def __init__(self, game: OpenGame, player_name: str, values: QueryParams) -> None:
        self.game = game
        self.session = game.session
        self.player_name = player_name
        self.values = values
        self.at = Addresses(game.session.game.slug)

    @cached_property
    def state(self) -> GameState:
        return self.session.state()

    @cached_property
    def presenter(self) -> Presenter:
        return self.game.presenter(self.state.rulebook)

    @property
    def position(self) -> Position | None:
        """None also for a game that cannot be read, so that the page which says so can be drawn."""
        try:
            return self.state.position
        except UmpireError:
            return None

    @property
    def player(self) -> Player | None:
        """None until this browser has asked something."""
        return self.game.players.get(self.player_name)

    def value(self, name: str) -> str:
        return self.values.get(name, "").strip()

    def number(self, name: str) -> float | None:
        """None if the field is empty."""
        if not (typed := self.value(name).replace("−", "-").replace(",", ".")):
            return None
        try:
            number = float(typed)
        except ValueError:
            number = math.nan
        if not abs(number) < 1e9:
            raise UmpireError("bad-value", f"“{typed[:20]}” is not a number that can be used here.")
        return number

    def whole(self, name: str) -> int | None:
        number = self.number(name)
        if number is not None and not number.is_integer():
            raise UmpireError("bad-value", f"{number:g} is not a whole number.")
        return None if number is None else int(number)
