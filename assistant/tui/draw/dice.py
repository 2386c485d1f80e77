"""A roll, and the table with its result marked."""

from assistant.play.results import Chart, Roll
from assistant.tui.draw.blocks import Block, Text
from assistant.tui.draw.grid import Grid
from assistant.tui.draw.ink import DOUBT, MARKED, MUTED, STRONG, badge, ink
from rules_index.model.text import Table


def draw_outcome(roll: Roll | None) -> list[Block]:
    if not roll:
        return []
    return [
        Text(ink(roll.summary, MARKED), badge(str(roll.total), "$primary") + " "),
        *(Text(ink(meaning, MUTED), ink(f"{code}: ", STRONG)) for code, meaning in roll.legend),
        *(Text(ink(notice, DOUBT)) for notice in roll.notices),
    ]


def draw_chart(chart: Chart, roll: Roll | None) -> Block:
    rows = [roll.row] if roll and roll.row is not None else []
    return Grid(Table(chart.headers, chart.rows), rows, roll.column if roll else None)
