"""An entry cut two ways: short windows to rank, and the longer excerpt around one that is shown."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from rules_index.search.entries import Entry
from rules_index.search.lines import NOT_RULES, Line, spell_out
from rules_index.search.words import count_words

WINDOW_WORDS = 70
EXCERPT_WORDS = 180
GAP = "…"
"""Stands in an excerpt for the lines left out between a table's headers, or a list's lead, and the rest."""

_CONTEXT_WORDS = 70
_TITLES = 3


class Window(Struct, frozen=True, array_like=True):
    entry: int
    start: int
    end: int

    @property
    def lines(self) -> range:
        return range(self.start, self.end)


def to_windows(entries: Sequence[Entry]) -> list[Window]:
    return [Window(at, start, end) for at, entry in enumerate(entries) for start, end in _cut(entry.lines)]


def _cut(lines: Sequence[Line]) -> Iterator[tuple[int, int]]:
    """Whole paragraphs where they fit; a longer one in even parts; rules apart from examples."""
    start = size = 0
    for first, last in _paragraphs(lines):
        sizes = [count_words(line.text) for line in lines[first:last]]
        total = sum(sizes)
        apart = (lines[first].role in NOT_RULES) != (lines[start].role in NOT_RULES)
        apart = apart or (lines[first].role == "subheading" and lines[first - 1].role != "subheading")
        if size and (apart or (size + total > WINDOW_WORDS and size > WINDOW_WORDS // 4)):
            yield start, first
            start, size = first, 0
        left = size + total
        for at, words in enumerate(sizes, first):
            parts = -(-left // (WINDOW_WORDS + WINDOW_WORDS // 5))
            if size and parts > 1 and size + words / 2 > left / parts:
                yield start, at
                start, size, left = at, 0, left - size
            size += words
    if size:
        yield start, len(lines)


def _paragraphs(lines: Sequence[Line]) -> Iterator[tuple[int, int]]:
    starts = [at for at, line in enumerate(lines) if line.opens]
    return zip(starts, [*starts[1:], len(lines)], strict=True)


def with_leads(entry: Entry, places: Iterable[int]) -> list[int]:
    """These lines, and those without which they mean nothing."""
    found: set[int] = set()
    for place in places:
        at: int | None = place
        while at is not None and at not in found:
            found.add(at)
            at = entry.lines[at].lead
    return sorted(found)


def context_of(entry: Entry) -> str:
    """A long question is cut from the front: what is asked comes last."""
    return " ".join(entry.context.split()[-_CONTEXT_WORDS:])


def wording_of(entry: Entry, at: int) -> str:
    return spell_out(entry.lines, entry.lines[at])


def _wordings(entry: Entry, places: Iterable[int]) -> dict[int, str]:
    """The lines and their leads, less the headers that a row already spells out."""
    read = {at: wording_of(entry, at) for at in with_leads(entry, places)}
    spelt_out = {entry.lines[at].lead for at, wording in read.items() if wording != entry.lines[at].text}
    return {at: wording for at, wording in read.items() if at not in spelt_out}


def body_of(entry: Entry, places: Iterable[int]) -> str:
    return " ".join(_wordings(entry, places).values())


def preamble_of(entry: Entry) -> str:
    heading = " > ".join(entry.titles[-_TITLES:])
    return f"{heading and f'{heading}:'} {context_of(entry)}".strip()


def reading_of(entry: Entry, places: Iterable[int]) -> str:
    """The lines as a model reads them, under what makes sense of them."""
    return f"{preamble_of(entry)} {body_of(entry, places)}".strip()


def spans_of(entry: Entry, places: Sequence[int]) -> dict[int, tuple[int, int]]:
    """Where each of these lines starts and ends in `reading_of`."""
    preamble = preamble_of(entry)
    start, spans = len(preamble) + bool(preamble), {}
    for at, wording in _wordings(entry, places).items():
        if at in places:
            spans[at] = start, start + len(wording)
        start += len(wording) + 1
    return spans


def excerpt_around(entry: Entry, core: range, room: int = EXCERPT_WORDS) -> list[int]:
    """The lines to show: the core, what it hangs from, and as many neighbours as a player will read."""
    shown: set[int] = set()

    def take(places: Iterable[int]) -> bool:
        nonlocal room
        new = set(places) - shown
        size = sum(count_words(entry.lines[at].text) for at in new)
        gaps = sum(at - 1 not in shown | new for at in shown | new) - 1
        if size + gaps > room:
            return False
        shown.update(new)
        room -= size
        return True

    for at in core:
        take([at])
    for at in reversed(with_leads(entry, core)):
        take([at])
    before, after = core.start - 1, core.stop
    while before >= 0 or after < len(entry.lines):
        if after < len(entry.lines):
            after = after + 1 if take(with_leads(entry, [after])) else len(entry.lines)
        if before >= 0:
            before = before - 1 if take(with_leads(entry, [before])) else -1
    return sorted(shown)


def text_of(entry: Entry, places: Sequence[int]) -> str:
    pieces = []
    for previous, at in zip((None, *places), places, strict=False):
        line = entry.lines[at]
        joint = "" if previous is None else f"\n{GAP}\n" if at > previous + 1 else "\n" if line.opens else " "
        pieces.append(joint + line.text)
    return "".join(pieces)
