"""Two editions of one case as a redline, without what only the typesetter changed."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import SequenceMatcher
from itertools import groupby

from rules_index.model.amendment import Stretch
from rules_index.model.document import Document, Section
from rules_index.model.text import ASIDES, plain_text

# A list's "1." or "(a)", which one format prints and another leaves to its software.
_ITEM_MARKER = re.compile(r"^\(?(?:\d{1,2}|[a-z])[.)] (?=\S)", re.MULTILINE)
_WORD = re.compile(rf"(?:{_ITEM_MARKER.pattern})?\S+\s*", re.MULTILINE)
# Letters, figures, commas, and the marks that change a figure's sense: "-1", "+2", "1.5", "3:1", "50%", "≥".
_MEANING = re.compile(r"[^\W_]+|(?<![^\s(\[])-(?=\d)|[,;+%<>≤≥=]|(?<=\d)[.:/](?=\d)")
_DASHES = str.maketrans("−–—‐‑", "-----")
_DISPLACED = 20
"""So many letters in a row, found again nearby, were only set in another place."""


class Edition:
    """A book's text, for telling words that are gone from words that were only set elsewhere."""

    def __init__(self, document: Document) -> None:
        self.sections = document.sections
        self._places = {section.id: place for place, section in enumerate(self.sections)}
        self._texts = [_meaning(wording_of(section)) for section in self.sections]
        self._asides = _meaning(
            " ".join(p.text for section in self.sections for p in section.paragraphs if p.role in ASIDES)
        )

    def prints_beside(self, section: Section, words: str) -> bool:
        """Whether the words stand in the case before or after this one, or in a sidebar or caption."""
        place, wanted = self._places[section.id], _meaning(words)
        beside = [*self._texts[max(place - 1, 0) : place], *self._texts[place + 1 : place + 2], self._asides]
        return len(wanted) >= _DISPLACED and any(wanted in text for text in beside)

    def prints_elsewhere(self, section: Section) -> bool:
        """Whether the other edition's unnumbered section is here too, though not as a section."""
        wanted = _meaning(wording_of(section))
        return not section.number and any(wanted in text for text in (*self._texts, self._asides))

    def count(self, words: str) -> int:
        return sum(text.count(_meaning(words)) for text in (*self._texts, self._asides))


def wording_of(section: Section) -> str:
    """Its title on a line of its own, and its text."""
    return "\n".join(filter(None, (section.title, plain_text(section.paragraphs))))


def redline(old: Edition, before: Section, new: Edition, after: Section) -> tuple[Stretch, ...]:
    """Kept and added runs spell the new edition's case."""
    ours, theirs = (_WORD.findall(wording_of(section)) for section in (before, after))
    if ours == theirs:  # difflib is quadratic even then
        return (Stretch(wording_of(after)),)
    matcher = SequenceMatcher(None, list(map(_meaning, ours)), list(map(_meaning, theirs)), autojunk=False)
    runs = [("".join(ours[a:b]), "".join(theirs[c:d])) for _, a, b, c, d in matcher.get_opcodes()]
    if _is_rearranged(runs):
        return (Stretch(wording_of(after)),)
    stretches: list[Stretch] = []
    for gone, come in runs:
        if new.prints_beside(after, gone) and new.count(gone) >= old.count(gone):
            gone = come if _meaning(gone) == _meaning(come) else ""
        if _meaning(gone) == _meaning(come) or (
            not gone and old.prints_beside(before, come) and old.count(come) >= new.count(come)
        ):
            stretches.append(Stretch(come))
        else:
            stretches += [Stretch(gone, "removed"), Stretch(come, "added")]
    return _joined(stretches)


def word_redline(old: str, new: str) -> tuple[Stretch, ...]:
    """Two wordings of a sentence, with every difference shown."""
    ours, theirs = (re.findall(r"\S+\s*", f"{text} ") for text in (old, new))
    stretches: list[Stretch] = []
    for tag, a, b, c, d in SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes():
        gone, come = "".join(ours[a:b]), "".join(theirs[c:d])
        stretches += [Stretch(come)] if tag == "equal" else [Stretch(gone, "removed"), Stretch(come, "added")]
    return _joined(stretches)


def _meaning(text: str) -> str:
    """The same for a text however it is spaced, hyphenated, capitalised or quoted."""
    text = unicodedata.normalize("NFKC", _ITEM_MARKER.sub("", text))
    return "".join(_MEANING.findall(text.translate(_DASHES).casefold()))


def _is_rearranged(runs: list[tuple[str, str]]) -> bool:
    """Whether the editions differ only in where whole passages stand, as when a box is set higher."""
    gone, come = (
        [_meaning(run[side]) for run in runs if _meaning(run[0]) != _meaning(run[1])] for side in (0, 1)
    )
    same = sorted(filter(None, gone)) == sorted(filter(None, come))
    return same and all(len(words) >= _DISPLACED for words in filter(None, gone))


def _joined(stretches: Iterable[Stretch]) -> tuple[Stretch, ...]:
    runs = groupby((each for each in stretches if each.text), lambda each: each.change)
    return tuple(Stretch("".join(each.text for each in run), change) for change, run in runs)
