"""Unnumbered headings: finding them in plain text, and telling which of them begin a section."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from rules_index.model.blocks import Block
from rules_index.model.number import DOTTED
from rules_index.parse.lists import is_item
from rules_index.parse.looks import LONGEST_TITLE, dangles, ends_sentence, is_phrase, is_prose, is_title
from rules_index.parse.outline.opening import Opening, tidy_title
from rules_index.parse.paragraphs import is_imprint, labelled_role, role_under

TOP = 0.5
"""The rank of a book's larger divisions, above any heading's level."""
_CAPITALS, _MIXED = 7.0, 8.0
"""The ranks of "MOVEMENT" and "Movement" in plain text, below any marked heading."""
_HALF_STEP = 0.25
"""Sets a heading under another of its own level, and still above the next level."""
_DIVISION = re.compile(
    r"""glossary(?:\ of\ .*)? | (?:game\ )?credits | bibliography | appendix\b.* | scenarios
      | (?:design(?:er)?|developer|player|historical)(?:['’]?s['’]?)?\ notes
      | (?:optional|advanced|basic|exclusive|standard|scenario)\ (?:game\ )?rules
      | (?:part|book)\ (?:\d+|[ivx]+|one|two|three|four)\b.*""",
    re.IGNORECASE | re.VERBOSE,
)
_CITES = re.compile(rf"\({DOTTED}\.?\)$")
# A player aid's step, with the case that governs it: "Supply Check (9.0): ..."
_STEP = re.compile(rf"(?P<title>(?:[A-Z][\w'’-]{{1,20}} ){{1,4}}\({DOTTED}\.?\)): (?=\S)")
_CHAPTER = re.compile(r"(?:[^\W\d]+(?:-|\. | )(?=\d))?[^-./:(]*")
_FULL_LINE = 40
"""In characters. A line with no stop breaks off in mid-sentence if it is so long, or has a run-in title."""
_SMALLEST_BOX = 3
_FEWEST_LABELS = 3
_LABEL = re.compile(r"general rules?|procedure|cases|exceptions?|restrictions|important", re.IGNORECASE)

_LINE_OF_TEXT = 50
"""In characters: a line so long is text under a title, though it has no stop."""
_LONGEST_BOX_LINE = 30
"""In characters: a terse line of a box, such as "Barges move 2"."""


def find_headings(blocks: Sequence[Block], cases: Sequence[Opening], starts: set[int]) -> list[Opening]:
    """Every unnumbered heading. `starts` holds the places at which the file's parts begin."""
    taken = {at for case in cases for at in range(case.at, case.at + case.span)}
    # A format that marks its headings is believed; a lone title does not show that it does.
    plain = not any(block.form == "heading" for block in blocks[1:])
    found: dict[int, Opening] = {}
    for at, block in reversed(list(enumerate(blocks))):
        if at in taken or block.place != "body" or block.rows or block.role or is_imprint(block.text):
            continue
        title = tidy_title(block.text) or block.text
        if block.form == "heading":
            if not _is_mistaken(blocks, at):
                found[at] = Opening(at, None, title, rank=block.level)
        elif plain and _heads_box(blocks, at):
            found[at] = Opening(at, None, title, rank=_MIXED, guessed=True, boxed=True)
            for line in range(at + 1, at + _SMALLEST_BOX + 1):
                found.pop(line, None)
        elif plain and not cases and block.form == "paragraph" and (step := _STEP.match(block.text)):
            rest = replace(block, text=block.text[step.end() :], bold=0)
            found[at] = Opening(at, None, step["title"], rest, rank=_MIXED, guessed=True)
        elif (plain or block.bold >= len(block.text)) and _looks_like_heading(blocks, at, at in starts):
            stacked = (at + 1 in found) + (at + 1 in found and at + 2 in found)
            if at in starts or _has_text_below(blocks, at, stacked, at + 1 in taken):
                found[at] = Opening(
                    at, None, title, rank=_CAPITALS if title.isupper() else _MIXED, guessed=True
                )
    if plain and not cases and len(found) < _FEWEST_LABELS:
        found = dict(sorted((_labels_as_headings(blocks) | found).items(), reverse=True))
    _raise_divisions(found, numbered=bool(cases))
    headings = list(reversed(found.values()))
    _fill_hollow_divisions(headings, blocks)
    return headings


def _labels_as_headings(blocks: Sequence[Block]) -> dict[int, Opening]:
    """A text with no other headings may be divided by lines such as "Movement:"."""
    labels = {
        at: Opening(at, None, block.text[:-1], rank=_MIXED, guessed=True)
        for at, block in enumerate(blocks[:-1])
        if (block.form, block.place) == ("paragraph", "body")
        and block.text.endswith(":")
        and is_title(block.text[:-1], strict=True)
        and not (_LABEL.fullmatch(block.text[:-1]) or labelled_role(block.text) or is_item(block.text))
    }
    return labels if len(labels) >= _FEWEST_LABELS else {}


def is_division(title: str) -> bool:
    return bool(_DIVISION.fullmatch(title))


def _raise_divisions(headings: dict[int, Opening], numbered: bool) -> None:
    """Plain text does not show that "Scenario Rules" or "Glossary" is no part of the chapter before it."""
    capitals = any(heading.rank == _CAPITALS for heading in headings.values())
    for at, heading in headings.items():
        if heading.guessed and is_division(heading.title):
            heading.rank = TOP if numbered else _CAPITALS if capitals or at + 1 in headings else _MIXED


def _fill_hollow_divisions(headings: Sequence[Opening], blocks: Sequence[Block]) -> None:
    """A division with no rule of its own must hold the headings after it, though they are set alike."""
    hollow: float | None = None
    """The rank of such a division, while it lasts."""
    for heading, following in zip(headings, [*headings[1:], None], strict=False):
        if is_division(heading.title):
            own = blocks[heading.at + 1 : following.at] if following else ()
            no_rule = all(labelled_role(block.text) == "commentary" for block in own)
            hollow = heading.rank if no_rule and following and following.rank == heading.rank else None
        elif hollow is not None and heading.rank is not None:
            if heading.rank < hollow:
                hollow = None
            else:
                heading.rank += _HALF_STEP


def _is_mistaken(blocks: Sequence[Block], at: int) -> bool:
    """Converters make a heading of any line in bold, such as the last words of a sentence."""
    text = blocks[at].text
    before = blocks[at - 1] if at else None
    if len(text) > 2 * LONGEST_TITLE or not any(map(str.isalnum, text)):
        return True
    if before is None or before.form == "heading" or not before.text[-1].isalpha():
        return False
    return ends_sentence(text) and (len(before.text) > _FULL_LINE or ": " in before.text)


def _looks_like_heading(blocks: Sequence[Block], at: int, first: bool) -> bool:
    text = blocks[at].text
    if len(text) > LONGEST_TITLE or not _has_a_word(text):
        return False
    if blocks[at].form == "item" and not (text.isupper() and is_item(text)):
        return False
    bare = text.removesuffix(":") if text.isupper() or first or _DIVISION.fullmatch(text[:-1]) else text
    if not (_is_titled(bare) or is_phrase(bare)) or dangles(bare) or _LABEL.fullmatch(bare):
        return False
    if labelled_role(text) and (not role_under(bare) or (text.endswith(":") and not is_division(bare))):
        return False
    return first or not dangles(blocks[at - 1].text) or blocks[at - 1].form == "item"


def _is_titled(text: str) -> bool:
    """A title, perhaps with a remark after a comma."""
    return is_title(text) or (is_title(text.partition(", ")[0]) and is_title(text.title()))


def _has_text_below(blocks: Sequence[Block], at: int, stacked: int, heads_case: bool) -> bool:
    """`stacked` counts the headings straight below."""
    if at + 1 == len(blocks):
        return False
    before, text, following = blocks[at - 1], blocks[at].text, blocks[at + 1]
    listed = following.form == "item" or is_item(following.text)
    titled = _is_titled(text.removesuffix(":"))
    led_in = before.text.endswith(":")
    if following.text[0].islower() and not listed:
        return False
    if (
        is_item(text)
        and not text.isupper()
        and (is_item(following.text) or led_in or (is_item(before.text) and not is_prose(before)))
    ):
        return False
    after_text = is_prose(before) or before.form == "item" or before.text.startswith("See ")
    if stacked or heads_case:
        # Of a column of short lines, such as an address, only the last has text under it.
        return titled and stacked < 2 and not led_in and (after_text or text.isupper() or at == 1)
    evident = text.isupper() or bool(_CITES.search(text))
    if listed and not evident and at > 2 and all(map(_is_box_line, blocks[at - 3 : at])):
        return False
    terse = titled and ends_sentence(before.text) and ends_sentence(following.text) and " " in following.text
    if is_prose(following) or terse or (titled and (listed or len(following.text) > _LINE_OF_TEXT)):
        return titled or not led_in
    return titled and after_text and (following.text.startswith("See ") or (" " in text and evident))


def _heads_box(blocks: Sequence[Block], at: int) -> bool:
    """A word over a few terse lines, dropped into the text where a box stood on the page."""
    lines = blocks[at + 1 : at + 1 + _SMALLEST_BOX]
    if len(lines) < _SMALLEST_BOX or not (blocks[at].text.isalpha() and blocks[at].text.istitle()):
        return False
    terse = all(_is_box_line(line) and " " in line.text for line in lines)
    return terse and any(map(str.isdigit, lines[0].text)) and at > 0 and not _is_box_line(blocks[at - 1])


def _is_box_line(block: Block) -> bool:
    text = block.text
    return (
        block.form == "paragraph"
        and len(text) < _LONGEST_BOX_LINE
        and not (ends_sentence(text) or is_item(text) or _CITES.search(text))
    )


def _has_a_word(text: str) -> bool:
    return bool(re.search(r"[^\W\d_]{3}", text)) and not re.search(
        r"[=|©@]|^(?:[*†]|(?:Revised|Updated|Version|Copyright) .*\d)", text
    )


def section_headings(
    headings: Sequence[Opening], cases: Sequence[Opening], starts: set[int]
) -> list[Opening]:
    """Those that begin a section. The others are subheadings: a case keeps its text, whatever heads it."""
    sections: list[Opening] = []
    marked = {each.rank for each in (*headings, *cases) if each.rank is not None and not each.guessed}
    upcoming = iter(cases)
    following = next(upcoming, None)
    case: Opening | None = None
    within: float | None = None
    """The rank of the heading over the case that is open. Where all share one level, it says nothing."""
    inner: set[float | None] = set()
    for opening in sorted([*headings, *cases], key=lambda each: each.at):
        if opening.number:
            case, following = opening, next(upcoming, None)
            within = opening.rank if opening.rank is not None and len(marked) > 1 else within
        elif not case or opening.at in starts or _ends_case(opening, case, following, within, inner):
            case = None
            sections.append(opening)
        else:
            inner.add(opening.rank)
    return sections


def _ends_case(
    heading: Opening, case: Opening, following: Opening | None, within: float | None, inner: set[float | None]
) -> bool:
    """`inner` holds the ranks that the book's subheadings have had."""
    if _LABEL.fullmatch(heading.title):
        return False
    division = is_division(heading.title)
    outranks = not heading.guessed and within is not None and (heading.rank or TOP) < within
    if not following:
        unlike_subheadings = heading.rank not in inner or (within is None and not heading.guessed)
        return (
            division
            or outranks
            or (not is_item(heading.title) and (unlike_subheadings or heading.rank == within))
        )
    heads_it = heading.at + 1 == following.at
    if _chapter(case) == _chapter(following):
        return division and heads_it
    # Rules that are counted straight through a book have only its headings to group them.
    outshines = not following.title or (heading.title.isupper() and not following.title.isupper())
    groups = not heading.guessed or (outshines and _chapter(following) == following.number)
    return division or outranks or (heads_it and groups and within is None)


def _chapter(case: Opening) -> str:
    """ "6" of 6.3 and of 6-3; "R-12" of R-12.3."""
    found = _CHAPTER.match(case.number or "")
    return found[0] if found else ""
