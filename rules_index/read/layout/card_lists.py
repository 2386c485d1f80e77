"""Numbered lists of cards or events, whose values line up as if they were a table's columns."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from rules_index.read.layout.page import Line, around
from rules_index.read.unwrap import Joiner

_ENTRY = re.compile(r"(?P<number>\d{1,3})\.\s+(?:\S{1,3}\s+){1,3}(?=\S*[A-Z])[^:]{2,60}:(?:\s|$)")
"""A number, a few short values and a run-in title: "12. 3 CC FLOOD: No barge may move"."""
_FEWEST_ENTRIES = 3
_HANGS = 2
"""In ems: the least by which the further lines of an entry stand in from its number."""
_LINE_GAP = 0.6
"""In ems: the most white between two lines of one entry."""


def with_entries_whole(rows: Sequence[Line], joiner: Joiner) -> list[Line]:
    """A column's rows, with each entry of such a list made into one line that has no cells.

    It is a list if its numbers count on and most entries run to several lines, as a table's rows do not.
    """
    entries = {at: found for at, row in enumerate(rows) if not row.grid and (found := _ENTRY.match(row.text))}
    numbers = [int(found["number"]) for found in entries.values()]
    if 1 + sum(after == before + 1 for before, after in pairwise(numbers)) < _FEWEST_ENTRIES:
        return list(rows)
    groups = list(_grouped(rows, set(entries)))
    if 2 * sum(len(group) > 1 for group in groups) < len(entries):
        return list(rows)
    return [_as_one(group, joiner) if _ENTRY.match(group[0].text) else group[0] for group in groups]


def _grouped(rows: Sequence[Line], starts: set[int]) -> Iterator[list[Line]]:
    """Each entry's rows together, and any other row alone."""
    at = 0
    while at < len(rows):
        end = at + 1
        while (
            at in starts
            and end < len(rows)
            and end not in starts
            and _hangs(rows[at], rows[end - 1], rows[end])
        ):
            end += 1
        yield list(rows[at:end])
        at = end


def _hangs(first: Line, last: Line, row: Line) -> bool:
    close = row.top - last.bottom < _LINE_GAP * row.size
    return close and not row.grid and row.left - first.left > _HANGS * row.size


def _as_one(rows: Sequence[Line], joiner: Joiner) -> Line:
    box, text = around(rows), joiner.join([row.text for row in rows])
    return replace(
        rows[0], text=text, right=box.right, bottom=box.bottom, base=rows[-1].base, bold=0, cells=(), spans=()
    )
