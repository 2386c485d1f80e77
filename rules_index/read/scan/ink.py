"""A scanned page made ready for OCR: its paper whitened, and its rules and frames rubbed out."""

from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray
from PIL import Image

from rules_index.read.layout.page import Rect, around

Ink = NDArray[np.bool_]

_WHITE = 255
_PALE, _DARK = 200, 165
"""On paper that has been whitened, all print is darker than the first, and a rule than the second."""
_DARKEST_TINT = 130
"""Anything darker is a picture, or lies behind white letters."""
_GREY_EDGE = 2
"""In pixels, on each side of a rule."""

# These are shares of the page's longer side.
_SHORTEST_RULE = 1 / 30
"""About three letters' height, which no stroke of a letter has."""
_THICKEST_RULE = 1 / 400
_WIDEST_STROKE = 1 / 90
"""A shade that is wider than this is the paper's."""

_LONGEST_WORD = 3
"""In lengths of the shortest rule."""
_SERIFS = 0.4
"""A shorter line that strokes touch for this share of its length is the joined serifs of "mmm"."""
_COARSE = 4
"""Paper and rules are looked at in squares of this many pixels, for speed."""


class Cleaned(Struct):
    image: Image.Image
    ink: Ink
    rules: list[Rect]
    """The box round each line that was rubbed out, in pixels."""


def cleaned(image: Image.Image) -> Cleaned:
    """Tesseract passes over tinted rows and words that touch a frame, and takes rules for figures."""
    shades = _whitened(image.convert("L"))
    ink = shades < _DARK
    long, thick = (max(2, round(share * max(image.size))) for share in (_SHORTEST_RULE, _THICKEST_RULE))
    rubbed = np.zeros_like(ink)
    rules = [
        *_find_level_rules(ink, rubbed, long, thick),
        *(
            Rect(box.top, box.left, box.bottom, box.right)
            for box in _find_level_rules(ink.T, rubbed.T, long, thick)
        ),
    ]
    shades[rubbed] = _WHITE
    return Cleaned(Image.fromarray(shades), shades < _PALE, rules)


def _whitened(grey: Image.Image) -> NDArray[np.uint8]:
    """Without tints, and without the shadows of a photograph."""
    reach = max(1, round(_WIDEST_STROKE * max(grey.size) / _COARSE / 2))
    coarse = _WHITE - spread(_WHITE - spread(np.asarray(grey.reduce(_COARSE)), reach, reach), reach, reach)
    paper = Image.fromarray(np.where(coarse < _DARKEST_TINT, _WHITE, coarse).astype(np.uint8))
    lit = _WHITE / np.asarray(paper.resize(grey.size, Image.Resampling.NEAREST), np.float32)
    lit *= np.asarray(grey)
    return np.minimum(lit, _WHITE, out=lit).astype(np.uint8)


def _find_level_rules(ink: Ink, rubbed: Ink, long: int, thick: int) -> list[Rect]:
    """The boxes round the long, thin, level lines. Their pixels are added to `rubbed`.

    Where a stroke goes in at one side of a line and out at the other, it stays: that is a letter's.
    """
    lines = _in_runs(ink, long)
    # Few rows have a line, and only those are worked on.
    near = spread(np.asarray(lines.any(axis=1)), _GREY_EDGE + 1, 0)
    lines, inked = lines[near], ink[near]
    rules = spread(lines & ~_in_runs(lines.T, thick).T, _GREY_EDGE, 0)
    downward, upward, ruled = inked & ~rules, inked & ~rules, inked & rules
    for _ in range(thick + 2 * _GREY_EDGE):
        downward[1:] |= downward[:-1] & ruled[1:]
        upward[:-1] |= upward[1:] & ruled[:-1]
    touched, uncrossed = (downward | upward) & rules, rules & ~(downward & upward)
    rows = np.flatnonzero(near)
    boxes = []
    # The breaks where another line joins are bridged.
    for patch in patches(spread(rules[:, ::_COARSE], 0, thick // _COARSE)):
        box = patch.scaled(_COARSE, 1)
        if box.width > _LONGEST_WORD * long or within(touched, box).any(axis=0).mean() < _SERIFS:
            box, part = box.moved(0, int(rows[int(box.top)]) - box.top), within(uncrossed, box)
            within(rubbed, box)[:] |= part
            boxes.append(box)
    return boxes


def _in_runs(ink: Ink, length: int) -> Ink:
    """The pixels that lie in a level run of ink at least this long."""
    starts, covered = ink.copy(order="K"), 1
    steps = []
    while covered < length:
        steps.append(step := min(covered, length - covered))
        starts[:, :-step] &= starts[:, step:]
        starts[:, -step:] = False
        covered += step
    for step in steps:
        starts[:, step:] |= starts[:, :-step]
    return starts


# SciPy has the next two, but loading it takes longer than cleaning a page.


def spread(pixels: NDArray[Any], down: int, across: int) -> NDArray[Any]:
    """Each pixel as the greatest of those within so many rows and columns of it."""
    wider = pixels.copy(order="K")
    for view, reach in ((wider, down), (wider.T, across)):
        for _ in range(reach):
            np.maximum(view[1:], view[:-1], out=view[1:])
            np.maximum(view[:-1], view[1:], out=view[:-1])
    return wider


def patches(pixels: Ink) -> list[Rect]:
    """The box round each group of pixels that touch."""
    rows, edges = np.nonzero(np.diff(pixels, axis=1, prepend=False, append=False))
    finished: list[Rect] = []
    growing: list[Rect] = []
    for row, left, right in zip(rows[::2].tolist(), edges[::2].tolist(), edges[1::2].tolist(), strict=True):
        run = Rect(left, row, right, row + 1)
        finished += (box for box in growing if box.bottom < row)
        growing = [box for box in growing if box.bottom >= row]
        joined = around([run, *(box for box in growing if box.across(run) >= 0)])
        growing = [*(box for box in growing if box.across(run) < 0), joined]
    return finished + growing


def within(ink: Ink, box: Rect) -> Ink:
    return ink[
        max(0, round(box.top)) : max(0, round(box.bottom)), max(0, round(box.left)) : max(0, round(box.right))
    ]


def pieces_of(ink: Ink, box: Rect, gap: float) -> list[Rect]:
    """The inked stretches of a line that have at least `gap` of white between them: a table's cells."""
    inked = np.flatnonzero(within(ink, box).any(axis=0)) + max(0, round(box.left))
    runs = np.split(inked, np.flatnonzero(np.diff(inked) > gap) + 1) if inked.size else []
    return [Rect(float(run[0]), box.top, float(run[-1] + 1), box.bottom) for run in runs]
