"""Word documents, read from their XML: only there are automatic numbers, text boxes and tracked changes."""

import re
from collections.abc import Callable, Iterator

from rules_index.errors import UmpireError
from rules_index.model.blocks import Block, Place, Reading
from rules_index.model.unread import mark
from rules_index.read import limits
from rules_index.read.docx.numbering import Numbering
from rules_index.read.docx.package import OFF, Package, W, child, setting
from rules_index.read.docx.runs import Runs, within
from rules_index.read.docx.styles import Styles, style_of
from rules_index.read.draft import Aside, Draft, comments_left_out
from rules_index.read.markup import Cell, footnote, left_out, listed, table_blocks, with_relative_sizes
from rules_index.read.packed import Node, Packed, whole

_HEADING = re.compile(r"heading ?([1-9])")
_BODY_TEXT = 9
"""The outline level of a paragraph that is no heading."""


def read_docx(packed: Packed, read_file: Callable[[bytes, str], Reading]) -> Reading:
    """`read_file` reads a document of another format that was inserted whole."""
    package = Package(packed)
    limits.check_characters(sum(len(text.text or "") for text in package.document.iter(W + "t")), packed.name)
    reader = _Reader(package, read_file)
    blocks = with_relative_sizes(reader.blocks(package.document, "body"))
    doubts = (*left_out(reader.left_out), *comments_left_out(len(package.part("comments"))), *reader.doubts)
    return Reading(blocks, "docx", doubts)


class _Reader:
    def __init__(self, package: Package, read_file: Callable[[bytes, str], Reading]) -> None:
        self.left_out: list[str] = []
        self.doubts: list[str] = []
        self._package, self._read_file = package, read_file
        self._styles, self._numbering = Styles(package), Numbering(package)
        self._runs = Runs(package, self._styles)

    def blocks(self, node: Node, place: Place) -> list[Block]:
        found: list[Block] = []
        for group in self._grouped(node):
            if group[0].tag == W + "p":
                found += self._paragraph(group, place, in_cell=node.tag == W + "tc")
            elif group[0].tag == W + "tbl":
                found += self._table(group[0], place)
            else:
                found += self._inserted(group[0])
        return found

    def _grouped(self, node: Node) -> Iterator[list[Node]]:
        """Each table by itself, and each paragraph with any before it whose end is deleted or hidden."""
        group: list[Node] = []
        for each in within(node, W + "p", W + "tbl", W + "altChunk"):
            if group and each.tag != W + "p":
                yield group
                group = []
            group.append(each)
            if not _runs_into_next(each):
                yield group
                group = []
        if group:
            yield group

    def _paragraph(self, pieces: list[Node], place: Place, in_cell: bool) -> list[Block]:
        draft = Draft()
        asides: list[Aside] = []
        page, formed = self._runs.page, pieces[-1]
        for piece in pieces:
            begun = bool(draft.runs)
            start = self._runs.read(piece, draft, asides)
            if not begun and draft.runs:
                page, formed = start, piece
        unread = draft.unread(page)
        self.left_out += (block.text for block in unread)
        if not draft.runs and _runs_into_next(formed):
            return unread
        like, marker = self._form(formed, place, page)
        blocks = draft.blocks(like, marker, in_cell=in_cell) + unread
        for node, sign in asides:
            blocks += footnote(sign, self.blocks(node, place)) if sign else self.blocks(node, "sidebar")
        return blocks

    def _form(self, paragraph: Node, place: Place, page: int | None) -> tuple[Block, str]:
        """What kind of block the paragraph is, and its automatic number."""
        styles, style = self._styles, style_of(paragraph)
        name = (styles.inherited(style, "name") or style).lower()
        place = "caption" if name == "caption" else "furniture" if name.startswith("toc ") else place
        named = _HEADING.fullmatch(name)
        rank = int(named[1]) if named else whole(styles.of_paragraph(paragraph, "outlineLvl"), _BODY_TEXT) + 1
        listing = styles.of_paragraph(paragraph, "numPr", "numId")
        stated = styles.of_paragraph(paragraph, "numPr", "ilvl")
        depth = whole(stated, 0) if stated else self._numbering.level_of(listing, styles.lineage(style))
        label = self._numbering.next_label(listing, depth)
        rank = 1 if name == "title" else rank if rank <= _BODY_TEXT else 0
        return listed(label, depth + 1, rank, Block("", place=place, page=page)), label or ""

    def _table(self, table: Node, place: Place) -> list[Block]:
        rows: list[list[Cell]] = []
        struck: list[Block] = []
        above: dict[int, Cell] = {}
        for row in within(table, W + "tr"):
            if child(row, "trPr", "del") is not None:
                continue
            header = setting(row, "trPr", "tblHeader") not in OFF
            column = whole(setting(row, "trPr", "gridBefore"), 0)
            rows.append([Cell([], column, header=header)] if column else [])
            start = end = self._runs.page
            for node in within(row, W + "tc"):
                if child(node, "tcPr", "cellDel") is not None:
                    continue
                # Word marks a page break in every cell of the row that it falls in.
                self._runs.page = start
                blocks = self.blocks(node, place)
                end = end and max(end, self._runs.page or 0)
                struck += (block for block in blocks if block.place == "furniture")
                kept = [block for block in blocks if block.place != "furniture"]
                cell = Cell(kept, whole(setting(node, "tcPr", "gridSpan"), 1), header=header)
                if _continues(node, "vMerge") and column in above and not kept:
                    above[column].down += 1
                elif _continues(node, "hMerge") and rows[-1] and not kept:
                    rows[-1][-1].across += cell.across
                else:
                    above[column] = cell
                    rows[-1].append(cell)
                column += cell.across
            self._runs.page = end
        return table_blocks(rows, Block("", place=place)) + struck

    def _inserted(self, chunk: Node) -> list[Block]:
        path = self._package.target(chunk)
        name = path.rpartition("/")[2]
        try:
            reading = self._read_file(self._package.packed.read(path), name)
        except UmpireError:
            return [Block(mark("attachment", name), place="caption", page=self._runs.page)]
        self.doubts += reading.doubts
        return list(reading.blocks)


def _runs_into_next(paragraph: Node) -> bool:
    end = child(paragraph, "pPr", "rPr")
    return end is not None and any(setting(end, name) not in OFF for name in ("del", "moveFrom", "vanish"))


def _continues(cell: Node, merge: str) -> bool:
    return setting(cell, "tcPr", merge) in ("1", "continue")
