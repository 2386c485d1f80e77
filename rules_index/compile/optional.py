"""Which of a document's sections are optional rules, and which of those go together."""

import re
from collections.abc import Iterator

from msgspec import Struct

from rules_index.compile.words import words_of
from rules_index.model.document import Document, Section
from rules_index.model.text import plain_text
from rules_index.parse.citations import find_citations
from rules_index.parse.sentences import split_sentences

# "Night Moves (Optional)", "Optional Rule: Night Moves", "Optional Rules"; not "Optional Retreats",
# which are a player's choice under the ordinary rules.
_MARKED = re.compile(r"[(\[]\s*optional(?: rules?)?\s*[)\]]|\boptional rules?\b|^optional\s*[:–—-]", re.I)
_OPENS_MARKED = re.compile(
    r"[(\[]optional(?: rule)?[)\]]|optional(?: rule)? ?:"
    r"|this (?:rule |case )?is (?:an )?optional(?: rule)?[.,;:]",
    re.I,
)
# A heading made of these words alone gathers optional rules and is not one itself.
_GATHERING = frozenset(
    "optional option options rule rules and or the advanced variant variants experimental additional "  # noqa: SIM905
    "official other more some new special".split()
)
_DEPENDS = re.compile(
    r"""\b(?:
        only \s (?:\w+\s){0,3}? (?:if|when|with)     # may only be used if; only together with
      | requires? | prerequisite
      | must \s (?:also\s)? be \s (?:used|played) \s (?:\w+\s){0,2}? with
      | (?:cannot|not) \s be \s (?:used|played) \s (?:without|unless)
    )\b""",
    re.I | re.X,
)
_ITSELF = re.compile(r"\b(?:this|these) (?:optional )?(?:rules?|options?|cases?|variant)\b|^requires\b", re.I)


class OptionalRule(Struct, frozen=True):
    head: Section
    members: tuple[Section, ...]
    """The head and everything under it."""


def optional_rules(document: Document) -> list[OptionalRule]:
    """Each optional rule of a document, with its sub-cases."""
    parents = {section.parent for section in document.sections}
    gatherers: set[str] = set()
    head_of: dict[str, str] = {}
    members: dict[str, list[Section]] = {}
    for section in document.sections:
        if section.id not in parents and _is_masthead(section, document):
            continue
        if section.parent in head_of:
            head_of[section.id] = head_of[section.parent]
        elif not (section.source.kind == "optional" or _is_marked(section)):
            if section.parent not in gatherers:
                continue
            head_of[section.id] = section.id
        elif section.id in parents and _gathers(section, document):
            gatherers.add(section.id)
            continue
        else:
            head_of[section.id] = section.id
        members.setdefault(head_of[section.id], []).append(section)
    return [OptionalRule(sections[0], tuple(sections)) for sections in members.values()]


def required_numbers(rule: OptionalRule) -> Iterator[str]:
    """The cases that an optional rule says it cannot be played without."""
    text = plain_text(rule.head.paragraphs)
    for start, end in split_sentences(text):
        # A rule whose title ends in a stop, as "To Arms! (19.4)" does, has its number after the sentence.
        cited_after = re.match(r" \([\d.]+\)", text[end:])
        sentence = text[start:end] + (cited_after[0] if cited_after else "")
        if _ITSELF.search(sentence) and (condition := _DEPENDS.search(sentence)):
            yield from (cited.number for cited in find_citations(sentence) if cited.start >= condition.end())


def _is_marked(section: Section) -> bool:
    opening = section.paragraphs[0].text if section.paragraphs and section.number else ""
    return bool(_MARKED.search(section.title) or _OPENS_MARKED.match(opening))


def _is_masthead(section: Section, document: Document) -> bool:
    """A title such as "Optional Rules and Errata" says what the file holds, and is no rule."""
    first = section is document.sections[0] and section.number is None
    return first and (section.title == document.title or "optional rules" in section.title.lower())


def _gathers(section: Section, document: Document) -> bool:
    words = words_of(section.title)
    if words and _GATHERING.issuperset(words):
        return True
    return _is_masthead(section, document) or words[-2:] == ["optional", "rules"]
