"""Sentences that stop short, as when a scan or a copy loses the end of a line."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise, zip_longest

from rules_index.compile.check.wording import called, listed
from rules_index.compile.words import is_listing, stem
from rules_index.model.document import Document, Section
from rules_index.model.rulebook import Finding
from rules_index.model.text import Paragraph

_SHORTEST = 6
"""In words. A shorter line is a label."""
_ONE_BY_ONE = 5
_MARKS = ".,;:!?)]”’\"'"
_DANGLING = re.compile(r"(?:[a-z]{2}-|\b(?:the|an?|of|into|than|their|its|whose|whether|unless|because))$")
_OMITTED = re.compile(r"(?<=\w) (?:\.\.\.|…)(?:$|(?= [A-Z]\w* note:))")
_SENTENCE = re.compile(r"\b(?:is|are|may|must|can|cannot|will|do|does|has|have|shall)\b")


def cut_off_sentences(document: Document) -> Iterator[Finding]:
    parents = {section.parent for section in document.sections}
    usage = _Usage(document)
    found: list[tuple[Section, str]] = []
    for section in document.sections:
        paragraphs = () if is_listing(section.title) else section.paragraphs
        for paragraph, following in zip_longest(paragraphs, paragraphs[1:]):
            if paragraph.role not in ("rule", "item") or len(paragraph.text.split()) < _SHORTEST:
                continue
            if omitted := _OMITTED.search(paragraph.text):
                found.append((section, paragraph.text[: omitted.start()]))
            elif not _goes_on(paragraph, following, section.id in parents) and usage.stops_short(
                paragraph.text
            ):
                found.append((section, paragraph.text))
    if len(found) > _ONE_BY_ONE:
        places = listed(list(dict.fromkeys(called(section) for section, _ in found)))
        yield Finding("cut-off", None, f"Sentences seem to be cut off in {places}.", found[0][0].source)
        return
    for section, words in found:
        message = f"A sentence in {called(section)} stops short at “…{' '.join(words.split()[-6:])}”."
        yield Finding("cut-off", section.number or section.id, message, section.source)


def _goes_on(paragraph: Paragraph, following: Paragraph | None, has_sub_cases: bool) -> bool:
    """Whether a list, a table or the next paragraph finishes the sentence."""
    if following is None:
        return has_sub_cases
    deeper = following.role == "item" and following.depth > paragraph.depth
    return deeper or following.role == "table" or (following.role == "rule" and following.text[:1].islower())


class _Usage:
    """How a document uses its words, which tells a lost line from a forgotten full stop."""

    def __init__(self, document: Document) -> None:
        self._followers: dict[str, Counter[str]] = defaultdict(Counter)
        self._enders: set[str] = set()
        for section in document.sections:
            for paragraph in section.paragraphs:
                words = paragraph.text.lower().split()
                self._enders.update(word.strip(_MARKS) for word in words if word[-1] in _MARKS)
                for word, following in pairwise(words):
                    self._followers[word][following] += 1

    def stops_short(self, text: str) -> bool:
        if _DANGLING.search(text[-12:]):
            return True
        before, last = text.lower().split()[-2:]
        if (
            not last.isalpha()
            or not _SENTENCE.search(text[-400:].rpartition(". ")[2])
            or last in ("and", "or")
        ):
            return False
        elsewhere = self._followers[before]
        half_a_word = any(
            word.startswith(last) and stem(word.strip(_MARKS))[len(last) + 1 :] for word in elsewhere
        )
        half_a_phrase = elsewhere[last] > 1 and last not in self._enders
        return (half_a_word and elsewhere[last] == 1) or half_a_phrase
