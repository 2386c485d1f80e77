"""Paragraphs that run over a column or a page, or round whatever interrupts them."""

from collections.abc import Sequence

from rules_index.read.layout.lines import BULLET, runs_on
from rules_index.read.layout.paragraphs import Body, Passage
from rules_index.read.layout.places import has_case
from rules_index.read.unwrap import CASE_OPENING, ITEM_OPENING, LABEL_OPENING, closed

_FARTHEST = 80
"""How many passages may stand between the halves of a paragraph."""


def rejoin(passages: Sequence[Passage], body: Body) -> list[Passage]:
    """The passages, with each broken paragraph made whole. What interrupted it comes after it."""
    taken: set[int] = set()
    whole: list[Passage] = []
    for at, passage in enumerate(passages):
        if at in taken:
            continue
        whole.append(passage)
        end = at
        while (found := _continuation(passages, end, taken, body)) is not None:
            for between in passages[end + 1 : found]:
                if between.place == "body" == passage.place and not between.lines[0].grid:
                    between.place = (
                        "sidebar"
                        if passages[found].page > passages[end].page + 1 or between.length > 80
                        else "caption"
                    )
            taken.add(found)
            passages[found].place = passage.place
            passage.lines.extend(passages[found].lines)
            end = found
    return whole


def _continuation(passages: Sequence[Passage], at: int, taken: set[int], body: Body) -> int | None:
    first = passages[at]
    if first.place == "furniture" or first.lines[0].grid or closed(first.end) or first.is_heading(body):
        return None
    size, passed = first.lines[-1].size, 0
    for ahead in range(at + 1, min(len(passages), at + _FARTHEST)):
        other = passages[ahead]
        if other.page > first.page + 2 or (first.place == "caption" and ahead > at + 1):
            break
        if ahead in taken or other.place == "furniture":
            continue
        alike = abs(other.lines[0].size - size) < 0.07 * size and not other.lines[0].grid
        if other.place != first.place:
            # The end of a sentence may have been taken for a caption or a sidebar.
            if (
                alike
                and not passed
                and first.place == "body"
                and first.full
                and runs_on(first.end, other.start)
            ):
                return ahead
            continue
        if alike and runs_on(first.end, other.start) and (first.full or not passed):
            if not passed or other.lines[0].italic == first.lines[-1].italic:
                return ahead
        elif alike and not passed and _may_continue(first, other, ahead > at + 1, body):
            return ahead
        if (
            not first.full
            or has_case([other])
            or (
                passed
                and alike
                and other.last
                and not closed(other.end)
                and other.full
                and other.page == first.page
            )
        ):
            break
        if not first.last and alike and other.length > 80:
            break
        passed += 1
    return None


def _may_continue(first: Passage, other: Passage, interrupted: bool, body: Body) -> bool:
    """Whether a paragraph that opens with a capital or a figure is still the rest of the sentence."""
    if (
        not first.full
        or not (first.last or interrupted)
        or other.is_heading(body)
        or BULLET.match(other.start)
    ):
        return False
    if CASE_OPENING.match(other.start) or ITEM_OPENING.match(other.start):
        return not other.lines[0].bold and not has_case([other]) and not ITEM_OPENING.match(other.start)
    if LABEL_OPENING.match(other.start):
        return False
    return closed(other.end) or other.full
