"""The run of numbers that best reads as one book: the heaviest rising sequence, favouring unbroken counts."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from rules_index.model.number import LETTERED, Path

_NEXT_IN_COUNT = 3.0
"""For 6.4 after 6.3."""
_SKIP = -1.0
"""For 6.7 after 6.3."""
# A second book in the same file starts its count again, and needs a few cases to be believed.
_RESTART = -12.0
_STEADY = 15
"""So many numbers in an unbroken count show that the book skips none."""
_SCATTERED = 5
"""So many skips in a row, in such a book, are a list of notes on cases: 3.2, 5.7, 6.1, 9.4, 12.2."""

_Best = tuple[float, int]
"""A chain's weight, and the place of its last number."""
_EMPTY: _Best = (0.0, -1)

_HUNDREDS = 100
"""Some books open chapter 7 with rule 700."""


def successors(path: Path) -> Iterator[Path]:
    """The numbers that may come straight after one: its first child, or the next at any of its levels."""
    yield (*path, 1)
    yield (*path, LETTERED + 1)
    if len(path) == 1:
        yield (*path, 0, 1)
        yield (*path, _HUNDREDS * path[0])
    for depth in reversed(range(len(path))):
        following = (*path[:depth], path[depth] + 1)
        yield following
        yield (*following, 1)


def best_chain(paths: Sequence[Path], weights: Sequence[float]) -> list[int]:
    """The places of the numbers that belong, in order. Takes n log n steps."""
    ranks = {path: rank for rank, path in enumerate(sorted(set(paths)), 1)}
    lower = _BestBelow(len(ranks))
    expecting: dict[Path, _Best] = {}
    best = _EMPTY
    links: list[int] = []
    for at, (path, weight) in enumerate(zip(paths, weights, strict=True)):
        options = [(lower.best(ranks[path] - 1), _SKIP), (best, _RESTART)]
        if path in expecting:
            options.append((expecting[path], _NEXT_IN_COUNT))
        score, link = max((total + step, last) for (total, last), step in options)
        links.append(link)
        chain = (score + weight, at)
        best = max(best, chain) if chain[0] > 0 else best
        lower.offer(ranks[path], chain)
        for following in successors(path):
            expecting[following] = max(chain, expecting.get(following, chain))
    places: list[int] = []
    at = best[1]
    while at >= 0:
        places.append(at)
        at = links[at]
    return places[::-1]


def in_count(paths: Sequence[Path]) -> list[bool]:
    """False where a book that counts steadily has numbers that merely rise, as a list of cards does."""
    runs: list[int] = [1] if paths else []
    """The length of each unbroken count."""
    for before, path in pairwise(paths):
        if path in successors(before):
            runs[-1] += 1
        else:
            runs.append(1)
    if max(runs, default=0) < _STEADY:
        return [True] * len(paths)
    kept: list[bool] = []
    for short, group in groupby(runs, key=lambda run: run <= 2):
        lengths = list(group)
        kept += [not short or len(lengths) < _SCATTERED] * sum(lengths)
    return kept


class _BestBelow:
    """A Fenwick tree: the best chain that ends at or below a rank."""

    def __init__(self, size: int) -> None:
        self._tree = [_EMPTY] * (size + 1)

    def offer(self, rank: int, chain: _Best) -> None:
        while rank < len(self._tree):
            self._tree[rank] = max(self._tree[rank], chain)
            rank += rank & -rank

    def best(self, rank: int) -> _Best:
        found = _EMPTY
        while rank:
            found = max(found, self._tree[rank])
            rank -= rank & -rank
        return found
