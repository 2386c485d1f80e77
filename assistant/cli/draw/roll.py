"""A roll, with its table."""

from collections.abc import Sequence

from assistant.cli.draw.pieces import cited, digest_notice
from assistant.cli.screen import joined, say, table, text
from assistant.play.results import Chart, Modifier, Roll
from rules_index.model.rulebook import Rulebook

_KINDS = {"die": "", "combat": "needs strengths or a column", "unparsed": "not read as a die table"}


def roll(found: Roll, rulebook: Rulebook | None = None) -> None:
    say(found.summary, "bold")
    for code, meaning in found.legend:
        say(joined(text(code, "bold"), f": {meaning}"), indent=2)
    for notice in found.notices:
        say(notice, "yellow")
    if not (chart := found.chart) or chart.kind == "unparsed":
        return
    say()
    rows = []
    for index, row in enumerate(chart.rows):
        hit = index == found.row
        cells = [text(f"{'▶' if hit else ' '} {row[0]}", "bold" if hit else "")]
        for column, cell in enumerate(row[1:], 1):
            marked = hit and found.column in (None, column)
            cells.append(
                text(f"«{cell}»" if marked and found.column else cell, "bold reverse" if marked else "")
            )
        rows.append(cells)
    say(table(chart.headers, rows, ruled=True))
    modifiers(chart, found.applied)
    if chart.modifiers and not found.applied:
        say("None was applied. Give --modifier N for each that does.", "dim")
    say(cited(chart.case, chart.title, chart.source, chart.in_play))
    if rulebook:
        digest_notice(rulebook, [chart.source])


def modifiers(chart: Chart, applied: Sequence[Modifier]) -> None:
    if chart.modifiers:
        say("Modifiers", "bold")
    for number, modifier in enumerate(chart.modifiers, 1):
        on = modifier in applied
        say(f"{'✓' if on else ' '} {number}. ({modifier.value:+}) {modifier.text}", "green" if on else "")


def charts(found: Sequence[Chart]) -> None:
    if not found:
        say("No die table was found in this game's documents. Plain dice still roll: `umpire roll 2d6+1`.")
        return
    rows = [
        [
            chart.title,
            chart.case or "",
            chart.dice,
            _KINDS[chart.kind] or ("" if chart.in_play else "not in play"),
        ]
        for chart in sorted(found, key=lambda chart: chart.kind == "unparsed")
    ]
    say(table(["Table", "Case", "Dice", ""], rows))
