"""Words that can still be found, though an unmerged amendment has changed them or a rival overrules them."""

from rules_index.compile.merge import ABSORBED
from rules_index.compile.merge.finding import find_words
from rules_index.compile.merge.placing import ALREADY
from rules_index.compile.rivals import TWIN
from rules_index.compile.words import overlap, topic
from rules_index.model.amendment import Amendment
from rules_index.model.rulebook import Rulebook

_SAME_MATTER = 0.5


def superseded_by(rulebook: Rulebook, name: str, quote: str) -> Amendment | None:
    """The amendment to read before playing by words quoted from the case or amendment with this id."""
    if case := rulebook.by_id.get(name):
        return next((entry for entry in case.amendments if entry.in_play and _changes(entry, quote)), None)
    stronger = {first for first, second in rulebook.rivals if second == name}
    return next((entry for entry in rulebook.amendments if entry.id in stronger), None)


def _changes(entry: Amendment, quote: str) -> bool:
    if entry.kind in ("addition", "clarification") or (entry.applied and not entry.partly):
        return False
    if entry.reason.startswith((TWIN, ABSORBED, ALREADY.capitalize())):
        return False
    left = [edit for edit in entry.edits if not entry.applied or edit.said.rstrip(".") in entry.reason]
    # "That" stands in every other sentence, and says nothing of which one is meant.
    if any(topic(edit.old) and find_words(edit.old, quote) for edit in left):
        return True
    if entry.applied or any(edit.old for edit in entry.edits):
        return False
    words = topic(entry.text)
    return entry.kind == "deletion" or (
        words != topic(quote) and overlap(words, topic(quote)) >= _SAME_MATTER
    )
