"""Sentences that stop short, as when a scan or a copy loses the end of a line."""

import re
from collections.abc import Iterator

from rules_index.compile.check.wording import called, listed
from rules_index.model.document import Document, Section
from rules_index.model.rulebook import Finding
from rules_index.model.text import Paragraph

_SHORTEST = 6
"""In words. A shorter line is a label."""
_PUNCTUATED = 0.9
"""The share of a document's paragraphs that must end with a stop, before one that does not means anything."""
_ONE_BY_ONE = 5
_CLOSED = re.compile(r"[.!?:;,*†…][\s\"”’'»)\]*]{0,4}$|[)\]]$|\b(?:and|or)$")
_DANGLING = re.compile(r"(?:[a-z]{2}-|\b(?:the|an?|of|into|than|their|its|whose|whether|unless|because))$")
_OMITTED = re.compile(r"(?<=\w) (?:\.\.\.|…)(?:$|(?= [A-Z]\w* note:))")
_SENTENCE = re.compile(r"\b(?:is|are|may|must|can|cannot|will|do|does|has|have|shall)\b")


def cut_off_sentences(document: Document) -> Iterator[Finding]:
    prose = [
        (section, paragraph, following)
        for section in document.sections
        for paragraph, following in zip(section.paragraphs, [*section.paragraphs[1:], None], strict=False)
        if paragraph.role in ("rule", "item") and len(paragraph.text.split()) >= _SHORTEST
    ]
    closed: dict[str, list[bool]] = {}
    for _, paragraph, _ in prose:
        closed.setdefault(paragraph.role, []).append(bool(_CLOSED.search(paragraph.text[-12:])))
    punctuated = {role for role, ends in closed.items() if sum(ends) >= _PUNCTUATED * len(ends) - 1}
    parents = {section.parent for section in document.sections}
    found: list[tuple[Section, str]] = []
    for section, paragraph, following in prose:
        leads_in = (
            following.role in ("item", "table") and paragraph.role == "rule"
            if following
            else section.id in parents
        )
        if words := _stops_short(paragraph, following, paragraph.role in punctuated and not leads_in):
            found.append((section, words))
    if len(found) > _ONE_BY_ONE:
        places = listed(list(dict.fromkeys(called(section) for section, _ in found)))
        yield Finding("cut-off", None, f"Sentences seem to be cut off in {places}.", found[0][0].source)
        return
    for section, words in found:
        message = f"A sentence in {called(section)} stops short at “…{' '.join(words.split()[-6:])}”."
        yield Finding("cut-off", section.number or section.id, message, section.source)


def _stops_short(paragraph: Paragraph, following: Paragraph | None, needs_stop: bool) -> str:
    """The text up to where it breaks off, or nothing."""
    text = paragraph.text
    if omitted := _OMITTED.search(text):
        return text[: omitted.start()]
    if _CLOSED.search(text[-12:]) or (
        following and following.text[:1].islower() and following.role == "rule"
    ):
        return ""
    if _DANGLING.search(text[-12:]):
        return text
    last = text[-400:].rpartition(". ")[2]
    is_prose = len(last.split()) >= _SHORTEST and _SENTENCE.search(last) and text[-1].isalpha()
    return text if needs_stop and is_prose else ""
