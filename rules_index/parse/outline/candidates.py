"""The blocks that open with something like a case number, and how much each looks like a case."""

import re
from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from rules_index.model.blocks import Block
from rules_index.model.shape import Shape
from rules_index.parse.looks import LONGEST_TITLE, is_emphasised, is_phrase, is_prose, is_title
from rules_index.parse.numbering import comes_next, counts_through
from rules_index.parse.outline.conventions import Candidate, read_marker
from rules_index.parse.outline.evidence import OF_ANY_CASE, of_this_book, weight_of
from rules_index.read.unwrap import closed

_ENOUGH_FOR_A_HABIT = 6
_ABOVE_ITS_FIRST_CASE = 4
"""Added to "6.3 movement", whatever its title looks like, when 6.3.1 stands straight below."""
_ONLY_THE_COUNT = 5
"""Added to every number of notes that were typed without capitals, if they count 1.1, 1.2, 1.3."""
# A chapter's whole number is weighed by these.
_PROMINENT = 1
"""For "6 MOVEMENT", in capitals or bold; and once more if it is set as a heading."""
_HEADS_ITS_CASES = 2
"""For "6 Movement" when the next case is 6.1 or 6.2."""
_NO_STOP = -2
"""For "2 Six-sided Dice", which is usually a count."""
_IN_A_LIST = -6
"""For the "2." that follows "1." within a case."""

_LETTERED_SHARE = 0.7
"""Of the text: how much A.1 to F.9 must span to be the book's cases, and not an appendix's."""
_OPENING_LETTERS = 6
"""So many characters show a title to be in capitals: "SUPPLY (optional)"."""
_ITEMS_APART = 6
"""In blocks: item 3 follows item 2 of a list sooner than this. A chapter 3 comes later."""


def find_candidates(blocks: Sequence[Block], shape: Shape | None = None) -> list[Candidate]:
    found = [
        Candidate(at, marker, block.text[marker.end :])
        for at, block in enumerate(blocks)
        if not block.rows and block.place != "caption" and (marker := read_marker(block.text, shape))
    ]
    return found if _is_hyphenated(found) else [each for each in found if each.marker.form != "hyphenated"]


def _is_hyphenated(candidates: Sequence[Candidate]) -> bool:
    """Cases go from 5-1 to 5-2, which neither die results nor odds do."""
    numbers = [each.marker.number for each in candidates if each.marker.form == "hyphenated"]
    steps = sum(
        before[:2] == number[:2] and comes_next(before, number) for before, number in pairwise(numbers)
    )
    return steps >= max(2, len(numbers) / 4, sum(each.marker.form == "dotted" for each in candidates))


def weigh(candidates: Sequence[Candidate], blocks: Sequence[Block]) -> list[Candidate]:
    """Those that may be cases of a book with dotted numbers, each with its weight."""
    dotted = [each for each in candidates if each.dotted]
    if not _is_lettered(dotted, blocks):
        # In a book of plain numbers, "E.1" is a step and "D6" a die.
        dotted = [each for each in dotted if each.marker.form != "lettered"]
    numbers = {each.marker.number for each in dotted}
    for each in dotted:
        stem = each.marker.number[:-1]
        if each.marker.number.endswith("l") and f"{stem}k" not in numbers:
            # With no "k" before it, a last "l" is a scanner's reading of 1.
            each.marker = replace(each.marker, number=f"{stem}1", form="damaged")
        each.weight = weight_of(each, blocks, OF_ANY_CASE)
    for each, child in pairwise(dotted):
        first = child.marker.number in (f"{each.marker.number}.1", f"{each.marker.number}1")
        if first and child.at == each.at + 1 and each.weight < 0 < child.weight and not closed(each.words):
            each.weight += _ABOVE_ITS_FIRST_CASE
    if all(each.weight <= 0 for each in dotted) and counts_through(
        [each.marker.number for each in dotted], 3
    ):
        for each in dotted:
            each.weight += _ONLY_THE_COUNT
    if len(likely := [each for each in dotted if each.weight > 0]) >= _ENOUGH_FOR_A_HABIT:
        habits = of_this_book(likely, blocks)
        for each in dotted:
            each.weight += weight_of(each, blocks, habits)
    return sorted([*dotted, *_chapters(candidates, dotted, blocks)], key=lambda each: each.at)


def _is_lettered(dotted: Sequence[Candidate], blocks: Sequence[Block]) -> bool:
    """Whether the book's numbers have their chapter's letter: A12.14, or A.1 and B.1 from end to end."""
    lettered = [each for each in dotted if each.marker.form == "lettered"]
    if not lettered or 3 * len(lettered) < len(dotted):
        return False
    if any("." in each.marker.number[2:] for each in dotted):
        return True
    covered = sum(len(block.text) for block in blocks[lettered[0].at : lettered[-1].at + 2])
    counted = counts_through([each.marker.number for each in lettered], fewest=4)
    return counted and covered > _LETTERED_SHARE * sum(len(block.text) for block in blocks)


def _chapters(
    candidates: Sequence[Candidate], dotted: Sequence[Candidate], blocks: Sequence[Block]
) -> list[Candidate]:
    """Titles under a whole number, unless the book writes its chapters as 6.0."""
    likely = [each for each in dotted if each.weight > 0]
    if not likely or sum(each.marker.number.endswith(".0") for each in likely) > 1:
        return []
    wholes = [
        each
        for each in candidates
        if each.marker.form == "whole" and blocks[each.at].place == "body" and not each.words[:1].isdigit()
    ]
    listed = _listed([each for each in wholes if each.marker.stop], likely[0].at, blocks)
    chapters: list[Candidate] = []
    upcoming = iter(likely)
    case: Candidate | None = likely[0]
    for each in wholes:
        while case and case.at < each.at:
            case = next(upcoming, None)
        block = blocks[each.at]
        prominent = is_emphasised(block) or each.words[:_OPENING_LETTERS].isupper()
        heads_it = case is not None and case.marker.number.startswith(each.marker.number + ".")
        if _is_chapter_title(each, blocks, heads_it):
            each.weight = _PROMINENT * (prominent + (block.form == "heading"))
            each.weight += _HEADS_ITS_CASES * heads_it + _NO_STOP * (not each.marker.stop)
            opens_it = case is not None and case.marker.number == f"{each.marker.number}.1"
            each.weight += _IN_A_LIST * (each.at in listed and not opens_it)
            chapters.append(each)
    return chapters


def _is_chapter_title(candidate: Candidate, blocks: Sequence[Block], heads_case: bool) -> bool:
    """With no stop after it, a number is usually a count: "2 Six-sided Dice"."""
    block, words = blocks[candidate.at], candidate.words
    if block.form == "heading":
        return True
    lead = re.split(r"[:.]", words[:LONGEST_TITLE])[0]
    stands_out = lead.isupper() or block.bold > candidate.marker.end
    if candidate.marker.stop and stands_out and is_title(lead):
        return True
    leads_on = heads_case or any(map(is_prose, blocks[candidate.at + 1 : candidate.at + 2]))
    if is_title(words) or (leads_on and is_title(words.removesuffix("."), strict=True)):
        return leads_on or candidate.marker.stop or is_emphasised(block) or words.isupper()
    asks = candidate.marker.stop and words.endswith("?") and len(words) <= LONGEST_TITLE / 2
    return leads_on and (is_phrase(words) or asks)


def _listed(wholes: Sequence[Candidate], first_case: int, blocks: Sequence[Block]) -> set[int]:
    """The places of the numbers that count off a list within a case."""

    def look(each: Candidate) -> tuple[str, int, bool]:
        return blocks[each.at].form, blocks[each.at].level, each.words[:_OPENING_LETTERS].isupper()

    listed: set[int] = set()
    for before, each in pairwise(wholes):
        if int(each.marker.number) == int(before.marker.number) + 1 and look(each) == look(before):
            opens_list = before.marker.number == "1" and (before.at > first_case or each.at == before.at + 1)
            if opens_list or (before.at in listed and each.at - before.at < _ITEMS_APART):
                listed |= {before.at, each.at}
    return listed
