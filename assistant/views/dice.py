"""A roll, the table with its result marked, and the list of tables."""

import re
from collections.abc import Sequence

from assistant import wording
from assistant.play.results import Chance, Chart, Modifier, Outlook, Roll
from assistant.views.blocks import Block, Brief, Prose, Row, section, spaced
from assistant.views.presenter import Presenter
from assistant.views.text import Text, badge, text
from rules_index.model.chart import DiceUse
from rules_index.model.text import Table

_LONGEST_CODE = 12
_KINDS = {
    "die": "",
    "combat": "needs strengths or a column",
    "lookup": "to look up",
    "unparsed": "not read as a die table",
}


def roll_fields(chart: Chart) -> tuple[str, ...]:
    """The fields of a `Throw` that a roll on this chart takes, besides its listed modifiers."""
    by_columns = {
        "": (),
        "named": ("column",),
        "turns": ("column",),
        "strength": ("attack", "column", "shift"),
    }
    return (*by_columns.get(chart.columns, ("attack", "defence", "column", "shift")), "rolled", "plus")


def roll_view(presenter: Presenter, roll: Roll) -> list[Block]:
    """The outcome, over the table and its modifiers."""
    if not (chart := roll.chart) or chart.kind == "unparsed":
        return outcome_view(presenter, roll)
    return spaced(
        [
            [*outcome_view(presenter, roll), *chances_view(roll.chances, "The chances were")],
            modifiers_view(chart, roll.applied),
            chart_view(presenter, chart, roll.row, roll.column),
        ]
    )


def outlook_view(presenter: Presenter, outlook: Outlook) -> list[Block]:
    """What a roll may bring: how its column was reached, and the chance of each result."""
    return [*map(presenter.notice, outlook.notices), *chances_view(outlook.chances)]


def chances_view(chances: Sequence[Chance], lead: str = "Chances") -> list[Block]:
    """On one line where the results are codes, and else a line each. A figure has its chance in brackets."""
    shares = [(text(_percent(each.chance), "strong"), each.result) for each in chances]
    if all(len(result) <= _LONGEST_CODE for _, result in shares):
        figures = any(result.rstrip("%").lstrip("+-").isdigit() for _, result in shares)
        codes = [
            text(f"{result} (") + share + ")" if figures else text(f"{result} ") + share
            for share, result in shares
        ]
        return [Row([text(f"{lead}:", "muted"), *codes], "  ")] if shares else []
    return [Prose(text(f"{lead}:", "muted")), *(Brief(share + f" {result}") for share, result in shares)]


def _percent(chance: float) -> str:
    return "<1%" if chance < 0.005 else f"{chance:.0%}"


def outcome_view(presenter: Presenter, roll: Roll) -> list[Block]:
    return [
        Prose(
            text(roll.summary, "deciding"), badge(str(roll.total), "accent") + " " if roll.dice else Text()
        ),
        *(Prose(text(meaning, "muted"), text(f"{code}: ", "strong")) for code, meaning in roll.legend),
        *map(presenter.notice, roll.notices),
    ]


def chart_view(
    presenter: Presenter, chart: Chart, row: int | None = None, column: int | None = None
) -> list[Block]:
    """The table, with a cell or a whole row marked."""
    rows = [] if row is None else [row]
    name = presenter.case(chart.link, wording.label(chart.case, chart.title))
    return [
        presenter.grid(Table(chart.headers, chart.rows), rows, column),
        *(Prose(presenter.prose(note, "muted")) for note in chart.notes),
        presenter.citation(name, chart.source, chart.in_play),
        *presenter.digest_notice([chart.source]),
    ]


def modifier_label(modifier: Modifier) -> str:
    way = "right" if modifier.value > 0 else "left"
    return f"{abs(modifier.value)} {way}" if modifier.shifts else f"{modifier.value:+}"


def modifier_words(modifier: Modifier) -> str:
    """When it applies, to follow its label: "+1 if flanked" does not give the "+1" again."""
    return re.sub(rf"^{re.escape(modifier_label(modifier))}:? ", "", modifier.text)


def modifiers_view(chart: Chart, applied: Sequence[Modifier] = ()) -> list[Block]:
    lines = [
        Prose(
            text(modifier_words(each)),
            text(f"{'✓' if on else ' '} {number}. ({modifier_label(each)}) ", "good" if on else "muted"),
        )
        for number, each in enumerate(chart.modifiers, 1)
        for on in [each in applied]
    ]
    return section(text("Modifiers", "strong"), lines)


def chart_label(chart: Chart) -> Text:
    """A table on one line, for a list to choose from."""
    about = (chart.case, chart.dice, _KINDS[chart.kind], "" if chart.in_play else wording.NOT_IN_PLAY)
    return text(chart.title) + text(f"  {' · '.join(filter(None, about))}", "muted")


def use_label(use: DiceUse) -> Text:
    """One of the book's ways of rolling, on one line."""
    about = (use.rule.case, f"such as {use.dice}" if use.example else use.dice * (use.dice != use.title))
    return text(use.title) + text(f"  {' · '.join(filter(None, about))}", "muted")


def charts_view(charts: Sequence[Chart], uses: Sequence[DiceUse] = ()) -> list[Block]:
    ordered = sorted(charts, key=lambda chart: not chart.rolls)
    none = "No die table was found in this game's documents. Plain dice, such as 2d6+1, still roll."
    listed = [Prose(chart_label(chart)) for chart in ordered] or [Prose(text(none))]
    dice = section(text("The dice that the book uses", "strong"), [Prose(use_label(use)) for use in uses])
    return spaced([listed, dice])
