"""Footnotes: taken from the foot of their page, and put after the paragraph that has their mark."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from rules_index.model.blocks import Place
from rules_index.read.layout.lines import rows_of
from rules_index.read.layout.measures import TEXT_SIZE
from rules_index.read.layout.page import Line, Page, around
from rules_index.read.layout.paragraphs import Body, Passage
from rules_index.read.symbols import at_level

_MARK = re.compile(r"(?<=[^\s⁰¹²³⁴-⁹*†‡])(?:[⁰¹²³⁴-⁹]{1,3}|[ᵃᵇᶜᵈᵉᶠ]|\*{1,3}|[†‡]{1,2})(?![\w/⁄*])")
"""In the text: "12¹ marks", "at night.*"."""
_OPENING = re.compile(r"(?P<mark>[\d⁰¹²³⁴-⁹]{1,3}|[a-fᵃᵇᶜᵈᵉᶠ]|\*{1,3}|[†‡]{1,2})(?:[.)]?\s+|$|(?=[A-Z]))")
_MOST_NOTES = 60
_FOOT = 0.88
"""Of the page's height. Below this there may be a running foot under the notes."""

_BASELINE_SLACK = 0.2
"""In ems: a line that stands higher than a note's first by more than this is no part of it."""
_WHITE_AFTER_A_NOTE = 0.7
"""In ems: the gap that ends a note, as above a running foot."""


class Footnote(Struct):
    mark: str
    lines: list[Line]
    """As they stand on the page, with the mark."""


def find_footnotes(lines: Sequence[Line], page: Page, body: Body) -> list[Footnote]:
    """Small print that opens with a mark which the page's text has, and has no more text below it."""
    marked = {found[0]: line for line in reversed(lines) for found in _MARK.finditer(line.text)}
    if not marked:
        return []
    openers = [
        (line, mark)
        for line in lines
        if (found := _OPENING.match(line.text)) and line.spans and line.spans[0].size < TEXT_SIZE * body.size
        if (mark := at_level(found["mark"], "raised")) in marked and marked[mark].size > TEXT_SIZE * body.size
    ]
    firsts = {id(line) for line, _ in openers}
    ordered = sorted(lines, key=lambda line: line.base)
    notes = [
        Footnote(mark, list(_lines_from(line, ordered, firsts))) for line, mark in openers[-_MOST_NOTES:]
    ]
    notes = [note for note in notes if any(letter.isalpha() for line in note.lines for letter in line.text)]
    taken = {id(line) for note in notes for line in note.lines}
    text = [line for line in lines if id(line) not in taken and line.base < _FOOT * page.height]
    at_foot = [note for note in notes if not _has_text_below(note, text)]
    return list({note.mark: note for note in at_foot}.values())


def _lines_from(first: Line, ordered: Sequence[Line], firsts: set[int]) -> Iterator[Line]:
    """A note's lines, as far as the next note or a gap."""
    yield first
    box = around([first])
    for line in ordered:
        if line is first or line.base < first.base - _BASELINE_SLACK * first.size or line.grid:
            continue
        level = line.top < first.base and 0 < line.left - box.right < 2 * line.size
        if not level and line.across(box) <= 0:
            continue
        if id(line) in firsts or line.top - box.bottom > _WHITE_AFTER_A_NOTE * line.size:
            return
        box = around([box, line])
        yield line


def _has_text_below(note: Footnote, text: Sequence[Line]) -> bool:
    box = around(note.lines)
    return any(line.top > box.top and line.across(box) > 0 for line in text)


def place_footnotes(passages: Sequence[Passage], notes: Sequence[tuple[int, Footnote]]) -> list[Passage]:
    """The passages, with the notes among them. Each note comes with the number of its page."""
    waiting: dict[int, list[Footnote]] = {}
    for page, note in notes:
        waiting.setdefault(page, []).append(note)
    placed: list[Passage] = []
    for passage in passages:
        placed.append(passage)
        if passage.place == "furniture":
            continue
        for page, line in passage.lines_by_page():
            for note in [note for note in waiting.get(page, ()) if note.mark in _MARK.findall(line.text)]:
                waiting[page].remove(note)
                placed.append(_passage(note, passage.page, passage.place))
    return placed + [_passage(note, page, "body") for page, rest in waiting.items() for note in rest]


def _passage(note: Footnote, page: int, place: Place) -> Passage:
    rows = rows_of(note.lines)
    opening = _OPENING.match(rows[0].text)
    rows[0].text = f"{note.mark} {rows[0].text[opening.end() if opening else 0 :]}".strip()
    return Passage(rows, page, around(rows), place, role="note")
