"""The charts and the book's dice, and rolling them."""

from contextlib import suppress

from msgspec.structs import replace

from assistant.play.results import Chart, Throw
from assistant.views.actions import RollOn, Say
from assistant.views.blocks import Block, Prose, Row, section
from assistant.views.dice import (
    chart_label,
    chart_view,
    charts_view,
    modifier_label,
    modifier_words,
    outcome_view,
    outlook_view,
    roll_fields,
    use_label,
)
from assistant.views.text import button, text
from assistant.web.forms import Field, Form, Option
from assistant.web.lists import listing
from assistant.web.pages.asking import clock_time
from assistant.web.visit import Outcome, Page, Visit
from rules_index.errors import UmpireError

_PLAIN_DICE = ("1d6", "2d6", "1d10")
_LARGEST_MODIFIER = 10
_REAL_DICE = Field("rolled", "Real dice", "number", once=True)


def listed(visit: Visit) -> Page:
    play = visit.session.play
    charts = sorted(play.charts(), key=lambda chart: not chart.rolls)
    entries = listing((chart_label(each), RollOn(each.id)) for each in charts) or charts_view(charts)
    uses = listing((use_label(each), RollOn(each.dice)) for each in play.dice_uses())
    dice = Row([button(f"Roll {each}", Say(each)) for each in _PLAIN_DICE])
    return Page("Charts", "charts", [entries, section(text("Dice"), [*uses, dice])])


def chart(visit: Visit) -> Page:
    """A chart or dice, with the latest roll that anyone has made on it."""
    play, presenter, what = visit.session.play, visit.presenter, visit.value("id")
    found = play.chart(what)
    shown = next(
        (each for each in visit.session.table.shown() if each.roll and each.roll.chart == found), None
    )
    last = shown.roll if shown else None
    result = (
        section(text(f"Rolled at {clock_time(shown)}"), outcome_view(presenter, last))
        if shown and last
        else []
    )
    if not found:
        return _dice(visit, what, result)
    if not found.rolls:
        problem = [presenter.notice(f"It is not rolled: {found.problem}.")] if found.problem else []
        return Page(found.title, "charts", [[*problem, *chart_view(presenter, found)]])
    given = replace(play.supplied(found), attack=visit.number("attack"), defence=visit.number("defence"))
    table = chart_view(presenter, found, *((last.row, last.column) if last else ()))
    form = Form(visit.at("chart", what), "Roll", _fields(found, given), preview=visit.at("chances", what))
    return Page(found.title, "charts", [[*result, *table], form])


def chances(visit: Visit) -> list[Block]:
    with suppress(UmpireError):  # half a roll is no mistake yet
        return outlook_view(visit.presenter, visit.session.play.outlook(_what(visit), _throw(visit)))
    return []


def roll(visit: Visit) -> Outcome:
    visit.session.play.roll(_what(visit), _throw(visit))
    return Outcome()


def _dice(visit: Visit, dice: str, result: list[Block]) -> Page:
    """The dice can be changed, since the book's figures are often only an example."""
    use = next((each for each in visit.session.play.dice_uses() if each.dice == dice), None)
    rule: list[Block] = []
    if use:
        source = visit.presenter.citation(visit.presenter.case(use.rule.link), use.rule.source)
        rule = [Prose(visit.presenter.prose(use.rule.text)), source]
    fields = [Field("dice", "Dice", value=dice, required=True), _signed("plus", "Modifier", 0), _REAL_DICE]
    form = Form(visit.at("chart", dice), "Roll", fields, preview=visit.at("chances", dice))
    return Page(use.title if use else dice, "charts", [rule, result, form])


def _what(visit: Visit) -> str:
    return visit.value("dice") or visit.value("id")


def _throw(visit: Visit) -> Throw:
    return Throw(
        rolled=visit.whole("rolled"),
        modifiers=tuple(int(each[:4]) for each in visit.values.getlist("modifier") if each.isdecimal()),
        plus=visit.whole("plus") or 0,
        attack=visit.number("attack"),
        defence=visit.number("defence"),
        column=visit.value("column") or None,
        shift=visit.whole("shift") or 0,
    )


def _fields(chart: Chart, given: Throw) -> list[Field]:
    """`given` is what is already known of the roll."""
    names = roll_fields(chart)
    columns = [Option(each, each, each == given.column) for each in chart.headers[1:]]
    unchosen = Option("", "Auto" if "attack" in names else "Choose")
    attack, defence = (f"{each:g}" if each else "" for each in (given.attack, given.defence))
    fields = [
        Field("attack", "Attack" if "defence" in names else "Strength", "number", attack),
        Field("defence", "Defence", "number", defence),
        Field("column", "Column", "select", options=[unchosen, *columns]),
        _signed("shift", "Shift right", given.shift),
        _signed("plus", "Modifier", given.plus),
        _REAL_DICE,
    ]
    modifiers = [
        Option(str(number), f"{modifier_label(each)}: {modifier_words(each)}", number in given.modifiers)
        for number, each in enumerate(chart.modifiers, 1)
    ]
    ticks = [Field("modifier", "Modifiers that apply", "checkbox", options=modifiers)] if modifiers else []
    return [*(each for each in fields if each.name in names), *ticks]


def _signed(name: str, label: str, value: int) -> Field:
    """A list to choose from, since a phone's number pad has no minus sign."""
    values = sorted({value, *range(-_LARGEST_MODIFIER, _LARGEST_MODIFIER + 1)})
    options = [Option(str(each), f"{each:+}" if each else "None", each == value) for each in values]
    return Field(name, label, "select", options=options)
