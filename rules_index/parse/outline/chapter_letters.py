"""Books whose chapters each count from 1, so that 12.14 in chapter A is cited as A12.14."""

import re
from collections.abc import Sequence
from itertools import pairwise

from rules_index.model.blocks import Block
from rules_index.parse.citations import find_citations
from rules_index.parse.looks import is_title
from rules_index.parse.outline.opening import Opening, open_case

_CHAPTER = re.compile(r"(?i:chapter) (?P<named>[A-Z])\b[.:]?(?: [-–—])? ?|(?P<bare>[A-Z])\. ")


def with_chapter_letters(cases: list[Opening], blocks: Sequence[Block]) -> list[Opening]:
    """Opens the lettered chapters. Their letter joins a bare number only if the book itself cites it so."""
    if not cases:
        return cases
    starts = [0, *(at + 1 for at, (a, b) in enumerate(pairwise(cases)) if _starts_again(a, b))]
    chapters = {
        start: _chapter(blocks, cases[start - 1].at + 1 if start else 0, cases[start]) for start in starts
    }
    if not any(chapters.values()):
        return cases
    cited = {each.number for block in blocks for each in find_citations(block.text)}
    openings: list[Opening] = []
    for start, end in pairwise([*starts, len(cases)]):
        chapter, members = chapters[start], cases[start:end]
        letter = chapter.number if chapter else None
        if letter and any(f"{letter}{each.number}" in cited for each in members):
            for each in members:
                each.number = f"{letter}{each.number}"
        if chapter and _letter(members[0]) == letter:
            openings.append(chapter)
        openings += members
    return openings


def _letter(case: Opening) -> str:
    return case.number[0] if case.number and case.number[0].isalpha() else ""


def _starts_again(before: Opening, case: Opening) -> bool:
    if _letter(case) or _letter(before):
        return _letter(case) != _letter(before)
    first, second = (int(re.split(r"\D", each.number or "0")[0]) for each in (before, case))
    return second == 1 < first


def _chapter(blocks: Sequence[Block], start: int, first: Opening) -> Opening | None:
    for at in reversed(range(start, first.at)):
        text = blocks[at].text
        found = _CHAPTER.match(text)
        if found and (blocks[at].form == "heading" or text.isupper() or (found["named"] and is_title(text))):
            return open_case(at, found["named"] or found["bare"], blocks[at], found.end())
    return None
