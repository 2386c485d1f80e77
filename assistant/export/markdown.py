"""The living rules as Markdown, which imports again to the same cases; and the player's notes."""

from datetime import date

from msgspec.structs import replace

from assistant import wording
from assistant.answer import lookup
from assistant.render.markdown import as_sidebars, blocks_as_markdown, document_as_markdown
from assistant.session import GameSession
from assistant.views.blocks import Block, Panel, Prose
from assistant.views.case import amendment_view
from assistant.views.notes import note_view, notes_view
from assistant.views.presenter import Presenter
from assistant.views.text import text
from rules_index.model.document import Document, Section
from rules_index.model.rulebook import Case
from rules_index.model.source import Source

MARK = "Umpire living rules"
"""Stands at the top of every export, so that a later one may take its name."""


def as_markdown(session: GameSession) -> str:
    game, rulebook = session.game, session.rules.book()
    presenter = Presenter(game.title, rulebook, links_in_prose=False)
    documents = {layer.id for layer in rulebook.layers if layer.in_play}
    cases = [c for c in rulebook.cases if c.source.document in documents and c.paragraphs is not None]
    written = {case.id for case in cases}
    sections = [_section(presenter, case, written) for case in cases]
    unplaced = [
        note
        for note in session.rules.notes()
        if note.in_play and note.text and written.isdisjoint(note.cases)
    ]
    opening = [
        Prose(text(f"{game.title}: the living rules, as they stood on {date.today()}.")),
        *presenter.digest_notice(case.source for case in rulebook.cases if case.in_play),
        *(Panel(notes_view(presenter, [note])) for note in unplaced),
    ]
    sections = sections or [Section(game.slug, None, game.title, None, (), Source(game.slug, "rules"))]
    sections[0] = replace(sections[0], paragraphs=(*as_sidebars(opening), *sections[0].paragraphs))
    document = Document(
        game.slug,
        game.title,
        "rules",
        sections=tuple(sections),
        amendments=tuple(a for a in rulebook.amendments if a.in_play and not a.applied),
        rulings=tuple(ruling for ruling in rulebook.rulings if ruling.stands),
    )
    return f"<!-- {MARK} -->\n\n{document_as_markdown(document)}"


def notes_as_markdown(session: GameSession) -> str:
    presenter = Presenter(session.game.title, session.rules.book(), links_in_prose=False)
    return blocks_as_markdown(
        f"{presenter.title}: house rules and notes", notes_view(presenter, session.rules.notes())
    )


def _section(presenter: Presenter, case: Case, written: set[str]) -> Section:
    """The case with remarks beside it as sidebars. An optional rule in play is simply a rule now."""
    rulebook = presenter.rulebook
    said = [
        "" if case.in_play else f"Optional, and {wording.NOT_IN_PLAY}.",
        case.scope and f"Meant for: {case.scope}",
    ]
    remarks: list[Block] = [Prose(text(each)) for each in said]
    remarks += [
        amendment_view(presenter, lookup.amendment_view(each)) for each in case.amendments if each.applied
    ]
    for placed in rulebook.notes_on(case):
        remarks += (
            note_view(presenter, lookup.note_view(placed)) if placed.in_play and placed.note.text else ()
        )
    parent = next((each.id for each in reversed(rulebook.parents(case)) if each.id in written), None)
    superseded = [
        Prose(text(f"Superseded: “{each.sentence}” Read instead: {each.instead}")) for each in case.superseded
    ]
    page = case.source.page
    paragraphs = (*as_sidebars(superseded, page), *(case.paragraphs or ()), *as_sidebars(remarks, page))
    source = replace(case.source, kind="rules" if case.in_play else "optional")
    return Section(case.id, case.number, case.title, parent, paragraphs, source)
