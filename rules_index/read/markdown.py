"""Markdown to blocks, with tables, definition lists and inline HTML."""

import html
import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING

from msgspec import Struct

from rules_index.model.blocks import Block, Form, Place
from rules_index.read.decode import clean_text
from rules_index.read.text import BULLETS, read_text
from rules_index.read.unwrap import CASE_OPENING, ITEM_OPENING, LABEL_OPENING, Joiner, closed

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_COMMENT = re.compile(r"<!--\s{0,9}(?:page (?P<page>\d{1,5})|(?P<place>sidebar|caption))\s{0,9}-->", re.I)
_TAG = re.compile(r"<(/?)([A-Za-z][A-Za-z0-9]{0,12})[^<>]{0,2000}>")
_LINK_DEFINITION = re.compile(r"\[[^\]]{1,200}\]: +<?(?:https?:|#|/|\./)\S+")


class _Line(Struct):
    text: str = ""
    bold: int = 0
    italic: bool = True
    hard: bool = False
    """Whether the author broke the line before it on purpose."""


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt
    from mdit_py_plugins.deflist import deflist_plugin
    from mdit_py_plugins.front_matter import front_matter_plugin

    # Indented text is text, and "[6.37]: ..." is a case rather than a link's definition.
    parser = MarkdownIt("commonmark", {"maxNesting": 40}).enable("table").disable(["code", "reference"])
    return parser.use(deflist_plugin).use(front_matter_plugin)


def read_markdown(text: str) -> list[Block]:
    """The document's blocks. `<!-- page 7 -->` sets the page of what follows."""
    reader = _Reader(Joiner(text))
    tokens = iter(_parser().parse(text))
    for token in tokens:
        reader.take(token, tokens)
    return reader.blocks


class _Reader:
    def __init__(self, joiner: Joiner) -> None:
        self.blocks: list[Block] = []
        self._joiner = joiner
        self._page: int | None = None
        self._place: Place = "body"
        self._depth = 0
        self._marker: str | None = None
        """The printed marker of the list item that has just opened; empty for a bullet."""
        self._term = ""

    def take(self, token: "Token", rest: Iterator["Token"]) -> None:
        match token.type:
            case "heading_open":
                self._add(_one_line(next(rest)), "heading", int(token.tag[1]))
            case "list_item_open":
                self._depth += 1
                self._flush_marker()
                self._marker = f"{token.info}{token.markup} " if token.info else ""
            case "list_item_close":
                self._flush_marker()
                self._depth -= 1
            case "dt_open":
                self._term = _one_line(next(rest)).text.rstrip(":") + ": "
            case "inline":
                self._paragraphs(_lines(token.children or ()))
            case "table_open":
                self._table(rest)
            case "fence":
                self._add_blocks(read_text(token.content))
            case "html_block":
                self._html(token.content)
            case "front_matter":
                self.blocks.append(Block(" ".join(token.content.split()), place="furniture"))

    def _flush_marker(self) -> None:
        """Keep the number of an item that has no text of its own."""
        if self._marker:
            self._add(_Line(self._marker, italic=False), "item", self._depth)
        self._marker = None

    def _paragraphs(self, lines: list[_Line]) -> None:
        groups: list[list[_Line]] = []
        for line in lines:
            if groups and not _opens_paragraph(groups[-1][-1], line):
                groups[-1].append(line)
            else:
                groups.append([line])
        for group in groups:
            text = self._joiner.join([line.text for line in group])
            bullet = BULLETS.match(text) if self._marker is not None or text[0] not in "-*+–o" else None
            item = self._marker is not None or bullet is not None
            lead, cut = self._term or self._marker or "", bullet.end() if bullet else 0
            bold = len(lead) + group[0].bold - cut if group[0].bold or self._term else 0
            whole = _Line(lead + text[cut:], bold, all(line.italic for line in group))
            self._add(whole, "item" if item else "paragraph", max(self._depth, 1) if item else 0)
            self._marker, self._term = None, ""

    def _add(self, line: _Line, form: Form, level: int) -> None:
        if text := line.text.strip():
            place = "furniture" if _LINK_DEFINITION.fullmatch(text) else self._place
            bold = max(0, min(line.bold, len(text)))
            self.blocks.append(Block(text, form, place, self._page, level, bold=bold, italic=line.italic))
            self._place = "body"

    def _table(self, rest: Iterator["Token"]) -> None:
        rows: list[list[str]] = []
        for token in rest:
            if token.type == "table_close":
                break
            if token.type == "tr_open":
                rows.append([])
            elif token.type == "inline":
                rows[-1].append(_one_line(token).text)
        text = "\n".join(" | ".join(row) for row in rows if any(row))
        if text:
            self.blocks.append(Block(text, "table", self._place, self._page, rows=tuple(map(tuple, rows))))
        self._place = "body"

    def _html(self, source: str) -> None:
        for comment in _COMMENT.finditer(source):
            if comment["page"]:
                self._page = int(comment["page"])
            else:
                self._place = "sidebar" if comment["place"].lower() == "sidebar" else "caption"
        if rest := _COMMENT.sub("", source).strip():
            for line in clean_text(html.unescape(_TAG.sub(" ", rest))).split("\n\n"):
                self._add(_Line(" ".join(line.split()), italic=False), "paragraph", 0)

    def _add_blocks(self, blocks: Sequence[Block]) -> None:
        from msgspec.structs import replace

        self.blocks.extend(replace(block, page=self._page) for block in blocks)


def _opens_paragraph(before: _Line, line: _Line) -> bool:
    """Converted documents often leave no blank line between cases, items or questions and answers."""
    if line.hard and not line.text[0].islower():
        return True
    if CASE_OPENING.match(line.text) or line.text[0] in "•·":
        return True
    opening = line.bold or ITEM_OPENING.match(line.text) or LABEL_OPENING.match(line.text)
    return bool(opening) and (closed(before.text) or before.bold >= len(before.text))


def _one_line(inline: "Token") -> _Line:
    lines = _lines(inline.children or ())
    return _Line(" ".join(line.text for line in lines), italic=False)


def _lines(tokens: Sequence["Token"]) -> list[_Line]:
    """The lines of a paragraph without their markup, each with its opening run of bold."""
    lines = [_Line()]
    depth = {"strong": 0, "em": 0}
    for token in tokens:
        tag, nesting = token.tag, token.nesting
        if token.type == "html_inline" and (found := _TAG.match(token.content)):
            tag, nesting = found[2].lower(), -1 if found[1] else 1
            tag = {"b": "strong", "i": "em"}.get(tag, tag)
        if tag == "br":
            lines.append(_Line(hard=token.type != "softbreak"))
        elif tag in depth:
            depth[tag] = max(0, depth[tag] + nesting)
        elif token.type in ("text", "code_inline"):
            line = lines[-1]
            if depth["strong"] and len(line.text) <= line.bold + 1:
                line.bold = len(line.text) + len(token.content)
            line.italic &= depth["em"] > 0 or not token.content.strip()
            line.text += token.content
    for line in lines:
        line.text = " ".join(clean_text(line.text).split())
    return [line for line in lines if line.text]
