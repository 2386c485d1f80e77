"""Which section stands under which, and the id of each."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from math import inf

from rules_index.model.number import Scheme, infer_scheme
from rules_index.parse.lists import is_item
from rules_index.parse.outline.headings import TOP, is_division
from rules_index.parse.outline.opening import Opening

Parents = list[int | None]
"""For each opening, the place of its parent in the same list."""

_LONGEST_SLUG = 60

_PAST_THE_DIGITS = 10
"""The first count that takes two digits: 6.10 after 6.9."""


def find_parents(openings: Sequence[Opening], starts: set[int]) -> Parents:
    """Cases nest by their numbers, and headings by their rank. A new part of the file starts afresh."""
    scheme = infer_scheme(opening.number for opening in openings if opening.number)
    parents: Parents = []
    latest: dict[str, int] = {}
    trail: list[int] = []
    for at, opening in enumerate(openings):
        if opening.at in starts:
            trail.clear()
        if opening.boxed:
            parents.append(None)
            continue
        if opening.number:
            parent = _numbered_parent(
                opening.number, scheme, latest, [openings[each].number for each in trail]
            )
            parent = _division(opening, openings, trail, parents) if parent is None else parent
            latest[opening.number] = at
        else:
            above = (
                each for each in reversed(trail) if not (openings[each].number and is_division(opening.title))
            )
            parent = next((each for each in above if _outranks(openings[each], opening)), None)
        parents.append(parent)
        trail = _trail(at, parents)
        if at == 0 and _is_book_title(openings):
            trail.clear()
    _nest_by_sense(openings, parents)
    _free_from_cover(openings, parents, starts)
    return parents


def _trail(at: int | None, parents: Parents) -> list[int]:
    trail: list[int] = []
    while at is not None:
        trail.append(at)
        at = parents[at]
    return trail[::-1]


def _numbered_parent(
    number: str, scheme: Scheme, latest: dict[str, int], trail: list[str | None]
) -> int | None:
    stem, _, last = number.rpartition(".")
    counted_on = last.isdigit() and int(last) >= _PAST_THE_DIGITS and f"{stem}.{int(last) - 1}" in trail
    if (
        counted_on
        and f"{stem}.{last[:-1]}" not in trail
        and not (int(last) > _PAST_THE_DIGITS and f"{stem}.10" not in latest)
    ):
        # A decimal book that runs out of digits goes on from 6.9 to 6.10, which is no part of 6.1.
        number = f"{stem}.9"
    return next((latest[each] for each in scheme.ancestors(number) if each in latest), None)


def _division(case: Opening, openings: Sequence[Opening], trail: list[int], parents: Parents) -> int | None:
    """The unnumbered heading, such as "Optional Rules", that a chapter stands under."""
    for each in reversed(trail):
        heading = openings[each]
        if heading.number:
            continue
        if case.rank is not None and heading.rank is not None and heading.rank > TOP:
            if heading.rank < case.rank:
                return each
        elif (each != trail[-1] and openings[trail[trail.index(each) + 1]].number) or (
            each == len(parents) - 1
            and (heading.rank == TOP or ((each or not case.title) and heading.at + 1 == case.at))
        ):
            return each
    return None


def _outranks(above: Opening, heading: Opening) -> bool:
    return above.rank is not None and heading.rank is not None and above.rank < heading.rank


def _is_book_title(openings: Sequence[Opening]) -> bool:
    """A first heading that outranks all others names the book, and would only lengthen every path."""
    first, *others = openings
    if (
        first.guessed
        and first.rank != TOP
        and len(others) > 1
        and others[0].at == first.at + 1
        and not others[0].number
    ):
        return not is_item(others[0].title)
    return not first.number and all(each.rank is None or _outranks(first, each) for each in others)


def _nest_by_sense(openings: Sequence[Opening], parents: Parents) -> None:
    """Plain text shows two ranks at most. A title that recurs among its peers is part of the one before."""
    titles = Counter((parents[at], opening.title.casefold()) for at, opening in enumerate(openings))
    for at in range(len(openings) - 1, 0, -1):
        opening, before = openings[at], openings[at - 1]
        if opening.number or before.number or parents[at] != parents[at - 1] or opening.rank != before.rank:
            continue
        recurs = (
            titles[parents[at], opening.title.casefold()] > 1 == titles[parents[at], before.title.casefold()]
        )
        if parents[at] is not None and opening.guessed and (recurs or before.at + 1 == opening.at):
            parents[at] = at - 1


def _free_from_cover(openings: Sequence[Opening], parents: Parents, starts: set[int]) -> None:
    """A heading that has every chapter of the first part under it divides nothing: it is on the cover."""
    chapters = [
        at
        for at, (opening, parent) in enumerate(zip(openings, parents, strict=True))
        if opening.number and (parent is None or not openings[parent].number)
    ]
    if not chapters:
        return
    next_part = min((start for start in starts if start > openings[chapters[0]].at), default=inf)
    holders = {parents[at] for at in chapters if openings[at].at < next_part}
    holder = holders.pop() if len(holders) == 1 else None
    if holder is not None and not is_division(openings[holder].title):
        cover = set(_trail(holder, parents))
        for at in range(chapters[0], len(parents)):
            if parents[at] in cover:
                parents[at] = None


def tree_order(parents: Parents) -> list[int]:
    """The book's order, except that a misplaced case is brought back under its parent."""
    children: dict[int | None, list[int]] = {}
    for at, parent in enumerate(parents):
        children.setdefault(parent, []).append(at)
    order: list[int] = []
    pending = children.get(None, [])[::-1]
    while pending:
        order.append(pending.pop())
        pending += children.get(order[-1], [])[::-1]
    return order


def assign_ids(openings: Sequence[Opening], parents: Parents, order: Sequence[int]) -> dict[int, str]:
    """A title that recurs takes its parent's name, so that its id holds when others like it come or go."""
    names = [opening.number or _slug(opening.title) for opening in openings]
    uses = Counter(names)
    given: Counter[str] = Counter()
    ids: dict[int, str] = {}
    for at in order:
        name, parent = names[at], parents[at]
        if uses[name] > 1 and not openings[at].number and parent is not None:
            name = f"{names[parent]}/{name}"
        given[name] += 1
        ids[at] = name if given[name] == 1 else f"{name}~{given[name]}"
    return ids


def _slug(title: str) -> str:
    letters = unicodedata.normalize("NFKD", re.sub(r"['’]", "", title.casefold()))
    words = re.findall(r"[^\W_]+", "".join(each for each in letters if not unicodedata.combining(each)))
    slug = "-".join(words)[:_LONGEST_SLUG].rstrip("-")
    return f"heading-{slug}" if slug.isdigit() else slug or "opening"
