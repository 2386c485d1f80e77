"""A column's rows into paragraphs."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from msgspec import Struct, field

from rules_index.model.blocks import Place
from rules_index.model.text import Role
from rules_index.read.layout.lines import BULLET, MARKER, runs_on
from rules_index.read.layout.measures import INDENT, NARROWEST_TEXT, PROSE_LENGTH, TITLE_SIZE
from rules_index.read.layout.page import Line, Rect, around, usual_size
from rules_index.read.unwrap import CASE_OPENING, ITEM_OPENING, LABEL_OPENING, closed

# These are in ems.
_OTHER_SIZE, _OTHER_SIZE_IN_A_SENTENCE = 0.06, 0.15
"""The change of size that opens a paragraph, as from 10 points to 9. A sentence may bear more."""
_SPACE_AFTER_A_STOP, _SPACE_IN_A_SENTENCE = 0.13, 0.3
"""The extra space between two lines that opens a paragraph: 1.5 points after a full stop."""
_SAME_ROW = 0.4
"""Baselines closer than this are no two lines of a paragraph."""
_NARROWEST_PROSE = 17
"""A column of nothing but shorter lines is a list."""
_DEEPEST_INDENT = 4
_BLANK_LINE = 1.7
"""In lines: a step that no sentence takes."""
_LINKS = frozenset({"the", "a", "an", "of", "to", "in", "on", "by", "for", "with", "see", "(see"})

_LONGEST_STOPPED_HEADING = 40
"""In characters: "Tolls and Locks." may be a heading, but a longer line with a stop is a sentence."""
_TIGHTEST_LEADING = 0.8
_LOOSEST_LEADING = 2.6
_ORDINARY_LEADING = 1.2
"""In ems, from baseline to baseline: the range that is believed, and 12 points on 10 if nothing shows it."""
_RAGGED_EMS = 5
_RAGGED_SHARE = 0.2
"""How far short of the margin a full line of ragged text may end: in ems, or of the column's width."""
_SHORTEST_FULL_LINE = 14
"""In characters: a word or two, such as "Upper Lock", fill no line however narrow the column."""
_FLUSH_RIGHT = 0.1
"""In ems: how far the ends of two justified lines may differ."""
_LOOSER_THAN_THE_BODY = 1.15
"""Of the body's leading: the most that a paragraph's own counts for, such as 13.8 points against 12."""
_SAME_MARGIN = 0.3
"""In ems: two lines whose starts differ by less begin at one margin."""
_DEEPEST_HANG = 3.5
"""In ems: the most by which an item's further lines stand in from its first, as under "(iii)"."""
_ROOM_TO_SPARE = 0.07
"""Of a line's width: allows for a word's width being guessed from its letters, as with "Wigwam"."""
_SHORT_OF_THE_TEXT = 0.7
"""Of the width of the line below: a title in capitals is narrower."""


class Body(Struct, frozen=True):
    """How a book's running text is set."""

    size: float
    leading: float
    """From one baseline to the next, in ems."""


class Passage(Struct):
    """A paragraph, a heading or a table, still as lines."""

    lines: list[Line]
    page: int
    column: Rect
    place: Place = "body"
    full: bool = False
    """Whether its last line reaches the margin."""
    last: bool = False
    """Whether it ends its column."""
    beside: bool = False
    """Whether it is in a sidebar that has a column to itself."""
    role: Role | None = None
    added: bool = False
    """Whether it is a mark or a comment, and not the page's own words."""
    page_turns: dict[int, int] = field(default_factory=dict)
    """Where it goes on from another column: the page, by the place of the line."""

    def lines_by_page(self) -> Iterator[tuple[int, Line]]:
        page = self.page
        for at, line in enumerate(self.lines):
            page = self.page_turns.get(at, page)
            yield page, line

    @property
    def size(self) -> float:
        return usual_size(self.lines)

    @property
    def length(self) -> int:
        return sum(len(line.text) for line in self.lines)

    @property
    def start(self) -> str:
        return self.lines[0].text

    @property
    def end(self) -> str:
        return self.lines[-1].text

    def is_heading(self, body: Body) -> bool:
        if (
            len(self.lines) > 3
            or self.length > PROSE_LENGTH
            or self.lines[0].grid
            or BULLET.match(self.start)
        ):
            return False
        if (
            self.role
            or self.added
            or runs_on("", self.start)
            or not any(map(str.isalpha, self.start + self.end))
        ):
            return False
        sentence = self.end.endswith((".", ",", ";")) and self.length > _LONGEST_STOPPED_HEADING
        bold = len(self.lines) < 3 and all(line.all_bold for line in self.lines)
        return not sentence and (self.size > TITLE_SIZE * body.size or (bold and not self.end.endswith(".")))


def passage_of(text: str, box: Rect, page: int, body: Body) -> Passage:
    """Words that are not printed on the page, such as a mark, as if they stood in the box."""
    line = Line(box.left, box.top, box.right, box.bottom, text, box.bottom, body.size, 0, False, 0)
    return Passage([line], page, box, added=True)


def body_of(pages: Iterable[Sequence[Line]]) -> Body:
    pages = list(pages)
    size = usual_size(line for lines in pages for line in lines)
    steps = Counter(
        round((after.base - line.base) / size, 2)
        for lines in pages
        for line, after in pairwise(lines)
        if line.size == after.size == size
        and size * _TIGHTEST_LEADING < after.base - line.base < size * _LOOSEST_LEADING
        if runs_on(line.text, after.text)
    )
    return Body(size, max(steps, key=steps.__getitem__, default=_ORDINARY_LEADING))


def paragraphs_of(rows: Sequence[Line], page: int, body: Body) -> list[Passage]:
    column = around(rows)
    passages: list[Passage] = []
    margin = column.right
    for at, row in enumerate(rows):
        if passages and not _opens(passages[-1].lines, row, margin, body):
            passages[-1].lines.append(row)
        else:
            passages.append(Passage([row], page, column))
        margin = _margin(rows, at, column)
        passages[-1].full = (
            row.right > margin - max(_RAGGED_EMS * row.size, _RAGGED_SHARE * column.width)
            and len(row.text) > _SHORTEST_FULL_LINE
        )
    passages[-1].last = True
    return passages


def _margin(rows: Sequence[Line], at: int, column: Rect) -> float:
    """Where a row would have had to break. Text narrows beside a picture, so the lines nearby tell."""
    row, near = rows[at], rows[max(0, at - 2) : at + 4]
    flowing = [line.right for line, after in pairwise(near) if runs_on(line.text, after.text)]
    if not flowing:
        return max(column.right, column.left + _NARROWEST_PROSE * row.size)
    justified = any(abs(line.right - row.right) < _FLUSH_RIGHT * row.size for line in near if line is not row)
    if justified and row.width > NARROWEST_TEXT * row.size and not closed(row.text):
        return row.right
    return max(row.right, *flowing) if closed(row.text) else max(row.right, min(flowing))


def _opens(lines: list[Line], row: Line, margin: float, body: Body) -> bool:
    """Whether the row opens a new paragraph after these lines."""
    last, em = lines[-1], row.size
    step = (row.base - last.base) / max(em, last.size)
    flows = runs_on(last.text, row.text)
    if (
        last.grid
        or row.grid
        or step < _SAME_ROW
        or abs(em - last.size) > (_OTHER_SIZE_IN_A_SENTENCE if flows else _OTHER_SIZE) * em
    ):
        return True
    if BULLET.match(row.text) and (row.text[0] not in "-–—o*" or not _hangs_open(lines, row, margin)):
        return True
    if len(lines) == 1 and is_title_in_capitals(last, row):
        return True
    if flows:
        return step > _BLANK_LINE * body.leading or (
            last.across(row) < 0 and last.width < NARROWEST_TEXT * em
        )
    leading = (last.base - lines[-2].base) / em if lines[1:] else body.leading
    allowance = (
        _SPACE_AFTER_A_STOP if closed(last.text) or LABEL_OPENING.match(row.text) else _SPACE_IN_A_SENTENCE
    )
    if step > min(leading, _LOOSER_THAN_THE_BODY * body.leading) + allowance or last.across(row) < 0:
        return not (MARKER.fullmatch(last.text) and step < 2)
    numbered = CASE_OPENING.match(row.text) or ITEM_OPENING.match(row.text)
    if last.all_bold and all(line.all_bold for line in lines[:3]):
        if row.all_bold:
            return bool(numbered) or (closed(last.text) and _had_room(last, row, margin))
        if row.bold and CASE_OPENING.match(row.text) and CASE_OPENING.match(lines[0].text):
            return True
        if not row.bold and (_had_room(last, row, margin) or not closed(last.text)):
            return True
    if closed(last.text):
        return bool(numbered) or _opens_after_stop(lines, row, margin)
    return _opens_unannounced(lines, row, margin)


def _opens_unannounced(lines: list[Line], row: Line, margin: float) -> bool:
    """Whether a row opens a paragraph although the line before has no full stop: as in lists."""
    first, last, em = lines[0], lines[-1], row.size
    numbered = CASE_OPENING.match(row.text) or ITEM_OPENING.match(row.text)
    if numbered and (row.bold or row.cells) and not last.all_bold:
        return bool(row.cells) or row.bold > len(numbered[0]) + 1 or not _hangs_open(lines, row, margin)
    if "...." in last.text or ". . ." in last.text:
        return True
    if last is first and _is_numbered_title(last.text) and row.text[0].isupper() and last.right < margin - em:
        return True
    level = abs(row.left - first.left) < _SAME_MARGIN * em
    if level and INDENT * em < last.left - first.left < _DEEPEST_HANG * em and not _ends_on_a_link(last.text):
        return True
    if ITEM_OPENING.match(row.text) and (ITEM_OPENING.match(first.text) or last.text.endswith(";")):
        return row.left < first.left + em
    if level and LABEL_OPENING.match(row.text) and LABEL_OPENING.match(last.text) and last is first:
        return not _ends_on_a_link(last.text)
    hanging = row.left > first.left + INDENT * em and MARKER.fullmatch(first.text.partition(" ")[0])
    if not numbered and (
        last.text.endswith((",", "-")) or (hanging and last.text.rpartition(" ")[2].islower())
    ):
        return False
    return _had_room(last, row, margin) and not _ends_on_a_link(last.text)


def _opens_after_stop(lines: list[Line], row: Line, margin: float) -> bool:
    last, em = lines[-1], row.size
    if row.text[0].islower():
        return False
    if (row.bold and not last.all_bold) or LABEL_OPENING.match(row.text) or _had_room(last, row, margin):
        return True
    if (
        lines[0].italic
        and last.italic
        and not row.italic
        and not row.spans[0].italic
        and LABEL_OPENING.match(lines[0].text)
    ):
        return True  # an example in italics ends where the upright type resumes
    hanging = len(lines) == 1 and (MARKER.fullmatch(last.text.partition(" ")[0]) or last.left < row.left)
    shift = (row.left - last.left) / em
    return not hanging and INDENT < abs(shift) < _DEEPEST_INDENT and (shift > 0 or len(lines) > 1)


def _had_room(last: Line, row: Line, margin: float) -> bool:
    """Whether the row's first word would have fitted on the line before, with some to spare."""
    word = row.width * (len(row.text.partition(" ")[0]) + 1) / len(row.text)
    return last.right + word + max(row.size, _ROOM_TO_SPARE * (margin - last.left)) < margin


def _hangs_open(lines: list[Line], row: Line, margin: float) -> bool:
    """Whether the last line is full and in mid-sentence, and is not an item in a list like the row."""
    last = lines[-1]
    listed = BULLET.match(lines[0].text) and row.left < lines[0].left + row.size / 2
    return not closed(last.text) and not _had_room(last, row, margin) and not listed


def is_title_in_capitals(line: Line, below: Line) -> bool:
    """ "3.2 STACKING" is whole, though OCR may read the "It" below it as "it"."""
    return (
        line.text.isupper()
        and bool(CASE_OPENING.match(line.text))
        and line.width < _SHORT_OF_THE_TEXT * below.width
    )


def _is_numbered_title(text: str) -> bool:
    plain = any(word[0].islower() and len(word) > 3 for word in text.split())
    return bool(CASE_OPENING.match(text)) and not plain and ":" not in text and not _ends_on_a_link(text)


def _ends_on_a_link(text: str) -> bool:
    return text.rpartition(" ")[2] in _LINKS
