"""One line in, one result out: each line goes to the right feature, and a follow-up carries its topic."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from assistant.answer import excerpts
from assistant.answer.ask import Asker
from assistant.answer.conflict import settle_question
from assistant.answer.elsewhere import other_games
from assistant.answer.followups import carry_topic
from assistant.answer.lookup import exact_case, find_case, view
from assistant.answer.results import Answer, CaseView, Generated, NextStep, Verdict
from assistant.answer.routes import settle_typed, two_numbers
from assistant.play.walk import Walk
from assistant.reason.endpoint import configured
from assistant.wording import plain
from rules_index.errors import UmpireError
from rules_index.library import Game, Library
from rules_index.model.number import normalise
from rules_index.model.rulebook import Case, Rulebook
from rules_index.notices import Notice
from rules_index.progress import Progress, silent
from rules_index.search.lexicon import load_lexicon, read_additions
from rules_index.search.words import stems

Reply = Answer | CaseView | Verdict | NextStep

_LONGEST_ROUTED = 500
_NEXT = re.compile(
    r"(?:and |so |ok,? )?(?:what(?:'?s| is| comes| happens)? (?:next|now)"
    r"|next(?: step)?|where (?:are|were) we)"
)
_WHY = re.compile(
    r"(?:but |and )?(?:why(?: not| is that| so)?|how come|says who|where does it say (?:that|so)|source)"
)
_MORE = re.compile(r"(?:show |tell )?(?:me )?more|anything else|what else|others?|go on")


class Conversation:
    def __init__(self, library: Library, game: Game) -> None:
        self.library = library
        self.game = game
        self._asker = Asker(game)
        self._last: Answer | None = None
        self._shown = 0

    @property
    def ready(self) -> bool:
        """Whether the models are loaded. Until then, questions are answered on keywords."""
        return self._asker.ready

    def prepare(self, progress: Progress = silent) -> None:
        self._asker.prepare(progress)

    def situation(self) -> Sequence[str]:
        """What the saved game leans a question toward. A damaged save is no reason not to answer."""
        with suppress(UmpireError):
            if walk := Walk.open(self.game):
                return walk.position().situation
        return ()

    def forget(self) -> None:
        self._last = None

    def say(self, line: str, situation: Sequence[str] = (), keywords_only: bool = False) -> Reply:
        """A `keywords_only` reply is a preview of the full one, and leaves the topic where it was."""
        line = plain(line)
        rulebook = self.game.rulebook()
        routed = self._route(rulebook, line) if len(line) <= _LONGEST_ROUTED else None
        if routed:
            if not keywords_only and not _WHY.fullmatch(_gist(line)):
                self.forget()
            return routed
        more = self._last if _MORE.fullmatch(_gist(line)) else None
        read_as = (more.read_as or more.question) if more else self._as_follow_up(rulebook, line)
        skip = self._shown if more else 0
        answer = self._asker.ask(read_as or line, situation=situation, keywords_only=keywords_only, skip=skip)
        answer = replace(answer, question=line, read_as=read_as)
        if not keywords_only:
            if answer.status != "answered" and len(line) <= _LONGEST_ROUTED and not more:
                answer = self._with_other_games(answer)
            self._last, self._shown = answer, skip + (1 if answer.status == "answered" else 3)
        return answer

    def answer(self, question: str, situation: Sequence[str] = ()) -> Answer:
        """As `say`, for front ends that always give an answer: any text is a legal question."""
        question = plain(question)
        rulebook = self.game.rulebook()
        try:
            reply = self.say(question, situation)
        except UmpireError as error:
            if error.code not in ("unknown-case", "same-case"):
                raise
            reply = Answer(question, "not_found", "keywords", notices=(error.notice,))
        if isinstance(reply, CaseView):
            reply = excerpts.of_case(rulebook, rulebook.by_id[reply.id], question)
        elif isinstance(reply, Verdict):
            reply = excerpts.of_verdict(rulebook, reply, question)
        elif isinstance(reply, NextStep):
            reply = self._next_step(question)
        return replace(reply, search="full") if self.ready else reply

    def reason(self, answer: Answer) -> Iterator[Generated]:
        """The player's language model on this answer, stage by stage. Nothing, unless one is configured."""
        endpoint = configured()
        if endpoint and answer.passages and not answer.listing:
            from assistant.reason.reasoner import Reasoner

            yield from Reasoner(endpoint, self.game.rulebook(), self._asker.ask).reason(answer)

    def _route(self, rulebook: Rulebook, line: str) -> Reply | None:
        gist = _gist(line)
        if normalise(line) and any(letter.isdigit() for letter in line):
            return view(rulebook, find_case(rulebook, line))
        if sides := two_numbers(line):
            return settle_typed(rulebook, sides)
        if _NEXT.fullmatch(gist):
            return NextStep()
        if _WHY.fullmatch(gist) and self._last and self._last.passages:
            case = rulebook.by_id.get(self._last.passages[0].id)
            return view(rulebook, case) if case else self._last
        if case := excerpts.recited(rulebook, gist) or self._titled(rulebook, line):
            return view(rulebook, case)
        if verdict := settle_question(rulebook, line):
            return excerpts.of_verdict(rulebook, verdict, line)
        return excerpts.changes(rulebook, gist, line)

    def _titled(self, rulebook: Rulebook, line: str) -> Case | None:
        """A heading typed out, or completed, is a lookup. With a question mark it is a question."""
        return None if "?" in line else exact_case(rulebook, line)

    def _as_follow_up(self, rulebook: Rulebook, line: str) -> str | None:
        if not self._last or len(line) > _LONGEST_ROUTED:
            return None
        lexicon = load_lexicon(read_additions([self.library.home, self.game.folder]), rulebook.terms)
        subjects = frozenset(stems(case.title) for case in rulebook.cases if case.title)
        return carry_topic(self._last.read_as or self._last.question, line, lexicon, subjects)

    def _with_other_games(self, answer: Answer) -> Answer:
        titles = other_games(self.library, self._asker, answer.read_as or answer.question)
        if not titles:
            return answer
        notice = f"The rules of {' and of '.join(titles)} speak of this, but they are another game's."
        return replace(answer, notices=(*answer.notices, Notice("other-game", notice)))

    def _next_step(self, question: str) -> Answer:
        """Says where the saved game stands, and leaves it there."""
        walk = Walk.open(self.game)
        if walk is None:
            notice = Notice("no-save", "No game is being walked through.", "start-game")
            return Answer(question, "not_found", "keywords", notices=(notice,))
        here, ahead = walk.position(), walk.peek()
        then = " or ".join(here.choices) or f"turn {ahead.turn}, {' > '.join(ahead.path)}"
        notices = (
            Notice("step-now", f"Now: turn {here.turn}, {' > '.join(here.path)}."),
            Notice("step-next", f"Next: {then}."),
        )
        return Answer(question, "answered", "keywords", notices=notices, listing="The walkthrough")


def _gist(line: str) -> str:
    return " ".join(line.casefold().replace("’", "'").split()).strip(" ?.!")
