"""What a reader could not turn into text.

A reader leaves a mark in the text where the thing stood: "Move 3 [unread symbol] hexes". The mark travels
with the words, through errata, quotations, exports and the mended copy, and the import report and `check`
are made from the marks.
"""

import re
from collections.abc import Iterator
from typing import Literal, cast, get_args

from msgspec import Struct

UnreadKind = Literal["symbol", "picture", "page", "attachment", "object", "unclear"]
"""
- symbol: a glyph to which the file gives no meaning.
- picture: a picture that may hold a chart, a sign or words.
- page: a page that is damaged, or a scan that was not read.
- attachment: a file within the file.
- object: anything else, such as an embedded spreadsheet or a drawing.
- unclear: the word before the mark, which OCR read with little confidence.
"""

UNCLEAR = "[unclear]"
_LONGEST_NAME = 80
_THINGS = "|".join(kind for kind in get_args(UnreadKind) if kind != "unclear")
MARK = re.compile(
    rf"\[unread (?P<kind>{_THINGS})(?:: (?P<name>[^\[\]\n]{{1,{_LONGEST_NAME}}}))?\]"
    rf"|(?P<unclear>{re.escape(UNCLEAR)})"
    r"|\ufffd+"
)
"""Any mark. A decoder's replacement character counts as the mark of a symbol."""


class Unread(Struct, frozen=True):
    """One mark in a document."""

    kind: UnreadKind
    name: str = ""
    """What the thing is called, such as an attachment's file name; or the word that is unclear."""
    page: int | None = None
    case: str | None = None
    """The number, or failing that the id, of the case that it stands in or whose erratum it stands in."""


def mark(kind: UnreadKind, name: str = "") -> str:
    """What stands for a thing in the text: "[unread picture]", "[unread attachment: map.vmod]"."""
    if kind == "unclear":
        return f"{name} {UNCLEAR}"
    name = " ".join(re.sub(r"[\[\]]", " ", name).split())[:_LONGEST_NAME].strip()
    return f"[unread {kind}: {name}]" if name else f"[unread {kind}]"


def marks_in(text: str, page: int | None = None, case: str | None = None) -> Iterator[Unread]:
    for found in MARK.finditer(text) if "[un" in text or "\ufffd" in text else ():
        if found["unclear"]:
            before = text[max(0, found.start() - _LONGEST_NAME) : found.start()].split()
            yield Unread("unclear", "".join(before[-1:]), page, case)
        else:
            yield Unread(cast(UnreadKind, found["kind"] or "symbol"), found["name"] or "", page, case)
