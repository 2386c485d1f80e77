"""The wider search, for a caller that is itself a model and will choose among the passages."""

from collections.abc import Sequence

from msgspec import Struct

from assistant.answer.ask import LONGEST_QUESTION, Asker
from assistant.answer.passages import to_passage
from assistant.answer.results import Passage
from rules_index.errors import UmpireError
from rules_index.model.chart import Chart
from rules_index.model.rulebook import Case, Rulebook
from rules_index.model.source import Source
from rules_index.search.signals import Comparison

PASSAGES = 24
MOST_PASSAGES = 50
_MOST_HEADINGS = 150
_WHOLE_CHARTS = 3


class Heading(Struct, frozen=True):
    id: str
    case: str | None
    title: str
    depth: int


class FoundChart(Struct, frozen=True):
    title: str
    id: str
    """Of the case that it belongs to."""
    case: str | None
    in_play: bool
    source: Source
    headers: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...] | None
    """None unless it is among the few that are nearest to the question, and could be read."""


class SearchResult(Struct, frozen=True):
    question: str
    search: str
    passages: tuple[Passage, ...]
    """Best first, with no claim that any of them decides."""
    outline: tuple[Heading, ...]
    charts: tuple[FoundChart, ...]


def search_widely(asker: Asker, charts: Sequence[Chart], question: str, limit: int | None) -> SearchResult:
    limit = PASSAGES if limit is None else limit
    if not 1 <= limit <= MOST_PASSAGES:
        raise UmpireError("usage", f"Ask for 1 to {MOST_PASSAGES} passages.")
    rulebook, found = asker.game.rulebook(), asker.find(question[:LONGEST_QUESTION], wanted=limit)
    passages = tuple(to_passage(rulebook, each) for each in found.ranking.best)
    comparison = Comparison(found.query)

    def nearness(chart: Chart) -> float:
        return comparison.share(chart.title, *chart.headers, *(row[0] for row in chart.rows if row))

    nearest = sorted(charts, key=nearness, reverse=True)
    listed = (_listed(c, whole=at < _WHOLE_CHARTS and nearness(c) > 0) for at, c in enumerate(nearest))
    return SearchResult(question, found.mode, passages, _outline(rulebook), tuple(listed))


def _listed(chart: Chart, whole: bool) -> FoundChart:
    rows = chart.rows if whole and chart.kind != "unparsed" else None
    return FoundChart(chart.title, chart.link, chart.case, chart.in_play, chart.source, chart.headers, rows)


def _outline(rulebook: Rulebook) -> tuple[Heading, ...]:
    """The titled cases in the book's order, as many levels deep as is short enough to read."""

    def heading(case: Case) -> Heading:
        return Heading(case.id, case.number, case.title, len(rulebook.parents(case)))

    headings = [heading(case) for case in rulebook.cases if case.title]
    depths = sorted(each.depth for each in headings)
    too_deep = max(depths[_MOST_HEADINGS], depths[0] + 1) if len(depths) > _MOST_HEADINGS else None
    return tuple(each for each in headings if too_deep is None or each.depth < too_deep)
