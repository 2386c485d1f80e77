"""A book counts through its cases; an errata sheet hops among them."""

import re
from collections.abc import Sequence
from itertools import pairwise

_FEWEST = 8


def chapter(number: str) -> str:
    return number.partition(".")[0].partition("(")[0]


def comes_next(earlier: str, later: str) -> bool:
    """Whether a book could print one number straight after the other, under any scheme."""
    return any(
        _steps_on(_figures(earlier, by_digit), _figures(later, by_digit)) for by_digit in (False, True)
    )


def counts_through(numbers: Sequence[str], fewest: int = _FEWEST) -> bool:
    """Whether these are a book's own case numbers."""
    steps = sum(comes_next(earlier, later) for earlier, later in pairwise(numbers))
    return len(numbers) >= fewest and 2 * steps >= len(numbers)


def _figures(number: str, by_digit: bool) -> list[int]:
    pieces = re.findall(r"\d+|[A-Za-z]", number)
    if by_digit and len(pieces) > 1:
        pieces[-1:] = pieces[-1]
    figures = [int(piece) if piece.isdecimal() else ord(piece.lower()) - ord("a") + 1 for piece in pieces]
    while len(figures) > 1 and not figures[-1]:
        figures.pop()
    return figures


def _steps_on(earlier: list[int], later: list[int]) -> bool:
    for place, figure in enumerate(later):
        before = earlier[place] if place < len(earlier) else 0
        if figure != before:
            return figure == before + 1 and all(rest <= 1 for rest in later[place + 1 :])
    return False
