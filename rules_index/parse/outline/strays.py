"""Cases that the book's count passed over: misread, misplaced, used twice, or with a ruined marker."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from rapidfuzz.distance import Levenshtein

from rules_index.model.blocks import Block
from rules_index.model.number import Scheme
from rules_index.parse.looks import dangles
from rules_index.parse.outline.chain import successors
from rules_index.parse.outline.conventions import Candidate, Marker
from rules_index.parse.outline.conventions.damaged import LOOKALIKES

_CONVINCING = 2
"""The weight of a plain "6.3 Overruns" after a full stop."""
_LONG_BOOK = 20
"""With so many cases, a number from a chapter that the book lacks is no case of it."""
_RUINED = re.compile(r"[\[({|]?(?P<figures>[\dlI][\dlIO.,:;]{0,11}[\dlO])[\])}|]? (?=[A-Z])")


def place_strays(weighed: Sequence[Candidate], numbers: dict[int, str], scheme: Scheme) -> None:
    """Adds to `numbers` what looks like a case but breaks the order: misread, misplaced or used twice."""
    taken = set(numbers.values())
    scanned = sum(each.marker.form == "damaged" for each in weighed if each.at in numbers) > 1
    chapters = {number.partition(".")[0] for number in taken}
    upcoming = iter(sorted(numbers))
    following = next(upcoming, None)
    before = None
    for each in weighed:
        if each.at == following:
            before, following = numbers[each.at], next(upcoming, None)
        elif each.dotted and each.weight >= _CONVINCING:
            printed, after = each.marker.number, None if following is None else numbers[following]
            at_home = len(numbers) < _LONG_BOOK or printed.partition(".")[0] in chapters
            fresh = printed not in taken and "." in printed and at_home
            mended = None
            if before and (scanned or not (fresh or printed in (before, after))):
                mended = _mended(printed, before, after, scheme, scanned)
            if mended and mended not in taken:
                before = numbers[each.at] = mended
            elif (
                fresh
                or printed in (before, after)
                or (each.weight > _CONVINCING + 1 and _is_near(printed, before))
            ):
                numbers[each.at] = printed
            taken.add(numbers.get(each.at, ""))


def _is_near(number: str, before: str | None) -> bool:
    """A number used twice is a slip within its chapter. Far from home, it is a note on that case."""
    return before is not None and number.partition(".")[0] == before.partition(".")[0]


def _mended(printed: str, before: str, after: str | None, scheme: Scheme, scanned: bool) -> str | None:
    """The number that the neighbours call for, if it is nearly the printed one."""
    start, end = scheme.sort_key(before), scheme.sort_key(after or "")
    options: list[tuple[bool, int, str]] = []
    for number in _next_numbers(before, scheme):
        path = scheme.sort_key(number)
        if not start < path < end:
            continue
        fills_gap = _fills_gap(before, number, after, scheme)
        distance = Levenshtein.distance(printed.replace(".", ""), number.replace(".", ""))
        if distance <= fills_gap + scanned:
            options.append((not fills_gap, distance, number))
    return min(options)[2] if options else None


def _next_numbers(number: str, scheme: Scheme) -> list[str]:
    """Every number that may follow one, spelt as the book would."""
    stem = number.removesuffix(".0")
    spellings = [f"{stem}1"] if scheme.style == "mixed" and stem.count(".") > 1 else [f"{stem}.1", f"{stem}1"]
    for level in (number, *scheme.ancestors(number)):
        if found := re.fullmatch(r"(.*?)(\d+)(\.0)?", level):
            spellings.append(f"{found[1]}{int(found[2]) + 1:0{len(found[2])}}{found[3] or ''}")
    expected = set(successors(scheme.sort_key(number)))
    style = number.count(".") if scheme.style == "decimal" else None
    return [
        each
        for each in spellings
        if scheme.sort_key(each) in expected and "." in each and style in (None, 0, each.count("."))
    ]


def ruined_markers(blocks: Sequence[Block], numbers: dict[int, str], scheme: Scheme) -> Iterator[Candidate]:
    """Blocks that open with a missing case's figures, wrongly pointed. Adds them to `numbers`."""
    taken = set(numbers.values())
    for start, end in pairwise(sorted(numbers)):
        before = numbers[start]
        for at in range(start + 1, end):
            block = blocks[at]
            found = _RUINED.match(block.text)
            if not found or block.rows or block.place != "body" or dangles(blocks[at - 1].text):
                continue
            figures = re.sub(r"\D", "", found["figures"].translate(LOOKALIKES))
            # Two figures alone may be odds or a count, so the cases around them must leave the gap.
            number = _mended(figures, before, numbers[end], scheme, scanned=False)
            gap = number and _fills_gap(before, number, numbers[end], scheme)
            if (
                number
                and number not in taken
                and number.replace(".", "") == figures
                and (gap or len(figures) > 2)
            ):
                before = numbers[at] = number
                taken.add(number)
                yield Candidate(
                    at, Marker(found["figures"], found.end(), "damaged"), block.text[found.end() :]
                )


def _fills_gap(before: str, number: str, after: str | None, scheme: Scheme) -> bool:
    start, path, end = (scheme.sort_key(each or "") for each in (before, number, after))
    return end in successors(path) and (end not in successors(start) or end[: len(path)] == path)
