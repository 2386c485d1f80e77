"""One open game, shared by any number of threads and conversations.

Each part imports what it needs when it is first used, so that a lookup loads neither search nor play.
"""

import threading
from collections.abc import Callable
from typing import TYPE_CHECKING

from assistant.answer.results import Answer
from assistant.play.results import Outline
from assistant.session.changes import Changes, Listener
from assistant.session.editions import Editions
from assistant.session.errata import Errata
from assistant.session.originals import Originals
from assistant.session.play import Play
from assistant.session.results import GameState
from assistant.session.rules import Rules
from assistant.session.table import Table
from assistant.wording import failure
from rules_index.library import Game, Library
from rules_index.progress import Progress, silent

if TYPE_CHECKING:
    from assistant.answer.ask import Asker
    from assistant.session.conversation import Conversation
    from assistant.session.feedback import FeedbackBook
    from assistant.session.search import SearchResult


class GameSession:
    """Every method blocks, and may be called from any thread. Changes wait their turn; reading never does."""

    def __init__(self, library: Library, game: Game) -> None:
        self.library = library
        self.game = game
        self._changes = Changes(game.folder)
        self.rules = Rules(game, self._changes)
        self.table = Table(game.cache, self._changes)
        self.originals = Originals(game, self._changes)
        self.play = Play(game, self._changes, self.table)
        self.errata = Errata(game, self._changes)
        self.editions = Editions(game)
        self._state: GameState | None = None
        self._asker: Asker | None = None
        self._creating_asker = threading.Lock()
        self._preparing = threading.Lock()

    def conversation(self, logs_rolls: bool = True) -> "Conversation":
        """A new conversation, with a topic of its own. All of them share the index and the models."""
        asker = self._search()
        from assistant.session.conversation import Conversation

        return Conversation(self.library, asker, self.play, logs_rolls)

    def ask(self, question: str, situated: bool = True, judged: bool = False) -> Answer:
        """Answer a question that stands alone, and change nothing.

        `situated` leans on the saved game. `judged` waits for the player's judge.
        """
        conversation = self.conversation(logs_rolls=False)
        answer = conversation.answer(question, situated)
        return [answer, *(conversation.judged(answer, situated) if judged else ())][-1]

    def require_judge(self) -> None:
        """Refuses unless a judge has passed its exam and is switched on."""
        from assistant.judge.stored import judge_in_use

        judge_in_use(self.library.home)

    def search(self, question: str, limit: int | None = None) -> "SearchResult":
        """The best passages, the outline and the charts, for a caller that will choose for itself."""
        asker = self._search()
        from assistant.session.search import search_widely

        return search_widely(asker, self.play.charts(), question, limit)

    @property
    def feedback(self) -> "FeedbackBook":
        """What the player has said of answers."""
        from assistant.session.feedback import FeedbackBook

        return FeedbackBook(self.game, self._changes, self._search)

    @property
    def has_models(self) -> bool:
        """Whether the models are loaded. Until then, questions are answered on keywords."""
        return self._asker is not None and self._asker.ready

    def prepare(self, progress: Progress = silent) -> None:
        """Index the game and load the models, fetching them if need be. Questions may be asked meanwhile."""
        with self._preparing:
            self._search().prepare(progress)

    def subscribe(self, listener: Listener) -> Callable[[], object]:
        """Call `listener` after each change made through this session. Gives the function that stops it.

        The listener runs in the thread that made the change, so it must be quick and must not raise.
        """
        return self._changes.subscribe(listener)

    def version(self) -> str:
        """A name that differs after any change to the game. Poll it to see what other processes do."""
        return self._changes.version() + self.table.version()

    def state(self, progress: Progress = silent) -> GameState:
        """The rules and the saved game, read once for each version. It waits for a change under way."""
        with self._changes.lock:
            version = self.version()
            if not self._state or self._state.version != version:
                rulebook = self.game.rulebook(progress=progress)
                try:
                    position, outline = self.play.position(), self.play.outline()
                except Exception as error:  # a bad procedure or save stops the walkthrough and nothing else
                    position, outline = None, Outline(False, (), notice=failure(error))
                self._state = GameState(rulebook, position, outline, version)
            return self._state

    def _search(self) -> "Asker":
        with self._creating_asker:
            from assistant.answer.ask import Asker

            self._asker = self._asker or Asker(self.game)
            return self._asker
