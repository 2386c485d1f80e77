"""One question, answered from one game's documents."""

import dataclasses
from collections.abc import Iterator, Sequence
from contextlib import suppress

from assistant.answer import missing
from assistant.answer.certainty import certainty_of, is_off_and_unasked
from assistant.answer.first_place import superseding, with_amendment_first, with_ruling_first
from assistant.answer.passages import to_passage
from assistant.answer.related import related_to
from assistant.answer.results import Answer
from assistant.answer.scenario import one_scenario_of, scenario_notice
from assistant.answer.topics import nearest_chapters, topic_of
from assistant.wording import plain
from rules_index.errors import UmpireError
from rules_index.library import Game
from rules_index.library.feedback import FeedbackFile
from rules_index.model.feedback import Feedback
from rules_index.model.rulebook import Rulebook
from rules_index.notices import Notice
from rules_index.progress import Progress, silent
from rules_index.search.searcher import Found, Mode, Searcher

LONGEST_QUESTION = 2000
_PASSAGES = 4


class Asker:
    def __init__(self, game: Game) -> None:
        self.game = game
        self._searcher = Searcher(game.cache, (game.home.path, game.folder))
        self._feedback = FeedbackFile(game)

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
        return self.search(question, situation=situation, keywords_only=keywords_only, skip=skip)[0]

    def search(
        self,
        question: str,
        *,
        situation: Sequence[str] = (),
        keywords_only: bool = False,
        skip: int = 0,
        wanted: int = 0,
    ) -> tuple[Answer, Found | None]:
        """As `ask`, with the search behind the answer, which looks for at least `wanted` passages."""
        if refusal := _refusal(question):
            mode: Mode = "full" if self.ready and not keywords_only else "keywords"
            return Answer(question, "not_found", mode, notices=(refusal,)), None
        wanted = max(wanted, skip + _PASSAGES)
        found = self.find(question, situation=situation, keywords_only=keywords_only, wanted=wanted)
        return to_answer(question, self.game.rulebook(), found, skip), found

    def find(
        self,
        question: str,
        *,
        situation: Sequence[str] = (),
        keywords_only: bool = False,
        wanted: int = _PASSAGES,
    ) -> Found:
        """The best passages, before they are made an answer."""
        feedback: Sequence[Feedback] = ()
        with suppress(UmpireError):  # a damaged file is no reason not to answer; `doctor` reports it
            feedback = self._feedback.read()
        found = self._searcher.search(
            self.game.rulebook(),
            plain(question[:LONGEST_QUESTION]),
            situation=situation,
            keywords_only=keywords_only,
            wanted=wanted,
            feedback=feedback,
        )
        return dataclasses.replace(found, ranking=with_ruling_first(question, found.ranking))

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
    ranking = found.ranking
    certainty = certainty_of(rulebook, found)
    notices = missing.notices(rulebook, found, answered=certainty in ("answered", "likely"))
    if certainty != "not_found" and (newer := superseding(rulebook, ranking.best)):
        ranking, certainty = with_amendment_first(newer, ranking), "unsure"
        changed = f"An amendment in {newer.source.document} changes this rule. Read it first."
        notices = (Notice("superseded", changed), *notices)
    elif certainty != "not_found":
        notices = (*_limits(rulebook, found), *notices)
    best, confidence = ranking.best[skip : skip + _PASSAGES], ranking.confidence
    if skip:
        certainty, confidence = "unsure" if best else "not_found", 0.0
        notices = () if best else (Notice("no-more", "There is no more on that."),)
    section = rulebook.by_id.get(ranking.section or "") if not skip and certainty != "not_found" else None
    return Answer(
        question,
        "unsure" if certainty == "likely" else certainty,
        found.mode,
        tuple(to_passage(rulebook, candidate) for candidate in best),
        related_to(rulebook, found, best[0]) if best else (),
        repairs=found.query.repairs,
        notices=(*notices, *(Notice("keywords-only", why) for why in found.notices)),
        confidence=round(confidence, 3),
        likely=certainty == "likely",
        topic=topic_of(rulebook, section) if section else None,
        chapters=nearest_chapters(rulebook, ranking.considered)
        if certainty == "not_found" and not skip
        else (),
    )


def _limits(rulebook: Rulebook, found: Found) -> Iterator[Notice]:
    """That the first passage is one scenario's, or is not in play, or both."""
    first = found.ranking.best[0]
    if scenario := one_scenario_of(rulebook, first):
        yield scenario_notice(scenario)
    if is_off_and_unasked(rulebook, found, first) and (not scenario or scenario.in_play):
        yield Notice("out-of-play", "The closest rule is not in play.", "list-layers")


def _refusal(question: str) -> Notice | None:
    """Why the line cannot be searched for."""
    if len(question) > LONGEST_QUESTION:
        return Notice(
            "too-long", f"That is over {LONGEST_QUESTION:,} characters. Ask it in a sentence or two."
        )
    if not any(letter.isalnum() for letter in question):
        return Notice("no-question", "Ask a question about the rules, or give a case number.")
    return None
