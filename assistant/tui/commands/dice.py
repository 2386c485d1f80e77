"""Commands with dice: which table or dice, and the roll."""

from functools import partial

from msgspec.structs import replace

from assistant.play.results import Outlook, Roll, Throw
from assistant.tui.background import explain, in_thread
from assistant.tui.commands.base import BaseScreen
from assistant.tui.dialogs.dice import DiceDialog
from assistant.views.actions import OpenCase, OpenOriginal, Say
from assistant.views.dice import chart_label, chart_view, use_label
from assistant.views.text import text
from rules_index.errors import UmpireError
from rules_index.model.chart import DiceUse

_PLAIN_DICE = ("1d6", "2d6", "1d10")


async def dice(screen: BaseScreen) -> None:
    """Roll the step's own table or dice if it has just one; else offer the game's, the step's first."""
    due = _due(screen)
    await (roll(screen, due[0]) if len(due) == 1 else any_table(screen))


async def any_table(screen: BaseScreen) -> None:
    play, due = screen.session.play, _due(screen)
    charts, uses = await in_thread(lambda: (play.charts(), play.dice_uses()))
    named = {name: chart_label(each) for each in charts for name in (each.title, each.id)}
    named |= {each.dice: use_label(each) for each in uses}
    others = [each.id for each in sorted(charts, key=lambda each: not each.rolls) if each.title not in due]
    offered = dict.fromkeys((*due, *others, *(each.dice for each in uses), *([] if uses else _PLAIN_DICE)))
    options = [(named.get(what) or text(what if what in due else f"Just {what}"), what) for what in offered]
    if what := await screen.choose("Roll", options):
        await roll(screen, what)


async def roll(
    screen: BaseScreen, what: str, attack: float | None = None, defence: float | None = None
) -> None:
    play = screen.session.play
    charts, uses = await in_thread(lambda: (play.charts(), play.dice_uses()))
    chart = next((each for each in charts if what in (each.id, each.title)), None)
    if not chart:
        use = next((each for each in uses if each.dice == what and each.title != what), None)
        if use:
            await _roll_dice(screen, use)
        else:
            screen.follow(Say(what))
        return
    if chart.kind == "lookup":
        await screen.sheet(chart.title, lambda presenter: chart_view(presenter, chart))
        return
    if chart.kind == "unparsed":
        screen.tell(f"{chart.title} is not rolled: {chart.problem}.", 8)
        printed_in = (*chart.named_in, chart.link)[0]
        screen.follow(OpenOriginal(chart.source, printed_in) if chart.source.page else OpenCase(chart.link))
        return

    async def throw(said: Throw) -> Roll:
        return await screen.change(partial(play.roll, chart.id, said))

    async def outlook(said: Throw) -> Outlook:
        return await in_thread(partial(play.outlook, chart.id, said))

    given = replace(await in_thread(partial(play.supplied, chart)), attack=attack, defence=defence)
    dialog = DiceDialog(screen.shown.presenter, chart, given, throw, outlook)
    if action := await screen.app.push_screen_wait(dialog):
        screen.follow(action)


def _due(screen: BaseScreen) -> tuple[str, ...]:
    position = screen.shown.position
    return (*position.rolls, *(use.dice for use in position.dice)) if position else ()


async def _roll_dice(screen: BaseScreen, use: DiceUse) -> None:
    """Roll after roll, as in a battle, each with figures of its own."""
    rule = f"{use.rule.text} ({use.rule.case})" if use.rule.case else use.rule.text
    said, typed = "Change the figures to yours.", use.dice
    while answer := await screen.words(use.title, f"{rule}\n\n{said}", typed, "Roll"):
        typed = answer
        try:
            said = (await screen.change(partial(screen.session.play.roll, typed))).summary
        except UmpireError as error:
            said = explain(screen, error)
