"""Which case of the old edition each case of the new one is, whatever its number."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from rules_index.compile.words import title_key, words_of
from rules_index.model.document import Section
from rules_index.model.text import plain_text

_UNCHANGED = 0.8
_MOVED = 0.45
_REVISED = 0.2
"""How alike two cases must be to be one: whatever else there is; under any number; under its own number."""


def pair_sections(
    old: Sequence[Section], new: Sequence[Section]
) -> Iterator[tuple[Section | None, Section | None]]:
    """Each section of either edition with its counterpart, if it has one, in the new edition's order."""
    was = _Pairing(old, new).pairs()
    paired = set(was.values())

    def removed_after(place: int) -> Iterator[tuple[Section, None]]:
        while (place := place + 1) < len(old) and place not in paired:
            yield old[place], None

    yield from removed_after(-1)
    for at, section in enumerate(new):
        yield old[was[at]] if at in was else None, section
        yield from removed_after(was[at]) if at in was else ()


class _Pairing:
    def __init__(self, old: Sequence[Section], new: Sequence[Section]) -> None:
        self._old, self._new = old, new
        self._old_words, self._new_words = ([_word_pairs(each) for each in book] for book in (old, new))
        self._was: dict[int, int] = {}

    def pairs(self) -> dict[int, int]:
        """For each place in the new edition, the place that the section had in the old. Surest first."""
        self._pair(lambda section: section.id, _UNCHANGED)
        self._pair(lambda _: "any", _UNCHANGED)
        self._pair(lambda section: section.id, _MOVED)
        self._pair(lambda _: "any", _MOVED)
        self._pair(lambda section: section.title and f"{section.number} {title_key(section.title)}", 0)
        self._pair(lambda section: title_key(section.title), _REVISED)
        self._pair(lambda section: section.number, _REVISED)
        self._pair(lambda section: title_key(section.title), 0, alone=True)
        self._pair(lambda section: section.number, 0)
        return self._was

    def _pair(self, key: Callable[[Section], str | None], least: float, alone: bool = False) -> None:
        """Pairs the unpaired sections that have one key, the likest first. With `alone`, a key used once."""
        taken = set(self._was.values())
        waiting: dict[str, list[int]] = {}
        for place, section in enumerate(self._old):
            if place not in taken and (name := key(section)):
                waiting.setdefault(name, []).append(place)
        ranked = sorted(
            (
                -self._likeness(place, at),
                self._old[place].number != section.number,
                abs(place - at),
                place,
                at,
            )
            for at, section in enumerate(self._new)
            if at not in self._was
            for places in [waiting.get(key(section) or "", [])]
            for place in (places if len(places) == 1 or not alone else [])
        )
        for unlikeness, _, _, place, at in ranked:
            if -unlikeness >= least and place not in taken and at not in self._was:
                self._was[at] = place
                taken.add(place)

    def _likeness(self, place: int, at: int) -> float:
        ours, theirs = self._old_words[place], self._new_words[at]
        return 2 * len(ours & theirs) / (len(ours) + len(theirs))


def _word_pairs(section: Section) -> frozenset[tuple[str, str]]:
    words = ["", *words_of(f"{section.title} {plain_text(section.paragraphs)}"), ""]
    return frozenset(pairwise(words))
