"""OpenDocument's styles: how text looks, and how lists are numbered."""

import re
from functools import cache

from msgspec import Struct

from rules_index.read.packed import Node
from rules_index.read.symbols import Level

OFFICE, TEXT, TABLE, STYLE, DRAW = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "text", "table", "style", "drawing")
)
_FO = "{urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0}"
SVG = "{urn:oasis:names:tc:opendocument:xmlns:svg-compatible:1.0}"
_LONGEST_CHAIN = 20
_SIZE = re.compile(r"(\d{1,4}(?:\.\d{1,4})?)(pt|%)")


class Look(Struct, frozen=True):
    bold: bool = False
    italic: bool = False
    size: float = 12
    removed: bool = False
    """Struck out or hidden."""
    level: Level | None = None
    font: str = ""


class Styles:
    def __init__(self, *sheets: Node) -> None:
        """The styles of a later sheet take the place of those with the same name in an earlier one."""

        def named(tag: str) -> dict[str | None, Node]:
            return {each.get(STYLE + "name"): each for sheet in sheets for each in sheet.iter(tag)}

        self._styles = {
            (each.get(STYLE + "family"), each.get(STYLE + "name")): each
            for sheet in sheets
            for each in sheet.iter(STYLE + "style")
        }
        self._fonts = {
            name: each.get(SVG + "font-family", "") for name, each in named(STYLE + "font-face").items()
        }
        self.lists = named(TEXT + "list-style") | named(TEXT + "outline-style")
        self.outline = next(iter(named(TEXT + "outline-style")), None)
        """The name of the style that numbers the headings."""
        self.look, self.breaks = cache(self._look), cache(self._breaks)

    def chain(self, family: str, name: str | None) -> list[Node]:
        """A style, and those that it is based on."""
        found: list[Node] = []
        while len(found) < _LONGEST_CHAIN and (style := self._styles.get((family, name))) is not None:
            found.append(style)
            name = style.get(STYLE + "parent-style-name")
        return found

    def names(self, paragraph_style: str | None) -> list[str]:
        return [each.get(STYLE + "name", "").lower() for each in self.chain("paragraph", paragraph_style)]

    def list_of(self, paragraph_style: str | None) -> str | None:
        """The list style that goes with a paragraph style. It is empty where numbering is turned off."""
        stated = (each.get(STYLE + "list-style-name") for each in self.chain("paragraph", paragraph_style))
        return next((name for name in stated if name is not None), None)

    def _breaks(self, family: str, name: str | None) -> tuple[bool, bool]:
        """Whether the author began a new page before a paragraph or table of this style, and after it."""
        chain = self.chain(family, name)

        def stated(side: str) -> bool:
            values = (each.get(f"{_FO}break-{side}") for style in chain for each in style)
            return next(filter(None, values), None) == "page"

        return stated("before") or any(each.get(STYLE + "master-page-name") for each in chain[:1]), stated(
            "after"
        )

    def is_hidden_sheet(self, name: str | None) -> bool:
        found = (each for style in self.chain("table", name) for each in style)
        return any(each.get(TABLE + "display") == "false" for each in found)

    def _look(self, family: str, name: str | None, outer: Look) -> Look:
        stated = {
            str(key): str(value)
            for style in reversed(self.chain(family, name))
            for properties in style.iterchildren(STYLE + "text-properties")
            for key, value in properties.attrib.items()
        }
        weight, slant = stated.get(_FO + "font-weight"), stated.get(_FO + "font-style")
        size = _SIZE.fullmatch(stated.get(_FO + "font-size", ""))
        line, shown = stated.get(STYLE + "text-line-through-style"), stated.get(TEXT + "display")
        position = stated.get(STYLE + "text-position")
        font = self._fonts.get(stated.get(STYLE + "font-name", "")) or stated.get(_FO + "font-family")
        return Look(
            outer.bold if weight is None else weight in ("bold", "600", "700", "800", "900"),
            outer.italic if slant is None else slant != "normal",
            min(1000, float(size[1]) * (outer.size / 100 if size[2] == "%" else 1)) if size else outer.size,
            outer.removed if line is shown is None else line not in (None, "none") or shown == "none",
            outer.level if position is None else _level(position),
            font.strip("'\"") if font else outer.font,
        )


def _level(position: str) -> Level | None:
    """From "super 58%", "-33% 58%" or "0% 100%"."""
    return None if position.startswith("0") else "lowered" if position.startswith(("sub", "-")) else "raised"
