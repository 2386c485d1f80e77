"""The blocks that open with something like a case number, and how much each looks like a case."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from rules_index.model.blocks import Block
from rules_index.parse.looks import LONGEST_TITLE, dangles, is_emphasised, is_phrase, is_prose, is_title
from rules_index.parse.numbering import comes_next, counts_through
from rules_index.parse.outline.conventions import Marker, read_marker
from rules_index.read.unwrap import closed

_FIRST_SIGN = re.compile(r"[^\w(\[]{0,4}(?P<bracket>[(\[])?\W?(?P<sign>\w)")
_QUANTITY = re.compile(r"(?:[MVC]Ps?|[xX×])(?:$|[.,;)]| [a-z\d(])")
_FRACTION = re.compile(r"\d+\.(?:0|50?|[27]5|33|6[67])")
_ENOUGH_FOR_A_HABIT = 6


class Candidate(Struct):
    at: int
    """Its block's place in the book."""
    marker: Marker
    words: str
    """What follows the marker."""
    weight: float = 0
    """Above 0 it looks like a case. The order of the book's numbers can outweigh this either way."""

    @property
    def dotted(self) -> bool:
        return self.marker.form not in ("whole", "roman")


def find_candidates(blocks: Sequence[Block]) -> list[Candidate]:
    found = [
        Candidate(at, marker, block.text[marker.end :])
        for at, block in enumerate(blocks)
        if not block.rows and block.place != "caption" and (marker := read_marker(block.text))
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
        each.weight = _by_its_words(each, blocks) + _by_what_precedes(each, blocks)
    for each, child in pairwise(dotted):
        # Whatever its title looks like, a number straight above its own first case is a heading.
        first = child.marker.number in (f"{each.marker.number}.1", f"{each.marker.number}1")
        if first and child.at == each.at + 1 and each.weight < 0 < child.weight and not closed(each.words):
            each.weight += 4
    if all(each.weight <= 0 for each in dotted) and counts_through(
        [each.marker.number for each in dotted], 3
    ):
        # Notes that were typed without capitals have only their count to show for them.
        for each in dotted:
            each.weight += 5
    _by_habit(dotted, blocks)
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
    return counted and covered > 0.7 * sum(len(block.text) for block in blocks)


def _by_its_words(candidate: Candidate, blocks: Sequence[Block]) -> float:
    block, marker = blocks[candidate.at], candidate.marker
    weight = 2 * is_emphasised(block) - 3 * (marker.form == "damaged" and not marker.bracket)
    weight -= 4 * (block.place == "sidebar") + 2 * (block.form == "item" and not is_emphasised(block))
    words = candidate.words
    if not words and candidate.at + 1 < len(blocks):
        words, weight = blocks[candidate.at + 1].text, weight - 2
    if words[:1] in ("“", "‘") and len(words) > 40:
        return weight + 1
    first = _FIRST_SIGN.match(words)
    if marker.bracket == ")":
        weight -= 1
    if not first or words[0] in ",;)" or (_QUANTITY.match(words) and _FRACTION.fullmatch(marker.number)):
        return weight - 4
    if first["sign"].isupper() or block.form == "heading":
        return weight + 2
    if first["bracket"]:
        return weight + 1
    return weight + (-4 if first["sign"].islower() else 1 if is_title(words) or len(words) > 60 else -3)


def _by_what_precedes(candidate: Candidate, blocks: Sequence[Block]) -> float:
    """A cross-reference that starts a line carries on the sentence above it."""
    earlier = reversed(blocks[max(0, candidate.at - 6) : candidate.at])
    before = next((block for block in earlier if block.place == "body"), None)
    if not before or before.form in ("heading", "table") or closed(before.text) or is_title(before.text):
        return 0
    return -4 if dangles(before.text) else -1 if len(before.text) > 40 and before.form != "item" else 0


def _by_habit(dotted: Sequence[Candidate], blocks: Sequence[Block]) -> None:
    """A book prints its numbers one way: in brackets or bare, with a stop or without, bold or plain."""
    likely = [each for each in dotted if each.weight > 0]
    if len(likely) < _ENOUGH_FOR_A_HABIT:
        return
    brackets = Counter(each.marker.bracket for each in likely)
    usual = brackets.most_common(1)[0][0]
    stops = sum(each.marker.stop for each in likely) / len(likely)
    depths = Counter(_depth(each) for each in likely)
    bold = Counter(_depth(each) for each in likely if is_emphasised(blocks[each.at]))
    for each in dotted:
        if each.marker.bracket == usual:
            each.weight += 3 if usual else 0
        elif brackets[each.marker.bracket] < len(likely) / 5 and (usual, each.marker.bracket) != ("[", "("):
            each.weight -= 3
        each.weight -= 2 * (each.marker.stop and stops < 0.1)
        each.weight -= 2 * (
            bold[_depth(each)] > 0.8 * depths[_depth(each)] and not is_emphasised(blocks[each.at])
        )


def _depth(candidate: Candidate) -> tuple[int, int]:
    groups = candidate.marker.number.split(".")
    return len(groups), len(groups[-1])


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
        prominent = is_emphasised(block) or each.words[:6].isupper()
        heads_it = case is not None and case.marker.number.startswith(each.marker.number + ".")
        if _is_chapter_title(each, blocks, heads_it):
            each.weight = prominent + (block.form == "heading") + 2 * heads_it - 2 * (not each.marker.stop)
            opens_it = case is not None and case.marker.number == f"{each.marker.number}.1"
            each.weight -= 6 * (each.at in listed and not opens_it)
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
        return blocks[each.at].form, blocks[each.at].level, each.words[:6].isupper()

    listed: set[int] = set()
    for before, each in pairwise(wholes):
        if int(each.marker.number) == int(before.marker.number) + 1 and look(each) == look(before):
            opens_list = before.marker.number == "1" and (before.at > first_case or each.at == before.at + 1)
            if opens_list or (before.at in listed and each.at - before.at < 6):
                listed |= {before.at, each.at}
    return listed
