"""Checking a generated answer: it cites only what was supplied, and quotes only what stands there."""

import re
import unicodedata

from msgspec import Struct

from assistant.reason.supplied import SuppliedCases
from rules_index.model.number import normalise
from rules_index.parse.citations import find_citations

_QUOTATION = re.compile(
    r"""  ["“„«] (?P<double> [^"“”„«»]* ) ["”“»]
        | (?<!\w) ['‘] (?P<single> [^'‘’\n ]{1,40} (?:\ [^'‘’\n ]{1,40}){2,80} ) ['’] (?!\w)
        | ^\ {0,3}>\ ? (?P<block> [^"“\[\n]+ )
    """,
    re.VERBOSE | re.MULTILINE,
)
_BRACKETS = re.compile(r"\[([^\[\]\n]{1,200})\]")
_TOKEN = re.compile(r"(?<![\w)])[+-](?=\d)|\d+(?:[.,:/]\d+)*|\w+")
_PROOF_WORDS = 3
"""A shorter quotation is checked like any other, but shows nothing by itself."""


class Checked(Struct, frozen=True):
    fault: str | None = None
    """The first thing wrong, as the model is told it."""
    cases: tuple[str, ...] = ()
    proven: bool = False
    """Whether it has quoted a case truly."""
    open: bool = False
    """Whether a quotation is unclosed, or still waits for its citation."""


def verify(text: str, supplied: SuppliedCases) -> Checked:
    quotations = list(_QUOTATION.finditer(text))
    outside = _QUOTATION.sub(lambda found: " " * len(found[0]), text)
    cited: list[tuple[int, list[str]]] = []
    for place, name in _citations(outside):
        if not (ids := supplied.resolve(name)):
            return Checked(f"it cites {name}, which was not supplied")
        cited.append((place, ids))
    proven = False
    is_open = bool(re.search(r'["“”„«»]', outside)) or outside.count("[") > outside.count("]")
    for quotation in quotations:
        words = _tokens(quotation[quotation.lastgroup or 0])
        candidates = _its_cases(quotation, cited, outside)
        if any(words in _tokens(each) for id_ in candidates for each in supplied.quotable(id_)):
            proven |= len(words.split()) >= _PROOF_WORDS
        elif any(place >= quotation.end() for place, _ in cited):
            return Checked(f"the words {quotation[0][:200]} do not stand in the case cited for them")
        else:
            is_open = True
    return Checked(None, tuple(dict.fromkeys(id_ for _, ids in cited for id_ in ids)), proven, is_open)


def _citations(outside: str) -> list[tuple[int, str]]:
    """Whatever stands in square brackets, and any case number in the running text."""
    found = [
        (match.start(), normalise(name) or name.strip())
        for match in _BRACKETS.finditer(outside)
        for name in re.split(r"[,;]", match[1])
    ]
    running = _BRACKETS.sub(lambda match: " " * len(match[0]), outside)
    return sorted([*found, *((citation.start, citation.number) for citation in find_citations(running))])


def _its_cases(quotation: re.Match[str], cited: list[tuple[int, list[str]]], outside: str) -> list[str]:
    """Those cited straight after it; else the nearest before it in its sentence; else the next."""
    after = min((place for place, _ in cited if place >= quotation.end()), default=None)
    before = max((place for place, _ in cited if place < quotation.start()), default=None)
    chosen = after
    leads = before is not None and not re.search(
        r"[.!?]\s", outside[before : quotation.start()].rstrip() + "|"
    )
    if leads and (after is None or re.search(r"\w\w", outside[quotation.end() : after])):
        chosen = before
    return [id_ for place, ids in cited if place == chosen for id_ in ids]


def _tokens(text: str) -> str:
    """The words and signed figures, so that capitals and punctuation do not count, and a sign does."""
    text = re.sub("[−–]", "-", unicodedata.normalize("NFKC", text).casefold())
    return f" {' '.join(_TOKEN.findall(text))} "
