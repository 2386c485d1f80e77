"""Rolling plain dice, or on a chart."""

import math
from random import Random, SystemRandom

from assistant.play.results import Chart, Roll, Throw
from assistant.wording import place
from rules_index.charts.finding import TENS_AND_UNITS
from rules_index.charts.keys import are_odds, odds_of, spans_of
from rules_index.charts.modifiers import codes_in, counts_again
from rules_index.errors import UmpireError
from rules_index.library import Game, names
from rules_index.library.play_aids import charts_of
from rules_index.model.dice import Dice, is_dice, parse_dice, tidy
from rules_index.model.rulebook import Rulebook

_OFFERED = 8


def roll_in(game: Game, rulebook: Rulebook, what: str, throw: Throw) -> Roll:
    if is_dice(what):
        return roll_dice(what, throw, SystemRandom())
    return roll_on(find_chart(charts_of(game, rulebook), what), throw, SystemRandom())


def find_chart(charts: list[Chart], typed: str) -> Chart:
    known = {chart.id: [chart.title, chart.link, *chart.headers[1:2]] for chart in charts}
    numbered = [chart.id for chart in charts if typed.strip("[] ") == chart.case]
    ids = numbered or names.matching(typed, known) or names.misspelt(typed, known)
    found = [chart for chart in charts if chart.id in ids]
    found = [chart for chart in found if chart.kind != "unparsed"] or found
    if len(found) == 1:
        return found[0]
    if found:
        offer = ", ".join(chart.id for chart in found[:_OFFERED])
        raise UmpireError("ambiguous-table", f"“{typed}” could be any of these tables: {offer}. Name one.")
    raise UmpireError(
        "unknown-table", f"“{typed[:80]}” is neither a table nor dice such as 2d6+1.", "list-tables"
    )


def roll_dice(text: str, throw: Throw, chance: Random) -> Roll:
    if throw.modifiers or throw.column or throw.shift or throw.attack is not None:
        raise _refused("Plain dice have no columns or listed modifiers. Name a table, or write 2d6+1.")
    dice = parse_dice(text)
    faces, rolled = _thrown(tidy(text), Dice(dice.faces), throw, chance)
    modifier = dice.plus + throw.plus
    return Roll(
        tidy(text), faces, rolled, modifier, rolled + modifier, _sum(tidy(text), faces, rolled, modifier)
    )


def roll_on(chart: Chart, throw: Throw, chance: Random) -> Roll:
    if chart.kind == "unparsed":
        notice = f"{chart.title} could not be read as a die table. It is in {place(chart.source)}."
        return Roll("", (), 0, 0, 0, notice, chart)
    notices = [] if chart.in_play else [f"{chart.title} is not in play."]
    column = _column(chart, throw, notices)
    applied = []
    for number in throw.modifiers:
        if not 1 <= number <= len(chart.modifiers):
            raise _refused(f"{chart.title} has no modifier {number}; it lists {len(chart.modifiers)}.")
        if chart.modifiers[number - 1] not in applied or counts_again(chart.modifiers[number - 1]):
            applied.append(chart.modifiers[number - 1])
    if chart.dice == TENS_AND_UNITS:
        faces = () if throw.rolled is not None else Dice((6, 6)).throw(chance)
        rolled = 10 * faces[0] + faces[1] if faces else throw.rolled or 0
    else:
        faces, rolled = _thrown(chart.dice, parse_dice(chart.dice), throw, chance, notices)
    modifier = sum(each.value for each in applied) + throw.plus
    row = _row(chart, rolled + modifier, notices)
    result = "" if row is None else _result(chart, row, column)
    codes = codes_in(result)
    heading = chart.title if column is None else f"{chart.title}, column {chart.headers[column]}"
    summary = f"{heading}, {_sum(chart.dice, faces, rolled, modifier)} → {result or 'no entry'}"
    legend = tuple(entry for entry in chart.legend if entry[0] in codes)
    total = rolled + modifier
    return Roll(
        chart.dice,
        faces,
        rolled,
        modifier,
        total,
        summary,
        chart,
        row,
        column,
        result,
        legend,
        tuple(applied),
        tuple(notices),
    )


def _thrown(
    name: str, dice: Dice, throw: Throw, chance: Random, notices: list[str] | None = None
) -> tuple[tuple[int, ...], int]:
    """A table's dice are inferred and may be wrong, so there an impossible number is only remarked on."""
    if throw.rolled is None:
        faces = dice.throw(chance)
        return faces, sum(faces) + dice.plus
    if notices is not None and (name, throw.rolled) == ("1d10", 0):
        notices.append("The 0 on the ten-sided die was read as 10; check that the rules agree.")
        return (), 10
    if not dice.lowest <= throw.rolled - dice.plus <= dice.highest:
        cause = f"{throw.rolled} cannot be rolled on {name}."
        if notices is None:
            raise _refused(f"{cause} Give the number on the dice, before any modifier.")
        notices.append(f"{cause} It was taken as given.")
    return (), throw.rolled


def _sum(dice: str, faces: tuple[int, ...], rolled: int, modifier: int) -> str:
    shown = " (own dice)" if not faces else f" ({', '.join(map(str, faces))})" if len(faces) > 1 else ""
    return f"{dice}: {rolled}{shown}" + (f" {modifier:+} = {rolled + modifier}" if modifier else "")


def _row(chart: Chart, total: int, notices: list[str]) -> int | None:
    spans = [(span, index) for index, row in enumerate(chart.rows) for span in spans_of(row[0])]
    for (low, high), index in spans:
        if low <= total <= high:
            return index
    lowest, highest = min(spans), max(spans)
    if lowest[0][0] < total < highest[0][1]:
        notices.append(f"The table has no row for {total}.")
        return None
    index = (lowest if total < lowest[0][0] else highest)[1]
    notices.append(
        f"{total} is off the table. Its nearest row, {chart.rows[index][0]}, is shown; check that the"
        " rules agree."
    )
    return index


def _result(chart: Chart, row: int, column: int | None) -> str:
    cells = chart.rows[row]
    if column is not None or len(cells) == 2:
        return cells[column or 1]
    return "; ".join(
        f"{header}: {cell}" if header else cell
        for header, cell in zip(chart.headers[1:], cells[1:], strict=True)
        if cell
    )


def _column(chart: Chart, throw: Throw, notices: list[str]) -> int | None:
    labels = list(chart.headers[1:])
    if throw.column is not None:
        index = _named_column(chart, throw.column, notices)
    elif chart.kind == "combat" and throw.attack is not None:
        index = _column_for(labels, throw.attack, throw.defence, notices)
    elif chart.kind == "combat":
        raise UmpireError(
            "needs-column", f"{chart.title} needs the strengths, or one of its columns: {', '.join(labels)}."
        )
    elif throw.shift or throw.attack is not None or throw.defence is not None:
        raise _refused(f"{chart.title} is not a combat results table, so it takes no strengths or shifts.")
    else:
        return None
    shifted = min(max(index + throw.shift, 0), len(labels) - 1)
    if throw.shift:
        stopped = ", where the table ends" if shifted != index + throw.shift else ""
        way = "right" if throw.shift > 0 else "left"
        notices.append(
            f"Shifted {abs(throw.shift)} {way}, from {labels[index]} to {labels[shifted]}{stopped}."
        )
    return shifted + 1


def _named_column(chart: Chart, typed: str, notices: list[str]) -> int:
    labels = list(chart.headers[1:])
    odds, spans = are_odds(labels), spans_of(typed)
    for fits in (
        lambda label: label.casefold() == typed.strip().casefold(),
        lambda label: odds and odds_of(label) == odds_of(typed),
        lambda label: (
            not odds and spans and any(a <= spans[0][0] and spans[0][1] <= b for a, b in spans_of(label))
        ),
        lambda label: (
            chart.kind != "combat" and typed.strip() and label.casefold().startswith(typed.strip().casefold())
        ),
    ):
        if len(found := [index for index, label in enumerate(labels) if fits(label)]) == 1:
            return found[0]
    # A figure between two columns, such as 7 beside 6 and 8, is played on the lower.
    value = odds_of(typed) if odds else spans[0][0] if spans else None
    if chart.kind == "combat" and value is not None:
        floors = [odds_of(label) or 0 if odds else spans_of(label)[0][0] for label in labels]
        if reached := [index for index, floor in enumerate(floors) if floor <= value]:
            index = max(reached, key=floors.__getitem__)
            notices.append(f"There is no column {typed}; the highest that it reaches is {labels[index]}.")
            return index
    raise _refused(f"{chart.title} has no column “{typed[:40]}”. It has: {', '.join(labels)}.")


def _column_for(labels: list[str], attack: float, defence: float | None, notices: list[str]) -> int:
    """By odds, by differential, or by the firing strength alone, as the columns show."""
    if not all(math.isfinite(strength) and strength >= 0 for strength in (attack, defence or 0)):
        raise _refused("A strength must be a number from 0 up.")
    odds = are_odds(labels)
    differential = not odds and any(label.lstrip("<>≤≥= ")[:1] in "+-−–" for label in labels)
    if (odds or differential) and defence is None:
        raise _refused("This table needs the defender's strength as well.")
    if odds:
        value = attack / defence if defence else math.inf
        floors = [odds_of(label) or 0 for label in labels]
    else:
        value = attack - (defence or 0) if differential else attack
        floors = [spans_of(label)[0][0] for label in labels]
        if defence is not None and not differential:
            raise _refused(
                "This table's columns are neither odds nor differentials. Give one strength, or the column."
            )
    reached = [index for index, floor in enumerate(floors) if floor <= value + 1e-9]
    index = max(reached, key=floors.__getitem__) if reached else floors.index(min(floors))
    strengths = f"{attack:g}" if defence is None else f"{attack:g} against {defence:g}"
    if not reached:
        notices.append(
            f"{strengths} is below the lowest column, {labels[index]}; check that the rules allow the attack."
        )
    elif odds and not math.isclose(value, floors[index]):
        notices.append(f"{strengths} is {labels[index]}, rounding in the defender's favour as most games do.")
    else:
        notices.append(f"{strengths} is {labels[index]}.")
    return index


def _refused(message: str) -> UmpireError:
    return UmpireError("bad-roll", message)
