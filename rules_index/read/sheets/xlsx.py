"""Excel workbooks (.xlsx), read with openpyxl."""

import re
import warnings
from io import BytesIO
from typing import Any

from openpyxl import load_workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock

from rules_index.errors import UmpireError
from rules_index.model.blocks import Reading
from rules_index.read import limits
from rules_index.read.detect import damaged
from rules_index.read.packed import Packed
from rules_index.read.sheets.workbook import Workbook
from rules_index.read.symbols import Level, at_level, in_font, with_fractions

_LEVELS: dict[str | None, Level] = {"superscript": "raised", "subscript": "lowered"}
_RANGE = re.compile(rb"""<(?:\w+:)?(?:mergeCell|hyperlink)\s[^<>]{0,500}?ref=["']([$A-Za-z\d:]{1,30})""")
_UNCALCULATED = re.compile(rb"</f>(?:<v ?/>|<v></v>)?</c>")


def read_xlsx(content: bytes, packed: Packed) -> Reading:
    workbook = Workbook(packed.name)
    try:
        uncalculated = _checked(packed)
        with warnings.catch_warnings(action="ignore"):  # of features that it would lose on saving
            source = load_workbook(BytesIO(content), data_only=True, rich_text=True, keep_links=False)
        for sheet in source.worksheets:
            _read_sheet(sheet, workbook)
    except UmpireError:
        raise
    except Exception as error:  # openpyxl raises whatever its parsing of a broken file happens to
        raise damaged(packed.name, packed.what) from error
    reading = workbook.reading("xlsx")
    doubt = "Some formulas have no stored result. Open the file in a spreadsheet, save it, and add it again."
    return Reading(reading.blocks, reading.format, reading.doubts + (doubt,) * uncalculated)


def _checked(packed: Packed) -> bool:
    """Hold the file to the limits, which openpyxl does not. Gives whether a formula lacks its result."""
    from openpyxl.worksheet.cell_range import CellRange

    uncalculated, cells = False, 0
    for path in packed.members:
        if not path.endswith((".xml", ".rels", ".vml")):
            packed.read(path)
            continue
        xml = packed.markup(path)
        # openpyxl makes an object of every cell in a merged range.
        sizes = (CellRange(each.decode()).size for each in _RANGE.findall(xml))
        cells += sum(size["rows"] * size["columns"] for size in sizes)
        limits.check_cells(cells, packed.name)
        uncalculated |= bool(_UNCALCULATED.search(xml))
    return uncalculated


def _read_sheet(sheet: Any, workbook: Workbook) -> None:
    hidden_rows = {at for at, row in sheet.row_dimensions.items() if row.hidden}
    hidden_columns = [(each.min, each.max) for each in sheet.column_dimensions.values() if each.hidden]
    # The public iterators make every cell up to the farthest one, which may be millions.
    for (row, column), cell in sheet._cells.items():
        workbook.comments += cell.comment is not None
        if cell.value is None:
            continue
        hidden = row in hidden_rows or any(first <= column <= last for first, last in hidden_columns)
        rich = isinstance(cell.value, CellRichText)
        removed = hidden or sheet.sheet_state != "visible" or (bool(cell.font.strike) and not rich)
        workbook.add_cell((row, column), _value(cell, workbook), cell.number_format, removed=removed)
    for merged in sheet.merged_cells.ranges:
        workbook.merge((merged.min_row, merged.min_col), merged.size["columns"], merged.size["rows"])
    workbook.end_sheet(sheet.title, len(sheet._images) + len(sheet._charts))


def _value(cell: Any, workbook: Workbook) -> object:
    if not isinstance(cell.value, CellRichText):
        return in_font(cell.value, cell.font.name or "") if isinstance(cell.value, str) else cell.value
    kept = []
    for piece in cell.value:
        font = piece.font if isinstance(piece, TextBlock) else cell.font
        name = font.rFont if isinstance(piece, TextBlock) else font.name
        if font.strike:
            workbook.leave_out(str(piece))
        else:
            kept.append(at_level(in_font(str(piece), name or ""), _LEVELS.get(font.vertAlign)))
    return with_fractions("".join(kept))
