"""An answer: the deciding sentence, where it stands, and what bears on it."""

from typing import TYPE_CHECKING

from assistant import wording
from assistant.answer.results import Answer, Passage, Related
from assistant.cli.draw import pieces
from assistant.cli.draw.verdict import draw_verdict
from assistant.cli.screen import has_colour, joined, say, table, text
from rules_index.model.rulebook import Rulebook

if TYPE_CHECKING:
    from rich.text import Text

_STYLES = {"answered": "bold green", "unsure": "bold yellow", "not_found": "bold red"}
_CLOSEST = 3


def draw_answer(answer: Answer, rulebook: Rulebook) -> None:
    if answer.verdict:
        draw_verdict(answer.verdict, rulebook)
        return
    if answer.read_as:
        say(f"Read as: {answer.read_as}", "dim")
    if answer.repairs:
        say("Spelling: " + ", ".join(f"{typed} → {meant}" for typed, meant in answer.repairs), "dim")
    say(wording.status(answer), _STYLES[answer.status])
    for notice in answer.notices:
        say(notice, "yellow")
    shown = {"answered": 1, "unsure": _CLOSEST, "not_found": 0}[answer.status]
    passages = answer.passages if answer.listing else answer.passages[:shown]
    for place, passage in enumerate(passages):
        say()
        _draw_passage(passage, whole=answer.status == "answered")
        for related in answer.related if place == 0 else ():
            say()
            _draw_related(related)
    if others := answer.passages[len(passages) : _CLOSEST]:
        say()
        title = "See also" if passages else "Nearest"
        say(f"{title}: " + "; ".join(wording.label(p.case, p.heading) or p.id for p in others), "dim")
    pieces.digest_notice(rulebook, [passage.source for passage in passages])


def _draw_passage(passage: Passage, whole: bool) -> None:
    """A sure answer leads with its quote. Of the others the player reads the passage, quote marked."""
    source = pieces.cited(passage.case, passage.heading, passage.source, passage.in_play, passage.scope)
    more = passage.text.strip() != passage.quote.strip()
    if passage.table:
        say(source, indent=2)
        say(table(passage.table.headers, passage.table.rows, ruled=True), indent=2)
        return
    if whole:
        pieces.question_and_answer(passage.question, text(passage.quote, "bold"), indent=2)
    say(source, indent=2)
    if not whole:
        pieces.question_and_answer(passage.question, _with_quote_marked(passage), indent=4)
    elif more:
        say()
        say(_with_quote_marked(passage), indent=4)


def _with_quote_marked(passage: Passage) -> "Text":
    before, quote, after = passage.text.partition(passage.quote) if passage.quote else (passage.text, "", "")
    marked = f"»{quote}«" if quote and (before or after) and not has_colour() else quote
    return joined(before, text(marked, "bold"), after)


def _draw_related(related: Related) -> None:
    source = pieces.cited(related.case, "", related.source)
    say(joined(text(related.why.capitalize(), "bold magenta"), " · ", source), indent=2)
    pieces.question_and_answer(related.question, related.text, indent=4)
