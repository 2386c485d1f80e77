"""A rulebook as the texts that can answer a question: cases, amendments, rulings and house rules."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rules_index.model.rulebook import Case, Rulebook
from rules_index.model.source import Source
from rules_index.model.text import Paragraph, Role
from rules_index.search.lines import NOT_RULES, QUOTE_WORDS, Line, to_lines
from rules_index.search.words import count_words

EntryKind = Literal["case", "amendment", "ruling", "quotation", "house"]

HOUSE_RULES = Source("house-rules", "house")
_LEAD_IN_WORDS = 25


class Entry(Struct, frozen=True, array_like=True):
    kind: EntryKind
    id: str
    """Of the case, amendment, ruling or note."""
    case: str | None
    """The id of the case that it is, or is about."""
    titles: tuple[str, ...]
    """Its parents' and its own, outermost first."""
    lines: tuple[Line, ...]
    source: Source
    in_play: bool = True
    scope: str = ""
    context: str = ""
    """Words that it is found by and never quoted for: a ruling's question, a parent's lead-in."""


def to_entries(rulebook: Rulebook) -> list[Entry]:
    found = (*_cases(rulebook), *_amendments(rulebook), *_rulings(rulebook), *_house_rules(rulebook))
    return [entry for entry in found if entry.lines]


def _cases(rulebook: Rulebook) -> Iterator[Entry]:
    for case in rulebook.cases:
        titles = _titles(rulebook, case)
        if case.printed is None:
            for quotation in case.quotations:
                yield Entry("quotation", case.id, case.id, titles, _lines(quotation.text), quotation.source)
        if not _is_item(rulebook, case):
            lines, lead_in = _case_lines(rulebook, case), _lead_in(rulebook, case)
            yield Entry(
                "case", case.id, case.id, titles, lines, case.source, case.in_play, case.scope, lead_in
            )


def _case_lines(rulebook: Rulebook, case: Case) -> tuple[Line, ...]:
    """Its own text, and that of its short lettered items, which mean nothing apart from it."""
    lines = to_lines(case.paragraphs or ()) if case.printed is not None else []
    children = rulebook.children(case)
    has_items = any(_is_item(rulebook, child) for child in children)
    if not lines and case.printed is not None and (has_items or _reads_as_rule(case, children)):
        lines = to_lines([Paragraph(case.title, "subheading" if has_items else "rule", case.source.page)])
    elif lines and case.title and lines[0].text[0].islower() and lines[0].role == "rule":
        run_in = f"{case.title}: {lines[0].text}"
        if count_words(run_in) <= QUOTE_WORDS:
            lines[0] = replace(lines[0], text=run_in)

    def add_items(parent: Case) -> None:
        lead = max((at for at, line in enumerate(lines) if line.role not in NOT_RULES), default=None)
        for item in rulebook.children(parent):
            if _is_item(rulebook, item):
                marker = (item.number or "").removeprefix(parent.number or "").lstrip(".")
                marker += "." * marker[-1:].isalnum()
                title = item.title and item.title + ":" * bool(_rule_text(item))
                text = " ".join(filter(None, (marker, title, _rule_text(item))))
                role: Role = "subheading" if rulebook.children(item) else "item"
                asides = (each for each in item.paragraphs or () if each.role in NOT_RULES)
                own = to_lines([Paragraph(text, role, item.source.page), *asides])
                lines.extend(replace(line, lead=lead, case=item.id) for line in own)
                add_items(item)

    add_items(case)
    return tuple(lines)


def _rule_text(case: Case) -> str:
    return " ".join(paragraph.text for paragraph in case.paragraphs or () if paragraph.role not in NOT_RULES)


def _reads_as_rule(case: Case, children: Sequence[Case]) -> bool:
    """A rule of a few words is easily taken for a title with nothing under it."""
    return not children and count_words(case.title) > 2


def _is_item(rulebook: Rulebook, case: Case) -> bool:
    if not case.number or case.number[-1].isdigit() or not case.parent or case.printed is None:
        return False
    parent = rulebook.by_id[case.parent]
    return (
        (case.in_play, case.source.document) == (parent.in_play, parent.source.document)
        and all(_is_item(rulebook, child) for child in rulebook.children(case))
        and all(paragraph.table is None for paragraph in case.paragraphs or ())
        and count_words(f"{case.title} {_rule_text(case)}") <= QUOTE_WORDS
    )


def _lead_in(rulebook: Rulebook, case: Case) -> str:
    """The parent's last sentence, where it introduces its sub-cases or stands in for a title."""
    parent = rulebook.by_id.get(case.parent or "")
    lines = to_lines(parent.paragraphs[-1:]) if parent and parent.paragraphs else []
    if not parent or not lines or count_words(last := lines[-1].text) > _LEAD_IN_WORDS:
        return ""
    return last if last.endswith(":") or (not parent.title and last == parent.text) else ""


def _amendments(rulebook: Rulebook) -> Iterator[Entry]:
    """Those that are merged are found in their case's text, as it now stands."""
    cases = {amendment.id: case for case in rulebook.cases for amendment in case.amendments}
    for amendment in rulebook.amendments:
        case = cases.get(amendment.id) or _numbered(rulebook, amendment.case)
        if amendment.applied and not amendment.partly and case and case.printed is not None:
            continue
        yield Entry(
            "amendment",
            amendment.id,
            case.id if case else None,
            _titles(rulebook, case, amendment.subject),
            tuple(to_lines(amendment.paragraphs)),
            amendment.source,
            amendment.in_play,
            amendment.scope,
        )


def _rulings(rulebook: Rulebook) -> Iterator[Entry]:
    """One that was reversed is never an answer: its question finds the ruling that reversed it."""
    filed = {ruling.id: case for case in rulebook.cases for ruling in case.rulings}
    for ruling in (each for each in rulebook.rulings if not each.reversed_by):
        case = _numbered(rulebook, ruling.cases[0] if ruling.cases else None) or filed.get(ruling.id)
        yield Entry(
            "ruling",
            ruling.id,
            case.id if case else None,
            _titles(rulebook, case, ruling.heading),
            _lines(ruling.answer),
            ruling.source,
            ruling.in_play,
            context=ruling.question,
        )


def _house_rules(rulebook: Rulebook) -> Iterator[Entry]:
    for placed in rulebook.notes:
        if placed.note.kind == "house":
            case = next((rulebook.by_id[id_] for id_ in placed.cases if id_), None)
            titles, lines = _titles(rulebook, case), _lines(placed.note.text)
            yield Entry(
                "house", placed.note.id, case.id if case else None, titles, lines, HOUSE_RULES, placed.in_play
            )


def _numbered(rulebook: Rulebook, number: str | None) -> Case | None:
    return next(iter(rulebook.numbered(number or "")), None)


def _titles(rulebook: Rulebook, case: Case | None, own: str = "") -> tuple[str, ...]:
    family = (*rulebook.parents(case), case) if case else ()
    return tuple(dict.fromkeys(filter(None, (*(each.title for each in family), own))))


def _lines(text: str) -> tuple[Line, ...]:
    return tuple(to_lines([Paragraph(paragraph) for paragraph in text.splitlines()]))
