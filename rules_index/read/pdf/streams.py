"""A look at a PDF's compressed streams, since PDFium would unpack one of any size, and in any state."""

import re
import zlib
from base64 import a85decode
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

from rules_index.read import limits

_STREAM = re.compile(rb"stream(?<!endstream)\r?\n")
_BEST_RATIO = 1032
"""The most that deflating can shrink anything by."""
_STEP = 4096
_HEADER = 2
_LAYER_OFF = re.compile(rb"/OFF\s*\[\s*\d+ \d+ R|/BaseState\s*/OFF")
_LONGEST_OBJECTS = 1_000_000
_ZEROS = bytes(32)
_INLINE_PICTURE = re.compile(rb"\sID\s")
_PICTURE = re.compile(rb"/Image\b")


def _streams(content: bytes) -> Iterator[tuple[bytes, memoryview]]:
    """Each stream that is no picture, after the entries that describe it."""
    at = 0
    while opening := _STREAM.search(content, at):
        start = opening.end()
        at = content.find(b"endstream", start)
        at = len(content) if at < 0 else at
        entries = content[max(0, start - 1000) : start].rpartition(b" obj")[2]
        if not _PICTURE.search(entries):
            yield entries, memoryview(content)[start:at]


def check_expansion(content: bytes, name: str) -> None:
    """Refuse a file with a stream that unpacks to more than the limit."""
    for _, packed in _streams(content):
        if len(packed) * _BEST_RATIO > limits.MAX_MARKUP_BYTES:
            with suppress(zlib.error):
                if _unpacked(packed)[0] > limits.MAX_MARKUP_BYTES:
                    raise limits.too_large(
                        name, f"more than {limits.MAX_MARKUP_BYTES // limits.MEGABYTE} MB packed in it"
                    )


def all_unpack(content: bytes) -> bool:
    """Whether every stream is whole. In an encrypted file, none seems to be."""
    try:
        return all(
            is_whole(
                memoryview(a85decode(bytes(packed).strip(), adobe=True)) if b"/ASCII85" in entries else packed
            )
            if b"/FlateDecode" in entries
            else b"/Filter" in entries or not is_overwritten(bytes(packed))
            for entries, packed in _streams(content)
        )
    except ValueError:
        return False


def has_hidden_layer(content: bytes) -> bool:
    """Whether some optional content is switched off. PDFium gives its text with the rest."""
    packed = (stream for entries, stream in _streams(content) if b"/ObjStm" in entries)
    return any(_LAYER_OFF.search(each) for each in chain([content], map(_objects_in, packed)))


def _objects_in(packed: memoryview) -> bytes:
    try:
        return zlib.decompressobj().decompress(packed, _LONGEST_OBJECTS)
    except zlib.error:
        return b""


def is_overwritten(instructions: bytes) -> bool:
    """Whether a page's plain instructions hold the zeros that a failed download or disk leaves."""
    return _ZEROS in instructions and not _INLINE_PICTURE.search(instructions)


def is_whole(packed: memoryview) -> bool:
    """Whether a deflated stream unpacks to its end. Some programs leave out the checksum after that."""
    try:
        return not packed or _unpacked(packed)[1] or _unpacked(packed[_HEADER:], -zlib.MAX_WBITS)[1]
    except zlib.error:
        return False


def _unpacked(packed: memoryview, window: int = zlib.MAX_WBITS) -> tuple[int, bool]:
    """The size of what it holds, counted no further than the limit, and whether its end was reached."""
    inflater, size = zlib.decompressobj(window), 0
    for at in range(0, len(packed), _STEP):
        size += len(inflater.decompress(packed[at : at + _STEP]))
        if size > limits.MAX_MARKUP_BYTES or inflater.eof:
            break
    return size, inflater.eof
