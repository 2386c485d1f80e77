"""The case meant by an entry that gives a page, or nothing, where others give a number."""

from collections.abc import Iterable

from rules_index.compile.merge.finding import find_words
from rules_index.model.amendment import Amendment
from rules_index.model.rulebook import Case
from rules_index.model.text import plain_text
from rules_index.parse.errata_words import COMPONENT

_PAGES_APART = 2
_TELLING = 3
"""How many quoted words point to a case with no page to help."""


def case_meant(entry: Amendment, titled: Case | None, cases: Iterable[Case]) -> Case | None:
    """`titled` has the title that the entry names. On a distant page, that is a glossary's entry instead."""
    pages = _pages(titled) if titled and entry.page else set()
    if pages and entry.page and min(abs(entry.page - page) for page in pages) > _PAGES_APART:
        titled = None
    return titled or _quoted(entry, cases)


def _pages(case: Case) -> set[int]:
    return {paragraph.page for paragraph in case.printed or () if paragraph.page}


def _quoted(entry: Amendment, cases: Iterable[Case]) -> Case | None:
    """The one case that holds all the words the entry quotes, on its page if the book has pages."""
    quoted = [edit.old.rstrip(".,") for edit in entry.edits if edit.old and edit.action != "vague"]
    if not quoted or len(quoted) < len(entry.edits) or COMPONENT.search(f"{entry.subject} {entry.text}"):
        return None
    telling = sum(len(words.split()) for words in quoted) >= _TELLING
    found = []
    for case in cases:
        pages = _pages(case)
        if (entry.page in pages if entry.page and pages else telling) and case.source.kind != "errata":
            text = plain_text(case.printed or ())
            found += [case] if all(find_words(words, text) for words in quoted) else []
    return found[0] if len(found) == 1 else None
