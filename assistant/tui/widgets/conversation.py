"""The questions asked so far, each with its answer."""

import asyncio
from dataclasses import dataclass
from functools import partial

from textual.message import Message

from assistant.answer.results import Answer, CaseView
from assistant.session.results import Reply
from assistant.tui.background import explain, in_thread, start
from assistant.tui.messages import Follow
from assistant.tui.shown import ShownGame
from assistant.tui.widgets.page import Page
from assistant.views.actions import OpenCase, OpenOriginal
from assistant.views.answer import preview_view
from assistant.views.blocks import GAP, Block, Group, Heading, Prose
from assistant.views.reply import case_behind, reply_view
from assistant.views.text import badge, text

_MOST_EXCHANGES = 60
_LONGEST_SHOWN = 400


@dataclass
class _Exchange:
    """Each has a place of its own, so a slow answer can never land on a later one."""

    line: str
    drawn: Block = GAP
    answer: Answer | None = None


class ConversationPane(Page):
    @dataclass
    class Answered(Message):
        """The latest question has its answer, which rests on this case."""

        case: str

    def __init__(self, shown: ShownGame) -> None:
        super().__init__(id="conversation")
        self.border_title = "Ask"
        self._shown = shown
        self._welcome: Block = GAP
        self._exchanges: list[_Exchange] = []
        self._one_at_a_time = asyncio.Lock()
        """A follow-up needs the topic that the question before it leaves."""

    @property
    def is_empty(self) -> bool:
        return not self._exchanges

    @property
    def last_answer(self) -> Answer | None:
        return self._exchanges[-1].answer if self._exchanges else None

    @property
    def original(self) -> OpenOriginal | None:
        """Where the latest answer's first passage is printed."""
        answer = self.last_answer
        if not answer or not answer.passages or answer.passages[0].source.digest:
            return None
        return OpenOriginal(answer.passages[0].source, answer.passages[0].id, answer.passages[0].quote)

    def welcome(self, blocks: list[Block]) -> None:
        self._welcome = Group(blocks)
        if not self._exchanges:
            self.show([self._welcome])

    def clear(self) -> None:
        self._exchanges = []
        if self._shown.opened.is_set():
            self._shown.conversation.forget()
        self.show([self._welcome])

    def say(self, line: str) -> None:
        exchange = _Exchange(line)
        self._exchanges = [*self._exchanges[1 - _MOST_EXCHANGES :], exchange]
        self._redraw(exchange, [Prose(text("Looking…", "aside"))])
        start(self, partial(self._answer, exchange))

    def show_shared(self, line: str, reply: Reply) -> None:
        """Another player's answer. It leaves this conversation's topic as it was."""
        exchange = _Exchange(f"From the table: {line}")
        self._exchanges = [*self._exchanges[1 - _MOST_EXCHANGES :], exchange]
        self._redraw(exchange, reply_view(self._shown.presenter, reply))

    def _is_latest(self, exchange: _Exchange) -> bool:
        return bool(self._exchanges) and self._exchanges[-1] is exchange

    def _redraw(self, exchange: _Exchange, reply: list[Block], scroll: bool = True) -> None:
        """Show a reply in its exchange's place. Only the latest exchange is ever scrolled to."""
        line = exchange.line[:_LONGEST_SHOWN] + "…" * (len(exchange.line) > _LONGEST_SHOWN)
        asked = Group([Heading(text(line, "strong"))], text("❯ ", "strong", "accent"))
        exchange.drawn = Group([asked, *reply])
        blocks = [block for each in self._exchanges for block in (GAP, each.drawn)][1:]
        if blocks:
            self.show(blocks, len(blocks) - 1 if scroll and self._is_latest(exchange) else None)

    async def _answer(self, exchange: _Exchange) -> None:
        shown = self._shown
        try:
            await shown.opened.wait()
            async with self._one_at_a_time:
                if shown.session.has_models and (
                    preview := await in_thread(partial(shown.conversation.preview, exchange.line))
                ):
                    self._redraw(exchange, preview_view(shown.presenter, preview))
                reply = await in_thread(partial(shown.conversation.say, exchange.line))
        except Exception as error:
            failed = shown.presenter.prose(explain(self, error), "bad")
            self._redraw(exchange, [Prose(failed, badge("✗", "bad") + " ")])
            return
        self._redraw(exchange, reply_view(shown.presenter, reply))
        if not self._is_latest(exchange):
            return
        if isinstance(reply, CaseView):
            self.post_message(Follow(OpenCase(reply.id)))
        elif case := case_behind(reply):
            self.post_message(self.Answered(case))
        if isinstance(reply, Answer):
            exchange.answer = reply
            await self._revise(exchange, reply)

    async def _revise(self, exchange: _Exchange, answer: Answer) -> None:
        revisions, case = self._shown.conversation.revisions(answer), case_behind(answer)
        while revised := await in_thread(partial(next, revisions, None)):
            exchange.answer = revised
            self._redraw(exchange, reply_view(self._shown.presenter, revised), scroll=False)
            if case != (case := case_behind(revised)) and case and self._is_latest(exchange):
                self.post_message(self.Answered(case))
