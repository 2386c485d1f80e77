"""A game's documents, compiled into one rulebook."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules_index.compile.anchors import place_notes
from rules_index.compile.attach import attach_amendments, attach_rulings
from rules_index.compile.catalogue import CaseCatalogue, case_ids
from rules_index.compile.departures import find_departures
from rules_index.compile.editions import Editions
from rules_index.compile.layers import Stack, by_precedence
from rules_index.compile.mismatches import find_mismatches
from rules_index.compile.preferences import find_preferences
from rules_index.compile.references import find_references
from rules_index.compile.scenarios import for_the_scenario
from rules_index.compile.verdicts import find_verdicts
from rules_index.model.document import Document
from rules_index.model.notes import Note
from rules_index.model.rulebook import Choices, Rulebook

_DEFAULTS = Choices()


def compile_rulebook(
    documents: Sequence[Document], choices: Choices = _DEFAULTS, notes: Sequence[Note] = ()
) -> Rulebook:
    """The rules as they stand. `documents` come in the order added, which matters only for undated ones."""
    editions = Editions(documents, choices.switches)
    everything = by_precedence(documents)
    documents = [document for document in everything if document.name not in editions.left_out]
    ids = case_ids(documents)
    stack = Stack(everything, ids, editions, choices.order)
    catalogue = CaseCatalogue(documents, ids, stack)
    # A case that no document prints is credited to the first that names it: let that be one in play.
    documents.sort(key=lambda document: not stack.in_play(document.name))
    amendments, rivals = attach_amendments(documents, catalogue, stack, choices.merges)
    rulings, disputes = attach_rulings(documents, catalogue, stack)
    references, withdrawn = find_references(catalogue)
    cases = [replace(catalogue.cases[name], parent=parent) for name, parent in catalogue.outline()]
    cases = for_the_scenario(cases, choices.switches)
    terms = [
        replace(term, case=ids.get((document.name, term.case or "")))
        for document in documents
        if stack.in_play(document.name)
        for term in document.terms
    ]
    has_house_rules = any(note.kind == "house" for note in notes)
    return Rulebook(
        cases=tuple(cases),
        amendments=tuple(amendments),
        rulings=tuple(rulings),
        references=tuple(references),
        withdrawn=tuple(withdrawn),
        rivals=tuple(rivals),
        disputes=tuple(disputes),
        verdicts=find_verdicts(amendments, rulings, notes),
        preferences=tuple(find_preferences(cases, amendments, rulings)),
        mismatches=tuple(find_mismatches(cases)),
        departures=find_departures(cases),
        terms=tuple(terms),
        layers=tuple(layer for layer in stack.layers if has_house_rules or layer.id != stack.house),
        scheme=catalogue.scheme,
        ordered=choices.order,
        notes=place_notes(notes, cases, stack.in_play(stack.house), editions.of),
    )
