"""One question, answered from one game's documents."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from assistant.answer import missing
from assistant.answer.passages import case_of, to_passage
from assistant.answer.related import related_to
from assistant.answer.results import Answer
from assistant.wording import plain
from rules_index.library import Game
from rules_index.model.amendment import Amendment
from rules_index.model.rulebook import Rulebook
from rules_index.notices import Notice
from rules_index.progress import Progress, silent
from rules_index.search.candidate import Candidate
from rules_index.search.searcher import Found, Searcher
from rules_index.search.windows import text_of

LONGEST_QUESTION = 2000
_PASSAGES = 4

Status = Literal["answered", "unsure", "not_found"]


class Asker:
    def __init__(self, game: Game) -> None:
        self.game = game
        self._searcher = Searcher(game.cache, (game.home.path, game.folder))

    @property
    def ready(self) -> bool:
        """Whether the models are loaded. Until then, questions are answered on keywords."""
        return self._searcher.ready

    def prepare(self, progress: Progress = silent) -> None:
        """Index the game and load the models, fetching them if need be. May run beside `ask`."""
        self._searcher.prepare(self.game.rulebook(progress=progress), progress)

    def ask(
        self, question: str, *, situation: Sequence[str] = (), keywords_only: bool = False, skip: int = 0
    ) -> Answer:
        """`situation` is the walkthrough's cases, phase, side and weather; `skip`, the passages shown."""
        nothing = Answer(question, "not_found", "full" if self.ready and not keywords_only else "keywords")
        if len(question) > LONGEST_QUESTION:
            notice = f"That is over {LONGEST_QUESTION:,} characters. Ask it in a sentence or two."
            return replace(nothing, notices=(Notice("too-long", notice),))
        if not any(letter.isalnum() for letter in question):
            notice = "Ask a question about the rules, or give a case number."
            return replace(nothing, notices=(Notice("no-question", notice),))
        rulebook = self.game.rulebook()
        found = self._searcher.search(
            rulebook,
            plain(question),
            situation=situation,
            keywords_only=keywords_only,
            wanted=skip + _PASSAGES,
        )
        return to_answer(question, rulebook, found, skip)

    def find(self, question: str, *, situation: Sequence[str] = (), wanted: int = _PASSAGES) -> Found:
        """The best passages, before they are made an answer."""
        question = plain(question[:LONGEST_QUESTION])
        return self._searcher.search(self.game.rulebook(), question, situation=situation, wanted=wanted)

    def strange_words(self, question: str) -> list[str]:
        """The question's words that the documents do not have in any wording."""
        query = self._searcher.read(self.game.rulebook(), plain(question[:LONGEST_QUESTION]))
        return [topic.word for topic in query.topics if not topic.wordings]

    def could_answer(self, question: str) -> bool:
        """Whether keywords find a passage that is more likely right than not."""
        rulebook = self.game.rulebook()
        question = plain(question[:LONGEST_QUESTION])
        return self._searcher.search(rulebook, question, keywords_only=True).ranking.confidence > 0.5


def to_answer(question: str, rulebook: Rulebook, found: Found, skip: int = 0) -> Answer:
    best = found.ranking.best
    status = _status(rulebook, found)
    notices = missing.notices(rulebook, found, answered=status == "answered")
    if status != "not_found" and (newer := _superseding(rulebook, best[0])):
        best = sorted(best, key=lambda each: (each.entry.kind, each.entry.id) != ("amendment", newer.id))
        status = "unsure"
        changed = f"An amendment in {newer.source.document} changes this rule. Read it first."
        notices = (Notice("superseded", changed), *notices)
    best = best[skip : skip + _PASSAGES]
    if skip:
        status = "unsure" if best else "not_found"
        notices = () if best else (Notice("no-more", "There is no more on that."),)
    return Answer(
        question,
        status,
        found.mode,
        tuple(to_passage(rulebook, candidate) for candidate in best),
        related_to(rulebook, found, best[0]) if best else (),
        repairs=found.query.repairs,
        notices=(*notices, *(Notice("keywords-only", why) for why in found.notices)),
    )


def _superseding(rulebook: Rulebook, first: Candidate) -> Amendment | None:
    case = case_of(rulebook, first.entry, first.deciding) if first.entry.kind == "case" else None
    if first.entry.kind != "amendment" and not (case and case.amendments):
        return None
    return rulebook.superseded_by(case.id if case else first.entry.id, text_of(first.entry, first.quote))


def _status(rulebook: Rulebook, found: Found) -> Status:
    ranking, weights = found.ranking, found.weights
    if not ranking.best or ranking.confidence < weights.unsure:
        return "not_found"
    first = ranking.best[0].entry
    # An optional rule may be asked about while it is off; errata that are off are not the rule.
    sure = ranking.confidence >= weights.answered and (first.in_play or first.kind == "case")
    lacking = found.query.has_unknown_subject or missing.unknown_cases(rulebook, found.query)
    return "answered" if sure and not lacking else "unsure"
