"""What a player should look over after an import, in a sentence each."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rules_index.model.document import Section
from rules_index.model.number import infer_scheme

_MOST_NAMED = 5
_LONG_SECTION = 20_000


def find_doubts(sections: Sequence[Section]) -> Iterator[str]:
    numbers = [section.number for section in sections if section.number]
    inferred = [
        f"{section.number} (printed {section.misprint})"
        if section.misprint
        else f"{section.number} (unmarked)"
        for section in sections
        if section.misprint is not None
    ]
    if inferred:
        yield f"Numbers inferred from their neighbours: {_some(inferred)}."
    if repeated := [number for number, uses in Counter(numbers).items() if uses > 1]:
        yield f"Numbers used more than once: {_some(repeated)}."
    if skipped := _skipped(numbers):
        yield f"The numbering skips {_some(skipped)}; any such case is within the one before it."
    if long := [
        section.number or section.title or "the opening"
        for section in sections
        if sum(len(paragraph.text) for paragraph in section.paragraphs) > _LONG_SECTION
    ]:
        yield f"Headings may have been missed in {_some(long)}, where the text runs on for pages."


def _skipped(numbers: Sequence[str]) -> list[str]:
    """The numbers that are missing between two that the book has."""
    scheme = infer_scheme(numbers)
    paths = {scheme.sort_key(number): number for number in numbers}
    skipped: list[str] = []
    for path, number in paths.items():
        stem = number.rstrip("0123456789")
        figures = number[len(stem) :]
        if (
            figures
            and int(figures)
            and (*path[:-1], path[-1] + 2) in paths
            and (*path[:-1], path[-1] + 1) not in paths
        ):
            skipped.append(f"{stem}{int(figures) + 1:0{len(figures)}}")
    return skipped


def _some(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {more} more" if more > 0 else "")
