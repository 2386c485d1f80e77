"""What is gathered from the sheets of an Excel workbook, old or new."""

from rules_index.model.blocks import Block, Reading
from rules_index.model.unread import mark
from rules_index.read import limits
from rules_index.read.draft import comments_left_out
from rules_index.read.markup import left_out
from rules_index.read.sheets import Place, SheetCell, sheet_blocks
from rules_index.read.sheets.formats import is_mistaken_date, shown


class Workbook:
    def __init__(self, name: str) -> None:
        self.comments = 0
        self._name = name
        self._blocks: list[Block] = []
        self._grid: dict[Place, SheetCell] = {}
        self._left_out: list[str] = []
        self._dates: list[str] = []
        self._cells = self._characters = 0

    def add_cell(self, place: Place, value: object, number_format: str, *, removed: bool) -> None:
        """A cell that is `removed` is struck out, or in a row, column or sheet that is hidden."""
        self._cells += 1
        limits.check_cells(self._cells, self._name)
        text = shown(value, number_format)
        self._characters += len(text)
        limits.check_characters(self._characters, self._name)
        if removed:
            self.leave_out(text)
            return
        self._grid[place] = SheetCell(text)
        if is_mistaken_date(value, number_format):
            self._dates.append(text)

    def leave_out(self, text: str) -> None:
        self._left_out.append(" ".join(text.split()))

    def merge(self, place: Place, across: int, down: int) -> None:
        if place in self._grid:
            self._grid[place] = SheetCell(self._grid[place].text, across, down)

    def end_sheet(self, title: str, pictures: int = 0) -> None:
        self._blocks += sheet_blocks(self._grid, title)
        self._blocks += [Block(mark("picture", f"on the sheet {title}"), place="caption")] * pictures
        self._grid = {}

    def reading(self, form: str) -> Reading:
        dates = (
            f"The spreadsheet holds a date, {date}, where a range such as 1-2 may have been typed."
            for date in self._dates[:1]
        )
        doubts = (*dates, *left_out(self._left_out), *comments_left_out(self.comments))
        return Reading(tuple(self._blocks), form, doubts)
