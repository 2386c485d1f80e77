"""Text that a browser makes and the page does not hold: the numbers of lists, and CSS `content`."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import tinycss2
from msgspec import Struct

from rules_index.read.counters import count_label
from rules_index.read.html.css import Declarations

_LIST_ITEM = "list-item"
_STYLES = {
    "decimal": "1",
    "decimal-leading-zero": "01",
    "lower-alpha": "ab",
    "lower-latin": "ab",
    "upper-alpha": "AB",
    "upper-latin": "AB",
    "lower-roman": "i",
    "upper-roman": "I",
}
_TYPES = {"a": "lower-alpha", "A": "upper-alpha", "i": "lower-roman", "I": "upper-roman"}
_UNCOUNTED = frozenset({"none", "disc", "circle", "square"})
_CHANGE = re.compile(r"(-?[A-Za-z_][\w-]*)(?:\s+([-+]?\d{1,6}))?")
_WHOLE = re.compile(r"\s*([-+]?\d{1,6})", re.ASCII)


class _Counter(Struct):
    value: int
    depth: int
    """That of the element which made it. It lasts until that element's parent ends."""
    step: int = 1


class Counters:
    """The counters of CSS Lists 3, as they stand at one place in the page."""

    def __init__(self) -> None:
        self._nested: dict[str, list[_Counter]] = {}
        self._made: dict[int, list[str]] = {}
        self._counted: set[str] = set()

    def open_list(self, attributes: Mapping[str, str], items: int, depth: int) -> None:
        step = -1 if "reversed" in attributes else 1
        start = _whole(attributes.get("start"))
        self._reset(
            _LIST_ITEM, ((items if step < 0 else 1) if start is None else start) - step, depth + 1, step
        )

    def count_item(self, attributes: Mapping[str, str], depth: int) -> None:
        counter, value = self._current(_LIST_ITEM, depth), _whole(attributes.get("value"))
        counter.value = counter.value + counter.step if value is None else value

    def change(self, css: Declarations, depth: int) -> None:
        for name, value in _changes(css, "counter-reset"):
            self._reset(name, int(value or 0), depth)
        for name, value in _changes(css, "counter-increment"):
            self._counted.add(name)
            if name != _LIST_ITEM:
                self._current(name, depth).value += int(value or 1)
        for name, value in _changes(css, "counter-set"):
            self._current(name, depth).value = int(value or 0)

    def follow_list(self, content: str) -> None:
        """A counter that ends an item's label, and that no rule counts, is the item's place in its list."""
        names = [name for function, name, *_ in _parsed(content) if function == "counter"]
        if names and names[-1] not in self._counted and self._nested.get(_LIST_ITEM):
            self._current(names[-1], 0).value = self._nested[_LIST_ITEM][-1].value

    def leave(self, depth: int) -> None:
        """End the counters that an element's children made."""
        for name in self._made.pop(depth + 1, ()):
            nested = self._nested[name]
            while nested and nested[-1].depth > depth:
                nested.pop()

    def item_label(self, style: str) -> str:
        """ "3.", or nothing for a bullet."""
        return "" if style in _UNCOUNTED else f"{self._labels(_LIST_ITEM, style)[-1]}."

    def content(self, value: str, attributes: Mapping[str, str]) -> str:
        """The text of a `content` property, such as `"Rule " counter(rule) ": "`."""
        pieces = []
        for function, first, *rest in _parsed(value):
            if function == "counter":
                pieces.append(self._labels(first, "".join(rest[:1]))[-1])
            elif function == "counters":
                pieces.append("".join(rest[:1]).join(self._labels(first, "".join(rest[1:2]))))
            else:
                pieces.append(attributes.get(first, "")[:200] if function == "attr" else first)
        return "".join(pieces)

    def _labels(self, name: str, style: str) -> list[str]:
        values = [counter.value for counter in self._nested.get(name, ())[-12:]] or [0]
        return ["" if style == "none" else count_label(value, _STYLES.get(style, "1")) for value in values]

    def _reset(self, name: str, value: int, depth: int, step: int = 1) -> None:
        nested = self._nested.setdefault(name, [])
        while nested and nested[-1].depth >= depth:
            nested.pop()
        nested.append(_Counter(value, depth, step))
        self._made.setdefault(depth, []).append(name)

    def _current(self, name: str, depth: int) -> _Counter:
        if not self._nested.get(name):
            self._reset(name, 0, depth)
        return self._nested[name][-1]


def list_style(tag: str, attributes: Mapping[str, str], css: Declarations, inherited: str) -> str:
    """The name of the style in which an element's items are labelled."""
    stated = [word for word in css.get("list-style", "").split() if word in _STYLES or word in _UNCOUNTED]
    if stated:
        return stated[0]
    if tag in ("ol", "li") and attributes.get("type") in _TYPES:
        return _TYPES[attributes["type"]]
    return {"ol": "decimal", "ul": "disc", "menu": "disc"}.get(tag, inherited)


def _changes(css: Declarations, name: str) -> list[tuple[str, str]]:
    return [each for each in _CHANGE.findall(css[name]) if each[0] != "none"] if name in css else []


def _whole(value: str | None) -> int | None:
    found = _WHOLE.match(value or "")
    return int(found[1]) if found else None


@lru_cache(maxsize=256)
def _parsed(value: str) -> list[list[str]]:
    """Each piece as a function's name and its arguments; a string's function has no name."""
    pieces: list[list[str]] = []
    token: Any
    for token in tinycss2.parse_component_value_list(value):
        if token == "/":  # what follows is for screen readers
            break
        if token.type == "string":
            pieces.append(["", token.value])
        elif token.type == "function" and token.lower_name in ("counter", "counters", "attr"):
            arguments = [each.value for each in token.arguments if each.type in ("ident", "string")]
            pieces += [[token.lower_name, *arguments]] * bool(arguments)
    return pieces
