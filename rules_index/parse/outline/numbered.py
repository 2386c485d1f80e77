"""The cases of a book with dotted numbers, chosen by weighing all of its numbers together."""

import re
from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from rules_index.model.blocks import Block
from rules_index.model.number import infer_scheme
from rules_index.parse.lists import is_item
from rules_index.parse.looks import LONGEST_TITLE, dangles, is_emphasised, is_prose, is_title
from rules_index.parse.outline.candidates import weigh
from rules_index.parse.outline.chain import best_chain, in_count
from rules_index.parse.outline.conventions import Candidate, read_marker
from rules_index.parse.outline.opening import Opening, open_case, tidy_title
from rules_index.parse.outline.strays import place_strays, ruined_markers
from rules_index.parse.paragraphs import labelled_role

_SECTION_LABEL = re.compile(r"general rules?|procedure|cases|commentary", re.IGNORECASE)

_REST_OF_A_SENTENCE = 30
"""In characters: a longer line in lower case is no end of a title, as "and locks" may be."""


def numbered_cases(candidates: Sequence[Candidate], blocks: Sequence[Block]) -> list[Opening]:
    weighed = weigh(candidates, blocks)
    scheme = infer_scheme(each.marker.number for each in weighed if each.weight > 0 and each.dotted)
    paths = [scheme.sort_key(each.marker.number) for each in weighed]
    places = best_chain(paths, [each.weight for each in weighed])
    counted = in_count([paths[at] for at in places])
    chain = [weighed[at] for at, kept in zip(places, counted, strict=True) if kept]
    numbers = {each.at: each.marker.number for each in _without_idle_chapters(chain, blocks)}
    dropped = {at for at, kept in zip(places, counted, strict=True) if not kept}
    place_strays([each for at, each in enumerate(weighed) if at not in dropped], numbers, scheme)
    cases = [each for each in weighed if each.at in numbers]
    cases = sorted([*cases, *ruined_markers(blocks, numbers, scheme)], key=lambda each: each.at)
    openings = opened_cases(cases, numbers, blocks)
    if any(each.marker.form == "hyphenated" for each in cases):
        for opening in openings:
            opening.number = opening.number and opening.number.replace(".", "-")
    return openings


def opened_cases(
    cases: Sequence[Candidate], numbers: dict[int, str], blocks: Sequence[Block]
) -> list[Opening]:
    """The chosen cases with their titles. `numbers` holds the number that each is given, by its place."""
    openings: list[Opening] = []
    for each in cases:
        opening = open_case(each.at, numbers[each.at], blocks[each.at], each.marker.end)
        if opening.number != each.marker.number:
            opening.misprint = each.marker.number
        openings.append(opening)
    for opening, end in zip(openings, [*(each.at for each in openings[1:]), len(blocks)], strict=False):
        _finish_title(opening, blocks, end)
    _title_like_siblings(openings, blocks)
    _untitle_terse_rules(openings, blocks)
    _title_odd_headings(openings)
    return openings


def _without_idle_chapters(chain: list[Candidate], blocks: Sequence[Block]) -> list[Candidate]:
    """Whole numbers are chapters only where some head cases. One that heads none needs a neighbour."""
    wholes = {int(each.marker.number) for each in chain if not each.dotted}
    firsts = {each.marker.number.partition(".")[0] for each in chain if each.dotted}
    firsts |= {first[0] for first in firsts if len(first) == 3}
    heading = {number for number in wholes if str(number) in firsts}
    believed = heading | {number for number in wholes if {number - 1, number + 1} & wholes}
    prominent = all(
        blocks[each.at].form == "heading" or each.words.isupper() for each in chain if not each.dotted
    )
    if 4 * len(heading) < len(wholes) and not (heading and prominent):
        believed = set()
    return [each for each in chain if each.dotted or int(each.marker.number) in believed]


def _title_like_siblings(openings: Sequence[Opening], blocks: Sequence[Block]) -> None:
    """A long line with no stop is a title if it has text under it, and the case before it has a title too."""
    for before, opening in pairwise(openings):
        line, below = opening.rest, blocks[opening.at + 1 : opening.at + 2]
        alike = before.title and not before.rest and len(before.number or "") == len(opening.number or "")
        if not (alike and line and below) or opening.title or len(line.text) > LONGEST_TITLE:
            continue
        if (
            line.text[-1].isalpha()
            and not dangles(line.text)
            and below[0].text[0].isupper()
            and is_prose(below[0])
        ):
            opening.title, opening.rest = line.text, None


def _title_odd_headings(openings: Sequence[Opening]) -> None:
    """A chapter's question is its title, and so are a few words in lower case straight above a sub-case."""
    for opening, following in pairwise(openings):
        words, number = opening.rest.text if opening.rest else "", opening.number or ""
        if opening.title or not 0 < len(words) <= LONGEST_TITLE / 2:
            continue
        stem = number.removesuffix(".0")
        heads_cases = following.at == opening.at + 1 and (following.number or "").startswith(f"{stem}.")
        if (words[0].islower() and words[-1].isalpha() and heads_cases) or (
            words[-1] == "?" and number.isdigit()
        ):
            opening.title, opening.rest = words, None


def _untitle_terse_rules(openings: Sequence[Opening], blocks: Sequence[Block]) -> None:
    """A few plain words with nothing under them are the rule itself, though they have no stop."""
    for opening, following in zip(openings, [*openings[1:], None], strict=False):
        block, stem = blocks[opening.at], (opening.number or "").removesuffix(".0")
        if opening.rest or not opening.title or is_title(opening.title) or is_emphasised(block):
            continue
        heads_cases = following is not None and (following.number or "").startswith(stem)
        if opening.at + 1 == (following.at if following else len(blocks)) and not heads_cases:
            opening.rest, opening.title = replace(block, text=opening.title, form="paragraph", level=0), ""


def _finish_title(opening: Opening, blocks: Sequence[Block], end: int) -> None:
    """Takes in a title that stands below its number or runs on to a second line."""
    first = blocks[opening.at]
    for block in blocks[opening.at + 1 : min(end, opening.at + 4)]:
        text, title = block.text, opening.title
        if opening.rest or block.place != first.place or block.rows or block.role or block.form == "item":
            return
        if read_marker(text) or is_item(text) or _SECTION_LABEL.match(text):
            return
        if (
            title
            and not title.isupper()
            and text[0].islower()
            and not is_emphasised(first)
            and len(text) > _REST_OF_A_SENTENCE
        ):
            # The first words of a sentence, cut off by a line end.
            opening.rest, opening.title = replace(first, text=title), ""
            return
        if len(title) + len(text) > LONGEST_TITLE or text.endswith(":") or labelled_role(text):
            return
        if first.form == "heading":
            alike = (block.form, block.level, block.page) == ("heading", first.level, first.page)
            runs_on = alike and (text[0].islower() or (title.isupper() and text.isupper()))
        else:
            runs_on = block.form != "heading" and title.isupper() and text.partition("(")[0].isupper()
        if not (runs_on or ((not title or dangles(title)) and is_title(text))):
            return
        opening.title = tidy_title(f"{title} {text}".strip())
        opening.span += 1
