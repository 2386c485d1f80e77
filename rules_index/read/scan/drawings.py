"""The pictures on a scanned page, and the labels within them, which are no part of the text."""

from collections.abc import Sequence
from statistics import median

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from PIL import Image

from rules_index.read.layout.page import Rect, around
from rules_index.read.scan.ink import Ink, patches, spread, within
from rules_index.read.scan.tesseract import GARBLED, TextLine, Word
from rules_index.read.unwrap import closed

_LONGEST_LABEL = 2
"""In words."""
_ROUND_ABOUT = 1.5
"""In ems: how far from a label its picture is looked for."""
_DRAWN = 0.025
"""The share of that ground which is ink and no word, in a line drawing."""
_INKED = 0.08
"""The share of a square em that a drawing's line covers as it passes through. A crease covers less."""
_TALLEST_LINE = 2
"""In ems. A garbled line that is taller is a piece of a picture."""
_INDENT = 2.5
"""In ems, of a paragraph's first line."""
_GUTTER = 4
"""In ems: more white than parts two words of a line."""
_SMALLEST = 2.5
"""In ems, each way: the picture of a counter."""


class Parted(Struct):
    text: list[TextLine]
    labels: list[TextLine]
    pictures: list[Rect]
    """In pixels."""


def pictures_apart(lines: Sequence[TextLine], ink: Ink) -> Parted:
    """A short line is a label if it lies in a picture, or has no figure and lies among a drawing's strokes.

    A figure that is only near some strokes may be a table's cell.
    """
    if not lines:
        return Parted([], [], [])
    drawing, em = ink.copy(), max(1, round(median(line.size for line in lines)))
    for line in lines:
        if line.confidence > GARBLED or min(line.box.width, line.box.height) < _TALLEST_LINE * em:
            within(drawing, line.box.grown(2))[:] = False
    parted = Parted([], [], _pictures(drawing, lines, em))

    def is_label(line: TextLine) -> bool:
        if any(picture.holds(line.box, line.size) for picture in parted.pictures):
            return len(line.words) <= _LONGEST_LABEL or line.confidence < GARBLED
        if len(line.words) > _LONGEST_LABEL or any(word.has_figure for word in line.words):
            return False
        ground = within(drawing, line.box.grown(_ROUND_ABOUT * line.size))
        return bool(ground.size and ground.mean() > _DRAWN)

    for picture in parted.pictures:
        lines = _captions_apart(lines, picture, em)
    unfinished = [line for line in lines if line.is_prose and not closed(line.words[-1].text)]
    for line in lines:
        line.carries_on = any(_is_next_line(line, above) for above in unfinished)
        (parted.labels if not line.carries_on and is_label(line) else parted.text).append(line)
    return parted


def _is_next_line(line: TextLine, above: TextLine) -> bool:
    em = above.size
    below = em / 2 < line.box.top - above.box.top and line.box.down(above.box) > -em / 2
    return (
        below and line.box.height < _TALLEST_LINE * em and abs(line.box.left - above.box.left) < _INDENT * em
    )


def _captions_apart(lines: Sequence[TextLine], picture: Rect, em: int) -> list[TextLine]:
    """Tesseract runs the words over or under a picture into the text of the next column. They are parted."""
    parted: list[TextLine] = []
    captions: list[TextLine] = []
    start = 0
    for line in lines:
        own = [word for word in line.words if word.box.across(picture) > 0]
        rest = [word for word in line.words if word.box.across(picture) <= 0]
        if own and rest and line.box.down(picture) > -_TALLEST_LINE * em:
            caption, beside = _part_of(line, own), _part_of(line, rest)
            if caption.box.across(beside.box) < -_GUTTER * em:
                start = start if captions else len(parted)
                captions.append(caption)
                line = beside
        parted.append(line)
    parted[start:start] = captions
    return parted


def _part_of(line: TextLine, words: list[Word]) -> TextLine:
    box = around(word.box for word in words)
    return replace(line, words=words, box=box, baseline=line.baseline_at(box.left))


def _pictures(drawing: Ink, lines: Sequence[TextLine], em: int) -> list[Rect]:
    """The boxes round large patches of ink that is no text. One round prose is a border or a shadow."""
    shares = np.asarray(Image.fromarray(drawing).convert("L").reduce(em)) / 255
    joined = spread(np.pad(shares > _INKED, 1), 1, 1)
    boxes = (box.moved(-1, -1).grown(-1).scaled(em, em) for box in patches(joined))
    return [
        box
        for box in boxes
        if min(box.width, box.height) > _SMALLEST * em
        and sum(line.is_prose and box.holds(line.box, em) for line in lines) < 2
    ]
