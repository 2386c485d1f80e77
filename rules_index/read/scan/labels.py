"""The labels within a scanned picture, which are no part of the text round it."""

from collections.abc import Sequence

from rules_index.read.scan.ink import Ink, within
from rules_index.read.scan.tesseract import TextLine

_LONGEST_LABEL = 2
"""In words."""
_ROUND_ABOUT = 1.5
"""In ems: how far from a label its picture is looked for."""
_DRAWN = 0.025
"""The share of that ground which is ink and no word, in a line drawing."""


def labels_apart(lines: Sequence[TextLine], ink: Ink) -> tuple[list[TextLine], list[TextLine]]:
    """The lines of the text, and the labels. A line with a figure may be a table's cell, and is no label."""
    drawing = ink.copy()
    for line in lines:
        within(drawing, line.box.grown(2))[:] = False

    def is_label(line: TextLine) -> bool:
        if len(line.words) > _LONGEST_LABEL or any(
            letter.isdigit() for word in line.words for letter in word.text
        ):
            return False
        ground = within(drawing, line.box.grown(_ROUND_ABOUT * line.size))
        return bool(ground.size and ground.mean() > _DRAWN)

    verdicts = [(line, is_label(line)) for line in lines]
    return [line for line, label in verdicts if not label], [line for line, label in verdicts if label]
