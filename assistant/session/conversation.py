"""One line in, one result out: each line goes to the right feature, and a follow-up carries its topic."""

import re
import threading
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from assistant.answer import excerpts
from assistant.answer.ask import Asker, to_answer
from assistant.answer.conflict import settle_question
from assistant.answer.elsewhere import other_games
from assistant.answer.followups import carry_topic
from assistant.answer.lookup import exact_case, find_case, view
from assistant.answer.results import Answer, CaseView, Verdict
from assistant.answer.routes import settle_typed, two_numbers
from assistant.play.results import Roll
from assistant.session.chart_answers import answer_from_charts
from assistant.session.play import Play
from assistant.session.results import NextStep, Reply
from assistant.session.revisions import add_prose, judge_again, passages_for_judge
from assistant.session.typed_moves import typed_move
from assistant.wording import plain
from rules_index.errors import UmpireError
from rules_index.library import Library
from rules_index.model.dice import is_dice
from rules_index.model.number import normalise
from rules_index.model.rulebook import Case, Rulebook
from rules_index.notices import Notice
from rules_index.search.lexicon import load_lexicon, read_additions
from rules_index.search.query import without_preamble
from rules_index.search.searcher import Found
from rules_index.search.words import stems

_LONGEST_ROUTED = 500
_MATCHES = 3
_NEXT = re.compile(
    r"(?:and |so |ok,? )?(?:what(?:'?s| is| comes| happens)? (?:next|now)"
    r"|next(?: step)?|where (?:are|were) we)"
)
_WHY = re.compile(
    r"(?:but |and )?(?:why(?: not| is that| so)?|how come|says who|where does it say (?:that|so)|source)"
)
_MORE = re.compile(r"(?:show |tell )?(?:me )?more|anything else|what else|others?|go on")


class _Searched(NamedTuple):
    answer: Answer
    skipped: int
    """How many passages it left out as already shown."""
    for_judge: Found | None
    """The passages behind it, if as many were found as a judge reads."""


class Conversation:
    """One player's questions. Lines said from several threads are answered one after another."""

    def __init__(self, library: Library, asker: Asker, play: Play, logs_rolls: bool) -> None:
        self._library = library
        self._game = asker.game
        self._asker = asker
        self._play = play
        self._logs_rolls = logs_rolls
        self._in_order = threading.Lock()
        self._last: Answer | None = None
        self._shown = 0
        self._reranked: Found | None = None
        """The last question's passages in the judge's order."""
        self._searched: _Searched | None = None
        """The last answer that came from a search, which is all that a judge can improve."""
        self._judging: _Searched | None = None

    def forget(self) -> None:
        self._last = None

    def say(self, line: str, situated: bool = True, moves: bool = True) -> Reply:
        """Reply to whatever was typed. `situated` leans a question toward the saved game's step.

        Without `moves`, "next" only says what comes next.
        """
        line = without_preamble(plain(line))
        if moves and not is_dice(line) and (move := typed_move(self._play, line)):
            return NextStep(self._play.move(move[0], *move[1]), moved=True)
        if is_dice(dice := _dice_in(line)):
            return self._play.roll(dice, logged=self._logs_rolls)
        with self._in_order:
            if routed := self._route(self._game.rulebook(), line):
                if not _WHY.fullmatch(_gist(line)):
                    self.forget()
                return routed
            answer, skip, for_judge = self._search(line, situated, keywords_only=False)
            if (
                answer.status != "answered"
                and not answer.likely
                and len(line) <= _LONGEST_ROUTED
                and not skip
            ):
                answer = self._with_other_games(answer)
            self._remember(answer, skip, self._reranked if skip else None)
            self._searched = _Searched(answer, skip, for_judge) if answer.passages and not skip else None
            return answer

    def answer(self, question: str, situated: bool = True) -> Answer:
        """As `say`, for front ends that always give an answer: any text is a legal question."""
        question = plain(question)
        rulebook = self._game.rulebook()
        try:
            reply = self.say(question, situated, moves=False)
        except UmpireError as error:
            if error.code not in ("unknown-case", "same-case", "bad-dice"):
                raise
            reply = Answer(question, "not_found", "keywords", notices=(error.notice,))
        if isinstance(reply, CaseView):
            reply = excerpts.of_case(rulebook, rulebook.by_id[reply.id], question)
        elif isinstance(reply, Verdict):
            reply = excerpts.of_verdict(rulebook, reply, question)
        elif isinstance(reply, NextStep):
            reply = _of_next_step(reply, question)
        elif isinstance(reply, Roll):
            rolled = (Notice("roll", reply.summary),)
            reply = Answer(question, "answered", "keywords", notices=rolled, listing="Dice")
        return replace(reply, question=question, search="full" if self._asker.ready else reply.search)

    def preview(self, line: str) -> Answer | None:
        """What keywords alone find for a question, at once. It changes nothing, not even the topic."""
        line = without_preamble(plain(line))
        with suppress(UmpireError):  # half a line may look like an error, and is not one yet
            acts = is_dice(_dice_in(line)) or typed_move(self._play, line)
            if not acts and not self._route(self._game.rulebook(), line):
                answer = self._search(line, situated=True, keywords_only=True).answer
                return answer if answer.status != "not_found" else None
        return None

    def matching(self, line: str) -> list[Case]:
        """The few cases that keywords find for a line that is still being typed."""
        found, known = self.preview(line), self._game.rulebook().by_id
        ids = dict.fromkeys(passage.id for passage in (found.passages if found else ()))
        return [known[id_] for id_ in ids if id_ in known][:_MATCHES]

    def revisions(self, answer: Answer) -> Iterator[Answer]:
        """Later forms of an answer that is already shown, each to be shown in place of the one before.

        They come from the player's judge and language model, so there are none unless one is set up.
        """
        latest = answer
        for latest in self.judged(answer):
            yield latest
        yield from add_prose(self._asker, latest)

    def judged(self, answer: Answer, situated: bool = True) -> Iterator[Answer]:
        """The judge's revisions alone. It gives up a question as soon as it is handed the next."""
        searched = self._searched
        if not searched or searched.answer.passages is not answer.passages:  # a lookup, a chart, or "more"
            return
        self._judging = searched
        situation = self._situation() if situated else ()
        for revision in judge_again(
            self._asker, searched.answer, searched.for_judge, situation, lambda: self._judging is not searched
        ):
            with self._in_order:
                if revision.found and self._last is searched.answer:
                    self._remember(revision.answer, 0, revision.found)
            yield replace(revision.answer, question=answer.question)

    def _remember(self, answer: Answer, skipped: int, reranked: Found | None) -> None:
        """For "why?" and "more"."""
        self._last, self._reranked = answer, reranked
        self._shown = skipped + (1 if answer.status == "answered" or answer.likely else 3)

    def _search(self, line: str, situated: bool, keywords_only: bool) -> _Searched:
        last = self._last
        if last and _MORE.fullmatch(_gist(line)):
            read_as, skip = last.read_as or last.question or None, self._shown
        else:
            read_as, skip = self._as_follow_up(last, line) if last else None, 0
        wanted = 0 if skip or keywords_only else passages_for_judge(self._asker)
        if skip and self._reranked:
            answer, found = to_answer(line, self._game.rulebook(), self._reranked, skip), None
        else:
            situation = self._situation() if situated else ()
            answer, found = self._asker.search(
                read_as or line, situation=situation, keywords_only=keywords_only, skip=skip, wanted=wanted
            )
        return _Searched(replace(answer, question=line, read_as=read_as), skip, found if wanted else None)

    def _situation(self) -> tuple[str, ...]:
        """The saved game's phase, weather and side. A damaged save is no reason not to answer."""
        with suppress(UmpireError):
            if position := self._play.position():
                return position.situation
        return ()

    def _route(self, rulebook: Rulebook, line: str) -> Reply | None:
        """The reply to a line that needs no search."""
        if len(line) > _LONGEST_ROUTED:
            return None
        gist, last = _gist(line), self._last
        if normalise(line) and any(letter.isdigit() for letter in line):
            return view(rulebook, find_case(rulebook, line))
        if sides := two_numbers(line):
            return settle_typed(rulebook, sides)
        if _NEXT.fullmatch(gist):
            return self._play.next_step()
        if _WHY.fullmatch(gist) and last and last.passages:
            case = rulebook.by_id.get(last.passages[0].id)
            return view(rulebook, case) if case else last
        if case := excerpts.recited(rulebook, gist) or self._titled(rulebook, line):
            return view(rulebook, case)
        if verdict := settle_question(rulebook, line):
            return excerpts.of_verdict(rulebook, verdict, line)
        if charted := answer_from_charts(self._game, rulebook, line):
            return replace(charted, search="full") if self._asker.ready else charted
        return excerpts.changes(rulebook, gist, line)

    def _titled(self, rulebook: Rulebook, line: str) -> Case | None:
        """A heading typed out, or completed, is a lookup. With a question mark it is a question."""
        return None if "?" in line else exact_case(rulebook, line)

    def _as_follow_up(self, last: Answer, line: str) -> str | None:
        if len(line) > _LONGEST_ROUTED:
            return None
        rulebook = self._game.rulebook()
        lexicon = load_lexicon(read_additions([self._library.home, self._game.folder]), rulebook.terms)
        subjects = frozenset(stems(case.title) for case in rulebook.cases if case.title)
        return carry_topic(last.read_as or last.question, line, lexicon, subjects)

    def _with_other_games(self, answer: Answer) -> Answer:
        titles = other_games(self._library, self._asker, answer.read_as or answer.question)
        if not titles:
            return answer
        notice = f"The rules of {' and of '.join(titles)} speak of this, but they are another game's."
        return replace(answer, notices=(*answer.notices, Notice("other-game", notice)))


def _of_next_step(step: NextStep, question: str) -> Answer:
    if step.here is None:
        notice = Notice("no-save", "No game is being walked through.", "start-game")
        return Answer(question, "not_found", "keywords", notices=(notice,))
    now = Notice("step-now", f"Now: turn {step.here.turn}, {' › '.join(step.here.path)}.")
    notices = (now, Notice("step-next", f"Next: {step.then}."))
    return Answer(question, "answered", "keywords", notices=notices, listing="The walkthrough")


def _dice_in(line: str) -> str:
    return line.strip().lower().removeprefix("roll ")


def _gist(line: str) -> str:
    return " ".join(line.casefold().replace("’", "'").split()).strip(" ?.!")
