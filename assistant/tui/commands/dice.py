"""Commands with dice: which table, and the roll on it."""

from functools import partial

from assistant.play.results import Roll, Throw
from assistant.tui.background import in_thread
from assistant.tui.commands.base import BaseScreen
from assistant.tui.dialogs.dice import DiceDialog
from assistant.views.actions import OpenCase, OpenOriginal, Say
from assistant.views.dice import chart_label
from assistant.views.text import text


async def dice(screen: BaseScreen) -> None:
    """Roll on the step's own table if it has just one; else offer all of the game's, the step's first."""
    due = screen.shown.position.rolls if screen.shown.position else ()
    await (roll(screen, due[0]) if len(due) == 1 else any_table(screen))


async def any_table(screen: BaseScreen) -> None:
    due = screen.shown.position.rolls if screen.shown.position else ()
    charts = await in_thread(screen.session.play.charts)
    options = [(text(what), what) for what in due]
    options += [
        (chart_label(each), each.id) for each in charts if each.title not in due and each.id not in due
    ]
    options += [(text(f"Just {plain_dice}"), plain_dice) for plain_dice in ("1d6", "2d6", "1d10")]
    if what := await screen.choose("Roll", options):
        await roll(screen, what)


async def roll(screen: BaseScreen, what: str) -> None:
    charts = await in_thread(screen.session.play.charts)
    chart = next((each for each in charts if what in (each.id, each.title)), None)
    if not chart:
        screen.follow(Say(what))
        return
    if not chart.rolls:
        screen.follow(OpenOriginal(chart.source) if chart.source.page else OpenCase(chart.link))
        return

    async def throw(said: Throw) -> Roll:
        return await screen.change(partial(screen.session.play.roll, chart.id, said))

    if action := await screen.app.push_screen_wait(DiceDialog(screen.shown.presenter, chart, throw)):
        screen.follow(action)
