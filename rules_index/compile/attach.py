"""Amendments, rulings and quotations, each brought to the case that it is about."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from rules_index.compile.catalogue import CaseCatalogue
from rules_index.compile.layers import Stack
from rules_index.compile.merge import absorbed, merge
from rules_index.compile.merge.unnumbered import case_meant
from rules_index.compile.reversals import find_reversals
from rules_index.compile.rivals import sift
from rules_index.compile.superseded import find_superseded
from rules_index.model.amendment import Amendment, MergeChoice
from rules_index.model.document import Document
from rules_index.model.rulebook import Case
from rules_index.model.ruling import Quotation, Ruling
from rules_index.model.shape import parts_of
from rules_index.model.source import Source


def attach_amendments(
    documents: Sequence[Document], catalogue: CaseCatalogue, stack: Stack, choices: Sequence[MergeChoice]
) -> tuple[list[Amendment], list[tuple[str, str]]]:
    """Amends the cases in the catalogue. Returns every amendment as it came out, and the pairs of rivals."""
    everything: dict[str, Amendment] = {}
    by_case: dict[str, list[Amendment]] = defaultdict(list)
    for document in documents:
        in_play = stack.in_play(document.name)
        for entry in (_aimed(each, catalogue) for each in document.amendments):
            case = (
                _named(entry.case, entry.source, catalogue)
                if entry.case
                else case_meant(
                    entry, catalogue.titled(entry.subject, entry.source), catalogue.cases.values()
                )
            )
            everything[entry.id] = replace(entry, in_play=in_play)
            if case and in_play:
                by_case[case.id].append(entry)
    rivals: list[tuple[str, str]] = []
    outdated = absorbed((catalogue.cases[name].printed, entries) for name, entries in by_case.items())
    for name, found in by_case.items():
        found.sort(key=lambda entry: -stack.rank(entry.source.document))
        held_back, pairs = sift(found)
        catalogue.cases[name] = amended = _amend(
            catalogue.cases[name], found, held_back, catalogue, outdated, choices
        )
        everything.update({entry.id: entry for entry in amended.amendments})
        rivals += pairs
    return list(everything.values()), rivals


def attach_rulings(
    documents: Sequence[Document], catalogue: CaseCatalogue, stack: Stack
) -> tuple[list[Ruling], list[tuple[str, str]]]:
    """Files the rulings and quotations in play under their cases. Returns every ruling, and the disputes."""
    everything, disputes = find_reversals(
        [replace(each, in_play=stack.in_play(d.name)) for d in documents for each in d.rulings], stack.ordered
    )
    rulings: dict[str, list[Ruling]] = defaultdict(list)
    quotations: dict[str, dict[str, Quotation]] = defaultdict(dict)
    for ruling in sorted(everything, key=lambda ruling: not ruling.stands):
        names = _cases_ruled_on(ruling, catalogue)
        for name in names if ruling.in_play else ():
            rulings[name].append(ruling)
    for document in documents:
        in_play = stack.in_play(document.name)
        for quotation in document.quotations:
            case = _named(quotation.case, quotation.source, catalogue)
            if in_play:
                quotations[case.id].setdefault(quotation.text, quotation)
    for name in rulings.keys() | quotations.keys():
        catalogue.cases[name] = replace(
            catalogue.cases[name], rulings=tuple(rulings[name]), quotations=tuple(quotations[name].values())
        )
    return everything, disputes


def _aimed(entry: Amendment, catalogue: CaseCatalogue) -> Amendment:
    """Only the book can tell whether "4/2" or "Canon 9" is a case's number, or what an entry is about."""
    if entry.case and not catalogue.could_be_case(entry.case):
        return replace(entry, case=None, subject=f"{entry.case} {entry.subject}".strip())
    parts = None if entry.case else parts_of(entry.subject)
    if parts and parts.lead and catalogue.find(entry.subject, entry.source):
        return replace(entry, case=entry.subject, subject="")
    return entry


def _named(number: str, source: Source, catalogue: CaseCatalogue) -> Case:
    return (
        catalogue.find(number, source)
        or catalogue.holder(number, source)
        or catalogue.add_unprinted(number, source)
    )


def _cases_ruled_on(ruling: Ruling, catalogue: CaseCatalogue) -> list[str]:
    if numbers := list(filter(catalogue.could_be_case, ruling.cases)):
        return list(dict.fromkeys(_named(number, ruling.source, catalogue).id for number in numbers))
    case = catalogue.titled(ruling.heading, ruling.source)
    return [case.id] if case else []


def _amend(
    case: Case,
    entries: list[Amendment],
    held_back: dict[str, Amendment],
    catalogue: CaseCatalogue,
    outdated: frozenset[str],
    choices: Sequence[MergeChoice],
) -> Case:
    absent = case.printed is None and catalogue.covers(case.number or "")
    wanted = [entry for entry in entries if entry.id not in held_back]
    merged = merge(case.printed, wanted, title=case.title, absent=absent, outdated=outdated, choices=choices)
    outcome = {entry.id: entry for entry in merged.amendments}
    amended = replace(
        case,
        title=merged.title or case.title,
        paragraphs=merged.paragraphs,
        redline=merged.redline,
        added=absent and merged.paragraphs is not None,
        amendments=tuple(outcome.get(e.id) or held_back[e.id] for e in entries),
    )
    return replace(amended, superseded=find_superseded(amended))
