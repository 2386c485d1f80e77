"""Checking a chart before it is trusted. A refusal to roll is better than a wrong cell."""

import re
from itertools import pairwise

from rules_index.charts.dice import dice_named
from rules_index.charts.keys import are_odds, floors_of, odds_of, spans_of
from rules_index.model.chart import Chart
from rules_index.model.dice import parse_dice
from rules_index.model.unread import MARK

_MOST_MODIFIED_ROWS = 9
"""More rows than this, beside columns 1 to 6, may be strengths with the die across the top."""
_RATIO = re.compile(r"\b\d{1,2} ?(?:[-:–]|to) ?\d{1,2}\b")
_TWO_CODES = re.compile(r"\S{1,6} \S{1,6}(?: \S{1,6})*")
"""Neighbouring cells that were read as one, such as "D1 D2"."""


def problem_of(chart: Chart) -> str:
    """Why a chart cannot be rolled on; nothing if it can."""
    return cell_problem(chart) or _row_problem(chart) or _column_problem(chart)


def cell_problem(chart: Chart) -> str:
    if any(MARK.search(cell) for row in (chart.headers, *chart.rows) for cell in row):
        return "some of its cells could not be read"
    for key, *cells in chart.rows:
        if chart.rolls and not any(cells):
            return f"its row {key} is empty"
        if len(cells) > 2 and not all(cells) and any(map(_TWO_CODES.fullmatch, cells)):
            return f"the cells of its row {key} have run together"
    return ""


def _row_problem(chart: Chart) -> str:
    if odd := next((row[0] or "(blank)" for row in chart.rows if not spans_of(row[0])), None):
        return f"its row {odd[:30]} is no result of the dice"
    spans = sorted(span for row in chart.rows for span in spans_of(row[0]))
    for before, after in pairwise(spans):
        if after[0] <= before[1]:
            return f"it has two rows for {max(after[0], min(after[1], before[1])):g}"
    dice = parse_dice(chart.dice)
    results = {value + dice.plus for value in dice.chances()}
    if dice.against:
        results = {abs(one - other) for one in results for other in results}
    if dice.read != "digits":
        results |= {int(before[1]) + 1 for before, _ in pairwise(spans)}
    missing = sorted(result for result in results if not any(low <= result <= high for low, high in spans))
    return f"it has no row for {missing[0]} on {chart.dice}" if missing else ""


def _column_problem(chart: Chart) -> str:
    labels = list(chart.headers[1:])
    if chart.kind != "combat":
        odds = [label for label in labels if odds_of(label)]
        damaged = len(odds) > 2 and are_odds(odds) and odds != labels
        unnamed = len(labels) > 2 and any(labels) and not all(labels)
        return "the heading of one of its columns could not be read" if damaged or unnamed else ""
    if (
        labels == list("123456")
        and len(chart.rows) > _MOST_MODIFIED_ROWS
        and not dice_named(chart.headers[0], 6)
    ):
        return "it is not clear whether the die results run down it or across it"
    floors = floors_of(labels)
    if floors[0] > floors[-1]:
        labels, floors = labels[::-1], floors[::-1]
    for (low, high), (before, after) in zip(pairwise(floors), pairwise(labels), strict=True):
        if high <= low:
            return f"its columns do not rise from {before} to {after}"
    if empty := [label for at, label in enumerate(chart.headers) if not any(row[at] for row in chart.rows)]:
        return f"its column {empty[0]} is empty"
    gap = _gap_in_odds(labels, floors) if chart.columns == "odds" else _gap_in_ranges(labels)
    return f"a column is missing after {gap}" if gap else _beyond_its_ends(chart, floors)


def _gap_in_odds(labels: list[str], floors: list[float]) -> str:
    """Steps may widen toward the high odds, but a wide step before a narrow one is a lost column."""
    whole = [
        (floor, label) for floor, label in zip(floors, labels, strict=True) if floor >= 2 and not floor % 1
    ]
    steps = [(after[0] - before[0], before[1]) for before, after in pairwise(whole)]
    return next((label for (step, label), (following, _) in pairwise(steps) if step > following), "")


def _gap_in_ranges(labels: list[str]) -> str:
    """Single figures may skip, as in 1, 4, 8. Ranges may not."""
    spans = [(spans_of(label)[0][0], spans_of(label)[-1][1]) for label in labels]
    if not any(low < high for low, high in spans[1:-1]):
        return ""
    return next(
        (label for label, (a, b) in zip(labels, pairwise(spans), strict=False) if a[1] + 1 < b[0]), ""
    )


def _beyond_its_ends(chart: Chart, floors: list[float]) -> str:
    """The rule on the highest odds names the last column, and so shows a table that was cut short."""
    said = chart.limits.text if chart.limits and chart.columns == "odds" else ""
    treated = re.findall(rf"\bas (?:an? )?\W?({_RATIO.pattern})", said)
    lost = [each for each in treated if (odds := odds_of(each)) and not floors[0] <= odds <= floors[-1]]
    return f"the rules name a column {lost[0]}, which it lacks" if lost else ""
