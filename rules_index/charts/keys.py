"""The labels of a table's rows and columns: "2-4", "1 or less", "6+", "3:1"."""

import math
import re
from itertools import pairwise

from rules_index.model.chart import Columns

Span = tuple[float, float]

_N = r"[+-]?\d{1,3}"
KEY = (
    rf"(?:[<>≤≥]=? ?{_N}|{_N}(?: ?(?:-|to|or|,|/) ?{_N}){{0,5}}"
    r"(?: ?\+|(?: | ?\()(?:or|and|&) (?:less|lower|fewer|below|under|more|higher|greater|above|over|up)\)?)?)"
)
_KEY = re.compile(rf"(?:(?:drm?|roll|die) ?(?:=|of)? ?)?(?P<key>{KEY}|{_N}-)\*{{0,2}}[.:]?")
_UNIT = re.compile(r" (?:strength )?(?:points?|factors?|sps?)\b")
"""What is counted in "4-6 points"."""
_TURNS = re.compile(r"(?:game[- ])?turns? (.*)", re.IGNORECASE)
_FIGURE = re.compile(r"(?<!\d)-\d+|\d+")
_DOWNWARD = re.compile(r"less|lower|fewer|below|under|[<≤]|\d-$")
_UPWARD = re.compile(r"more|higher|greater|above|over|up|[>≥]|\d ?\+$")
_ODDS = re.compile(
    r"[<>≤≥]?=? ?(\d{1,2}(?:\.\d{1,2})?) ?(?:[:/-]|to) ?(\d{1,2}(?:\.\d{1,2})?) ?(?:\+|-|or \w{1,8})?\*?"
)


def _tidy(label: str) -> str:
    return " ".join(re.sub("[–—−]", "-", label[:60].lower()).replace("½", ".5").split())


def spans_of(label: str) -> list[Span]:
    """The numbers that a label covers; none if it is no such label."""
    label = _UNIT.sub("", _tidy(label))
    found = _KEY.fullmatch("1" if label in ("i", "l") else label)  # a scan's "1"
    if not found:
        return []
    key = re.sub(r"(?<=\d) - ?(?=\d)", "-", found["key"])
    # Percentile dice show a hundred as "00".
    figures = [100 if figure == "00" else int(figure) for figure in _FIGURE.findall(key)]
    if figures[0] == 100 and key.startswith("00-"):
        figures[0] = 0
    strict = key[0] in "<>" and key[1] != "="
    if _DOWNWARD.search(key):
        return [(-math.inf, max(figures) - strict)]
    if _UPWARD.search(key):
        return [(min(figures) + strict, math.inf)]
    if len(figures) == 2 and re.search(r"\d ?(?:-|to)", key):
        return [(min(figures), max(figures))]
    pieces = (re.fullmatch(r"(\d+)-(\d+)", piece.strip()) for piece in key.split(","))
    ranges: list[Span] = [(int(piece[1]), int(piece[2])) for piece in pieces if piece]
    return sorted({*ranges, *((n, n) for n in figures if not any(a <= n <= b for a, b in ranges))})


def turns_of(label: str) -> list[Span]:
    """The turns that a label such as "Turns 2-5" covers."""
    found = _TURNS.fullmatch(label)
    return spans_of(found[1]) if found else []


def odds_of(label: str) -> float | None:
    found = _ODDS.fullmatch(_tidy(label))
    return float(found[1]) / float(found[2]) if found and float(found[1]) and float(found[2]) else None


def are_odds(labels: list[str]) -> bool:
    """Odds have even odds among them, or colons; "1-2, 3-4, 5-6" are ranges."""
    odds = [odds_of(label) for label in labels]
    return (
        bool(odds)
        and None not in odds
        and (1 in odds or any(":" in label for label in labels) or labels[-1].endswith("-1"))
    )


def in_order(labels: list[str]) -> bool:
    """Whether they are all numbers or ranges that run one way without overlapping."""
    spans = [spans_of(label) for label in labels]
    if len(spans) < 2 or not all(spans):
        return False
    for run in (spans, spans[::-1]):
        if all(before[-1][1] < after[0][0] for before, after in pairwise(run)):
            return True
    return False


def follows(before: str, after: str) -> bool:
    """Whether one label takes up where the other leaves off: "1-3", then "4"."""
    first, second = spans_of(before), spans_of(after)
    return bool(first and second) and first[-1][1] + 1 == second[0][0]


def columns_of(labels: list[str]) -> Columns:
    """What the labels of a chart's columns stand for."""
    if len(labels) < 2:
        return ""
    if all(map(turns_of, labels)):
        return "turns"
    if len(labels) > 2 and are_odds(labels):
        return "odds"
    if len(labels) < 3 or not all(map(spans_of, labels)):
        return "named"
    return "differential" if any(label.lstrip("<>≤≥= ")[:1] in "+-−–" for label in labels) else "strength"


def floors_of(labels: list[str]) -> list[float]:
    """The least odds, difference or strength that reaches each column."""
    if are_odds(labels):
        return [odds_of(label) or 0 for label in labels]
    return [spans_of(label)[0][0] for label in labels]
