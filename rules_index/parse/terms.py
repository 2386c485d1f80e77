"""The words and abbreviations that a game defines."""

import re
from collections.abc import Iterable

from rules_index.model.document import Section, Term

_BRACKETED = re.compile(r"((?:[A-Z][a-z]+ ){2,4})\(([A-Z]{2,4})s?\)")


def find_terms(sections: Iterable[Section]) -> tuple[Term, ...]:
    terms: dict[str, Term] = {}
    for section in sections:
        for paragraph in section.paragraphs:
            for found in _BRACKETED.finditer(paragraph.text):
                words = found[1].split()[-len(found[2]) :]
                if "".join(word[0] for word in words) == found[2]:
                    terms.setdefault(
                        found[2], Term(found[2], " ".join(words), section.source, True, section.id)
                    )
    return tuple(terms.values())
