"""The player's verdicts on answers: "this was it" and "wrong"."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from assistant.answer.results import Passage
from assistant.session.changes import Changes
from assistant.wording import plain
from rules_index.errors import UmpireError
from rules_index.library import Game
from rules_index.library.feedback import add_feedback, read_feedback, remove_feedback
from rules_index.model.feedback import Feedback

if TYPE_CHECKING:
    from assistant.answer.ask import Asker

_FARTHEST_PASSAGE = 24


class FeedbackBook:
    def __init__(self, game: Game, changes: Changes, asker: Callable[[], "Asker"]) -> None:
        self._game = game
        self._changes = changes
        self._asker = asker

    def all(self) -> list[Feedback]:
        return read_feedback(self._game)

    def rate(self, question: str, passage: Passage, right: bool) -> Feedback:
        """Record a verdict on a passage that was shown for this question."""
        with self._changes.making():
            return add_feedback(self._game, plain(question), right, passage.quote, passage.id, passage.case)

    def rate_numbered(self, question: str, number: int, right: bool) -> Feedback:
        """Record a verdict on the question's first, second or later passage, as it is answered now."""
        shown = (
            self._asker().ask(question, skip=number - 1).passages if 0 < number <= _FARTHEST_PASSAGE else ()
        )
        if not shown:
            raise UmpireError("unknown-passage", f"That question has no passage number {number}.")
        return self.rate(question, shown[0], right)

    def remove(self, id_: str) -> Feedback:
        with self._changes.making():
            return remove_feedback(self._game, id_)

    def question_set(self) -> list[dict[str, object]]:
        """The questions that the player found the answer to, as rows that `benchmarks/accuracy.py` reads."""
        chosen: dict[str, list[Feedback]] = {}
        for each in self.all():
            if each.right:
                chosen.setdefault(each.question, []).append(each)
        return [
            {
                "id": own[0].id,
                "game": self._game.slug,
                "kind": "table-talk",
                "question": question,
                "evidence": [each.quote for each in own],
                "cases": [each.case for each in own if each.case],
            }
            for question, own in chosen.items()
        ]
