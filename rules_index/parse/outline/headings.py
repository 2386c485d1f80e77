"""Unnumbered headings: finding them in plain text, and telling which of them begin a section."""

import re
from collections.abc import Sequence

from rules_index.model.blocks import Block
from rules_index.parse.lists import is_item
from rules_index.parse.looks import LONGEST_TITLE, dangles, ends_sentence, is_phrase, is_prose, is_title
from rules_index.parse.outline.opening import Opening, tidy_title
from rules_index.parse.paragraphs import labelled_role, role_under

TOP = 0.5
"""The rank of a book's larger divisions, above any heading's level."""
_CAPITALS, _MIXED = 7.0, 8.0
_DIVISION = re.compile(
    r"""glossary(?:\ of\ .*)? | (?:game\ )?credits | bibliography | appendix\b.* | scenarios
      | (?:design(?:er)?|developer|player|historical)(?:['’]?s['’]?)?\ notes
      | (?:optional|advanced|basic|exclusive|standard|scenario)\ (?:game\ )?rules
      | (?:part|book)\ (?:\d+|[ivx]+|one|two|three|four)\b.*""",
    re.IGNORECASE | re.VERBOSE,
)
_LABEL = re.compile(r"general rules?|procedure|cases|exceptions?|restrictions|important", re.IGNORECASE)


def find_headings(blocks: Sequence[Block], cases: Sequence[Opening], starts: set[int]) -> list[Opening]:
    """Every unnumbered heading. `starts` holds the places at which the file's parts begin."""
    taken = {at for case in cases for at in range(case.at, case.at + case.span)}
    marked = sum(block.form == "heading" for block in blocks)
    # A format that marks its headings is believed; a lone title does not show that it does.
    plain = marked < 2 and not (marked and len(blocks) < 12)
    found: dict[int, Opening] = {}
    for at in reversed(range(len(blocks))):
        block = blocks[at]
        if at in taken or block.place != "body" or block.rows or block.form == "item":
            continue
        if block.form == "heading":
            rank = None if _is_mistaken(blocks, at) else float(block.level)
        elif plain or block.bold >= len(block.text):
            stacked = (at + 1 in found) + (at + 1 in found and at + 2 in found)
            rank = _rank_by_looks(blocks, at, stacked, at + 1 in taken, at in starts)
        else:
            continue
        if rank is not None:
            title = tidy_title(block.text) or block.text
            division = (
                plain and _DIVISION.fullmatch(title) and (cases or title.lower().startswith("glossary"))
            )
            found[at] = Opening(
                at, None, title, rank=TOP if division else rank, guessed=block.form != "heading"
            )
    return list(reversed(found.values()))


def _is_mistaken(blocks: Sequence[Block], at: int) -> bool:
    """Converters make a heading of any line in bold, such as the last words of a sentence."""
    text = blocks[at].text
    before = blocks[at - 1] if at else None
    if len(text) > 2 * LONGEST_TITLE or not any(map(str.isalnum, text)):
        return True
    cut = (
        before is not None
        and before.form != "heading"
        and before.text[-1].isalpha()
        and len(before.text) > 40
    )
    return cut and ends_sentence(text)


def _rank_by_looks(
    blocks: Sequence[Block], at: int, stacked: int, heads_case: bool, first: bool
) -> float | None:
    """A title on a line of its own, with text under it. `stacked` counts the headings straight below."""
    text = blocks[at].text
    if len(text) > LONGEST_TITLE:
        return None
    bare = text.removesuffix(":") if text.isupper() or first else text
    titled = is_title(bare) or (
        is_title(bare.partition(", ")[0]) and len(bare) < 60 and not ends_sentence(bare) and bare[-1] != ":"
    )
    if not (titled or is_phrase(bare)) or dangles(bare) or _LABEL.fullmatch(bare) or not _has_a_word(bare):
        return None
    if labelled_role(text) and not role_under(bare):
        return None
    rank = _CAPITALS if text.isupper() else _MIXED
    if first:
        return rank
    before = blocks[at - 1]
    following = blocks[at + 1] if at + 1 < len(blocks) else None
    if (
        not following
        or (dangles(before.text) and before.form != "item")
        or (following.text[0].islower() and not is_item(following.text))
    ):
        return None
    if is_item(text) and (
        (is_item(before.text) and not is_prose(before)) or (is_item(following.text) and not text.isupper())
    ):
        return None
    if stacked or heads_case:
        # Of a column of short lines, such as an address, only the last has text under it.
        return (
            rank
            if titled
            and stacked < 2
            and (is_prose(before) or before.form == "item" or text.isupper())
            and not before.text.endswith(":")
            else None
        )
    listed = following.form == "item" or is_item(following.text)
    if is_prose(following) or (titled and (listed or len(following.text) > 50)):
        return rank if titled or not before.text.endswith(":") else None
    return rank if text.isupper() and titled and is_prose(before) and " " in text else None


def _has_a_word(text: str) -> bool:
    return bool(re.search(r"[^\W\d_]{3}", text)) and not re.search(r"[=|©@]", text)


def section_headings(
    headings: Sequence[Opening], cases: Sequence[Opening], starts: set[int]
) -> list[Opening]:
    """Those that begin a section. The others are subheadings: a case keeps its text, whatever heads it."""
    sections: list[Opening] = []
    ranks = {case.rank for case in cases if case.rank is not None}
    # Where every heading has the same level, the level says nothing.
    levelled = (
        len(ranks | {heading.rank for heading in headings if heading.rank and TOP < heading.rank < _CAPITALS})
        > 1
    )
    places = {case.at for case in cases}
    within: float | None = None
    """The rank of the heading over the case that is open."""
    in_case = False
    for opening in sorted([*headings, *cases], key=lambda each: each.at):
        if opening.number:
            in_case, within = True, opening.rank if opening.rank is not None else within
            continue
        rank = opening.rank or TOP
        if in_case and opening.at not in starts and not _DIVISION.fullmatch(opening.title):
            last = opening.at > cases[-1].at
            if levelled and within is not None and rank < _CAPITALS:
                apart = rank <= within and not (
                    is_item(opening.title) or role_under(opening.title) == "example"
                )
            else:
                apart = (last and not is_item(opening.title)) or (
                    rank < _CAPITALS and within is None and opening.at + 1 in places
                )
            if not apart or _LABEL.fullmatch(opening.title):
                continue
        in_case = False
        sections.append(opening)
    return sections
