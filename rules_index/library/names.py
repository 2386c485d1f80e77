"""Names as players type them, and names that are safe on any file system."""

import re
import unicodedata
from collections.abc import Mapping, Sequence

from rules_index.cache import stamp_of
from rules_index.model.slugs import words as words

_DEVICES = re.compile(r"con|prn|aux|nul|(?:com|lpt)\d")
_LONGEST = 60
_CLOSE = 82


def key(name: str) -> str:
    """Equal for names that differ only in case, accents, spaces and punctuation."""
    return "".join(words(name))


def slug(name: str) -> str:
    """A file name for a title. What it cannot spell is made up for by a hash."""
    whole = "-".join(words(name))
    short = "-".join(re.findall(r"[a-z0-9]+", whole))
    if short and short == whole and len(short) <= _LONGEST and not _DEVICES.fullmatch(short):
        return short
    return f"{short[: _LONGEST - 7].rstrip('-') or 'game'}-{stamp_of(key(name))[:6]}"


def printable(name: str) -> str:
    """A name on one line, with nothing in it that a terminal would obey or that cannot be stored."""
    kept = (" " if c.isspace() else c for c in unicodedata.normalize("NFC", name))
    return " ".join("".join(c for c in kept if c.isprintable()).split())


def matching(typed: str, names: Mapping[str, Sequence[str]]) -> list[str]:
    """The ids whose names best fit what was typed: exactly, by their opening, by initials, or in part."""
    wanted, pieces = key(typed), words(typed)
    if typed in names:
        return [typed]
    if not wanted:
        return []
    for fits in (
        lambda name: key(name) == wanted,
        lambda name: key(name).startswith(wanted) or begin_words(pieces, words(name)),
        lambda name: len(wanted) > 1 and wanted == "".join(word[0] for word in words(name)),
        lambda name: len(wanted) > 2 and wanted in key(name),
    ):
        if found := [id_ for id_, known in names.items() if any(map(fits, known))]:
            return found
    return []


def misspelt(typed: str, names: Mapping[str, Sequence[str]]) -> list[str]:
    """The ids with a name that is a slip or two away from what was typed."""
    from rapidfuzz.fuzz import ratio

    return [id_ for id_, known in names.items() if any(ratio(key(typed), key(n)) >= _CLOSE for n in known)]


def begin_words(pieces: list[str], name: list[str]) -> bool:
    """Whether each piece begins a word of the name, in order."""
    rest = iter(name)
    return all(any(word.startswith(piece) for word in rest) for piece in pieces)
