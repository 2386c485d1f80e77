"""The outline of a mended copy, in which every heading is a section and nothing else is."""

import re
from collections.abc import Sequence

from rules_index.model.blocks import Block
from rules_index.model.number import infer_scheme
from rules_index.parse.outline.conventions import dotted
from rules_index.parse.outline.opening import Opening
from rules_index.parse.outline.tree import Parents

DEEPEST_HEADING = 6
_NUMBER = re.compile(
    r"\[(?P<number>[-\w.()/:§#¶]{0,60}|[\w.§#¶]{1,10} \d[-\w./:]{0,40})"
    r"(?:, printed (?P<misprint>[^\]\s]{1,60}))?\](?: |$)"
)
_NOTHING = "nothing"


def write_heading(number: str | None, title: str, misprint: str | None) -> str:
    """ "[6.37] Title". Empty brackets keep a title from being read as a number."""
    if number:
        printed = "" if misprint is None else f", printed {misprint or _NOTHING}"
        return f"[{number}{printed}] {title}".rstrip()
    mistakable = _NUMBER.match(title) or dotted.read(title) or title.startswith(("Amendment [", "Question ["))
    return f"[] {title}".rstrip() if mistakable or not title else title


def mended_openings(blocks: Sequence[Block]) -> list[Opening]:
    return [_opening(at, block) for at, block in enumerate(blocks) if block.form == "heading"]


def _opening(at: int, block: Block) -> Opening:
    if found := _NUMBER.match(block.text):
        misprint = "" if found["misprint"] == _NOTHING else found["misprint"]
        title = block.text[found.end() :]
        return Opening(at, found["number"] or None, title, rank=block.level, misprint=misprint)
    if marker := dotted.read(block.text):
        return Opening(at, marker.number, block.text[marker.end :], rank=block.level)
    return Opening(at, None, block.text, rank=block.level)


def mended_parents(openings: Sequence[Opening]) -> Parents:
    """By the headings' levels, and past Markdown's last level by the numbers."""
    scheme = infer_scheme(opening.number for opening in openings if opening.number)
    parents: Parents = []
    trail: list[int] = []
    for at, opening in enumerate(openings):
        level = opening.rank or 0
        ancestors = scheme.ancestors(opening.number or "") if level == DEEPEST_HEADING else ()
        while trail:
            above = openings[trail[-1]]
            if (above.rank and above.rank < level) or above.number in ancestors:
                break
            trail.pop()
        parents.append(trail[-1] if trail else None)
        trail.append(at)
    return parents
