"""Words into lines, and lines into rows."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from rules_index.model.number import CASE_NUMBER
from rules_index.read.layout.measures import MARK_SIZE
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
        abs(run[-1].right - neighbour[-1].right) < 0.15 * em
        and abs(run[0].left - neighbour[0].left) < 2.5 * em
    )
    if not flush or abs(run[-1].base - neighbour[0].base) > 1.6 * em or len(neighbour) < 4:
        return False
    return sum(span.text[0].islower() for span in neighbour) > len(neighbour) / 3


def _without_overprint(spans: Sequence[Span]) -> list[Span]:
    """A word printed again a hair to the side is one bold word."""
    kept: list[Span] = []
    seen: dict[tuple[str, int], list[Span]] = {}
    for span in spans:
        near = min(span.size * 0.15, (span.right - span.left) / 2)
        band = int(span.base // 16)
        twins = seen.setdefault((span.text, band), [])
        for twin in twins[-40:]:
            if abs(twin.left - span.left) <= near and abs(twin.base - span.base) <= span.size * 0.15:
                twin.bold |= (twin.left, twin.base) != (span.left, span.base)
                break
        else:
            kept.append(span)
            twins.append(span)
            for edge in (span.base - 2, span.base + 2):
                if edge // 16 != band:
                    seen.setdefault((span.text, int(edge // 16)), []).append(span)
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
            slack = 0.2 if last.size == span.size else 0.5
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
        and letter.size > 1.8 * word.size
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
        if words >= max(2, len(run) * 0.4) and usual < 6 * widest:
            widest = max(widest, usual * 1.3)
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
        if span.bold and (len(text) <= bold + 1 or (not bold and MARKER.fullmatch(text[:40].strip()))):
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
    if len(sizes) > 1 and text.isupper() and size > 0.65 * max(sizes):
        # Small capitals are often made of two sizes of capital.
        size = max(sizes)
    base = next(span.base for span in spans if span.size == size)
    box = spans[0].left, base - 0.72 * size, spans[-1].right, base + 0.18 * size
    return Line(*box, text, base, size, min(bold, len(text)), upright < len(text) / 4, order, spans)


def _shift(span: Span, on_line: Span) -> Level | None:
    """Whether small figures stand above or below the word before them: 2 with footnote 1 is not 21."""
    if on_line.base - span.base > 0.2 * on_line.size:
        return "raised"
    return "lowered" if span.base - on_line.base > 0.1 * on_line.size else None


def _close_up(text: str, spans: Sequence[Span]) -> str:
    """Make words of a title that is spaced out letter by letter."""
    if len(spans) > 4:
        gaps = [after.left - before.right for before, after in pairwise(spans)]
        wide = min(gaps) + 0.15 * spans[0].size
        text = "".join(span.text + "  " * (gap > wide) for span, gap in zip(spans, [*gaps, 0], strict=True))
    return " ".join(word.replace(" ", "") for word in text.split("  ") if word.strip())


def rows_of(lines: Sequence[Line]) -> list[Line]:
    """The lines from top to bottom, with those that share a baseline made into one."""
    groups: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.base):
        first = groups[-1][0] if groups else None
        if (
            first
            and line.base - first.base < 0.4 * max(line.size, first.size)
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
        and main.across(line) < -0.5 * main.size
        and len(main.text) > 15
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
