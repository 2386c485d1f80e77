"""Where a case or a heading begins, and what its title is."""

import re

from msgspec import Struct
from msgspec.structs import replace

from rules_index.model.blocks import Block
from rules_index.parse.looks import LONGEST_TITLE, dangles, ends_sentence, is_phrase, is_title
from rules_index.parse.paragraphs import labelled_role

_TITLE_END = re.compile(r"(?::|(?<![A-Z]\.[A-Z])(?<!\b[A-Z])(?<!\bvs)(?<!\bSt)[.!?]| [-–—])(?: |$)|—(?! ?\d)")
_NOT_A_TITLE = re.compile(r"exceptions?|important|however|see|yes|no", re.IGNORECASE)

_LONGEST_HEADING_WITH_A_STOP = 70
"""In characters: a longer heading such as "Tolls: A barge pays…" is a title and its text."""
_LONGEST_LOOSE_TITLE = 50
"""In characters: a longer title must have a capital on every main word."""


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
    boxed: bool = False
    """Whether it heads a box, which is no part of the section that it interrupts."""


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
    stop = _TITLE_END.search(words[: LONGEST_TITLE + 1] + "x" * (len(words) > LONGEST_TITLE))
    runs_in = stop is not None and stop.end() < len(words)
    if (
        heading
        and len(words) <= LONGEST_TITLE
        and not words.endswith("-")
        and not (runs_in and len(words) > _LONGEST_HEADING_WITH_A_STOP)
    ):
        return words, len(words)
    if _is_all_title(words):
        return words, len(words)
    if labelled_role(words):
        return "", 0
    if 1 < bold <= LONGEST_TITLE and _is_run_in(words[:bold].rstrip(), words[bold:].lstrip()):
        return words[:bold], bold
    lead = words[: stop.start()].rstrip() if stop else ""
    # The sentence after a bold title may open with a bold term.
    bold_lead = (
        runs_in and len(lead) < bold < len(words) and is_phrase(lead) and not _NOT_A_TITLE.fullmatch(lead)
    )
    if stop and (bold_lead or _is_lead(lead, colon=stop[0][0] == ":" and runs_in)):
        return words[: stop.start()] + stop[0].strip(" .:–—-"), stop.end()
    return (words, len(words)) if is_phrase(words) else ("", 0)


def _is_all_title(words: str) -> bool:
    """A sentence that leads in to a list is full of capitals too, in a book that capitalises its terms."""
    bare = words.rstrip(":")
    if bare.endswith("-") or _NOT_A_TITLE.fullmatch(bare):
        return False
    return is_title(bare, strict=bare != words or ":" in bare or len(bare) > _LONGEST_LOOSE_TITLE)


def _is_run_in(lead: str, after: str) -> bool:
    """Bold words are a title unless they are a whole sentence, or the subject of one."""
    if _NOT_A_TITLE.fullmatch(lead.rstrip(":")):
        return False
    if not after:
        return not ends_sentence(lead) or is_title(lead[:-1])
    return lead.endswith((":", ".")) or after[0] in ":.–—" or (after[0].isupper() and not dangles(lead))


def _is_lead(lead: str, colon: bool) -> bool:
    """With no bold to go by, only a colon excuses a word without its capital."""
    unclosed = lead.count("(") != lead.count(")") or lead.count("“") != lead.count("”")
    if unclosed or dangles(lead) or _NOT_A_TITLE.fullmatch(lead):
        return False
    if colon:
        return is_title(lead) or (is_phrase(lead) and lead.count(" ") < 3)
    return is_title(lead, strict=True) and not lead.startswith("See ")
