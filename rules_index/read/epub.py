"""E-books (EPUB 2 and 3): web pages in a zip file, in the order of its spine."""

import posixpath
from collections.abc import Iterator
from functools import partial
from urllib.parse import unquote

from msgspec.structs import replace

from rules_index.errors import UmpireError
from rules_index.model.blocks import Block, Reading
from rules_index.model.unread import mark
from rules_index.read import limits
from rules_index.read.decode import decode_text
from rules_index.read.detect import damaged
from rules_index.read.html import read_html
from rules_index.read.packed import Packed


def read_epub(packed: Packed) -> Reading:
    chapters = list(dict.fromkeys(_chapters(packed)))
    limits.check_pages(len(chapters), packed.name)
    locked = {
        unquote(each.get("URI", ""))
        for each in packed.xml("META-INF/encryption.xml").iter("{*}CipherReference")
    }
    if not locked.isdisjoint(chapters):
        raise UmpireError(
            "password-protected", f"{packed.name} is copy-protected (DRM). Add a copy that is not, or a PDF."
        )
    blocks: list[Block] = []
    doubts: list[str] = []
    for path in chapters:
        if path not in packed.members:
            blocks.append(Block(mark("page", posixpath.basename(path)), place="caption"))
            continue
        decoded = decode_text(packed.markup(path), packed.name)
        reading = read_html(decoded.text, packed.name, partial(_sheet, packed, path))
        # Each chapter would count its pages from 1.
        blocks += (replace(block, page=None) for block in reading.blocks)
        doubts += decoded.doubts + reading.doubts
    return Reading(tuple(blocks), "epub", tuple(dict.fromkeys(doubts)))


def _chapters(packed: Packed) -> Iterator[str]:
    root = next(packed.xml("META-INF/container.xml").iter("{*}rootfile"), None)
    path = "" if root is None else root.get("full-path", "")
    if path not in packed.members:
        raise damaged(packed.name, packed.what)
    package = packed.xml(path)
    items = {item.get("id"): item for item in package.iter("{*}item")}
    for reference in package.iter("{*}itemref"):
        item = items.get(reference.get("idref"))
        if item is not None and "nav" not in item.get("properties", "").split():
            yield _beside(path, item.get("href", ""))


def _sheet(packed: Packed, chapter: str, address: str) -> str:
    path = _beside(chapter, address)
    return packed.read(path).decode("utf-8-sig", "replace") if path in packed.members else ""


def _beside(path: str, address: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), unquote(address.partition("#")[0])))
