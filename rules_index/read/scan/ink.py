"""A scanned page made ready for OCR: its paper whitened, and its rules and frames rubbed out."""

from collections.abc import Iterator

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

from rules_index.read.layout.page import Rect

Ink = NDArray[np.bool_]

_WHITE = 255
_DARK = 165
"""Ink is darker than this, on paper that has been whitened."""
_DARKEST_TINT, _PALEST_TINT = 130, 228
"""Anything darker is a picture, or lies behind white letters. Anything paler does no harm."""

# These are shares of the page's longer side.
_SHORTEST_RULE = 1 / 30
"""About three letters' height, which no stroke of a letter has."""
_THICKEST_RULE = 1 / 400
_WIDEST_STROKE = 1 / 90
"""A shade that is wider than this is the paper's."""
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
    # Where a letter crosses a rule the ink is thicker, and stays.
    level = _spread((_in_runs(ink, long) & ~_in_runs(ink.T, thick).T).T, 2).T
    upright = _spread(_in_runs(ink.T, long).T & ~_in_runs(ink, thick), 2)
    shades[level | upright] = _WHITE
    rules = [*_boxes(level, (0, thick)), *_boxes(upright, (thick, 0))]
    return Cleaned(Image.fromarray(shades), ink & ~(level | upright), rules)


def _whitened(grey: Image.Image) -> NDArray[np.uint8]:
    """Without tints, and without the shadows of a photograph."""
    stroke = max(2, round(_WIDEST_STROKE * max(grey.size) / _COARSE))
    coarse = ndimage.grey_closing(np.asarray(grey.reduce(_COARSE)), size=stroke)
    paper = Image.fromarray(
        np.where((coarse < _DARKEST_TINT) | (coarse > _PALEST_TINT), _WHITE, coarse).astype(np.uint8)
    )
    lit = (
        np.asarray(grey, np.uint16) * _WHITE // np.asarray(paper.resize(grey.size, Image.Resampling.NEAREST))
    )
    return np.asarray(np.minimum(lit, _WHITE), np.uint8)


def _boxes(pixels: Ink, gap: tuple[int, int]) -> Iterator[Rect]:
    """Round each line. `gap` is the break, down and across, that another line leaves where it crosses."""
    coarse = ndimage.maximum_filter(
        pixels[::_COARSE, ::_COARSE], size=[1 + 2 * each // _COARSE for each in gap]
    )
    for rows, columns in ndimage.find_objects(ndimage.label(coarse, np.ones((3, 3)))[0]):
        yield Rect(columns.start, rows.start, columns.stop, rows.stop).scaled(_COARSE, _COARSE)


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


def _spread(pixels: Ink, reach: int) -> Ink:
    """With their neighbours on each side, which hold a rule's grey edges."""
    wider = pixels.copy(order="K")
    for _ in range(reach):
        wider[:, 1:] |= wider[:, :-1]
        wider[:, :-1] |= wider[:, 1:]
    return wider


def within(ink: Ink, box: Rect) -> Ink:
    return ink[
        max(0, round(box.top)) : max(0, round(box.bottom)), max(0, round(box.left)) : max(0, round(box.right))
    ]


def pieces_of(ink: Ink, box: Rect, gap: float) -> list[Rect]:
    """The inked stretches of a line that have at least `gap` of white between them: a table's cells."""
    inked = np.flatnonzero(within(ink, box).any(axis=0)) + max(0, round(box.left))
    runs = np.split(inked, np.flatnonzero(np.diff(inked) > gap) + 1) if inked.size else []
    return [Rect(float(run[0]), box.top, float(run[-1] + 1), box.bottom) for run in runs]
