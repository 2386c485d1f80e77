"""Changes to an input that tend to keep its markup well formed, so that it gets past the libraries."""

import re
from contextlib import suppress

from lxml import etree

from tests.fuzzing.seeds import SEEDS
from tests.fuzzing.wrapping import members_of

_BINARY = ("a.xls", "archive", "picture")
_USED_BYTE = re.compile(rb"[^\0\xff]")
_TRIES_AT_XML = 8
_FIGURE = re.compile(rb"(?<![\w/])\d+(?![\d/]*/(?:main|rel))|(?<=[a-z])\d+\b")
_WORD = re.compile(rb"[A-Za-z]+|[^\w\s<>=/]")
_LINE = re.compile(rb"^.*\n?", re.MULTILINE)
_ELEMENT = re.compile(rb"<([\w:-]+)(?:\s[^<>]*?)?(?:/>|>.{0,2000}?</\1>)|\{[^{}]*\}", re.DOTALL)
_ATTRIBUTE = re.compile(
    rb""" (?!xmlns)[\w:-]+="[^"<]*"|\\[a-z]+-?\d*|/[A-Z]\w*(?: [\w.]+)?|[\w-]+:[^;{}"<]+;"""
)
_VALUE = re.compile(rb'(?<==")(?!http|urn)[^"<]*(?=")|(?<=>)[^<>\n]+(?=<)|(?<=\()[^()\n]*(?=\))')
_PHRASE = re.compile(rb"[\w,'-]+(?: [\w,'-]+){1,5}[.:?]?|\d+(?:\.\d+)+")
_PIECES = (_WORD, _LINE, _LINE, _ELEMENT, _ELEMENT, _ATTRIBUTE, _VALUE, _PHRASE)
_FIGURES = [
    *b"0 00 1 2 -1 9 61 400 55357 99999 1e999 nan 0.0 1.5 1/0 0:0 4294967296".split(),
    *(b"", b"9" * 30, "²".encode(), "٣".encode(), "½".encode(), "①".encode()),
]
_SIGNS = [
    *(each.encode() for each in "\n\t\f .,:;()[]\"'*|-+#%\\İßſ“”–•…\xad\u0301\ufb01"),
    b"\n\n",
    b"  ",
    b"",
]
_ODD_SPELLINGS = [
    *((rb"(?<=[a-z])%s" % plain, odd.encode()) for plain, odd in ((b"i", "İ"), (b"i", "ı"), (b"s", "ſ"))),
    *((rb"(?<![\w.])\d+(?![\w.])", odd.encode()) for odd in ("²", "①", "0", "9" * 30, "9" * 4400)),
    *((rb"(?<=\d\.)\d+", odd.encode()) for odd in ("²", "٣", "0", "9" * 30, "9" * 4400)),
]
"""Letters that match others when case is ignored, digits that `int` refuses, and overlong figures."""


def mutated(name, body, random, seeds=SEEDS, phrases=(b"see 2.1",)):
    """The input with one change. What is put in comes from itself, a seed of its name, or `phrases`."""
    if name in _BINARY and body and random.random() < 0.9:
        return _overwritten(body, random)
    for _ in range(_TRIES_AT_XML):
        changed = _changed(name, body, random, seeds, phrases)
        if name != "members.zip" or _xml_members(changed) >= _xml_members(body):
            break
    return changed


def _overwritten(body, random):
    """A binary file keeps its length, since it holds offsets. Its padding is left alone."""
    used = _USED_BYTE.search(body, random.randrange(len(body)))
    at = used.start() if used else 0
    return (
        body[:at] + bytes([random.choice((0, 1, 255, body[at] ^ 1, random.randrange(256)))]) + body[at + 1 :]
    )


def _xml_members(body):
    """The names of the members that are well-formed XML."""
    names = set()
    for name, content in members_of(body).items():
        with suppress(etree.XMLSyntaxError):
            etree.fromstring(content, etree.XMLParser(resolve_entities=False))
            names.add(name)
    return names


def _changed(name, body, random, seeds, phrases):
    donor = random.choice((body, random.choice(seeds[name])))
    if random.random() < 0.05:
        start = random.randint(0, len(body))
        plain, odd = random.choice(_ODD_SPELLINGS)
        return body[:start] + re.sub(plain, odd, body[start:], count=1 if odd[99:] else 8)
    kind = random.randrange(10)
    pattern = _FIGURE if kind < 2 else random.choice((_WORD, _PHRASE)) if kind < 5 else None
    old = _piece(body, random, pattern)
    if not old:
        return body + donor
    other = (_piece(donor, random, old.re) or old)[0]
    match kind:
        case 0:
            new = random.choice(_FIGURES)
        case 1:
            new = b"%d" % abs(int(old[0][:9]) + random.choice((-40, -12, -3, -1, 1, 1, 3, 12, 40)))
        case 2:
            sign = random.choice(_SIGNS)
            new = random.choice((sign, old[0] + sign, old[0].upper(), old[0].title(), random.randbytes(1)))
        case 3 | 4:
            new = random.choice((b"", old[0] + b" ")) + random.choice(phrases)
        case 5:
            new = old[0] * random.choice((0, 0, 0, 2, 5))
        case 6 | 7:
            new = other
        case 8:
            new = other + old[0]
        case _ if old.re is _LINE:
            start = (_piece(donor, random, _LINE) or old).start()
            new = old[0] + b"".join(donor[start:].splitlines(keepends=True)[: random.randint(2, 12)])
        case _:
            new = old[0].replace(b">", b">" + other, 1) if old.re is _ELEMENT else b""
    return body[: old.start()] + new + body[old.end() :]


def repeated(body, random):
    """A function that gives the input with one piece repeated to a length. A figure in it may count up."""
    old = _piece(body, random, random.choice((None, None, re.compile(rb"(?s).{1,2}"), _LINE)))
    if not old:
        return lambda length: body
    piece = old[0] + random.choice((b"", b"", b" ", b"\n"))
    figures = list(_FIGURE.finditer(piece)) if random.random() < 0.6 else []
    figure = random.choice(figures) if figures else None

    def copy(count):
        return piece[: figure.start()] + b"%d" % count + piece[figure.end() :] if figure else piece

    def grown(length):
        copies = b"".join(map(copy, range(1, length // max(1, len(piece)))))
        return body[: old.start()] + copies + body[old.start() :]

    return grown


def _piece(body, random, pattern=None):
    for each in [pattern] if pattern else random.sample(_PIECES, len(_PIECES)):
        found = each.search(body, random.randint(0, len(body))) or each.search(body)
        if found and found[0]:
            return found
    return None
