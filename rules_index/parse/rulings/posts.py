"""A thread copied from a forum's page, where a name, badges and a date stand over each post."""

import re
from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from rules_index.model.blocks import Block
from rules_index.parse.dates import heading_date
from rules_index.parse.rulings.forum_pages import POSTED, without_forum_furniture
from rules_index.parse.rulings.turns import OFFICIAL, is_attribution

_STAMP = re.compile(
    rf"(?:(?:by[ ])?(?P<name>[^?]{{1,60}}?)[ ][-–—·|»]?[ ]?)??(?:posted:?[ ](?:on[ ])?)?(?P<when>{POSTED})",
    re.IGNORECASE | re.VERBOSE,
)
_NO_NAME = re.compile(
    r"[.?!:,]$|\d\.\d|^subject:|\b(?:version|edition|updated?|revised|errata|faq|as of)\b", re.I
)
_MOST_LINES = 5
_SHORTEST_QUOTED = 12
_FIRST_POST_BY = 15


def with_bylines(blocks: Sequence[Block]) -> Sequence[Block]:
    """Each post's heading as one line, "On DATE, name wrote:". Any other file is unchanged."""
    posts = _as_posts(without_forum_furniture(blocks))
    return blocks if posts is None else posts


def _as_posts(blocks: Sequence[Block]) -> list[Block] | None:
    bylines = {at: found for at in range(len(blocks)) if (found := _byline(blocks, at))}
    stamps = list(bylines)
    if len(stamps) < 2 or stamps[0] > _FIRST_POST_BY:
        return None
    if not any("?" in block.text for block in blocks[stamps[0] : stamps[1]]):
        return None
    dropped = {line for at, (start, _) in bylines.items() for line in range(start, at)}
    for before, at in pairwise(stamps):
        dropped.update(_quotation(blocks, at + 1, " ".join(block.text for block in blocks[before:at])))
    # A thread's title is often its first question, put in a few words.
    title = {at for at in range(stamps[0]) if blocks[at].text.endswith("?")}
    return [
        Block(bylines[at][1], page=block.page)
        if at in bylines
        else replace(block, text=block.text.rstrip("?"), form="heading", level=block.level or 1)
        if at in title
        else block
        for at, block in enumerate(blocks)
        if at not in dropped
    ]


def _quotation(blocks: Sequence[Block], at: int, previous_post: str) -> range:
    """The line "name wrote:" that opens a reply, with what it repeats of the post just before."""
    if at >= len(blocks) or not is_attribution(blocks[at]):
        return range(0)
    end = at + 1
    while (
        end < len(blocks) and len(blocks[end].text) > _SHORTEST_QUOTED and blocks[end].text in previous_post
    ):
        end += 1
    return range(at, end)


def _byline(blocks: Sequence[Block], at: int) -> tuple[int, str] | None:
    """Where the lines that end in a date begin, and who they say is speaking."""
    stamp = _STAMP.fullmatch(blocks[at].text) if len(blocks[at].text) < 110 else None
    if not stamp or (stamp["name"] and (_NO_NAME.search(stamp["name"]) or heading_date(blocks[at].text))):
        return None
    start = at
    while not stamp["name"] and start > max(0, at - _MOST_LINES) and _is_name(blocks[start - 1]):
        start -= 1
    lines = [stamp["name"]] if stamp["name"] else [block.text for block in blocks[start:at]]
    if not lines:
        return None
    handle = next((line for line in lines if line.startswith("@")), lines[0]).partition(" (")[0]
    badged = OFFICIAL.search(" ".join(lines)) and not OFFICIAL.search(handle)
    return start, f"On {stamp['when']}, {handle}{' (designer)' * bool(badged)} wrote:"


def _is_name(block: Block) -> bool:
    words = block.text.split()
    verdict = words[:1] in (["Yes"], ["No"], ["Correct"])
    return 0 < len(words) < 5 and not (verdict or _NO_NAME.search(block.text) or _STAMP.fullmatch(block.text))
