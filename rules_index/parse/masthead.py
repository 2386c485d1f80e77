"""What a document says of itself at its head: its title, and the edition it is meant for."""

import re
from collections.abc import Sequence

from rules_index.model.blocks import Block
from rules_index.parse.looks import dangles, is_title
from rules_index.parse.targets import opening_targets

_OPENING = 8
_FIRST_CHAPTER = re.compile(
    r"\d{1,2}[.)] |(?:(?:table of )?contents|introduction|overview|foreword|components|sequence of play)\W*$",
    re.I,
)
_NAMES_NO_GAME = re.compile(
    r"(?:(?:the|rule ?book|rules|of|play|game|living|deluxe|edition|\d\w\w|second|third)\b\W{0,3}){1,6}", re.I
)
_EDITION = (
    r"(?P<scope>(?:(?-i:[A-Z0-9])[\w.'’&-]{0,15} ){1,3}(?:edition|version|printing)"
    r"|(?:first|second|third|fourth|original|deluxe|revised|boxed|magazine) (?:edition|version|printing))"
)
_MEANT_FOR = re.compile(
    rf"\b(?:(?:applicable|appl(?:y|ies)|refers?|pertains?)(?: only)? to|for(?: use with)?"
    rf"|errata to) (?:the )?{_EDITION}",
    re.IGNORECASE,
)
_IN_TITLE = re.compile(
    r"\b(?P<scope>(?:\d(?:st|nd|rd|th)|first|second|third|fourth|deluxe) (?:edition|printing))", re.I
)
VERSION = re.compile(
    r"\b(?:version|revision|ver\.?|rev\.?|v\.?) ?(?P<number>\d{1,2}(?:\.\d{1,3}){0,3}[a-z]?)\b", re.I
)
"""As in "v1.06A" or "Version 4.0"."""


def is_heading(block: Block) -> bool:
    """Marked as one, or looking like one."""
    if block.form != "paragraph":
        return block.form == "heading"
    text = block.text.removesuffix(":")
    if text[-1:] in ".?" or text[:1] in '"“>' or dangles(text):
        return False
    return is_title(text) or block.bold >= len(text) < 80


def title_lines(blocks: Sequence[Block]) -> list[Block]:
    """The short lines above the first paragraph, case or chapter."""
    lines: list[Block] = []
    for block in blocks[:_OPENING]:
        text = block.text
        sentence = len(text) > 30 and text.endswith((".", "?")) and not is_heading(block)
        if (
            len(text) > 110
            or sentence
            or block.rows
            or opening_targets(text)[0]
            or _FIRST_CHAPTER.match(text)
        ):
            break
        if block.form == "heading" and any(
            line.form == "heading" and line.level < block.level for line in lines
        ):
            break
        lines.append(block)
    return lines


def find_title(blocks: Sequence[Block]) -> str | None:
    lines = [line for line in title_lines(blocks) if sum(map(str.isalpha, line.text)) > 2]
    lines = [line for line in lines if not re.match(r"©|copyright|date:|by |q[:.]", line.text, re.IGNORECASE)]
    lines = [line for line in lines if not _NAMES_NO_GAME.fullmatch(line.text)]
    if not lines:
        return None
    title = max(lines, key=lambda line: (round(line.size, 1), line.form == "heading")).text
    return re.split(r"\s?(?:Source|Date):", title)[0].strip(" :") or None


def find_scope(blocks: Sequence[Block]) -> str:
    """The edition named before the first entry: "applicable to the S.P.I. edition"."""
    for block in blocks[:_OPENING]:
        if opening_targets(block.text)[0]:
            break
        text = block.text[:600]
        found = _MEANT_FOR.search(text) or (_IN_TITLE.search(text) if is_heading(block) else None)
        if found and not re.search(r"\bnot (?:\w+ )?$", text[: found.start()]):
            return re.sub(r"^(?i:the) ", "", found["scope"])
    return ""


def find_edition(blocks: Sequence[Block]) -> str:
    """What a rulebook calls its edition, at its head or foot or in its running head: "2nd Edition, v1.2"."""
    furniture = [block for block in blocks if block.place == "furniture"]
    edges = [*blocks[:_OPENING], *furniture[:_OPENING], *blocks[-3:]]
    lines = "\n".join(block.text for block in edges if len(block.text) < 110 and not block.rows)
    return ", ".join(found[0] for pattern in (_IN_TITLE, VERSION) if (found := pattern.search(lines)))
