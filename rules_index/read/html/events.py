"""An HTML page as a stream of tags and text, each with its style. Nothing is fetched or run."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Literal

from msgspec import Struct
from selectolax.lexbor import LexborHTMLParser, LexborNode

from rules_index.read import limits
from rules_index.read.html.css import Cascade, Declarations, Sheets, with_variables
from rules_index.read.html.formulas import formula
from rules_index.read.html.generated import Counters, list_style
from rules_index.read.html_source import prepared
from rules_index.read.symbols import Level, in_font, is_symbol_font

_UNSEEN = frozenset(
    {"script", "style", "title", "template", "select", "noscript", "noembed", "datalist", "rp"}
)
EMBEDDED = frozenset({"svg", "iframe", "frame", "object", "embed", "applet", "canvas", "video", "audio"})
"""Elements whose content is not text of the page."""
_BOLD = frozenset({"b", "strong", "th", "h1", "h2", "h3", "h4", "h5", "h6"})
_ITALIC = frozenset({"i", "em", "cite"})
_LEVELS: dict[str, Level] = {"sup": "raised", "super": "raised", "sub": "lowered"}
_LENGTH = re.compile(r"(-?\d{0,6}\.?\d{1,20}) ?(pt|px|in|mm|cm|r?em|%|)")
_POINTS = {"pt": 1, "px": 0.75, "": 0.75, "in": 72, "mm": 72 / 25.4, "cm": 72 / 2.54, "rem": 12}
_FONT_SIZES = (7.5, 10, 12, 13.5, 18, 24, 36)
# The classes of text that is folded away until it is clicked, such as the answers of a FAQ.
_FOLDED = re.compile(r"collaps|accordion|toggle|spoiler|answer|expand|tab-?(?:pane|content)|panel", re.I)
_HIDING = {
    "display": re.compile("none"),
    "visibility": re.compile("hidden|collapse"),
    "opacity": re.compile(r"[0.]+%?"),
    "font-size": re.compile(r"[0.]+[a-z%]*"),
}
# A letter of an icon font, a shape such as ★, or an emoji.
_ICON_GLYPH = re.compile(r"[\u25a0-\u27bf\ue000-\uf8ff\U0001f000-\U0001faff]")
# In "font: bold 12pt Symbol", the name follows the size.
_FAMILY_IN_SHORTHAND = re.compile(r"\d\S* +(\D.*)")


class Element(Struct, gc=False):
    tag: str
    attributes: Mapping[str, str]
    css: Declarations
    size: float = 12
    """In points. This and the next eight are inherited."""
    bold: bool = False
    italic: bool = False
    struck: bool = False
    hidden_by: frozenset[str] = frozenset()
    """The properties that hide it, such as "display"."""
    variables: Declarations = {}
    level: Level | None = None
    symbol_font: str = ""
    list_style: str = "disc"
    label: str = ""
    """A list item's number; or the title of a drawing."""
    empty: bool = False
    drawn: bool = False
    """Whether it is empty, and a style sheet shows a picture or a sign in its place."""

    @property
    def hidden(self) -> bool:
        return bool(self.hidden_by)

    def length(self, name: str) -> float | None:
        """A property such as "top", in points."""
        return _points(self.css.get(name, ""), self.size)


Event = tuple[Literal["open", "text", "close"], Element, str]


class Page:
    """A page, parsed as a browser parses it."""

    def __init__(self, source: str, name: str, sheets: Sheets) -> None:
        self._name = name
        self._tree = LexborHTMLParser(prepared(source, name).encode("utf-8", "replace"))
        self.cascade = Cascade(self._tree, sheets, source.count("<"))

    def events(self, *, all_shown: bool = False) -> Iterator[Event]:
        """With `all_shown`, no element is hidden."""
        counters = Counters()
        characters = 0
        above: list[tuple[LexborNode, Element, Declarations | None]] = []
        parent, node = Element("", {}, {}), self._tree.root
        while node or above:
            if node is None:
                node, element, after = above.pop()
                yield from _generated(element, after, counters, len(above) + 1)
                counters.leave(len(above))
                yield "close", element, ""
                parent, node = above[-1][1] if above else parent, node.next
            elif node.is_text_node:
                text = node.text_content or ""
                characters += len(text.strip())
                limits.check_characters(characters, self._name)
                yield "text", parent, in_font(text, parent.symbol_font) if parent.symbol_font else text
                node = node.next
            elif not node.is_element_node or node.tag in _UNSEEN:
                node = node.next
            else:
                if len(above) > limits.MAX_NESTING:
                    raise limits.too_deep(self._name)
                element, styles = self._element(node, parent, counters, len(above), all_shown)
                before = list(_generated(element, styles.get("before"), counters, len(above) + 1))
                if element.tag == "li" and before and "counter" in styles["before"]["content"]:
                    element.label = before.pop()[2].strip()
                yield "open", element, ""
                yield from before
                above.append((node, element, styles.get("after")))
                if element.tag == "math":
                    yield "text", element, formula(node)
                parent, node = element, None if element.tag in (*EMBEDDED, "math") else node.first_child

    def _element(
        self, node: LexborNode, parent: Element, counters: Counters, depth: int, all_shown: bool
    ) -> tuple[Element, dict[str, Declarations]]:
        tag = node.tag or ""
        attributes = {key: value or "" for key, value in node.attributes.items()}
        styles = self.cascade.styles(node, tag, attributes)
        variables = with_variables(styles[""], parent.variables)
        element = _styled(tag, attributes, styles[""], parent)
        element.variables = variables
        if not all_shown and (element.css or _starts_hidden(element)):
            element.hidden_by = _hidden_by(element)
        element.empty = node.first_child is None
        element.drawn = element.empty and any(map(_draws, styles.values()))
        if tag == "svg" and (title := node.css_first("title")):
            element.label = title.text()
        if "display" not in element.hidden_by:
            _count(node, element, styles.get("marker", {}), counters, depth)
        return element, styles


def _count(node: LexborNode, element: Element, marker: Declarations, counters: Counters, depth: int) -> None:
    if element.tag in ("ol", "ul", "menu"):
        items = sum(child.tag == "li" for child in node.iter()) if "reversed" in element.attributes else 0
        counters.open_list(element.attributes, items, depth)
    counters.change(element.css, depth)
    if element.tag == "li":
        counters.count_item(element.attributes, depth)
        own = counters.content(marker["content"], element.attributes) if "content" in marker else None
        label = counters.item_label(element.list_style) if own is None else own.strip()
        element.label = label if any(map(str.isalnum, label)) else ""


def _generated(element: Element, css: Declarations | None, counters: Counters, depth: int) -> Iterator[Event]:
    """The text that a style sheet puts before or after an element. An icon or a bullet is only ornament."""
    if not css or "content" not in css or element.hidden or css.get("display") == "none":
        return
    counters.change(css, depth)
    if element.tag == "li":
        counters.follow_list(css["content"])
    text = counters.content(css["content"], element.attributes)
    if any(map(str.isalnum, text)) or text.strip() in ("+", "−", "×", "÷", "%", "±", "≥", "≤"):
        # A label is usually kept from its text by a margin.
        spaced = "counter" in css["content"] or css.get("display", "inline") != "inline"
        yield "text", _styled("", {}, css, element), text + " " * spaced


def _draws(css: Declarations) -> bool:
    content = css.get("content", "")
    return "url(" in css.get("background", "") + content or bool(_ICON_GLYPH.search(content))


def _starts_hidden(element: Element) -> bool:
    return "hidden" in element.attributes or (element.tag == "dialog" and "open" not in element.attributes)


def _hidden_by(element: Element) -> frozenset[str]:
    """What hides it or the elements above it. It may undo their visibility and their size of type."""
    attributes = element.attributes
    css = {"display": "none"} | element.css if _starts_hidden(element) else element.css
    own = {name for name, hiding in _HIDING.items() if name in css and hiding.fullmatch(css[name])}
    names = " ".join(attributes.get(key, "") for key in ("class", "id", "role")) if own else ""
    if element.tag in ("html", "body") or _FOLDED.search(names) or attributes.get("hidden") == "until-found":
        own = set()
    undone = {name for name in ("visibility", "font-size") if css.get(name, "inherit") != "inherit"}
    return element.hidden_by - undone | own


def _styled(tag: str, attributes: Mapping[str, str], css: Declarations, parent: Element) -> Element:
    size = _points(css.get("font-size", ""), parent.size) or parent.size * {"big": 1.2, "small": 0.83}.get(
        tag, 1
    )
    if tag == "font" and re.fullmatch(r"[+-]?\d", step := attributes.get("size", "")):
        size = _FONT_SIZES[max(1, min(7, int(step) + 3 * (step[0] in "+-"))) - 1]
    face = (
        " ".join(css.get(key, "") for key in ("font", "font-family", "font-weight", "font-style"))
        if css
        else ""
    )
    weight = css.get("font-weight", "")
    bold = (parent.bold or tag in _BOLD) and weight not in ("normal", "400")
    italic = (parent.italic or tag in _ITALIC) and css.get("font-style") != "normal"
    return Element(
        tag,
        attributes,
        css,
        min(max(size, 1), 1000),
        bold or "bold" in face or weight in ("600", "700", "800", "900"),
        italic or "italic" in face,
        parent.struck or tag in ("s", "del", "strike") or "line-through" in css.get("text-decoration", ""),
        parent.hidden_by,
        parent.variables,
        _LEVELS.get(css.get("vertical-align", "")) or _LEVELS.get(tag) or parent.level,
        _symbol_font(attributes.get("face", "") if tag == "font" else "", css, parent.symbol_font),
        list_style(tag, attributes, css, parent.list_style),
    )


def _symbol_font(face: str, css: Declarations, inherited: str) -> str:
    shorthand = _FAMILY_IN_SHORTHAND.search(css["font"]) if "font" in css else None
    families = css.get("font-family") or (shorthand[1] if shorthand else face)
    if not families or families == "inherit":
        return inherited
    first = families.partition(",")[0].strip(" \"'")
    return first if is_symbol_font(first) else ""


@lru_cache(maxsize=4096)
def _points(value: str, em: float) -> float | None:
    found = _LENGTH.fullmatch(value)
    if not found:
        return None
    return float(found[1]) * {"em": em, "%": em / 100, **_POINTS}[found[2]]
