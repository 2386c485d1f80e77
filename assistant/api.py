"""Umpire's public Python interface. docs/scripting.md describes it; every other module is private."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import msgspec

from assistant.answer.conflict import known_conflicts
from assistant.answer.conversation import Conversation
from assistant.answer.lookup import all_views, find_case, view
from assistant.answer.routes import settle_typed
from assistant.play.outline import outline_of
from assistant.scripting import to_json
from assistant.session.report import import_report
from rules_index.compile.check import check
from rules_index.errors import UmpireError
from rules_index.library import Library
from rules_index.library.uploads import gather

__all__ = ["Umpire", "UmpireError"]

Json = dict[str, Any]


class Umpire:
    """A library of games. Each method returns what the command of its name prints with `--json`."""

    def __init__(self, home: str | os.PathLike[str] | None = None) -> None:
        self._library = Library(None if home is None else Path(home))
        self._conversation: Conversation | None = None

    def games(self) -> list[Json]:
        return _each(self._library.games())

    def add(self, *files: str | os.PathLike[str], game: str) -> list[Json]:
        return _each(import_report(*self._library.add(gather(map(Path, files)), game)))

    def layers(self, *, game: str) -> list[Json]:
        return _each(self._library.open(game).rulebook().layers)

    def show(self, case: str, *, game: str) -> Json:
        rulebook = self._library.open(game).rulebook()
        return _json(view(rulebook, find_case(rulebook, case)))

    def cases(self, *, game: str) -> list[Json]:
        return _each(all_views(self._library.open(game).rulebook()))

    def ask(self, question: str, *, game: str) -> Json:
        """Each question stands alone. The first waits for the models, and no language model is asked."""
        opened = self._library.open(game)
        if not self._conversation or self._conversation.game.slug != opened.slug:
            self._conversation = Conversation(self._library, opened)
        self._conversation.prepare()
        self._conversation.forget()
        return _json(self._conversation.answer(question, self._conversation.situation()))

    def conflict(self, first: str, second: str, *, game: str) -> Json:
        return _json(settle_typed(self._library.open(game).rulebook(), [first, second]))

    def conflicts(self, case: str | None = None, *, game: str) -> list[Json]:
        rulebook = self._library.open(game).rulebook()
        return _each(known_conflicts(rulebook, None if case is None else find_case(rulebook, case)))

    def check(self, *, game: str) -> list[Json]:
        opened = self._library.open(game)
        return _each(check(opened.rulebook(), opened.documents()))

    def walk_outline(self, *, game: str) -> Json:
        return _json(outline_of(self._library.open(game)))


def _json(result: object) -> Json:
    return msgspec.json.decode(to_json(result), type=Json)


def _each(results: Iterable[object]) -> list[Json]:
    return [_json(result) for result in results]
