"""Words into lines, and lines into rows."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from rules_index.model.number import CASE_NUMBER
from rules_index.read.layout.measures import DEEPEST_INDENT, MARK_SIZE
from rules_index.read.layout.page import Line, Span
from rules_index.read.symbols import Level, at_level, with_fractions
from rules_index.read.unwrap import closed

BULLET = re.compile(r"[•·▪■●○◦‣►▶➢❒❑□◆♦✓✦★\ue000-\uf8ff] *|[-–—*o] +(?=[^\d\s])")
MARKER = re.compile(
    rf"[\[(]?(?:{CASE_NUMBER}[a-z]?[\]).:]?|(?:\d{{1,3}}|[A-Za-z]|[ivxIVX]{{1,5}})[.)\]])|[^\w\s]|o"
)
"""A case number, an item's label or a bullet, which may stand well apart from its text."""
TITLED_CASE = re.compile(rf"\[?(?P<number>{CASE_NUMBER})\.?[a-z]?\]? +[A-Z]")
"""A line that opens a case: "[6.37] Overruns"."""
_OPENS_ODD_CASE = re.compile(r"[a-z]{1,3}\d{2,4}[a-z]? +[A-Z]")
"""As in "r203 Daily Actions", which carries on no sentence although it opens with a small letter."""
_DENOMINATOR = re.compile(r"(?<=[¹²³⁴-⁹][/⁄])\d{1,3}")
"""The 2 of "1¹/2", which stands on the line."""
_LETTER_SPACED = re.compile(r"(?:[A-Z] {1,4}){4,99}[A-Z]")
_WIDEST_SPACE = 0.65
"""In ems. A wider gap may be a gutter, or part two cells."""
_NARROWEST_SPACE = 0.12
"""In ems. A narrower gap is only loose spacing within a word."""

_FLUSH_RIGHT = 0.15
"""In ems: how far the ends of two justified lines may differ."""
_NEXT_LINE = 1.6
"""In ems: the most from one baseline of a paragraph to the next."""
_OVERPRINT = 0.15
"""In ems: how far to the side a word is printed again to make it bold."""
_OVERPRINT_BAND = 16
_MOST_TWINS = 40
"""A word's twin is sought in a band of the page so many points high, among so many words like it."""
_BASELINE_SLACK = 0.2
_BASELINE_SLACK_OF_A_MARK = 0.5
"""In ems: how far a word may stand off its line, and how far one of another size may, such as a "¹"."""
_DROP_CAPITAL = 1.8
"""As a multiple of the text's size: a capital two lines high."""
_PLAIN_WORDS = 0.4
"""The share of words in lower case that makes a line prose, and not a row of headers."""
_MOST_STRETCHED = 6
"""As a multiple of the widest ordinary space: justified prose is never looser."""
_WIDER_THAN_THE_REST = 1.3
"""As a multiple of a justified line's usual space: a gap that parts it all the same."""
_LONGEST_MARKER = 40
"""In characters: room for a number such as "[12.34a]" before a bold title."""
_SMALL_CAPITAL = 0.65
"""Of a full capital's size: the least that a small one has, such as 7 points to 10."""
_ASCENT = 0.72
_DESCENT = 0.18
"""In ems: how far a line's letters reach above and below its baseline."""
_RAISED = 0.2
_LOWERED = 0.1
"""In ems: how far small figures stand off the baseline in "2¹" and in "T₂"."""
_WORD_BREAK = 0.15
"""In ems: how much wider than the gaps between its letters is the one in "T O L L  R O A D"."""
_SAME_LINE = 0.4
"""In ems: lines whose baselines differ by less are pieces of one."""
_CLEAR_OF_THE_TEXT = 0.5
"""In ems: the gap between a line and a picture's small label beside it."""
_SHORTEST_PROSE = 15
"""In characters: a longer line is prose, and not a cell with small print in the next."""


def lines_of(spans: Sequence[Span]) -> list[Line]:
    """The page's lines, each ending where a gutter or the next cell of a table may begin."""
    runs = list(runs_of(_without_overprint(spans)))
    splits = [list(_split(run)) for run in runs]
    pieces: list[list[Span]] = []
    for at, (run, split) in enumerate(zip(runs, splits, strict=True)):
        whole = [runs[near] for near in (at - 1, at + 1) if 0 <= near < len(runs) and len(splits[near]) == 1]
        pieces += [run] if split[1:] and any(_is_justified(run, other) for other in whole) else split
    return [line_of(piece, order) for order, piece in enumerate(pieces)]


def _is_justified(run: list[Span], neighbour: list[Span]) -> bool:
    """Whether a gappy line is only stretched to the width of the line of prose next to it."""
    em = run[-1].size
    flush = (
        abs(run[-1].right - neighbour[-1].right) < _FLUSH_RIGHT * em
        and abs(run[0].left - neighbour[0].left) < DEEPEST_INDENT * em
    )
    if not flush or abs(run[-1].base - neighbour[0].base) > _NEXT_LINE * em or len(neighbour) < 4:
        return False
    return sum(span.text[0].islower() for span in neighbour) > len(neighbour) / 3


def _without_overprint(spans: Sequence[Span]) -> list[Span]:
    """A word printed again a hair to the side is one bold word."""
    kept: list[Span] = []
    seen: dict[tuple[str, int], list[Span]] = {}
    for span in spans:
        near = min(span.size * _OVERPRINT, (span.right - span.left) / 2)
        band = int(span.base // _OVERPRINT_BAND)
        twins = seen.setdefault((span.text, band), [])
        for twin in twins[-_MOST_TWINS:]:
            if abs(twin.left - span.left) <= near and abs(twin.base - span.base) <= span.size * _OVERPRINT:
                twin.bold |= (twin.left, twin.base) != (span.left, span.base)
                break
        else:
            kept.append(span)
            twins.append(span)
            for edge in (span.base - 2, span.base + 2):
                if edge // _OVERPRINT_BAND != band:
                    seen.setdefault((span.text, int(edge // _OVERPRINT_BAND)), []).append(span)
    return kept


def runs_of(spans: Sequence[Span]) -> Iterator[list[Span]]:
    """Words that follow one another both in the file and along one baseline."""
    run: list[Span] = []
    for span in spans:
        if run:
            last = run[-1]
            if len(run) == 1 and _is_drop_capital(last, span):
                last.base, last.size, last.bold, last.right = span.base, span.size, span.bold, span.left
                last.spaced = last.spaced and last.text in "AI"
            size = max(last.size, span.size)
            slack = _BASELINE_SLACK if last.size == span.size else _BASELINE_SLACK_OF_A_MARK
            if abs(span.base - last.base) > slack * size or span.left < last.right - size / 2:
                yield run
                run = []
        run.append(span)
    if run:
        yield run


def _is_drop_capital(letter: Span, word: Span) -> bool:
    return (
        len(letter.text) == 1
        and letter.text.isupper()
        and letter.size > _DROP_CAPITAL * word.size
        and abs(word.left - letter.right) < word.size
        and letter.base - letter.size < word.base < letter.base - word.size / 2
    )


def _split(run: list[Span]) -> Iterator[list[Span]]:
    gaps = [after.left - before.right for before, after in pairwise(run)]
    widest = _WIDEST_SPACE * max(run[0].size, run[-1].size)
    if gaps and max(gaps) > widest:
        # Justified prose stretches all its spaces alike.
        usual = sorted(gaps)[(len(gaps) - 1) // 2]
        words = sum(span.text[0].islower() and " " not in span.text for span in run)
        if words >= max(2, len(run) * _PLAIN_WORDS) and usual < _MOST_STRETCHED * widest:
            widest = max(widest, usual * _WIDER_THAN_THE_REST)
    start = 0
    for end, gap in enumerate(gaps, 1):
        if gap > widest:
            yield run[start:end]
            start = end
    yield run[start:]


def line_of(spans: Sequence[Span], order: int) -> Line:
    text, bold, upright = "", 0, 0
    sizes: dict[float, int] = {}
    last: Span | None = None
    on_line: Span | None = None
    for span in spans:
        if last and (last.spaced or span.left - last.right > _NARROWEST_SPACE * span.size):
            text += " "
        if span.bold and (
            len(text) <= bold + 1 or (not bold and MARKER.fullmatch(text[:_LONGEST_MARKER].strip()))
        ):
            bold = len(text) + len(span.text)
        smaller = on_line and span.size < MARK_SIZE * on_line.size and not text.endswith(" ")
        if on_line and smaller and (shift := _shift(span, on_line)):
            text += at_level(span.text, shift)
        else:
            text, on_line = text + span.text, span
        upright += 0 if span.italic else len(span.text)
        sizes[span.size] = sizes.get(span.size, 0) + len(span.text)
        last = span
    if not text.isascii():
        text = with_fractions(_DENOMINATOR.sub(lambda found: at_level(found[0], "lowered"), text))
    if _LETTER_SPACED.fullmatch(text):
        text = _close_up(text, spans)
    size = max(sizes, key=sizes.__getitem__)
    if len(sizes) > 1 and text.isupper() and size > _SMALL_CAPITAL * max(sizes):
        # Small capitals are often made of two sizes of capital.
        size = max(sizes)
    base = next(span.base for span in spans if span.size == size)
    box = spans[0].left, base - _ASCENT * size, spans[-1].right, base + _DESCENT * size
    return Line(*box, text, base, size, min(bold, len(text)), upright < len(text) / 4, order, spans)


def _shift(span: Span, on_line: Span) -> Level | None:
    """Whether small figures stand above or below the word before them: 2 with footnote 1 is not 21."""
    if on_line.base - span.base > _RAISED * on_line.size:
        return "raised"
    return "lowered" if span.base - on_line.base > _LOWERED * on_line.size else None


def _close_up(text: str, spans: Sequence[Span]) -> str:
    """Make words of a title that is spaced out letter by letter."""
    if len(spans) > 4:
        gaps = [after.left - before.right for before, after in pairwise(spans)]
        wide = min(gaps) + _WORD_BREAK * spans[0].size
        text = "".join(span.text + "  " * (gap > wide) for span, gap in zip(spans, [*gaps, 0], strict=True))
    return " ".join(word.replace(" ", "") for word in text.split("  ") if word.strip())


def rows_of(lines: Sequence[Line]) -> list[Line]:
    """The lines from top to bottom, with those that share a baseline made into one."""
    groups: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.base):
        first = groups[-1][0] if groups else None
        if (
            first
            and line.base - first.base < _SAME_LINE * max(line.size, first.size)
            and not (line.grid or first.grid)
        ):
            groups[-1].append(line)
        else:
            groups.append([line])
    return [row for group in groups for row in (group if len(group) == 1 else _rows(group))]


def _rows(group: list[Line]) -> list[Line]:
    """A picture's small label, level with a line of prose, is no part of that line."""
    main = max(group, key=lambda line: line.width)
    labels = [
        line
        for line in group
        if line.size < MARK_SIZE * main.size
        and main.across(line) < -_CLEAR_OF_THE_TEXT * main.size
        and len(main.text) > _SHORTEST_PROSE
        and not MARKER.fullmatch(line.text)
    ]
    if len(labels) > 3:
        labels = []
    return [*labels, _row([line for line in group if not any(line is label for label in labels)])]


def _row(group: list[Line]) -> Line:
    cells: list[list[Line]] = []
    for line in sorted(group, key=lambda line: line.left):
        if cells and line.left - cells[-1][-1].right < _WIDEST_SPACE * line.size:
            cells[-1].append(line)
        else:
            cells.append([line])
    return row_of([_joined(cell) for cell in cells])


def row_of(pieces: list[Line]) -> Line:
    row = _joined(pieces)
    if len(pieces) > 1:
        row.cells = tuple(pieces)
    return row


def _joined(lines: list[Line]) -> Line:
    if len(lines) == 1:
        return lines[0]
    joined = line_of([span for line in lines for span in line.spans], min(line.order for line in lines))
    joined.right = max(line.right for line in lines)
    if any(_LETTER_SPACED.fullmatch(" ".join(span.text for span in line.spans)) for line in lines):
        joined.text = " ".join(line.text for line in lines)
        joined.bold = min(joined.bold, len(joined.text))
    return joined


def runs_on(line: str, following: str) -> bool:
    """Whether a sentence plainly goes on from one line to the other."""
    return (
        following[:1].islower()
        and not closed(line)
        and not MARKER.fullmatch(following.partition(" ")[0])
        and not _OPENS_ODD_CASE.match(following)
    )
