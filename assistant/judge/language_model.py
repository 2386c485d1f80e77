"""A language model as the judge: in one request if its context allows, and in rounds if not."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

from assistant.judge.opinion import Opinion, Search, Signals
from assistant.judge.reply import Reply, read_reply, to_quotes
from assistant.judge.request import as_sent, write_request
from assistant.reason.chat import Cancelled, Message, ModelError, never
from assistant.reason.endpoint import Endpoint
from rules_index.search.candidate import Candidate
from rules_index.search.searcher import Found

Send = Callable[[Sequence[Message], Mapping[str, object], Cancelled], str]
"""Gets the reply to some messages, held to a schema if that can be done: `Chat.reply`."""

_PASSAGES_AFTER_REWORDING = 24
_CHARACTERS_PER_TOKEN = 3.3
"""Rules, with their figures and numbered lines, take more tokens than most English."""
_REQUEST_SHARE = 0.8
"""Of the context. The rest is left for the reply, and for any thinking before it."""
_AFTER_OVERFLOW = 0.6
"""The share of a request that overflowed which is tried next."""


class LanguageModelJudge:
    def __init__(
        self,
        name: str,
        send: Send,
        endpoint: Endpoint | None = None,
        context: Callable[[], int | None] = lambda: None,
    ) -> None:
        """`context` gives the tokens that the model has now, if its server says."""
        self.name = name
        self.endpoint = endpoint
        self._send = send
        self._context = context
        self._room = float("inf")
        """The characters that a request may have, as far as overflows have shown."""

    def consider(self, question: str, found: Found, search: Search, cancelled: Cancelled = never) -> Opinion:
        read, sent = list(found.ranking.best), as_sent(found)
        reply = self._choose(question, sent, True, cancelled)
        reworded = bool(reply.search) and not reply.sentences
        again = search(reply.search).ranking.best[:_PASSAGES_AFTER_REWORDING] if reworded else []
        if new := [each for each in again if not _was_read(each, sent)]:
            read += new
            reply = self._choose(question, new, False, cancelled)
        quotes = to_quotes(reply.sentences, read)
        signals: list[Signals] = [{} for _ in range(len(read) + 1)]
        if not quotes:
            signals[-1] = {"declined": 1.0}
            return Opinion(read, signals, None, False, reworded=reworded)
        for place, _ in quotes[1:]:
            signals[place] = {"also_chosen": 1.0}
        choice, read[quotes[0][0]] = quotes[0]
        signals[choice] = {"chosen": 1.0, "sure": float(reply.sure)}
        return Opinion(read, signals, choice, reply.sure, [quote for _, quote in quotes[1:]], reworded)

    def _choose(
        self, question: str, candidates: Sequence[Candidate], may_search: bool, cancelled: Cancelled
    ) -> Reply:
        """Shares the passages among as many requests as they need, and starts again if one overflows."""
        tokens = self._context()
        while True:
            room = min(self._room, tokens * _REQUEST_SHARE * _CHARACTERS_PER_TOKEN if tokens else self._room)
            try:
                return self._in_rounds(question, candidates, may_search, room, cancelled)
            except ModelError as error:
                if error.fault != "overflow" or self._room >= room:
                    raise

    def _in_rounds(
        self,
        question: str,
        candidates: Sequence[Candidate],
        may_search: bool,
        room: float,
        cancelled: Cancelled,
    ) -> Reply:
        """If several rounds find something, a last one decides among what they found."""
        replies = [
            self._ask(question, batch, may_search, cancelled)
            for batch in _batches(question, candidates, room)
        ]
        found = [reply for reply in replies if reply.sentences]
        if len(found) < 2:
            return found[0] if found else next((reply for reply in replies if reply.search), replies[0])
        quotes = [to_quotes(reply.sentences, candidates) for reply in found]
        # Each round's first choice, and then the others, which are dropped first if room is short.
        places = [each[0][0] for each in quotes] + [place for each in quotes for place, _ in each[1:]]
        finalists = next(_batches(question, [candidates[at] for at in dict.fromkeys(places)], room))
        last = self._ask(question, finalists, False, cancelled)
        return last if len(finalists) >= len(found) else replace(last, sure=False)

    def _ask(
        self, question: str, candidates: Sequence[Candidate], may_search: bool, cancelled: Cancelled
    ) -> Reply:
        request = write_request(question, candidates, may_search)
        if cancelled():
            raise ModelError("cancelled", "the question was dropped")
        try:
            return read_reply(self._send(request.messages, request.schema, cancelled), request)
        except ModelError as error:
            if error.fault == "overflow" and len(candidates) > 1:
                self._room = request.characters * _AFTER_OVERFLOW
            raise


def _batches(question: str, candidates: Sequence[Candidate], room: float) -> Iterator[list[Candidate]]:
    """The candidates in order, as many at a time as make a request of `room` characters, and at least one."""
    batch: list[Candidate] = []
    for candidate in candidates:
        if batch and write_request(question, [*batch, candidate], True).characters > room:
            yield batch
            batch = []
        batch.append(candidate)
    yield batch


def _was_read(candidate: Candidate, read: Sequence[Candidate]) -> bool:
    shown = {at for each in read if each.entry is candidate.entry for at in each.excerpt}
    return shown.issuperset(candidate.excerpt)
