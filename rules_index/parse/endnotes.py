"""Endnotes: taken from their list, and put after the paragraph that has their mark, as footnotes are."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from rules_index.model.blocks import Block
from rules_index.read.markup import footnote
from rules_index.read.symbols import at_level
from rules_index.read.unwrap import closed

_RAISED = "[⁰¹²³⁴-⁹]{1,3}"
_TITLE = re.compile(r"(?:end ?|foot ?)?notes(?: (?:to|on|for) .{1,40})?:?", re.IGNORECASE)
_MARK = re.compile(
    rf"(?<=[^\s⁰¹²³⁴-⁹])(?P<raised>{_RAISED})(?![\w/⁄])|(?<=\S)\[\^?(?P<bracketed>\d{{1,3}})\](?!:)"
)
"""In the text: "at night.¹", "at night.[1]" and Markdown's "at night.[^1]"."""
_OPENING = re.compile(
    rf"(?P<raised>{_RAISED}) ?|\[\^?(?P<bracketed>\d{{1,3}})\]:? |(?P<plain>\d{{1,3}})[.)]? "
)
"""Of a note: "¹ ", "[1] ", "[^1]: ", "1. "."""
_DEFINITION = re.compile(r"\[\^\d{1,3}\]: ")
"""A note of Markdown's, which needs no title above it."""
_NEXT_DEFINITION = re.compile(rf" (?={_DEFINITION.pattern})")
_WAY_BACK = re.compile(r" ?↩\ufe0e?$")
"""The link from a web page's note to its mark. Such a note needs no title either."""


class _Note(Struct):
    sign: str
    """Its number, raised."""
    places: list[int]
    title: int | None
    """The place of its list's title."""


def with_endnotes_placed(blocks: Sequence[Block]) -> list[Block]:
    """A note moves only if just one paragraph since the list before has its mark. Any other stays put."""
    if any(block.kind for block in blocks):
        return list(blocks)
    blocks = [piece for block in blocks for piece in _definitions_apart(block)]
    after: dict[int, list[Block]] = defaultdict(list)
    moved: set[int] = set()
    marked: dict[str, set[int]] = defaultdict(set)
    start = 0
    for notes in _lists(blocks):
        for sign, at in _marks(blocks, range(start, notes[0].places[0])):
            marked[sign].add(at)
        start = notes[-1].places[-1] + 1
        uses = Counter(note.sign for note in notes)
        found = [note for note in notes if len(marked[note.sign]) == uses[note.sign] == 1]
        # "Notes" under a chart may be a list of rules, which a stray raised figure must not break up.
        if 2 * len(found) <= len(notes):
            continue
        for note in found:
            after[marked[note.sign].pop()] += _as_footnote(note, blocks)
            moved.update(note.places)
        if len(found) == len(notes) and (title := notes[0].title) is not None:
            blocks[title] = replace(blocks[title], place="furniture", form="paragraph")
        marked.clear()
    return [each for at, block in enumerate(blocks) if at not in moved for each in (block, *after[at])]


def _definitions_apart(block: Block) -> list[Block]:
    """Markdown's notes on lines that follow one another have been read as one paragraph."""
    if not _DEFINITION.match(block.text):
        return [block]
    return [replace(block, text=text) for text in _NEXT_DEFINITION.split(block.text)]


def _sign(found: re.Match[str]) -> str:
    return at_level(found[found.lastgroup or 0], "raised")


def _marks(blocks: Sequence[Block], places: range) -> Iterator[tuple[str, int]]:
    for at in places:
        for found in () if blocks[at].place == "furniture" else _MARK.finditer(blocks[at].text):
            yield _sign(found), at


def _lists(blocks: Sequence[Block]) -> Iterator[list[_Note]]:
    """Each run of numbered notes under a title such as "Endnotes", or that need no title."""
    notes: list[_Note] = []
    title: int | None = None
    for at, block in enumerate(blocks):
        if block.place == "furniture":
            continue
        prose = block.form in ("paragraph", "item")
        opening = _OPENING.match(block.text) if prose else None
        if opening and (title is not None or _DEFINITION.match(block.text) or _WAY_BACK.search(block.text)):
            notes.append(_Note(_sign(opening), [at], title))
        elif notes and prose and block.text[:1].islower() and not closed(blocks[notes[-1].places[-1]].text):
            notes[-1].places.append(at)
        else:
            if notes:
                yield notes
            notes, title = [], at if _TITLE.fullmatch(block.text) else None
    if notes:
        yield notes


def _as_footnote(note: _Note, blocks: Sequence[Block]) -> list[Block]:
    text = " ".join(blocks[at].text for at in note.places)
    words = _WAY_BACK.sub("", _OPENING.sub("", text, count=1))
    return footnote(note.sign, [Block(words, page=blocks[note.places[0]].page)])
