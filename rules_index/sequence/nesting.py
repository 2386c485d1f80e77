"""Nesting the entries of a sequence by their markers, and by the words stage, phase and segment."""

from rules_index.sequence.entries import ListedStep, Mark

_GAP = 3
"""Books skip the letter I, and keep their letters when an edition drops a phase."""
DEEPEST = 6


class Nest:
    def __init__(self) -> None:
        self.entries: list[ListedStep] = []
        self.open: list[ListedStep] = []
        """The last entry and those that hold it, outermost first."""

    def continues(self, entry: ListedStep) -> tuple[int, Mark] | None:
        """The level whose numbering this entry carries on: the closest fit, and of those the innermost."""
        fits = [
            (mark[1] - held.mark[1], entry.rank != held.rank, -depth, mark)
            for depth, held in enumerate(self.open)
            for mark in entry.marks
            if held.mark and held.mark[0] == mark[0] and 0 < mark[1] - held.mark[1] <= _GAP
        ]
        if not fits or (min(fits)[0] > 1 and any(value == 1 for _, value in entry.marks) and min(fits)[1]):
            return None
        *_, depth, mark = min(fits)
        return -depth, mark

    def put(self, entry: ListedStep, depth: int) -> None:
        (self.open[depth - 1].entries if depth else self.entries).append(entry)
        self.open[depth:] = [entry]

    def add(self, entry: ListedStep, floor: int = 0) -> bool:
        """Place it no further out than `floor`. False if it belongs to some other list."""
        if (found := self.continues(entry)) and found[0] >= floor:
            depth, entry.mark = found
        else:
            entry.mark = min(entry.marks, key=lambda mark: mark[1], default=None)
            depth = max(floor, self._depth_by_rank(entry))
            neighbours = self.open[depth - 1].entries if depth else self.entries
            last = neighbours[-1] if neighbours else None
            if entry.mark and entry.mark[1] > 1 and entry.rank is None and not last and depth:
                return False  # the tail of a list whose head was taken for text
            if entry.mark and last and last.mark and (last.mark[0] == entry.mark[0] or entry.rank is None):
                return False
            if (
                entry.mark
                and depth
                and entry.rank is None
                and self.open[depth - 1].rank is None
                and (self.open[depth - 1].mark or ("",))[0] == entry.mark[0]
            ):
                return False
        if depth <= DEEPEST:
            self.put(entry, depth)
        return depth <= DEEPEST

    def _depth_by_rank(self, entry: ListedStep) -> int:
        rank = entry.rank
        if rank is None:
            return len(self.open)
        for depth, held in enumerate(self.open):
            # "A. Movement Phase" under "1. Supply Phase" opens a list of its own.
            opens_list = entry.mark and held.mark and entry.mark[1] == 1 and entry.mark[0] != held.mark[0]
            if held.rank is not None and held.rank >= rank and not opens_list:
                return depth
        return len(self.open)
