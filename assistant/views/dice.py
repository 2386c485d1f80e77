"""A roll, the table with its result marked, and the list of tables."""

from collections.abc import Sequence

from assistant import wording
from assistant.play.results import Chart, Modifier, Roll
from assistant.views.blocks import Block, Prose, section, spaced
from assistant.views.presenter import Presenter
from assistant.views.text import Text, badge, text
from rules_index.model.text import Table

_KINDS = {
    "die": "",
    "lookup": "to look at",
    "combat": "needs strengths or a column",
    "unparsed": "not read as a die table",
}


def roll_view(presenter: Presenter, roll: Roll) -> list[Block]:
    """The outcome, over the table and its modifiers."""
    if not (chart := roll.chart) or chart.kind == "unparsed":
        return outcome_view(presenter, roll)
    return spaced(
        [
            outcome_view(presenter, roll),
            modifiers_view(chart, roll.applied),
            chart_view(presenter, chart, roll),
        ]
    )


def outcome_view(presenter: Presenter, roll: Roll) -> list[Block]:
    return [
        Prose(
            text(roll.summary, "deciding"), badge(str(roll.total), "accent") + " " if roll.dice else Text()
        ),
        *(Prose(text(meaning, "muted"), text(f"{code}: ", "strong")) for code, meaning in roll.legend),
        *map(presenter.notice, roll.notices),
    ]


def chart_view(presenter: Presenter, chart: Chart, roll: Roll | None = None) -> list[Block]:
    rows = [roll.row] if roll and roll.row is not None else []
    name = presenter.case(chart.link, wording.label(chart.case, chart.title))
    return [
        presenter.grid(Table(chart.headers, chart.rows), rows, roll.column if roll else None),
        presenter.citation(name, chart.source, chart.in_play),
        *presenter.digest_notice([chart.source]),
    ]


def modifiers_view(chart: Chart, applied: Sequence[Modifier] = ()) -> list[Block]:
    lines = [
        Prose(
            text(each.text),
            text(f"{'✓' if on else ' '} {number}. ({each.value:+}) ", "good" if on else "muted"),
        )
        for number, each in enumerate(chart.modifiers, 1)
        for on in [each in applied]
    ]
    return section(text("Modifiers", "strong"), lines)


def chart_label(chart: Chart) -> Text:
    """A table on one line, for a list to choose from."""
    about = (chart.case, chart.dice, _KINDS[chart.kind], "" if chart.in_play else wording.NOT_IN_PLAY)
    return text(chart.title) + text(f"  {' · '.join(filter(None, about))}", "muted")


def charts_view(charts: Sequence[Chart]) -> list[Block]:
    ordered = sorted(charts, key=lambda chart: not chart.rolls)
    none = "No die table was found in this game's documents. Plain dice, such as 2d6+1, still roll."
    return [Prose(chart_label(chart)) for chart in ordered] or [Prose(text(none))]
