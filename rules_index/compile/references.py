"""Who cites whom."""

from rules_index.compile.shelf import Shelf
from rules_index.model.rulebook import Reference
from rules_index.parse.citations import find_citations
from rules_index.parse.sentences import split_sentences


def find_references(shelf: Shelf, stack: object) -> tuple[list[Reference], list[Reference]]:
    found = []
    for case in list(shelf.cases.values()):
        for text, source in [(case.text or "", case.source), *((a.text, a.source) for a in case.amendments)]:
            for start, end in split_sentences(text):
                for cited in find_citations(text[start:end]):
                    target = shelf.find(cited.number, source)
                    if not target or target.id != case.id:
                        found.append(
                            Reference(
                                case.id, cited.number, target and target.id, "see", text[start:end], source
                            )
                        )
    return found, []
