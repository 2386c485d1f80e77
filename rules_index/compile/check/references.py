"""References that lead nowhere: to a case that does not exist, or into a book that is not in the library."""

from collections.abc import Iterator

from rapidfuzz import process
from rapidfuzz.distance import OSA

from rules_index.compile.catalogue import chapter_of, printed_chapters
from rules_index.compile.check.wording import called, listed
from rules_index.compile.words import topic
from rules_index.model.rulebook import Case, Finding, Reference, Rulebook

_CONTEXT = 70
"""How much of the sentence before a number tells what it was meant to be, in characters."""
_FITS = 0.3
"""Below this, nothing in the words speaks for a number, however near it is."""
_STRAYS = 2
"""With this few references outside a rulebook's chapters, they are misprints and there is no other book."""


def unknown_references(rulebook: Rulebook) -> Iterator[Finding]:
    chapters = printed_chapters(rulebook.cases, rulebook.scheme)
    outside = _outside(rulebook, chapters)
    strays = outside if chapters and len(outside) <= _STRAYS else []
    by_number: dict[tuple[str, str], list[Reference]] = {}
    for reference in [*(r for r in rulebook.references if _dangles(rulebook, r, chapters)), *strays]:
        by_number.setdefault((reference.source.document, reference.number), []).append(reference)
    printed = {
        case.number: case for case in reversed(rulebook.cases) if case.number and case.printed is not None
    }
    for (_, number), references in by_number.items():
        origins = list({each.origin: rulebook.by_id[each.origin] for each in references}.values())
        verb = "cites" if len(origins) == 1 else "cite"
        message = f"{listed(list(map(called, origins)))} {verb} {number}, which does not exist."
        if likely := _likely(references[0], printed):
            message += f" It may mean {likely.label}."
        yield Finding("unknown-reference", origins[0].number or origins[0].id, message, references[0].source)


def missing_books(rulebook: Rulebook) -> Iterator[Finding]:
    """One line for each document, however often it points into a book that the library lacks."""
    chapters = printed_chapters(rulebook.cases, rulebook.scheme)
    outside = _outside(rulebook, chapters)
    if chapters and len(outside) <= _STRAYS:
        return
    by_document: dict[str, list[Reference]] = {}
    for reference in outside:
        by_document.setdefault(reference.source.document, []).append(reference)
    for references in by_document.values():
        numbers = sorted({each.number for each in references}, key=rulebook.scheme.sort_key)
        message = (
            f"It cites {listed(numbers)}, which no book in the library prints. Add that book to read them."
        )
        yield Finding("missing-book", None, message, references[0].source)


def _dangles(rulebook: Rulebook, reference: Reference, chapters: set[str]) -> bool:
    return reference.target is None and chapter_of(reference.number, rulebook.scheme) in chapters


def _outside(rulebook: Rulebook, chapters: set[str]) -> list[Reference]:
    return [
        reference
        for reference in rulebook.references
        if reference.target and rulebook.by_id[reference.target].paragraphs is None
        if chapter_of(reference.number, rulebook.scheme) not in chapters or "@" in reference.target
    ]


def _likely(reference: Reference, printed: dict[str, Case]) -> Case | None:
    """Of the numbers a slip away, the one whose title and text fit the words that lead up to the citation."""
    place = max(reference.sentence.find(reference.number), 0)
    near = topic(reference.sentence[max(place - _CONTEXT, 0) : place + len(reference.number) + _CONTEXT // 2])
    context = topic(reference.sentence)
    scored = []
    for number, slips, _ in process.extract(
        reference.number, list(printed), scorer=OSA.distance, score_cutoff=2, limit=None
    ):
        case = printed[number]
        title = topic(case.title)
        titled = len(title & near) / len(title) if title else 0.0
        worded = len(topic(case.text or "") & context) / max(len(context), 1)
        same_digits = sorted(number.replace(".", "")) == sorted(reference.number.replace(".", ""))
        if case.id != reference.origin and (slips == 1 or titled == 1) and titled + worded >= _FITS:
            scored.append((titled + worded + 0.5 * same_digits - 0.5 * (slips - 1), case))
    scored.sort(key=lambda each: -each[0])
    best, runner_up = (*(score for score, _ in scored), 0.0, 0.0)[:2]
    return scored[0][1] if best >= 0.5 and best - runner_up >= 0.15 else None
