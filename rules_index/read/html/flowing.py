"""Ordinary HTML, whose tags say what each piece of text is."""

import re
from collections.abc import Iterable

from msgspec import Struct, field
from msgspec.structs import replace

from rules_index.model.blocks import Block, Place
from rules_index.read.decode import clean_text
from rules_index.read.html.events import Element, Event
from rules_index.read.layout.lines import SUPERSCRIPTS
from rules_index.read.markup import Cell, Run, blocks_of, count_label, table_blocks
from rules_index.read.text import read_text

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_BLOCK = re.compile(
    "h[1-6r]|p|div|[uod]l|li|d[td]|t[rdh]|table|caption|pre|blockquote|center|address|section|article|main"
    "|aside|nav|header|footer|figure|figcaption|details|summary|form|fieldset|legend|body"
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
_COUNTERS = {
    "lower-alpha": "a",
    "upper-alpha": "A",
    "lower-latin": "a",
    "lower-roman": "i",
    "upper-roman": "I",
}
_SPACE = re.compile(r"\s+")


class _List(Struct):
    style: str
    """As in HTML's `type`; empty for bullets."""
    count: int


class _Context(Struct):
    """What an open element hands down to those inside it."""

    like: Block
    blocks: list[Block]
    """Where its blocks go: the document, or a table's cell."""
    rows: list[list[Cell]] = field(default_factory=list)
    listing: _List | None = None
    depth: int = 0
    sectioned: bool = False
    verbatim: bool = False


def flowing_blocks(events: Iterable[Event]) -> list[Block]:
    reader = _Reader()
    for kind, element, text in events:
        if kind == "open":
            reader.open(element)
        elif kind == "close":
            reader.close(element)
        else:
            reader.write(element, text)
    reader.flush()
    return reader.blocks


class _Reader:
    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self._contexts = [_Context(Block(""), self.blocks)]
        self._runs: list[Run] = []
        self._unread: list[Run] = []
        """Text that is struck out, hidden or for navigation."""
        self._marker = ""
        self._term: Block | None = None

    def open(self, element: Element) -> None:
        tag, outer = element.tag, self._contexts[-1]
        if tag in ("br", "q"):
            self._runs.append(Run("\n" if tag == "br" else "“", element.bold, element.italic, element.size))
        place = _place(element, outer)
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
            inner.listing, inner.depth = (
                _List(_counter(element), _number(element, "start", 1) - 1),
                outer.depth + 1,
            )
        elif tag == "li":
            inner.like = replace(inner.like, form="item", level=max(1, outer.depth))
            if (listing := outer.listing) and listing.style:
                listing.count = _number(element, "value", listing.count + 1)
                self._marker = count_label(listing.count, listing.style) + "."
        elif tag == "table":
            inner.rows = [[]]
        elif tag == "tr" and outer.rows:
            outer.rows.append([])
        elif tag in ("td", "th") and outer.rows:
            inner.blocks = []
            spans = _number(element, "colspan", 1), _number(element, "rowspan", 1)
            outer.rows[-1].append(Cell(inner.blocks, *spans, header=tag == "th"))
        inner.verbatim |= tag == "pre" or element.css.get("white-space", "").startswith("pre")
        self._contexts.append(inner)

    def close(self, element: Element) -> None:
        inner = self._contexts[-1]
        if element.tag == "q":
            self._runs.append(Run("”", element.bold, element.italic, element.size))
        elif element.tag == "pre":
            text = clean_text("".join(run.text for run in self._runs))
            self._runs.clear()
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
        if element.tag == "sup":
            text = text.translate(SUPERSCRIPTS)
        run = Run(
            text if context.verbatim else _SPACE.sub(" ", text), element.bold, element.italic, element.size
        )
        if element.struck or element.hidden or context.like.place == "furniture":
            self._unread += [run, Run(" ")]
        else:
            self._runs.append(run)

    def flush(self) -> None:
        context = self._contexts[-1]
        if self._runs and (blocks := blocks_of(self._runs, context.like, self._marker)):
            if context.blocks and context.blocks[-1] is self._term and len(self._term.text) < 80:
                blocks[0] = _defined(context.blocks.pop(), blocks[0])
            context.blocks += blocks
            self._marker, self._term = "", None
        if self._unread:
            self.blocks += blocks_of(self._unread, Block("", place="furniture"))
        self._runs, self._unread = [], []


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


def _counter(element: Element) -> str:
    style = element.css.get("list-style-type") or element.css.get("list-style", "")
    if element.tag == "ul" or "none" in style:
        return ""
    return _COUNTERS.get(style) or element.attributes.get("type") or "1"


def _number(element: Element, attribute: str, default: int) -> int:
    value = element.attributes.get(attribute, "").strip()
    return int(value) if value.isdecimal() and len(value) < 6 else default
