"""The words and abbreviations that a game defines."""

import re
from collections.abc import Iterable, Iterator

from rules_index.model.document import Section, Term
from rules_index.model.text import Paragraph, plain_text
from rules_index.parse.abbreviations import find_abbreviations, is_abbreviation, spells
from rules_index.parse.looks import is_phrase, is_title

_GLOSSARY = re.compile(
    r"\b(?:glossary|definitions|terminology|terms|abbreviations|acronyms)\b", re.IGNORECASE
)
_SURRENDER_TERMS = re.compile(r"(?:peace|surrender|armistice) terms|terms of", re.IGNORECASE)
_ENTRY = re.compile(r"(?P<term>[^:=.]{1,60}?(?: ?\([^()]{1,40}\))?)(?::| ?=| [-–—]|—|\.) ?(?P<meaning>\S.*)")
_NEXT_ENTRY = re.compile(r"[,;]? ([A-Z]{2,4}): ")
_ALIAS = re.compile(r" ?[(\[](?:[Aa]bbr\. )?([^()\[\]]{1,40})[)\]]$")
_NO_TERM = re.compile(r"exceptions?|important|see(?: also)?|\d.*|[a-z]", re.IGNORECASE)


def find_terms(sections: Iterable[Section]) -> tuple[Term, ...]:
    """The glossary's entries and the abbreviations spelt out anywhere, each as it is first defined."""
    terms: dict[tuple[str, bool], Term] = {}
    glossaries: dict[str | None, str] = {}
    for section in sections:
        texts = [section.title, *(paragraph.text for paragraph in section.paragraphs)]
        defined = [(short, words, True) for text in texts for short, words in find_abbreviations(text)]
        entries: list[tuple[str, str]] = []
        if _GLOSSARY.search(section.title) and not _SURRENDER_TERMS.search(section.title):
            glossaries[section.id] = section.title
            entries = list(_entries(section.paragraphs))
        elif section.parent in glossaries and not re.search(r" and | & ", glossaries[section.parent], re.I):
            entries = list(_entries(section.paragraphs))
            if len(entries) < 3 and section.title:
                entries = [(section.title, plain_text(section.paragraphs))]
        for name, meaning in entries:
            if any(map(str.isalpha, meaning)):
                defined += _defined(name, meaning, section)
        for term, meaning, short in defined:
            terms.setdefault((term.casefold(), short), Term(term, meaning, section.source, short, section.id))
    return tuple(terms.values())


def _entries(paragraphs: tuple[Paragraph, ...]) -> Iterator[tuple[str, str]]:
    """ "Term: meaning", a term on a line of its own, or a row of two cells."""
    for at, paragraph in enumerate(paragraphs):
        following = paragraphs[at + 1] if at + 1 < len(paragraphs) else None
        if paragraph.table:
            yield from (
                (row[0], row[1]) for row in paragraph.table.rows if len(row) == 2 and _is_term(row[0])
            )
        elif paragraph.role in ("rule", "item") and (found := _ENTRY.match(paragraph.text)):
            if _is_term(found["term"]) and (
                is_title(found["term"]) or paragraph.text[found.end("term")] != "."
            ):
                yield from _run_together(found["term"].strip(), found["meaning"])
        elif following and following.role == "rule" and not _ENTRY.match(following.text[:40]):
            name = paragraph.text.rstrip(":")
            if paragraph.role in ("rule", "subheading") and is_title(name) and _is_term(name):
                yield name, following.text


def _run_together(term: str, meaning: str) -> Iterator[tuple[str, str]]:
    """Short entries may share a line: "FR: French GE: German"."""
    pieces = (
        [term, *_NEXT_ENTRY.split(meaning)]
        if is_abbreviation(term) and len(meaning) < 120
        else [term, meaning]
    )
    return zip(pieces[::2], pieces[1::2], strict=True)


def _is_term(name: str) -> bool:
    bare = _ALIAS.sub("", name).strip()
    if ":" in bare or "(" in bare:
        return False
    return not _NO_TERM.fullmatch(bare) and bare.count(" ") < 6 and (is_title(bare) or is_phrase(bare))


def _defined(name: str, meaning: str, section: Section) -> Iterator[tuple[str, str, bool]]:
    alias = _ALIAS.search(name)
    term = name[: alias.start()] if alias else name
    words = meaning.rstrip(".")
    listed = "abbreviation" in section.title.lower() and len(term) <= 6 and words.count(" ") < 5
    if (listed and is_title(words.title())) or (is_abbreviation(term) and spells(term, words)):
        yield term, words, True
    elif term:
        yield term, meaning, False
    if alias and is_abbreviation(alias[1]) and not is_abbreviation(term):
        yield alias[1], term, True
