"""Markdown to blocks, with tables, definition lists and inline HTML."""

import html
import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, get_args

from msgspec import Struct
from msgspec.structs import replace

from rules_index.model.blocks import Block, Form
from rules_index.model.source import Kind
from rules_index.model.text import Role
from rules_index.read.decode import clean_text
from rules_index.read.text import BULLETS, read_text
from rules_index.read.unwrap import CASE_OPENING, ITEM_OPENING, LABEL_OPENING, Joiner, closed

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_COMMENT = re.compile(r"<!--(.*?)(?:-->|$)", re.DOTALL)
_SETTING = re.compile(r"(?:(?P<name>page|kind):? )?(?P<value>\w{1,12})")
_MASTHEAD = re.compile(r"document (?:title|date|scope):")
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
    """The document's blocks. `<!-- page 7 -->` sets the page of what follows.

    `<!-- kind: rules -->` marks a mended copy, whose blocks are taken as they stand.
    """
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
        self._kind: Kind | None = None
        self._role: Role | None = None
        """The role that a comment has given to the next block."""
        self._depth = 0
        self._marker: str | None = None
        """The printed marker of the list item that has just opened; empty for a bullet."""
        self._term = ""

    def take(self, token: "Token", rest: Iterator["Token"]) -> None:
        match token.type:
            case "heading_open" if self._marker is not None and token.markup[0] == "#":
                # In a list, "#" is more often "the number of" than a heading.
                self._marker += f"{token.markup} "
            case "heading_open":
                self._add(_one_line(next(rest)), "heading", int(token.tag[1]))
            case "list_item_open":
                self._open_item(token)
            case "list_item_close":
                self._flush_marker()
                self._depth -= 1
            case "dt_open":
                self._term = _one_line(next(rest)).text.rstrip(":") + ": "
            case "inline":
                for child in token.children or ():
                    if child.type == "html_inline":
                        self._obey_comments(child.content)
                self._paragraphs(_lines(token.children or ()))
            case "table_open":
                self._table(rest)
            case "fence":
                self.blocks += [
                    replace(each, page=self._page, kind=self._kind) for each in read_text(token.content)
                ]
            case "html_block":
                self._html(token.content)
            case "front_matter" if token.content.strip():
                self.blocks.append(Block(" ".join(token.content.split()), place="furniture"))

    def _open_item(self, token: "Token") -> None:
        # A plus sign straight after a bullet is a term of a sum.
        plus = self._marker == "" and token.markup == "+"
        self._flush_marker()
        self._depth += 1
        self._marker = f"{token.info}{token.markup} " if token.info or plus else ""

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
            bullet = None if self._kind or text[0] in "-*+–o" else BULLETS.match(text)
            item = self._marker is not None or bullet is not None
            lead, cut = self._term or self._marker or "", bullet.end() if bullet else 0
            bold = len(lead) + group[0].bold - cut if group[0].bold or self._term else 0
            whole = _Line(lead + text[cut:], bold, all(line.italic for line in group))
            # A printed bullet under a list's own item stands one level further in.
            depth = self._depth + (bullet is not None and (not self._depth or self._marker is not None))
            self._add(whole, "item" if item else "paragraph", depth if item else 0)
            self._marker, self._term = None, ""

    def _add(self, line: _Line, form: Form, level: int, rows: tuple[tuple[str, ...], ...] = ()) -> None:
        if not (text := line.text.strip()):
            return
        bold = max(0, min(line.bold, len(text)))
        block = Block(
            text, form, "body", self._page, level, 1.0, bold, line.italic, rows, self._kind, self._role
        )
        if self._role == "sidebar" or self._role == "caption":
            block = replace(block, place=self._role)
        elif not self._kind and _LINK_DEFINITION.fullmatch(text):
            block = replace(block, place="furniture")
        self.blocks.append(block)
        self._role = None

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
        self._add(_Line(text, italic=False), "table", 0, tuple(map(tuple, rows)))

    def _html(self, source: str) -> None:
        self._obey_comments(source)
        for line in clean_text(html.unescape(_TAG.sub(" ", _COMMENT.sub("", source)))).split("\n\n"):
            self._add(_Line(" ".join(line.split()), italic=False), "paragraph", 0)

    def _obey_comments(self, source: str) -> None:
        for comment in _COMMENT.findall(source):
            if _MASTHEAD.match(comment.strip()):
                self.blocks.append(
                    Block(clean_text(" ".join(html.unescape(comment).split())), place="furniture")
                )
            if not (setting := _SETTING.fullmatch(comment.strip().lower())):
                continue
            value = setting["value"]
            if setting["name"] == "page":
                self._page = int(value) if value.isdecimal() else None
            elif setting["name"] == "kind":
                self._kind = next((kind for kind in get_args(Kind) if kind == value), self._kind)
            elif value not in ("table", "item"):
                self._role = next((role for role in get_args(Role) if role == value), self._role)


def _opens_paragraph(before: _Line, line: _Line) -> bool:
    """Converted documents often leave no blank line between cases, items or questions and answers."""
    if line.hard and not line.text[0].islower():
        return True
    if CASE_OPENING.match(line.text) or line.text[0] in "•·":
        return True
    if (
        CASE_OPENING.match(before.text)
        and line.text[0].isupper()
        and len(before.text) < 0.8 * len(line.text)
        and ":" not in before.text
    ):
        # A case's title, with its text on the next line.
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
