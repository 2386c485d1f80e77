"""Errata that the rulebook has absorbed already, as living rules do.

Merged again, "change 'a' to 'one'" would find some other "a". No single entry shows the danger, but
the sheet as a whole does: the case already has most of its new words.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

from rules_index.compile.merge.finding import find_words
from rules_index.model.amendment import Amendment
from rules_index.model.text import Paragraph, plain_text

_FEWEST = 2


def absorbed(cases: Iterable[tuple[Sequence[Paragraph] | None, Sequence[Amendment]]]) -> frozenset[str]:
    """The documents whose corrections are in the printed text, given each case's text and amendments."""
    made: Counter[str] = Counter()
    wanting: Counter[str] = Counter()
    for printed, entries in cases:
        text = plain_text(printed or ())
        for entry in entries:
            for edit in entry.edits:
                if edit.action != "replace" or not (edit.old and edit.new):
                    continue
                old, new = (bool(find_words(words.rstrip(".,"), text)) for words in (edit.old, edit.new))
                if old != new:
                    (made if new else wanting)[entry.source.document] += 1
    return frozenset(name for name, count in made.items() if count >= _FEWEST and count > 2 * wanting[name])
