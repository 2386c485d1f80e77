"""Markdown to blocks, with tables, definition lists and inline HTML."""

import html
import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, get_args

from msgspec.structs import replace

from rules_index.model.blocks import Block, Form, Reading
from rules_index.model.source import Kind
from rules_index.model.text import Role
from rules_index.read.decode import clean_text
from rules_index.read.markdown.inline import Inline, InlineLine, operator_rule
from rules_index.read.markup import left_out
from rules_index.read.text import BULLETS, read_text, with_signs_joined
from rules_index.read.text_pages import running_heads
from rules_index.read.unwrap import CASE_OPENING, ITEM_OPENING, LABEL_OPENING, Joiner, closed

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_COMMENT = re.compile(r"<!--(.*?)(?:-->|$)", re.DOTALL)
_SETTING = re.compile(r"(?:(?P<name>page|kind):? )?(?P<value>\w{1,12})")
_MENDED = re.compile(r"<!--\s*kind\b", re.IGNORECASE)
_MASTHEAD = re.compile(r"document (?:title|date|scope):")
_CELL_EDGE = re.compile(r"(?<!\\)\|")
_WIDEST_TABLE = 60
_LINK_DEFINITION = re.compile(r"\[[^\]]{1,200}\]: +<?(?:https?:|#|/|\./)\S+")


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt
    from mdit_py_plugins.deflist import deflist_plugin
    from mdit_py_plugins.front_matter import front_matter_plugin

    # Indented text is text, and "[6.37]: ..." is a case rather than a link's definition.
    parser = (
        MarkdownIt("commonmark", {"maxNesting": 40})
        .enable(["table", "strikethrough"])
        .disable(["code", "reference"])
    )
    parser.inline.ruler.before("emphasis", "operator", operator_rule)
    return parser.use(deflist_plugin).use(front_matter_plugin)


def read_markdown(text: str, name: str) -> Reading:
    """The document's blocks. `<!-- page 7 -->` sets the page of what follows.

    `<!-- kind: rules -->` marks a mended copy, whose blocks are taken as they stand.
    """
    text, heads = _without_running_heads(with_signs_joined(text.replace("\f", "\n")))
    reader = _Reader(text, name)
    tokens = iter(_parser().parse(text))
    for token in tokens:
        reader.take(token, tokens)
    return Reading((*reader.blocks, *heads), "markdown", left_out(reader.inline.left_out))


def _without_running_heads(text: str) -> tuple[str, list[Block]]:
    """The text less the running heads that a conversion from PDF left in it, and those as furniture."""
    lines = text.split("\n")
    heads: list[Block] = []
    for at in () if _MENDED.search(text) else running_heads(lines):
        if not lines[at].lstrip().startswith(("<", "|", "#")):  # a tag, a table's row or a heading
            heads.append(Block(clean_text(lines[at].strip()), place="furniture"))
            lines[at] = ""
    return "\n".join(lines), heads


class _Reader:
    def __init__(self, text: str, name: str) -> None:
        self.blocks: list[Block] = []
        self.inline = Inline(text)
        self._name = name
        self._source = text.split("\n")
        self._table_ends = [at for at, line in enumerate(self._source) if "</table" in line.lower()]
        self._read_to = 0
        """The lines before this one have been read, as part of an HTML table."""
        self._joiner = Joiner(text)
        self._numbers: dict[int, tuple[str, int]] = {}
        """For the numbered list at each depth: its first number as written, and its last as shown."""
        self._page: int | None = None
        self._kind: Kind | None = None
        self._role: Role | None = None
        """The role that a comment has given to the next block."""
        self._depth = 0
        self._marker: str | None = None
        """The printed marker of the list item that has just opened; empty for a bullet."""
        self._term = ""

    def take(self, token: "Token", rest: Iterator["Token"]) -> None:
        if token.map and token.map[0] < self._read_to and token.type != "list_item_open":
            return
        match token.type:
            case "ordered_list_open":
                self._numbers.pop(self._depth + 1, None)
            case "heading_open" if self._marker is not None and token.markup[0] == "#":
                # In a list, "#" is more often "the number of" than a heading.
                self._marker += f"{token.markup} "
            case "heading_open":
                self._add(self.inline.one_line(next(rest)), "heading", int(token.tag[1]))
            case "list_item_open":
                self._open_item(token)
            case "list_item_close":
                self._flush_marker()
                self._depth -= 1
            case "dt_open":
                self._term = self.inline.one_line(next(rest)).text.rstrip(":") + ": "
            case "inline":
                for child in token.children or ():
                    if child.type == "html_inline":
                        self._obey_comments(child.content)
                if figures := self.inline.figures(token):
                    self.blocks.append(Block(figures, place="caption", page=self._page, kind=self._kind))
                else:
                    self._paragraphs(self.inline.lines(token))
            case "table_open":
                self._table(rest)
            case "fence":
                self.blocks += [
                    replace(each, page=self._page, kind=self._kind) for each in read_text(token.content)
                ]
            case "html_block":
                self._html(self._with_whole_table(token))
            case "front_matter" if token.content.strip():
                self.blocks.append(Block(" ".join(token.content.split()), place="furniture"))

    def _open_item(self, token: "Token") -> None:
        # A plus sign straight after a bullet is a term of a sum.
        plus = self._marker == "" and token.markup == "+"
        self._flush_marker()
        self._depth += 1
        self._marker = f"{self._number(token.info)}{token.markup} " if token.info or plus else ""

    def _number(self, written: str) -> str:
        """A list whose items are all written "1." is shown as 1, 2, 3. Other numbers are the book's own."""
        if not written or self._kind:
            return written
        first, last = self._numbers.get(self._depth, ("", 0))
        shown = last + 1 if written == first else int(written)
        self._numbers[self._depth] = written if first in ("", written) else "mixed", shown
        return str(shown) if written == first else written

    def _flush_marker(self) -> None:
        """Keep the number of an item that has no text of its own."""
        if self._marker:
            self._add(InlineLine(self._marker, italic=False), "item", self._depth)
        self._marker = None

    def _paragraphs(self, lines: list[InlineLine]) -> None:
        groups: list[list[InlineLine]] = []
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
            whole = InlineLine(lead + text[cut:], bold, all(line.italic for line in group))
            # A printed bullet under a list's own item stands one level further in.
            depth = self._depth + (bullet is not None and (not self._depth or self._marker is not None))
            self._add(whole, "item" if item else "paragraph", depth if item else 0)
            self._marker, self._term = None, ""

    def _add(self, line: InlineLine, form: Form, level: int, rows: tuple[tuple[str, ...], ...] = ()) -> None:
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
        line = ""
        for token in rest:
            if token.type == "table_close":
                break
            if token.type == "tr_open":
                rows.append([])
                line = self._source[token.map[0]] if token.map else ""
            elif token.type == "inline":
                rows[-1].append(self.inline.one_line(token).text)
            elif token.type == "tr_close":
                rows[-1] += self._excess_cells(line, len(rows[-1]))
        width = max(map(len, rows))
        rows = [row + [""] * (width - len(row)) for row in rows]
        text = "\n".join(" | ".join(row) for row in rows if any(row))
        self._add(InlineLine(text, italic=False), "table", 0, tuple(map(tuple, rows)))

    def _excess_cells(self, line: str, width: int) -> list[str]:
        """The cells of a row that is longer than the header, which Markdown would drop."""
        cells = _CELL_EDGE.split(line.lstrip("> \t").removeprefix("|").rstrip("| \t"))[width:_WIDEST_TABLE]
        return [self.inline.one_line(_parser().parseInline(cell)[0]).text for cell in cells]

    def _with_whole_table(self, token: "Token") -> str:
        """A blank line ends a block of HTML, but must not end a table."""
        opening = token.content.lower()
        start, end = token.map or (0, 0)
        closing = bisect_left(self._table_ends, end)
        if opening.count("<table") <= opening.count("</table") or closing == len(self._table_ends):
            return token.content
        self._read_to = self._table_ends[closing] + 1
        return "\n".join(self._source[start : self._read_to])

    def _html(self, source: str) -> None:
        self._obey_comments(source)
        if not (source := _COMMENT.sub("", source).strip()):
            return
        from rules_index.read.html import read_fragment

        flow = read_fragment(source, self._name)
        self.inline.left_out += flow.left_out
        for block in flow.blocks:
            if block.place == "body":
                self._add(
                    InlineLine(block.text, block.bold, block.italic), block.form, block.level, block.rows
                )
            else:
                self.blocks.append(replace(block, page=self._page, size=1.0, kind=self._kind))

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


def _opens_paragraph(before: InlineLine, line: InlineLine) -> bool:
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
