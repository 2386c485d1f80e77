"""The words of one Markdown paragraph, heading or cell, without their markup."""

import html
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from msgspec import Struct

from rules_index.read.decode import clean_text
from rules_index.read.draft import Picture, apart, picture
from rules_index.read.html_source import closed_elements, is_tag
from rules_index.read.symbols import Level, at_level, with_fractions

if TYPE_CHECKING:
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

_TAG = re.compile(r"<(/?)([A-Za-z][A-Za-z0-9]{0,12})")
# "2*3", "(a)*(b)", "2**3".
_OPERATOR = re.compile(r"(?<=[\d)])(?:\*(?=[\d(])|\*\*(?=\d))")
_SAME_AS = {"b": "strong", "i": "em", "del": "s", "strike": "s", "p": "br", "li": "br", "div": "br"}
_STYLES = ("strong", "em", "s", "sup", "sub")


class InlineLine(Struct):
    text: str = ""
    bold: int = 0
    italic: bool = True
    hard: bool = False
    """Whether the author broke the line before it on purpose."""


class Inline:
    def __init__(self, document: str) -> None:
        self.left_out: list[str] = []
        """The words that are struck out."""
        self._closed = closed_elements(document)

    def one_line(self, inline: "Token") -> InlineLine:
        return InlineLine(" ".join(line.text for line in self.lines(inline)), italic=False)

    def figures(self, inline: "Token") -> str:
        """The marks of a paragraph that holds only pictures; empty for any other."""
        tokens = inline.children or ()
        if any(token.type in ("text", "code_inline") and token.content.strip() for token in tokens):
            return ""
        return clean_text(" ".join(found.alone for found in map(_picture, tokens) if found))

    def lines(self, inline: "Token") -> list[InlineLine]:
        """The lines of a paragraph, each with its opening run of bold."""
        lines = [InlineLine()]
        depth: Counter[str] = Counter()
        last = ""
        for tag, nesting, text in self._pieces(inline.children or ()):
            line = lines[-1]
            if tag in ("br", "softbreak"):
                lines.append(InlineLine(hard=tag == "br"))
            elif tag in _STYLES:
                depth[tag] = max(0, depth[tag] + nesting)
            elif depth["s"]:
                self.left_out.append(" ".join(clean_text(text).split()))
            elif text:
                text = apart(line.text, text) if "img" in (tag, last) else text
                last = tag
                if depth["strong"] and len(line.text) <= line.bold + 1:
                    line.bold = len(line.text) + len(text)
                line.italic &= depth["em"] > 0 or not text.strip()
                level: Level | None = "raised" if depth["sup"] else "lowered" if depth["sub"] else None
                line.text += at_level(text, level)
        for line in lines:
            line.text = with_fractions(" ".join(clean_text(line.text).split()))
        return [line for line in lines if line.text]

    def _pieces(self, tokens: Sequence["Token"]) -> Iterator[tuple[str, int, str]]:
        """Each token as a tag that opens (1) or closes (-1), or as text."""
        products = _products(tokens)
        for at, token in enumerate(tokens):
            if at in products:
                yield "", 0, token.markup
            elif token.type in ("text", "code_inline"):
                yield "", 0, token.content
            elif found := _picture(token):
                yield "img", 0, found.inline
            elif token.type != "html_inline":
                yield token.type if token.type == "softbreak" else token.tag, token.nesting, ""
            elif not is_tag(token.content, self._closed):
                yield "", 0, token.content
            elif tag := _TAG.match(token.content):
                name = tag[2].lower()
                yield _SAME_AS.get(name, name), -1 if tag[1] else 1, " " * (name in ("td", "th"))


def operator_rule(state: "StateInline", silent: bool) -> bool:
    """For the parser: stars between figures or brackets are text, before it can pair them as emphasis."""
    found = _OPERATOR.match(state.src, state.pos, state.posMax)
    if found:
        state.pending += "" if silent else found[0]
        state.pos = found.end()
    return bool(found)


def _products(tokens: Sequence["Token"]) -> set[int]:
    """The places of the stars that are arithmetic and not emphasis: "2*3*4", "range*speed*turns"."""
    places: set[int] = set()
    opened: list[int] = []
    for at, token in enumerate(tokens):
        if token.type == "em_open":
            opened.append(at)
        elif token.type == "em_close" and opened:
            start = opened.pop()
            before, first = tokens[start - 1].content[-1:] if start else "", tokens[start + 1].content[:1]
            after = tokens[at + 1].content[:1] if at + 1 < len(tokens) else ""
            figured = before.isdigit() or first.isdigit() or after.isdigit()
            joined = (before.isalnum() or before == ")") and after.strip(" .,;:)")
            if token.markup == "*" and joined and (figured or after.isalnum() or after == "("):
                places |= {start, at}
    return places


def _picture(token: "Token") -> Picture | None:
    if token.type == "image":
        description, address = token.content, str(token.attrGet("src"))
    elif token.type == "html_inline" and token.content[:4].lower() == "<img":
        description, address = (_attribute(token.content, name) for name in ("alt", "src"))
    else:
        return None
    return picture(description, "" if address.startswith("data:") else PurePosixPath(address).name)


def _attribute(tag: str, name: str) -> str:
    found = re.search(rf"""\s{name}\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]*))""", tag, re.IGNORECASE)
    return html.unescape("".join(found.groups(""))) if found else ""
