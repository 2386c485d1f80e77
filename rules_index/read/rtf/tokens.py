"""The tokens of an RTF file, by version 1.9.1 of its specification."""

import re
from collections.abc import Iterator

Token = tuple[str, int | None, bytes]
"""A control word and its number; or "{" or "}"; or "" and the bytes of some text."""

_TOKEN = re.compile(
    rb"""\\(?P<word>[A-Za-z]{1,32})(?P<number>-?\d{1,10})?[ ]?
       | \\'(?P<byte>[0-9A-Fa-f]{2})
       | \\(?P<sign>.)
       | (?P<brace>[{}])
       | (?P<text>[^\\{}\r\n]+)
    """,
    re.VERBOSE | re.DOTALL,
)


def tokens_of(content: bytes) -> Iterator[Token]:
    at = 0
    while found := _TOKEN.search(content, at):
        at = found.end()
        if word := found["word"]:
            number = int(found["number"]) if found["number"] else None
            if word == b"bin":
                at += max(0, number or 0)
            else:
                yield word.decode(), number, b""
        elif text := found["text"]:
            yield "", None, text
        elif brace := found["brace"]:
            yield brace.decode(), None, b""
        elif byte := found["byte"]:
            yield "", None, bytes([int(byte, 16)])
        elif found["sign"] in b"\\{}":
            yield "", None, found["sign"]
        else:
            yield "par" if found["sign"] in b"\r\n" else found["sign"].decode("latin-1"), None, b""
