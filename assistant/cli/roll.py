"""`roll`: dice, die tables and combat results tables."""

from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

import typer

from assistant.cli.common import GameOption, JsonOption, at_terminal, emit, open_game, warn
from rules_index.errors import UmpireError

if TYPE_CHECKING:
    from assistant.play.results import Chart
    from rules_index.library import Game


def roll(
    words: Annotated[list[str] | None, typer.Argument(metavar="[TABLE|DICE]", help="Such as 2d6+1.")] = None,
    rolled: Annotated[int | None, typer.Option(metavar="N", help="The number on your own dice.")] = None,
    modifier: Annotated[
        list[int] | None, typer.Option(metavar="N", help="Apply the table's Nth modifier. May be repeated.")
    ] = None,
    plus: Annotated[int, typer.Option(metavar="N", help="Any other modifier, such as -1.")] = 0,
    attack: Annotated[float | None, typer.Option(metavar="N", help="The attacker's strength.")] = None,
    defence: Annotated[
        float | None, typer.Option("--defence", "--defense", metavar="N", help="The defender's strength.")
    ] = None,
    column: Annotated[str | None, typer.Option(help="The column, such as 3:1.")] = None,
    shift: Annotated[int, typer.Option(metavar="N", help="Columns to the right; negative for left.")] = 0,
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """Roll dice or on a table, and log it. With nothing named, list the tables."""
    from random import SystemRandom

    from assistant.cli.draw import roll as draw
    from assistant.play import rolling
    from assistant.play.charts import charts_of
    from assistant.play.dice import is_dice
    from assistant.play.results import Throw
    from assistant.play.walk import Walk

    what = " ".join(words or ())
    throw = Throw(rolled, tuple(modifier or ()), plus, attack, defence, column, shift)
    try:
        opened = open_game(game)
    except UmpireError:
        if game is not None or not is_dice(what):
            raise
        emit(rolling.roll_dice(what, throw, SystemRandom()), as_json, draw.roll)
        return
    current = Walk.open(opened)
    rulebook = current.rulebook if current else opened.rulebook()
    if not what:
        emit(charts_of(opened, rulebook), as_json, draw.charts)
        return
    if not is_dice(what) and not modifier and not plus and not as_json and at_terminal():
        chosen = _offer(rolling.find_chart(charts_of(opened, rulebook), what))
        throw = Throw(rolled, chosen, plus, attack, defence, column, shift)
    result = rolling.roll(opened, what, throw)
    emit(result, as_json, lambda found: draw.roll(found, rulebook))
    if result.chart and result.chart.kind == "unparsed" and not as_json:
        _open(opened, result.chart)


def _offer(chart: "Chart") -> tuple[int, ...]:
    from assistant.cli.draw import roll as draw

    if not chart.modifiers:
        return ()
    draw.modifiers(chart, ())
    while True:
        typed = typer.prompt(
            "Which apply? Their numbers, or Enter for none", "", show_default=False, err=True
        )
        numbers = typed.replace(",", " ").split()
        if set(numbers) <= {str(number + 1) for number in range(len(chart.modifiers))}:
            return tuple(map(int, numbers))
        warn(f"Give numbers from 1 to {len(chart.modifiers)}.")


def _open(game: "Game", chart: "Chart") -> None:
    from assistant.viewer import address_of, show_original

    if not chart.source.page:
        print(f"`umpire show {chart.case or chart.link}` shows what was read of it.")
        return
    original = game.original(chart.source.document)
    print(address_of(original, chart.source.page))
    if at_terminal():
        with suppress(UmpireError):  # with no viewer, the address above is all there is to give
            show_original(original, chart.source.page)
