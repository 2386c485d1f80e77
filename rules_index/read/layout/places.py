"""What stands beside the running text: sidebars, boxes and captions."""

import re
from collections import Counter
from collections.abc import Sequence

from rules_index.read.layout.lines import BULLET, TITLED_CASE
from rules_index.read.layout.measures import NARROWEST_TEXT, PROSE_LENGTH, SMALL_PRINT, TEXT_SIZE, TITLE_SIZE
from rules_index.read.layout.page import Page, Rect, around, usual_size
from rules_index.read.layout.paragraphs import Body, Passage
from rules_index.read.unwrap import CASE_OPENING, ITEM_OPENING, LABEL_OPENING, closed

Column = list[Passage]
_FIGURE = re.compile(
    r"(?:Fig(?:ure|\.)|Diagram|Illustration|Photo) ?\d{1,3}[a-z]?(?:[.:]| ?[-–—]| [A-Z])", re.I
)
_RULE_LABEL = re.compile(
    r"(?:important|exception|note|special rule|optional rule|reminder)s?\b", re.IGNORECASE
)
_ASIDE_TITLE = re.compile(r"\b(?:example|note|tip|hint|histor|design|strateg)", re.IGNORECASE)
_COMMANDS = re.compile(r"\b(?:may|must|cannot|can never|shall)\b")
_NARRATES = re.compile(r"\b(?:was|were|had|did|I|we|decides|chooses|rolls)\b")
_NARROW = 0.62
"""Of the main column's width: a sidebar in the body's type, such as 5 cm beside 12."""
_FULL_COLUMN = 150
"""In characters: the least text that something can be a sidebar to."""
_LONGEST_CAPTION = 400
_LONGEST_LABEL = 200
"""In characters: of a caption in small print, and of one in the body's type."""
_TINY = 0.7
"""Of the body's size: the labels on a map or a counter."""

# These are in ems.
_WELL_CLEAR = 4
"""The white above a quotation that fills the foot of a column."""
_TOUCHING, _CLOSE, _NEARBY = 1.5, 2, 3
"""From a picture to a caption. The less it looks like one, the nearer it must be."""
_OFF_THE_MARGIN, _CENTRED = 0.3, 2.5
"""From the margin of the text to the start of a caption."""

_SLOT_WIDTH = 8
"""In points: sidebars whose left edges round to the same multiple of this have one place on their pages."""
_ONE_PAGE_IN = 5
"""A place that holds a sidebar on one page in so many is kept for sidebars throughout."""
_LINES_OF_A_LABEL = 7
"""A narrow column with no more lines than this may be the labels beside a picture."""
_MOST_PICTURES = 200
"""No more of a page's pictures are looked at, as a map may be drawn from thousands of shapes."""
_SMALLEST_PICTURE = 1.5
"""In ems, each way: an icon in a line is smaller, and has no caption."""
_UNDER_ITS_TITLE = 1.5
"""In ems: the most white between a title and its text."""
_TEXT_UNDER_A_TITLE = 80
"""In characters: more than a line. A title with less under it may be a picture's label."""
_LARGE_LABEL = 8
"""In characters: large type within a picture is a label if it is shorter, such as "A" or "Front"."""
_FAR = 99
"""In ems: the distance to a picture on a page that has none."""
_ROWS_OF_A_TABLE = 5
"""Labels round a counter line up in fewer rows than this."""
_SMALLER_TYPE = 0.95
"""Of the body's size: such labels are smaller, such as 9 points to 10."""
_SHORTEST_SENTENCE = 25
"""In characters: "Upper lock, shut." is a label though it has a stop."""


def has_case(passages: Sequence[Passage]) -> bool:
    return any(TITLED_CASE.match(passage.start) for passage in passages)


def mark_sidebars(pages: Sequence[Sequence[Column]], body: Body) -> None:
    """An outer column in smaller type, or a narrow one, is a sidebar; so is its like on other pages."""
    found = [
        (at, column) for at, page in enumerate(pages) for column in page if _is_sidebar(column, page, body)
    ]
    slots = Counter((at % 2, round(column[0].column.left / _SLOT_WIDTH)) for at, column in found)
    strips = {(at % 2, round(column[0].column.left / _SLOT_WIDTH)): column[0].column for at, column in found}
    usual = [
        (slot[0], strips[slot]) for slot, count in slots.items() if count >= max(2, len(pages) / _ONE_PAGE_IN)
    ]
    for at, page in enumerate(pages):
        for column in page:
            box = column[0].column
            within = any(
                side == at % 2
                and strip.left - body.size < box.left
                and box.right < strip.right + 3 * body.size
                for side, strip in usual
            )
            if within and not has_case(column) and len(page) > 1:
                found.append((at, column))
    afterwords = [_afterword(column, body) for page in pages for column in page]
    for passage in (passage for column in afterwords for passage in column):
        passage.place = "sidebar"
    for passage in (passage for _, column in found for passage in column):
        passage.place, passage.beside = "sidebar", True


def _is_sidebar(column: Column, page: Sequence[Column], body: Body) -> bool:
    box, lines = column[0].column, [line for passage in column for line in passage.lines]
    beside = [other for other in page if other is not column and other[0].column.down(box) > 0]
    if not beside or len(lines) < 3 or box.width < NARROWEST_TEXT * body.size or has_case(column):
        return False
    if {other[0].column.left < box.left for other in beside} == {True, False}:
        return False
    if column[0].size > TITLE_SIZE * body.size or not any(closed(passage.end) for passage in column):
        return False
    main = max(beside, key=lambda other: sum(passage.length for passage in other))
    main_size = usual_size(line for passage in main for line in passage.lines)
    if main_size < TEXT_SIZE * body.size or sum(passage.length for passage in main) < _FULL_COLUMN:
        return False
    narrow = (
        box.width < _NARROW * main[0].column.width
        and len(lines) > _LINES_OF_A_LABEL
        and _is_outermost(column, page)
    )
    return narrow or usual_size(lines) < SMALL_PRINT * min(main_size, body.size)


def _is_outermost(column: Column, page: Sequence[Column]) -> bool:
    """Whether it has its strip of the page to itself, unlike text that is squeezed by a picture."""
    box = column[0].column
    return not any(
        other[0].column.across(box) > 0
        and -2 * column[0].size < other[0].column.down(box)
        and len(other[-1].lines) + len(other) > 3
        for other in page
        if other is not column
    )


def _afterword(column: Column, body: Body) -> Column:
    """Small print that fills the foot of a column, well clear of the text: a quotation, say."""
    start = len(column)
    while start and column[start - 1].size < SMALL_PRINT * body.size:
        start -= 1
    if not 0 < start < len(column) or has_case(column[start:]):
        return []
    gap = column[start].lines[0].top - column[start - 1].lines[-1].bottom
    return column[start:] if gap > _WELL_CLEAR * body.size and not column[start].lines[0].grid else []


def is_aside(boxed: Sequence[Passage], body: Body) -> bool:
    """Whether a box holds something apart from the rules, rather than a rule, a title or a table."""
    prose = [passage for passage in boxed if not passage.is_heading(body) and not passage.lines[0].grid]
    if not any(closed(passage.end) for passage in prose) or any(passage.lines[0].grid for passage in boxed):
        return False
    if boxed[0].start[0].islower():
        return False
    if _lays_down_rule(boxed):
        return False
    steps = sum(bool(ITEM_OPENING.match(passage.start)) for passage in boxed)
    return steps < 3 and not has_case(boxed) and not _RULE_LABEL.match(boxed[0].start)


def _lays_down_rule(boxed: Sequence[Passage]) -> bool:
    """Publishers box a rule to stress it. With no label to say otherwise, its wording tells."""
    first = boxed[0]
    if first.lines[0].italic or LABEL_OPENING.match(first.start) or _ASIDE_TITLE.search(first.start):
        return False
    text = " ".join(line.text for passage in boxed for line in passage.lines)
    return len(_COMMANDS.findall(text)) > len(_NARRATES.findall(text))


def mark_captions(columns: Sequence[Column], page: Page, body: Body) -> None:
    passages = [passage for column in columns for passage in column]
    prose = [
        around(each.lines)
        for each in passages
        if each.length > PROSE_LENGTH and each.size > TEXT_SIZE * body.size
    ]
    pictures = [
        picture
        for picture in page.pictures[:_MOST_PICTURES]
        if min(picture.width, picture.height) > _SMALLEST_PICTURE * body.size
        and not any(map(picture.holds, prose))
    ]
    margins = {round(text.left) for text in prose}
    for passage, following in zip(passages, [*passages[1:], None], strict=False):
        if passage.place != "body" or _introduces(passage, following, body):
            continue
        if _is_caption(passage, pictures, margins, body):
            passage.place = "caption"


def _introduces(passage: Passage, following: Passage | None, body: Body) -> bool:
    """Whether it is the title of the text or table just below it."""
    if following is None or _FIGURE.match(passage.start) or not passage.is_heading(body):
        return False
    close = 0 < following.lines[0].top - passage.lines[-1].bottom < _UNDER_ITS_TITLE * body.size
    return close and following.length > _TEXT_UNDER_A_TITLE and following.size > TEXT_SIZE * body.size


def _is_caption(passage: Passage, pictures: Sequence[Rect], margins: set[int], body: Body) -> bool:
    start, box, scale, em = passage.start, around(passage.lines), passage.size / body.size, body.size
    if _FIGURE.match(start):
        return passage.length < _LONGEST_CAPTION
    if CASE_OPENING.match(start) or BULLET.match(start) or ITEM_OPENING.match(start):
        return False
    if scale > TITLE_SIZE or not margins:
        return (
            passage.length < _LARGE_LABEL
            and start[0].isalpha()
            and any(picture.holds(box) for picture in pictures)
        )
    reach = min((-min(picture.across(box), picture.down(box)) / em for picture in pictures), default=_FAR)
    if grid := passage.lines[0].grid:
        # The labels round a counter or a card line up as if they were a table.
        wordy = (
            len(grid) < _ROWS_OF_A_TABLE and not any(map(str.isdigit, start)) and not passage.lines[0].bold
        )
        return wordy and scale < _SMALLER_TYPE and (reach < _TOUCHING or not all(map(all, grid)))
    indent = min(abs(box.left - margin) for margin in margins) / em
    sentence = closed(passage.end) and passage.length > _SHORTEST_SENTENCE
    if sentence and LABEL_OPENING.match(start):
        return False
    if scale < TEXT_SIZE:
        return passage.length < _LONGEST_CAPTION and (
            reach < _CLOSE or (indent > _OFF_THE_MARGIN and not sentence) or scale < _TINY
        )
    if passage.length > _LONGEST_LABEL or passage.end.endswith(":"):
        return False
    if sentence and not all(line.all_bold for line in passage.lines):
        return reach < _TOUCHING and passage.lines[0].italic
    return reach < _NEARBY and (
        indent > _CENTRED or (indent > _OFF_THE_MARGIN and reach < _TOUCHING) or passage.lines[0].italic
    )
