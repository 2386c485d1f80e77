"""The games that the server has open, and each player's conversation in them."""

import secrets
import threading
import time
from collections import OrderedDict
from contextlib import suppress
from dataclasses import dataclass

from assistant.answer.results import Answer, Verdict
from assistant.session import GameSession
from assistant.session.conversation import Conversation
from assistant.session.results import Reply
from assistant.views.presenter import Presenter
from assistant.web.advice import ADVICE
from assistant.web.offers import Offers
from rules_index.errors import UmpireError
from rules_index.model.rulebook import Rulebook

LOOK_SECONDS = 0.1
"""How often the game's files are looked at while a page waits for a change."""

_MOST_PLAYERS = 64
_MOST_EXCHANGES = 60


@dataclass(eq=False)
class Exchange:
    id: str
    line: str
    reply: Reply


class Player:
    """One browser's conversation."""

    def __init__(self, conversation: Conversation) -> None:
        self.conversation = conversation
        self.exchanges: list[Exchange] = []
        """The latest first."""
        self.revised = 0
        """How many times an answer that was already shown has been replaced by a later form."""

    def remember(self, line: str, reply: Reply) -> Exchange:
        exchange = Exchange(secrets.token_hex(6), line, reply)
        self.exchanges = [exchange, *self.exchanges][:_MOST_EXCHANGES]
        return exchange

    def exchange(self, id_: str) -> Exchange | None:
        return next((each for each in self.exchanges if each.id == id_), None)

    def revise(self, exchange: Exchange, answer: Answer) -> None:
        """Put each later form of the answer in its place. This waits for the player's language model."""
        for later in self.conversation.revisions(answer):
            exchange.reply = later
            self.revised += 1


class OpenGame:
    """A session, with what is worked out from it once for all the players."""

    def __init__(self, session: GameSession) -> None:
        self.session = session
        self.players: OrderedDict[str, Player] = OrderedDict()
        self.offers = Offers()
        self._joining = threading.Lock()
        self._presenter = Presenter(session.game.title, Rulebook(), ADVICE)
        self._conflicts: tuple[str, list[Verdict]] | None = None
        self._looked = (0.0, "")
        self.unaddressed = session.conversation()
        """For suggestions to a player who has asked nothing yet."""
        threading.Thread(target=self._prepare, name="umpire-prepare", daemon=True).start()

    def player(self, name: str) -> Player:
        """A new name joins. Past the limit, whoever has been silent longest loses their conversation."""
        with self._joining:
            if name not in self.players:
                self.players[name] = Player(self.session.conversation())
            self.players.move_to_end(name)
            if len(self.players) > _MOST_PLAYERS:
                self.players.popitem(last=False)
            return self.players[name]

    def presenter(self, rulebook: Rulebook) -> Presenter:
        presenter = self._presenter
        if presenter.rulebook.stamp != rulebook.stamp:
            presenter = self._presenter = Presenter(presenter.title, rulebook, ADVICE)
        return presenter

    def conflicts(self, rulebook: Rulebook) -> list[Verdict]:
        if not self._conflicts or self._conflicts[0] != rulebook.stamp:
            self._conflicts = rulebook.stamp, self.session.rules.conflicts()
        return self._conflicts[1]

    def version_for(self, name: str) -> str:
        """Differs when this player's pages may. It is at most `LOOK_SECONDS` old."""
        if time.monotonic() - self._looked[0] >= LOOK_SECONDS:
            self._looked = time.monotonic(), self.session.version()
        player = self.players.get(name)
        return f"{self._looked[1]}-{player.revised if player else 0}"

    def _prepare(self) -> None:
        with suppress(UmpireError):  # each page of this game will say what is wrong
            self.session.prepare()


class OpenGames:
    """The game that is served, and any other of the library's that a player turns to."""

    def __init__(self, first: GameSession) -> None:
        self.library = first.library
        self.first = first.game.slug
        self.closing = False
        self.opened = {self.first: OpenGame(first)}
        self._opening = threading.Lock()

    def open(self, slug: str) -> OpenGame:
        if game := self.opened.get(slug):
            return game
        with self._opening:
            if slug not in self.opened:
                if slug not in (info.game for info in self.library.games()):
                    raise UmpireError("unknown-game", "The library has no such game.")
                self.opened[slug] = OpenGame(GameSession(self.library, self.library.open(slug)))
            return self.opened[slug]
