"""Finding a case by its number, id or title, and showing it as it stands."""

from collections.abc import Iterable

from assistant.answer.results import AmendmentView, CaseView, NoteView
from rules_index.errors import UmpireError
from rules_index.library import names
from rules_index.model.amendment import Amendment
from rules_index.model.notes import PlacedNote
from rules_index.model.number import loose_key, normalise
from rules_index.model.rulebook import Case, Rulebook
from rules_index.model.text import plain_text

_OFFERED = 5


def find_case(rulebook: Rulebook, typed: str) -> Case:
    """The case meant. What is only near is offered in the error, never taken."""
    if case := exact_case(rulebook, typed):
        return case
    number = normalise(typed)
    titled = [] if number else _titled_loosely(rulebook, typed)
    if len(titled) == 1:
        return titled[0]
    near = titled or (_near_numbers(rulebook, number) if number else _near_titles(rulebook, typed))
    offer = ", ".join(case.number or case.id for case in near[:_OFFERED])
    unknown = f"There is no case “{(number or typed)[:80]}” in this game."
    if near:
        raise UmpireError("unknown-case", f"{unknown} Did you mean {offer}?")
    raise UmpireError("unknown-case", unknown, "list-cases")


def exact_case(rulebook: Rulebook, typed: str) -> Case | None:
    """The case with this number, id or whole title."""
    number = normalise(typed)
    if found := _numbered(rulebook, number or typed.strip()):
        return _likeliest(found)
    if case := rulebook.by_id.get(typed.strip()):
        return case
    wanted = names.key(typed)
    titled = [
        case
        for case in (rulebook.cases if wanted and not number else ())
        if case.title and wanted in (names.key(case.title), names.key(case.label))
    ]
    return _likeliest(titled) if titled else None


def complete(rulebook: Rulebook, typed: str, most: int = 8) -> list[Case]:
    """The cases whose number or title begins as the player has."""
    start = typed.strip().lstrip("[").casefold().removeprefix("case ")
    if any(letter.isdigit() for letter in start[:2]):
        wanted = loose_key(start) + "." * start.endswith(".")
        return [case for case in rulebook.cases if case.number and loose_key(case.number).startswith(wanted)][
            :most
        ]
    return _titled_loosely(rulebook, typed)[:most] if len(start) > 1 else []


def heading(rulebook: Rulebook, case: Case) -> str:
    return " > ".join(each.title for each in (*rulebook.parents(case), case) if each.title)


def view(rulebook: Rulebook, case: Case) -> CaseView:
    return _view(rulebook, case, _by_name(rulebook))


def all_views(rulebook: Rulebook) -> list[CaseView]:
    by_name = _by_name(rulebook)
    return [_view(rulebook, case, by_name) for case in rulebook.cases]


def _view(rulebook: Rulebook, case: Case, by_name: dict[str, list[str]]) -> CaseView:
    cites = (rulebook.by_id[r.target] if r.target else r.number for r in rulebook.cites(case))
    return CaseView(
        id=case.id,
        case=case.number,
        title=case.title,
        heading=heading(rulebook, case),
        parent=_name(rulebook.by_id[case.parent]) if case.parent else None,
        children=tuple(child.id for child in rulebook.children(case)),
        in_play=case.in_play,
        scope=case.scope,
        text=case.text,
        printed=None if case.printed is None else plain_text(case.printed),
        paragraphs=case.paragraphs or (),
        redline=case.redline,
        amendments=tuple(map(amendment_view, case.amendments)),
        rulings=case.rulings,
        quotations=case.quotations,
        notes=tuple(map(note_view, rulebook.notes_on(case))),
        cites=_distinct(cited if isinstance(cited, str) else _name(cited) for cited in cites),
        cited_by=_distinct(
            _name(rulebook.by_id[r.origin]) for r in rulebook.cited_by(case) if r.origin in rulebook.by_id
        ),
        source=case.source,
        misprint=case.misprint,
        superseded=case.superseded,
        added=case.added,
        withdrawn=_distinct(
            f"{_name(rulebook.by_id[r.origin])} no longer points to {r.number}, by {r.source.document}."
            for r in rulebook.withdrawn
            if case.id in (r.origin, r.target)
        ),
        namesakes=tuple(
            id_ for id_ in by_name.get(case.number or case.title.casefold(), ()) if id_ != case.id
        ),
    )


def amendment_view(amendment: Amendment) -> AmendmentView:
    return AmendmentView(**{field: getattr(amendment, field) for field in AmendmentView.__struct_fields__})


def note_view(placed: PlacedNote) -> NoteView:
    note = placed.note
    cases = tuple(found or anchor.id for found, anchor in zip(placed.cases, note.anchors, strict=True))
    winner = None if note.winner is None else cases[note.winner]
    return NoteView(
        note.id, note.kind, note.text, cases, note.created, winner, None in placed.cases, placed.in_play
    )


def _name(case: Case) -> str:
    return case.number or case.id


def _distinct(found: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(found))


def _numbered(rulebook: Rulebook, number: str) -> list[Case]:
    """Books call one chapter both "12" and "12.0"."""
    chapter = number.removesuffix(".0") if number.endswith(".0") else f"{number}.0"
    return list(rulebook.numbered(number) or rulebook.numbered(chapter))


def _likeliest(cases: list[Case]) -> Case:
    """Of cases with one name, the first that is in play and has something to say."""
    return min(cases, key=lambda case: (not case.in_play, case.paragraphs is None))


def _by_name(rulebook: Rulebook) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for case in rulebook.cases:
        if name := case.number or case.title.casefold():
            found.setdefault(name, []).append(case.id)
    return found


def _titled_loosely(rulebook: Rulebook, typed: str) -> list[Case]:
    pieces = typed.casefold().split()
    found = [case for case in rulebook.cases if pieces and all(p in case.title.casefold() for p in pieces)]
    found = [case for case in found if names.begin_words(names.words(typed), names.words(case.title))]
    return sorted(found, key=lambda case: (not case.title.casefold().startswith(pieces[0]), len(case.title)))


def _near_numbers(rulebook: Rulebook, number: str) -> list[Case]:
    """Those a slip away, swapped digits first; then those that begin most like it."""
    from rapidfuzz.distance import OSA, Prefix

    wanted = loose_key(number)
    ranked = []
    for case in rulebook.cases:
        if case.number:
            key = loose_key(case.number)
            slips, shared = OSA.distance(wanted, key), Prefix.similarity(wanted, key)
            swapped = slips <= 2 and sorted(key) == sorted(wanted)
            if swapped or slips <= 1 or "." in wanted[:shared]:
                ranked.append(((1 if swapped else min(slips, 3), not swapped, -shared), case))
    return [case for _, case in sorted(ranked, key=lambda each: each[0])]


def _near_titles(rulebook: Rulebook, typed: str) -> list[Case]:
    titles = {case.id: [case.title] for case in rulebook.cases if case.title}
    return [rulebook.by_id[id_] for id_ in names.misspelt(typed[:200], titles)]
