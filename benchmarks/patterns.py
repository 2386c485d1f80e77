"""The regular expressions of the readers and parsers, and text that matches them, for benchmarks/fuzz.py."""

import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from re import _parser
from typing import Any
from unittest.mock import patch

_CATEGORIES = {"DIGIT": "0123", "SPACE": "   \n", "WORD": "aeA1"}
_ANY = "ae A1.,"
_LONG = 3000
"""In characters. A pattern that is quadratic takes tens of milliseconds over so many."""
_SLOW = 0.015
"""In seconds."""


@contextmanager
def recorded(folder: str) -> Iterator[dict[re.Pattern[Any], str]]:
    """The patterns that the code in the folder compiles meanwhile, each with its file and line."""
    found: dict[re.Pattern[Any], str] = {}
    compile_ = re._compile

    def recording(pattern: Any, flags: int) -> re.Pattern[Any]:
        compiled, caller = compile_(pattern, flags), sys._getframe(2)
        if caller.f_code.co_filename.startswith(folder):
            found.setdefault(
                compiled, f"{Path(caller.f_code.co_filename).relative_to(folder)}:{caller.f_lineno}"
            )
        return compiled

    with patch.object(re, "_compile", recording):
        yield found


def examples(pattern: re.Pattern[Any], random: Random, count: int) -> list[str]:
    """Texts that match, as far as they can when what it looks ahead to and back at is ignored."""
    tree = _parser.parse(pattern.pattern, pattern.flags)
    texts = ("".join(_written(tree, random)) for _ in range(count))
    return sorted({text.encode(errors="ignore").decode() for text in texts} - {""})


def _written(tree: Any, random: Random) -> Iterator[str]:
    for kind, value in tree:
        match kind.name:
            case "LITERAL":
                yield chr(value)
            case "RANGE":
                yield chr(random.randint(*value))
            case "CATEGORY":
                yield random.choice(_CATEGORIES.get(value.name.removeprefix("CATEGORY_"), _ANY))
            case "IN" if value[0][0].name != "NEGATE":
                yield from _written([random.choice(value)], random)
            case "IN" | "ANY" | "NOT_LITERAL":
                yield random.choice(_ANY)
            case "BRANCH":
                yield from _written(random.choice(value[1]), random)
            case "SUBPATTERN":
                yield from _written(value[3], random)
            case "ATOMIC_GROUP":
                yield from _written(value, random)
            case "MAX_REPEAT" | "MIN_REPEAT" | "POSSESSIVE_REPEAT":
                for _ in range(random.randint(value[0], min(value[1], value[0] + 2))):
                    yield from _written(value[2], random)


def slow_text(pattern: re.Pattern[Any], random: Random, tries: int = 60) -> tuple[str, str] | None:
    """An opening and a piece, such that searching the opening and then the piece many times over is slow."""
    texts = examples(pattern, random, 12)
    for _ in range(tries if texts else 0):
        text = random.choice(texts)
        start = random.choice((0, random.randrange(len(text))))
        piece = text[start : start + random.choice((1, 1, 2, random.randint(1, len(text))))]
        long = text[:start] + piece * (_LONG // len(piece)) + "\0"
        started = time.process_time()
        pattern.findall(long if isinstance(pattern.pattern, str) else long.encode())
        if time.process_time() - started > _SLOW:
            return text[:start], piece
    return None
