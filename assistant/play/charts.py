"""The charts that a game offers to roll on or look at, and which of them the player means."""

from collections.abc import Sequence

from rules_index.errors import UmpireError
from rules_index.library import Game, names, play_aids
from rules_index.model.chart import Chart
from rules_index.model.rulebook import Rulebook

_OFFERED = 8
_CHART_WORDS = frozenset(("chart", "table", "tec"))


def charts_of(game: Game, rulebook: Rulebook | None = None) -> list[Chart]:
    """Every die table, and the other tables that the book itself calls a chart or a table."""
    every = play_aids.charts_of(game, rulebook).charts
    rolled = {chart.title.casefold() for chart in every if chart.rolls}
    return [
        chart
        for chart in every
        if chart.kind != "lookup"
        or (_CHART_WORDS & set(names.words(chart.title)) and chart.title.casefold() not in rolled)
    ]


def find_chart(charts: Sequence[Chart], typed: str) -> Chart:
    """By its case, id or title. One that can be rolled on goes before one that cannot."""
    known = {chart.id: [chart.title, chart.link, *chart.headers[1:2]] for chart in charts}
    numbered = [chart.id for chart in charts if typed.strip("[] ") == chart.case]
    ids = numbered or names.matching(typed, known) or names.misspelt(typed, known)
    found = [chart for chart in charts if chart.id in ids]
    found = [chart for chart in found if chart.rolls] or found
    found = [chart for chart in found if chart.in_play] or found
    if len(found) == 1:
        return found[0]
    if found:
        offer = ", ".join(chart.id for chart in found[:_OFFERED])
        raise UmpireError("ambiguous-table", f"“{typed}” could be any of these tables: {offer}. Name one.")
    raise UmpireError(
        "unknown-table", f"“{typed[:80]}” is neither a table nor dice such as 2d6+1.", "list-tables"
    )
