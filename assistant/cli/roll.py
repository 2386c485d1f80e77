"""`roll`: dice, die tables and combat results tables."""

import shlex
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

import typer

from assistant.cli.common import GameOption, JsonOption, at_terminal, emit, emit_view, open_session, warn
from rules_index.errors import UmpireError

if TYPE_CHECKING:
    from assistant.play.results import Chart
    from assistant.session import GameSession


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
    column: Annotated[str | None, typer.Option(metavar="HEADING", help="The column, such as 3:1.")] = None,
    shift: Annotated[int, typer.Option(metavar="N", help="Columns to the right; negative for left.")] = 0,
    odds: Annotated[
        bool, typer.Option("--odds", help="Give the chance of each result; do not roll.")
    ] = False,
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """Roll dice or on a table, and log it. With nothing named, list the tables."""
    from assistant.cli.screen import say
    from assistant.play.results import Throw
    from assistant.session.play import roll_without_game
    from assistant.views.dice import charts_view, outlook_view, roll_view

    what = " ".join(words or ())
    throw = Throw(rolled, tuple(modifier or ()), plus, attack, defence, column, shift)
    try:
        session = open_session(game)
    except UmpireError:
        if game is not None or odds or not (result := roll_without_game(what, throw)):
            raise
        emit(result, as_json, lambda found: say(found.summary, "bold"))
        return
    if not what:
        uses = session.play.dice_uses()
        emit_view(session, session.play.charts(), as_json, lambda _, charts: charts_view(charts, uses))
        return
    if not (modifier or plus or as_json) and at_terminal() and (chart := session.play.chart(what)):
        throw = Throw(rolled, _offer(chart), plus, attack, defence, column, shift)
    if odds:
        emit_view(session, session.play.outlook(what, throw), as_json, outlook_view)
        return
    result = session.play.roll(what, throw)
    emit_view(session, result, as_json, roll_view)
    if result.chart and not as_json:
        if result.chart.kind == "unparsed":
            _open(session, result.chart)
        elif result.chart.modifiers and not result.applied:
            say("No modifier was applied. Give --modifier N for each that does.", "dim")


def _offer(chart: "Chart") -> tuple[int, ...]:
    from assistant.cli.render import print_blocks
    from assistant.views.dice import modifiers_view

    if not chart.modifiers or not chart.rolls:
        return ()
    print_blocks(modifiers_view(chart))
    while True:
        typed = typer.prompt(
            "Which apply? Their numbers, or Enter for none", "", show_default=False, err=True
        )
        numbers = typed.replace(",", " ").split()
        if set(numbers) <= {str(number + 1) for number in range(len(chart.modifiers))}:
            return tuple(map(int, numbers))
        warn(f"Give numbers from 1 to {len(chart.modifiers)}.")


def _open(session: "GameSession", chart: "Chart") -> None:
    from assistant.viewer import address_of, show_original

    if not chart.source.page:
        print(f"`umpire show {chart.case or chart.link}` shows what was read of it.")
        return
    original = session.rules.original(chart.source)
    print(address_of(original, chart.source.page))
    print(
        f"`umpire page --page {chart.source.page} --document {shlex.quote(chart.source.document)}` draws it."
    )
    if at_terminal():
        with suppress(UmpireError):  # with no viewer, the address above is all there is to give
            show_original(original, chart.source.page)
