"""A look at a PDF's compressed streams, since PDFium would unpack one of any size."""

import re
import zlib

from rules_index.read import limits

_DEFLATED = re.compile(rb"stream\r?\n(?=[\x08\x18\x28\x38\x48\x58\x68\x78])")
_BEST_RATIO = 1032
"""The most that deflating can shrink anything by."""
_STEP = 4096


def check_expansion(content: bytes, name: str) -> None:
    """Refuse a file with a stream, other than a picture, that unpacks to more than the limit."""
    at = 0
    while opening := _DEFLATED.search(content, at):
        start = opening.end()
        at = content.find(b"endstream", start)
        at = len(content) if at < 0 else at
        entries = content[max(0, start - 1000) : start].rpartition(b" obj")[2]
        suspect = (at - start) * _BEST_RATIO > limits.MAX_MARKUP_BYTES and b"/Image" not in entries
        if suspect and _overflows(memoryview(content)[start:at]):
            raise limits.too_large(
                name, f"more than {limits.MAX_MARKUP_BYTES // limits.MEGABYTE} MB packed in it"
            )


def _overflows(packed: memoryview) -> bool:
    inflater, size = zlib.decompressobj(), 0
    for at in range(0, len(packed), _STEP):
        try:
            size += len(inflater.decompress(packed[at : at + _STEP]))
        except zlib.error:
            break
        if size > limits.MAX_MARKUP_BYTES or inflater.eof:
            break
    return size > limits.MAX_MARKUP_BYTES
