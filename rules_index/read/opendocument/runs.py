"""What one paragraph of an OpenDocument file holds: its words, formulas, pictures and notes."""

import re

from rules_index.read.draft import Aside, Draft, embedded, picture
from rules_index.read.markup import Run
from rules_index.read.opendocument.styles import DRAW, OFFICE, SVG, TEXT, Look, Styles
from rules_index.read.packed import Node, Packed
from rules_index.read.symbols import at_level, in_font

_ADDRESS = "{http://www.w3.org/1999/xlink}href"
_SIGNS = {TEXT + "s": " ", TEXT + "tab": " ", TEXT + "line-break": "\n"}
_NOT_TEXT = frozenset({TEXT + "number", TEXT + "ruby-text", TEXT + "script", OFFICE + "event-listeners"})
_SPACE = re.compile(r"[ \t\r\n]+")


class Runs:
    def __init__(self, packed: Packed, styles: Styles, paged: bool) -> None:
        self._packed, self._styles = packed, styles
        self.page = 1 if paged else None
        self.comments = 0

    def read(self, node: Node, look: Look, draft: Draft, asides: list[Aside]) -> None:
        """Add what an element holds to `draft`, and its footnotes and text boxes to `asides`."""
        self._write(node.text, look, draft)
        for child in node:
            self.take(child, look, draft, asides)
            self._write(child.tail, look, draft)

    def take(self, node: Node, look: Look, draft: Draft, asides: list[Aside]) -> None:
        if node.tag in _SIGNS:
            draft.add(Run(_SIGNS[node.tag], look.bold, look.italic, look.size), unread=look.removed)
        elif node.tag == TEXT + "soft-page-break":
            self.turn_page()
        elif node.tag == TEXT + "note":
            sign = at_level((node.findtext(TEXT + "note-citation") or "").strip()[:10] or "*", "raised")
            draft.add(Run(sign, look.bold, look.italic, look.size), unread=look.removed)
            asides += (
                Aside(body, sign) for body in node.iterchildren(TEXT + "note-body") if not look.removed
            )
        elif node.tag == OFFICE + "annotation":
            self.comments += 1
        elif node.tag.startswith(DRAW):
            self._drawing(node, look, draft, asides)
        elif node.tag not in _NOT_TEXT and node.get(TEXT + "is-hidden") != "true":
            self.read(node, self._styles.look("text", node.get(TEXT + "style-name"), look), draft, asides)

    def turn_page(self) -> None:
        self.page = self.page and self.page + 1

    def _write(self, text: str | None, look: Look, draft: Draft) -> None:
        if text:
            shown = at_level(in_font(_SPACE.sub(" ", text), look.font), look.level)
            draft.add(Run(shown, look.bold, look.italic, look.size), unread=look.removed)

    def _drawing(self, node: Node, look: Look, draft: Draft, asides: list[Aside]) -> None:
        like = Run("", look.bold, look.italic, look.size)
        description = node.findtext(SVG + "title") or node.findtext(SVG + "desc") or ""
        inserted = next(node.iterchildren(DRAW + "object", DRAW + "object-ole"), None)
        if look.removed:
            return
        if inserted is not None:
            if formula := self._formula(inserted):
                draft.add(Run(formula, size=look.size))
            else:
                draft.add_picture(embedded(description or node.get(DRAW + "name", "")), like)
        elif node.find(DRAW + "image") is not None:
            draft.add_picture(picture(description), like)
        elif node.find(TEXT + "p") is not None or node.tag == DRAW + "text-box":
            asides.append(Aside(node))
        else:
            for child in node:
                self._drawing(child, look, draft, asides)

    def _formula(self, inserted: Node) -> str | None:
        from rules_index.read.html.formulas import formula_in

        path = f"{inserted.get(_ADDRESS, '').removeprefix('./').rstrip('/')}/content.xml"
        return (
            formula_in(self._packed.markup(path).decode("utf-8", "replace"))
            if path in self._packed.members
            else None
        )
