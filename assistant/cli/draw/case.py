"""One case, with all that the other documents say of it."""

from typing import TYPE_CHECKING

from assistant import wording
from assistant.answer.results import CaseView, NoteView
from assistant.cli.draw import pieces
from assistant.cli.screen import has_colour, joined, say, text
from rules_index.model.amendment import Stretch
from rules_index.model.rulebook import Rulebook

if TYPE_CHECKING:
    from rich.text import Text

_SUB_CASES = 40
_SUB_CASE_WORDS = 14


def draw_case(case: CaseView, rulebook: Rulebook, printed: bool = False) -> None:
    title = text(wording.label(case.case, case.heading) or case.id, "bold")
    say(title if case.text is None else joined(title, pieces.badges(case.source, case.in_play)))
    if case.text is not None:
        say(wording.place(case.source), "cyan")
    if case.scope:
        say(f"Meant for: {case.scope}", "yellow")
    for remark in filter(None, (wording.missing_text(case), wording.inferred(case))):
        say(remark, "yellow")
    if printed:
        _draw_printed(case, rulebook)
    else:
        _draw_text(case)
        _draw_margin(case)
    _draw_links(case, rulebook)
    sources = [each.source for others in (case.amendments, case.rulings, case.quotations) for each in others]
    pieces.digest_notice(rulebook, [case.source, *sources])


def draw_note(note: NoteView, indent: int = 0) -> None:
    say(joined(text(wording.note(note), "bold magenta"), text(f"  id {note.id}", "dim")), indent=indent)
    if note.text:
        say(note.text, indent=indent + 2)


def _draw_printed(case: CaseView, rulebook: Rulebook) -> None:
    if case.amendments:
        say(f"As printed, before {wording.count(len(case.amendments), 'amendment')}.", "yellow")
    say()
    pieces.paragraphs(rulebook.by_id[case.id].printed or ())


def _draw_text(case: CaseView) -> None:
    if case.paragraphs:
        say()
    if case.redline and case.printed:
        say(joined(*(_marked(stretch) for stretch in case.redline)))
    else:
        pieces.paragraphs(case.paragraphs)


def _marked(stretch: Stretch) -> "str | Text":
    """Removed words are bracketed even in colour: not every terminal can strike them through."""
    if stretch.change == "removed":
        return text(f"[-{stretch.text}-]", "red strike")
    if stretch.change == "added":
        return text(stretch.text if has_colour() else f"[+{stretch.text}+]", "green underline")
    return stretch.text


def _draw_margin(case: CaseView) -> None:
    for note in case.notes:
        say()
        draw_note(note)
    for quotation in case.quotations:
        say()
        say(joined(text("Quoted in ", "bold"), pieces.cited(None, "", quotation.source)))
        say(quotation.text, indent=2)
    for amendment in case.amendments:
        say()
        source = pieces.cited(None, "", amendment.source, amendment.in_play, amendment.scope)
        say(joined(text(wording.amendment(amendment), "bold"), " · ", source))
        pieces.paragraphs(amendment.paragraphs, indent=2)
        if amendment.reason and case.printed is not None:
            say(amendment.reason, "dim", indent=2)
    for ruling in case.rulings:
        say()
        title = "Follow-up" if ruling.follows else "Ruling"
        say(joined(text(title, "bold"), " · ", pieces.cited(None, "", ruling.source, ruling.in_play)))
        pieces.question_and_answer(ruling.question, ruling.answer, indent=2)


def _draw_links(case: CaseView, rulebook: Rulebook) -> None:
    if case.children:
        say()
    for child in (rulebook.by_id[id_] for id_ in case.children[:_SUB_CASES]):
        words = (child.title or child.text or "").split()
        opening = " ".join(words[:_SUB_CASE_WORDS]) + "…" * (len(words) > _SUB_CASE_WORDS)
        say(joined(text(child.number or child.id, "cyan"), " ", opening), indent=2)
    if len(case.children) > _SUB_CASES:
        say(f"and {len(case.children) - _SUB_CASES} more", "dim", indent=2)
    links = {"Cites": case.cites, "Cited by": case.cited_by, "Others of this name": case.namesakes}
    if any(links.values()) or case.withdrawn:
        say()
    for sentence in case.withdrawn:
        say(sentence, "yellow")
    for title, names in links.items():
        if names:
            say(joined(text(f"{title}: ", "dim"), ", ".join(names)))
