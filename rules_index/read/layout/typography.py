"""What the type says and its letters do not: fractions, small capitals, icons, words struck out or put in."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence

from rules_index.model.unread import mark
from rules_index.read.layout.lines import runs_of
from rules_index.read.layout.page import Page, Rect, Span
from rules_index.read.symbols import fraction

_UNKNOWN = mark("symbol")
_TERM = re.compile(r"\d{1,3}")
_CODE = re.compile(r"[a-z]\d")
"""A reference such as "r203" keeps its letter as it is typed, in small capitals too."""

# These are in ems.
_STACKED = (0.55, 1.7)
"""From the baseline of a fraction's 1 down to that of its 2."""
_ICON_HEIGHT = (0.5, 1.7)
_NARROWEST_ICON, _WIDEST_ICON = 0.3, 3
_ADJOINING = 0.7
"""The gap between a word and an icon or a fraction that is in its sentence."""
_STRIKE_HEIGHT = (0.15, 0.45)
"""Of a line through a word, above the baseline. An underline is lower."""
_MOST_ICONS = 400

_HIGHEST_STRIKE = 8
"""In points: the most by which a line through a word stands above its baseline."""
_MOST_STRUCK = 200
"""In words: more than a line holds."""
_FRACTION_SIZE = 0.9
"""Of the size of the words beside it: the figures of a "½" with no bar are smaller."""
_BEFORE_A_FRACTION = 0.1
"""In ems: a fraction is moved so far left that "1" and "½" read as one word."""
_CENTRED = 0.2
"""In ems: how far the middles of a fraction's two figures may differ."""
_BAR_OVERHANG = 0.25
"""In ems: how far a fraction's bar may reach beyond its figures."""
_ICON_OVERLAP = 0.1
"""In ems: how far an icon, such as a die's face, may overlap the word before it."""


def settle_type(page: Page) -> list[Span]:
    """Rewrites the page's words as they are meant. Gives those that were struck out, and are gone from it."""
    struck = _struck(page)
    withdrawn = [span for span in page.spans if id(span) in struck]
    page.spans = list(_with_fractions(list(_closed_up(page.spans, struck)), page.rules))
    for box, words in page.insertions:
        _insert_words(page, box, words)
    if page.images:
        page.spans = list(_with_icons(page))
    if any(span.small_capitals or span.text == _UNKNOWN for span in page.spans):
        runs = list(runs_of(page.spans))
        _settle_small_capitals(runs)
        _settle_bullets(runs)
    return withdrawn


def _struck(page: Page) -> set[int]:
    """The ids of words with a line through them. Living rules show withdrawn text in this way."""
    levels = [rule for rule in page.rules if rule.width > rule.height]
    spans = sorted(page.spans, key=lambda span: span.base) if levels or page.struck else []
    bases = [span.base for span in spans]
    struck: set[int] = set()
    for rule in levels:
        near = spans[bisect(bases, rule.top) : bisect(bases, rule.top + _HIGHEST_STRIKE)][:_MOST_STRUCK]
        if crossed := [span for span in near if _crosses(rule, span)]:
            width = max(span.right for span in crossed) - min(span.left for span in crossed)
            inked = sum(span.right - span.left for span in crossed)
            if abs(rule.width - width) < crossed[0].size and inked > width / 2:
                struck.update(map(id, crossed))
    for box in page.struck:
        near = spans[bisect(bases, box.top) : bisect(bases, box.bottom + box.height)]
        struck.update(id(span) for span in near if _covers(box, span))
    return struck


def _crosses(rule: Rect, span: Span) -> bool:
    low, high = _STRIKE_HEIGHT
    return low < (span.base - rule.top) / span.size < high and rule.left < span.middle < rule.right


def _covers(box: Rect, span: Span) -> bool:
    return box.left < span.middle < box.right and box.top < span.base - span.size / 3 < box.bottom


def _closed_up(spans: Sequence[Span], struck: set[int]) -> Iterator[Span]:
    """The words that stand, each stretched over any struck ones after it so that its line stays whole."""
    last = None
    for span in spans:
        if id(span) not in struck:
            yield (last := span)
        elif last and abs(last.base - span.base) < 1 and 0 <= span.left - last.right < span.size:
            last.right, last.spaced = span.right, span.spaced


def _insert_words(page: Page, caret: Rect, words: str) -> None:
    """Words go after the word that their caret follows. With none to follow, they are a comment."""
    x = (caret.left + caret.right) / 2
    before = [
        span
        for span in page.spans
        if span.left < x < span.right + span.size
        and caret.top - span.size / 4 < span.base < caret.bottom + span.size / 2
    ]
    if before:
        max(before, key=lambda span: span.left).text += f" {words}"
    else:
        page.comments.append((caret, words))


def _with_fractions(spans: Sequence[Span], rules: Sequence[Rect]) -> Iterator[Span]:
    """The words, with a 1 that stands over a 2 made into "½"."""
    at = 0
    while at < len(spans):
        above, at = spans[at], at + 1
        if above.text.isdigit() and at < len(spans) and _is_stacked(above, below := spans[at]):
            left, right = min(above.left, below.left), max(above.right, below.right)
            box = Rect(left, above.base, right, below.base)
            beside = [
                each
                for each in (*spans[max(0, at - 2) : at - 1], *spans[at + 1 : at + 2])
                if _is_beside(each, box)
            ]
            if (beside and above.size < _FRACTION_SIZE * beside[0].size) or _has_bar(box, rules, above.size):
                base, size = (
                    (beside[0].base, beside[0].size) if beside else ((box.top + box.bottom) / 2, above.size)
                )
                yield Span(
                    fraction(above.text, below.text),
                    left - _BEFORE_A_FRACTION * size,
                    right,
                    base,
                    size,
                    spaced=below.spaced,
                )
                at += 1
                continue
        yield above


def _is_stacked(above: Span, below: Span) -> bool:
    low, high = _STACKED
    return (
        low * above.size < below.base - above.base < high * above.size
        and abs(above.middle - below.middle) < _CENTRED * above.size
        and bool(_TERM.fullmatch(above.text) and _TERM.fullmatch(below.text))
    )


def _is_beside(word: Span, stack: Rect) -> bool:
    """Whether the word is on the line that the fraction is in."""
    gap = max(stack.left - word.right, word.left - stack.right)
    return stack.top < word.base <= stack.bottom and gap < _ADJOINING * word.size


def _has_bar(stack: Rect, rules: Sequence[Rect], em: float) -> bool:
    """A table's rule between two figures is wider than they are."""
    return any(
        stack.holds(rule, slack=_BAR_OVERHANG * em) and stack.top < rule.top and rule.width > rule.height
        for rule in rules
    )


def _with_icons(page: Page) -> Iterator[Span]:
    """The words, with a mark for each image of a letter's size that follows one: "pay 2 [coin]"."""
    em = max((span.size for span in page.spans), default=0)
    small = [image for image in page.images if image.height < _ICON_HEIGHT[1] * em][:_MOST_ICONS]
    icons = sorted(small, key=lambda icon: icon.left)
    lefts = [icon.left for icon in icons]

    def after(word: Span, following: Span | None) -> Rect | None:
        near = icons[bisect(lefts, word.right - word.size) : bisect(lefts, word.right + word.size)]
        return next((icon for icon in near if _follows(icon, word, following)), None) if near else None

    for span, following in zip(page.spans, [*page.spans[1:], None], strict=False):
        yield span
        while icon := after(span, following):
            span.spaced = True
            yield (
                span := Span(_UNKNOWN, icon.left, icon.right, span.base, span.size, span.bold, span.italic)
            )


def _follows(icon: Rect, word: Span, following: Span | None) -> bool:
    em, (low, high) = word.size, _ICON_HEIGHT
    if not (
        -_ICON_OVERLAP * em < icon.left - word.right < _ADJOINING * em
        and icon.top < word.base - em / 3 < icon.bottom
    ):
        return False
    behind_text = following is not None and _covers(icon, following)
    return (
        low * em < icon.height < high * em
        and _NARROWEST_ICON * em < icon.width < _WIDEST_ICON * em
        and not behind_text
    )


def _settle_small_capitals(runs: Sequence[list[Span]]) -> None:
    """A line of small capitals is a title. Among other words they mean something, and become capitals.

    In one book CAESAR is the player and Caesar is his block.
    """
    for run in runs:
        title = run[0].small_capitals and not run[-1].text.endswith((".", ",", ";"))
        title = title and all(span.small_capitals or not span.text.isalpha() for span in run)
        title = title and any(span.text.isalpha() for span in run)
        for span in run:
            if title:
                span.bold = True
            elif span.small_capitals and not _CODE.search(span.text):
                span.text = span.text.upper()


def _settle_bullets(runs: Sequence[list[Span]]) -> None:
    """An unknown sign that opens two lines at one indent, each before a word, is a bullet."""
    openers = [
        run[0]
        for run in runs
        if run[1:] and run[0].text == _UNKNOWN and run[1].left - run[0].right < 2 * run[0].size
    ]
    indents = Counter(round(span.left) for span in openers)
    for span in openers:
        if indents[round(span.left)] > 1:
            span.text = "•"
