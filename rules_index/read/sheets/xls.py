"""Old Excel workbooks (.xls), read with xlrd."""

from io import StringIO
from typing import Any

import xlrd

from rules_index.errors import UmpireError
from rules_index.model.blocks import Reading
from rules_index.read.detect import damaged, password_protected
from rules_index.read.sheets.workbook import Workbook
from rules_index.read.symbols import Level, at_level, in_font, with_fractions

_LEVELS: dict[int, Level] = {1: "raised", 2: "lowered"}


def read_xls(content: bytes, name: str) -> Reading:
    workbook = Workbook(name)
    try:
        if _has_endless_chain(content):
            raise damaged(name, "spreadsheet")
        book = xlrd.open_workbook(
            file_contents=content, formatting_info=True, ragged_rows=True, logfile=StringIO()
        )
        for sheet in book.sheets():
            _read_sheet(sheet, workbook)
    except UmpireError:
        raise
    except Exception as error:  # xlrd raises whatever its parsing of a broken file happens to
        locked = "encrypted" in str(error)
        raise (password_protected(name) if locked else damaged(name, "spreadsheet")) from error
    return workbook.reading("xls")


def _has_endless_chain(content: bytes) -> bool:
    """Whether a small stream's sectors lead round in a circle, which xlrd follows until memory runs out."""
    file = xlrd.compdoc.CompDoc(content, logfile=StringIO())
    for entry in file.dirlist:
        if entry.name.lower() in ("workbook", "book") and entry.tot_size < file.min_size_std_stream:
            sector, seen = entry.first_SID, set()
            while 0 <= sector < len(file.SSAT):
                if sector in seen:
                    return True
                seen.add(sector)
                sector = file.SSAT[sector]
    return False


def _read_sheet(sheet: Any, workbook: Workbook) -> None:
    book = sheet.book
    for row in range(sheet.nrows):
        for column, cell in enumerate(sheet.row(row)):
            if cell.ctype in (xlrd.XL_CELL_EMPTY, xlrd.XL_CELL_BLANK):
                continue
            style = book.xf_list[cell.xf_index]
            lines = (sheet.rowinfo_map.get(row), sheet.colinfo_map.get(column))
            removed = sheet.visibility or any(line and line.hidden for line in lines)
            if cell.ctype == xlrd.XL_CELL_TEXT:
                fonts = [(0, style.font_index), *sheet.rich_text_runlist_map.get((row, column), ())]
                value: object = _text(cell.value, fonts, book, workbook)
            else:
                value = _value(cell, book.datemode)
                removed = removed or book.font_list[style.font_index].struck_out
            number_format = book.format_map[style.format_key].format_str or "General"
            workbook.add_cell((row, column), value, number_format, removed=bool(removed))
    for top, bottom, left, right in sheet.merged_cells:
        workbook.merge((top, left), right - left, bottom - top)
    workbook.comments += len(sheet.cell_note_map)
    workbook.end_sheet(sheet.name)


def _text(text: str, fonts: list[tuple[int, int]], book: Any, workbook: Workbook) -> str:
    """`fonts` holds the place where each font begins, and its number."""
    kept = []
    for (start, number), (end, _) in zip(fonts, [*fonts[1:], (len(text), 0)], strict=True):
        font = book.font_list[number]
        if font.struck_out:
            workbook.leave_out(text[start:end])
        else:
            kept.append(at_level(in_font(text[start:end], font.name), _LEVELS.get(font.escapement)))
    return with_fractions("".join(kept))


def _value(cell: Any, date_mode: int) -> object:
    if cell.ctype == xlrd.XL_CELL_DATE:
        moment = xlrd.xldate_as_datetime(cell.value, date_mode)
        return moment.time() if cell.value < 1 else moment
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return xlrd.error_text_from_code.get(cell.value, "#ERROR")
    return bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value
