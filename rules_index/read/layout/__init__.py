"""Words placed on pages, to blocks in reading order. PDFs, scans and positioned HTML all come this way."""

from bisect import bisect
from collections.abc import Iterator, Sequence

from rules_index.model.blocks import Block
from rules_index.read.layout.bands import past_obstacles
from rules_index.read.layout.columns import columns_of
from rules_index.read.layout.flow import rejoin
from rules_index.read.layout.furniture import find_furniture
from rules_index.read.layout.grids import frames_of
from rules_index.read.layout.lines import BULLET, lines_of, rows_of
from rules_index.read.layout.page import Line, Page, Rect, around
from rules_index.read.layout.paragraphs import Body, Passage, body_of, paragraphs_of
from rules_index.read.layout.places import Column, is_aside, mark_captions, mark_sidebars
from rules_index.read.layout.tables import with_tables
from rules_index.read.unwrap import Joiner

_MOST_BOXES = 60


def lay_out(pages: Sequence[Page]) -> list[Block]:
    """Every word of the pages, once: as running text, sidebar, caption or furniture."""
    lines = [lines_of(page.spans) for page in pages]
    joiner = Joiner("\n".join(line.text for each in lines for line in each))
    body = body_of(lines)
    boxes = [_take_tables(page, each, joiner) for page, each in zip(pages, lines, strict=True)]
    furniture = find_furniture(pages, lines)
    sheets: list[list[Column]] = []
    for page, each, frames, outer in zip(pages, lines, boxes, furniture, strict=True):
        dropped = {id(line) for line in outer}
        sheets.append(
            _columns(page, [line for line in each if id(line) not in dropped], frames, body, joiner)
        )
    mark_sidebars(sheets, body)
    passages: list[Passage] = []
    for page, columns, outer in zip(pages, sheets, furniture, strict=True):
        mark_captions(columns, page, body)
        found = [passage for column in columns for passage in column]
        passages += found
        passages += (Passage([row], page.number, row, "furniture") for row in rows_of(outer))
    blocks = [*_blocks(rejoin(passages, body), body, joiner), *_turned(pages)]
    return sorted(blocks, key=lambda block: block.page or 0)


def _take_tables(page: Page, lines: list[Line], joiner: Joiner) -> list[Rect]:
    """Put the page's ruled tables in the place of their lines, and return its other frames."""
    boxes: list[Rect] = []
    spans, tables = page.spans, []
    for frame in frames_of(page.rules)[:_MOST_BOXES]:
        if table := frame.table([span for span in spans if frame.holds(span)], joiner):
            spans = [span for span in spans if not frame.holds(span)]
            tables += table
        else:
            boxes.append(frame.box)
    if tables:
        lines[:] = lines_of(spans)
        for line in tables:
            line.order = min(
                lines, key=lambda near: -near.down(line) - min(0, near.across(line)) * 9, default=line
            ).order
        lines += tables
    return boxes


def _columns(page: Page, lines: list[Line], frames: list[Rect], body: Body, joiner: Joiner) -> list[Column]:
    def read(part: Sequence[Line], barriers: Sequence[Rect]) -> list[Column]:
        columns = (
            with_tables(rows_of(column), joiner) for column in past_obstacles(columns_of(part, barriers))
        )
        return [paragraphs_of(rows, page.number, body) for rows in columns]

    total = sum(len(line.text) for line in lines)
    asides: list[tuple[Rect, list[Column]]] = []
    panels = [box for box in frames + page.shades if box.width > 6 * body.size and box.height > body.size]
    for box in sorted(panels, key=lambda box: -box.width * box.height)[:_MOST_BOXES]:
        inside = [line for line in lines if box.holds(line)]
        # A tint behind most of the page is the paper, and one behind a single line is a highlight.
        if (
            len(inside) > 1
            and sum(len(line.text) for line in inside) < 0.7 * total
            and box.width * box.height < 0.6 * page.width * page.height
        ):
            boxed = read(inside, ())
            if is_aside([passage for column in boxed for passage in column], body):
                asides.append((box, boxed))
                lines = [line for line in lines if not box.holds(line)]
    barriers = [*page.pictures, *page.rules[:200], *(box for box, _ in asides)]
    columns = read(lines, barriers)
    for box, boxed in asides:
        _insert(columns, box, [passage for column in boxed for passage in column])
    return columns


def _insert(columns: list[Column], box: Rect, boxed: list[Passage]) -> None:
    """Put a box after the paragraph that it stands under or beside, or else before the one below it."""
    for passage in boxed:
        passage.place = "sidebar"
    places = [(around(each.lines), column, at) for column in columns for at, each in enumerate(column)]
    places = [place for place in places if place[1][place[2]].column.across(box) > 0]
    if above := [place for place in places if place[0].top <= box.top]:
        _, column, at = max(above, key=lambda place: place[0].top)
        column[at + 1 : at + 1] = boxed
    elif places:
        _, column, at = min(places, key=lambda place: place[0].top)
        column[at:at] = boxed
    else:
        columns.append(boxed)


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
