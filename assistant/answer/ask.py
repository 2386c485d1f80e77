"""One question, answered from one game's documents."""

import dataclasses
from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from assistant.answer import missing
from assistant.answer.certainty import certainty_of, is_off_and_unasked
from assistant.answer.passages import case_of, to_passage
from assistant.answer.related import related_to
from assistant.answer.results import Answer
from assistant.answer.topics import nearest_chapters, topic_of
from assistant.wording import plain
from rules_index.errors import UmpireError
from rules_index.library import Game
from rules_index.library.feedback import read_feedback
from rules_index.model.amendment import Amendment
from rules_index.model.feedback import Feedback
from rules_index.model.rulebook import Rulebook
from rules_index.notices import Notice
from rules_index.progress import Progress, silent
from rules_index.search.candidate import Candidate
from rules_index.search.searcher import Found, Searcher
from rules_index.search.windows import text_of

LONGEST_QUESTION = 2000
_PASSAGES = 4
_REWRITING = ("change", "correction", "deletion")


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
        found = self.find(question, situation=situation, keywords_only=keywords_only, wanted=skip + _PASSAGES)
        return to_answer(question, self.game.rulebook(), found, skip)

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
            feedback = read_feedback(self.game)
        found = self._searcher.search(
            self.game.rulebook(),
            plain(question[:LONGEST_QUESTION]),
            situation=situation,
            keywords_only=keywords_only,
            wanted=wanted,
            feedback=feedback,
        )
        return _with_its_ruling_first(question, found)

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
    best, confidence = ranking.best, ranking.confidence
    certainty = certainty_of(rulebook, found)
    notices = missing.notices(rulebook, found, answered=certainty in ("answered", "likely"))
    if certainty != "not_found" and (newer := _superseding(rulebook, best)):
        best = sorted(best, key=lambda each: (each.entry.kind, each.entry.id) != ("amendment", newer.id))
        certainty = "unsure"
        changed = f"An amendment in {newer.source.document} changes this rule. Read it first."
        notices = (Notice("superseded", changed), *notices)
    elif certainty != "not_found" and is_off_and_unasked(rulebook, found, best[0]):
        notices = (Notice("out-of-play", "The closest rule is not in play.", "list-layers"), *notices)
    best = best[skip : skip + _PASSAGES]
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


def _with_its_ruling_first(question: str, found: Found) -> Found:
    """A ruling on this very question goes before the rule, though not before the player's own word."""
    best = found.ranking.best
    rulings = [each for each in best if each.entry.kind == "ruling" and each.entry.in_play]
    if not rulings or best[0].chosen_for or best[0].entry.kind == "house":
        return found
    from rules_index.compile.questions import ask_the_same, telling_words  # slow to import

    asked = telling_words(question)
    same = [
        each for each in rulings if len(asked) > 2 and ask_the_same(asked, telling_words(each.entry.context))
    ]
    ranking = dataclasses.replace(found.ranking, best=sorted(best, key=lambda each: each not in same))
    return dataclasses.replace(found, ranking=ranking)


def _superseding(rulebook: Rulebook, best: Sequence[Candidate]) -> Amendment | None:
    """The unmerged amendment that changes the first quote, or changes its case and was found too."""
    first = best[0]
    case = case_of(rulebook, first.entry, first.deciding) if first.entry.kind == "case" else None
    if first.entry.kind != "amendment" and not (case and case.amendments):
        return None
    found = {each.entry.id for each in best[:_PASSAGES] if each.entry.kind == "amendment"}
    rivals = (
        each for each in (case.unmerged if case else ()) if each.kind in _REWRITING and each.id in found
    )
    quote = text_of(first.entry, first.quote)
    return rulebook.superseded_by(case.id if case else first.entry.id, quote) or next(rivals, None)
