"""A spreadsheet (.ods). It stores the text that each cell shows."""

from bisect import bisect
from itertools import accumulate

from rules_index.model.blocks import Reading
from rules_index.read.draft import Draft
from rules_index.read.opendocument.runs import Runs
from rules_index.read.opendocument.styles import DRAW, OFFICE, TABLE, TEXT, Look, Styles
from rules_index.read.opendocument.text import repeats_of, rows_of, spans_of
from rules_index.read.packed import Node
from rules_index.read.sheets.workbook import Workbook


def read_spreadsheet(body: Node, styles: Styles, runs: Runs, name: str) -> Reading:
    workbook = Workbook(name)
    for table in body.iterchildren(TABLE + "table"):
        _read_sheet(table, styles, runs, workbook)
        workbook.end_sheet(table.get(TABLE + "name", ""), sum(1 for _ in table.iter(DRAW + "frame")))
    workbook.comments = sum(1 for _ in body.iter(OFFICE + "annotation"))
    return workbook.reading("ods")


def _read_sheet(table: Node, styles: Styles, runs: Runs, workbook: Workbook) -> None:
    columns = [*table.iter(TABLE + "table-column"), table]
    ends = list(accumulate(map(repeats_of, columns[:-1])))
    hidden_sheet = styles.is_hidden_sheet(table.get(TABLE + "style-name"))
    top = 0
    for row in rows_of(table):
        left = 0
        for cell in row:
            column = columns[bisect(ends, left)]
            style = cell.get(TABLE + "style-name") or column.get(TABLE + "default-cell-style-name")
            text = _text(cell, styles.look("table-cell", style, Look()), runs, workbook)
            hidden = (
                hidden_sheet or cell.tag != TABLE + "table-cell" or not (_is_shown(row) and _is_shown(column))
            )
            for down in range(repeats_of(row) if text else 0):
                for across in range(repeats_of(cell)):
                    workbook.add_cell((top + down, left + across), text, "", removed=hidden)
            workbook.merge((top, left), *spans_of(cell))
            left += repeats_of(cell)
        top += repeats_of(row)


def _is_shown(line: Node) -> bool:
    return line.get(TABLE + "visibility", "visible") == "visible"


def _text(cell: Node, look: Look, runs: Runs, workbook: Workbook) -> str:
    texts: list[str] = []
    for paragraph in cell.iterchildren(TEXT + "p"):
        runs.read(paragraph, look, draft := Draft(), [])
        texts.append(draft.text())
        for block in draft.unread():
            workbook.leave_out(block.text)
    return " ".join(texts).strip()
