"""Rolling plain dice or on a chart, and the chance of each result beforehand."""

from collections import defaultdict
from collections.abc import Iterable
from random import Random, SystemRandom

from msgspec.structs import replace

from assistant.play.charts import charts_of, find_chart
from assistant.play.columns import column_of, refused
from assistant.play.results import Chance, Known, Outlook, Roll, Throw
from assistant.wording import count, place
from rules_index.charts.keys import spans_of, turns_of
from rules_index.charts.modifiers import codes_in, counts_again
from rules_index.library import Game, play_aids
from rules_index.model.chart import Chart, Charts, Modifier
from rules_index.model.dice import Dice, is_dice, parse_dice, tidy
from rules_index.model.rulebook import Rulebook

_MOST_OUTCOMES = 400
"""The chances of dice with more faces than this among them are not worked out."""
_NO_BOOK = Charts()


def roll_in(game: Game, rulebook: Rulebook, what: str, throw: Throw, known: Known | None = None) -> Roll:
    if is_dice(what):
        return roll_dice(what, throw, SystemRandom(), play_aids.charts_of(game, rulebook))
    chart = find_chart(charts_of(game, rulebook), what)
    return roll_on(chart, with_known(chart, throw, known), SystemRandom())


def outlook_in(
    game: Game, rulebook: Rulebook, what: str, throw: Throw, known: Known | None = None
) -> Outlook:
    """What a roll may bring, without making it."""
    if not is_dice(what):
        chart = find_chart(charts_of(game, rulebook), what)
        return outlook_on(chart, with_known(chart, throw, known))
    dice = _dice(what, throw, play_aids.charts_of(game, rulebook))
    if sum(map(abs, (*dice.faces, *(dice.against.faces if dice.against else ())))) > _MOST_OUTCOMES:
        raise refused("That is too many dice to list the chances of.")
    totals = _totals(dice, throw.plus).items()
    return Outlook(tidy(what), _gathered((_meaning(dice, each) or str(each), odds) for each, odds in totals))


def with_known(chart: Chart, throw: Throw, known: Known | None) -> Throw:
    """The throw with the column and modifiers that the saved game supplies, where the player gave none."""
    if known is None:
        return throw
    for label in chart.headers[1:] if chart.columns == "turns" and throw.column is None else ():
        if any(low <= known.turn <= high for low, high in turns_of(label)):
            throw = replace(throw, column=label)
    for value in () if throw.modifiers or throw.plus else known.modifiers.get(chart.id, ()):
        listed = [n for n, each in enumerate(chart.modifiers, 1) if each.value == value and not each.shifts]
        if len(listed) == 1:
            throw = replace(throw, modifiers=(*throw.modifiers, *listed))
        else:
            throw = replace(throw, plus=throw.plus + value)
    return throw


def roll_dice(text: str, throw: Throw, chance: Random, book: Charts = _NO_BOOK) -> Roll:
    """`book` says how the game reads its dice."""
    dice = _dice(text, throw, book)
    faces, rolled, shown = _thrown(tidy(text), dice, throw, chance)
    modifier = _plus(dice) + throw.plus
    result = _meaning(dice, rolled + modifier)
    summary = _sum(tidy(text), shown, rolled, modifier) + (f" → {result}" if result else "")
    return Roll(tidy(text), faces, rolled, modifier, rolled + modifier, summary, result=result)


def outlook_on(chart: Chart, throw: Throw) -> Outlook:
    if not chart.rolls:
        return Outlook("", (), chart, notices=(_why_not(chart),))
    notices = [] if chart.in_play else [f"{chart.title} is not in play."]
    applied = _applied(chart, throw)
    column = column_of(chart, throw, throw.shift + sum(m.value for m in applied if m.shifts), notices)
    notices += (f"An erratum is not worked into this table: “{text}”" for text in chart.unmerged)
    modifier = sum(each.value for each in applied if not each.shifts) + throw.plus
    totals = _totals(parse_dice(chart.dice), modifier).items()
    chances = _gathered((_result(chart, total, column, [])[1], each) for total, each in totals)
    return Outlook(chart.dice, chances, chart, column, modifier, applied, tuple(notices))


def roll_on(chart: Chart, throw: Throw, chance: Random) -> Roll:
    outlook = outlook_on(chart, throw)
    if not chart.rolls:
        return Roll("", (), 0, 0, 0, outlook.notices[0], chart)
    notices, column, dice = list(outlook.notices), outlook.column, parse_dice(chart.dice)
    faces, rolled, shown = _thrown(chart.dice, dice, throw, chance, notices)
    total = rolled + outlook.modifier
    row, result = _result(chart, total, column, notices)
    heading = chart.title if column is None else f"{chart.title}, column {chart.headers[column]}"
    codes = [] if row is None else codes_in(chart.rows[row][column or 1])
    return Roll(
        chart.dice,
        faces,
        rolled,
        outlook.modifier,
        total,
        f"{heading}, {_sum(chart.dice, shown, rolled, outlook.modifier)} → {result or 'no entry'}",
        chart,
        row,
        column,
        result,
        tuple(entry for entry in chart.legend if entry[0] in codes),
        outlook.applied,
        tuple(notices),
        outlook.chances,
    )


def _why_not(chart: Chart) -> str:
    if chart.kind == "lookup":
        return f"{chart.title} is not rolled on. It is in {place(chart.source)}."
    return f"{chart.title} could not be read as a die table: {chart.problem}. It is in {place(chart.source)}."


def _dice(text: str, throw: Throw, book: Charts) -> Dice:
    if throw.modifiers or throw.column or throw.shift or throw.attack is not None:
        raise refused("Plain dice have no columns or listed modifiers. Name a table, or write 2d6+1.")
    dice = parse_dice(text, book.die, book.hits_low)
    return replace(dice, from_zero=True) if book.from_zero and set(dice.faces) == {10} else dice


def _applied(chart: Chart, throw: Throw) -> tuple[Modifier, ...]:
    applied: list[Modifier] = []
    for number in throw.modifiers:
        if not 1 <= number <= len(chart.modifiers):
            raise refused(f"{chart.title} has no modifier {number}; it lists {len(chart.modifiers)}.")
        if (modifier := chart.modifiers[number - 1]) not in applied or counts_again(modifier):
            applied.append(modifier)
    return tuple(applied)


def _plus(dice: Dice) -> int:
    return dice.plus - (dice.against.plus if dice.against else 0)


def _totals(dice: Dice, modifier: int) -> dict[int, float]:
    """The chance of each total. That of an opposed roll is the first side's margin."""
    totals: dict[int, float] = defaultdict(float)
    for own, first in dice.chances().items():
        for other, second in (dice.against.chances() if dice.against else {0: 1}).items():
            totals[own - other + _plus(dice) + modifier] += first * second
    return dict(sorted(totals.items()))


def _gathered(results: Iterable[tuple[str, float]]) -> tuple[Chance, ...]:
    chances: dict[str, float] = defaultdict(float)
    for result, chance in results:
        chances[result or "no entry"] += chance
    return tuple(Chance(result, round(chance, 4)) for result, chance in chances.items())


def _meaning(dice: Dice, total: int) -> str:
    if dice.against:
        return f"the {'first' if total > 0 else 'second'} side wins by {abs(total)}" if total else "a tie"
    return count(total, "hit") if dice.read == "hits" else ""


def _thrown(
    name: str, dice: Dice, throw: Throw, chance: Random, notices: list[str] | None = None
) -> tuple[tuple[int, ...], int, str]:
    """The faces, what they come to, and how they are shown.

    `notices` is given for a table. Its dice are inferred, so there an impossible number is only remarked on.
    """
    own = dice.plus if notices is not None else 0
    if throw.rolled is None:
        sides = [(each, each.throw(chance)) for each in (dice, dice.against) if each]
        values = [each.value(faces) for each, faces in sides]
        faces = tuple(face for _, some in sides for face in some)
        shown = " against ".join(", ".join(map(str, some)) for _, some in sides)
        several = len(faces) > 1 or dice.read == "hits"
        return faces, values[0] - sum(values[1:]) + own, f" ({shown})" if several else ""
    if notices is not None and throw.rolled == 0 and name in ("1d10", "1d100"):
        notices.append(f"The 0 on the dice was read as {dice.faces[0]}; check that the rules agree.")
        return (), dice.faces[0], " (own dice)"
    margins = _totals(dice, -_plus(dice)) if dice.against and len(dice.faces) < 10 else None
    if not (throw.rolled in margins if margins else dice.against or dice.can_give(throw.rolled - own)):
        cause = f"{throw.rolled} cannot be rolled on {name}."
        if notices is None or dice.read == "digits":
            raise refused(f"{cause} Give the number on the dice, before any modifier.")
        notices.append(f"{cause} It was taken as given.")
    return (), throw.rolled, " (own dice)"


def _sum(dice: str, shown: str, rolled: int, modifier: int) -> str:
    return f"{dice}: {rolled}{shown}" + (f" {modifier:+} = {rolled + modifier}" if modifier else "")


def _result(chart: Chart, total: int, column: int | None, notices: list[str]) -> tuple[int | None, str]:
    """The row and what it says. A table of margins is read by the winner's, and says who lost."""
    unsigned = " vs " in chart.dice and min(spans_of(row[0])[0][0] for row in chart.rows) >= 0
    row = _row(chart, abs(total) if unsigned else total, notices)
    if row is None:
        return None, ""
    cells = chart.rows[row]
    named = zip(chart.headers[1:], cells[1:], strict=True)
    whole = "; ".join(f"{header}: {cell}" if header else cell for header, cell in named if cell)
    result = cells[column or 1] if column is not None or len(cells) == 2 else whole
    loser = f" (the {'second' if total > 0 else 'first'} side loses)" if unsigned and total else ""
    return row, result + loser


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
