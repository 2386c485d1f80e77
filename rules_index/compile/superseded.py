"""The sentences of a case that still stand in its text, though an unmerged amendment changes them."""

from rules_index.compile.merge.changed import sentences_changed
from rules_index.compile.merge.draft import Draft
from rules_index.model.amendment import Amendment, Superseded
from rules_index.model.rulebook import Case


def find_superseded(case: Case) -> tuple[Superseded, ...]:
    """Each such sentence, with the amendment that changes it."""
    if not case.unmerged or not case.paragraphs:
        return ()
    draft = Draft(case.paragraphs, case.title)
    return tuple(
        Superseded(sentence, entry.id, entry.text)
        for entry in case.unmerged
        for sentence in sentences_changed(entry, draft)
        if not _is_from_same_sheet(sentence, entry, case)
    )


def _is_from_same_sheet(sentence: str, entry: Amendment, case: Case) -> bool:
    """A sheet does not supersede what it has just added."""
    added = (each for each in case.amendments if each.applied and each.id != entry.id)
    return any(sentence in each.text and each.source.document == entry.source.document for each in added)
