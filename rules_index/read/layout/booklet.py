"""A file made to be printed and folded, whose sheets hold pages 8 and 1, then 2 and 7, and so on."""

import re
from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from rules_index.model.number import infer_scheme
from rules_index.read.layout.lines import TITLED_CASE, lines_of, runs_on
from rules_index.read.layout.page import Page, Rect

_FOLIO = re.compile(r"(?:page |[-–—] ?)?(\d{1,3})(?: ?[-–—]| of \d+)?", re.IGNORECASE)
"""A page's printed number: "4", "- 4 -", "Page 4 of 8"."""
_IN_COUNT, _NUMBER_FALLS, _SENTENCE_GOES_ON = 2, -2, 1
"""What a turn of the page adds to an order's sense: from page 4 to 5, from 6.4 to 2.1, in a sentence."""
_MARGIN = 0.12
"""Of the page's height: where its number stands."""


def unfolded(sheets: Sequence[Page]) -> list[Page] | None:
    """The halves of the sheets in reading order, each with its sheet's number; None if this is no booklet."""
    if len(sheets) < 2 or not all(map(_has_two_pages, sheets)):
        return None
    halves = [_half(sheet, side) for sheet in sheets for side in (0, 1)]
    # Going in, the pages are on the right and on the left by turns. Coming out, they are the other halves.
    inward = [2 * at + (at + 1) % 2 for at in range(len(sheets))]
    folded = [*inward, *(at ^ 1 for at in reversed(inward))]
    leaves = [_Leaf(half) for half in halves]
    return (
        [halves[at] for at in folded]
        if _sense([leaves[at] for at in folded]) > _sense(leaves) + _SENTENCE_GOES_ON
        else None
    )


def _has_two_pages(sheet: Page) -> bool:
    fold = sheet.width / 2
    return sheet.width > sheet.height and not any(span.left < fold < span.right for span in sheet.spans)


def _half(sheet: Page, side: int) -> Page:
    width = sheet.width / 2
    shift = side * width

    def is_here(left: float, right: float) -> bool:
        return (left + right > sheet.width) == side

    def moved(boxes: Sequence[Rect]) -> list[Rect]:
        return [
            replace(box, left=box.left - shift, right=box.right - shift)
            for box in boxes
            if is_here(box.left, box.right)
        ]

    def moved_words(words: Sequence[tuple[Rect, str]]) -> list[tuple[Rect, str]]:
        return [(here, text) for box, text in words for here in moved([box])]

    spans = [
        replace(span, left=span.left - shift, right=span.right - shift)
        for span in sheet.spans
        if is_here(span.left, span.right)
    ]
    return Page(
        sheet.number,
        width,
        sheet.height,
        spans,
        sheet.turned if side else [],
        rules=moved(sheet.rules),
        shades=moved(sheet.shades),
        pictures=moved(sheet.pictures),
        images=moved(sheet.images),
        struck=moved(sheet.struck),
        insertions=moved_words(sheet.insertions),
        comments=moved_words(sheet.comments),
        scanned=sheet.scanned,
        lost=sheet.lost,
    )


class _Leaf:
    """What one half shows of its place in the book."""

    def __init__(self, page: Page) -> None:
        lines = lines_of(page.spans)
        outer = [line for line in lines if min(line.base, page.height - line.base) < _MARGIN * page.height]
        self.folios = {int(found[1]) for line in outer if (found := _FOLIO.fullmatch(line.text))}
        self.cases = [found["number"] for line in lines if (found := TITLED_CASE.match(line.text))]
        self.text = [line.text for line in lines if not _FOLIO.fullmatch(line.text)]


def _sense(leaves: Sequence[_Leaf]) -> float:
    """How well the pages read in this order: they count up, case numbers rise, and sentences go on."""
    counted = sum(any(folio + 1 in after.folios for folio in leaf.folios) for leaf, after in pairwise(leaves))
    key = infer_scheme(number for leaf in leaves for number in leaf.cases).sort_key
    cased = [leaf.cases for leaf in leaves if leaf.cases]
    falls = sum(key(after[0]) < key(cases[0]) for cases, after in pairwise(cased))
    texts = [leaf.text for leaf in leaves if leaf.text]
    flowing = sum(runs_on(text[-1], after[0]) for text, after in pairwise(texts))
    return _IN_COUNT * counted + _NUMBER_FALLS * falls + _SENTENCE_GOES_ON * flowing
