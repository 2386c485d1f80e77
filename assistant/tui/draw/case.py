"""A case with all that bears on it: parents, redline, amendments, rulings, sub-cases and what cites it."""

from collections.abc import Sequence
from functools import partial

from textual.content import Content

from assistant import wording
from assistant.answer.results import AmendmentView, CaseView, NoteView
from assistant.tui.draw.blocks import Barred, Block, Line, Row, Text, section, spaced
from assistant.tui.draw.ink import ACCENT, ASIDE, BAD, DOUBT, GOOD, HOUSE, LINK, MUTED, STRONG, button, ink
from assistant.tui.draw.pen import Pen, badges
from assistant.tui.messages import Act, WriteNote
from rules_index.model.amendment import Stretch
from rules_index.model.rulebook import Case
from rules_index.model.ruling import Ruling

AMENDED, RULED_ON, NOTED, BOOKMARKED = "Δ", "Q", "✎", "★"

_MOST_LETTERS_OF_SUB_CASES = 9000
_MOST_CITING = 60


def draw_case(pen: Pen, case: CaseView, printed: bool = False) -> list[Block]:
    found = pen.rulebook.by_id[case.id]
    seen = {term.term for term in pen.rulebook.terms if term.case == case.id}
    parents = [pen.case(parent.id) for parent in pen.rulebook.parents(found)]
    head: list[Block] = [
        Row(parents, " › "),
        Text(ink(found.label, ACCENT)),
    ]
    if case.text is not None or case.scope or not case.in_play:
        head.append(pen.citation(Content(), case.source, case.in_play, case.scope))
    if printed:
        before = ink(f"As printed, before {wording.count(len(case.amendments), 'amendment')}.", DOUBT)
        return spaced([head, [Text(before)], pen.paragraphs(found.printed or (), seen), _actions(case, True)])
    cautions = filter(None, (wording.missing_text(case), wording.inferred(case)))
    quotations: list[list[Block]] = [
        [
            pen.citation(ink("As quoted", STRONG), source),
            *(
                Text(pen.prose(each.text), ink("• ", MUTED))
                for each in case.quotations
                if each.source == source
            ),
        ]
        for source in dict.fromkeys(each.source for each in case.quotations)
    ]
    return spaced(
        [
            head,
            [Text(ink(caution, DOUBT)) for caution in cautions],
            *(draw_note(pen, note) for note in case.notes if note.kind != "bookmark"),
            _text(pen, case, seen),
            *quotations,
            *(_amendment(pen, each, case.printed is not None) for each in case.amendments),
            section(ink("Rulings", STRONG), spaced(_ruling(pen, ruling) for ruling in case.rulings)),
            section(ink("Sub-cases", STRONG), _sub_cases(pen, pen.rulebook.children(found), seen)),
            section(ink("References", STRONG), _references(pen, case)),
            _actions(case, False),
        ]
    )


def draw_note(pen: Pen, note: NoteView) -> list[Block]:
    return [Barred([Text(ink(wording.note(note), f"bold {HOUSE}")), Text(pen.prose(note.text))], HOUSE, "┃")]


def marks(pen: Pen, case: Case) -> Content:
    """Signs for a case that is more than its printed text."""
    kinds = {placed.note.kind for placed in pen.rulebook.notes_on(case)}
    signs = (
        (case.amendments, AMENDED, DOUBT),
        (case.rulings, RULED_ON, HOUSE),
        (kinds - {"bookmark"}, NOTED, HOUSE),
        ("bookmark" in kinds, BOOKMARKED, "$primary"),
    )
    return Content().join(ink(f" {sign}", f"bold {colour}") for has, sign, colour in signs if has)


def opening(case: Case) -> str:
    """What a case is known by in a list: its title, or else its first words."""
    return case.title or first_words(case)


def first_words(case: Case) -> str:
    """Its own, or failing those the words of another document about it."""
    others = iter([*(each.text for each in case.amendments), *(each.text for each in case.quotations)])
    answers = (ruling.answer for ruling in case.rulings)
    words = (
        case.text or next(others, "") or next(answers, "" if case.paragraphs is not None else "only cited")
    )
    return " ".join(words[:300].split()).removeprefix(f"{case.number} ")


def _text(pen: Pen, case: CaseView, seen: set[str]) -> list[Block]:
    """A redline knows no tables, so a case with one is drawn as it stands, over its amendments."""
    if not (case.redline and case.printed) or any(paragraph.table for paragraph in case.paragraphs):
        return pen.paragraphs(case.paragraphs, seen)
    redline = Content().join(map(_stretch, case.redline))
    key = [_stretch(Stretch(change, change)) for change in ("added", "removed")]
    shown = [part for part in key if any(part.plain.strip("[]+-") == run.change for run in case.redline)]
    paragraphs = [[Text(pen.with_terms(pen.linked(line), seen))] for line in redline.split("\n") if line]
    return spaced([*paragraphs, [Row([ink("Changes:", MUTED), *shown])]])


def _stretch(stretch: Stretch) -> Content:
    """Removed words are bracketed too, because not every terminal can strike them through."""
    if stretch.change == "removed":
        return ink(f"[-{stretch.text}-]", f"strike {BAD}")
    return ink(stretch.text, f"bold italic {GOOD}" if stretch.change == "added" else "")


def _amendment(pen: Pen, amendment: AmendmentView, has_printed: bool) -> list[Block]:
    merged = amendment.applied and not amendment.partly
    colour = GOOD if merged else DOUBT
    title = ink(f"{AMENDED} {wording.amendment(amendment)}", f"bold {colour}")
    reason = [Text(ink(amendment.reason, ASIDE))] if amendment.reason and has_printed else []
    source = pen.citation(title, amendment.source, amendment.in_play, amendment.scope)
    body = [source, *pen.paragraphs(amendment.paragraphs), *reason]
    return [Barred(body, colour, "│" if merged else "┃")]


def _ruling(pen: Pen, ruling: Ruling) -> list[Block]:
    source = pen.citation(ink("Follow-up" if ruling.follows else "", STRONG), ruling.source, ruling.in_play)
    return [*pen.exchange(ruling.question, ruling.answer), source]


def _sub_cases(pen: Pen, children: list[Case], seen: set[str]) -> list[Block]:
    """In full where that makes a readable page; a line each for a long chapter."""
    if sum(len(child.text or "") for child in children) > _MOST_LETTERS_OF_SUB_CASES:
        return [_in_brief(pen, child) for child in children]
    groups: list[list[Block]] = []
    for child in children:
        below = len(pen.rulebook.children(child))
        name = pen.case(child.id, look=f"bold {LINK}") + marks(pen, child)
        apart = [] if child.in_play else badges(child.source, in_play=False)
        more = ink(f"with {wording.count(below, 'sub-case')}" if below else "", MUTED)
        unmerged = [_beside(pen, each.kind, each.text) for each in child.unmerged]
        groups.append([Row([name, *apart, more]), *pen.paragraphs(child.paragraphs or (), seen), *unmerged])
    return spaced(groups)


def _beside(pen: Pen, kind: str, text: str) -> Block:
    return Barred([Text(ink(f"{kind.capitalize()}, not merged: ", DOUBT) + pen.prose(text))], DOUBT, "┃")


def _in_brief(pen: Pen, case: Case) -> Block:
    words = ink("" if case.title else f" {opening(case)}", MUTED)
    return Line(pen.case(case.id) + marks(pen, case) + words)


def _references(pen: Pen, case: CaseView) -> list[Block]:
    withdrawn = [Text(pen.prose(sentence, ASIDE)) for sentence in case.withdrawn]
    lists = {"Cites": case.cites, "Cited by": case.cited_by, "Same name": case.namesakes}
    return [*(_listed(pen, title, names) for title, names in lists.items() if names), *withdrawn]


def _listed(pen: Pen, title: str, names: Sequence[str]) -> Block:
    rest = f"and {len(names) - _MOST_CITING} more" if len(names) > _MOST_CITING else ""
    return Row([ink(f"{title}:", MUTED), *map(pen.case, names[:_MOST_CITING]), ink(rest, MUTED)], "  ")


def _actions(case: CaseView, printed: bool) -> list[Block]:
    actions = [
        button("Add a house rule", partial(WriteNote, "house", (case.id,))),
        button("Add a note", partial(WriteNote, "note", (case.id,))),
    ]
    if case.redline and case.printed:
        actions.insert(0, button("As it stands" if printed else "As printed", partial(Act, "printed")))
    return [Row(actions)]
