"""A thread copied from a forum's page, where a name, badges and a date stand over each post."""

import re
from collections.abc import Sequence

from rules_index.model.blocks import Block
from rules_index.parse.rulings.turns import OFFICIAL

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_STAMP = re.compile(
    rf"""(?:(?P<name>[^?]{{1,60}}?)[ ][-–—·|»]?[ ]?)??(?:posted:?[ ](?:on[ ])?)?
    (?:(?:mon|tue|wed|thu|fri|sat|sun)\w*,?[ ])?
    (?:{_MONTH}[ ]\d{{1,2}},?[ ]\d{{4}}|\d{{1,2}}[ ]{_MONTH}[ ]\d{{4}}|\d{{4}}-\d\d-\d\d)
    (?:,?[ ](?:at[ ])?\d{{1,2}}:\d\d(?:[ ]?[ap]m)?)?(?:[ ]\(edited\))?""",
    re.IGNORECASE | re.VERBOSE,
)
_NO_NAME = re.compile(
    r"[.?!:,]$|\d\.\d|^subject:|\b(?:version|edition|updated?|revised|errata|faq|as of)\b", re.I
)
_MOST_LINES = 5
_FIRST_POST_BY = 15


def with_bylines(blocks: Sequence[Block]) -> Sequence[Block]:
    """Each post's heading as one line, "name wrote:". Other files, dated entries and all, are unchanged."""
    bylines = {at: found for at in range(len(blocks)) if (found := _byline(blocks, at))}
    stamps = list(bylines)
    if len(stamps) < 2 or stamps[0] > _FIRST_POST_BY:
        return blocks
    if not any("?" in block.text for block in blocks[stamps[0] : stamps[1]]):
        return blocks
    dropped = {line for at, (start, _) in bylines.items() for line in range(start, at)}
    return [
        Block(bylines[at][1], page=block.page) if at in bylines else block
        for at, block in enumerate(blocks)
        if at not in dropped
    ]


def _byline(blocks: Sequence[Block], at: int) -> tuple[int, str] | None:
    """Where the lines that end in a date begin, and who they say is speaking."""
    stamp = _STAMP.fullmatch(blocks[at].text) if len(blocks[at].text) < 110 else None
    if not stamp or _NO_NAME.search(stamp["name"] or ""):
        return None
    start = at
    while not stamp["name"] and start > max(0, at - _MOST_LINES) and _is_name(blocks[start - 1]):
        start -= 1
    lines = [stamp["name"]] if stamp["name"] else [block.text for block in blocks[start:at]]
    if not lines:
        return None
    handle = next((line for line in lines if line.startswith("@")), lines[0]).partition(" (")[0]
    return start, f"{handle}{' (designer)' * bool(OFFICIAL.search(' '.join(lines)))} wrote:"


def _is_name(block: Block) -> bool:
    words = block.text.split()
    verdict = words[:1] in (["Yes"], ["No"], ["Correct"])
    return 0 < len(words) < 5 and not (verdict or _NO_NAME.search(block.text) or _STAMP.fullmatch(block.text))
