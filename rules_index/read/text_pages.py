"""The lines of a text file with their pages, and what is printed around a page's text."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec import Struct

from rules_index.read.unwrap import closed, runs_on

# "=== PAGE 7 ===", "--- Page 7 ---", "[Page 7]": what OCR tools put between pages.
_PAGE_MARK = re.compile(r"[-=\[<*#_ ]{1,40}page (\d{1,4})(?: of \d{1,4})?[-=\]>*#_ ]{1,40}", re.IGNORECASE)
_RULED_LINE = re.compile(r"[-=_*~+|:─━═ ]{3,}|[|:;.,'’‘_~]")
_PAGE_NUMBER = re.compile(r"[-– ]{0,3}(?:page )?(\d{1,4})(?: of \d{1,4})?[-– ]{0,3}", re.IGNORECASE)
_NUMBER_AT_AN_END = re.compile(r"^(\d{1,4})(?: |(?=[A-Z]))| (\d{1,4})$")
"""As in "4 Canal Wars", "Canal Wars 4", and "4Canal Wars" where a converter lost the space."""
_LONGEST_HEAD = 140
_SHORTEST_PAGE = 15
_EDGE_LINES = 2
_FEWEST_REPEATS = 3


class TextLine(Struct):
    text: str
    """As written, without the space at its end."""
    page: int | None
    furniture: bool = False


def split_lines(text: str) -> list[TextLine]:
    lines = list(_lines(text))
    pages: dict[int, list[TextLine]] = {}
    for line in lines:
        if line.page is not None and line.text and not line.furniture:
            pages.setdefault(line.page, []).append(line)
    if not pages:
        _mark_running_heads(lines)
    edges = [
        line
        for page in pages.values()
        for at, line in enumerate(page)
        if at < _EDGE_LINES or at >= len(page) - _EDGE_LINES
    ]
    repeats = Counter(signature for _, signature in {(line.page, _signature(line)) for line in edges})
    for line in edges:
        line.furniture = repeats[_signature(line)] >= max(_FEWEST_REPEATS, len(pages) / 4) or (
            repeats[_signature(line)] == len(pages) > 1 and not closed(line.text)
        )
    return lines


def running_heads(texts: Sequence[str]) -> list[int]:
    """The places of the running heads among the lines of a text that has no page breaks."""
    lines = [TextLine(text.rstrip(), None) for text in texts]
    _mark_running_heads(lines)
    return [at for at, line in enumerate(lines) if line.furniture]


def _mark_running_heads(lines: Sequence[TextLine]) -> None:
    """In text with no page breaks: the lines that count the pages, and those that always go with them."""
    written = [line for line in lines if line.text and not line.furniture]
    texts = [" ".join(line.text.split()) if len(line.text) < _LONGEST_HEAD else "" for line in written]
    counters: dict[str, list[tuple[int, int]]] = {}
    for at, text in enumerate(texts):
        if found := _PAGE_NUMBER.fullmatch(text) or _NUMBER_AT_AN_END.search(text):
            words = "" if found[0] == text else text.replace(found[0], "", 1)
            counters.setdefault(words, []).append((at, int(found[found.lastindex or 0])))
    uses = Counter(texts)
    for counter in counters.values():
        places = _page_turns(counter)
        near = {at + step for at in places for step in range(-_EDGE_LINES, _EDGE_LINES + 1)}
        beside = Counter(texts[at] for at in near if 0 <= at < len(texts))
        fellows = {
            text for text, count in beside.items() if text and count >= max(_FEWEST_REPEATS, 0.8 * uses[text])
        }
        heads = {*places, *(at for at in near if 0 <= at < len(texts) and texts[at] in fellows)}
        # Headings such as "Scenario 2", or "Page 2" in errata, count too, but never break into a sentence.
        if any(_interrupts(written, heads, at) for at in places):
            for at in heads:
                written[at].furniture = True


def _page_turns(counter: Sequence[tuple[int, int]]) -> set[int]:
    """The places of the numbers that count on from one another, a page or so apart."""
    places = {
        place
        for (at, number), (later, following) in pairwise(counter)
        if following == number + 1 and later - at >= _SHORTEST_PAGE
        for place in (at, later)
    }
    return places if len(places) >= _FEWEST_REPEATS else set()


def _interrupts(lines: Sequence[TextLine], heads: set[int], at: int) -> bool:
    before = after = at
    while before in heads:
        before -= 1
    while after in heads:
        after += 1
    return before >= 0 and after < len(lines) and runs_on(lines[before].text, lines[after].text)


def _lines(text: str) -> Iterator[TextLine]:
    sheets = text.split("\f")
    page = None
    for count, sheet in enumerate(sheets, 1):
        page = count if len(sheets) > 1 else page
        for line in map(str.rstrip, sheet.split("\n")):
            if mark := _PAGE_MARK.fullmatch(line):
                page = int(mark[1])
            yield TextLine(line, page, bool(mark or _RULED_LINE.fullmatch(line)))


def _signature(line: TextLine) -> str:
    """Equal for a running head on every page, and for page numbers that keep step with the pages."""
    text = " ".join(line.text.split())
    if number := _PAGE_NUMBER.fullmatch(text):
        return str(int(number[1]) - (line.page or 0))
    return re.sub(r"^\d{1,4} | \d{1,4}$", "", text)
