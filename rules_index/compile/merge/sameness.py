"""Whether two documents' entries make one amendment, as when a variant repeats the official errata."""

from rules_index.compile.words import NEGATION, figures, topic, words_of
from rules_index.model.amendment import Amendment

_WORDIER = 1.5


def same_amendment(first: Amendment, second: Amendment) -> bool:
    if first.case != second.case:
        return False
    ours, theirs = _changes(first), _changes(second)
    if ours or theirs:
        return ours == theirs
    if figures(first.text) != figures(second.text):
        return False
    if len(NEGATION.findall(first.text)) != len(NEGATION.findall(second.text)):
        return False
    # One may say it at more length, but neither may put other words in the place of the other's.
    fewer, more = sorted((topic(first.text), topic(second.text)), key=len)
    return len(fewer - more) <= len(fewer) // 12 and len(more) <= _WORDIER * len(fewer)


def _changes(entry: Amendment) -> set[object]:
    """What the entry would do to the text, apart from how it says so."""
    return {
        (edit.action, *words_of(edit.old), "→", *words_of(edit.new), () if edit.old else edit.within)
        for edit in entry.edits
        if edit.action not in ("vague", "supply")
    }
