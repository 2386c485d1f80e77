"""Word documents, read from their XML: only there are automatic numbers, text boxes and tracked changes."""

import re
from collections.abc import Iterator

from rules_index.model.blocks import Block, Place, Reading
from rules_index.read import limits
from rules_index.read.docx.package import Node, Package, W, setting, whole
from rules_index.read.docx.styles import Numbering, Styles, style_of
from rules_index.read.layout.lines import SUPERSCRIPTS
from rules_index.read.markup import Cell, Run, blocks_of, table_blocks, with_relative_sizes

_SIGNS = {W + "tab": " ", W + "br": "\n", W + "cr": "\n", W + "noBreakHyphen": "-"}
_SYMBOLS = {
    "F02D": "−",
    "F0B7": "•",
    "F0B4": "×",
    "F0A3": "≤",
    "F0B3": "≥",
    "F0B1": "±",
    "F0AE": "→",
    "F0E0": "→",
}
# Deleted and moved text is in the file still, and a drawing is there twice, for old versions of Word.
_PASSED_OVER = (
    W + "del",
    W + "moveFrom",
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback",
)
_HEADING = re.compile(r"heading ?([1-9])")
_OFF = (None, "0", "false", "off")


def read_docx(content: bytes, name: str) -> Reading:
    package = Package(content, name)
    limits.check_characters(sum(len(text.text or "") for text in package.document.iter(W + "t")), name)
    return Reading(with_relative_sizes(_Reader(package).blocks(package.document, "body")), "docx")


def _within(node: Node, *tags: str) -> Iterator[Node]:
    """The outermost elements of these kinds, whatever wraps them."""
    for child in node:
        if child.tag in tags:
            yield child
        elif child.tag not in _PASSED_OVER:
            yield from _within(child, *tags)


class _Reader:
    def __init__(self, package: Package) -> None:
        self._styles, self._numbering = Styles(package), Numbering(package)
        self._notes = {
            (f"{note.tag}Reference", note.get(W + "id")): note
            for part in ("footnotes", "endnotes")
            for note in package.part(part)
        }
        # Word records where its pages last broke; other programs do not, and then pages are unknown.
        paged = next(package.document.iter(W + "lastRenderedPageBreak"), None) is not None
        self._page = 1 if paged else None

    def blocks(self, node: Node, place: Place) -> list[Block]:
        found: list[Block] = []
        for child in _within(node, W + "p", W + "tbl"):
            found += self._paragraph(child, place) if child.tag == W + "p" else self._table(child, place)
        return found

    def _paragraph(self, paragraph: Node, place: Place) -> list[Block]:
        style, page = style_of(paragraph), self._page
        runs: list[Run] = []
        struck: list[Run] = []
        asides: list[Node] = []
        for run in _within(paragraph, W + "r"):
            bold, italic, *unread = (
                self._styles.of_run(run, style, name) not in _OFF
                for name in ("b", "i", "strike", "dstrike", "vanish")
            )
            size = whole(self._styles.of_run(run, style, "sz"), self._styles.size)
            text = self._text(run, asides)
            if setting(run, "rPr", "vertAlign") == "superscript":
                text = text.translate(SUPERSCRIPTS)
            if not runs:
                page = self._page
            if text:
                (struck if any(unread) else runs).append(Run(text, bold, italic, size))
        like, marker = self._form(paragraph, place, page)
        blocks = blocks_of(runs, like, marker) + blocks_of(struck, Block("", place="furniture", page=page))
        return blocks + [block for aside in asides for block in self.blocks(aside, "sidebar")]

    def _text(self, run: Node, asides: list[Node]) -> str:
        """A run's text. Its footnotes and text boxes are added to `asides`."""
        pieces = []
        for child in run:
            if child.tag == W + "t":
                pieces.append((child.text or "").replace("\n", " "))
            elif child.tag in _SIGNS:
                pieces.append(_SIGNS[child.tag])
            elif child.tag == W + "sym":
                pieces.append(_SYMBOLS.get(child.get(W + "char", "").upper(), " "))
            elif child.tag == W + "lastRenderedPageBreak" and self._page:
                self._page += 1
            elif (note := self._notes.pop((child.tag, child.get(W + "id")), None)) is not None:
                asides.append(note)
            elif child.tag != W + "rPr":
                asides += _within(child, W + "txbxContent")
        return "".join(pieces)

    def _form(self, paragraph: Node, place: Place, page: int | None) -> tuple[Block, str]:
        """What kind of block the paragraph is, and its automatic number."""
        styles = self._styles
        name = (styles.inherited(style_of(paragraph), "name") or style_of(paragraph)).lower()
        place = "caption" if name == "caption" else "furniture" if name.startswith("toc ") else place
        named = _HEADING.fullmatch(name)
        rank = int(named[1]) if named else whole(styles.of_paragraph(paragraph, "outlineLvl"), 9) + 1
        depth = whole(styles.of_paragraph(paragraph, "numPr", "ilvl"), 0)
        label = self._numbering.next_label(styles.of_paragraph(paragraph, "numPr", "numId"), depth)
        if rank < 10 or name == "title":
            return Block("", "heading", place, page, 1 if name == "title" else rank), label or ""
        if label is None or re.search(r"\d\.\d", label):
            return Block("", "paragraph", place, page), label or ""
        return Block("", "item", place, page, depth + 1), label

    def _table(self, table: Node, place: Place) -> list[Block]:
        rows: list[list[Cell]] = []
        struck: list[Block] = []
        above: dict[int, Cell] = {}
        for row in _within(table, W + "tr"):
            rows.append([])
            header = setting(row, "trPr", "tblHeader") not in _OFF
            column, start = 0, self._page
            end = start
            for node in _within(row, W + "tc"):
                # Word marks a page break in every cell of the row that it falls in.
                self._page = start
                blocks = self.blocks(node, place)
                end = end and max(end, self._page or 0)
                struck += (block for block in blocks if block.place == "furniture")
                kept = [block for block in blocks if block.place != "furniture"]
                cell = Cell(kept, whole(setting(node, "tcPr", "gridSpan"), 1), header=header)
                if setting(node, "tcPr", "vMerge") in ("1", "continue") and column in above and not kept:
                    above[column].down += 1
                else:
                    above[column] = cell
                    rows[-1].append(cell)
                column += cell.across
            self._page = end
        return table_blocks(rows, Block("", place=place)) + struck
