"""What one paragraph of a docx holds: its words, signs, equations, pictures and notes."""

from collections.abc import Iterator

from rules_index.model.unread import mark
from rules_index.read.docx.formulas import formula
from rules_index.read.docx.package import OFF, M, Package, W
from rules_index.read.docx.styles import Styles, style_of
from rules_index.read.draft import Aside, Draft, Picture, embedded, picture
from rules_index.read.fields import field_text
from rules_index.read.markup import Run
from rules_index.read.packed import Node, whole
from rules_index.read.symbols import Level, at_level, in_font, is_symbol_font

_COMPATIBILITY = "{http://schemas.openxmlformats.org/markup-compatibility/2006}"
_SIGNS = {
    W + "tab": " ",
    W + "ptab": " ",
    W + "br": "\n",
    W + "cr": "\n",
    W + "noBreakHyphen": "-",
    W + "softHyphen": "\xad",
}
_LEVELS: dict[str | None, Level] = {"superscript": "raised", "subscript": "lowered"}
# Deleted and moved text is in the file still, and a drawing is there twice, for old versions of Word.
_PASSED_OVER = (W + "del", W + "moveFrom", _COMPATIBILITY + "Fallback")
_DRAWN = (W + "drawing", W + "pict", W + "object", _COMPATIBILITY + "AlternateContent")


def within(node: Node, *tags: str) -> Iterator[Node]:
    """The outermost elements of these kinds, whatever wraps them."""
    for child in node:
        if child.tag in tags:
            yield child
        elif child.tag not in _PASSED_OVER:
            yield from within(child, *tags)


def _pieces(node: Node) -> Iterator[Node]:
    """The runs and equations, and each field that has no result stored in it."""
    for each in within(node, W + "r", M + "oMath", W + "fldSimple"):
        has_result = (
            each.tag == W + "fldSimple" and next(each.iter(W + "t", W + "sym", *_DRAWN), None) is not None
        )
        yield from _pieces(each) if has_result else [each]


class Runs:
    def __init__(self, package: Package, styles: Styles) -> None:
        self._styles = styles
        self._notes = {
            (f"{note.tag}Reference", note.get(W + "id")): note
            for part in ("footnotes", "endnotes")
            for note in package.part(part)
        }
        self._noted = 0
        self._instruction: list[str] = []
        """Of the field that is open."""
        # Word records where its pages last broke; other programs do not, and then pages are unknown.
        paged = next(package.document.iter(W + "lastRenderedPageBreak"), None) is not None
        self.page = 1 if paged else None

    def read(self, paragraph: Node, draft: Draft, asides: list[Aside]) -> int | None:
        """Add the paragraph to `draft`, and its footnotes and text boxes to `asides`. Gives its page."""
        style, page = style_of(paragraph), self.page
        for node in _pieces(paragraph):
            begun = bool(draft.runs)
            if node.tag == W + "r":
                self._run(node, style, draft, asides)
            else:
                text = formula(node) if node.tag == M + "oMath" else field_text(node.get(W + "instr", ""))
                draft.add(Run(text, size=self._styles.size))
            if not begun:
                page = self.page
        return page

    def _run(self, run: Node, style: str, draft: Draft, asides: list[Aside]) -> None:
        def of_run(name: str) -> str | None:
            return self._styles.of_run(run, style, name)

        bold, italic, *removed = (
            of_run(name) not in OFF for name in ("b", "i", "strike", "dstrike", "vanish")
        )
        size = whole(of_run("sz"), self._styles.size)
        plain, other = of_run("ascii"), of_run("hAnsi")
        fonts, level = (plain or "", other or plain or ""), _LEVELS.get(of_run("vertAlign"))
        for child in run:
            if child.tag in _DRAWN:
                asides += map(Aside, within(child, W + "txbxContent"))
                if not any(removed) and (found := _picture(child)):
                    draft.add_picture(found, Run("", bold, italic, size))
            if text := self._text(child, fonts, asides):
                draft.add(Run(at_level(text, level), bold, italic, size), unread=any(removed))

    def _text(self, node: Node, fonts: tuple[str, str], asides: list[Aside]) -> str:
        """`fonts` are those of ASCII and of other letters."""
        if node.tag == W + "t":
            text = (node.text or "").replace("\n", " ")
            if not any(map(is_symbol_font, fonts)):
                return text
            return "".join(in_font(letter, fonts[not letter.isascii()]) for letter in text)
        if node.tag == W + "sym":
            return _symbol(node.get(W + "char", ""), node.get(W + "font", ""))
        if node.tag == W + "instrText":
            self._instruction.append(node.text or "")
        elif node.tag == W + "fldChar":
            instruction, self._instruction = "".join(self._instruction), []
            return field_text(instruction) if node.get(W + "fldCharType") == "end" else ""
        elif node.tag == W + "ruby":
            return "".join(
                each.text or "" for base in node.iter(W + "rubyBase") for each in base.iter(W + "t")
            )
        elif node.tag == _COMPATIBILITY + "AlternateContent":
            # An emoji: the letter is in the copy for old versions.
            return "".join(each.text or "" for each in node.iterfind(f"{_COMPATIBILITY}Fallback/{W}t"))
        elif node.tag == W + "lastRenderedPageBreak" and self.page:
            self.page += 1
        elif (note := self._notes.pop((node.tag, node.get(W + "id")), None)) is not None:
            self._noted += 1
            asides.append(Aside(note, at_level(str(self._noted), "raised")))
            return asides[-1].sign
        return _SIGNS.get(node.tag, "")


def _symbol(code: str, font: str) -> str:
    try:
        return in_font(chr(int(code, 16)), font)
    except (ValueError, OverflowError):
        return mark("symbol")


def _picture(drawing: Node) -> Picture | None:
    """None for a text box, a line or a plain shape."""

    def first(*names: str) -> "Node | None":
        return next(drawing.iter(*(f"{{*}}{name}" for name in names)), None)

    named = first("docPr", "shape")
    description = "" if named is None else named.get("descr") or named.get("alt") or named.get("title", "")
    if (program := first("OLEObject")) is not None:
        return embedded(description or program.get("ProgID", ""))
    if first("chart", "relIds") is not None:
        return embedded(description or "chart or diagram")
    if first("blip", "imagedata") is not None:
        return picture(description)
    if (lettering := first("textpath")) is not None and lettering.get("string"):
        return picture(lettering.get("string", ""))
    return None
