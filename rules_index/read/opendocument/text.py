"""A text document (.odt)."""

from collections.abc import Iterator
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from rules_index.model.blocks import Block, Place
from rules_index.read.draft import Aside, Draft
from rules_index.read.markup import Cell, footnote, listed, table_blocks
from rules_index.read.opendocument.numbering import Counter
from rules_index.read.opendocument.runs import Runs
from rules_index.read.opendocument.styles import DRAW, OFFICE, TABLE, TEXT, Look, Styles
from rules_index.read.packed import Node, whole

_ID = "{http://www.w3.org/XML/1998/namespace}id"
_PARAGRAPHS = (TEXT + "p", TEXT + "h")
# Deleted text is kept among the tracked changes.
_NOT_TEXT = frozenset({TEXT + "tracked-changes", OFFICE + "forms"})
_INDEXES = frozenset({TEXT + "table-of-content", TEXT + "alphabetical-index"})
_MOST_REPEATS = 60
_LONGEST_REPEATED = 100


class _Where(Struct, frozen=True):
    place: Place = "body"
    look: Look = Look()
    in_cell: bool = False
    depth: int = 0
    """In a list."""
    list_style: str | None = None
    counter: Counter | None = None


class TextReader:
    def __init__(self, styles: Styles, runs: Runs) -> None:
        self.unread: list[Block] = []
        self._styles, self._runs = styles, runs
        self._begun = False
        self._headings = Counter()
        self._counters: dict[str | None, Counter] = {}
        """By a list's id; and by a style's name, that of the latest list to have it."""

    def blocks(self, node: Node, where: _Where | None = None) -> list[Block]:
        return [block for child in node for block in self._take(child, where or _Where())]

    def _take(self, node: Node, where: _Where, label: str | None = None) -> list[Block]:
        family = "table" if node.tag == TABLE + "table" else "paragraph" if node.tag in _PARAGRAPHS else ""
        before, after = self._styles.breaks(
            family, node.get(TEXT + "style-name") or node.get(TABLE + "style-name")
        )
        if before and self._begun:
            self._runs.turn_page()
        self._begun |= bool(family)
        blocks = self._element(node, where, label)
        if after:
            self._runs.turn_page()
        return blocks

    def _element(self, node: Node, where: _Where, label: str | None) -> list[Block]:
        if node.tag in _PARAGRAPHS or node.tag.startswith(DRAW):
            return self._paragraph(node, where, label)
        if node.tag == TEXT + "list":
            return self._list(node, where)
        if node.tag == TABLE + "table":
            return self._table(node, where)
        if node.tag == TEXT + "soft-page-break":
            self._runs.turn_page()
        elif node.tag == TEXT + "numbered-paragraph":
            counter = self._counters.setdefault(f"#{node.get(TEXT + 'list-id')}", Counter())
            depth, style = whole(node.get(TEXT + "level"), 1), node.get(TEXT + "style-name")
            return self._item(node, replace(where, depth=depth, list_style=style, counter=counter))
        elif node.get(TEXT + "display") == "none":
            where = replace(where, look=replace(where.look, removed=True))
        elif node.tag in _INDEXES:
            where = replace(where, place="furniture")
        return [] if node.tag in _NOT_TEXT else self.blocks(node, where)

    def _paragraph(self, node: Node, where: _Where, label: str | None) -> list[Block]:
        style = node.get(TEXT + "style-name")
        names = self._styles.names(style)
        rank = (
            whole(node.get(TEXT + "outline-level"), 1)
            if node.tag == TEXT + "h"
            else int("title" in names[:2])
        )
        if node.tag == TEXT + "h" and not where.depth:
            label = self._heading_label(node, rank)
        draft, page = Draft(), self._runs.page
        asides: list[Aside] = []
        read = self._runs.read if node.tag in _PARAGRAPHS else self._runs.take
        look = self._styles.look("paragraph", style, where.look)
        read(node, replace(look, removed=look.removed or where.look.removed), draft, asides)
        if not node.text and len(node) and node[0].tag == TEXT + "soft-page-break":
            page = page and page + 1
        place = "caption" if "caption" in names else where.place
        like = listed(label, where.depth, rank, Block("", place=place, page=page))
        self.unread += draft.unread(page)
        blocks = draft.blocks(like, label or "", in_cell=where.in_cell)
        for aside, sign in asides:
            beside = self.blocks(aside, _Where(where.place if sign else "sidebar"))
            blocks += footnote(sign, beside) if sign else beside
        return blocks

    def _heading_label(self, node: Node, rank: int) -> str | None:
        style = self._styles.list_of(node.get(TEXT + "style-name"))
        if node.get(TEXT + "is-list-header") == "true" or style not in (None, self._styles.outline):
            return None
        restarted = node.get(TEXT + "restart-numbering") == "true"
        start = whole(node.get(TEXT + "start-value"), 1) if restarted else None
        return self._headings.next_label(self._styles.lists.get(self._styles.outline), rank, start)

    def _list(self, node: Node, where: _Where) -> list[Block]:
        first = next(node.iter(*_PARAGRAPHS), node).get(TEXT + "style-name")
        style = node.get(TEXT + "style-name") or where.list_style or self._styles.list_of(first)
        counter = where.counter or self._continued(node, style) or Counter()
        self._counters[style] = self._counters[f"#{node.get(_ID)}"] = counter
        inner = replace(where, depth=where.depth + 1, list_style=style, counter=counter)
        return [block for item in node for block in self._item(item, inner)]

    def _continued(self, node: Node, style: str | None) -> Counter | None:
        if style == self._styles.outline:
            return self._headings
        if earlier := node.get(TEXT + "continue-list"):
            return self._counters.get(f"#{earlier}")
        return self._counters.get(style) if node.get(TEXT + "continue-numbering") == "true" else None

    def _item(self, item: Node, where: _Where) -> list[Block]:
        """Only an item that opens with a paragraph is counted: another merely holds a deeper list."""
        opening = next(item.iterchildren(*_PARAGRAPHS, TEXT + "list"), None)
        found: list[Block] = []
        for child in item:
            label = None
            if (
                child is opening
                and child.tag in _PARAGRAPHS
                and item.tag != TEXT + "list-header"
                and where.counter
            ):
                style = self._styles.lists.get(item.get(TEXT + "style-override") or where.list_style)
                start = item.get(TEXT + "start-value")
                label = where.counter.next_label(style, where.depth, whole(start, 1) if start else None)
            found += self._take(child, where, label)
        return found

    def _table(self, table: Node, where: _Where) -> list[Block]:
        inner = _Where(where.place, where.look, in_cell=True)
        rows = []
        for row in rows_of(table):
            if row.tag == TEXT + "soft-page-break":
                self._runs.turn_page()
                continue
            header = row.getparent().tag == TABLE + "table-header-rows"  # type: ignore[union-attr]
            cells = (
                Cell(blocks, *spans_of(node), header=header)
                for node in row.iterchildren(TABLE + "table-cell")
                for blocks in [self.blocks(node, inner)] * _copies(node)
            )
            rows.append(list(islice(cells, _MOST_REPEATS + len(row))))
        return table_blocks(rows, Block("", place=where.place))


def _copies(cell: Node) -> int:
    """How many columns a cell stands for. Only a short one, such as a result, is ever repeated."""
    repeats = min(repeats_of(cell), _MOST_REPEATS)
    return repeats if repeats == 1 or sum(map(len, cell.itertext())) <= _LONGEST_REPEATED else 1


def rows_of(table: Node) -> Iterator[Node]:
    """A table's rows and page breaks, however they are grouped."""
    for child in table:
        if child.tag in (TABLE + "table-row", TEXT + "soft-page-break"):
            yield child
        elif child.tag.startswith(TABLE) and "row" in child.tag.removeprefix(TABLE):
            yield from rows_of(child)


def spans_of(cell: Node) -> tuple[int, int]:
    across, down = (whole(cell.get(f"{TABLE}number-{way}-spanned"), 1) for way in ("columns", "rows"))
    return max(1, across), max(1, down)


def repeats_of(node: Node) -> int:
    """How many cells, columns or rows an element stands for."""
    stated = node.get(TABLE + "number-columns-repeated") or node.get(TABLE + "number-rows-repeated")
    return max(1, whole(stated, 1))
