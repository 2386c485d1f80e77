"""A second reading of what Tesseract doubted or passed over on a page.

It reads a line well when it is given nothing else. So the doubtful cells and the missed lines are cut out,
set one below another, and read in one more run.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median, median_high

from msgspec import Struct
from PIL import Image, ImageOps

from rules_index.read.layout.page import Rect
from rules_index.read.scan.ink import Ink, pieces_of, within
from rules_index.read.scan.tesseract import GARBLED, SURE, Mode, TextLine, Word, confidence_of, find_lines

_SPACE, _NARROWEST_CELL_GAP, _CELL_GAP = 0.4, 0.6, 0.9
"""In ems. Few spaces of prose are as wide as the last."""
_ROWS_NEARBY = 10
"""In ems, up and down."""
_TEXT_INK = (0.1, 0.5)
"""The share of a line of text that is ink. The lines of a map take up less, and a photograph more."""
_WIDEST_CELL = 8
"""In ems."""
_ALONE = 0.8
"""A cell has at least this share of the ink in and just round it."""
_CAPITALS = 0.78
"""The height of a capital, as a share of its line's size."""
_STOPS = ".,;:()\"'“”‘’"
_MOST_CUTTINGS = 150


class _Cutting(Struct):
    box: Rect
    line: TextLine
    """The line that it is part of, which has no words yet if it was missed."""


def reread(lines: Sequence[TextLine], image: Image.Image, ink: Ink, name: str) -> list[TextLine]:
    """The lines of an upright page, each word as the surer of the two readings has it."""
    _settle_sizes(lines, ink)
    lines = list(_with_missed_cells(list(_with_missed_lines(lines, ink)), ink))
    cuttings = [_Cutting(box, line) for line in lines for box in _doubtful(line, ink)][:_MOST_CUTTINGS]
    for cutting, words in zip(cuttings, _read(cuttings, image, name), strict=True):
        line = cutting.line
        first = [word for word in line.words if _is_in(word, cutting.box)]
        _compare(first, words)
        _compare(words, first)
        if words and confidence_of(words) > (confidence_of(first) if first else GARBLED):
            kept = (word for word in line.words if not _is_in(word, cutting.box))
            line.words = sorted([*kept, *words], key=lambda word: word.box.left)
    for line in lines:
        # It makes up signs such as "=" for the white between two cells.
        line.words = [word for word in line.words if word.confidence >= SURE or _is_inked(word, line, ink)]
    _settle_gaps(lines, ink)
    return [line for line in lines if line.words]


def _compare(words: Sequence[Word], others: Sequence[Word]) -> None:
    """Notes on each word whether the other reading bears it out. Spaces and the stops round it may differ."""
    for word in words:
        there = "".join(other.text for other in others if _is_in(other, word.box))
        own = word.text.strip(_STOPS)
        word.confirmed = any(other.text.strip(_STOPS) == own and _is_in(other, word.box) for other in others)
        word.disputed = bool(there) and own not in there


def _is_in(word: Word, box: Rect) -> bool:
    return word.box.across(box) > 0


def _is_inked(word: Word, line: TextLine, ink: Ink) -> bool:
    return bool(within(ink, Rect(word.box.left, line.box.top, word.box.right, line.box.bottom)).any())


def _settle_sizes(lines: Sequence[TextLine], ink: Ink) -> None:
    """A line whose pieces are not quite level is measured too large, and would be taken for a heading."""
    usual = median(line.size for line in lines)
    for line in (line for line in lines if line.size > usual):
        heights = [int(within(ink, word.box).any(axis=1).sum()) for word in line.words]
        line.size = max(usual, min(line.size, median_high(heights) / _CAPITALS))


def _settle_gaps(lines: Sequence[TextLine], ink: Ink) -> None:
    """Tesseract's boxes are loose, so the ink says which gaps are spaces and which part two cells.

    A narrow gap parts cells only where cells begin in the rows nearby, as after a header's "SR".
    """
    stops = [cell for line in lines for cell in pieces_of(ink, line.box, _CELL_GAP * line.size)[1:]]
    for line in lines:
        em = line.size
        pieces = pieces_of(ink, line.box, _NARROWEST_CELL_GAP * em)
        for before, piece in pairwise(pieces):
            near = (stop for stop in stops if -_ROWS_NEARBY * em < stop.down(piece) < em / 2)
            if (
                piece.left - before.right > _CELL_GAP * em
                or sum(abs(stop.left - piece.left) < _SPACE * em for stop in near) > 1
            ):
                continue
            piece.left = before.left
        for word, after in pairwise(line.words):
            if any(_is_in(word, piece) and _is_in(after, piece) for piece in pieces):
                word.box.right = max(word.box.right, after.box.left - _SPACE * em)
            else:
                word.box.right = max(word.box.left + 1, min(word.box.right, after.box.left - em))


def _doubtful(line: TextLine, ink: Ink) -> Iterator[Rect]:
    """The cells of a line that are worth a second reading. A line of prose is one cell."""
    if not line.words:
        yield line.box
        return
    for cell in pieces_of(ink, line.box, _CELL_GAP * line.size):
        words = [word for word in line.words if _is_in(word, cell)]
        figures = any(word.confidence < SURE and word.has_figure for word in words)
        # "Ssoft" for "5 soft" may be read with confidence, so a short cell among others is always checked.
        short = (
            len(words) < 3 and len(words) < len(line.words) and any(word.confidence < 90 for word in words)
        )
        if words and (figures or short or confidence_of(words) < GARBLED):
            yield cell


def _with_missed_lines(lines: Sequence[TextLine], ink: Ink) -> Iterator[TextLine]:
    """The lines, with an empty one wherever ink like text lies unread just above or below a line of prose."""
    prose = [line for line in lines if line.is_prose]
    steps = [after.box.top - line.box.top for line, after in pairwise(prose)]
    size = median([line.size for line in prose] or [0])
    leading = median([step for step in steps if 0.8 * size < step < 2 * size] or [0])
    taken = [line.box for line in lines]

    def beside(line: TextLine, shift: float) -> Iterator[TextLine]:
        box = line.box.moved(0, shift)
        area = within(ink, box)
        if not area.size or not _TEXT_INK[0] < area.mean() < _TEXT_INK[1]:
            return
        if not any(other.down(box) > box.height / 2 and other.across(box) > size for other in taken):
            taken.append(box)
            baseline = line.baseline and (line.baseline[0], line.baseline[1] + shift)
            yield TextLine([], box, line.size, 0, baseline)

    for line in lines:
        is_prose = leading and line.is_prose
        yield from beside(line, -leading) if is_prose else ()
        yield line
        yield from beside(line, leading) if is_prose else ()


def _with_missed_cells(lines: Sequence[TextLine], ink: Ink) -> Iterator[TextLine]:
    """The lines, with an empty one for each lone word that lies unread beside one: a column of figures."""
    unread = ink.copy()
    for line in lines:
        within(unread, line.box.grown(_SPACE * line.size / 2))[:] = False
    for line in lines:
        yield line
        em, row = line.size, Rect(0, line.box.top, ink.shape[1], line.box.bottom)
        for cell in pieces_of(unread, row, _CELL_GAP * em):
            inside, about = within(unread, cell), within(ink, cell.grown(_SPACE * em))
            tall = inside.any(axis=1).sum() > em / 2
            # The strokes of a picture go on above and below.
            if tall and cell.width < _WIDEST_CELL * em and inside.sum() > _ALONE * about.sum():
                within(unread, cell.grown(_SPACE * em))[:] = False
                yield TextLine([], cell.grown(_SPACE * em / 2), em, 0, line.baseline_at(cell.left))


def _read(cuttings: Sequence[_Cutting], image: Image.Image, name: str) -> list[list[Word]]:
    """The words of each cutting, placed on the page."""
    if not cuttings:
        return []
    margin = round(max(1, median(cutting.line.size for cutting in cuttings)))
    boxes = [_with_edges(cutting.box, image) for cutting in cuttings]
    size = max(box.width for box in boxes) + 2 * margin, sum(box.height + margin for box in boxes) + margin
    sheet = Image.new("L", (round(size[0]), round(size[1])), "white")
    places: list[Rect] = []
    for box in boxes:
        top = (places[-1].bottom if places else 0) + margin
        places.append(Rect(margin, top, margin + box.width, top + box.height))
        sheet.paste(
            ImageOps.autocontrast(image.crop((box.left, box.top, box.right, box.bottom))),
            (margin, round(top)),
        )
    found: list[list[Word]] = [[] for _ in cuttings]
    for line in find_lines(sheet, name, Mode.BLOCK):
        at = max(range(len(places)), key=lambda at: places[at].down(line.box))
        x, y = boxes[at].left - places[at].left, boxes[at].top - places[at].top
        found[at] += (Word(word.text, word.box.moved(x, y), word.confidence) for word in line.words)
    return found


def _with_edges(box: Rect, image: Image.Image) -> Rect:
    """In whole pixels, with the two that hold the grey edges of the letters."""
    left, top = max(0, round(box.left) - 2), max(0, round(box.top) - 2)
    return Rect(
        left,
        top,
        max(left + 1, min(image.width, round(box.right) + 2)),
        max(top + 1, min(image.height, round(box.bottom) + 2)),
    )
