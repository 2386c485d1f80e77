"""The living rules as Markdown, which imports again to the same cases; and the player's notes."""

from collections.abc import Iterator, Sequence
from datetime import date

from msgspec.structs import replace

from assistant import wording
from assistant.answer.lookup import amendment_view, note_view
from assistant.answer.results import NoteView
from rules_index.library import Game
from rules_index.model.document import Document, Section
from rules_index.model.rulebook import Case, Rulebook
from rules_index.model.source import Source
from rules_index.model.text import Paragraph
from rules_index.parse import as_markdown as writer

MARK = "Umpire living rules"
"""Stands at the top of every export, so that a later one may be written over it."""


def as_markdown(game: Game) -> str:
    rulebook = game.rulebook()
    documents = {layer.id for layer in rulebook.layers if layer.in_play}
    cases = [c for c in rulebook.cases if c.source.document in documents and c.paragraphs is not None]
    written = {case.id for case in cases}
    sections = [_section(rulebook, case, written) for case in cases]
    opening = f"{game.title}: the living rules, as they stood on {date.today()}."
    digest = wording.digest_notice(rulebook, [case.source for case in rulebook.cases if case.in_play])
    homeless = [note_view(placed) for placed in rulebook.notes if written.isdisjoint(placed.cases)]
    notes = [
        f"On {' and '.join(n.cases)}. {wording.note(n)}: {n.text}" for n in homeless if n.in_play and n.text
    ]
    remarks = tuple(Paragraph(text, "sidebar") for text in (opening, digest, *notes) if text)
    sections = sections or [Section(game.slug, None, game.title, None, (), Source(game.slug, "rules"))]
    sections[0] = replace(sections[0], paragraphs=(*remarks, *sections[0].paragraphs))
    document = Document(
        game.slug,
        game.title,
        "rules",
        sections=tuple(sections),
        amendments=tuple(a for a in rulebook.amendments if a.in_play and not a.applied),
        rulings=tuple(ruling for ruling in rulebook.rulings if ruling.in_play),
    )
    return f"<!-- {MARK} -->\n\n{writer.as_markdown(document)}"


def notes_as_markdown(title: str, notes: Sequence[NoteView]) -> str:
    blocks = [f"# {writer.escape(title)}: house rules and notes"]
    for note in notes:
        blocks += [f"## {writer.escape(' and '.join(note.cases))}", f"*{writer.escape(wording.note(note))}*"]
        blocks += map(writer.escape, filter(None, note.text.splitlines()))
    return "\n\n".join(blocks) + "\n"


def _section(rulebook: Rulebook, case: Case, written: set[str]) -> Section:
    """An optional rule in play is simply a rule now. Remarks on a case go beside it, as sidebars."""
    parent = next((each.id for each in reversed(rulebook.parents(case)) if each.id in written), None)
    beside = (Paragraph(text, "sidebar", case.source.page) for text in _remarks(rulebook, case))
    source = replace(case.source, kind="rules" if case.in_play else "optional")
    return Section(case.id, case.number, case.title, parent, (*(case.paragraphs or ()), *beside), source)


def _remarks(rulebook: Rulebook, case: Case) -> Iterator[str]:
    if not case.in_play:
        yield f"Optional, and {wording.NOT_IN_PLAY}."
    if case.scope:
        yield f"Meant for: {case.scope}"
    for amendment in map(amendment_view, case.amendments):
        if amendment.applied:
            unmerged = f": {amendment.text}" if amendment.partly else "."
            yield f"{wording.amendment(amendment)}, from {wording.place(amendment.source)}{unmerged}"
    for note in map(note_view, rulebook.notes_on(case)):
        if note.in_play and note.text:
            yield f"{wording.note(note)}: {note.text}"
