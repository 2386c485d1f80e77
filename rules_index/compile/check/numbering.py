"""Numbers used twice, and numbers skipped."""

import re
from collections.abc import Iterator
from itertools import pairwise

from rules_index.compile.check.wording import listed
from rules_index.model.document import Document, Section
from rules_index.model.number import LETTERED, Path, infer_scheme
from rules_index.model.rulebook import Finding

_WIDEST = 3
"""A wider gap is room that the author left, such as between the rules and the scenarios."""
_ONE_BY_ONE = 5
"""With more gaps than this, one finding names them all."""
_SPARSE = 0.25
"""With this share of numbers skipped, a document picks from another's numbering: gaps mean nothing."""
_LEFT_OUT = "ilo"
"""Letters that books skip, because they look like digits."""
_LAST = re.compile(r"(?:\d+|[a-z])(?=\)?$)")


def duplicates(document: Document) -> Iterator[Finding]:
    by_number: dict[str, list[Section]] = {}
    for section in _numbered(document):
        by_number.setdefault(section.number or "", []).append(section)
    repeated = {number: sections for number, sections in by_number.items() if len(sections) > 1}
    repeats = {section.id for sections in repeated.values() for section in sections[1:]}
    # Where a chapter is numbered again, so are all its cases: that is one mistake.
    heads = {number: sections for number, sections in repeated.items() if sections[1].parent not in repeats}
    if len(heads) > _ONE_BY_ONE:
        source = next(iter(heads.values()))[1].source
        yield Finding(
            "duplicate", None, f"These numbers are used more than once: {listed(list(heads))}.", source
        )
        return
    for number, sections in heads.items():
        titles = [f"“{section.title}”" for section in sections if section.title]
        named = f": {listed(titles)}" if len(titles) == len(sections) else ""
        yield Finding(
            "duplicate", number, f"{len(sections)} cases are numbered {number}{named}.", sections[1].source
        )


def gaps(document: Document) -> Iterator[Finding]:
    sections = _numbered(document)
    scheme = infer_scheme(section.number or "" for section in sections)
    paths = {scheme.sort_key(section.number or ""): section for section in reversed(sections)}
    implied = {path[:depth] for path in paths for depth in range(1, len(path) + 1)}
    rows: dict[Path, list[Path]] = {}
    for path in sorted(paths):
        rows.setdefault(path[:-1], []).append(path)
    found: list[tuple[Section, Section, list[str]]] = []
    for stem, row in rows.items():
        for low, high in pairwise(row):
            skipped = [
                rank
                for rank in range(low[-1] + 1, min(high[-1], low[-1] + _WIDEST + 2))
                if (*stem, rank) not in implied
            ]
            numbers = [
                number for rank in skipped if (number := _sibling(paths[low].number or "", low[-1], rank))
            ]
            if numbers and high[-1] - low[-1] <= _WIDEST + 1:
                found.append((paths[low], paths[high], numbers))
    missing = sorted((number for *_, numbers in found for number in numbers), key=scheme.sort_key)
    if len(missing) > max(_SPARSE * len(sections), 1):
        return
    if len(found) > _ONE_BY_ONE:
        message = f"The numbering skips {listed(missing)}. In a scan, their numbers may have been misread."
        yield Finding("gap", None, message, found[0][0].source)
        return
    for before, after, numbers in found:
        message = f"The numbering goes from {before.number} to {after.number}, with no {listed(numbers)}."
        yield Finding("gap", before.number, message, after.source)


def _numbered(document: Document) -> list[Section]:
    return [
        section
        for section in document.sections
        if section.number and section.source.kind in ("rules", "optional")
    ]


def _sibling(number: str, own_rank: int, rank: int) -> str:
    """The number that a sibling of this rank would have; empty for one that books leave out on purpose."""
    chapter = ".0" * number.endswith(".0")
    number = number.removesuffix(chapter)
    last = _LAST.search(number)
    if not last:
        return ""
    if rank >= LETTERED:
        letter = chr(ord("a") + rank - LETTERED - 1)
        if last[0] != chr(ord("a") + own_rank - LETTERED - 1) or letter in _LEFT_OUT or letter > "z":
            return ""
        return number[: last.start()] + letter + number[last.end() :]
    if not last[0].isdigit():
        return ""
    digits = str(int(last[0]) + rank - own_rank).zfill(len(last[0]))
    return number[: last.start()] + digits + number[last.end() :] + chapter
