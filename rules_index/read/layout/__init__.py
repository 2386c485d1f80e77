"""Words placed on pages, to blocks in reading order. PDFs, scans and positioned HTML all come this way."""

from bisect import bisect
from collections.abc import Iterator, Sequence

from rules_index.model.blocks import Block
from rules_index.read.layout.flow import rejoin
from rules_index.read.layout.furniture import find_furniture
from rules_index.read.layout.lines import BULLET
from rules_index.read.layout.page import Line, Page
from rules_index.read.layout.paragraphs import Body, Passage, body_of
from rules_index.read.layout.places import mark_captions, mark_sidebars
from rules_index.read.layout.sheet import Sheet
from rules_index.read.unwrap import Joiner

_ENOUGH_TO_JUDGE = 1000
"""In characters."""


def lay_out(pages: Sequence[Page]) -> list[Block]:
    """Every word of the pages, once: as running text, sidebar, caption or furniture."""
    _discount_usual_bold(pages)
    sheets = [Sheet(page) for page in pages]
    joiner = Joiner("\n".join(line.text for sheet in sheets for line in sheet.lines))
    body = body_of(sheet.lines for sheet in sheets)
    for sheet in sheets:
        sheet.take_tables(joiner)
    for sheet, lines in zip(sheets, find_furniture(pages, [sheet.lines for sheet in sheets]), strict=True):
        sheet.take_furniture(lines)
    columns = [sheet.columns(body, joiner) for sheet in sheets]
    mark_sidebars(columns, body)
    passages: list[Passage] = []
    for sheet, each in zip(sheets, columns, strict=True):
        mark_captions(each, sheet.page, body)
        passages += (passage for column in each for passage in column)
        passages += (Passage([line], sheet.page.number, line, "furniture") for line in sheet.furniture)
    blocks = [*_blocks(rejoin(passages, body), body, joiner), *_turned(pages)]
    return sorted(blocks, key=lambda block: block.page or 0)


def _discount_usual_bold(pages: Sequence[Page]) -> None:
    """Where nearly a whole book is bold, that is its ordinary type and marks no title."""
    spans = [span for page in pages for span in page.spans]
    length = sum(len(span.text) for span in spans)
    if length > _ENOUGH_TO_JUDGE and sum(len(span.text) for span in spans if span.bold) > 0.8 * length:
        for span in spans:
            span.bold = False


def _blocks(passages: Sequence[Passage], body: Body, joiner: Joiner) -> Iterator[Block]:
    sizes = sorted({-round(each.size) for each in passages if each.place == "body" and each.is_heading(body)})
    indents: list[float] = []
    for passage in passages:
        lines, place, page = passage.lines, passage.place, passage.page
        size = round(passage.size / body.size, 2)
        if lines[0].grid:
            yield Block(lines[0].text, "table", place, page, size=size, rows=lines[0].grid)
            continue
        text = joiner.join([line.text for line in lines])
        bold = min(_bold(lines), len(text))
        italic = sum(len(line.text) for line in lines if line.italic) > 0.7 * passage.length
        bullet = BULLET.match(text)
        if place != "furniture" and passage.is_heading(body):
            level = max(1, bisect(sizes, -round(passage.size)))
            yield Block(text, "heading", place, page, level, size, bold, italic)
        elif bullet and text[bullet.end() :]:
            indent = lines[0].left - passage.column.left
            indents = [*(each for each in indents if each < indent - body.size / 2), indent]
            cut = bullet.end()
            yield Block(text[cut:], "item", place, page, len(indents), size, max(0, bold - cut), italic)
            continue
        else:
            yield Block(text, "paragraph", place, page, 0, size, bold, italic)
        indents = indents if place != "body" else []


def _bold(lines: Sequence[Line]) -> int:
    """The length of a run-in title, which may take more than a line."""
    length = 0
    for line in lines:
        if not line.all_bold:
            return length + line.bold if line.bold else max(0, length - 1)
        length += len(line.text) + (-1 if line.text.endswith("-") else 1)
    return length + len(lines)


def _turned(pages: Sequence[Page]) -> Iterator[Block]:
    """Sideways text is a thumb tab or a watermark if it recurs, and otherwise a label."""
    seen: dict[str, set[int]] = {}
    for page in pages:
        for text in page.turned:
            seen.setdefault(text, set()).add(page.number)
    for page in pages:
        for text in page.turned:
            yield Block(text, place="furniture" if len(seen[text]) > 1 else "caption", page=page.number)
