"""CSV files (RFC 4180), with commas, semicolons or tabs."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from rules_index.model.blocks import Reading
from rules_index.read import limits
from rules_index.read.detect import damaged
from rules_index.read.sheets import SheetCell, sheet_blocks

_SUFFIXES = (".csv", ".tsv")
_DELIMITERS = ",;\t|"
# Excel's way of naming the delimiter, on a first line of its own.
_STATED = re.compile(r'"?sep=(.)"?\n')
# ="3.10": Excel's way of keeping a cell from being taken for a number.
_KEPT_AS_TEXT = re.compile(r'="(.*)"', re.DOTALL)
_ROWS_TRIED = 200
_FEWEST_ROWS = 3


def read_delimited(text: str, name: str) -> Reading | None:
    """None unless the file is named as CSV, or every line of it is plainly a record."""
    stated = _STATED.match(text)
    text = text[stated.end() :] if stated else text
    named = name.lower().endswith(_SUFFIXES) and not text.lstrip().startswith("<")
    delimiter = stated[1] if stated and stated[1] in _DELIMITERS else _delimiter(text, named)
    if not delimiter:
        return None
    limits.check_cells(text.count(delimiter), name)
    try:
        rows = list(_rows(text, delimiter))
    except csv.Error as error:
        raise damaged(name, "CSV file") from error
    grid = {
        (at, column): SheetCell(kept[1] if (kept := _KEPT_AS_TEXT.fullmatch(cell)) else cell)
        for at, row in enumerate(rows)
        for column, cell in enumerate(row)
    }
    return Reading(tuple(sheet_blocks(grid)), "csv", _doubts(rows, text, delimiter))


def _rows(text: str, delimiter: str, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=strict)


def _delimiter(text: str, named: bool) -> str | None:
    """The one that gives most rows the same number of cells. In prose, a space follows a comma."""
    fits = []
    for delimiter in _DELIMITERS if named else ",;":
        try:
            rows = [row for row in islice(_rows(text[:100_000], delimiter), _ROWS_TRIED) if row]
        except csv.Error:
            continue
        width, count = next(iter(Counter(len(row) for row in rows if row[1:]).most_common(1)), (0, 0))
        plain = count == len(rows) >= _FEWEST_ROWS and f"{delimiter} " not in text.partition("\n")[0]
        if count and (named or plain):
            fits.append((count, delimiter != ",", width, delimiter))
    return max(fits)[-1] if fits else "," if named else None


def _doubts(rows: list[list[str]], text: str, delimiter: str) -> tuple[str, ...]:
    """A stray quotation mark or delimiter moves words into the wrong cell."""
    try:
        for _ in _rows(text, delimiter, strict=True):
            pass
    except csv.Error:
        return ("Its quotation marks do not pair up as CSV's should, so check its cells against the file.",)
    header = next((row for row in rows if sum(map(bool, row)) > 1), [])
    longer = [at for at, row in enumerate(rows, 1) if header and any(row[len(header) :])]
    return (f"Row {longer[0]} has more cells than the header, so check its columns.",) if longer else ()
