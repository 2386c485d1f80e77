"""A case with all that bears on it: parents, redline, amendments, rulings, sub-cases and what cites it."""

from collections.abc import Sequence

from assistant import wording
from assistant.answer.lookup import amendment_view as as_view
from assistant.answer.lookup import heading
from assistant.answer.results import AmendmentView, CaseView
from assistant.views.actions import Command, DecideMerge, WriteNote
from assistant.views.blocks import Block, Brief, Panel, Prose, Row, section, spaced
from assistant.views.dice import chart_view
from assistant.views.notes import note_view
from assistant.views.paragraphs import paragraphs_view, redline_of
from assistant.views.presenter import AMENDED, Presenter, badges
from assistant.views.text import Style, Text, Tone, badge, button, text
from rules_index.model.rulebook import Case
from rules_index.model.ruling import Ruling

RULED_ON, NOTED, BOOKMARKED = "Q", "✎", "★"

_MOST_LETTERS_OF_SUB_CASES = 9000
_MOST_CITING = 60
_CHANGES: tuple[Style, ...] = ("added", "removed")


def case_view(presenter: Presenter, case: CaseView, printed: bool = False) -> list[Block]:
    """The case as a page of its own; with `printed`, its text before any amendment."""
    rulebook = presenter.rulebook
    found = rulebook.by_id[case.id]
    children = rulebook.children(found)
    seen = {term.term for term in rulebook.terms if term.case == case.id}
    parents = [presenter.case(parent.id) for parent in rulebook.parents(found)]
    head: list[Block] = [Row(parents, " › "), Prose(text(found.label, "strong", "accent"))]
    if case.text is not None or case.scope or not case.in_play:
        head.append(presenter.citation(Text(), case.source, case.in_play, case.scope, case=case.id))
    if printed:
        before = f"As printed, before {wording.count(len(case.amendments), 'amendment')}."
        remarks = [*cautions(presenter, case), *[presenter.notice(before)] * bool(case.amendments)]
        body = spaced([remarks, paragraphs_view(presenter, found.printed or (), found, seen)])
    else:
        body = case_body(presenter, case, seen)
    charts = [chart_view(presenter, chart) for chart in case.charts]
    sub_cases = section(text("Sub-cases", "strong"), _sub_cases(presenter, children, seen, printed))
    references = section(text("References", "strong"), _references(presenter, case))
    others = (case.amendments, case.rulings, case.quotations, children)
    digest = presenter.digest_notice([case.source, *(each.source for parts in others for each in parts)])
    return [*spaced([head, body, *charts, sub_cases, references, [_buttons(case, printed)]]), *digest]


def case_body(presenter: Presenter, case: CaseView, seen: set[str] | None = None) -> list[Block]:
    """The case's text and what the other documents say of it.

    `seen` holds the terms not to link, for a case that stands alone; it then gets a key to its redline too.
    """
    found, redline = presenter.rulebook.by_id[case.id], redline_of(case)
    changes = [change for change in _CHANGES if any(change in s.styles for s in redline.spans)]
    key = Row([text("Changes:", "muted"), *(text(change, change) for change in changes)])
    first = [each for each in case.amendments if _comes_first(each, found)]
    return spaced(
        [
            cautions(presenter, case),
            *([amendment_view(presenter, each, found)] for each in first),
            *(note_view(presenter, note) for note in case.notes if note.kind != "bookmark"),
            paragraphs_view(presenter, case.paragraphs, found, seen, redline),
            [key] if changes and seen is not None else [],
            _quotations(presenter, case),
            *([amendment_view(presenter, each, found)] for each in case.amendments if each not in first),
            section(text("Rulings", "strong"), spaced(ruling_view(presenter, each) for each in case.rulings)),
        ]
    )


def cautions(presenter: Presenter, case: CaseView) -> list[Block]:
    """Says so if the printed text is missing, or the number is inferred."""
    said = []
    if case.added:
        said.append(f"The rulebook has no {case.case}: an amendment adds it.")
    elif case.printed is None:
        known = case.text or case.amendments or case.rulings or case.quotations
        rest = "This is what the other documents say of it." if known else "It is known only by being cited."
        said.append(f"The printed text of {case.case or case.title} is not in your library. {rest}")
    if case.misprint is not None:
        printed = f"has “{case.misprint}”" if case.misprint else "gives none"
        said.append(f"The number {case.case} is inferred: the file {printed}.")
    return [Prose(text(each, "remark", "doubt")) for each in said]


def amendment_title(amendment: AmendmentView) -> str:
    """Such as "Correction, merged" or "Addition to Terrain Chart"."""
    kind = amendment.kind.capitalize()
    if not amendment.case:
        return f"{kind} to {amendment.subject}" if amendment.subject else kind
    if amendment.reason_code == "already" and not amendment.applied:
        return f"{kind}, already in the rulebook"
    if amendment.own_version and amendment.applied:
        return f"{kind}, in the place of the printed rule"
    merged = "merged by you" if amendment.accepted else "merged"
    return (
        f"{kind}, {f'partly {merged}' if amendment.partly else merged if amendment.applied else 'not merged'}"
    )


def amendment_view(presenter: Presenter, amendment: AmendmentView, within: Case | None = None) -> Panel:
    merged = amendment.applied and not amendment.partly
    tone: Tone = "good" if merged else "doubt"
    title = text(f"{AMENDED} {amendment_title(amendment)}", "strong", tone)
    blocks = [
        presenter.citation(title, amendment.source, amendment.in_play, amendment.scope),
        *paragraphs_view(presenter, amendment.paragraphs, within),
    ]
    if amendment.reason and within and within.printed is not None:
        blocks.append(presenter.notice(amendment.reason, "aside"))
    if within and within.paragraphs is not None and amendment.in_play:
        blocks.append(Row(_merge_buttons(amendment)))
    return Panel(blocks, tone, "plain" if merged else "firm", foldable=merged)


def ruling_view(presenter: Presenter, ruling: Ruling) -> list[Block]:
    lead = text(", ").join([text("Follow-up" if ruling.follows else "", "strong"), text(ruling.author)])
    reversal = wording.reversal(presenter.rulebook, ruling)
    styles: tuple[Style, ...] = ("superseded",) if reversal else ()
    return [
        *([Row([badge(reversal[0].upper() + reversal[1:], "bad")])] if reversal else []),
        *presenter.exchange(ruling.question, ruling.answer, *styles),
        presenter.citation(lead, ruling.source, ruling.in_play),
        *(
            Prose(text("Not part of the ruling: ", "muted") + presenter.prose(each, "aside"))
            for each in ruling.remarks
        ),
    ]


def contents_view(presenter: Presenter) -> list[Block]:
    """Every case on a line, in the book's order."""
    rulebook = presenter.rulebook
    lines: list[Block] = []
    for case in rulebook.cases:
        states = {
            "amended": case.amendments,
            wording.count(len(case.rulings), "ruling"): case.rulings,
            "text not in the library": case.paragraphs is None,
            wording.NOT_IN_PLAY: not case.in_play,
        }
        said = ", ".join(state for state, holds in states.items() if holds)
        words = (case.text or "").split()
        title = case.title or " ".join(words[:8]) + "…" * (len(words) > 8)
        parts = [
            presenter.case(case.id, case.number) if case.number else Text(),
            text(title),
            text(said and f"[{said}]", "doubt"),
        ]
        lines.append(Prose(text(" ").join(parts), depth=len(rulebook.parents(case))))
    return [*lines, *presenter.digest_notice(case.source for case in rulebook.cases)]


def citation_of(presenter: Presenter, case: Case) -> str:
    """The case's text with its citation, to paste into a post."""
    name = (case.number, heading(presenter.rulebook, case), case.source)
    if case.text:
        changes = (
            entry for entry in case.amendments if any(entry.id == s.amendment for s in case.superseded)
        )
        errata = [f"Changed by {wording.place(entry.source)}: {entry.text}" for entry in changes]
        return "\n".join([wording.forum_quote(presenter.title, case.text, *name), *errata])
    return f"{presenter.title}, {wording.citation(*name)}"


def marks(presenter: Presenter, case: Case) -> Text:
    """Signs for a case that is more than its printed text."""
    kinds = {placed.note.kind for placed in presenter.rulebook.notes_on(case)}
    signs: list[tuple[object, str, Tone]] = [
        (case.amendments, AMENDED, "doubt"),
        (case.rulings, RULED_ON, "house"),
        (kinds - {"bookmark"}, NOTED, "house"),
        ("bookmark" in kinds, BOOKMARKED, "accent"),
    ]
    return Text().join(text(f" {sign}", "strong", tone) for has, sign, tone in signs if has)


def first_words(case: Case) -> str:
    """The opening of its own text, or failing that of another document's words about it."""
    others = iter([*(each.text for each in case.amendments), *(each.text for each in case.quotations)])
    answers = (ruling.answer for ruling in case.rulings)
    words = (
        case.text or next(others, "") or next(answers, "" if case.paragraphs is not None else "only cited")
    )
    return " ".join(words[:300].split()).removeprefix(f"{case.number} ")


def _comes_first(amendment: AmendmentView, case: Case) -> bool:
    """Whether it is unmerged and changes the rule, so that the text must not be read without it."""
    unmerged = amendment.in_play and amendment.reason_code not in (None, "already", "duplicate")
    supersedes = any(each.amendment == amendment.id for each in case.superseded)
    return supersedes or (unmerged and amendment.kind != "clarification" and case.paragraphs is not None)


def _merge_buttons(amendment: AmendmentView) -> list[Text]:
    offers = []
    if amendment.reason_code not in (None, "already", "duplicate"):
        offers.append(button("Merge it", DecideMerge(amendment.id, "accept")))
    if amendment.applied:
        offers.append(button("Reject the merge", DecideMerge(amendment.id, "reject")))
    return offers


def _quotations(presenter: Presenter, case: CaseView) -> list[Block]:
    groups: dict[object, list[Block]] = {}
    for each in case.quotations:
        group = groups.setdefault(each.source, [presenter.citation(text("As quoted", "strong"), each.source)])
        group.append(Prose(presenter.prose(each.text), text("• ", "muted")))
    return spaced(groups.values())


def _sub_cases(presenter: Presenter, children: list[Case], seen: set[str], printed: bool) -> list[Block]:
    """In full where that makes a readable page; a line each for a long chapter, or under a printed text."""
    names = [presenter.case(child.id) + marks(presenter, child) for child in children]
    if printed or sum(len(child.text or "") for child in children) > _MOST_LETTERS_OF_SUB_CASES:
        return [
            Brief(name + text("" if child.title or printed else f" {first_words(child)}", "muted"))
            for name, child in zip(names, children, strict=True)
        ]
    groups: list[list[Block]] = []
    for name, child in zip(names, children, strict=True):
        below = len(presenter.rulebook.children(child))
        apart = Text() if child.in_play else badges(child.source, in_play=False)
        more = text(f"with {wording.count(below, 'sub-case')}" if below else "", "muted")
        unmerged = [
            as_view(each) for each in child.unmerged if each.reason_code not in ("already", "duplicate")
        ]
        groups.append(
            [
                Row([name.styled("strong"), apart, more]),
                *(_in_brief(presenter, each) for each in unmerged if _comes_first(each, child)),
                *paragraphs_view(presenter, child.paragraphs or (), child, seen),
                *(_in_brief(presenter, each) for each in unmerged if not _comes_first(each, child)),
            ]
        )
    return spaced(groups)


def _in_brief(presenter: Presenter, amendment: AmendmentView) -> Panel:
    lead = text(f"{amendment_title(amendment)}: ", "doubt")
    return Panel([Prose(lead + presenter.prose(amendment.text))], "doubt", "firm")


def _references(presenter: Presenter, case: CaseView) -> list[Block]:
    withdrawn = [presenter.notice(sentence, "aside") for sentence in case.withdrawn]
    lists = {"Cites": case.cites, "Cited by": case.cited_by}
    namesakes = [presenter.case(id_, id_) for id_ in case.namesakes]
    rows = {title: list(map(presenter.case, names)) for title, names in lists.items()} | {
        "Same name": namesakes
    }
    return [*(_listed(title, links) for title, links in rows.items() if links), *withdrawn]


def _listed(title: str, links: Sequence[Text]) -> Block:
    rest = f"and {len(links) - _MOST_CITING} more" if len(links) > _MOST_CITING else ""
    return Row([text(f"{title}:", "muted"), *links[:_MOST_CITING], text(rest, "muted")], "  ")


def _buttons(case: CaseView, printed: bool) -> Row:
    other = button("As it stands" if printed else "As printed", Command("printed"))
    notes = [
        button("Add a house rule", WriteNote("house", (case.id,))),
        button("Add a note", WriteNote("note", (case.id,))),
    ]
    return Row([other, *notes] if case.redline and case.printed else notes)
