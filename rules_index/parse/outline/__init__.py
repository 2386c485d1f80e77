"""A file's rules as an outline of cases."""

from collections.abc import Sequence
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from rules_index.model.blocks import Block
from rules_index.model.document import Part, Section
from rules_index.model.shape import DOTTED_SHAPE, Shape
from rules_index.model.source import Kind, Source
from rules_index.model.text import Role
from rules_index.parse.outline.buried import unbury
from rules_index.parse.outline.candidates import find_candidates
from rules_index.parse.outline.chapter_letters import with_chapter_letters
from rules_index.parse.outline.components import with_component_labels, with_pictured_pieces
from rules_index.parse.outline.contents import find_listings
from rules_index.parse.outline.conventions import Candidate
from rules_index.parse.outline.doubts import find_doubts
from rules_index.parse.outline.headings import find_headings, section_headings
from rules_index.parse.outline.itemised import itemised_cases
from rules_index.parse.outline.labels import with_labels_apart
from rules_index.parse.outline.mended import mended_openings, mended_parents
from rules_index.parse.outline.numbered import numbered_cases
from rules_index.parse.outline.opening import Opening
from rules_index.parse.outline.shaped import infer_shape, shaped_cases
from rules_index.parse.outline.sidebars import Placed, with_sidebars_placed
from rules_index.parse.outline.tree import Parents, assign_ids, find_parents, tree_order
from rules_index.parse.paragraphs import role_under, to_paragraphs
from rules_index.parse.tables import recover_tables


class Outline(Struct, frozen=True):
    sections: tuple[Section, ...]
    doubts: tuple[str, ...] = ()
    left_out: tuple[Block, ...] = ()
    """Contents pages and indexes. All other text that is not furniture is in the sections."""


class _Book(Struct):
    """The blocks that hold the rules, with the kind of each."""

    blocks: list[Block] = []
    kinds: list[Kind] = []
    left_out: list[Block] = []
    starts: set[int] = set()
    """The places at which the file's parts begin."""
    quoted: set[int] = set()
    """The places of lines that list cases without being them."""
    shape: Shape | None = None
    """That of its numbers, where the conventions do not read them."""


def parse_outline(parts: Sequence[Part], source: Source, shape: Shape | None = None) -> Outline:
    """`shape` is that of the book's numbers, if the player has given it."""
    mended = any(block.kind for part in parts for block in part.blocks)
    book = _gather(parts, mended, shape)
    openings = mended_openings(book.blocks) if mended else _infer_openings(book)
    begun = {opening.at for opening in openings}
    openings += [Opening(at, None, span=0) for at in book.starts - begun]
    openings.sort(key=lambda opening: opening.at)
    placed = with_sidebars_placed(
        list(zip(openings, _texts(book.blocks, openings), strict=True)), book.blocks
    )
    openings = [opening for opening, _ in placed]
    parents = mended_parents(openings) if mended else find_parents(openings, book.starts)
    sections = _sections(book, placed, parents, source)
    return Outline(sections, tuple(find_doubts(sections)), tuple(book.left_out))


def _gather(parts: Sequence[Part], mended: bool, shape: Shape | None) -> _Book:
    placed = [
        (count, block)
        for count, part in enumerate(parts)
        for block in _prepared(
            [each for each in part.blocks if each.place != "furniture" and each.text], mended
        )
    ]
    blocks = [block for _, block in placed]
    candidates = [] if mended else find_candidates(blocks)
    if shape == DOTTED_SHAPE:
        shape = None
    elif not mended and (shape := shape or infer_shape(blocks, candidates)):
        candidates = find_candidates(blocks, shape)
    left_out, quoted = (set(), set()) if mended else find_listings(blocks, candidates)
    book = _Book(shape=shape)
    last = None
    for at, (count, block) in enumerate(placed):
        if at in left_out:
            book.left_out.append(block)
            continue
        if count != last:
            book.starts.add(len(book.blocks))
        if at in quoted:
            book.quoted.add(len(book.blocks))
            block = replace(block, form="item", level=1)
        last = count
        book.blocks.append(block)
        book.kinds.append(parts[count].kind)
    return book


def _prepared(blocks: list[Block], mended: bool) -> list[Block]:
    return blocks if mended else with_pictured_pieces(with_labels_apart(unbury(recover_tables(blocks))))


def _infer_openings(book: _Book) -> list[Opening]:
    """The cases and the headings that begin sections. The other headings are marked in the book's blocks."""
    blocks = book.blocks
    candidates = [
        each
        for each in find_candidates(blocks, book.shape)
        if each.at not in book.quoted and book.kinds[each.at] not in ("errata", "qa")
    ]
    cases = shaped_cases(candidates, blocks) if book.shape else _conventional_cases(candidates, blocks)
    headings = find_headings(blocks, cases, book.starts)
    places = {heading.at for heading in headings}
    for at, block in enumerate(blocks):
        if (block.form == "heading") != (at in places):
            blocks[at] = replace(block, form="heading" if at in places else "paragraph")
    return [*cases, *section_headings(headings, cases, book.starts)]


def _conventional_cases(candidates: Sequence[Candidate], blocks: Sequence[Block]) -> list[Opening]:
    cases = with_chapter_letters(numbered_cases(candidates, blocks), blocks)
    itemised = itemised_cases(candidates, blocks) if len(cases) < 3 else []
    # A stray dotted number or two may stand inside an outline, but an outline under one is only its list.
    return itemised if itemised and not (cases and cases[0].at < itemised[0].at) else cases


def _texts(blocks: Sequence[Block], openings: Sequence[Opening]) -> list[list[Block]]:
    """Each opening's blocks. A case printed in a box has the box, and the case it interrupts goes on."""
    texts: list[list[Block]] = []
    running: list[Block] | None = None
    for opening, end in zip(openings, [*(each.at for each in openings[1:]), len(blocks)], strict=False):
        own = [opening.rest] if opening.rest else []
        below = blocks[opening.at + opening.span : end]
        if opening.number and running is not None and blocks[opening.at].place == "sidebar":
            box = list(takewhile(lambda block: block.place == "sidebar", below))
            own += [replace(block, place="body") for block in box]
            running += below[len(box) :]
        else:
            own += below
            running = own
        texts.append(own)
    return texts


def _usual_role(opening: Opening, parent: Opening | None, inherited: Role) -> Role:
    """Taking rules for commentary would hide them, so only a sure parent passes that role on to a case.

    18.2 surely stands under "18.0 Designer's Notes". It may only happen to follow such a heading.
    """
    if opening.number:
        if opening.title.lower() == "credits":
            return "rule"  # under a number, credits may be the game's money
        return role_under(opening.title) or (inherited if parent and parent.number else "rule")
    chapter = opening.guessed and opening.title.isupper()
    return role_under(opening.title) or ("rule" if chapter else inherited)


def _sections(book: _Book, placed: Placed, parents: Parents, source: Source) -> tuple[Section, ...]:
    openings, texts = [opening for opening, _ in placed], [text for _, text in placed]
    order = tree_order(parents)
    ids = assign_ids(openings, parents, order)
    roles: dict[int | None, Role] = {None: "rule"}
    sections: list[Section] = []
    for at in order:
        opening, parent = openings[at], parents[at]
        roles[at] = _usual_role(opening, None if parent is None else openings[parent], roles[parent])
        sections.append(
            Section(
                ids[at],
                opening.number,
                opening.title,
                None if parent is None else ids[parent],
                to_paragraphs(with_component_labels(opening.title, texts[at]), roles[at]),
                replace(source, kind=book.kinds[opening.at], page=book.blocks[opening.at].page),
                opening.misprint,
            )
        )
    return tuple(sections)
