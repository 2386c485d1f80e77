"""Ordinary HTML, whose tags say what each piece of text is."""

import re
from collections.abc import Iterable

from msgspec import Struct, field
from msgspec.structs import replace

from rules_index.model.blocks import Block, Place
from rules_index.read.decode import clean_text
from rules_index.read.draft import Draft
from rules_index.read.html.events import Element, Event
from rules_index.read.html.pictures import picture_of
from rules_index.read.markup import Cell, Run, listed, table_blocks
from rules_index.read.packed import whole
from rules_index.read.symbols import at_level
from rules_index.read.text import read_text

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_BLOCK = re.compile(
    "h[1-6r]|p|div|[uod]l|li|d[td]|t[rdh]|table|caption|pre|blockquote|center|address|section|article|main"
    "|aside|nav|header|footer|figure|figcaption|details|summary|form|fieldset|legend|body|textarea|menu"
)
_SECTIONS = frozenset({"article", "section", "main", "aside", "blockquote", "figure"})
_PLACES: dict[str, Place] = {
    "aside": "sidebar",
    "sidebar": "sidebar",
    "figcaption": "caption",
    "nav": "furniture",
    "navigation": "furniture",
    "navbar": "furniture",
    "breadcrumb": "furniture",
    "breadcrumbs": "furniture",
    "headerlink": "furniture",
    "mw-editsection": "furniture",
}
_TO_THE_END = 60
"""How many rows a cell with `rowspan=0` covers at most."""
_SPACE = re.compile(r"\s+")


class Flow(Struct):
    blocks: list[Block] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    """The pieces of its text that are struck out or hidden."""
    hidden: int = 0
    """How many characters are hidden."""


class _Context(Struct):
    """What an open element hands down to those inside it."""

    like: Block
    blocks: list[Block]
    """Where its blocks go: the document, or a table's cell."""
    rows: list[list[Cell]] = field(default_factory=list)
    depth: int = 0
    sectioned: bool = False
    verbatim: bool = False


def flow_of(events: Iterable[Event]) -> Flow:
    reader = _Reader()
    for kind, element, text in events:
        if kind == "open":
            reader.open(element)
        elif kind == "close":
            reader.close(element)
        else:
            reader.write(element, text)
    reader.flush()
    return reader.flow


class _Reader:
    def __init__(self) -> None:
        self.flow = Flow()
        self._contexts = [_Context(Block(""), self.flow.blocks)]
        self._draft = Draft()
        self._marker = ""
        self._term: Block | None = None

    def open(self, element: Element) -> None:
        tag, outer = element.tag, self._contexts[-1]
        if tag in ("br", "q") and not element.hidden:
            self._draft.add(_run("\n" if tag == "br" else "“", element))
        place = _place(element, outer)
        unseen = element.hidden or element.struck or place == "furniture"
        if not unseen and (picture := picture_of(element)):
            self._draft.add_picture(picture, _run("", element))
        if not _BLOCK.fullmatch(tag):
            self._contexts.append(
                replace(outer, like=replace(outer.like, place=place)) if place == "furniture" else outer
            )
            return
        self.flush()
        inner = replace(
            outer, like=replace(outer.like, place=place), sectioned=outer.sectioned or tag in _SECTIONS
        )
        if tag in _HEADINGS:
            inner.like = replace(inner.like, form="heading", level=_HEADINGS[tag])
        elif tag in ("ol", "ul"):
            inner.depth += 1
        elif tag == "li":
            inner.like = listed(element.label, max(1, outer.depth), 0, Block("", place=place))
            self._marker = element.label
        elif tag == "table":
            inner.rows = [[]]
        elif tag == "tr" and outer.rows:
            outer.rows.append([])
        elif tag in ("td", "th") and outer.rows and not _takes_no_room(element):
            inner.blocks = []
            across, down = (
                whole(element.attributes.get(each, "").strip(), 1) for each in ("colspan", "rowspan")
            )
            outer.rows[-1].append(Cell(inner.blocks, across, down or _TO_THE_END, header=tag == "th"))
        inner.verbatim |= tag in ("pre", "textarea") or element.css.get("white-space", "").startswith("pre")
        self._contexts.append(inner)

    def close(self, element: Element) -> None:
        inner = self._contexts[-1]
        if element.tag == "q" and not element.hidden:
            self._draft.add(_run("”", element))
        elif element.tag in ("pre", "textarea"):
            text = clean_text("".join(run.text for run in self._draft.runs))
            self.flow.blocks += self._draft.unread()
            self._draft = Draft()
            for block in read_text(text):
                place = inner.like.place if block.place == "body" else block.place
                inner.blocks.append(replace(block, place=place, size=element.size))
        if _BLOCK.fullmatch(element.tag):
            self.flush()
        if element.tag == "table":
            inner.blocks += table_blocks(inner.rows, inner.like)
        elif element.tag == "dt" and inner.blocks:
            self._term = inner.blocks[-1]
        elif element.tag == "li":
            self._marker = ""
        self._contexts.pop()

    def write(self, element: Element, text: str) -> None:
        context = self._contexts[-1]
        text = at_level(text, element.level)
        run = _run(text if context.verbatim else _SPACE.sub(" ", text), element)
        removed, navigation = element.struck or element.hidden, context.like.place == "furniture"
        self._draft.add(run, unread=removed or navigation)
        if removed and not navigation and (words := " ".join(clean_text(text).split())):
            self.flow.left_out.append(words)
            self.flow.hidden += len(words) * element.hidden

    def flush(self) -> None:
        context = self._contexts[-1]
        in_cell = context.blocks is not self.flow.blocks
        if blocks := self._draft.blocks(context.like, self._marker, in_cell=in_cell):
            if context.blocks and context.blocks[-1] is self._term and len(self._term.text) < 80:
                blocks[0] = _defined(context.blocks.pop(), blocks[0])
            context.blocks += blocks
            self._marker, self._term = "", None
        self.flow.blocks += self._draft.unread()
        self._draft = Draft()


def _run(text: str, element: Element) -> Run:
    return Run(text, element.bold, element.italic, element.size)


def _takes_no_room(cell: Element) -> bool:
    return cell.hidden and cell.css.get("visibility") != "hidden"


def _defined(term: Block, meaning: Block) -> Block:
    """A term of a definition list becomes the run-in title of its meaning."""
    title = term.text if term.text.endswith((":", ".", "?")) else f"{term.text}:"
    return replace(meaning, text=f"{title} {meaning.text}", bold=len(title))


def _place(element: Element, outer: _Context) -> Place:
    if outer.like.place != "body" or element.tag in ("html", "body", "main"):
        return outer.like.place
    if element.tag == "footer" and not outer.sectioned:
        return "furniture"
    attributes = element.attributes
    names = [element.tag, attributes.get("role"), attributes.get("id"), *attributes.get("class", "").split()]
    return next((_PLACES[name] for name in names if name in _PLACES), "body")
