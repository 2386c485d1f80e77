"""The cases that govern a step of a printed sequence."""

import re
from collections.abc import Sequence
from functools import cached_property

from rules_index.compile.words import title_key, topic
from rules_index.model.rulebook import Case, Rulebook
from rules_index.parse.citations import find_citations
from rules_index.parse.sentences import sentences
from rules_index.sequence.entries import ListedStep
from rules_index.sequence.links import UNITS, Linker, bare_title, name_key
from rules_index.sequence.scenarios import scenario_cases

_WHOLE_NUMBER = re.compile(r"\((\d{1,2})\)")
_LISTS = re.compile(r"glossary|definitions|terminology|symbols|index|example|notes", re.IGNORECASE)
_MOST = 6
_MOST_MENTIONS = 3
_NO_SUBJECT = topic("procedure sequence effects general restrictions resolving resolution determining player")
"""The words of a heading such as "Resolving Volleys" that any section might have."""
_SHORT_INSTRUCTION = 3
"""In telling words. "Rally your units" is about the chapter that it names; a long one may only mention it."""


class Governing:
    def __init__(self, book: Rulebook) -> None:
        self._book = book
        self._linker = Linker(book)
        self._topics = [(case, topic(bare_title(case.title)) - UNITS) for case in book.cases if case.title]
        self._of_scenarios = {
            each.id for case in scenario_cases(book) for each in (case, *book.descendants(case))
        }

    def cases(self, entry: ListedStep, sides: tuple[str, ...], around: Sequence[Case] = ()) -> list[Case]:
        """Those that its title cites or that are named after it, and those that its text cites.

        Failing all of these, a step within another, whose cases are `around`, gets those that it speaks of.
        """
        in_title = [case for case in self._cited(entry.title) if case.number or case is not entry.case]
        in_title += [case for n in _WHOLE_NUMBER.findall(entry.title) for case in self._book.numbered(n)[:1]]
        known = any(case.title or case.paragraphs for case in in_title)
        found = [*in_title, *(self._named(entry, sides) if entry.titled and not known else ())]
        if (entry.heading or not entry.case.title) and not known:
            below = [] if entry.entries else self._book.children(entry.case)
            found = [entry.case, *found, *(case for case in below if not case.number)]
        elif not found and (entry.rank or 0) > 1:
            found = self._mentioning(entry)
        found += self._cited(" ".join(entry.text))
        if not found and around:
            found = self._spoken_of(entry, around[0])
        return list({case.id: case for case in found}.values())[:_MOST]

    def _cited(self, text: str) -> list[Case]:
        return [case for cited in find_citations(text) for case in self._linker.cases(cited.number)[:1]]

    def _named(self, entry: ListedStep, sides: tuple[str, ...]) -> list[Case]:
        wanted = topic(bare_title(entry.title)) - UNITS - topic(" ".join(sides))
        ranked = []
        for case, words in self._topics:
            if (shared := len(wanted & words)) and self._may_govern(case, entry):
                chapter = _is_chapter(case)
                depth = 0 if chapter else len(self._book.parents(case))
                likeness = shared / len(wanted | words) + (name_key(case.title) == name_key(entry.title))
                if likeness >= 1 or (likeness >= 0.5 and (chapter or (shared > 1 and depth < 2))):
                    ranked.append((-likeness, depth, case))
        ranked.sort(key=lambda each: each[:2])
        # A phase may have both a case of its own and a chapter.
        return [
            case for place, (_, depth, case) in enumerate(ranked[:2]) if not place or depth < ranked[0][1]
        ]

    def _spoken_of(self, entry: ListedStep, outer: Case) -> list[Case]:
        """The cases whose whole title is in the step's opening words: those beside `outer`, if any.

        "Check for ammunition", in the chapter "Fire", speaks of its section "Fire Ammunition".
        """
        name = topic(bare_title(entry.title))
        opening = " ".join([bare_title(entry.title), *sentences(" ".join(entry.text))[:1]])
        said = topic(opening)
        home = outer if _is_chapter(outer) else self._book.parents(outer)[-1]
        beside = {case.id for case in self._book.descendants(home)}
        near, far = [], []
        for case, _ in self._topics:
            words = topic(bare_title(case.title)) - _NO_SUBJECT - topic(home.title * (case.id in beside))
            if not words or not words <= said or case is home or not self._may_govern(case, entry):
                continue
            if (entry.titled and (words - UNITS).isdisjoint(name)) or _LISTS.search(case.title):
                continue
            if case.id in beside:
                near.append(case)
            elif self._is_plainly_named(case, entry, opening):
                far.append(case)
        named = self._mentioning(entry) if entry.titled and len(name - UNITS) > 1 else []
        return (near or far or named)[:_MOST_MENTIONS]

    def _is_plainly_named(self, case: Case, entry: ListedStep, opening: str) -> bool:
        """Whether a case elsewhere is meant: its title is its own, and stands in the step word for word.

        A title of one word must close the step's name, or be a chapter's in a short instruction.
        """
        key = name_key(case.title)
        if len(self._linker.titled.get(key, ())) != 1 or f" {key} " not in f" {title_key(opening)} ":
            return False
        if len([word for word in topic(bare_title(case.title)) - UNITS if len(word) > 1]) > 1:
            return True
        if entry.titled:
            return f" {name_key(entry.title)}".endswith(f" {key}")
        return _is_chapter(case) and len(topic(opening)) <= _SHORT_INSTRUCTION

    def _mentioning(self, entry: ListedStep) -> list[Case]:
        name = bare_title(entry.title).casefold()
        counted = [(text.count(name), case) for case, text in self._texts if name in text]
        counted = [
            each for each in counted if self._may_govern(each[1], entry) and not _LISTS.search(each[1].title)
        ]
        return [case for _, case in sorted(counted, key=lambda each: -each[0])[:_MOST_MENTIONS]]

    def _may_govern(self, case: Case, entry: ListedStep) -> bool:
        """A numbered book's bare headings are its summaries, indexes and play aids.

        One scenario's case governs no step that every scenario has.
        """
        alike = case.source.kind == entry.case.source.kind or entry.case.source.kind == "aid"
        general = case.id not in self._of_scenarios or entry.case.id in self._of_scenarios
        numbered = bool(case.number or not entry.case.number)
        return case is not entry.case and case.in_play and alike and general and numbered

    @cached_property
    def _texts(self) -> list[tuple[Case, str]]:
        return [(case, (case.text or "").casefold()) for case in self._book.cases]


def _is_chapter(case: Case) -> bool:
    return not case.parent or bool(case.number and case.number.removesuffix(".0").isdigit())
