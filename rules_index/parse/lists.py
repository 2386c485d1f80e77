"""List items: their markers, and how deep each stands."""

import re
from typing import Literal

from msgspec import Struct

from rules_index.model.number import ROMAN, letter_rank

_MARKER = re.compile(
    r"(?P<open>[(\[])?(?P<label>\d{1,2}|[A-Za-z]|[ivx]{2,6}|[IVX]{2,6})(?P<close>\.?[)\]]|\.)(?:\s+|$)"
)
_DEEPEST = 6


class Item(Struct, frozen=True):
    label: str
    """The marker without its punctuation."""
    end: int
    series: Literal["figures", "letters", "numerals"]
    rank: int
    """Its place in its series, from 1."""
    style: tuple[str, bool, str]
    """What the items of one list share: series, case and punctuation."""


def is_item(text: str) -> bool:
    return bool(_readings(text))


def _readings(text: str) -> list[Item]:
    """An "i." is both the ninth letter and the first numeral."""
    found = _MARKER.match(text)
    if not found:
        return []
    label, marks = found["label"], (found["open"] or "") + found["close"][-1]
    readings: list[tuple[Literal["figures", "letters", "numerals"], int]] = []
    if label.isdigit():
        readings.append(("figures", int(label)))
    elif len(label) == 1:
        readings.append(("letters", letter_rank(label)))
    if label.lower() in ROMAN:
        readings.append(("numerals", ROMAN[label.lower()]))
    return [
        Item(label, found.end(), series, rank, (series, label.isupper(), marks)) for series, rank in readings
    ]


class Nesting:
    """The lists that are open, outermost first. Markers tell depth better than a converted file's indents."""

    def __init__(self) -> None:
        self.open: list[Item] = []
        self.paused = False
        """Whether prose has come since the last item."""

    def take(self, text: str, following: str = "") -> Item | None:
        """Reads the text's marker, if it has one, and leaves it last in `open`."""
        readings = _readings(text)
        if not readings:
            return None
        upcoming = {(item.style, item.rank) for item in _readings(following)}
        item = min(readings, key=lambda item: self._strain(item, upcoming))
        if self.paused and item.rank == 1:
            self.open.clear()
        self.paused = False
        styles = [each.style for each in self.open]
        del self.open[styles.index(item.style) if item.style in styles else _DEEPEST - 1 :]
        self.open.append(item)
        return item

    def _strain(self, item: Item, upcoming: set[tuple[tuple[str, bool, str], int]]) -> tuple[int, bool, int]:
        """How far a reading is from continuing a list or starting one; then, if the next item agrees."""
        depth = next((at for at, each in enumerate(self.open) if each.style == item.style), None)
        last = 0 if depth is None else self.open[depth].rank
        skipped = 0 if item.rank == 1 else abs(item.rank - last - 1)
        return skipped, (item.style, item.rank + 1) not in upcoming, -1 if depth is None else -2 - depth
