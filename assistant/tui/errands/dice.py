"""Errands with dice: which table, and the roll on it."""

from collections.abc import Awaitable, Callable
from functools import partial

from assistant.play.charts import charts_of
from assistant.play.results import Chart, Roll, Throw
from assistant.play.rolling import roll as roll_dice
from assistant.tui.background import in_thread
from assistant.tui.dialogs.dice import DiceDialog
from assistant.tui.draw.ink import MUTED, ink
from assistant.tui.errands.host import Host
from assistant.tui.messages import OpenCase, OpenOriginal, Say
from assistant.wording import NOT_IN_PLAY


async def dice(host: Host) -> None:
    """The step's own table if it has just one; else any of the game's, the step's first."""
    due = host.sitting.position.rolls if host.sitting.position else ()
    if len(due) == 1:
        await roll(host, due[0])
    else:
        await any_table(host)


async def any_table(host: Host) -> None:
    due = host.sitting.position.rolls if host.sitting.position else ()
    charts = [chart for chart in await _charts(host) if chart.title not in due and chart.id not in due]
    options = [(ink(what), what) for what in due]
    options += [(ink(chart.title) + ink(f"  {_about(chart)}", MUTED), chart.id) for chart in charts]
    options += [(ink(f"Just {plain_dice}"), plain_dice) for plain_dice in ("1d6", "2d6", "1d10")]
    if what := await host.choose("Roll", options):
        await roll(host, what)


def _about(chart: Chart) -> str:
    about = (
        chart.case,
        "to look at" if chart.kind == "unparsed" else "",
        "" if chart.in_play else NOT_IN_PLAY,
    )
    return " · ".join(filter(None, about))


async def roll(host: Host, what: str) -> None:
    chart = next((chart for chart in await _charts(host) if what in (chart.id, chart.title)), None)
    if not chart:
        host.post_message(Say(what))
    elif chart.kind == "unparsed":
        host.post_message(OpenOriginal(chart.source) if chart.source.page else OpenCase(chart.link))
    else:
        await host.app.push_screen_wait(DiceDialog(host.sitting.pen, chart, _roller(host, chart.id)))


def _roller(host: Host, what: str) -> Callable[[Throw], Awaitable[Roll]]:
    async def throw(said: Throw) -> Roll:
        rolls: list[Roll] = []
        await host.change(lambda: rolls.append(roll_dice(host.sitting.game, what, said)))
        return rolls[0]

    return throw


async def _charts(host: Host) -> list[Chart]:
    return list(await in_thread(partial(charts_of, host.sitting.game, host.sitting.pen.rulebook)))
