"""Sidebars that have a column to themselves: each goes to the case that it is about, or stands alone.

A reader puts such a column after the last case of its page, which it has nothing to do with.
"""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rules_index.model.blocks import Block
from rules_index.parse.citations import find_citations
from rules_index.parse.looks import LONGEST_TITLE, is_prose
from rules_index.parse.outline.opening import Opening, tidy_title
from rules_index.parse.paragraphs import role_under

_WORD = re.compile(r"[^\W\d_]{3,}")
_ENDING = re.compile(r"(?<=\w{3})(?:e?ments?|ing|es|e|s)$")
"""So that "Move Example" is about "Group Moves", and about "Movement"."""
_SAYS_NOTHING = frozenset({"the", "and", "for", "example", "examples", "note", "notes", "rule", "rules"})
_NARRATES = re.compile(r"\b(?:was|were|had|did|\w{3,}ed (?:the|a|an|his|her|their))\b")
_YEAR = re.compile(r"\b(?:1\d{3}|\d{1,4} ?(?:BC|AD))\b")
_TIMELINE = 4
"""So many years make a sidebar history, in whatever tense it is told."""
_RULES = re.compile(r"\b(?:may|must|can|cannot|is|are|you|your)\b")

Placed = list[tuple[Opening, list[Block]]]
"""Each opening with its blocks."""

_LARGER_TYPE = 1.1
"""Of the body's size: a sidebar's title that is not bold, such as 12 points over 10."""


def with_sidebars_placed(placed: Placed, blocks: Sequence[Block]) -> Placed:
    """An untitled sidebar stays where it is, and so do the labels of a diagram."""
    places = {id(block): at for at, block in enumerate(blocks) if block.beside}
    if not places:
        return placed
    sidebars = [sidebar for _, text in placed for sidebar in _titled_sidebars(text, places)]
    moved = {id(block) for sidebar in sidebars for block in sidebar}
    placed = [(opening, [block for block in text if id(block) not in moved]) for opening, text in placed]
    by_page: dict[int | None, Placed] = {}
    for opening, text in placed:
        for page in {blocks[opening.at].page, *(block.page for block in text if not block.beside)}:
            by_page.setdefault(page, []).append((opening, text))
    alone: Placed = []
    for sidebar in sidebars:
        if (subject := _subject(sidebar, by_page.get(sidebar[0].page, []))) is not None:
            subject += sidebar
        else:
            alone.append(_standing_alone(sidebar, places[id(sidebar[0])]))
    return sorted([*placed, *alone], key=lambda each: each[0].at)


def _titled_sidebars(text: Sequence[Block], places: dict[int, int]) -> Iterator[list[Block]]:
    """Each runs from its title to the next, on one page, and has prose in it."""
    sidebars: list[list[Block]] = []
    for block in text:
        if id(block) not in places:
            continue
        if _is_title(block):
            sidebars.append([block])
        elif sidebars and sidebars[-1][0].page == block.page:
            sidebars[-1].append(block)
    return (sidebar for sidebar in sidebars if any(map(is_prose, sidebar[1:])) or len(sidebar) > 3)


def _is_title(block: Block) -> bool:
    prominent = block.bold >= len(block.text) or block.size > _LARGER_TYPE
    return prominent and len(block.text) <= LONGEST_TITLE and not block.rows and not block.text.endswith(".")


def _subject(sidebar: Sequence[Block], page: Placed) -> list[Block] | None:
    """The text of the case on its page whose title is most like its own, or of the only one it cites."""
    words = _stems(sidebar[0].text)

    def likeness(opening: Opening) -> tuple[bool, float]:
        """Whether one title is all within the other, and the share of their words that both have."""
        title = _stems(opening.title)
        return bool(words and title) and (words <= title or title <= words), len(words & title) / (
            len(words | title) or 1
        )

    alike = [(likeness(opening), text) for opening, text in page if likeness(opening)[0]]
    if alike:
        return max(alike, key=lambda each: each[0])[1]
    cited = {each.number for block in sidebar for each in find_citations(block.text)}
    texts = [text for opening, text in page if opening.number in cited]
    return texts[0] if len(texts) == len(cited) == 1 else None


def _stems(title: str) -> set[str]:
    return {_ENDING.sub("", word) for word in _WORD.findall(title.lower()) if word not in _SAYS_NOTHING}


def _standing_alone(sidebar: Sequence[Block], at: int) -> tuple[Opening, list[Block]]:
    """A section of its own, which is commentary if it tells a story and otherwise rules."""
    title, words = tidy_title(sidebar[0].text), " ".join(block.text for block in sidebar)
    narrates = (
        len(_NARRATES.findall(words)) > len(_RULES.findall(words)) or len(_YEAR.findall(words)) >= _TIMELINE
    )
    role = role_under(title) or ("commentary" if narrates else None)
    text = [
        replace(block, place="body", role=None if block.rows else role or block.role) for block in sidebar[1:]
    ]
    return Opening(at, None, title, boxed=True), text
