"""The cases of a book laid out as an outline: 8, 8(b), 8(b)ii, or IV, IV.B, IV.B.2."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from rules_index.model.blocks import Block
from rules_index.model.number import ROMAN
from rules_index.parse.citations import find_citations
from rules_index.parse.lists import Item, Nesting
from rules_index.parse.looks import is_emphasised, is_phrase, is_prose, is_title
from rules_index.parse.outline.conventions import Candidate
from rules_index.parse.outline.opening import Opening, open_case

_FEWEST_CHAPTERS = 3
_TITLED_SHARE, _RUN_IN_SHARE, _UNTITLED_SHARE = 0.4, 0.7, 0.8
"""Of the book, that a count must cover: "2. MOVEMENT", "2. Movement: A unit …", "2. A unit …"."""
_FIRST_LEVEL = re.compile(r"\d+\([a-z]\)|[IVX]+\.\w+")
_NUMERALS = {rank: numeral for numeral, rank in ROMAN.items()}

_TITLE_REACH = 60
"""In characters: how far into an item its title may cite a case: "2. Combat Phase (9.0)"."""
_ONE_CITING_IN = 5
"""If one title in so many cites a case, the items are a player aid's steps."""
_BELOW_ANY_HEADING = 99
"""The level of an item that is not set as a heading."""


def itemised_cases(candidates: Sequence[Candidate], blocks: Sequence[Block]) -> list[Opening]:
    """Empty unless one count of chapters runs through most of the book."""
    chapters = next(filter(None, (_chapters(candidates, blocks, form) for form in ("roman", "whole"))), [])
    openings: list[Opening] = []
    items: list[Opening] = []
    for at, chapter in enumerate(chapters):
        end = chapters[at + 1].at if at + 1 < len(chapters) else len(blocks)
        openings.append(open_case(chapter.at, chapter.marker.number, blocks[chapter.at], chapter.marker.end))
        items += _items(chapter, blocks, end)
    # Where prose carries the rules, a lettered list is only a list.
    if chapters and 2 * _length([blocks[item.at] for item in items]) > _length(blocks[chapters[0].at :]):
        openings += items
    else:
        openings += filter(None, (_as_subheading(item, blocks) for item in items))
    return sorted(openings, key=lambda opening: opening.at)


def _as_subheading(item: Opening, blocks: Sequence[Block]) -> Opening | None:
    """An item straight under its chapter is a case all the same if it is a title with prose below it."""
    block, below = blocks[item.at], blocks[item.at + 1 : item.at + 2]
    words = block.text.partition(" ")[2]
    if not (_FIRST_LEVEL.fullmatch(item.number or "") and is_title(words) and below):
        return None
    if not is_prose(below[0]) or block.form == "item":
        return None
    return open_case(item.at, item.number or "", block, len(block.text) - len(words))


def _length(blocks: Sequence[Block]) -> int:
    return sum(len(block.text) for block in blocks)


def _chapters(candidates: Sequence[Candidate], blocks: Sequence[Block], form: str) -> list[Candidate]:
    counts: dict[tuple[int, int, bool], list[list[Candidate]]] = {}
    named: list[list[Candidate]] = []
    """The counts of all that have a title, whether or not their text runs on after it."""
    for each in candidates:
        block = blocks[each.at]
        if (
            each.marker.form != form
            or block.place != "body"
            or not (each.marker.stop or block.form == "heading")
        ):
            continue
        opening = open_case(each.at, "", block, each.marker.end)
        level = block.level if block.form == "heading" else 0
        titled = bool(opening.title) and (not opening.rest or is_emphasised(block))
        _count_on(counts.setdefault((level, block.level, titled or bool(level)), []), each)
        if opening.title and not level:
            _count_on(named, each)
    runs = [(titled, run) for (_, _, titled), found in counts.items() for run in found[:1] + found[-1:]]
    books = [(titled, run) for titled, run in runs if _spans_book(run, blocks, titled)]
    books += [(True, run) for run in named[:1] if _spans_book(run, blocks, titled=True, share=_RUN_IN_SHARE)]
    return max(books, key=lambda book: (book[0], len(book[1])), default=(False, []))[1]


def _rank(candidate: Candidate) -> int:
    return ROMAN.get(candidate.marker.number.lower()) or int(candidate.marker.number)


def _count_on(runs: list[list[Candidate]], candidate: Candidate) -> None:
    """Adds a number to the innermost count that expects it, which ends the lists inside that count."""
    for depth in reversed(range(max(0, len(runs) - 3), len(runs))):
        last = runs[depth][-1]
        if _rank(candidate) - _rank(last) == 1 or (depth == 0 and _rank(candidate) - _rank(last) == 2):
            runs[depth].append(candidate)
            del runs[depth + 1 :]
            return
    if _rank(candidate) == 1 or not runs:
        del runs[2:]
        runs.append([candidate])


def _spans_book(
    run: list[Candidate], blocks: Sequence[Block], titled: bool, share: float = _TITLED_SHARE
) -> bool:
    first, last = run[0].at, run[-1].at
    whole_file = titled and len(run) > 1 and first <= 1 and not any(map(is_emphasised, blocks[last + 1 :]))
    long_enough = len(run) >= _FEWEST_CHAPTERS and _length(blocks[first : last + 1]) >= share * _length(
        blocks
    )
    if not (long_enough or (whole_file and len(blocks) - last <= last - first + 1)):
        return False
    citing = sum(any(cited.named for cited in find_citations(each.words[:_TITLE_REACH])) for each in run)
    if titled and _ONE_CITING_IN * citing >= len(run):
        # "2. Combat Phase (9.0)" is a step of a player aid, whose cases are in another book.
        return False
    level = blocks[first].level if blocks[first].form == "heading" else _BELOW_ANY_HEADING
    above = sum(block.form == "heading" and block.level < level for block in blocks[first:last])
    if titled:
        with_text = sum(after.at - each.at > 1 or not is_title(each.words) for each, after in pairwise(run))
        return 2 * above < len(run) <= 2 * with_text
    return not above and _length(blocks[first : last + 1]) > _UNTITLED_SHARE * _length(blocks)


def _items(chapter: Candidate, blocks: Sequence[Block], end: int) -> Iterator[Opening]:
    nesting = Nesting()
    found: list[tuple[int, tuple[Item, ...]]] = []
    for at in range(chapter.at + 1, end):
        block = blocks[at]
        if block.form == "heading" and block.level <= blocks[chapter.at].level:
            break
        before = tuple(nesting.open)
        if block.place == "body" and (
            item := nesting.take(block.text, blocks[at + 1].text if at + 1 < end else "")
        ):
            if _lost_one(before, item) and found[-1][0] == at - 2 and blocks[at - 1].form == "item":
                found.append((at - 1, (*before[:-1], _lost_item(item))))
            found.append((at, tuple(nesting.open)))
    for place, (at, path) in enumerate(found):
        if number := _spell(chapter.marker.number, path):
            heads = place + 1 < len(found) and len(found[place + 1][1]) > len(path)
            yield _open_item(at, number, blocks[at], path[-1].end, heads)


def _lost_one(before: tuple[Item, ...], item: Item) -> bool:
    return bool(before) and before[-1].style == item.style and item.rank == before[-1].rank + 2


def _lost_item(following: Item) -> Item:
    rank = following.rank - 1
    label = {"figures": str(rank), "letters": chr(ord("a") + rank - 1), "numerals": _NUMERALS.get(rank, "")}
    return replace(following, label=label[following.series], rank=rank, end=0)


def _spell(chapter: str, path: Sequence[Item]) -> str | None:
    """None for a figure straight under a figure: "7.1" would look printed, and is not."""
    if not chapter.isdigit():
        labels = (item.label.upper() if item.style[1] else item.label for item in path)
        return ".".join((chapter, *labels)) if len(path) <= 4 else None
    if path[0].series == "figures" or len(path) > 3:
        return None
    return chapter + "".join(
        item.label.lower() if depth == 1 else f"({item.label.lower()})" for depth, item in enumerate(path)
    )


def _open_item(at: int, number: str, block: Block, start: int, heads: bool) -> Opening:
    """A few words are a title if items stand under them, and otherwise all that the item has to say."""
    opening = open_case(at, number, block, start)
    words = block.text[start:]
    if (
        block.form != "heading"
        and not (heads and (is_title(words) or is_phrase(words)))
        and block.bold <= start
    ):
        opening.title, opening.rest = "", replace(block, text=words, form="paragraph", level=0)
    opening.misprint = None if start else ""
    return opening
