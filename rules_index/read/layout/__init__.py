"""Words placed on pages, to blocks in reading order. PDFs, scans and positioned HTML all come this way."""

from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from rules_index.model.blocks import Block, Reading
from rules_index.model.source import name_pages
from rules_index.model.unread import mark
from rules_index.read.layout.booklet import unfolded
from rules_index.read.layout.flow import rejoin
from rules_index.read.layout.footnotes import place_footnotes
from rules_index.read.layout.furniture import find_furniture
from rules_index.read.layout.lines import BULLET
from rules_index.read.layout.page import DOUBTED, Line, Page, Rect
from rules_index.read.layout.paragraphs import Body, Passage, body_of, passage_of
from rules_index.read.layout.pictures import Pictures
from rules_index.read.layout.places import mark_captions, mark_sidebars
from rules_index.read.layout.sheet import Sheet
from rules_index.read.unwrap import Joiner

_ENOUGH_TO_JUDGE = 1000
"""In characters."""
_MOSTLY = 0.7
"""An italic paragraph may have a line of upright names in it."""

_NEARLY_ALL = 0.8
"""Of a book's text. With more than this in bold, bold is its ordinary type."""


def read_pages(pages: Sequence[Page], format_: str, doubts: Sequence[str] = ()) -> Reading:
    """Every word of the pages, once: as running text, sidebar, caption or furniture.

    What the layout has to say of them is added to `doubts`.
    """
    halves = unfolded(pages)
    numbers = [page.number for page in halves or pages]
    pages = [replace(page, number=count) for count, page in enumerate(halves or pages, 1)]
    sheets = [Sheet(page) for page in _without_usual_bold(pages)]
    joiner = Joiner("\n".join(line.text for sheet in sheets for line in sheet.lines))
    body = body_of(sheet.lines for sheet in sheets)
    passages, pictured = _passages(sheets, numbers, body, joiner)
    blocks = sorted([*_blocks(passages, body, joiner), *_turned(pages)], key=lambda block: block.page or 0)

    def named(counts: Iterable[int]) -> str:
        return name_pages(sorted({numbers[count - 1] for count in counts}))

    struck = [sheet.page.number for sheet in sheets if sheet.has_struck_words]
    said = {
        "It is laid out to be folded as a booklet, and its pages were put back in order.": halves,
        f"Words that are struck through were left out, on {named(struck)}.": struck,
        f"Any words within the pictures on {named(pictured)} were not read.": pictured,
    }
    numbered = (replace(block, page=numbers[(block.page or 1) - 1]) for block in blocks)
    return Reading(tuple(numbered), format_, (*doubts, *(doubt for doubt, holds in said.items() if holds)))


def _passages(
    sheets: Sequence[Sheet], numbers: Sequence[int], body: Body, joiner: Joiner
) -> tuple[list[Passage], list[int]]:
    """The passages in reading order, and the pages that have a large picture which got no mark."""
    pages = [sheet.page for sheet in sheets]
    for sheet in sheets:
        sheet.take_tables(joiner)
    notes = [(sheet.page.number, note) for sheet in sheets for note in sheet.take_footnotes(body)]
    for sheet, lines in zip(sheets, find_furniture(pages, [sheet.lines for sheet in sheets]), strict=True):
        sheet.take_furniture(lines)
    columns = [sheet.columns(body, joiner) for sheet in sheets]
    mark_sidebars(columns, body)
    pictures = Pictures(pages, body)
    passages: list[Passage] = []
    for sheet, each, number in zip(sheets, columns, numbers, strict=True):
        page = sheet.page
        mark_captions(each, page, body)
        own = [passage for column in each for passage in column]
        pictures.look_at(page, own)
        passages += own
        if page.lost:
            passages.append(passage_of(mark("page", str(number)), Rect(0, 0, 0, 0), page.number, body))
        passages += (Passage([line], page.number, line, "furniture") for line in sheet.furniture)
    return place_footnotes(pictures.with_marks(rejoin(passages, body)), notes), pictures.unmarked


def _without_usual_bold(pages: Sequence[Page]) -> Sequence[Page]:
    """Where nearly a whole book is bold, that is its ordinary type and marks no title."""
    spans = [span for page in pages for span in page.spans]
    length = sum(len(span.text) for span in spans)
    if (
        length > _ENOUGH_TO_JUDGE
        and sum(len(span.text) for span in spans if span.bold) > _NEARLY_ALL * length
    ):
        for span in spans:
            span.bold = False
    return pages


def _blocks(passages: Sequence[Passage], body: Body, joiner: Joiner) -> Iterator[Block]:
    sizes = sorted({-round(each.size) for each in passages if each.place == "body" and each.is_heading(body)})
    indents: list[float] = []
    for passage in passages:
        block = _block(passage, body, joiner)
        bullet = BULLET.match(block.text) if block.form == "paragraph" and not block.role else None
        if passage.place != "furniture" and passage.is_heading(body):
            block = replace(block, form="heading", level=max(1, bisect(sizes, -round(passage.size))))
        elif bullet and block.text[bullet.end() :]:
            indent, cut = passage.lines[0].left - passage.column.left, bullet.end()
            indents = [*(each for each in indents if each < indent - body.size / 2), indent]
            block = replace(
                block, text=block.text[cut:], form="item", level=len(indents), bold=max(0, block.bold - cut)
            )
        if block.place == "body" and block.form in ("heading", "paragraph") and not block.role:
            indents = []
        yield block


def _block(passage: Passage, body: Body, joiner: Joiner) -> Block:
    """The passage as a table or a plain paragraph."""
    lines, size = passage.lines, round(passage.size / body.size, 2)
    block = Block(
        "", place=passage.place, page=passage.page, size=size, role=passage.role, beside=passage.beside
    )
    if lines[0].grid:
        rows = tuple(tuple(map(_with_doubts_marked, row)) for row in lines[0].grid)
        return replace(block, text=_with_doubts_marked(lines[0].text), form="table", rows=rows)
    text = _with_doubts_marked(joiner.join([line.text for line in lines]))
    italic = sum(len(line.text) for line in lines if line.italic) > _MOSTLY * passage.length
    return replace(block, text=text, bold=min(_bold(lines), len(text)), italic=italic)


def _with_doubts_marked(text: str) -> str:
    return text.replace(DOUBTED, mark("unclear"))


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
