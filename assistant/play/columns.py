"""Which column of a chart is played on: the one named, or the one that the strengths come to."""

import math

from assistant.play.results import Throw
from rules_index.charts.keys import Span, floors_of, odds_of, spans_of, turns_of
from rules_index.errors import UmpireError
from rules_index.library import names
from rules_index.model.chart import Chart

_EXACT = 1e-9
_ROUNDED = {"down": "in the defender's favour", "up": "in the attacker's favour", "nearest": "to the nearest"}


def column_of(chart: Chart, throw: Throw, shift: int, notices: list[str]) -> int | None:
    """An index into the headers; None where the whole row is the result. How it was reached is noted."""
    labels = chart.headers[1:]
    if throw.column is not None:
        index = _named(chart, throw.column, notices)
    elif chart.kind == "combat" and throw.attack is not None:
        index = _by_strengths(chart, throw.attack, throw.defence, notices)
    elif chart.kind == "combat":
        raise UmpireError(
            "needs-column", f"{chart.title} needs the strengths, or one of its columns: {', '.join(labels)}."
        )
    elif shift or throw.attack is not None or throw.defence is not None:
        raise refused(f"{chart.title} is not a combat results table, so it takes no strengths or shifts.")
    else:
        return None
    shifted = min(max(index + shift, 0), len(labels) - 1)
    if shift:
        stopped = ", where the table ends" if shifted != index + shift else ""
        way = "right" if shift > 0 else "left"
        notices.append(f"Shifted {abs(shift)} {way}, from {labels[index]} to {labels[shifted]}{stopped}.")
    return shifted + 1


def refused(message: str) -> UmpireError:
    return UmpireError("bad-roll", message)


def _named(chart: Chart, typed: str, notices: list[str]) -> int:
    labels = list(chart.headers[1:])
    odds, spans, words = chart.columns == "odds", spans_of(typed), names.words(typed)

    def covered(label: str) -> list[Span]:
        return spans_of(label) or turns_of(label)

    for fits in (
        lambda label: label.casefold() == typed.strip().casefold(),
        lambda label: odds and odds_of(label) == odds_of(typed),
        lambda label: (
            not odds and spans and any(a <= spans[0][0] and spans[0][1] <= b for a, b in covered(label))
        ),
        lambda label: chart.kind != "combat" and words and set(words) <= set(names.words(label)),
        lambda label: (
            chart.kind != "combat"
            and typed.strip()[:1].isalpha()
            and names.begin_words(words, names.words(label))
        ),
    ):
        if len(found := [index for index, label in enumerate(labels) if fits(label)]) == 1:
            return found[0]
    # A figure between two columns, such as 7 beside 6 and 8, is played as strengths that come to it are.
    value = odds_of(typed) if odds else spans[0][0] if spans else None
    if chart.kind == "combat" and value is not None and value >= min(floors_of(labels)):
        index = _reached(chart, value)
        notices.append(f"There is no column {typed}; it is played on {labels[index]}.")
        return index
    raise refused(f"{chart.title} has no column “{typed[:40]}”. It has: {', '.join(labels)}.")


def _by_strengths(chart: Chart, attack: float, defence: float | None, notices: list[str]) -> int:
    """By odds, by differential, or by the firing strength alone, as the columns show."""
    if not all(math.isfinite(strength) and strength >= 0 for strength in (attack, defence or 0)):
        raise refused("A strength must be a number from 0 up.")
    if (chart.columns == "strength") != (defence is None):
        raise refused(
            "This table needs the defender's strength as well."
            if defence is None
            else "This table's columns are neither odds nor differentials. Give one strength, or the column."
        )
    odds = chart.columns == "odds"
    value = (attack / defence if defence else math.inf) if odds else attack - (defence or 0)
    floors, index = floors_of(list(chart.headers[1:])), _reached(chart, value)
    label = chart.headers[index + 1]
    strengths = f"{attack:g}" if defence is None else f"{attack:g} against {defence:g}"
    top = max(floors) + 1 if odds else max(spans_of(each)[-1][1] for each in chart.headers[1:]) + _EXACT
    if not min(floors) - _EXACT <= value < top:
        end = "above the highest" if value >= top else "below the lowest"
        rule = f" “{chart.limits.text}”" if chart.limits else " Check what the rules say of that."
        notices.append(f"{strengths} is {end} column, {label}.{rule}")
    elif odds and not math.isclose(value, floors[index]):
        said = chart.rounding_rule
        why = f"as {said.case or 'the rules'} say{'s' * bool(said.case)}" if said else "as most games do"
        notices.append(f"{strengths} is {label}, rounding {_ROUNDED[chart.rounding]} {why}.")
    else:
        notices.append(f"{strengths} is {'in the column ' * (defence is None)}{label}.")
    return index


def _reached(chart: Chart, value: float) -> int:
    """The column that a value is played on, by the game's rounding; the nearer end if it is off the table."""
    floors = floors_of(list(chart.headers[1:]))
    below = max((floor for floor in floors if floor <= value + _EXACT), default=min(floors))
    above = min((floor for floor in floors if floor >= value - _EXACT), default=max(floors))
    # Odds under 1:1 are reckoned from the defender's side: 2 against 5 is 1:2.5, midway from 1:2 to 1:3.
    scale = (lambda odds: -1 / odds) if 0 < below <= value < above <= 1 else float
    nearer_above = scale(above) - scale(value) <= scale(value) - scale(below) + _EXACT
    up = chart.rounding == "up" or (chart.rounding == "nearest" and nearer_above)
    return floors.index(above if up else below)
