"""Asking: the first page, suggestions, each answer's own page, and what has been shown to the table."""

import threading
from datetime import datetime

from assistant import wording
from assistant.answer.results import Answer, CaseView, Verdict
from assistant.play.results import Roll
from assistant.session.results import NextStep
from assistant.session.suggest import Suggestion, completions, things_to_try
from assistant.session.table import Shown
from assistant.views.actions import Action, OpenCase, Say
from assistant.views.blocks import Block, Heading, Prose, Row, section, spaced
from assistant.views.case import case_view
from assistant.views.dice import roll_view
from assistant.views.reply import case_behind, reply_view
from assistant.views.text import Text, button, text
from assistant.web.addresses import Fill, Go, Send
from assistant.web.games import Exchange
from assistant.web.lists import case_label, labelled, leading_to, listing
from assistant.web.visit import Outcome, Page, Visit

_LONGEST_SHOWN = 300
_EARLIER_SHOWN = 12
_WORDS_TO_SEARCH = 3


def home(visit: Visit) -> Page:
    book = visit.presenter.rulebook
    held = {"case": len(book.cases), "amendment": len(book.amendments), "ruling": len(book.rulings)}
    about = " · ".join(wording.count(number, noun) for noun, number in held.items() if number)
    tries: list[Block] = [
        Prose(leading_to(text(line, "strong") + text(f"\n{why}", "muted"), Say(line)))
        for line, why in things_to_try(book, visit.game.conflicts(book))
    ]
    opening = [
        Prose(text(about, "remark", "muted")),
        *visit.presenter.digest_notice(c.source for c in book.cases),
    ]
    parts = [opening, _earlier(visit), section(text("Type a question below, or try one of these"), tries)]
    return Page(visit.presenter.title, "", parts)


def ask(visit: Visit) -> Outcome:
    line = wording.plain(visit.value("q"))
    return reply_to(visit, line) if line else Outcome()


def reply_to(visit: Visit, line: str) -> Outcome:
    """Say the line in the player's conversation, and lead to the reply."""
    player = visit.game.player(visit.player_name)
    reply = player.conversation.say(line)
    if isinstance(reply, CaseView):
        return Outcome(visit.at("case", reply.id))
    if isinstance(reply, NextStep) and reply.moved and reply.here:
        return Outcome(visit.at("turn"), " ".join(reply.here.notices))
    exchange = player.remember(line[:_LONGEST_SHOWN], reply)
    if isinstance(reply, Answer):
        threading.Thread(target=player.revise, args=(exchange, reply), daemon=True).start()
    return Outcome(_address(visit, exchange))


def answer(visit: Visit) -> Page:
    exchange = visit.player.exchange(visit.value("id")) if visit.player else None
    if not exchange:
        line = visit.value("q")
        gone = Prose(text("This answer is not in your conversation.", "remark"))
        return Page(
            line or "Answer", "", [[gone, Row([button("Ask it now", Say(line), "main")])]], status=404
        )
    presenter, reply = visit.presenter, exchange.reply
    blocks = reply_view(presenter, reply)
    if isinstance(reply, Answer | Verdict):
        blocks.append(Row([button("Show to the table", Send(visit.at("show", exchange.id)))]))
    parts = [blocks, _earlier(visit, but=exchange)]
    if not (behind := case_behind(reply)) or behind not in presenter.rulebook.by_id:
        return Page(exchange.line, "", parts)
    beside = case_view(presenter, visit.session.rules.case(behind))
    return Page(exchange.line, "", parts, beside, other_text=visit.at("case", behind, printed=1))


def suggestions(visit: Visit) -> list[Block]:
    """Completions of what is typed; failing those, the cases that its keywords find."""
    typed, presenter = visit.values.get("q", ""), visit.presenter
    found = completions(presenter.rulebook, typed)
    if not found and len(typed.split()) >= _WORDS_TO_SEARCH:
        conversation = visit.player.conversation if visit.player else visit.game.unaddressed
        found = [Suggestion(typed, case, opens=True) for case in conversation.matching(typed)]

    def entry(each: Suggestion) -> tuple[Text, Action]:
        label = case_label(presenter, each.case) if each.case else labelled(each.term, each.meaning[:120])
        return label, OpenCase(each.case.id) if each.case and each.opens else Fill(each.line)

    return listing(map(entry, found))


def show(visit: Visit) -> Outcome:
    exchange = visit.player.exchange(visit.value("id")) if visit.player else None
    if not exchange or not isinstance(exchange.reply, Answer | Verdict):
        return Outcome(say="That answer is no longer in your conversation. Ask it again.")
    reply = exchange.reply
    visit.session.table.show((isinstance(reply, Answer) and reply.read_as) or exchange.line, reply)
    return Outcome(say="Shown to the table.")


def table(visit: Visit) -> Page:
    """The latest in full, or the one asked for, over a list of the others."""
    shown = visit.session.table.shown()
    if not shown:
        nothing = "Nothing yet. Rolls appear here, and any answer that a player shows to the table."
        return Page("At the table", "more", [[Prose(text(nothing, "remark"))]])
    one = next((each for each in shown if each.id == visit.value("id")), shown[0])
    if isinstance(one.reply, Roll):
        blocks = roll_view(visit.presenter, one.reply)
    else:
        blocks = [Heading(text(one.line)), *reply_view(visit.presenter, one.reply)]
    others = listing(
        (text(f"{clock_time(each)} ", "muted") + each.line, Go(visit.at("table", id=each.id)))
        for each in shown
        if each is not one
    )
    return Page("At the table", "more", [blocks], after=section(text("Other rolls and answers"), others))


def clock_time(shown: Shown) -> str:
    return f"{datetime.fromtimestamp(shown.time):%H:%M}"


def _earlier(visit: Visit, but: Exchange | None = None) -> list[Block]:
    """The player's questions; on an answer's page, only those before it, so that the page never changes."""
    asked = visit.player.exchanges if visit.player else []
    asked = asked[asked.index(but) + 1 :] if but in asked else asked
    entries = listing((text(each.line), Go(_address(visit, each))) for each in asked[:_EARLIER_SHOWN])
    return spaced([section(text("You asked before"), entries)])


def _address(visit: Visit, exchange: Exchange) -> str:
    return visit.at("answer", exchange.id, q=exchange.line)
