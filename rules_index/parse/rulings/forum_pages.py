"""A forum's page without its buttons, post counts and badges, whether it was copied as text or printed."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rules_index.model.blocks import Block

MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
POSTED = rf"""(?:(?:mon|tue|wed|thu|fri|sat|sun)\w*,?[ ])?
    (?:{MONTH}[ ]\d{{1,2}},?[ ]\d{{4}}|\d{{1,2}}[ ]{MONTH}[ ]\d{{4}}|\d{{4}}-\d\d-\d\d)
    (?:,?[ ](?:at[ ])?\d{{1,2}}:\d\d(?:[ ]?[ap]m)?)?(?:[ ]\(edited\))?"""
"""When a post was made, for a verbose pattern: "Mon Mar 4, 2019 9:30 am"."""

# What stands under a poster's name: "Posts: 120", "Joined 2011".
_PROFILE = re.compile(
    rf"""(?<!\S)(?:(?:Posts|Messages|Post[ ]count|Karma|Reputation|Likes|Thanks|Reaction[ ]score)
            :[ ]?[+-]?[\d,.]+k?
        |(?:Joined|Registered|Member[ ]since|Join[ ]Date):?[ ]
            (?i:{POSTED}|(?:{MONTH},?[ ])?\d{{4}}))(?!\S)""",
    re.VERBOSE,
)
_BUTTON = r"""(?:(?:Quick[ ])?Reply|(?:Multi-?)?Quote|Like|Share|Report|Flag|Top|Back[ ]to[ ]top
    |Permalink|Tip|Edit|Thumbs?[ ]up
    |With[ ]quote|Profile|\d+[ ](?i:thumbs?(?:[ ]up)?|likes?|posts|replies))"""
# "Reply Quote 3 thumbs", alone or after a post's last sentence.
_BUTTONS = re.compile(rf"(?:^|(?<=[.?!])[ ]){_BUTTON}(?:[ ·|•]{{1,3}}{_BUTTON})*$", re.VERBOSE)
_WHOLE_LINE = re.compile(r"(?:Location|From|Occupation): [^.?]{1,30}|#\d{1,4}|(?:Offline|Online)")
# "fenrat Mar 3, 2019" where the post's words follow on the same line.
_NAME_AND_DATE = re.compile(rf"(?:[^\s.?!]+[ ]){{0,3}}{POSTED}(?=[ ](?-i:[A-Z]))", re.IGNORECASE | re.VERBOSE)
_QUOTES = re.compile(r"\S+(?: \S+)? (?:wrote|said):(?= \S)")
_FEWEST = 2


def without_forum_furniture(blocks: Sequence[Block]) -> Sequence[Block]:
    """Each name, date and paragraph of a thread in a block of its own. Other files are unchanged."""
    signs = sum(bool(_PROFILE.search(block.text) or _is_buttons(block.text)) for block in blocks[:200])
    if signs < _FEWEST or not any(re.search(POSTED, b.text, re.IGNORECASE | re.VERBOSE) for b in blocks[:40]):
        return blocks
    return [piece for block in blocks for piece in _pieces(block)]


def _is_buttons(text: str) -> bool:
    return " " in text and len(text) < 80 and bool(_BUTTONS.match(text))


def _pieces(block: Block) -> Iterator[Block]:
    """A printed page sets the poster beside the post, so a reader may take the two for a table's row."""
    beside = block.rows and (_PROFILE.search(block.text) or re.search(POSTED, block.text, re.I | re.X))
    if block.place == "furniture" or (block.rows and not beside):
        yield block
        return
    texts = [cell for row in block.rows for cell in row] or [block.text]
    kept = [piece for text in texts for piece in _own_words(text)]
    if kept == [block.text]:
        yield block
    else:
        yield from (replace(block, text=text, form="paragraph", rows=(), bold=0) for text in kept)


def _own_words(text: str) -> Iterator[str]:
    text = " ".join(_BUTTONS.sub("", _PROFILE.sub(" ", text).strip()).split())
    for opening in (_NAME_AND_DATE, _QUOTES):
        if found := opening.match(text):
            yield found[0]
            text = text[found.end() :].strip()
    if text and not _WHOLE_LINE.fullmatch(text):
        yield text
