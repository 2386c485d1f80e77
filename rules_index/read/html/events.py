"""An HTML page as a stream of tags and text, each with its style. Nothing is fetched or run."""

import re
from collections.abc import Iterator, Mapping
from typing import Literal

from lxml import etree
from msgspec import Struct

from rules_index.read import limits

_CHUNK = 1 << 20
_UNSEEN = frozenset(
    {"script", "style", "title", "template", "svg", "iframe", "select", "textarea", "noscript"}
)
_BOLD = frozenset({"b", "strong", "th", "h1", "h2", "h3", "h4", "h5", "h6"})
_ITALIC = frozenset({"i", "em", "cite"})
_LENGTH = re.compile(r"(-?\d{0,6}\.?\d{1,20}) ?(pt|px|in|mm|cm|r?em|%|)")
_POINTS = {"pt": 1, "px": 0.75, "": 0.75, "in": 72, "mm": 72 / 25.4, "cm": 72 / 2.54, "rem": 12}
_FONT_SIZES = (7.5, 10, 12, 13.5, 18, 24, 36)
_KEPT = re.compile(
    r"font(?:-size|-weight|-style|-family)?|top|left|bottom|width|height|position|transform"
    r"|list-style(?:-type)?|text-decoration|white-space|line-height"
)


class Element(Struct, gc=False):
    tag: str
    attributes: Mapping[str, str]
    css: dict[str, str]
    size: float = 12
    """In points. This and the rest are inherited."""
    bold: bool = False
    italic: bool = False
    struck: bool = False
    hidden: bool = False
    unseen: bool = False
    """True for scripts and the like, which are not text at all."""

    def length(self, name: str) -> float | None:
        """A property such as "top", in points."""
        return _points(self.css.get(name, ""), self.size)


Event = tuple[Literal["open", "text", "close"], Element, str]


def events_of(source: str, name: str) -> Iterator[Event]:
    if source.count("<") > limits.MAX_TAGS:
        raise limits.too_large(name, f"more than {limits.MAX_TAGS:,} tags")
    listener = _Listener(name)
    parser = etree.HTMLParser(target=listener, encoding="utf-8", no_network=True, huge_tree=True)  # type: ignore[call-arg,arg-type,unused-ignore]
    content = source.encode("utf-8", "replace")
    for at in range(0, len(content), _CHUNK):
        parser.feed(content[at : at + _CHUNK])
        yield from listener.drain()
    parser.close()
    yield from listener.drain()


class _Listener:
    """Takes lxml's calls, so that no tree is built."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._open = [Element("", {}, {})]
        self._events: list[Event] = []
        self._sheet: dict[str, dict[str, str]] = {}
        self._text: list[str] = []
        self._characters = 0

    def drain(self) -> list[Event]:
        events, self._events = self._events, []
        return events

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._flush()
        if len(self._open) > limits.MAX_NESTING:
            raise limits.too_deep(self._name)
        classes = attributes.get("class", "").split()[:20]
        selectors = [
            tag,
            *(f"{on}.{each}" for on in ("", tag) for each in classes),
            f"#{attributes.get('id')}",
        ]
        css = {key: value for each in selectors for key, value in self._sheet.get(each, {}).items()}
        inline = attributes.get("style", "").lower()
        element = _styled(tag, attributes, css | _declarations(inline), self._open[-1])
        element.hidden |= "hidden" in attributes or "display:none" in inline.replace(" ", "")
        self._open.append(element)
        if not element.unseen:
            self._events.append(("open", element, ""))

    def end(self, tag: str) -> None:
        self._flush()
        if self._open[1:] and not (element := self._open.pop()).unseen:
            self._events.append(("close", element, ""))

    def data(self, text: str) -> None:
        self._text.append(text)

    def close(self) -> None:
        self._flush()

    def _flush(self) -> None:
        text, element = "".join(self._text), self._open[-1]
        self._text.clear()
        if element.tag == "style":
            self._add_styles(text)
        elif text and not element.unseen:
            self._characters += len(text.strip())
            limits.check_characters(self._characters, self._name)
            self._events.append(("text", element, text))

    def _add_styles(self, sheet: str) -> None:
        """Only plain selectors count: a tag, a class, or an id. Rules inside @media are passed over."""
        depth = 0
        for rule in sheet.replace("<!--", "").split("}"):
            selectors, _, body = rule.rpartition("{")
            depth += rule.count("{")
            if depth == 1:
                declarations = _declarations(body.lower())
                for selector in selectors.rpartition("*/")[2].split(",")[:50]:
                    self._sheet.setdefault(selector.strip(), {}).update(declarations)
            depth = max(0, depth - 1)


def _declarations(text: str) -> dict[str, str]:
    pairs = (each.partition(":") for each in text.split(";")[:40])
    return {key.strip(): value.strip()[:200] for key, _, value in pairs if _KEPT.fullmatch(key.strip())}


def _styled(tag: str, attributes: Mapping[str, str], css: dict[str, str], parent: Element) -> Element:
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
        parent.hidden,
        parent.unseen or tag in _UNSEEN,
    )


def _points(value: str, em: float) -> float | None:
    found = _LENGTH.fullmatch(value)
    if not found:
        return None
    return float(found[1]) * {"em": em, "%": em / 100, **_POINTS}[found[2]]
