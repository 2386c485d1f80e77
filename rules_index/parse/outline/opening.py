"""Where a case or a heading begins, and what its title is."""

import re

from msgspec import Struct
from msgspec.structs import replace

from rules_index.model.blocks import Block
from rules_index.parse.looks import LONGEST_TITLE, dangles, ends_sentence, is_phrase, is_title
from rules_index.parse.paragraphs import labelled_role

_TITLE_END = re.compile(r"(?::|(?<![A-Z]\.[A-Z])(?<!\b[A-Z])(?<!\bvs)(?<!\bSt)[.!?]| [-–—])(?: |$)|—")
_NOT_A_TITLE = re.compile(r"exceptions?|important|however|see|yes|no", re.IGNORECASE)


class Opening(Struct):
    at: int
    """Its first block's place in the book."""
    number: str | None
    title: str = ""
    rest: Block | None = None
    """The text that shares a block with the number or the title."""
    span: int = 1
    """How many blocks it takes up."""
    rank: float | None = None
    """How prominent its heading is, lowest first; None when it is not set as a heading."""
    misprint: str | None = None
    guessed: bool = False
    """Whether it is a heading by its looks alone."""


def open_case(at: int, number: str, block: Block, start: int) -> Opening:
    """The case whose words begin at `start` in its block, with its title parted from its text."""
    words, bold = block.text[start:], block.bold - start
    title, end = _title(words, bold, block.form == "heading")
    text = words[end:].lstrip(" :.–—") if end else words
    rest = replace(block, text=text, form="paragraph", place="body", level=0, bold=0) if text else None
    rank = block.level if block.form == "heading" else None
    return Opening(at, number, tidy_title(title), rest, rank=rank)


def tidy_title(title: str) -> str:
    title = title.rstrip(" :–—-")
    return title.rstrip(" .") if ends_sentence(title) or title.endswith(" .") else title


def _title(words: str, bold: int, heading: bool) -> tuple[str, int]:
    """The title, and where it ends."""
    stop = _TITLE_END.search(words, 0, LONGEST_TITLE)
    if stop and stop.end() == LONGEST_TITLE < len(words):
        stop = None
    bare = words.rstrip(":")
    if is_title(bare) or (
        heading and len(words) <= LONGEST_TITLE and not (stop and stop.end() < len(words) - 30)
    ):
        return words, len(words)
    if 1 < bold <= LONGEST_TITLE and not labelled_role(words):
        lead, after = words[:bold].rstrip(), words[bold:].lstrip()
        # Bold words that the sentence runs on from are its subject.
        if (
            lead.endswith((":", "."))
            or not after
            or after[0] in ":.–—"
            or (after[0].isupper() and not dangles(lead))
        ):
            return (lead, bold) if after or not ends_sentence(lead) or is_title(lead[:-1]) else ("", 0)
    if stop:
        lead = words[: stop.start()]
        titled = is_title(lead) or (
            stop[0][0] == ":" and is_phrase(lead) and lead.count(" ") < 3 and stop.end() < len(words)
        )
        if titled and not dangles(lead) and not _NOT_A_TITLE.fullmatch(lead) and not labelled_role(words):
            return lead + stop[0].strip(" .:–—-"), stop.end()
    return (words, len(words)) if is_phrase(words) else ("", 0)
