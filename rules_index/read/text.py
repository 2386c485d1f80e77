"""Plain text to blocks: a paragraph to a line, hard-wrapped, or raw OCR."""

import re
from collections.abc import Iterator

from msgspec import Struct

from rules_index.model.blocks import Block
from rules_index.read.unwrap import CASE_OPENING, ITEM_OPENING, LABEL_OPENING, Joiner, Wrap, closed, find_wrap

# "=== PAGE 7 ===", "--- Page 7 ---", "[Page 7]": what OCR tools put between pages.
_PAGE_MARK = re.compile(r"[-=\[<*#_ ]{1,40}page (\d{1,4})(?: of \d{1,4})?[-=\]>*#_ ]{1,40}", re.IGNORECASE)
_RULED_LINE = re.compile(r"[-=_*~+|:─━═ ]{3,}")
BULLETS = re.compile(r"(?:[-*+–o] +(?=[^\d\s])|[-*] +(?=\d+[.)] )|[•·▪■●○◦‣►▶➢\uf0b7\uf0a7] *){1,4}")
_CELL_GAP = re.compile(r"\t[\t ]*| {3,}")
_MARKER_ONLY = re.compile(r"[\[(]?(?:[A-Z]?\d{1,3}(?:\.\d{1,4}){1,6}[a-z]?[\]).:]?|\w{1,4}[.)\]])|\W")
_LONGEST_CELL = 120


class _Line(Struct):
    text: str
    """As written, without the space at its end."""
    page: int | None
    furniture: bool = False


def read_text(text: str) -> list[Block]:
    """The text's paragraphs, items and tables. Headings are left for the outline to tell."""
    lines = list(_lines(text))
    wrap = find_wrap([line.text for line in lines])
    joiner = Joiner(text)
    blocks: list[Block] = []
    indents: list[int] = []
    at = 0
    while at < len(lines):
        line = lines[at]
        end = at + 1
        if line.furniture:
            blocks.append(Block(line.text.strip(), place="furniture", page=line.page))
        elif rows := _table_rows(lines, at):
            end = at + len(rows)
            blocks.append(Block("\n".join(map(" | ".join, rows)), "table", page=line.page, rows=rows))
        elif line.text:
            while end < len(lines) and wrap and _continues(lines[end - 1], lines[end], wrap, end - at == 1):
                end += 1
            joined = joiner.join([each.text.strip() for each in lines[at:end]])
            blocks.append(_block(joined, line, indents))
        at = end
    return [block for block in blocks if block.text]


def _lines(text: str) -> Iterator[_Line]:
    pages = text.split("\f")
    page = None
    for count, sheet in enumerate(pages, 1):
        page = count if len(pages) > 1 else page
        for line in map(str.rstrip, sheet.split("\n")):
            if mark := _PAGE_MARK.fullmatch(line):
                page = int(mark[1])
            yield _Line(line, page, bool(mark or _RULED_LINE.fullmatch(line)))


def _cells(line: str) -> tuple[str, ...]:
    """The cells of a line that is set out in columns; none for a line of prose."""
    line = line.strip()
    if " | " in line:
        cells = [cell.strip() for cell in line.strip("|").split("|")]
    elif "\t" in line or "   " in line:
        cells = [cell.strip() for cell in _CELL_GAP.split(line)]
    else:
        return ()
    if len(cells) == 2 and _MARKER_ONLY.fullmatch(cells[0]):
        return ()
    prose = (
        "\t" not in line and " | " not in line and any(len(cell) > 20 and closed(cell) for cell in cells[:-1])
    )
    return () if prose or len(cells) < 2 or max(map(len, cells)) > _LONGEST_CELL else tuple(cells)


def _table_rows(lines: list[_Line], at: int) -> tuple[tuple[str, ...], ...]:
    rows: list[tuple[str, ...]] = []
    while at < len(lines) and (cells := _cells(lines[at].text)):
        rows.append(cells)
        at += 1
    return tuple(rows) if len(rows) > 1 or (rows and "\t" in lines[at - 1].text.strip()) else ()


def _continues(line: _Line, following: _Line, wrap: Wrap, first: bool) -> bool:
    """Whether a line of a wrapped text carries on the paragraph of the line before it."""
    before, after = line.text, following.text.lstrip()
    if not after or following.furniture or BULLETS.match(after) or "\t" in after or CASE_OPENING.match(after):
        return False
    forced = wrap.forced(before, after)
    if ITEM_OPENING.match(after):
        return forced and not closed(before) and not before.endswith((";", ",", " or", " and"))
    if closed(before):
        return after[0].islower() or (forced and not LABEL_OPENING.match(after))
    if after[0].islower() or before.endswith(("-", ",")):
        return True
    if (
        before.isupper() != after.isupper()
        and (first or after.isupper())
        and min(len(before), len(after)) > 8
    ):
        return False
    # OCR breaks a widely spaced line into its words.
    return forced or (wrap.ragged and not first and not before.isupper())


def _block(text: str, line: _Line, indents: list[int]) -> Block:
    """A paragraph, or a bulleted item whose depth is told by the indents of the items before it."""
    bullet = BULLETS.match(text)
    if not bullet:
        indents.clear()
        return Block(text, page=line.page)
    spaced = line.text.expandtabs(4)
    indent = len(spaced) - len(spaced.lstrip())
    while indents and indents[-1] >= indent:
        indents.pop()
    indents.append(indent)
    return Block(text[bullet.end() :], "item", page=line.page, level=len(indents))
