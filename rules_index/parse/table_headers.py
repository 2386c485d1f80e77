"""The top of a table: a title in its first row, and headers of more than one row."""

import re
from collections.abc import Sequence
from functools import reduce

Row = tuple[str, ...]

KEY_CELL = re.compile(r"[-+–−<>≤≥]?\s?(?:\d{1,3}|[Il])(?:\s?[-–,]\s?\d{1,3}){0,5}(?:\+|%| or \w{4,7})?")
"""A die result or a count: "2-4", "6+", "1 or less". A scan may give "I" for 1."""
NAMES_A_CHART = re.compile(r"\b(?:table|chart|CRT|TEC)s?\b(?! of contents)", re.IGNORECASE)
_MOST_FOLDS = 3


def with_title_out(title: str, grid: list[Row]) -> tuple[str, list[Row]]:
    """A first row that holds only "Combat Results Table" is the table's title."""
    said = set(filter(None, grid[0]))
    if len(grid) > 2 and len(grid[0]) > 1 and len(said) == 1 and NAMES_A_CHART.search(only := said.pop()):
        return only, grid[1:]
    return title, grid


def with_headers_folded(grid: list[Row]) -> list[Row]:
    """The rows, with a header that is printed on two or three made into one."""
    last = 0
    while last < min(_MOST_FOLDS, len(grid) - 3) and _opens_a_header(grid[last:]):
        last += 1
    return [reduce(lambda lower, upper: _folded(upper, lower), reversed(grid[: last + 1])), *grid[last + 1 :]]


def _opens_a_header(rows: Sequence[Row]) -> bool:
    """Whether the second of these rows is still part of the header."""
    upper, lower, *rest = rows
    said = set(filter(None, upper[1:]))
    if not any(upper) or any(map(_has_figure, (*upper, lower[0]))) or KEY_CELL.fullmatch(lower[0]):
        return False
    if all(KEY_CELL.fullmatch(row[0]) for row in rest[1:]) and not all(upper[1:] + lower[1:]):
        return True  # the die results have not begun yet
    if len(upper) > 3 and 2 * len(said) < len(upper) and all(lower[1:]):
        return True  # "Odds" over "1:2, 1:1, 2:1"
    if not any(map(_has_figure, lower)) and all(KEY_CELL.fullmatch(row[0]) for row in rest):
        return True
    # "Effect" over "on Combat", where the rows below open with capitals.
    return not upper[0] and all(map(_runs_on, lower[1:])) and not any(map(_runs_on, rest[0][1:]))


def _folded(upper: Row, lower: Row) -> Row:
    """One heading over many columns joins the corner. Each of several goes before the labels under it."""
    own = [cell if _is_own(cell, under, upper) else "" for cell, under in zip(upper, lower, strict=True)]
    spread = list(dict.fromkeys(cell for at, cell in enumerate(upper) if at and cell and not own[at]))
    corner = " ".join(dict.fromkeys(filter(None, (upper[0], lower[0]))))
    cells, group = [" / ".join(filter(None, (corner, *spread))) if len(spread) == 1 else corner], ""
    for at in range(1, len(upper)):
        group = upper[at] or group if len(spread) > 1 else own[at]
        cells.append(" ".join(dict.fromkeys(filter(None, (group, lower[at])))))
    return tuple(cells)


def _is_own(cell: str, under: str, upper: Row) -> bool:
    """Whether a cell of the upper row begins the header under it, and is no heading of several columns."""
    if all(upper[1:]) and (len(upper) < 3 or len(set(upper[1:])) > 1):
        return _runs_on(under) or upper[1:].count(cell) == 1
    return cell == upper[0] or _runs_on(under)


def _has_figure(cell: str) -> bool:
    return any(map(str.isdigit, cell))


def _runs_on(cell: str) -> bool:
    return cell[:1].islower()
