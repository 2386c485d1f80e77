"""Turning a table so that its die results run down the first column, and parting tables side by side."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise

from msgspec.structs import replace

from rules_index.charts.dice import ROLLING
from rules_index.charts.keys import are_odds, columns_of, follows, in_order, spans_of
from rules_index.model.text import Table
from rules_index.parse.table_headers import NAMES_A_CHART

_Column = tuple[str, ...]
"""A header, then its cells."""
_SCALES = ("odds", "differential", "strength")
_OTHER_KEY = re.compile(
    r"\b(?:turns?|year|range|VPs?|points|strength|level|size|players|cost|hex\w*|distance|number)\b", re.I
)
"""Headers of figures that are not die results."""
_CORNER = re.compile(r" / |\s?\\\s?")
"""Parts the name of the rows from that of the columns: "Die / Odds"."""


def die_tables(table: Table, rolled: bool, title: str = "") -> list[Table]:
    """The die tables in a printed one; none if it is not rolled on. `rolled` is whether its text says so."""
    width = len(table.rows[0])
    if width < 2:
        return []
    headers = table.headers or ("",) * width
    columns = [column for column in zip(headers, *table.rows, strict=True) if any(column)]
    if len(columns) < 2:
        return []
    if stacked := _for_each_scale(columns, title) if rolled else []:
        return stacked
    side, top = [*_CORNER.split(columns[0][0]), ""][:2]
    if keys := _key_columns(columns, side):
        return _parted(columns, keys, table.title)
    down, across = _are_die_results(columns[0][1:]), _die_results_across(columns)
    labels = [column[0] for column in columns[1:]]
    if across and (ROLLING.search(top or side) or (rolled and not (down and not _OTHER_KEY.search(side)))):
        names = (top if ROLLING.search(top) else "Roll", *columns[0][1:])
        return [Table(names, tuple(across), table.title)]
    figures = all(map(spans_of, columns[0][1:])) and not _OTHER_KEY.search(side)
    titled = bool(NAMES_A_CHART.search(title)) and not table.headers
    if figures and ((rolled and (down or titled)) or (len(labels) > 2 and are_odds(labels))):
        return _parted(columns, [0], table.title)
    return []


def with_short_corner(table: Table) -> tuple[Table, str]:
    """The table with only the rows' name in its corner, and the columns' name that stood there too."""
    side, *top = _CORNER.split(table.headers[0], maxsplit=1)
    return replace(table, headers=(side, *table.headers[1:])), "".join(top)


def as_differences(table: Table) -> Table | None:
    """A table whose rows are the margins of an opposed roll: 0, +1 to +2, +3 or more."""
    rows = (table.headers, *table.rows) if table.headers and spans_of(table.headers[0]) else table.rows
    keys = [row[0] for row in rows]
    if len(rows[0]) > 1 and in_order(keys) and any(a <= 0 <= b for key in keys for a, b in spans_of(key)):
        kept = table.headers[1:] if rows is table.rows and table.headers else ("",) * len(rows[0][1:])
        return Table(("Difference", *kept), rows, table.title)
    return None


def _for_each_scale(columns: Sequence[_Column], title: str) -> list[Table]:
    """A table for each row of headings, where each terrain has its own row of odds over the one body."""
    rows = list(zip(*columns, strict=True))
    start = next((at for at, row in enumerate(rows) if spans_of(row[0])), 0)
    scales = [row for row in rows[:start] if row[0] and columns_of(list(filter(None, row[1:]))) in _SCALES]
    if len(scales) < 2 or not _are_die_results([row[0] for row in rows[start:]]):
        return []
    tables = []
    for scale in scales:
        kept = [at for at, label in enumerate(scale) if label]
        body = tuple(tuple(row[at] for at in kept) for row in rows[start:])
        name = _CORNER.split(scale[0])[0]
        tables.append(Table(("Roll", *(scale[at] for at in kept[1:])), body, f"{title}: {name}"))
    return tables


def _key_columns(columns: Sequence[_Column], side: str) -> list[int]:
    """The columns that are headed as a roll and hold figures."""
    headers = [side, *(column[0] for column in columns[1:])]
    return [
        at
        for at, (header, column) in enumerate(zip(headers, columns, strict=True))
        if ROLLING.search(header)
        and not re.search(r"\bDRMs?\b|\bmod(?:ifier)?s?\b", header, re.IGNORECASE)
        and len(cells := list(filter(None, column[1:]))) > 1
        and 3 * sum(bool(spans_of(cell)) for cell in cells) >= 2 * len(cells)
        and not (len(cells) > 2 and are_odds(cells))
        and (at == 0 or in_order(cells))
    ]


def _are_die_results(keys: Sequence[str]) -> bool:
    """Whether the keys start low and reach a die's highest face. "+1" is a differential."""
    if not in_order(list(keys)) or any(key.startswith("+") for key in keys):
        return False
    spans = sorted(span for key in keys for span in spans_of(key))
    gaps = sum(before[1] + 1 != after[0] for before, after in pairwise(spans))
    tens_and_units = spans[0][0] == 11 and spans[-1][1] == 66
    # One gap is let through, so that the check can report the row that was lost.
    return tens_and_units or (gaps <= (len(keys) > 2) and spans[0][0] <= 3 and spans[-1][1] >= 6)


def _die_results_across(columns: Sequence[_Column]) -> list[_Column]:
    """The run of columns that are headed by die results, if there is one."""
    for keyed, group in groupby(columns[1:], lambda column: bool(spans_of(column[0]))):
        run = list(group)
        keys = [column[0] for column in run]
        if keyed and _are_die_results(keys) and not (len(keys) > 2 and are_odds(keys)):
            return run
    return []


def _parted(columns: Sequence[_Column], keys: list[int], title: str) -> list[Table]:
    """A table for each key column. One that only repeats the key, or carries its rows on, is joined up."""
    first = columns[keys[0]]
    parts: list[list[_Column]] = []
    for start, end in pairwise([*keys, len(columns)]):
        part = list(columns[start:end])
        last = parts[-1] if parts else []
        if last and part[0][1:] == last[0][1:] and _is_one_scale([*last[1:], *part[1:]]):
            last += part[1:]
        elif last and _carries_on(last, part):
            parts[-1] = [(*above, *below[1:]) for above, below in zip(last, part, strict=True)]
        else:
            parts.append(part)
    before = list(columns[: keys[0]])
    if before and (len(before) == 1 and NAMES_A_CHART.search(before[0][0])):
        parts.insert(0, [first, *before])
    else:
        parts[0][1:1] = before
    parts = [part for part in parts if len(part) > 1]
    return [_table(part, title, alone=len(parts) == 1) for part in parts]


def _is_one_scale(columns: Sequence[_Column]) -> bool:
    labels = [column[0] for column in columns]
    return columns_of(labels) not in ("", "named") and len(set(labels)) == len(labels)


def _carries_on(first: Sequence[_Column], second: Sequence[_Column]) -> bool:
    same = [column[0] for column in first] == [column[0] for column in second]
    return same and follows(first[0][-1], second[0][1])


def _table(columns: Sequence[_Column], title: str, alone: bool) -> Table:
    headers, *rows = zip(*columns, strict=True)
    own = headers[1] if len(headers) == 2 and (not alone or NAMES_A_CHART.search(headers[1])) else ""
    return Table((headers[0] or "Roll", *headers[1:]), tuple(row for row in rows if any(row)), own or title)
