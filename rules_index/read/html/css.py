"""A page's style sheets: which of the properties that change its text apply to each element."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import islice, product
from typing import Any
from urllib.parse import urljoin

import tinycss2
from msgspec import Struct
from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

Declarations = dict[str, str]
Sheets = Callable[[str], str]
"""From the address of a style sheet to its text, which is empty unless it is packed with the page."""

_KEPT = re.compile(
    r"font(?:-size|-weight|-style|-family)?|top|left|bottom|width|height|position|transform"
    r"|list-style(?:-type)?|text-decoration(?:-line)?|white-space|line-height|vertical-align"
    r"|background(?:-image)?|display|visibility|opacity|content|counter-(?:reset|increment|set)"
)
_CASED = ("content", "counter-reset", "counter-increment", "counter-set")
_SHORTHANDS = {
    "background-image": "background",
    "text-decoration-line": "text-decoration",
    "list-style-type": "list-style",
}
_PSEUDO_ELEMENT = re.compile(r"::?(before|after|marker)$", re.IGNORECASE)
# "p", ".note", "p.note", "#intro": these are looked up by name, and the rest are searched for.
_PLAIN_SELECTOR = re.compile(r"([a-z][a-z0-9]*)?([.#][\w-]+)?", re.IGNORECASE | re.ASCII)
_NAME = re.compile(r"[.#][\w-]+")
_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_ON_SCREEN = re.compile(r"(?:^|,)\s*+(?:only\s++)?(?:screen|all)?\s*+(?:,|$)")
# var(--gone), var(--gone, none)
_VARIABLE = re.compile(r"var\(\s*(--[\w-]+)\s*(?:,([^()]*))?\)", re.IGNORECASE)
# "width: 1111…1px": tinycss2 makes an integer of every number, and Python refuses one of over 4,300 digits.
_OVERLONG_NUMBER = re.compile(r"(?<!\d)(\d{100})\d+")
_MOST_VARIABLES = 500
_MOST_IMPORTS = 100
_MOST_NESTED_SELECTORS = 100
_LONGEST_SHEET = 2_000_000
_MOST_COMPARISONS = 50_000_000
"""Of searched selectors with elements: about a second's work."""
_COST_OF_A_MATCH = 100


class _Rule(Struct, order=True, gc=False):
    """One property of a rule."""

    rank: tuple[bool, int, int, int, int]
    """Its weight in the cascade: importance; its ids, classes and tags; its place."""
    pseudo: str
    name: str
    value: str


class Cascade:
    def __init__(self, page: LexborHTMLParser, sheets: Sheets, tags: int) -> None:
        self._page = page
        self._by_name: dict[str, dict[tuple[bool, str, str], _Rule]] = defaultdict(dict)
        """Of the rules for one selector, only the last to set each property."""
        self._by_element: dict[int, list[_Rule]] = defaultdict(list)
        self._tags, self._comparisons = tags, 0
        self._names: set[str] | None = None
        self._count = 0
        self._sheets, self._room = sheets, _LONGEST_SHEET
        self._imported: set[str] = set()
        self._variables: set[str] = set()
        self.partial = False
        """True if the sheets were too large to be applied in full."""
        self.has_own_counting = False
        """True if they define a style of numbering, which is not followed."""
        with suppress(RecursionError):
            for address, text in _sheets_of(page, sheets):
                self._add_sheet(address, text)

    def styles(self, node: LexborNode, tag: str, attributes: Mapping[str, str]) -> dict[str, Declarations]:
        """The element's properties under "", and those of its "before", "after" and "marker"."""
        names = [f".{each}" for each in attributes.get("class", "").split()[:20]]
        names += [f"#{attributes['id']}"] if "id" in attributes else []
        keys = (tag, *names, *(tag + name for name in names))
        rules = [rule for key in keys for rule in self._by_name.get(key, {}).values()]
        rules += self._by_element.get(node.mem_id, ())
        found: dict[str, Declarations] = {"": _inline(attributes["style"]) if "style" in attributes else {}}
        inline = found[""]
        for rule in sorted(rules):
            if rule.rank[0] or rule.pseudo or rule.name not in inline:
                found[rule.pseudo] = found.get(rule.pseudo, {}) | {rule.name: rule.value}
        return found

    def _add_sheet(self, address: str, text: str) -> None:
        self.partial |= len(text) > self._room
        text, self._room = text[: self._room], max(0, self._room - len(text))
        rules = tinycss2.parse_stylesheet(_OVERLONG_NUMBER.sub(r"\1", text), True, True)
        for imported in filter(None, (_imported(rule, address) for rule in rules)):
            if imported not in self._imported and len(self._imported) < _MOST_IMPORTS:
                self._imported.add(imported)
                self._add_sheet(imported, self._sheets(imported))
        self._add_block(rules, [])

    def _add_block(self, contents: list[Any], selectors: list[str]) -> None:
        """The declarations that are for these selectors, and the rules that are nested among them."""
        self._add_declarations(contents, selectors)
        for rule in contents:
            if rule.type == "qualified-rule":
                inner = _nested(selectors, _selectors(rule.prelude))
            elif rule.type == "at-rule" and rule.content and _applies(rule):
                inner = selectors
            else:
                self.has_own_counting |= getattr(rule, "lower_at_keyword", "") == "counter-style"
                continue
            self._add_block(tinycss2.parse_blocks_contents(rule.content, True, True), inner)

    def _add_declarations(self, contents: list[Any], selectors: list[str]) -> None:
        groups: dict[bool, Declarations] = defaultdict(dict)
        for each in contents:
            if each.type == "declaration" and self._keeps(each.lower_name):
                _declare(groups[each.important], each.lower_name, tinycss2.serialize(each.value))
        for selector in selectors if groups else ():
            pseudo = _PSEUDO_ELEMENT.search(selector)
            selector = (selector[: pseudo.start()] if pseudo else selector) or "*"
            self._count += 1
            weight, target = (*_specificity(selector), self._count), pseudo[1].lower() if pseudo else ""
            rules = [
                _Rule((important, *weight), target, name, value)
                for important, declarations in groups.items()
                for name, value in declarations.items()
            ]
            if plain := _PLAIN_SELECTOR.fullmatch(selector):
                named = self._by_name[(plain[1] or "").lower() + (plain[2] or "")]
                named.update({(each.rank[0], target, each.name): each for each in rules})
            else:
                for node in self._search(selector):
                    self._by_element[node.mem_id] += rules

    def _keeps(self, name: str) -> bool:
        if name.startswith("--") and len(self._variables) < _MOST_VARIABLES:
            self._variables.add(name)
        return name in self._variables or bool(_KEPT.fullmatch(name))

    def _search(self, selector: str) -> list[LexborNode]:
        if self._names is None:
            self._names = {f"#{node.id}" for node in self._page.css("[id]")} | {
                f".{name}"
                for node in self._page.css("[class]")
                for name in (node.attrs["class"] or "").split()
            }
        # Most of a site's rules are for things that are not on this page.
        if "\\" not in selector and not self._names.issuperset(_NAME.findall(_BRACKETS.sub("", selector))):
            return []
        self.partial |= self._comparisons > _MOST_COMPARISONS
        try:
            found = self._page.css(selector) if self._comparisons <= _MOST_COMPARISONS else []
        except SelectolaxError:  # browsers, too, pass over a selector that they do not know
            return []
        self._comparisons += self._tags + _COST_OF_A_MATCH * len(found)
        return found


def _sheets_of(page: LexborHTMLParser, sheets: Sheets) -> Iterator[tuple[str, str]]:
    """The address and the text of each sheet."""
    base = next((node.attributes["href"] or "" for node in page.css("base[href]")), "")
    for node in page.css("style, link[rel~=stylesheet i]:not([rel~=alternate i])"):
        if _ON_SCREEN.search((node.attributes.get("media") or "").lower()):
            address = _resolved(node.attributes.get("href") or "", base)
            yield address, node.text() if node.tag == "style" else sheets(address)


def _imported(rule: Any, beside: str) -> str | None:
    """The address in an @import rule, if that is for the screen."""
    if rule.type != "at-rule" or rule.lower_at_keyword != "import":
        return None
    tokens = [each for each in rule.prelude if each.type != "whitespace"]
    if not tokens or not _ON_SCREEN.search(tinycss2.serialize(tokens[1:]).lower()):
        return None
    named = (each for each in getattr(tokens[0], "arguments", tokens) if each.type in ("url", "string"))
    return next((_resolved(each.value, beside) for each in named), None)


def _resolved(address: str, base: str) -> str:
    try:
        return urljoin(base, address)
    except ValueError:
        return address


def _nested(outer: list[str], inner: Iterable[str]) -> list[str]:
    """Within "p", "&.old" is "p.old" and ".old" is "p .old"."""
    pairs = islice(product(outer, inner), _MOST_NESTED_SELECTORS) if outer else ()
    joined = [(own.replace("&", above) if "&" in own else f"{above} {own}")[:500] for above, own in pairs]
    return joined if outer else list(inner)


def with_variables(css: Declarations, inherited: Declarations) -> Declarations:
    """Puts each variable's value where `css` uses it. Gives the variables, with those that it declares."""

    def resolved(value: str) -> str:
        return _VARIABLE.sub(lambda found: known.get(found[1].lower(), found[2] or "").strip(), value)[:500]

    own = {name: value for name, value in css.items() if name.startswith("--")}
    known = inherited | own if own else inherited
    css.update({name: resolved(resolved(value)) for name, value in css.items() if "var(" in value})
    return known


def _applies(rule: Any) -> bool:
    """Rules for printing, or for screens of a certain size, do not."""
    if rule.lower_at_keyword == "media":
        return bool(_ON_SCREEN.search(tinycss2.serialize(rule.prelude).lower()))
    if rule.lower_at_keyword == "supports":
        return not tinycss2.serialize(rule.prelude).lower().lstrip().startswith("not")
    return bool(rule.lower_at_keyword == "layer")


def _selectors(prelude: list[Any]) -> Iterator[str]:
    tokens: list[Any] = []
    for token in (*prelude, None):
        if token is None or token == ",":
            if selector := tinycss2.serialize(tokens).strip():
                yield selector[:500]
            tokens = []
        elif token.type != "comment":
            tokens.append(token)


def _specificity(selector: str) -> tuple[int, int, int]:
    classes = selector.count(".") + selector.count("[") + selector.count(":") - selector.count(":not(")
    return selector.count("#"), classes, len(re.findall(r"(?:^|[\s>+~])[A-Za-z]", selector))


def _inline(style: str) -> Declarations:
    """Converted PDFs have a style on every line, which is too many for a full parser."""
    found: Declarations = {}
    for each in style.split(";")[:40]:
        name, _, value = each.partition(":")
        if _KEPT.fullmatch(name := name.strip().lower()) or name.startswith("--"):
            _declare(found, name, value.partition("!")[0])
    return found


def _declare(declarations: Declarations, name: str, value: str) -> None:
    value = value.strip()[:500]
    declarations[_SHORTHANDS.get(name, name)] = value if name in _CASED else value.lower()
