"""The questions asked so far, each with its answer."""

import asyncio
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING

from textual.message import Message

from assistant.answer.results import Answer, CaseView, Verdict
from assistant.play.results import Roll
from assistant.tui.background import explain, in_thread, start
from assistant.tui.draw.answer import draw_answer, draw_generated, draw_preview
from assistant.tui.draw.blocks import GAP, Block, Group, Hanging, Heading, Row, Text
from assistant.tui.draw.dice import draw_outcome
from assistant.tui.draw.ink import ACCENT, ASIDE, BAD, MUTED, STRONG, badge, ink
from assistant.tui.draw.verdict import draw_verdict
from assistant.tui.draw.walk import draw_whats_next
from assistant.tui.messages import OpenCase
from assistant.tui.sitting import Sitting
from assistant.tui.widgets.page import Page

if TYPE_CHECKING:
    from assistant.answer.conversation import Reply

_MOST_EXCHANGES = 60
_LONGEST_SHOWN = 400


@dataclass
class _Exchange:
    """Each has a place of its own, so a slow answer can never land on a later one."""

    line: str
    reply: list[Block] = field(default_factory=lambda: [Text(ink("Looking…", ASIDE))])
    generated: list[Block] = field(default_factory=list)
    drawn: Block = GAP


class ConversationPane(Page):
    @dataclass
    class Answered(Message):
        """The latest question has its answer, which rests on this case."""

        case: str

    def __init__(self, sitting: Sitting) -> None:
        super().__init__(id="conversation")
        self.border_title = "Ask"
        self._sitting = sitting
        self._welcome: Block = GAP
        self._exchanges: list[_Exchange] = []
        self._one_at_a_time = asyncio.Lock()
        """A follow-up needs the topic that the question before it leaves."""

    @property
    def is_empty(self) -> bool:
        return not self._exchanges

    def welcome(self, blocks: list[Block]) -> None:
        self._welcome = Group(blocks)
        if not self._exchanges:
            self.show([self._welcome])

    def clear(self) -> None:
        self._exchanges = []
        self._sitting.forget()
        self.show([self._welcome])

    def say(self, line: str) -> None:
        exchange = self._begin(line)
        start(self, partial(self._answer, exchange))

    def _begin(self, line: str) -> _Exchange:
        exchange = _Exchange(line)
        self._exchanges = [*self._exchanges[1 - _MOST_EXCHANGES :], exchange]
        self._redraw(exchange, exchange.reply)
        return exchange

    def _is_latest(self, exchange: _Exchange) -> bool:
        return bool(self._exchanges) and self._exchanges[-1] is exchange

    def _redraw(self, exchange: _Exchange, reply: list[Block] | None = None) -> None:
        """A new reply to the latest line is scrolled to; anything else leaves the page where it is."""
        exchange.reply = reply or exchange.reply
        line = exchange.line[:_LONGEST_SHOWN] + "…" * (len(exchange.line) > _LONGEST_SHOWN)
        asked = Hanging(ink("❯ ", ACCENT), [Heading(ink(line, STRONG))])
        exchange.drawn = Group([asked, *exchange.reply, *exchange.generated])
        blocks = [block for each in self._exchanges for block in (GAP, each.drawn)][1:]
        if blocks:
            self.show(blocks, len(blocks) - 1 if reply and self._is_latest(exchange) else None)

    async def _answer(self, exchange: _Exchange) -> None:
        sitting = self._sitting
        try:
            await sitting.opened.wait()
            await self._preview(exchange)
            async with self._one_at_a_time:
                reply = await in_thread(partial(sitting.reply, exchange.line))
        except Exception as error:
            self._redraw(exchange, [Text(sitting.pen.prose(explain(error), BAD), badge("✗", BAD) + " ")])
            return
        self._redraw(exchange, self._drawn(reply))
        if self._is_latest(exchange):
            self._follow_through(reply)
            if isinstance(reply, Answer):
                start(self, partial(self._reason, exchange, reply))

    async def _preview(self, exchange: _Exchange) -> None:
        if self._sitting.has_models:
            reply = await in_thread(partial(self._sitting.preview, exchange.line))
            if reply:
                self._redraw(exchange, draw_preview(self._sitting.pen, reply))

    def _drawn(self, reply: "Reply | Roll") -> list[Block]:
        pen = self._sitting.pen
        if isinstance(reply, Answer):
            return draw_answer(pen, reply)
        if isinstance(reply, Verdict):
            return draw_verdict(pen, reply)
        if isinstance(reply, Roll):
            return draw_outcome(reply)
        if isinstance(reply, CaseView):
            return [Row([ink("Opened", MUTED), pen.case(reply.id)])]
        return draw_whats_next(self._sitting.position, self._sitting.ahead)

    def _follow_through(self, reply: "Reply | Roll") -> None:
        if isinstance(reply, CaseView):
            self.post_message(OpenCase(reply.id))
        elif isinstance(reply, Verdict):
            self.post_message(self.Answered(reply.sides[reply.winner or 0].id))
        elif isinstance(reply, Answer) and reply.passages and reply.status != "not_found":
            self.post_message(self.Answered(reply.passages[0].id))

    async def _reason(self, exchange: _Exchange, answer: Answer) -> None:
        stages = self._sitting.reason(answer)
        while generated := await in_thread(partial(next, stages, None)):
            exchange.generated = draw_generated(self._sitting.pen, generated)
            self._redraw(exchange)
