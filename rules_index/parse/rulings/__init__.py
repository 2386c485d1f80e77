"""A question with what follows it, read as rulings: one, or in a forum thread several."""

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from rules_index.model.ruling import Ruling
from rules_index.model.source import Source
from rules_index.parse.rulings.answers import read_answer
from rules_index.parse.rulings.bylines import Byline
from rules_index.parse.rulings.turns import Turn, is_verdict
from rules_index.parse.sentences import split_sentences
from rules_index.parse.targets import cited_targets
from rules_index.read.unwrap import closed

_FOLLOW_UP = re.compile(
    r"(?:follow[- ]?up|(?:and |but )?if (?:so|not|yes|no)\b|in that case|same (?:question|situation)"
    r"|as a follow|and (?:\S+ ){0,5}\S+\?$)",
    re.I,
)
_SIGN_OFF = re.compile(
    r"(?:(?:best |kind )?regards|cheers|thanks|thank you|best|sincerely"
    r"|hope th\w+ helps)[,.!]?(?: \S{1,20}){0,2}|--",
    re.I,
)
_SHORTEST_ECHO = 30


@dataclass(eq=False)
class _Exchange:
    cases: tuple[str, ...]
    heading: str
    page: int | None
    question: list[str] = field(default_factory=list)
    answer: list[str] = field(default_factory=list)
    follows: "_Exchange | None" = None
    byline: Byline = field(default_factory=Byline)


class Thread:
    """Gathers a document's exchanges, post by post. A later post may quote an earlier one to take it up."""

    def __init__(self) -> None:
        self._exchanges: list[tuple[_Exchange, Source]] = []
        self._answers: dict[str, _Exchange] = {}
        self._questions: dict[str, _Exchange] = {}

    def add(self, turns: Sequence[Turn], cases: tuple[str, ...], heading: str, source: Source) -> bool:
        """Reads a post and the replies to it. False if nothing in it is an answer."""
        first, known = turns[0], len(self._exchanges)
        current = self._open(_Exchange(first.cases or cases, first.topic or heading, first.page), source)
        question_ends = _last_of_question(turns, self._answers)
        quoting = signed = False
        for at, turn in enumerate(turns):
            echo = _echo(turn.whole)
            asked = self._questions.get(echo)
            if asked and (at > question_ends or (asked is not current and not asked.answer and at)):
                current, quoting = asked, True
            elif (
                at
                and not quoting
                and not turn.answer
                and (earlier := self._answers.get(echo))
                and at < question_ends
            ):
                current = self._open(_Exchange((), earlier.heading, turn.page, follows=earlier), source)
            elif at <= question_ends and not quoting:
                wrapped = current.question and turn.whole.startswith(">") and not closed(current.question[-1])
                words = turn.whole if at and turn.listed else turn.text
                current.question.append(f"{current.question.pop()} {words}" if wrapped else words)
                if len(echo) >= _SHORTEST_ECHO:
                    self._questions[echo] = current
                if turn.answer:
                    current.answer.append(turn.answer)
                    current.byline = turn.byline
            elif current.answer and (_SIGN_OFF.fullmatch(turn.whole) or (signed and not closed(turn.whole))):
                signed = True
            else:
                current, signed = self._answer(current, turn, source), False
        return bool(current.answer) or any(exchange.answer for exchange, _ in self._exchanges[known:])

    def rulings(self) -> list[Ruling]:
        """The questions that were answered, each once."""
        made: dict[_Exchange, Ruling] = {}
        seen: dict[tuple[str, str, tuple[str, ...]], Ruling] = {}
        previous: Ruling | None = None
        for exchange, source in self._exchanges:
            question, read = "\n".join(filter(None, exchange.question)), read_answer(exchange.answer)
            answer, byline = read.text, read.byline.or_else(exchange.byline)
            if not (question and answer):
                continue
            parent = made.get(exchange.follows) if exchange.follows else None
            if not parent and _FOLLOW_UP.match(question):
                parent = previous
            named = cited_targets((*read.references, question, answer))
            cases = tuple(dict.fromkeys((*exchange.cases, *(parent.cases if parent else ()), *named)))
            ruling = Ruling(
                f"{source.document}:q{len(seen) + 1}",
                question,
                answer,
                cases,
                replace(source, page=exchange.page, date=byline.date or source.date),
                exchange.heading,
                parent.id if parent else None,
                author=byline.author,
                remarks=read.remarks,
            )
            made[exchange] = previous = seen.setdefault((_letters(question), _letters(answer), cases), ruling)
        return list(seen.values())

    def _open(self, exchange: _Exchange, source: Source) -> _Exchange:
        self._exchanges.append((exchange, source))
        return exchange

    def _answer(self, current: _Exchange, turn: Turn, source: Source) -> _Exchange:
        last = current.answer[-1] if current.answer else ""
        if last.endswith("?") and (turn.answers or is_verdict(turn.text)):
            # A question that was run on to the end of the answer before it.
            start = split_sentences(last)[-1][0]
            if start:
                current.answer[-1] = last[:start].strip()
                current = self._open(
                    _Exchange(current.cases, current.heading, turn.page, [last[start:]]), source
                )
        current.byline = current.byline.or_else(turn.byline)
        lettered = turn.whole.startswith(("A.", "A)")) and current.answer
        current.answer.append(turn.text if turn.answers and not lettered else turn.whole)
        if len(echo := _echo(turn.whole)) >= _SHORTEST_ECHO:
            self._answers[echo] = current
        return current


def _last_of_question(turns: Sequence[Turn], answered: Container[str]) -> int:
    """Where the asker stops. All before his last question mark is his own, however sure it sounds."""
    if turns[0].answer:
        return 0
    seen: set[str] = set()
    last = 0
    for at, turn in enumerate(turns):
        echo = _echo(turn.whole)
        if echo in seen and len(echo) >= _SHORTEST_ECHO:
            return at - 1
        seen.add(echo)
        if turn.answer:
            return at
        if echo in answered and any(later.asks for later in turns[at + 1 : at + 8]):
            continue  # an earlier answer, quoted in order to ask about it
        if at and turn.answers:
            return at - 1
        if at and is_verdict(turn.text) and not turn.plainly_asks:
            return last
        last = at if turn.plainly_asks or (turn.asks and not turns[last].asks) else last
    return last


def _echo(text: str) -> str:
    """The opening words, by which a passage is known when it is quoted back with small changes."""
    return _letters(text[:200])[:48]


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))
