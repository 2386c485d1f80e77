"""What looks like a mistake in a game's documents."""

from collections.abc import Sequence

from rules_index.compile.check.cut_off import cut_off_sentences
from rules_index.compile.check.errata import misfit_errata
from rules_index.compile.check.names import names_under_two_numbers
from rules_index.compile.check.numbering import duplicates, gaps
from rules_index.compile.check.references import missing_books, unknown_references
from rules_index.compile.check.unread import unread_things
from rules_index.model.document import Document
from rules_index.model.rulebook import Finding, Rulebook


def check(rulebook: Rulebook, documents: Sequence[Document]) -> list[Finding]:
    """The findings on the documents in play, those most likely to mislead a player first."""
    in_play = {layer.id for layer in rulebook.layers if layer.in_play}
    playing = [document for document in documents if document.name in in_play]
    found = [
        *misfit_errata(rulebook),
        *(finding for document in playing for finding in unread_things(document)),
        *names_under_two_numbers(rulebook),
        *unknown_references(rulebook),
        *(finding for document in playing for finding in cut_off_sentences(document)),
        *(finding for document in playing for finding in duplicates(document)),
        *(finding for document in playing for finding in gaps(document)),
        *missing_books(rulebook),
    ]
    return [finding for finding in dict.fromkeys(found) if finding.source.document in in_play]
