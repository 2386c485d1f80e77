"""Contents pages and indexes, which repeat the book's numbers and hold no rules."""

import re
from collections.abc import Iterator, Sequence

from rules_index.model.blocks import Block
from rules_index.model.number import DOTTED
from rules_index.parse.looks import is_prose, is_title
from rules_index.parse.numbering import chapter
from rules_index.parse.outline.conventions import Candidate

_CONTENTS = re.compile(r"(?:tableof|listof|rules?)?contents:?|(?:rules?)?outline")
_INDEX = re.compile(r"(?:\w{1,12} )?index(?: of \w{1,12})?:?", re.IGNORECASE)
_LEADER = re.compile(r"(?:\. ?){4}\s{0,3}\d{1,3}(?:\s|$)|…\s{0,3}\d{1,3}$")
_PAGE_NUMBER = re.compile(r"[ .…|]{1,200}\d{1,3}$")
_REFERENCE = re.compile(r"\d+(?:\.\d+)*")
_OPENS_ENTRY = re.compile(r"\[?\d{1,3}\.|[IVX]{1,5}\.")
_PAGED_ENTRY = re.compile(rf"(?<![\d.])({DOTTED})\.? [A-Z][^\d.]{{2,60}} \d{{1,3}}(?= |$)")
_CHAPTER_ENTRY = re.compile(r"\d{1,2} \D{2,60} (\d{1,3})")
"""As in "9 TOLLS 14": a chapter's line, which may have no leaders."""
_FEWEST_ENTRIES = 4

_LONGEST_ENTRY = 100
"""In characters: a line of the contents or of an index is shorter."""
_PAGE_TAIL = 8
"""In characters: the end of a line, where its page number stands: ". . . 14"."""
_MOST_QUOTED = 30
"""A rule may list fewer cases than this, as a sequence of play does. More are a contents page."""
_WORDS_TO_AN_ENTRY = 12
"""A table with more words than this to each case number says something of its own."""
_LONGEST_HEADING = 40
"""In characters: room for "T A B L E  O F  C O N T E N T S"."""
_TELLING_LETTERS = 8
"""So many letters of a title tell "3 Movement" from "3 Mules may tow"."""
_INDEX_PROSE = 200
"""In characters: a paragraph so long ends an index."""
_INDEX_GAP = 5
"""An index ends after so many blocks with no entry. A few may be letters: "A", "B"."""
_WORDS_TO_A_REFERENCE = 5
"""At most, in a run of index entries: "Locks 3.1, 4.2; Mules 5.1"."""


def find_listings(blocks: Sequence[Block], candidates: Sequence[Candidate]) -> tuple[set[int], set[int]]:
    """The places of the blocks to leave out, and of those that list cases but belong to a rule's text."""
    left_out = {at for at, block in enumerate(blocks) if _has_leaders(block)} | set(_indexes(blocks))
    numbered = {each.at: each for each in candidates}
    homes = _homes(blocks, numbered)
    left_out |= {
        at for at, block in enumerate(blocks) if _tabulates(block, homes) or _runs_together(block, homes)
    }
    first_case = min((at for places in homes.values() for at in places if numbered[at].dotted), default=0)
    last_places = {
        _plain(block.text): at for at, block in enumerate(blocks) if len(block.text) < _LONGEST_ENTRY
    }
    quoted: set[int] = set()
    for stretch in _stretches(blocks):
        heading = next((at for at in stretch if _is_contents_heading(blocks[at])), None)
        entries = _echoes([numbered[at] for at in stretch if at in numbered], homes)
        paged = sum(bool(_PAGE_NUMBER.search(blocks[at].text[-_PAGE_TAIL:])) for at in entries)
        if (
            entries
            and heading is None
            and entries[0] > first_case
            and 2 * paged < len(entries) < _MOST_QUOTED
        ):
            quoted.update(entries)
        elif entries:
            left_out.update(
                range(min(entries[0], entries[0] if heading is None else heading), entries[-1] + 1)
            )
        if heading is not None:
            left_out.update(
                _titles_listed(
                    blocks, heading, range(max([heading, *entries]) + 1, stretch.stop), last_places
                )
            )
    left_out.update(_broken_contents(blocks))
    left_out.update(_last_entries(blocks, left_out))
    for at in sorted(left_out, reverse=True):
        # The heading of a list that was left out, which may be on two lines.
        for start in (at - 2, at - 1):
            if start >= 0 and _is_contents_heading(*blocks[start:at]):
                left_out.update(range(start, at))
    return left_out, quoted


def _tabulates(table: Block, homes: dict[str, list[int]]) -> bool:
    """Whether a table is little but case numbers, titles and page numbers."""
    if not table.rows:
        return False
    cases = sum(number in homes for number in _REFERENCE.findall(table.text))
    paged = sum(bool(_PAGE_NUMBER.search(" " + row[-1][-_PAGE_TAIL:])) for row in table.rows if row)
    opens = sum(bool(_OPENS_ENTRY.match(next(filter(None, row), ""))) for row in table.rows)
    return (
        cases >= _FEWEST_ENTRIES
        and 2 * min(paged, opens) > len(table.rows)
        and _WORDS_TO_AN_ENTRY * cases > table.text.count(" ")
    )


def _runs_together(block: Block, homes: dict[str, list[int]]) -> bool:
    """Whether the lines of a contents page were joined into a paragraph."""
    entries = [found[0] for found in _PAGED_ENTRY.finditer(block.text) if found[1] in homes]
    return len(entries) >= _FEWEST_ENTRIES and 2 * sum(map(len, entries)) > len(block.text)


def _is_contents_heading(*lines: Block) -> bool:
    return bool(
        _CONTENTS.fullmatch("".join(line.text[:_LONGEST_HEADING] for line in lines).replace(" ", "").lower())
    )


def _has_leaders(block: Block) -> bool:
    """A chart has leaders too, but its lines do not open with a case number."""
    text = block.text
    return text[0].isdigit() and bool(re.match(r"\d{1,3}\.", text) and _LEADER.search(text))


def _broken_contents(blocks: Sequence[Block]) -> Iterator[int]:
    """From "Contents" to the last line with leaders, where the layout broke lines into captions and tables.

    Another heading, another page or any prose ends it.
    """
    end = 0
    for start, heading in enumerate(blocks):
        if start < end or heading.page is None or not _is_contents_heading(heading):
            continue
        end = start + 1
        while end < len(blocks) and blocks[end].page == heading.page and _could_be_listed(blocks[end]):
            end += 1
        entries = [at for at in range(start, end) if _has_leaders(blocks[at])]
        if len(entries) < _FEWEST_ENTRIES:
            continue
        last = entries[-1]
        page = int(_REFERENCE.findall(blocks[last].text)[-1].rpartition(".")[2][:3])
        for at in range(last + 1, end):
            if not (found := _CHAPTER_ENTRY.fullmatch(blocks[at].text)) or int(found[1]) < page:
                break
            last = at
        yield from range(start, last + 1)


def _last_entries(blocks: Sequence[Block], listed: set[int]) -> list[int]:
    """The lines straight after a contents list that go on with its page numbers, and have no case number.

    Each is a title with leaders, as in "Credits ..... 24", or a title with its page number on the next line.
    """
    found: list[int] = []
    for last in sorted(listed):
        page, at = _page_of(blocks[last].text), last + 1
        while page is not None and at < len(blocks) and at not in listed:
            lines = blocks[at : at + (1 if _LEADER.search(blocks[at].text) else 2)]
            title = lines[0].text.partition("..")[0].strip()
            if len(lines) > 1 and not (lines[1].text.isdecimal() and is_title(title)):
                break
            following = _page_of(f" {lines[-1].text}")
            if following is None or following < page or lines[0].rows or lines[0].form == "heading":
                break
            found += range(at, at + len(lines))
            page, at = following, at + len(lines)
    return found


def _page_of(entry: str) -> int | None:
    found = _PAGE_NUMBER.search(entry[-_PAGE_TAIL:])
    return int(found[0].lstrip(" .…|")) if found else None


def _could_be_listed(block: Block) -> bool:
    """Whether it is a piece of a title, or a table with a page number at the end of most rows."""
    if block.rows:
        paged = sum(
            bool(_PAGE_NUMBER.search(" " + " ".join(row).rstrip()[-_PAGE_TAIL:])) for row in block.rows
        )
        return 2 * paged > len(block.rows)
    return block.form != "heading" and not is_prose(block)


def _stretches(blocks: Sequence[Block]) -> Iterator[range]:
    """The runs of blocks with no prose in them."""
    start = 0
    for at, block in enumerate(blocks):
        if is_prose(block) and not (block.rows and at and _is_contents_heading(blocks[at - 1])):
            yield range(start, at)
            start = at + 1
    yield range(start, len(blocks))


def _key(candidate: Candidate) -> str:
    """A whole number recurs in every list, so it counts only with its title."""
    number = candidate.marker.number
    return number if candidate.dotted else f"{number} {_plain(candidate.words)[:_TELLING_LETTERS]}"


def _starts_again(before: Candidate, entry: Candidate) -> bool:
    """Whether the count drops back to the first chapter, or to the first case of its own."""
    earlier, number = before.marker.number, entry.marker.number
    if chapter(earlier) != chapter(number):
        return chapter(number) == "1"
    return number == f"{chapter(number)}.1" and before.dotted and not earlier.endswith(".0")


def _plain(title: str) -> str:
    return "".join(filter(str.isalpha, title[:_LONGEST_ENTRY].lower()))


def _homes(blocks: Sequence[Block], numbered: dict[int, Candidate]) -> dict[str, list[int]]:
    """Where each number stands with prose under it, or close below."""
    homes: dict[str, list[int]] = {}
    for at, each in numbered.items():
        if any(is_prose(block) for block in blocks[at : at + 3]) and not each.words[:1].islower():
            homes.setdefault(_key(each), []).append(at)
    return homes


def _echoes(entries: list[Candidate], homes: dict[str, list[int]]) -> list[int]:
    """The places of a stretch's entries, if they mostly repeat numbers that have their text elsewhere."""
    seen: set[str] = set()
    for count, each in enumerate(entries):
        repeats = _key(each) in seen and _key(each) in map(_key, entries[:4])
        if count >= max(1, len(entries) - 4) and (repeats or _starts_again(entries[count - 1], each)):
            # The book itself begins here, straight after its contents.
            entries = entries[:count]
            break
        seen.add(_key(each))
    echoes = [each.at for each in entries if any(at != each.at for at in homes.get(_key(each), [])[:2])]
    if len(echoes) < max(_FEWEST_ENTRIES - 1, len(entries) / 3):
        return []
    long = len(echoes) > 2 * _FEWEST_ENTRIES
    return [
        each.at
        for each in entries
        if (long and each.dotted) or echoes[0] <= each.at <= echoes[-1] or each.at in echoes
    ]


def _titles_listed(blocks: Sequence[Block], heading: int, lines: range, last_places: dict[str, int]) -> range:
    """Under "Contents", the lines that a later heading repeats. What a game's box holds is not repeated."""
    end, misses = lines.start, 0
    seen = {_plain(block.text) for block in blocks[heading : lines.start]}
    for at in lines:
        title = _plain(blocks[at].text)
        rows = sum(_plain(" ".join(row)) in last_places for row in blocks[at].rows)
        if (title and title in seen) or misses > 2:
            break
        seen.add(title)
        if last_places.get(title, at) > at or rows > 2 or _LEADER.search(blocks[at].text):
            end, misses = at + 1, 0
        else:
            misses += 1
    return range(heading, end) if end > heading + 1 else range(0)


def _indexes(blocks: Sequence[Block]) -> Iterator[int]:
    """From a heading "Index" to the last entry that follows it."""
    end = 0
    for start, heading in enumerate(blocks):
        if start < end or not _INDEX.fullmatch(heading.text):
            continue
        entries: list[int] = []
        for end in range(start + 1, len(blocks)):
            if _is_index_entry(blocks[end].text):
                entries.append(end)
            elif (
                len(blocks[end].text) > _INDEX_PROSE or end - (entries[-1] if entries else start) > _INDEX_GAP
            ):
                break
        if entries and sum(len(_REFERENCE.findall(blocks[at].text)) for at in entries) > 2 * _FEWEST_ENTRIES:
            yield from range(start, entries[-1] + 1)


def _is_index_entry(text: str) -> bool:
    references = len(_REFERENCE.findall(text))
    return references > 0 and (
        (text[-1].isdigit() and len(text) < _LONGEST_ENTRY)
        or _WORDS_TO_A_REFERENCE * references >= len(text.split())
    )
