"""A chart's own answer to a question, in the form of any other answer."""

import re

from assistant.answer.lookup import heading
from assistant.answer.related import house_rules
from assistant.answer.results import Answer, OfferedRoll, Passage
from assistant.play.chart_questions import Cell, Odds, chart_answer
from assistant.play.charts import find_chart
from rules_index.errors import UmpireError
from rules_index.library import Game, names
from rules_index.library.play_aids import charts_of
from rules_index.model.chart import Chart
from rules_index.model.rulebook import Rulebook
from rules_index.model.text import Table
from rules_index.notices import Notice
from rules_index.search.lexicon import load_lexicon

_ROLL_ON = re.compile(r"roll (?:on |for )?(?:the )?([^?]{3,60}?)\.?", re.IGNORECASE)
"""An order, such as "roll on the weather table". With a question mark it is a question."""


def answer_from_charts(game: Game, rulebook: Rulebook, question: str) -> Answer | None:
    """None unless a chart answers for certain. A house rule or a ruling on it leaves room for doubt."""
    if order := _ROLL_ON.fullmatch(question):
        return _offer_to_roll(game, rulebook, order[1], question)
    found = chart_answer(charts_of(game, rulebook).charts, question, load_lexicon)
    chart = found and (found.chart if isinstance(found, Cell) else found.outlook.chart)
    if not found or not chart:
        return None
    case = rulebook.by_id[chart.link]
    if any(house_rules(rulebook, case)) or (isinstance(found, Cell) and case.rulings):
        return None
    return (
        _of_cell(rulebook, found, question)
        if isinstance(found, Cell)
        else _of_odds(rulebook, chart, found, question)
    )


def _offer_to_roll(game: Game, rulebook: Rulebook, name: str, line: str) -> Answer | None:
    """The chart of that name, with the button that opens it for its column and modifiers."""
    try:
        chart = find_chart([each for each in charts_of(game, rulebook).charts if each.rolls], name)
    except UmpireError:
        return None
    # The line may be a question after all, so a loose match will not do: "rain" is in "Terrain".
    if name != chart.case and not names.begin_words(names.words(name), names.words(chart.title)):
        return None
    passage = _passage(rulebook, chart, chart.title, chart.title, None)
    return Answer(line, "answered", "keywords", (passage,), roll=OfferedRoll(chart.id, None, None))


def _of_cell(rulebook: Rulebook, cell: Cell, question: str) -> Answer:
    chart, row = cell.chart, cell.chart.rows[cell.row]
    narrow = Table((chart.headers[0], chart.headers[cell.column]), ((row[0], cell.text),))
    notes = [note for note in chart.notes if note[0] in "".join(row)]
    text = "\n".join([Table(chart.headers, (row,)).text, *notes])
    return Answer(
        question, "answered", "keywords", (_passage(rulebook, chart, text, " | ".join(row), narrow),)
    )


def _of_odds(rulebook: Rulebook, chart: Chart, odds: Odds, question: str) -> Answer:
    """The column, the rule that it was rounded by, and the chances."""
    outlook, column = odds.outlook, odds.outlook.column or 0
    table = Table(("Roll", chart.headers[column]), tuple((row[0], row[column]) for row in chart.rows))
    passages = [_passage(rulebook, chart, table.text, table.text, table)]
    if rule := chart.rounding_rule:
        where = heading(rulebook, rulebook.by_id[rule.link])
        passages.append(Passage(rule.link, rule.case, where, rule.text, rule.text, True, rule.source))
    chances = ", ".join(f"{each.result} {each.chance:.0%}" for each in outlook.chances)
    notices = (
        Notice("column", " ".join(outlook.notices)),
        Notice("chances", f"Chances before any shift or modifier: {chances}."),
    )
    roll = OfferedRoll(chart.id, odds.throw.attack, odds.throw.defence)
    return Answer(question, "answered", "keywords", tuple(passages), notices=notices, roll=roll)


def _passage(rulebook: Rulebook, chart: Chart, text: str, quote: str, table: Table | None) -> Passage:
    where = heading(rulebook, rulebook.by_id[chart.link])
    named = where if chart.title.casefold() in where.casefold() else f"{where} > {chart.title}"
    return Passage(chart.link, chart.case, named, text, quote, chart.in_play, chart.source, table=table)
