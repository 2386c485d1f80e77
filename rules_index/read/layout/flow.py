"""Paragraphs and tables that run over a column or a page, or round whatever interrupts them."""

from collections.abc import Iterator, Sequence

from rules_index.read.layout.lines import BULLET, runs_on
from rules_index.read.layout.paragraphs import Body, Passage, is_title_in_capitals
from rules_index.read.layout.places import has_case
from rules_index.read.layout.tables import as_text
from rules_index.read.unwrap import CASE_OPENING, ITEM_OPENING, LABEL_OPENING, closed

_SAME_SIZE = 0.07
"""The halves of a paragraph differ in size by less than this share."""
_LONGEST_CAPTION = 80
"""In characters. Anything longer that interrupts a sentence is a sidebar."""
_FARTHEST = 80
"""How many passages may stand between the halves of a paragraph."""


def rejoin(passages: Sequence[Passage], body: Body) -> list[Passage]:
    """The passages, with each broken one made whole. What interrupted it comes after it."""
    taken: set[int] = set()
    whole: list[Passage] = []
    for at, passage in enumerate(passages):
        if at in taken:
            continue
        whole.append(passage)
        if passage.lines[0].grid:
            taken.update(_lengthen_table(passages, at))
            continue
        end = at
        while (found := _continuation(passages, end, taken, body)) is not None:
            for between in passages[end + 1 : found]:
                if between.place == "body" == passage.place and not between.lines[0].grid:
                    whole_page = passages[found].page > passages[end].page + 1
                    between.place = (
                        "sidebar" if whole_page or between.length > _LONGEST_CAPTION else "caption"
                    )
            taken.add(found)
            passages[found].place = passage.place
            passage.page_turns[len(passage.lines)] = passages[found].page
            passage.lines.extend(passages[found].lines)
            end = found
    return whole


def _ahead(passages: Sequence[Passage], at: int) -> Iterator[tuple[int, Passage]]:
    for ahead in range(at + 1, min(len(passages), at + _FARTHEST)):
        if passages[ahead].page > passages[at].page + 2:
            return
        if passages[ahead].added:
            if passages[ahead].place == "body":
                return  # no sentence is joined across a page that could not be read
        elif passages[ahead].place != "furniture":
            yield ahead, passages[ahead]


def _lengthen_table(passages: Sequence[Passage], at: int) -> Iterator[int]:
    """Add to a table the rows that follow in the next column, and yield the passages that are used up."""
    first = part = passages[at]
    table = first.lines[0]
    for ahead, other in _ahead(passages, at):
        if other.place != first.place:
            continue
        rest = other.lines[0]
        if not (part.last and rest.grid and len(rest.grid[0]) == len(table.grid[0])):
            return
        if rest.grid[0] == table.grid[0] and not {row[0] for row in rest.grid[1:]} & {
            row[0] for row in table.grid
        }:
            table.grid += rest.grid[1:]
            rest.grid, other.place = rest.grid[:1], "furniture"
            rest.text = as_text(rest.grid)
        elif table.bold and not rest.bold:
            table.grid += rest.grid
            yield ahead
        else:
            return
        table.text, part = as_text(table.grid), other


def _continuation(passages: Sequence[Passage], at: int, taken: set[int], body: Body) -> int | None:
    """Where the rest of a paragraph that stops in mid-sentence is."""
    first = passages[at]
    if first.place == "furniture" or first.added or closed(first.end) or first.is_heading(body):
        return None
    passed: Passage | None = None
    for ahead, other in _ahead(passages, at):
        if first.place == "caption" and ahead > at + 1:
            break
        if is_title_in_capitals(first.lines[-1], other.lines[0]):
            break
        if ahead in taken:
            continue
        alike = _alike(first, other)
        flows = alike and runs_on(first.end, other.start)
        if other.place != first.place:
            # The end of a sentence may have been taken for a caption or a sidebar.
            if flows and not passed and first.place == "body" and first.full:
                return ahead
            continue
        if not passed and (flows or (alike and _may_continue(first, other, ahead > at + 1, body))):
            return ahead
        if passed and flows and _resumes(first, passed, other):
            return ahead
        in_step = alike and abs(other.lines[-1].left - first.lines[-1].left) < 3 * body.size
        opens_chapter = other.is_heading(body) and ITEM_OPENING.match(other.start)
        if not first.full or has_case([other]) or opens_chapter or (in_step and not first.last):
            break
        passed = other
    return None


def _alike(first: Passage, other: Passage) -> bool:
    size = first.lines[-1].size
    return abs(other.lines[0].size - size) < _SAME_SIZE * size and not other.lines[0].grid


def _resumes(first: Passage, passed: Passage, other: Passage) -> bool:
    """Whether the interruption ends here, and the words that follow are not its own."""
    rival = _alike(first, passed) and passed.full and not closed(passed.end)
    ended = passed.last or not _alike(first, passed)
    return ended and not rival and other.lines[0].italic == first.lines[-1].italic


def _may_continue(first: Passage, other: Passage, interrupted: bool, body: Body) -> bool:
    """Whether a paragraph that opens with a capital or a figure is still the rest of the sentence."""
    if not (first.full and (first.last or interrupted)) or other.is_heading(body):
        return False
    if BULLET.match(other.start) or ITEM_OPENING.match(other.start) or LABEL_OPENING.match(other.start):
        return False
    if CASE_OPENING.match(other.start):
        return not other.lines[0].bold and not has_case([other])
    return closed(other.end) or other.full
