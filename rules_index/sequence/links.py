"""From the names that a procedure uses to the cases and layers of whichever documents are in the library.

A procedure outlives its documents: a digest gives way to the player's own copy, whose ids differ.
"""

import re
from functools import cached_property

from rules_index.compile.words import title_key, topic
from rules_index.model.number import DOTTED, normalise
from rules_index.model.rulebook import Case, Rulebook

UNITS = topic("phase segment step stage round turn game player determination check resolution")
"""The words of a step's title that say nothing of its subject."""
_ASIDE = re.compile(r"\([^()]{0,80}\)|\[[^\[\]]{0,80}\]")
_MARKER = re.compile(r"^\W{0,3}(?:\d{1,2}|[A-Za-z]|[IVXivx]{1,5})[.)] ")
_POINTER = re.compile(r"\d\.\d|^(?:see|rules?|sections?|cases?|pages?|p)\b|^[\W\d]*$", re.IGNORECASE)
_CITED = re.compile(rf"\(({DOTTED})\)")


def bare_title(title: str) -> str:
    """Without its marker and asides: "1. Supply Phase (7.0)" is "Supply Phase"."""
    return " ".join(_ASIDE.sub(" ", _MARKER.sub("", title)).split()).strip(" .:")


def asides(title: str) -> list[str]:
    """What a title says in brackets, other than where to look."""
    said = (aside[1:-1].strip() for aside in _ASIDE.findall(title))
    return [each for each in said if len(each) > 3 and not _POINTER.search(each)]


def name_key(title: str) -> str:
    return title_key(bare_title(title))


class Linker:
    def __init__(self, rulebook: Rulebook) -> None:
        self.rulebook = rulebook

    def cases(self, name: str) -> list[Case]:
        """The cases with this number, id or title; "Parent > Title" tells namesakes apart."""
        book = self.rulebook
        if number := normalise(name):
            # A player aid has the rulebook's numbers in its headings, and no numbers of its own.
            numbered = book.numbered(number)[:1]
            known = numbered and (numbered[0].title or numbered[0].paragraphs)
            citing = [] if known else self._citing.get(number, [])[:1]
            return [*citing, *numbered]
        if name in book.by_id:
            return [book.by_id[name]]
        *parents, last = [name_key(piece) for piece in name.split(" > ")]
        titled = self.titled.get(last, [])
        if len(titled) > 1 and parents:
            titled = [case for case in titled if parents[-1] in self._context(case)] or titled
        # "Heron Marsh: Air Raids" is still the heading "Air Raids".
        after_colon = (
            case for case in book.cases if last and name_key(case.title.rpartition(":")[2]) == last
        )
        return (titled or list(after_colon) or self._opening_with(last))[:1]

    def in_play(self, name: str) -> bool | None:
        """Whether the optional rule, case or document of this name is in play; None if there is none."""
        book, key = self.rulebook, title_key(name)
        layer = next(
            (layer for layer in book.layers if key in (title_key(layer.id), title_key(layer.title))), None
        )
        if layer:
            return layer.in_play
        if not normalise(name):
            for layer in book.layers:
                if key and f" {key} " in f" {title_key(layer.title)} ":
                    return layer.in_play
        cases = self.cases(name)
        return cases[0].in_play if cases else None

    @cached_property
    def titled(self) -> dict[str, list[Case]]:
        found: dict[str, list[Case]] = {}
        for case in self.rulebook.cases:
            if key := name_key(case.title):
                found.setdefault(key, []).append(case)
        return found

    @cached_property
    def _citing(self) -> dict[str, list[Case]]:
        found: dict[str, list[Case]] = {}
        cases = [case for case in self.rulebook.cases if not case.number]
        titles = [(case, case.title) for case in cases]
        openings = [(case, each.text[:70]) for case in cases for each in case.paragraphs or ()]
        for case, text in (*titles, *openings):
            for number in _CITED.findall(text):
                found.setdefault(number, []).append(case)
        return found

    def _context(self, case: Case) -> list[str]:
        """Its parents' titles, and the heading before it: a scan may leave a parent as a neighbour."""
        before = self.rulebook.cases[: self.rulebook.cases.index(case)][-1:]
        return [name_key(each.title) for each in (*self.rulebook.parents(case), *before)]

    def _opening_with(self, key: str) -> list[Case]:
        """Where a heading was not recognised as one, it opens a paragraph or names a table."""
        for case in self.rulebook.cases if key else ():
            for paragraph in case.paragraphs or ():
                names = (
                    paragraph.table.headers if paragraph.table else [re.split("[:.]", paragraph.text[:80])[0]]
                )
                if key in map(name_key, names):
                    return [case]
        for case in self.rulebook.cases if " " in key else ():
            if any(f"{title_key(each.text[:80])} ".startswith(f"{key} ") for each in case.paragraphs or ()):
                return [case]
        return []
