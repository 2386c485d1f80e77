"""What stands in the text for a page's pictures, drawings and frames."""

import re
from pathlib import PurePosixPath
from urllib.parse import unquote

from rules_index.read.draft import Picture, embedded, picture
from rules_index.read.html.events import EMBEDDED, Element
from rules_index.read.packed import whole

# "icon-coin", "fa-dice", "sprite".
_ICON_CLASS = re.compile(r"icon|sprite|glyph|^fa-", re.IGNORECASE)
_SPACER = 4
"""In pixels: a picture that is no wider or higher than this only keeps things apart."""
_POINTS_IN_A_PIXEL = 0.75


def picture_of(element: Element) -> Picture | None:
    """None for other elements, and for a picture that the page says is only ornament."""
    attributes = element.attributes
    icon = _icon_name(element) if element.empty and element.tag in ("i", "span") else None
    is_image = element.tag == "img" or (element.tag == "input" and attributes.get("type") == "image")
    if icon is None and not is_image and element.tag not in EMBEDDED:
        return None
    sides = (whole(attributes.get(side), _SPACER + 1) for side in ("width", "height"))
    if min(sides) <= _SPACER or attributes.get("aria-hidden") == "true":
        return None
    if attributes.get("role") in ("presentation", "none"):
        return None
    description = attributes.get("alt") or attributes.get("aria-label") or attributes.get("title")
    address = attributes.get("src") or attributes.get("data", "")
    if icon is not None or is_image or element.tag == "svg":
        return picture(description or element.label, icon or _file_name(address))
    return embedded(description or _file_name(address))


def size_of(element: Element) -> tuple[float, float] | None:
    """A picture's width and height in points, if the page gives both."""
    width, height = (
        element.length(side) or whole(element.attributes.get(side), 0) * _POINTS_IN_A_PIXEL
        for side in ("width", "height")
    )
    return (width, height) if width > 0 < height else None


def _icon_name(element: Element) -> str | None:
    """An empty element may be drawn by a style sheet, from a font or a picture."""
    classes = element.attributes.get("class", "").split()
    if icons := [each for each in classes if element.drawn or _ICON_CLASS.search(each)]:
        return icons[-1]
    return "" if element.drawn or element.attributes.get("role") == "img" else None


def _file_name(address: str) -> str:
    return "" if address.startswith(("data:", "cid:")) else unquote(PurePosixPath(address.split("?")[0]).name)
