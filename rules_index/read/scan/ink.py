"""Where the ink is on a scanned page, and the page without its rules and frames."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from rules_index.read.layout.page import Rect

Ink = NDArray[np.bool_]

_DARK = 0.65
"""Ink is darker than this share of the paper round it, which a photograph lights unevenly."""
_SHORTEST_RULE = 1 / 30
"""Of the page's longer side: about three letters' height, which no stroke of a letter has."""
_THICKEST_RULE = 1 / 400
_PATCH = 32
"""In pixels: the paper's shade is judged in patches of this size."""


def without_rules(image: Image.Image) -> tuple[Image.Image, Ink]:
    """The page in grey with its long straight lines rubbed out, and the ink that is left.

    Tesseract takes words that touch a frame for part of the picture in it, and a table's rules for figures.
    """
    grey = image.convert("L")
    paper = np.asarray(
        grey.reduce(_PATCH).filter(ImageFilter.MaxFilter(5)).resize(grey.size, Image.Resampling.NEAREST)
    )
    shades = np.asarray(grey)
    ink = shades < (paper * np.float16(_DARK)).astype(np.uint8)
    long, thick = (max(2, round(share * max(grey.size))) for share in (_SHORTEST_RULE, _THICKEST_RULE))
    # Where a letter crosses a rule the ink is thicker, and stays.
    level = _in_runs(ink, long) & ~_in_runs(ink.T, thick).T
    upright = _in_runs(ink.T, long).T & ~_in_runs(ink, thick)
    rules = _spread(level.T, 2).T | _spread(upright, 2)
    return Image.fromarray(np.where(rules, paper, shades)), ink & ~rules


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
